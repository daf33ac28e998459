#include "core/worker/Recorder.h"

#include <llvm/ADT/StringExtras.h>

#include "core/support/Words.h"
#include "core/worker/DriverReasons.h"

namespace passwalk {
namespace {

/// The driver erases a dead op from the inside out, so the first that is heard of it is the
/// erasure of an op nested in it.
mlir::Operation* outermostDeadOp(mlir::Operation* erased) {
  mlir::Operation* dead = erased;
  for (mlir::Operation* op = erased; !op->getNextNode() && op->getParentOp();) {
    op = op->getParentOp();
    if (mlir::isOpTriviallyDead(op))
      dead = op;
    else if (op->getNextNode() && !op->getNextNode()->hasTrait<mlir::OpTrait::IsTerminator>())
      break;
  }
  return dead;
}

void listCounts(Reason& why, const ChangeCounts& counts) {
  llvm::ListSeparator comma;
  for (const auto& [number, verb] : {std::pair{counts.added, " added"},
                                     {counts.removed, " removed"},
                                     {counts.changed, " changed"},
                                     {counts.moved, " moved"}})
    if (number > 0)
      why << llvm::StringRef(comma) << Count{number, "op"} << verb;
}

} // namespace

void Recorder::beginStep(mlir::Operation* subject) {
  if (depth_++ == 0)
    subject_ = subject ? identities_.idOf(subject) : kNoOp;
}

void Recorder::endStep(llvm::StringRef rule, std::string why) {
  if (--depth_ > 0)
    return;
  // A step that only calls a folder may leave the explaining to it.
  if (why.empty() && explanation_.op == subject_ && subject_ != kNoOp)
    commitDriverStep();
  else
    commit(rule, std::move(why));
}

void Recorder::descend(OpId from, OpId to) {
  if (from == kNoOp || from == to)
    return;
  descents_.push_back({from, to});
  Identity& heir = identities_[to];
  if (!tracker_.wasRecorded(to) && !heir.written)
    heir.written = identities_[from].written;
}

void Recorder::notifyDerived(mlir::Operation* made, mlir::Operation* source) {
  const OpId from = identities_.idOf(source);
  const OpId to = identities_.idOf(made);
  descend(from, to);
  if (made->getName() == source->getName())
    identities_[to].origin = from;
}

void Recorder::notifyContinued(mlir::Operation* successor, mlir::Operation* original) {
  identities_.handOver(original, successor);
  tracker_.touch(successor);
}

void Recorder::notifyExplained(mlir::Operation* op, llvm::StringRef rule, std::string why) {
  explanation_ = {identities_.idOf(op), rule.str(), std::move(why)};
}

void Recorder::notifyLeftAlone(mlir::Operation* op, std::string why) {
  notes_[indexOf(identities_.idOf(op))] = std::move(why);
}

void Recorder::notifyOperationInserted(mlir::Operation* op, mlir::OpBuilder::InsertPoint previous) {
  if (previous.isSet())
    tracker_.touchMoved(op);
  else
    tracker_.touch(op);
}

void Recorder::notifyBlockInserted(mlir::Block* block, mlir::Region* previous,
                                   mlir::Region::iterator) {
  for (mlir::Region* region : {block->getParent(), previous})
    if (region && region->getParentOp())
      tracker_.touch(region->getParentOp());
}

void Recorder::notifyBlockErased(mlir::Block* block) {
  if (mlir::Operation* parent = block->getParentOp())
    tracker_.touch(parent);
}

void Recorder::notifyOperationModified(mlir::Operation* op) {
  tracker_.touch(op);
  if (isBetweenDriverSteps()) {
    openDriverStep(op, "fold-in-place", [&](Reason& why) { describeFoldInPlace(why, op); });
    commitDriverStep();
  }
}

void Recorder::notifyOperationReplaced(mlir::Operation* op, mlir::ValueRange replacements) {
  const OpId replaced = identities_.idOf(op);
  for (const mlir::Value value : replacements)
    if (mlir::Operation* heir = value ? value.getDefiningOp() : nullptr)
      descend(replaced, identities_.idOf(heir));
  if (isBetweenDriverSteps()) {
    openDriverStep(op, "fold", [&](Reason& why) { describeFold(why, op, replacements); });
    lastToErase_ = op;
  }
}

void Recorder::notifyOperationErased(mlir::Operation* op) {
  if (isBetweenDriverSteps()) {
    mlir::Operation* dead = outermostDeadOp(op);
    if (dead->hasTrait<mlir::OpTrait::IsTerminator>()) {
      // Only the driver's clean-up of whole blocks erases a terminator by itself. The IR is not
      // whole again until that ends.
      lastToErase_ = dead->getParentOp();
      subject_ = kNoOp;
      explanation_ = {};
    } else {
      explanation_ = {};
      openDriverStep(dead, "erase-dead-op", [&](Reason& why) { describeDeadOp(why, dead); });
      lastToErase_ = dead;
    }
  }
  tracker_.touchErased(op);
  if (op == lastToErase_ && depth_ == 0)
    commitDriverStep(op);
}

void Recorder::notifyPatternBegin(const mlir::Pattern&, mlir::Operation* op) {
  if (lastToErase_)
    commitDriverStep();
  beginStep(op);
  // Most attempts fail, so the sentence is put off; by then the op may be gone.
  subjectName_ = op->getName();
  subjectResult_ = op->getNumResults() > 0 ? identities_.nameOf(op->getResult(0)) : Text();
  explanation_ = {};
}

void Recorder::notifyPatternEnd(const mlir::Pattern& pattern, mlir::LogicalResult) {
  if (--depth_ > 0 || !tracker_.isTouched())
    return;
  if (explanation_.op != kNoOp) {
    commit(explanation_.rule, explanation_.why);
    return;
  }
  commit(ruleOf(pattern), "", nullptr, [&](Reason& why, const ChangeCounts& counts) {
    why << "The pattern " << ruleOf(pattern) << " matched " << subjectName_.getStringRef();
    if (!subjectResult_.empty())
      why << " " << llvm::StringRef(subjectResult_.view()).split('#').first;
    why << ": ";
    listCounts(why, counts);
    why << ".";
  });
}

void Recorder::openDriverStep(mlir::Operation* op, llvm::StringRef rule, ReasonWriter fallback) {
  subject_ = identities_.idOf(op);
  if (explanation_.op != subject_)
    explain(op, rule, fallback);
}

void Recorder::commitDriverStep(mlir::Operation* doomed) {
  lastToErase_ = nullptr;
  if (explanation_.op != kNoOp) {
    commit(explanation_.rule, explanation_.why, doomed);
    return;
  }
  commit("simplify-regions", "", doomed, [](Reason& why, const ChangeCounts& counts) {
    why << "Dropped blocks that cannot be reached and values that nothing needs: ";
    listCounts(why, counts);
    why << ".";
  });
}

void Recorder::recordIteration(mlir::Operation* scope, llvm::function_ref<void()> iterate) {
  if (depth_ > 0 || isIterating_) {
    iterate();
    return;
  }
  subject_ = kNoOp;
  tracker_.rescan(scope);
  commit("gather-constants", "", nullptr, [](Reason& why, const ChangeCounts& counts) {
    if (counts.removed > 0)
      why << "Merged " << Count{counts.removed, "repeated constant"} << " into "
          << (counts.removed == 1 ? "its" : "their") << " first copy";
    if (counts.moved > 0)
      why << (counts.removed > 0 ? ", and moved " : "Moved ") << Count{counts.moved, "op"}
          << " so that the constants stand first in their region";
    why << (counts.removed + counts.moved > 0 ? "." : "Tidied the locations of constants.");
  });

  isIterating_ = true;
  iterate();
  isIterating_ = false;

  subject_ = kNoOp;
  explanation_ = {};
  tracker_.rescan(scope);
  commitDriverStep();
}

void Recorder::finish() {
  const bool wasStepped = !report_.steps.empty();
  depth_ = 0;
  subject_ = kNoOp;
  tracker_.rescanAll();
  commit(wasStepped ? "unreported-changes" : "whole-pass", "", nullptr,
         [&](Reason& why, const ChangeCounts& counts) {
           why << report_.name
               << (wasStepped ? " also made changes that it did not report: "
                              : " does not report single rewrites. In all: ");
           listCounts(why, counts);
           why << ".";
         });
  for (auto& [index, why] : notes_)
    if (tracker_.wasRecorded(OpId{index}))
      report_.notes.push_back({OpId{index}, printable(why)});
}

void Recorder::commit(llvm::StringRef rule, std::string why, mlir::Operation* doomed,
                      llvm::function_ref<void(Reason&, const ChangeCounts&)> summarize) {
  // New ops that nothing accounts for descend from the subject.
  llvm::SmallDenseSet<uint32_t> hasSource;
  for (const Descent& descent : descents_)
    hasSource.insert(indexOf(descent.to));
  for (uint32_t index = firstNewId_; index < identities_.idLimit(); ++index)
    if (identities_[OpId{index}].op && !hasSource.contains(index))
      descend(subject_, OpId{index});
  std::erase_if(descents_, [&](const Descent& d) { return !tracker_.wasRecorded(d.from); });

  Step step{.rule = Text(rule), .subject = tracker_.wasRecorded(subject_) ? subject_ : kNoOp};
  step.changes = tracker_.commit(report_.steps.size() + 1, revisions_, doomed);
  step.descents = std::exchange(descents_, {});
  firstNewId_ = identities_.idLimit();
  explanation_.op = kNoOp;
  if (step.changes.empty())
    return;

  std::erase_if(step.descents, [&](const Descent& d) { return !tracker_.wasRecorded(d.to); });
  llvm::sort(step.descents);
  step.descents.erase(llvm::unique(step.descents), step.descents.end());
  if (summarize) {
    Reason summary(this);
    summarize(summary, step.counts());
    why = summary.take();
  }
  step.why = printable(why);
  report_.steps.push_back(std::move(step));
  onStep_(report_.steps.size(), doomed);
}

} // namespace passwalk
