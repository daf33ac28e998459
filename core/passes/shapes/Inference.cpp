#include "core/dialects/tf_executor/TfExecutor.h"
#include "core/passes/bridge/Build.h"
#include "core/passes/bridge/Surgery.h"
#include "core/passes/resources/Callees.h"
#include "core/passes/shapes/Handles.h"
#include "core/passes/shapes/Passes.h"
#include "core/passes/shapes/Retyping.h"

#include <llvm/ADT/StringExtras.h>
#include <mlir/IR/TypeUtilities.h>

#include <deque>

using namespace mlir;
using namespace passwalk::bridge;

namespace passwalk::shapes {

#define GEN_PASS_DEF_INFERSHAPESPASS
#include "core/passes/shapes/Passes.h.inc"

namespace {

bool canBeRefined(Type type) {
  const auto tensor = dyn_cast<TensorType>(type);
  return tensor && !isa<tf_type::RefType>(tensor.getElementType()) &&
         (!tensor.hasStaticShape() ||
          isa<tf_type::ResourceType, tf_type::VariantType>(tensor.getElementType()));
}

/// Whether `op` is of another dialect, and has one type for all its operands and its result.
bool hasOneType(Operation* op) {
  return !tf::isTfOp(op) && op->hasTrait<OpTrait::SameOperandsAndResultType>() &&
         op->getNumResults() == 1 && op->getNumOperands() > 0;
}

Type withShape(Type type, const MaybeSizes& shape) {
  const Type element = getElementTypeOrSelf(type);
  return shape ? Type(RankedTensorType::get(*shape, element)) : UnrankedTensorType::get(element);
}

/// `type`, told by `other` what its variable or list holds if it does not know.
Type withContentOf(Type type, Type other) {
  const bool learns = tf_type::subtypesOf(type).empty() && !tf_type::subtypesOf(other).empty();
  return learns ? withShape(other, shapeOf(type)) : type;
}

/// The type of a value of a loop whose shapes may change from round to round.
Type carriedType(Type initial, Type result, Type argument) {
  MaybeSizes shape = shapeOf(initial);
  const MaybeSizes last = shapeOf(result);
  if (initial == result)
    return initial;
  if (!shape || !last || shape->size() != last->size())
    return withContentOf(argument, initial);
  for (auto [size, other] : llvm::zip(*shape, *last))
    size = size == other ? size : kOpen;
  return withContentOf(withShape(result, shape), initial);
}

class Inferrer {
public:
  Inferrer(ModuleOp module, int64_t maxRounds)
      : rewriter_(module.getContext()), retyper_(module, rewriter_), callees_(module),
        maxRounds_(maxRounds) {}

  /// Fails if a function does not come to rest.
  LogicalResult run(SetVector<Operation*> open) {
    constexpr size_t kVisitsEach = 4;
    const size_t mostVisits = kVisitsEach * open.size();
    std::deque<Operation*> queue(open.begin(), open.end());
    for (size_t visits = 0; !queue.empty() && visits < mostVisits; ++visits) {
      auto function = cast<func::FuncOp>(queue.front());
      queue.pop_front();
      if (!inferFunction(function))
        return refuse(function) << "still changes after " << maxRounds_
                                << " rounds of shape inference; raise max-iterations";
      for (Operation* changed : retyper_.changedFunctions.takeVector())
        for (Operation* caller : retyper_.callersOf(cast<func::FuncOp>(changed)))
          if (Operation* around = caller->getParentOfType<func::FuncOp>();
              around && !llvm::is_contained(queue, around))
            queue.push_back(around);
    }
    return success();
  }

  /// Sets the types of arguments, which `source` passes.
  void pass(TypeRange types, Region& region, Operation* source) {
    for (const auto [argument, type] : llvm::zip(region.getArguments(), llvm::to_vector(types)))
      if (argument.getType() != type && Retyper::canRetype(argument))
        rewriter_.step("pass-type", source, [&](Reason& why) {
          why << "Made the argument " << argument << " a " << type << ", since " << source
              << " passes that.";
          retyper_.retype(argument, type);
          ++changeCount_;
        });
  }

private:
  void refine(Value value, Type known, StringRef cause) {
    if (!known || !canBeRefined(value.getType()))
      return;
    const Type type = tf_type::refined(value.getType(), known);
    if (type == value.getType() || !Retyper::canRetype(value))
      return;
    rewriter_.step("refine-type", value.getDefiningOp(), [&](Reason& why) {
      why << "Refined " << value << " of " << value.getDefiningOp()->getName().getStringRef()
          << " from " << value.getType() << " to " << type << ", " << cause << ".";
      retyper_.retype(value, type);
      ++changeCount_;
    });
  }

