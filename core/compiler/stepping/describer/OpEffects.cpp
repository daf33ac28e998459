#include "core/compiler/stepping/describer/OpEffects.h"

#include "core/common/history/FailingOps.h"
#include "core/common/support/Strings.h"
#include "core/compiler/analysis/OwnEffects.h"
#include "core/compiler/dialects/tf/OpTable.h"
#include "core/compiler/dialects/tf_type/TfType.h"

#include <llvm/Support/ScopedPrinter.h>
#include <mlir/IR/Matchers.h>
#include <mlir/IR/RegionKindInterface.h>
#include <mlir/IR/SymbolTable.h>
#include <mlir/Interfaces/CallInterfaces.h>
#include <mlir/Interfaces/DestinationStyleOpInterface.h>
#include <mlir/Interfaces/SideEffectInterfaces.h>
#include <mlir/Interfaces/ViewLikeInterface.h>

namespace passwalk {
namespace {

using Effects = std::vector<Effect>;
using EffectKind = Effect::Kind;

bool isNamed(mlir::Operation* op, std::initializer_list<llvm::StringRef> names) {
  return llvm::is_contained(names, op->getName().getStringRef());
}

Text textOf(mlir::Attribute attribute) {
  return attribute ? Text(printable(llvm::to_string(attribute))) : Text();
}

Text symbolText(mlir::StringAttr name) { return Text(printable(name.getValue())); }

bool isHandle(mlir::Value value) { return tf_type::isResource(value.getType()); }

/// An op that may fail keeps its place against all that may abort or write, as a read does.
Effect effectOfFailing() { return {.kind = EffectKind::Read}; }

/// Two arguments are different variables if TensorFlow has numbered them differently, or a saved
/// model binds them differently. A number cannot be compared with a binding, so only one of the two
/// is used.
Effects effectsOfSymbol(mlir::Operation* op, mlir::StringAttr name) {
  Effects effects{{.kind = EffectKind::Define, .resource = symbolText(name)}};
  const auto arguments = op->getAttrOfType<mlir::ArrayAttr>("arg_attrs");
  for (const llvm::StringRef key : {"tf._resource_arg_unique_id", "tf_saved_model.bound_input"})
    if (arguments && effects.size() == 1)
      for (const auto [index, each] : llvm::enumerate(arguments))
        if (const auto attributes = mlir::dyn_cast<mlir::DictionaryAttr>(each))
          if (const mlir::Attribute id = attributes.get(key))
            effects.push_back({.kind = EffectKind::Name,
                               .value = static_cast<uint32_t>(index),
                               .resource = Text(Effect::kVariables),
                               .part = textOf(id)});
  return effects;
}

bool runsSymbols(mlir::Operation* op) {
  return mlir::isa<mlir::CallOpInterface>(op) ||
         isNamed(op, {"tf.If", "tf.Case", "tf.While", "tf_device.cluster_func",
                      "tf_device.launch_func", "stablehlo.composite"});
}

Effects effectsOfCall(mlir::Operation* op) {
  Effects effects;
  for (const llvm::StringRef name : {"callee", "f", "func", "decomposition", "then_branch",
                                     "else_branch", "branches", "cond", "body"})
    if (mlir::Attribute callees = op->getAttr(name))
      callees.walk<mlir::WalkOrder::PreOrder>([&](mlir::SymbolRefAttr callee) {
        effects.push_back(callee.getNestedReferences().empty()
                              ? Effect{.kind = EffectKind::Call,
                                       .resource = symbolText(callee.getRootReference())}
                              : Effect());
        return mlir::WalkResult::skip();
      });
  return effects.empty() ? Effects(1) : effects;
}

/// Returns what a handle that a `tf` op makes refers to. Only a variable is known by its name.
Effect originOfHandle(mlir::OpResult handle, llvm::StringRef kind) {
  mlir::Operation* op = handle.getOwner();
  if (tf::hasTrait(op, tf::Trait::UniqueAllocation))
    return {.kind = EffectKind::Allocate, .value = handle.getResultNumber()};
  const auto name = op->getAttrOfType<mlir::StringAttr>("shared_name");
  return {.kind = EffectKind::Name,
          .value = handle.getResultNumber(),
          .resource = Text(Effect::kVariables),
          .part = name && kind == llvm::StringRef(Effect::kVariables) ? symbolText(name) : Text()};
}

Effects effectsOfTf(mlir::Operation* op) {
  using analysis::EffectSet;
  Effects effects;
  if (isNamed(op, {"tf.Identity", "tf.IdentityN", "tf.Cast"}))
    for (const mlir::OpResult result : llvm::make_filter_range(op->getResults(), isHandle))
      effects.push_back({EffectKind::View, result.getResultNumber(), result.getResultNumber()});
  if (!analysis::mayHaveEffects(op))
    return effects;
  const auto kindOf = [](EffectSet use) {
    return use == EffectSet::Read ? EffectKind::Read : EffectKind::Write;
  };
  const analysis::OwnEffects own = analysis::ownEffectsOf(op);
  for (const auto& [resource, use] : own.globals)
    // Ops that each have a part to themselves, like those that only read, conflict with no other.
    effects.push_back(mlir::isa_and_present<mlir::DistinctAttr>(resource.part)
                          ? Effect{.kind = EffectKind::Read, .resource = Text(resource.name)}
                          : Effect{.kind = kindOf(use),
                                   .resource = Text(resource.name),
                                   .part = textOf(resource.part)});
  llvm::SmallDenseMap<mlir::Value, EffectSet> uses;
  for (const auto& [handle, kind, use] : own.handles)
    if (handle.getDefiningOp() == op)
      effects.push_back(originOfHandle(mlir::cast<mlir::OpResult>(handle), kind));
    else
      uses[handle] |= use;
  for (mlir::OpOperand& operand : op->getOpOperands())
    if (isHandle(operand.get()))
      effects.push_back(
          {kindOf(uses.lookup_or(operand.get(), EffectSet::Any)), operand.getOperandNumber()});
  // An op that must run and touches no resource is there because it may fail.
  if (effects.empty() && analysis::mustExecute(op))
    effects.push_back(effectOfFailing());
  return effects;
}

/// Linalg works its effects out from its body, which a rewrite may have taken apart.
Effects effectsOfDestinations(mlir::DestinationStyleOpInterface op) {
  Effects effects;
  for (mlir::OpOperand& operand : op->getOpOperands())
    if (mlir::isa<mlir::BaseMemRefType>(operand.get().getType()))
      effects.push_back({op.isDpsInit(&operand) ? EffectKind::Write : EffectKind::Read,
                         operand.getOperandNumber()});
  return effects;
}

Effect effectFrom(mlir::Operation* op, const mlir::MemoryEffects::EffectInstance& declared) {
  Effect effect{.kind = mlir::isa<mlir::MemoryEffects::Read>(declared.getEffect())
                            ? EffectKind::Read
                            : EffectKind::Write,
                .frees = mlir::isa<mlir::MemoryEffects::Free>(declared.getEffect())};
  // An invalid op may name an operand that it lacks.
  if (auto* operand = declared.getEffectValue<mlir::OpOperand*>()) {
    if (operand >= op->getOpOperands().begin() && operand < op->getOpOperands().end())
      effect.operand = operand->getOperandNumber();
  } else if (const mlir::SymbolRefAttr symbol = declared.getSymbolRef()) {
    effect.resource = Text(Effect::kMemory);
    effect.part = textOf(symbol);
  } else if (!declared.getValue() &&
             declared.getResource() != mlir::SideEffects::DefaultResource::get()) {
    effect.resource = Text(declared.getResource()->getName());
  }
  return effect;
}

Effects declaredEffectsOf(mlir::MemoryEffectOpInterface op) {
  const auto hasNoOps = [](mlir::Region& region) {
    return region.empty() || region.front().empty();
  };
  if (llvm::any_of(op->getRegions(), hasNoOps))
    return Effects(1);
  llvm::SmallVector<mlir::MemoryEffects::EffectInstance, 4> all;
  op.getEffects(all);
  Effects effects;
  for (const mlir::MemoryEffects::EffectInstance& declared : all) {
    const auto result = declared.getEffectValue<mlir::OpResult>();
    if (!mlir::isa<mlir::MemoryEffects::Allocate>(declared.getEffect()))
      effects.push_back(effectFrom(op, declared));
    else if (result && op->getNumResults() > 0)
      effects.push_back({.kind = EffectKind::Allocate, .value = result.getResultNumber()});
    // An unknown op may save or restore the stack, so a stack allocation must not pass one.
    if (declared.getResource() == mlir::SideEffects::AutomaticAllocationScopeResource::get())
      effects.push_back({.kind = EffectKind::Read,
                         .resource = Text(Effect::kAllocations),
                         .part = Text("stack")});
  }
  return effects;
}

/// Returns what the op's result refers to, if that is a buffer that exists already.
std::optional<Effect> originOfBuffer(mlir::Operation* op) {
  if (op->getNumResults() == 0 || mlir::isa<mlir::TensorType>(op->getResult(0).getType()))
    return std::nullopt;
  if (isNamed(op, {"memref.get_global"}))
    return Effect{.kind = EffectKind::Name,
                  .value = 0,
                  .resource = Text(Effect::kMemory),
                  .part = textOf(op->getAttr("name"))};
  if (auto view = mlir::dyn_cast<mlir::ViewLikeOpInterface>(op);
      view && op->getNumOperands() > 0 && view.getViewSource() == op->getOperand(0))
    return Effect{EffectKind::View, 0, 0};
  return std::nullopt;
}

bool isConstantOp(mlir::Operation* op) { return op && op->hasTrait<mlir::OpTrait::ConstantLike>(); }

/// Returns whether an op that has no effects can fail for some operands.
bool mayFail(mlir::Operation* op) {
  const llvm::StringRef name = op->getName().getStringRef();
  if (dividesIntegers(name)) {
    llvm::APInt divisor;
    return op->getNumOperands() < 2 ||
           !mlir::matchPattern(op->getOperand(1), mlir::m_ConstantInt(&divisor)) ||
           divisor.isZero() || divisor.isAllOnes();
  }
  if (indexesTensor(name))
    return true;
  // The ops in a region have records of their own. In XLA and TensorFlow, only data and effects
  // order ops.
  return op->getNumRegions() == 0 && !isConstantOp(op) && !mlir::isSpeculatable(op) &&
         !op->getName().getDialectNamespace().starts_with("tf") &&
         !llvm::is_contained({"stablehlo", "chlo", "sdy"}, op->getName().getDialectNamespace());
}

} // namespace

std::vector<Effect> effectsOf(mlir::Operation* op) {
  if (op->getNumResults() == 0 && op->getNumOperands() == 0)
    if (const auto name = op->getAttrOfType<mlir::StringAttr>("sym_name"))
      return effectsOfSymbol(op, name);
  if (isNamed(op, {"tf_saved_model.session_initializer"}))
    return {};
  if (runsSymbols(op))
    return effectsOfCall(op);
  if (op->getNumRegions() > 0) {
    if (isNamed(op, {"tf_executor.graph", "tf_executor.island", "tf_device.launch",
                     "tf_device.cluster"}))
      return {{.kind = EffectKind::Yield}};
    if (isNamed(op, {"tf.IfRegion", "tf.CaseRegion", "tf.WhileRegion", "tf_device.replicate",
                     "tf_device.parallel_execute", "builtin.module"}))
      return {};
    if (auto structured = mlir::dyn_cast<mlir::DestinationStyleOpInterface>(op))
      return effectsOfDestinations(structured);
  }
  const bool isTerminator = op->hasTrait<mlir::OpTrait::IsTerminator>();
  if (tf::isTfOp(op) && !isTerminator)
    return effectsOfTf(op);

  Effects effects;
  // Shardy leaves the effects of its annotations open only so that no pass erases them.
  if (auto declared = mlir::dyn_cast<mlir::MemoryEffectOpInterface>(op))
    effects = declaredEffectsOf(declared);
  else if (!isTerminator && !op->hasTrait<mlir::OpTrait::HasRecursiveMemoryEffects>() &&
           !(op->isRegistered() && op->getName().getDialectNamespace() == "sdy"))
    effects.emplace_back();
  if (const std::optional<Effect> origin = originOfBuffer(op))
    effects.push_back(*origin);
  if (effects.empty() && !isTerminator && mayFail(op))
    effects.push_back(effectOfFailing());
  return effects;
}

bool canQueryEffects(mlir::Operation* op) {
  const tf::OpDef* def = tf::lookupOpDef(op);
  if (op->getNumRegions() > 0 || !mlir::isa<mlir::MemoryEffectOpInterface>(op) ||
      (op->hasTrait<mlir::OpTrait::AlwaysSpeculatableImplTrait>() &&
       !dividesIntegers(op->getName().getStringRef())) ||
      (def && def->isPure()))
    return true;
  const mlir::ScopedDiagnosticHandler quiet(op->getContext(),
                                            [](mlir::Diagnostic&) { return mlir::success(); });
  const auto isValid = [](mlir::Operation* each) {
    return mlir::succeeded(each->getName().verifyInvariants(each));
  };
  // Whether it may fail can depend on the value of a constant.
  return isValid(op) && llvm::all_of(op->getOperands(), [&](mlir::Value operand) {
           return !isConstantOp(operand.getDefiningOp()) || isValid(operand.getDefiningOp());
         });
}

bool hasGraphRegions(mlir::Operation* op) {
  const auto isGraph = [](mlir::Region& region) { return !mlir::mayHaveSSADominance(region); };
  // A module is a graph region only so that its ops need no dominance. They run, or are emitted,
  // in order.
  return op->getNumRegions() > 0 && !op->hasTrait<mlir::OpTrait::SymbolTable>() &&
         (isNamed(op, {"tf_executor.graph"}) || llvm::all_of(op->getRegions(), isGraph));
}

} // namespace passwalk
