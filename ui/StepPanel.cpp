#include "ui/StepPanel.h"

#include "core/commands/Narration.h"
#include "core/diff/OpDiff.h"
#include "core/sharding/Recorded.h"
#include "core/support/Files.h"
#include "ui/Widgets.h"

namespace passwalk::ui {
namespace {

constexpr size_t kMostEntries = 60;

template <typename Item>
std::span<const Item> firstFew(const std::vector<Item>& items) {
  return std::span(items).first(std::min(items.size(), kMostEntries));
}

void drawInput(const Frame& frame) {
  const Branch& branch = frame.state.walk.branch();
  {
    const WithFont font(frame.fonts.title);
    wrappedText(frame.theme.text, printable(baseName(branch.input().source->name)));
  }
  text(frame.theme.mutedText, counted(branch.after(0).opCount(), "op"));
  ImGui::Spacing();
  if (branch.input().log && frame.state.walk.branchIndex == 0)
    wrappedText(frame.theme.text, cat("This is ", describeLog(branch),
                                      ". Press → for the next change, or click an op to see which "
                                      "passes changed or removed it."));
  else if (std::ranges::count(branch.input().warnings, Problem::Severity::Error,
                              &Problem::severity) > 0)
    wrappedText(frame.theme.text,
                "It has errors in its shardings. Click one under Problems to select its op.");
  else if (branch.lastStep() == 0 && branch.input().whyViewOnly.empty() &&
           sharding::canPropagate(branch.after(0)))
    wrappedText(frame.theme.text, "Press S to step through the propagation of its shardings, or 4 "
                                  "for what they cost. Click a value to see its tiles.");
  else if (branch.input().whyViewOnly.empty())
    wrappedText(frame.theme.text,
                branch.lastStep() > 0
                    ? "Press → to take the first step."
                    : "Press F to fold constants, W to wrap ops in islands or C to clone replicas, "
                      "or pick any pass from the list. Then → and ← move one rewrite at a time.");
}

} // namespace

void StepPanel::gather(const Walk& walk) {
  lists_.clear();
  const Branch& branch = walk.branch();
  const PerSide<Snapshot> sides{walk.step > 0 ? branch.before(walk.step) : Snapshot(),
                                walk.snapshot()};
  if (walk.step > 0) {
    const std::vector<Change>& changes = branch.step(walk.step).changes;
    counts_ = branch.step(walk.step).counts();
    List ops{"OPS", {}, changes.size()};
    for (const Status status : {Status::Added, Status::Removed, Status::Changed, Status::Moved})
      for (const Change& change : firstFew(changes))
        if (statusOf(change) == status)
          ops.entries.push_back({status, change.op, describe(change, sides.before, sides.after)});
    const EdgeChanges changed = edgeChanges(sides.before, sides.after, changes);
    List edges{"EDGES", {}, changed.added.size() + changed.removed.size()};
    for (const Side side : {Side::After, Side::Before})
      for (const Use& use : firstFew(side == Side::After ? changed.added : changed.removed))
        edges.entries.push_back(
            {side == Side::After ? Status::Added : Status::Removed, use.user,
             cat(sides[side].value(use.value).name, " → ", sides[side].op(use.user).title())});
    lists_ = {std::move(ops), std::move(edges)};
  }
  for (const Leg& leg : branch.legs()) {
    if (leg.end() != walk.step || !leg.isWhole())
      continue;
    List& notes = lists_.emplace_back(cat("LEFT ALONE BY ", leg.pass->name), std::vector<Entry>(),
                                      leg.pass->notes.size());
    for (const Note& note : firstFew(leg.pass->notes))
      if (const Op* op = sides.after.find(note.op))
        notes.entries.push_back({Status::Unchanged, note.op, cat(op->title(), ": ", note.why)});
  }
}

void StepPanel::draw(const Frame& frame) {
  const Walk& walk = frame.state.walk;
  heading(frame, walk && walk.step == 0 ? "THE INPUT" : "THIS STEP");
  if (!walk)
    return;
  ImGui::BeginChild("content");
  if (std::exchange(shown_, walk) != walk) {
    gather(walk);
    ImGui::SetScrollY(0);
  }
  if (walk.step == 0) {
    drawInput(frame);
  } else {
    const Step& step = walk.branch().step(walk.step);
    {
      const WithFont font(frame.fonts.title);
      wrappedText(frame.theme.accent, step.rule.view());
    }
    const PassRun& pass = *walk.branch().legOf(walk.step).pass;
    wrappedText(frame.theme.mutedText, !pass.dumped ? pass.name
                                       : pass.dumped->scope.empty()
                                           ? "from the log"
                                           : cat("on ", pass.dumped->scope, ", from the log"));
    if (pass.dumped)
      tooltip(frame, whereDumped(*pass.dumped));
    ImGui::Spacing();
    wrappedText(frame.theme.text, step.why);
  }
  if (const std::string& reason = walk.branch().whyViewOnly(walk.step); !reason.empty()) {
    wrappedText(frame.theme.changed, cat(icon::kWarning, "  View-only"));
    wrappedText(frame.theme.mutedText, reason);
  }
  for (const List& list : lists_) {
    if (list.entries.empty())
      continue;
    ImGui::Dummy({0, frame.px(4)});
    heading(frame, list.title);
    if (&list == &lists_.front() && walk.step > 0)
      for (const auto& [status, count] : signedCounts(counts_)) {
        const WithFont font(frame.fonts.small);
        ImGui::SameLine();
        text(frame.theme.of(status, {}), count);
      }
    for (const Entry& entry : list.entries) {
      if (entry.status != Status::Unchanged) {
        text(frame.theme.of(entry.status, {}), signOf(entry.status));
        ImGui::SameLine(frame.px(20));
      }
      if (link(frame, entry.op == frame.state.selected ? frame.theme.accent : frame.theme.text,
               entry.text))
        frame.select(entry.op, /*reveals=*/true);
    }
    if (list.total > list.entries.size())
      text(frame.theme.mutedText,
           cat("and ", withCommas(list.total - list.entries.size()), " more"));
  }
  ImGui::EndChild();
}

} // namespace passwalk::ui