  void refineAll(ValueRange values, TypeRange known, StringRef cause) {
    for (const auto [value, type] : llvm::zip(values, llvm::to_vector(known)))
      refine(value, type, cause);
  }

  bool inferFunction(func::FuncOp function) {
    if (function.isExternal() || !active_.insert(function).second)
      return true;
    bool isAtRest = false;
    for (int64_t round = 0; round < maxRounds_ && !isAtRest; ++round) {
      const size_t before = changeCount_;
      inferRegion(function.getBody());
      isAtRest = before == changeCount_;
    }
    bypassReturnedCasts(function);
    active_.erase(function);
    return isAtRest;
  }

  void inferRegion(Region& region) {
    for (Block& block : region)
      for (Operation& op : llvm::make_early_inc_range(block))
        if (op.getNumRegions() > 0)
          inferHolder(&op);
        else if (const SmallVector<func::FuncOp> functions = callees_.of(&op); !functions.empty())
          inferCaller(&op, functions);
        else if (tf::isTfOp(&op))
          inferPlain(&op);
        else if (hasOneType(&op))
          bypassCastsInto(&op);
  }

  /// The operand of the `tf.Cast` that gives `value`, if that only hides its shape; else null.
  static Value exactSourceOf(Value value) {
    Operation* cast = producerNamed(value, "tf.Cast");
    const Value source = cast ? cast->getOperand(0) : nullptr;
    const bool isMoreExact =
        source && source.getType() != value.getType() &&
        tf_type::refined(value.getType(), source.getType()) == source.getType();
    return isMoreExact ? source : nullptr;
  }

  /// Part of a step.
  void bypassCast(OpOperand& use) {
    Operation* cast = use.get().getDefiningOp();
    rewriter_.modifyOpInPlace(use.getOwner(), [&] { use.set(cast->getOperand(0)); });
    if (cast->use_empty()) {
      facts_.forget(cast->getResult(0));
      rewriter_.eraseOp(cast);
    }
  }

  /// Such an op can only be refined once all its operands have been.
  void bypassCastsInto(Operation* op) {
    const auto sources = llvm::map_to_vector(op->getOperands(), exactSourceOf);
    if (llvm::is_contained(sources, Value()) || !llvm::all_equal(ValueRange(sources).getTypes()))
      return;
    rewriter_.step("take-exact-type", op, [&](Reason& why) {
      why << "Made " << op << " a " << sources.front().getType() << ", since all its operands are.";
      for (OpOperand& use : op->getOpOperands())
        bypassCast(use);
      retyper_.retype(op->getResult(0), sources.front().getType());
      ++changeCount_;
    });
  }

  void bypassReturnedCasts(func::FuncOp function) {
    Operation* end = soleReturnOf(function);
    for (OpOperand& use : end ? end->getOpOperands() : MutableArrayRef<OpOperand>()) {
      Operation* cast = producerNamed(use.get(), "tf.Cast");
      const Value exact = exactSourceOf(use.get());
      if (cast && !exact)
        refine(use.get(), cast->getOperand(0).getType(), "the shape of its operand");
      if (!exact)
        continue;
      rewriter_.step("return-exact-type", cast, [&](Reason& why) {
        why << "Returned " << exact << " itself, since " << cast << " only hides its shape.";
        bypassCast(use);
        retyper_.updateResults(function);
      });
    }
  }

  static SmallVector<Type> typesIntoLoop(Operation* loop, TypeRange arguments) {
    SmallVector<Type> types(loop->getOperandTypes());
    if (loop->getAttr("shape_invariant"))
      for (auto [type, result, argument] : llvm::zip(types, loop->getResultTypes(), arguments))
        type = carriedType(type, result, argument);
    return types;
  }

  void inferLoopResults(Operation* loop, TypeRange fromBody) {
    if (!loop->getAttr("shape_invariant"))
      return refineAll(loop->getResults(), loop->getOperandTypes(),
                       "since the loop keeps its shapes");
    for (const auto [result, initial, next] :
         llvm::zip(loop->getResults(), loop->getOperands(), llvm::to_vector(fromBody)))
      refine(result,
             tf_type::refined(result.getType(), next) == next
                 ? next
                 : withContentOf(result.getType(), initial.getType()),
             "which is what each round of the loop leaves");
  }

  void inferBranchResults(Operation* op, ArrayRef<TypeRange> branches) {
    for (const OpResult result : op->getResults()) {
      const auto typeIn = [&](TypeRange types) { return types[result.getResultNumber()]; };
      if (llvm::all_equal(llvm::map_range(branches, typeIn)))
        refine(result, typeIn(branches.front()),
               branches.size() > 1 ? "which all its branches give" : "which is what it gets back");
    }
  }

