#include "core/client/commands/StepDiff.h"

#include "core/client/commands/HunkVisits.h"
#include "core/client/commands/Printing.h"
#include "core/client/view/scene/HunkFocus.h"
#include "core/client/view/scene/Theme.h"
#include "core/common/diff/LineDiff.h"
#include "core/common/diff/OpDiff.h"
#include "core/common/sharding/Decoded.h"

namespace passwalk {
namespace {

void printEdges(Output& out, const PerSide<Snapshot>& sides, std::span<const Change> changes) {
  const EdgeChanges edges = edgeChanges(sides.before, sides.after, changes);
  for (const Side side : kBothSides) {
    const Status status = side == Side::Before ? Status::Removed : Status::Added;
    printFirstFew<Use>(out, side == Side::Before ? edges.removed : edges.added, "edge",
                       [&](const Use& use) {
                         const Value& value = sides[side].value(use.value);
                         out(styleOf(status), "  ", signOf(status));
                         out(Style::Muted, value.isControl() ? " control edge " : " edge ",
                             value.name, " → ", sides[side].op(use.user).title(), '\n');
                       });
  }
}

} // namespace

void printOps(Output& out, const PerSide<Snapshot>& sides, std::span<const Change> changes) {
  printFirstFew<Change>(out, changes, "op", [&](const Change& change) {
    out(styleOf(statusOf(change)), "  ", signOf(statusOf(change)), ' ',
        describe(change, sides.before, sides.after), '\n');
  });
}

void printChanges(Output& out, const Branch& branch, uint32_t step) {
  const Subject subject = Subject::of(branch, step);
  const PerSide<Snapshot>& sides = subject.snapshots;
  if (const std::shared_ptr<const Hunks> hunks = hunksToList(subject)) {
    printHunks(out, *hunks, kMostListed);
  } else {
    printOps(out, sides, subject.changes);
    printEdges(out, sides, subject.changes);
  }
  // A recorded pass cannot have changed the contents of a constant that it was not given.
  if (branch.passOf(step).mayMissChanges)
    if (const formats::Uncompared uncompared{elidedBetween(sides.before, sides.after)})
      out(Style::Muted, "  ", uncompared.str(), '\n');
}

void printIfViewOnly(Output& out, const PerSide<std::string>& whyViewOnly) {
  if (!whyViewOnly.before.empty() || !whyViewOnly.after.empty())
    out(Style::Muted, "The IR is view-only, and was compared by the layout of its text.\n");
}

void printTextDiff(Output& out, const PerSide<std::vector<std::string_view>>& lines) {
  constexpr size_t kContext = 2;
  const std::vector<DiffRow> rows = diffLines(lines.before, lines.after);
  for (const std::span<const DiffRow> hunk : hunksOf(rows, kContext)) {
    const auto numbered = std::ranges::find_if_not(hunk, &DiffRow::isRemoved);
    out(Style::Accent, "@@", numbered == hunk.end() ? "" : cat(" line ", numbered->after + 1),
        '\n');
    for (const DiffRow& row : hunk)
      if (row.isRemoved())
        out(Style::Removed, '-', sharding::decodedLine(lines.before[row.before]), '\n');
      else
        out(row.isAdded() ? Style::Added : Style::Muted, row.isAdded() ? '+' : ' ',
            sharding::decodedLine(lines.after[row.after]), '\n');
  }
}

} // namespace passwalk
