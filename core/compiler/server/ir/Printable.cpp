#include "core/compiler/server/ir/Printable.h"

#include "core/common/history/History.h"
#include "core/common/support/Strings.h"

#include <absl/strings/str_replace.h>
#include <mlir/IR/Builders.h>
#include <mlir/IR/BuiltinOps.h>

namespace passwalk {
namespace {

/// Checks what MLIR's verifier does before it asks the op itself, which takes all this for granted.
bool isWellFormed(mlir::Operation* op) {
  const auto isTerminated = [op](mlir::Block& block) {
    return block.mightHaveTerminator() ||
           (block.getParent()->hasOneBlock() && op->hasTrait<mlir::OpTrait::NoTerminator>());
  };
  return !llvm::is_contained(op->getOperands(), mlir::Value()) &&
         llvm::all_of(op->getRegions(),
                      [&](mlir::Region& region) { return llvm::all_of(region, isTerminated); });
}

/// An op is verified in two parts, one before the ops that it holds and one after them.
bool verifies(mlir::Operation* op, bool isBeforeContents) {
  if (isBeforeContents)
    return isWellFormed(op) && mlir::succeeded(op->getName().verifyInvariants(op));
  // The second part of a module's check is on the symbols that its ops use, not on the module.
  return mlir::isa<mlir::ModuleOp>(op) || mlir::succeeded(op->getName().verifyRegionInvariants(op));
}

} // namespace

PrintableCopy::PrintableCopy(mlir::Operation* module)
    : prefix_(cat("invalid", newCheckpointToken(), '.')), root_(module->clone(mapping_)) {
  // An op that verified beside an op that was replaced later may rely on that one, so the check
  // repeats. Such chains are as long as ops are nested, and a longer one is cut short.
  constexpr int kMaxRounds = 8;
  for (int round = 0; round < kMaxRounds; ++round)
    if (!replaceInvalidOps(module))
      return;
  module->walk([&](mlir::Operation* original) {
    if (mapping_.lookup(original)->isRegistered())
      replace(original);
  });
}

bool PrintableCopy::replaceInvalidOps(mlir::Operation* module) {
  bool hasReplaced = false;
  module->walk([&](mlir::Operation* original, const mlir::WalkStage& stage) {
    const auto check = [&](bool isBeforeContents) {
      mlir::Operation* copy = mapping_.lookup(original);
      if (!copy->isRegistered() || verifies(copy, isBeforeContents))
        return;
      replace(original);
      hasReplaced = true;
    };
    if (stage.isBeforeAllRegions())
      check(/*isBeforeContents=*/true);
    if (stage.isAfterAllRegions())
      check(/*isBeforeContents=*/false);
  });
  return hasReplaced;
}

void PrintableCopy::replace(mlir::Operation* original) {
  mlir::Operation* copy = mapping_.lookup(original);
  mlir::OperationState state(copy->getLoc(), prefix_ + copy->getName().getStringRef().str());
  state.addOperands(copy->getOperands());
  state.addTypes(copy->getResultTypes());
  state.addAttributes(copy->getRawDictionaryAttrs().getValue());
  state.addSuccessors(copy->getSuccessors());
  state.propertiesAttr = copy->getPropertiesAsAttribute();
  for (mlir::Region& region : copy->getRegions())
    state.addRegion()->takeBody(region);
  mlir::Operation* replacement = mlir::Operation::create(state);
  copy->replaceAllUsesWith(replacement);
  mapping_.map(original, replacement);
  mapping_.map(original->getResults(), replacement->getResults());
  if (copy == *root_) {
    root_ = replacement;
    return;
  }
  mlir::OpBuilder(copy).insert(replacement);
  copy->erase();
}

std::string PrintableCopy::withRealNames(const std::string& text) const {
  return absl::StrReplaceAll(text, {{prefix_, ""}});
}

} // namespace passwalk