  void inferHolder(Operation* op) {
    if (isa<tf::WhileRegionOp>(op)) {
      const SmallVector<Type> types = typesIntoLoop(op, op->getRegion(1).getArgumentTypes());
      for (Region& region : op->getRegions())
        pass(types, region, op);
    }
    for (Region& region : op->getRegions())
      inferRegion(region);
    if (isa<tf::WhileRegionOp>(op)) {
      inferLoopResults(op, terminatorOf(op->getRegion(1))->getOperandTypes());
    } else if (isa<tf::IfRegionOp, tf::CaseRegionOp>(op)) {
      inferBranchResults(op, llvm::map_to_vector(op->getRegions(), [](Region& region) {
                           return TypeRange(terminatorOf(region)->getOperands());
                         }));
    } else if (isa<tf_executor::GraphOp, tf_executor::IslandOp, tf_device::LaunchOp,
                   tf_device::ClusterOp>(op)) {
      const OperandRange yielded = terminatorOf(op->getRegion(0))->getOperands();
      refineAll(op->getResults(), yielded.getTypes(), "which its body yields");
      for (const auto [inner, outer] : llvm::zip(yielded, op->getResults()))
        facts_.copy(inner, outer);
    }
  }

  /// Whether what `op` passes is all that `function` is ever called with.
  bool isAlwaysCalledLike(func::FuncOp function, Operation* op) const {
    return llvm::all_of(retyper_.callersOf(function), [&](Operation* caller) {
      return caller == op ||
             (tf::hasTrait(caller, tf::Trait::Call) && tf::hasTrait(op, tf::Trait::Call) &&
              caller->getOperandTypes() == op->getOperandTypes());
    });
  }

  void inferCaller(Operation* op, const SmallVector<func::FuncOp>& functions) {
    if (llvm::is_contained(functions, func::FuncOp()) || tf::isOp(op, "tf.GeneratorDataset") ||
        tf::isOp(op, "tf.BatchFunction"))
      return;
    const bool isLoop = tf::isOp(op, "tf.While");
    const bool isCall = isa<CallOpInterface>(op);
    func::FuncOp last = functions.back();
    const SmallVector<Type> types =
        isLoop ? typesIntoLoop(op, last.getArgumentTypes())
               : SmallVector<Type>(op->getOperands().drop_front(!isCall).getTypes());
    const bool isOnlyCall = isCall && retyper_.callersOf(last).size() == 1 && !last.isExternal();
    for (func::FuncOp function : functions) {
      if (isa<func::CallOp>(op) || function.isExternal() || active_.contains(function) ||
          !isAlwaysCalledLike(function, op))
        continue;
      const size_t before = changeCount_;
      pass(types, function.getBody(), op);
      for (const auto [operand, argument] : llvm::zip(op->getOperands(), function.getArguments()))
        if (isOnlyCall)
          facts_.copy(operand, argument);
      // Without this, the time would double with each level of calls.
      if (entered_.insert(function).second || before != changeCount_)
        inferFunction(function);
    }
    if (isLoop)
      return inferLoopResults(op, last.getResultTypes());
    inferBranchResults(op, llvm::map_to_vector(functions, [](func::FuncOp function) {
                         return TypeRange(function.getResultTypes());
                       }));
    if (Operation* end = isOnlyCall ? soleReturnOf(last) : nullptr)
      for (const auto [returned, result] : llvm::zip(end->getOperands(), op->getResults()))
        facts_.copy(returned, result);
  }

  /// TensorFlow tries to fold each op, and this is what that leaves behind.
  void putConstantRight(Operation* op) {
    if (!op->hasTrait<OpTrait::IsCommutative>() || op->getNumOperands() != 2 ||
        !facts_.constantOf(op->getOperand(0)) || facts_.constantOf(op->getOperand(1)))
      return;
    rewriter_.step("put-constant-right", op, [&](Reason& why) {
      why << "Swapped the operands of " << op << ", so that the constant " << op->getOperand(0)
          << " comes last.";
      setOperands(op, {op->getOperand(1), op->getOperand(0)}, rewriter_);
    });
  }

  /// As in TensorFlow, the operand's type wins even where it says less.
  void followOperand(Operation* op) {
    const Value result = op->getResult(0);
    const Type type = tf_type::dropRef(op->getOperand(0).getType());
    if (type == result.getType() || !Retyper::canRetype(result))
      return;
    rewriter_.step("follow-operand", op, [&](Reason& why) {
      why << "Made " << op << " a " << type << ", since it always has the type of its operand.";
      retyper_.retype(result, type);
      ++changeCount_;
    });
  }

