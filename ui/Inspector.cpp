#include "ui/Inspector.h"

#include "core/commands/Selection.h"
#include "ui/Widgets.h"

namespace passwalk::ui {
namespace {

constexpr size_t kMostListed = 40;

template <typename Item>
void drawList(const Frame& frame, std::string_view title, std::span<const Item> items,
              const auto& drawItem) {
  if (items.empty())
    return;
  ImGui::Dummy({0, frame.px(2)});
  heading(frame, title);
  for (const Item& item : items.first(std::min(items.size(), kMostListed)))
    drawItem(item);
  if (items.size() > kMostListed)
    text(frame.theme.mutedText, "and more");
}

/// `value` goes beside `name` if it fits there, else below it.
void drawBeside(const Frame& frame, Color color, std::string_view value) {
  const float used = ImGui::GetItemRectSize().x + frame.px(8);
  const bool fits = used + widthOf(value) <= ImGui::GetContentRegionAvail().x;
  if (fits)
    ImGui::SameLine();
  else
    ImGui::SetCursorPos(
        {ImGui::GetCursorPosX() + frame.px(14), ImGui::GetCursorPosY() - frame.px(4)});
  wrappedText(color, value);
}

void drawParts(const Frame& frame, const Snapshot& snapshot, OpId id, const Op* earlier) {
  const Theme& theme = frame.theme;
  const Op& op = snapshot.op(id);
  const WithFont font(frame.fonts.code);
  drawList<ValueRef>(frame, "OPERANDS", op.operands.all(), [&](ValueRef operand) {
    if (link(frame, theme.accent, snapshot.value(operand).name.view()))
      frame.select(operand.owner, snapshot.value(operand).name, /*reveals=*/true);
    drawBeside(frame, theme.mutedText, snapshot.value(operand).type.view());
  });
  const auto drawValue = [&](const Value& value) {
    if (value.sharding.empty())
      text(theme.text, value.name.view());
    else if (link(frame, theme.accent, value.name.view()))
      frame.select(id, value.name, /*reveals=*/false);
    drawBeside(frame, theme.mutedText, value.type.view());
  };
  drawList<Value>(frame, "RESULTS", op.results(), drawValue);
  drawList<Value>(frame, "ARGUMENTS", std::span(op.values).subspan(op.resultCount), drawValue);
  drawList<Value>(frame, "RETURNS", returnedBy(snapshot, id), drawValue);
  drawList<Attribute>(frame, "ATTRIBUTES", op.attributes, [&](const Attribute& attribute) {
    Status status = Status::Unchanged;
    if (earlier && earlier->attribute(attribute.name.view()) != attribute.text)
      status = earlier->attribute(attribute.name.view()).empty() ? Status::Added : Status::Changed;
    text(theme.of(status, theme.text), cat(signOf(status), attribute.name));
    drawBeside(frame, theme.mutedText, attribute.text.view());
  });
  if (op.resultCount > 0)
    drawList<OpId>(frame, "USERS", snapshot.users(id, kMostListed + 1), [&](OpId user) {
      if (link(frame, theme.accent, snapshot.op(user).title()))
        frame.select(user, /*reveals=*/true);
    });
}

} // namespace

void Inspector::drawStory(const Frame& frame) const {
  const Theme& theme = frame.theme;
  drawList<OpEvent>(frame, "HISTORY", story_, [&](const OpEvent& event) {
    if (&event == story_.data() || (&event - 1)->step != event.step) {
      if (link(frame, theme.accent, cat("Step ", withCommas(event.step))))
        frame.commands.submit("goto", cat(event.step));
      drawBeside(frame, theme.mutedText, frame.state.walk.branch().legOf(event.step).pass->name);
    }
    ImGui::Indent(frame.px(14));
    text(theme.text, event.what);
    for (const Relative& relative :
         std::span(event.relatives).first(std::min<size_t>(event.relatives.size(), 4)))
      if (const WithFont font(frame.fonts.code); link(frame, theme.mutedText, relative.title))
        frame.select(relative.op, /*reveals=*/true);
    ImGui::Unindent(frame.px(14));
  });
  if (unreadCount_ > 0 &&
      link(frame, theme.accent,
           cat("Read the other ", counted(unreadCount_, "step"), " for its whole history")))
    frame.commands.submit("scan", "");
  drawList<std::pair<std::string_view, std::string_view>>(
      frame, "LEFT ALONE", notes_, [&](const auto& note) {
        wrappedText(theme.mutedText, note.first);
        wrappedText(theme.text, note.second);
      });
}

void Inspector::draw(const Frame& frame) {
  heading(frame, "SELECTED OP");
  const Walk& walk = frame.state.walk;
  const OpId id = frame.state.selected;
  const Snapshot before = walk && walk.step > 0 ? walk.branch().before(walk.step) : Snapshot();
  const bool isErased = walk && !walk.snapshot().find(id);
  const Snapshot snapshot = !walk || isErased ? before : walk.snapshot();
  const Op* op = snapshot.find(id);
  if (!op) {
    wrappedText(frame.theme.mutedText, "Click an op to see its attributes and its history.");
    return;
  }

  ImGui::BeginChild("content");
  if (storyOp_ != id || storyWalk_.history != walk.history ||
      storyWalk_.branchIndex != walk.branchIndex) {
    storyOp_ = id;
    storyWalk_ = walk;
    story_ = storyOf(walk.branch(), id);
    notes_ = notesOn(walk.branch(), id);
    unreadCount_ = walk.branch().unreadCount();
    ImGui::SetScrollY(0);
  }
  {
    const WithFont font(frame.fonts.strong);
    wrappedText(frame.theme.text, op->title());
  }
  if (isErased)
    text(frame.theme.removed, "− erased in this step");
  else if (const uint32_t last = story_.empty() ? 0 : story_.back().step;
           last > walk.step && !walk.branch().after(last).find(id))
    if (link(frame, frame.theme.removed,
             cat("− removed by ", walk.branch().legOf(last).pass->name, " in step ",
                 withCommas(last))))
      frame.commands.submit("goto", cat(last));
  if (id != kRootOp &&
      link(frame, frame.theme.mutedText, cat("in ", snapshot.op(snapshot.parent(id)).title())))
    frame.select(snapshot.parent(id), /*reveals=*/true);
  showsTiles_ = sharding_.draw(frame, snapshot);
  drawStory(frame);
  drawParts(frame, snapshot, id, before.find(id));
  if (op->source || !op->sourceName.empty()) {
    ImGui::Dummy({0, frame.px(2)});
    heading(frame, "LOCATION");
    wrappedText(frame.theme.mutedText,
                trimmed(cat(op->sourceName, '\n', op->source ? op->source.str() : "")));
  }
  ImGui::EndChild();
}

} // namespace passwalk::ui
