#include "core/passes/fold/Fold.h"

#include "core/rewrite/Observer.h"

using namespace mlir;

namespace passwalk::fold {

Fold::Fold(Operation* op, StringRef rule, ArrayRef<OpFoldResult> results, ReasonWriter because)
    : rule(rule), results(results) {
  Reason sentence(RewriteObserver::current());
  if (!sentence)
    return;
  sentence << "Folded " << op << " to ";
  if (auto value = dyn_cast<Value>(results.front()))
    sentence << value;
  else
    sentence << (results.size() == 1 ? "a constant" : "constants");
  because(sentence << ", since ");
  why = (sentence << ".").take();
}

void noteNotFolded(Operation* op, ReasonWriter cause) {
  note(op, [&](Reason& why) {
    cause(why << "Did not fold " << op << ": ");
    why << ".";
  });
}

std::optional<Fold> findFold(Operation* op, Constants constants) {
  if (op->getNumResults() == 0 || op->getNumRegions() != 0)
    return std::nullopt;
  return compute(op, constants);
}

} // namespace passwalk::fold
