#include "core/common/diff/Inference.h"

#include "core/common/diff/Matching.h"
#include "core/common/diff/OpDiff.h"
#include "core/common/diff/Origins.h"
#include "core/common/diff/Reordering.h"
#include "core/common/support/Strings.h"

#include <absl/strings/ascii.h>

#include <map>

namespace passwalk {
namespace {

void addRewirings(const Snapshot& before, const Snapshot& after, Step& step) {
  for (const Change& change : step.changes) {
    if (!change.changed)
      continue;
    const Operands& was = before.op(change.op).operands;
    const Operands& is = after.op(change.op).operands;
    for (size_t i = 0; was.size() == is.size() && i < is.size(); ++i)
      if (before.find(was[i].owner) && !after.find(was[i].owner) && after.find(is[i].owner) &&
          is[i].index < after.op(is[i].owner).resultCount)
        step.derivations.push_back({was[i].owner, is[i].owner});
  }
}

void addSharedLocations(const Snapshot& before, const Snapshot& after, Step& step) {
  for (const Derivation& link : findOrigins({before, after, step.changes}))
    if (const LocationKey key = locationKeyOf(before.op(link.from));
        key != LocationKey() && key == locationKeyOf(after.op(link.to)))
      step.derivations.push_back(link);
}

/// Returns a text such as "3 arith.constant, 1 tensor.empty and 4 other ops", commonest first.
std::string summarizeKind(const Snapshot& snapshot, std::span<const Change> changes,
                          bool Change::* kind) {
  constexpr size_t kMaxNames = 3;
  std::map<std::string_view, size_t> counts;
  for (const Change& change : changes)
    if (change.*kind)
      ++counts[snapshot.op(change.op).name.view()];
  std::string text;
  for (size_t rank = 0; rank < kMaxNames && !counts.empty(); ++rank) {
    const auto commonest = std::ranges::max_element(counts, {}, [](auto& of) { return of.second; });
    text += cat(rank == 0 ? "" : ", ", withCommas(commonest->second), ' ', commonest->first);
    counts.erase(commonest);
  }
  size_t others = 0;
  for (const auto& [name, count] : counts)
    others += count;
  return others == 0 ? text : cat(text, " and ", counted(others, "other op"));
}

} // namespace

Step inferStep(const Snapshot& before, const Snapshot& after) {
  Step step{.changes = changesBetween(before, after)};
  if (step.changes.empty())
    step.changes = fewestMoves(before, after);
  addRewirings(before, after, step);
  addSharedLocations(before, after, step);
  std::ranges::sort(step.derivations);
  step.derivations.erase(std::ranges::unique(step.derivations).begin(), step.derivations.end());

  for (const auto& [verb, kind] :
       {std::pair("removed ", &Change::removed), std::pair("added ", &Change::added),
        std::pair("changed ", &Change::changed), std::pair("moved ", &Change::moved)})
    if (const std::string ops =
            summarizeKind(kind == &Change::removed ? before : after, step.changes, kind);
        !ops.empty())
      step.why += cat(step.why.empty() ? "" : "; ", verb, ops);
  if (step.why.empty())
    step.why = "the same ops, printed otherwise";
  step.why[0] = absl::ascii_toupper(step.why[0]);
  step.why += '.';
  return step;
}

} // namespace passwalk
