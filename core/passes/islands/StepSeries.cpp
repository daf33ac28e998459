#include "core/passes/islands/StepSeries.h"

using namespace mlir;

namespace passwalk::islands {
namespace {

/// How many unchanged operands a step may record for each rewrite in it.
constexpr size_t kOperandsPerRewrite = 1024;

Operation* widestUserOf(Operation* op) {
  Operation* widest = nullptr;
  for (Operation* user : op->getUsers())
    if (!widest || user->getNumOperands() > widest->getNumOperands())
      widest = user;
  return widest;
}

} // namespace

void StepSeries::run(ArrayRef<Operation*> subjects, StepRewriter& rewriter) const {
  while (!subjects.empty()) {
    Operation* user = widestUserOf(subjects.front());
    size_t width = user ? user->getNumOperands() : 0;
    ArrayRef<Operation*> batch = subjects.take_front(1 + width / kOperandsPerRewrite);
    subjects = subjects.drop_front(batch.size());
    rewriter.step(rule, batch.front(), [&](Reason& why) {
      rewrite(batch.front(), why);
      if (batch.size() == 1)
        return;
      Reason unread(nullptr);
      for (Operation* subject : batch.drop_front())
        rewrite(subject, unread);
      why << " The same step covers the next " << Count{batch.size() - 1, "op"}
          << ", since it changes an op with " << width << " operands.";
    });
  }
}

} // namespace passwalk::islands