  void inferPlain(Operation* op) {
    if (tf::hasTrait(op, tf::Trait::SameTypeOrRef) && op->getNumOperands() == 1 &&
        op->getNumResults() == 1)
      followOperand(op);
    const SmallVector<Type> folded = facts_.evaluate(op);
    refineAll(op->getResults(), folded, "which is the type of what it would fold to");
    if (folded.empty())
      putConstantRight(op);
    if (llvm::none_of(op->getResultTypes(), canBeRefined))
      return;
    if (llvm::is_contained({"Identity", "IdentityN", "StopGradient", "ZerosLike", "XlaSharding"},
                           op->getName().stripDialect()))
      return refineAll(op->getResults(), op->getOperandTypes(), "the type of its operand");
    if (tf::isOp(op, "tf.Cast")) {
      // Refining one that no user gains from would only call for another.
      const auto gains = [](OpOperand& use) {
        return hasOneType(use.getOwner()) ||
               !(Retyper::needsOldType(use) || isa<func::ReturnOp>(use.getOwner()));
      };
      if (llvm::any_of(op->getUses(), gains))
        refine(op->getResult(0), op->getOperand(0).getType(), "the shape of its operand");
      return;
    }
    for (const OpResult result : op->getResults())
      refine(result, typeFromHandles(result, facts_), "going by what is stored there");
    std::string obstacle;
    const Shapes shapes = RuleTable::infer(op, facts_, obstacle);
    if (shapes.empty() && llvm::any_of(op->getResultTypes(), canBeRefined))
      note(op, [&](Reason& why) { why << "Did not refine " << op << ": " << obstacle << "."; });
    for (const OpResult result : shapes.empty() ? op->getResults().take_front(0) : op->getResults())
      refine(result,
             withShape(result.getType(),
                       shapes[std::min<size_t>(result.getResultNumber(), shapes.size() - 1)]),
             "which follows from its operands and attributes");
  }

  StepRewriter rewriter_;
  Retyper retyper_;
  resources::Callees callees_;
  Facts facts_;
  int64_t maxRounds_;
  size_t changeCount_ = 0;
  /// The functions that inference is inside of, and those that it has entered from a caller.
  DenseSet<Operation*> active_;
  DenseSet<Operation*> entered_;
};

/// The types of the arguments of `main` with the shapes `1,2:3`, where `?` is an unknown size and
/// `None` keeps an argument as it is.
FailureOr<SmallVector<Type>> withListedShapes(func::FuncOp main, StringRef text) {
  SmallVector<Type> types(main.getArgumentTypes());
  const auto shapes = llvm::to_vector(llvm::split(text, ':'));
  if (shapes.size() != types.size())
    return refuse(main) << "has " << types.size() << " arguments, but input-arg-shapes has "
                        << shapes.size();
  for (auto [type, shape] : llvm::zip(types, shapes)) {
    if (shape == "None")
      continue;
    SmallVector<StringRef> words;
    shape.split(words, ',', -1, /*KeepEmpty=*/false);
    Sizes sizes(words.size(), -1);
    for (auto [size, word] : llvm::zip(sizes, words)) {
      if (word != "?" && (word.getAsInteger(10, size) || size < -1))
        return refuse(main) << "cannot take the shape '" << shape << "'; write sizes as in 1,?,3";
      size = size < 0 ? kOpen : size;
    }
    if (!isa<TensorType>(type) || !tf_type::areCastCompatible(type, withShape(type, sizes)))
      return refuse(main) << "takes " << type << ", which cannot have the shape '" << shape << "'";
    type = tf_type::refined(type, withShape(type, sizes));
  }
  return types;
}

struct InferShapesPass : impl::InferShapesPassBase<InferShapesPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    const auto versions = module->getAttrOfType<DictionaryAttr>("tf.versions");
    if (!versions || !versions.getAs<IntegerAttr>("producer"))
      return note(module, [](Reason& why) {
        why << "Inferred nothing: as in TensorFlow, that needs a producer in tf.versions.";
      });
    Inferrer inferrer(module, maxRounds);
    SetVector<Operation*> functions;
    if (auto main = module.lookupSymbol<func::FuncOp>("main"); main && !main.isExternal()) {
      functions.insert(main);
      if (!argumentShapes.empty()) {
        const FailureOr<SmallVector<Type>> types = withListedShapes(main, argumentShapes);
        if (failed(types))
          return signalPassFailure();
        inferrer.pass(*types, main.getBody(), module);
      }
    }
    for (const func::FuncOp function : module.getOps<func::FuncOp>())
      functions.insert(function);
    if (failed(inferrer.run(functions)))
      signalPassFailure();
  }
};

} // namespace
} // namespace passwalk::shapes
