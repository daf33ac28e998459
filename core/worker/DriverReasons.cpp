#include "core/worker/DriverReasons.h"

#include <mlir/IR/Matchers.h>

namespace passwalk {

std::string ruleOf(const mlir::Pattern& pattern) {
  const llvm::StringRef qualified = pattern.getDebugName().split('<').first;
  const size_t scope = qualified.rfind("::");
  const llvm::StringRef name =
      scope == llvm::StringRef::npos ? qualified : qualified.drop_front(scope + 2);
  // Patterns made from a function are all called the same.
  return name.empty() || name == "FnPattern" ? "canonicalize-op" : name.str();
}

void describeFold(Reason& why, mlir::Operation* op, mlir::ValueRange replacements) {
  mlir::Attribute constant;
  if (replacements.size() == 1 && replacements.front() &&
      mlir::matchPattern(replacements.front(), mlir::m_Constant(&constant)))
    why << "Folded " << op << ": its result is always " << constant << ".";
  else if (llvm::all_of(replacements, [](mlir::Value value) { return bool(value); }))
    why << "Folded " << op << ": it always gives the same as " << replacements << ".";
  else
    why << "Folded " << op << ": its results are known without running it.";
}

void describeFoldInPlace(Reason& why, mlir::Operation* op) {
  if (op->hasTrait<mlir::OpTrait::IsCommutative>() && op->getNumOperands() > 0 &&
      mlir::matchPattern(op->getOperands().back(), mlir::m_Constant()))
    why << "Put the constant " << op->getOperands().back() << " last in " << op
        << ", whose operands commute, so that patterns need to look on one side only.";
  else
    why << "Simplified " << op << " in place, as its folder asks.";
}

void describeDeadOp(Reason& why, mlir::Operation* op) {
  why << "Erased " << op << ": nothing uses it, and it has no side effects.";
}

} // namespace passwalk
