#include "core/dialects/tf_saved_model/TfSavedModel.h"
#include "core/passes/bridge/Build.h"
#include "core/passes/bridge/Surgery.h"
#include "core/passes/resources/Lifting.h"
#include "core/passes/resources/Passes.h"

using namespace mlir;
using namespace passwalk::bridge;
using passwalk::tf_saved_model::GlobalTensorOp;

namespace passwalk::resources {

#define GEN_PASS_DEF_FREEZEGLOBALTENSORSPASS
#include "core/passes/resources/Passes.h.inc"

namespace {

/// Where the handle of one global tensor goes.
struct Reach {
  SetVector<BlockArgument> arguments;
  SetVector<OpOperand*> passings;
  /// An op that does more with it than to read it or to pass it on.
  Operation* obstacle = nullptr;
};

func::FuncOp functionOf(BlockArgument argument) {
  return cast<func::FuncOp>(argument.getOwner()->getParentOp());
}

Reach reachOf(ArrayRef<BlockArgument> bound, Callees& callees) {
  Reach reach;
  reach.arguments.insert_range(bound);
  DenseMap<Value, unsigned> passingCounts;
  for (size_t next = 0; next < reach.arguments.size(); ++next)
    for (OpOperand& use : reach.arguments[next].getUses()) {
      Operation* user = use.getOwner();
      if (tf::isOp(user, kRead))
        continue;
      const SmallVector<func::FuncOp> called = callees.of(user);
      func::FuncOp callee =
          isa<CallOpInterface>(user) && !called.empty() ? called.front() : nullptr;
      if (!callee || callee.isExternal() || use.getOperandNumber() >= callee.getNumArguments()) {
        reach.obstacle = user;
        return reach;
      }
      reach.passings.insert(&use);
      reach.arguments.insert(callee.getArgument(use.getOperandNumber()));
      ++passingCounts[callee.getArgument(use.getOperandNumber())];
    }
  // A callee that other calls pass something else keeps its argument.
  for (OpOperand* use : reach.passings)
    if (func::FuncOp callee = callees.of(use->getOwner()).front();
        passingCounts[callee.getArgument(use->getOperandNumber())] != callees.useCountOf(callee))
      reach.obstacle = use->getOwner();
  return reach;
}

void freeze(GlobalTensorOp tensor, const Reach& reach, StepRewriter& rewriter) {
  llvm::MapVector<Operation*, BitVector> passed;
  for (OpOperand* use : reach.passings) {
    BitVector& operands = passed[use->getOwner()];
    operands.resize(use->getOwner()->getNumOperands());
    operands.set(use->getOperandNumber());
  }
  for (const auto& [call, operands] : passed)
    dropOperands(call, operands, rewriter);
  for (const BlockArgument argument : reach.arguments) {
    func::FuncOp function = functionOf(argument);
    rewriter.setInsertionPointToStart(&function.front());
    const Value constant = Maker(rewriter, tensor.getLoc()).constant(tensor.getValueAttr());
    while (!argument.use_empty())
      rewriter.replaceOp(*argument.user_begin(), constant);
    rewriter.modifyOpInPlace(
        function, [&] { std::ignore = function.eraseArgument(argument.getArgNumber()); });
  }
  rewriter.eraseOp(tensor);
}

struct FreezeGlobalTensorsPass : impl::FreezeGlobalTensorsPassBase<FreezeGlobalTensorsPass> {
  using Base::Base;

  /// Fails, or with `allow-mutable-tensors` only leaves a note.
  LogicalResult keep(GlobalTensorOp tensor, Operation* where, const Twine& cause) {
    if (!allowsMutable)
      return emitError(where->getLoc())
             << "the global tensor @" << tensor.getSymName() << " cannot be frozen: " << cause
             << "; the option allow-mutable-tensors leaves such tensors";
    note(tensor, [&](Reason& why) {
      why << "Did not freeze @" << tensor.getSymName() << ": " << cause << ".";
    });
    return success();
  }

  LogicalResult freezeOrKeep(GlobalTensorOp tensor, ArrayRef<BlockArgument> bound, Callees& callees,
                             StepRewriter& rewriter) {
    if (tensor.getIsMutable())
      return keep(tensor, tensor, "it is mutable");
    if (!tensor.getValueAttr() || bound.empty())
      return keep(tensor, tensor, bound.empty() ? "no function binds it" : "it has no value");
    const Reach reach = reachOf(bound, callees);
    if (reach.obstacle)
      return keep(tensor, reach.obstacle,
                  reach.obstacle->getName().getStringRef() +
                      " neither reads it nor passes it to a function that gets only this tensor");
    rewriter.step("freeze-tensor", tensor, [&](Reason& why) {
      why << "Replaced the reads of @" << tensor.getSymName() << " by its value, and dropped "
          << Count{reach.arguments.size(), "argument"} << " for it, since it never changes.";
      freeze(tensor, reach, rewriter);
    });
    return success();
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (!module->hasAttr(tf_saved_model::kSemantics))
      return;
    DenseMap<StringRef, SmallVector<BlockArgument>> bindings;
    for (func::FuncOp function : module.getOps<func::FuncOp>())
      for (const BlockArgument argument : function.getArguments())
        if (const auto name = function.getArgAttrOfType<FlatSymbolRefAttr>(
                argument.getArgNumber(), tf_saved_model::kBoundInput))
          bindings[name.getValue()].push_back(argument);
    StepRewriter rewriter(&getContext());
    Callees callees(module);
    for (GlobalTensorOp tensor : llvm::to_vector(module.getOps<GlobalTensorOp>()))
      if (failed(freezeOrKeep(tensor, bindings.lookup(tensor.getSymName()), callees, rewriter)))
        return signalPassFailure();
  }
};

} // namespace
} // namespace passwalk::resources
