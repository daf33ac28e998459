#include "core/client/view/scene/Subject.h"

namespace passwalk {

std::string_view nameOf(Status status) {
  constexpr std::array kNames{"unchanged", "added", "removed", "changed", "moved"};
  return kNames[static_cast<size_t>(status)];
}

Status statusOf(const Change& change) {
  if (change.added || change.removed)
    return change.added ? Status::Added : Status::Removed;
  if (change.moved || change.changed)
    return change.moved ? Status::Moved : Status::Changed;
  return Status::Unchanged;
}

Subject Subject::of(const Branch& branch, uint32_t step) {
  if (step == 0)
    return {.snapshots = {.after = branch.after(0)}};
  const Step& taken = branch.step(step);
  return {.snapshots = {branch.before(step), branch.after(step)},
          .changes = taken.changes,
          .focus = taken.subject,
          .base = branch.passOf(step).input,
          .derivations = taken.derivations};
}

} // namespace passwalk
