#include "ui/panels/inspector/Inspector.h"

#include "core/client/commands/Comparison.h"
#include "core/client/commands/Selection.h"
#include "core/client/commands/outline/BoxSelection.h"
#include "ui/base/widgets/Widgets.h"

namespace passwalk::ui {

void Inspector::gather(const Walk& walk, OpId id) {
  if (eventsOp_ == id && isSameBranch(eventsWalk_, walk))
    return;
  eventsOp_ = id;
  eventsWalk_ = walk;
  events_.clear();
  notes_.clear();
  if (id != kNoOp) {
    events_ = storyOf(walk.branch(), id);
    notes_ = notesOn(walk.branch(), id);
  }
  unreadCount_ = walk.branch().unreadCount();
  lists_.reset();
  ImGui::SetScrollY(0);
}

void Inspector::drawTitle(const Frame& frame, const Snapshot& snapshot) const {
  const Walk& walk = frame.state.walk;
  const OpId id = frame.state.selected;
  wrappedText(frame.theme.text, snapshot.op(id).title(), frame.fonts.strong);
  if (snapshot != walk.snapshot())
    wrappedText(frame.theme.removed, frame.state.comparison
                                         ? cat("− only in ", frame.state.comparison->nameOfBase())
                                         : "− erased in this step");
  else if (const uint32_t last = events_.empty() ? 0 : events_.back().step;
           last > walk.step && !walk.branch().after(last).find(id))
    if (link(frame, frame.theme.removed,
             cat("− removed by ", walk.branch().segmentOf(last).pass->name, " in step ",
                 withCommas(last))))
      frame.commands.submit("goto", cat(last));
  if (id != kRootOp &&
      link(frame, frame.theme.mutedText, cat("in ", snapshot.op(snapshot.parent(id)).title())))
    frame.reveal(snapshot.parent(id));
}

void Inspector::drawHistory(const Frame& frame) {
  constexpr size_t kMaxRelatives = 4;
  const Theme& theme = frame.theme;
  lists_.draw(frame, "HISTORY", events_.size(), [&](size_t index) {
    const OpEvent& event = events_[index];
    if (index == 0 || events_[index - 1].step != event.step) {
      if (link(frame, theme.accent, cat("Step ", withCommas(event.step))))
        frame.commands.submit("goto", cat(event.step));
      drawBeside(frame, theme.mutedText,
                 frame.state.walk.branch().segmentOf(event.step).pass->name);
    }
    ImGui::Indent(frame.px(14));
    wrappedText(theme.text, event.what);
    for (const RelatedOp& relative : firstOf(event.relatives, kMaxRelatives))
      if (link(frame, theme.mutedText, relative.title, frame.fonts.code))
        frame.reveal(relative.op);
    countOmitted(frame, event.relatives.size(), kMaxRelatives);
    ImGui::Unindent(frame.px(14));
  });
  if (unreadCount_ > 0 &&
      link(frame, theme.accent,
           cat("Read the other ", counted(unreadCount_, "step"), " for its whole history")))
    frame.commands.submit("scan");
  lists_.draw(frame, "LEFT ALONE", notes_.size(), [&](size_t index) {
    wrappedText(theme.mutedText, notes_[index].first);
    wrappedText(theme.text, notes_[index].second);
  });
}

void Inspector::drawLocation(const Frame& frame, const Op& op) {
  if (!op.source && op.sourceName.empty())
    return;
  sectionHeading(frame, "LOCATION");
  if (!op.sourceName.empty())
    wrappedText(frame.theme.text, op.sourceName.view());
  if (!op.source)
    return;
  if (link(frame, frame.theme.mutedText, op.source.str())) {
    ImGui::SetClipboardText(op.source.str().c_str());
    frame.view.post(Notice{"Copied the location"});
  }
  tooltip(frame, "Copy this location");
  if (link(frame, frame.theme.accent, "Show its source"))
    frame.commands.submit("tab", "source");
}

void Inspector::draw(const Frame& frame) {
  heading(frame, selectedBox(frame.state) ? "SELECTED BOX" : "SELECTED OP");
  const SessionState& state = frame.state;
  const Walk& walk = state.walk;
  const OpId id = state.selected;
  const Snapshot snapshot = walk ? sideOfSelection(state) : Snapshot();
  const Op* op = snapshot.find(id);
  bool& showsChart = frame.view.part<InspectorState>().showsChart;
  showsChart = false;
  if (selectedBox(state)) {
    ImGui::BeginChild("box");
    box_.draw(frame);
    return ImGui::EndChild();
  }
  if (!op) {
    wrappedText(frame.theme.mutedText, "Click an op to see its attributes and its history.");
    return;
  }
  const Snapshot before = state.comparison ? state.comparison->subject.snapshots.before
                          : walk.step > 0  ? walk.branch().before(walk.step)
                                           : Snapshot();
  // `home` is the step that has the op under this id. A comparison's base on another branch has a
  // different id for it, so there is none then.
  std::optional<uint32_t> home = walk.step;
  if (snapshot != walk.snapshot())
    home = !state.comparison ? std::optional(walk.step - 1)
           : before == state.comparison->base.snapshot()
               ? std::optional(state.comparison->base.step)
               : std::nullopt;

  ImGui::BeginChild("content");
  gather(walk, home ? id : kNoOp);
  drawTitle(frame, snapshot);
  showsChart = sharding_.draw(frame, snapshot);
  if (home) {
    showsChart |= constant_.draw(frame, snapshot, *home);
    showsChart |= values_.draw(frame, *home);
  }
  drawParts(frame, lists_, before, snapshot, id);
  drawHistory(frame);
  drawLocation(frame, *op);
  ImGui::EndChild();
}

} // namespace passwalk::ui
