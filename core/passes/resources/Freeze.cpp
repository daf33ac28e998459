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
  /// Arguments of functions and of loops, and results of loops.
  SetVector<Value> handles;
  SetVector<OpOperand*> passings;
  /// An op that does more with it than to read it or to pass it on.
  Operation* obstacle = nullptr;
};

/// The function whose arguments are the operands of `op`; null if there is none with a body.
func::FuncOp calleeOf(Operation* op, const Callees& callees) {
  const SmallVector<func::FuncOp> called = callees.of(op);
  func::FuncOp callee = called.size() == 1 && !tf::isOp(op, "tf.Case") ? called.front() : nullptr;
  return callee && !callee.isExternal() ? callee : nullptr;
}

/// Adds what becomes of the handle at `use`. Returns false if that is not known.
bool follow(OpOperand& use, Reach& reach, const Callees& callees) {
  Operation* user = use.getOwner();
  const unsigned index = use.getOperandNumber();
  if (func::FuncOp callee = calleeOf(user, callees); callee && index < callee.getNumArguments()) {
    reach.handles.insert(callee.getArgument(index));
    return true;
  }
  if (isa<tf::WhileRegionOp>(user)) {
    reach.handles.insert(user->getResult(index));
    for (Region& region : user->getRegions())
      reach.handles.insert(region.getArgument(index));
    return terminatorOf(user->getRegion(1))->getOperand(index) ==
           user->getRegion(1).getArgument(index);
  }
  // A loop's condition yields its verdict first.
  const auto carried = dyn_cast<BlockArgument>(use.get());
  return isa<tf::WhileRegionOp>(user->getParentOp()) && isa<tf::YieldOp>(user) && carried &&
         carried.getOwner() == user->getBlock() &&
         carried.getArgNumber() + (user->getParentRegion()->getRegionNumber() == 0) == index;
}

Reach reachOf(ArrayRef<BlockArgument> bound, Callees& callees) {
  Reach reach;
  reach.handles.insert_range(bound);
  for (size_t next = 0; next < reach.handles.size(); ++next)
    for (OpOperand& use : reach.handles[next].getUses()) {
      if (tf::isOp(use.getOwner(), kRead))
        continue;
      reach.passings.insert(&use);
      if (!follow(use, reach, callees)) {
        reach.obstacle = use.getOwner();
        return reach;
      }
    }
  // A callee that other calls pass something else keeps its argument.
  DenseMap<std::pair<Operation*, unsigned>, unsigned> counts;
  for (OpOperand* use : reach.passings)
    ++counts[{calleeOf(use->getOwner(), callees), use->getOperandNumber()}];
  for (OpOperand* use : reach.passings)
    if (const func::FuncOp callee = calleeOf(use->getOwner(), callees);
        callee && counts[{callee, use->getOperandNumber()}] != callees.useCountOf(callee))
      reach.obstacle = use->getOwner();
  return reach;
}

void dropPassing(Operation* op, const BitVector& operands, StepRewriter& rewriter) {
  dropOperands(op, operands, rewriter);
  constexpr StringLiteral kSegments = "operandSegmentSizes";
  const auto segments = op->getAttrOfType<DenseI32ArrayAttr>(kSegments);
  if (!segments)
    return;
  SmallVector<int32_t> sizes(segments.asArrayRef());
  unsigned next = 0;
  for (int32_t& size : sizes)
    for (const unsigned end = next + size; next < end; ++next)
      size -= operands[next];
  setMark(op, kSegments, rewriter.getDenseI32ArrayAttr(sizes), rewriter);
}

void dropArgument(BlockArgument argument, StepRewriter& rewriter) {
  constexpr StringLiteral kInputShapes = "tf._input_shapes";
  const unsigned index = argument.getArgNumber();
  Block* block = argument.getOwner();
  auto function = dyn_cast<func::FuncOp>(block->getParentOp());
  rewriter.modifyOpInPlace(block->getParentOp(), [&] {
    if (!function)
      return block->eraseArgument(index);
    std::ignore = function.eraseArgument(index);
    if (const auto shapes = function->getAttrOfType<ArrayAttr>(kInputShapes);
        shapes && index < shapes.size()) {
      SmallVector<Attribute> kept(shapes.getValue());
      kept.erase(kept.begin() + index);
      function->setAttr(kInputShapes, rewriter.getArrayAttr(kept));
    }
  });
}

void freeze(GlobalTensorOp tensor, const Reach& reach, StepRewriter& rewriter) {
  llvm::MapVector<Operation*, BitVector> passed;
  for (OpOperand* use : reach.passings) {
    BitVector& operands = passed[use->getOwner()];
    operands.resize(use->getOwner()->getNumOperands());
    operands.set(use->getOperandNumber());
  }
  for (const auto& [op, operands] : passed)
    dropPassing(op, operands, rewriter);
  for (Value handle : reach.handles) {
    Value constant;
    while (!handle.use_empty()) {
      rewriter.setInsertionPointToStart(handle.getParentBlock());
      constant =
          constant ? constant : Maker(rewriter, tensor.getLoc()).constant(tensor.getValueAttr());
      rewriter.replaceOp(*handle.user_begin(), constant);
    }
    if (const auto argument = dyn_cast<BlockArgument>(handle))
      dropArgument(argument, rewriter);
  }
  for (const auto& [op, operands] : passed)
    if (isa<tf::WhileRegionOp>(op))
      changeResults(op, operands, {}, rewriter);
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
          << Count{reach.handles.size(), "handle"} << " for it, since it never changes.";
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
