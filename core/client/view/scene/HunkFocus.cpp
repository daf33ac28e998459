#include "core/client/view/scene/HunkFocus.h"

#include "core/client/view/model/Role.h"
#include "core/client/view/scene/Focus.h"

namespace passwalk {
namespace {

/// In a smaller graph all changes are within a glance or two.
constexpr size_t kFewestOpsToOpenOnHunk = 100;

HunkRef openingHunk(const Subject& subject, const ViewOptions& options) {
  const size_t size =
      std::max(subject.snapshots.before.opCount(), subject.snapshots.after.opCount());
  // A step about one op is one rewrite however much it does, unless that op is a whole function.
  const Op* focus = subject.snapshots.before.find(subject.focus);
  const bool isOneRewrite = focus && subject.focus != kRootOp && focus->symbolName().empty();
  if (subject.isSummary || isOneRewrite || size < kFewestOpsToOpenOnHunk || options.wholeGraph ||
      options.expandAll)
    return {};
  const std::shared_ptr<const Hunks> hunks = hunksToList(subject);
  for (uint32_t kind = 0; hunks && options.revealed != kNoOp && kind < hunks->kinds.size(); ++kind)
    for (HunkRef ref{hunks, kind}; ref.member < ref.alike().hunks.size(); ++ref.member)
      if (std::ranges::count(ref->changes, options.revealed, &Change::op) > 0)
        return ref;
  return {hunks};
}

} // namespace

std::shared_ptr<const Hunks> hunksOf(const Subject& subject) {
  return std::make_shared<const Hunks>(
      findHunks(subject.diff(), [](const Op& op) { return static_cast<int>(model::roleOf(op)); }));
}

std::shared_ptr<const Hunks> hunksToList(const Subject& subject) {
  if (subject.changes.size() <= kMostChangesUncut)
    return nullptr;
  std::shared_ptr<const Hunks> hunks = hunksOf(subject);
  return hunks->count() > 1 ? hunks : nullptr;
}

ViewOptions focusOnHunk(Subject& subject, ViewOptions options) {
  if (!options.lit.empty() || isIsolating(subject, options))
    return options;
  const bool isChosen = subject.has(options.hunk);
  subject.hunk = isChosen ? options.hunk : openingHunk(subject, options);
  if (!subject.hunk)
    return options;
  subject.isSummary = false;
  options.mostOpsDrawnWhole = 0;
  // A hunk has the users of what it replaces, so it needs less context than a single change.
  options.radius -= options.radius > 0;
  if (isChosen)
    for (const Change& change : subject.hunk->changes) {
      options.lit.push_back(change.op);
      const Op& op = subject.diff().opOf(change);
      for (uint32_t index = op.resultCount; index < op.values.size(); ++index)
        options.litValues.push_back({change.op, index});
    }
  return options;
}

} // namespace passwalk
