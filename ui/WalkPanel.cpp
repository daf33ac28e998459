#include "ui/WalkPanel.h"

#include "ui/Widgets.h"

namespace passwalk::ui {
namespace {

constexpr float kRowHeight = 25;

/// "break-up-islands": the panel is narrow, and the prefixes of TensorFlow's passes tell little.
std::string_view shortName(std::string_view pass) {
  for (const std::string_view prefix : {"tf-executor-", "tf-"})
    if (pass.starts_with(prefix))
      return pass.substr(prefix.size());
  return pass;
}

void drawBranches(const Frame& frame) {
  const Walk& walk = frame.state.walk;
  const std::vector<Branch>& branches = walk.history->branches;
  for (size_t index = 0; index < branches.size(); ++index) {
    const Branch& branch = branches[index];
    const bool isCurrent = index == walk.branchIndex;
    Row row(frame, -1 - static_cast<int>(index), false, frame.px(kRowHeight));
    row.right(frame.theme.mutedText, index == 0 ? "" : cat("from ", withCommas(branch.forkStep())),
              frame.fonts.small);
    row.left(isCurrent ? frame.theme.accent : frame.theme.mutedText,
             cat(icon::kBranch, ' ', index + 1));
    row.left(isCurrent ? frame.theme.text : frame.theme.mutedText,
             branch.legs().back().pass->dumped ? "the log"
                                               : shortName(branch.legs().back().pass->name));
    if (row.isClicked())
      frame.commands.submit("branch", cat(index + 1));
  }
  ImGui::Spacing();
  ImGui::Separator();
}

void drawStep(const Frame& frame, const Leg& leg, uint32_t number) {
  const Step& step = leg.step(number);
  const uint32_t current = frame.state.walk.step;
  Row row(frame, static_cast<int>(number), number == current, frame.px(kRowHeight));
  tooltip(frame, step.why);
  row.indent(frame.px(16));
  row.right(step.counts());
  row.left(frame.theme.mutedText, cat(number), frame.fonts.small);
  row.left(number <= current ? frame.theme.text : frame.theme.mutedText, step.rule.view());
  if (const Op* subject = leg.pass->after(number - leg.start - 1).find(step.subject)) {
    const std::string_view name = subject->name.view();
    row.left(frame.theme.mutedText.faded(0.8), name.substr(name.find('.') + 1));
  }
  if (row.isClicked())
    frame.commands.submit("goto", cat(number));
}

/// A pass of a log has one step at most, and so one row.
void drawDumpedPass(const Frame& frame, const Leg& leg, int id, bool followsStep) {
  const PassRun& pass = *leg.pass;
  const float height = frame.px(kRowHeight);
  const bool isEmpty = leg.stepCount == 0;
  const bool isCurrent = !isEmpty && leg.end() == frame.state.walk.step;
  if (followsStep && isCurrent)
    scrollIntoView(ImGui::GetCursorPosY() - 2 * height, ImGui::GetCursorPosY() + 3 * height);
  Row row(frame, id, isCurrent, height);
  if (!ImGui::IsItemVisible())
    return;
  tooltip(frame, cat(pass.title(), '\n',
                     isEmpty         ? pass.whyNoStep()
                     : pass.isRead() ? pass.steps.front().why
                                     : std::string_view("not read yet")));
  if (pass.failed)
    row.right(frame.theme.removed, cat(icon::kWarning, " failed"));
  else if (isEmpty && !pass.dumped->doubt.empty())
    row.right(frame.theme.mutedText.faded(0.7), pass.whyNoStep(), frame.fonts.small);
  else if (pass.totals.added + pass.totals.removed > 0)
    row.right({.added = pass.totals.added, .removed = pass.totals.removed});
  else
    row.right(pass.totals);
  Row(row).left(frame.theme.mutedText, isEmpty ? "" : cat(leg.end()), frame.fonts.small);
  row.indent(frame.px(static_cast<float>(
      4 + 7 * std::max<size_t>(2, cat(frame.state.walk.branch().lastStep()).size()))));
  row.left(isEmpty ? frame.theme.mutedText.faded(0.7) : frame.theme.text, shortName(pass.name));
  row.left(frame.theme.mutedText.faded(isEmpty ? 0.5 : 0.9), pass.dumped->scope, frame.fonts.small);
  if (row.isClicked() && !isEmpty)
    frame.commands.submit("goto", cat(leg.end()));
}

} // namespace

void WalkPanel::drawLeg(const Frame& frame, const Leg& leg, int id, bool followsStep) {
  const uint32_t step = frame.state.walk.step;
  const float height = frame.px(kRowHeight);
  const bool holdsStep = leg.start < step && step <= leg.end();
  if (followsStep && holdsStep)
    isOpen_.erase(leg.pass);
  const auto choice = isOpen_.find(leg.pass);
  const bool isOpen = choice != isOpen_.end() ? choice->second : holdsStep || leg.start == step;
  const bool isEmpty = leg.stepCount == 0;

  ImGui::PushID(id);
  Row row(frame, 0, holdsStep && !isOpen, height);
  tooltip(frame, cat(leg.pass->name, '\n', counted(leg.stepCount, "step"), ", ",
                     withCommas(leg.pass->input.opCount()), " → ",
                     counted(leg.pass->after(leg.stepCount).opCount(), "op")));
  if (leg.pass->failed && leg.isWhole())
    row.right(frame.theme.removed, cat(icon::kWarning, " failed"));
  else if (isEmpty || !leg.isWhole())
    row.right(frame.theme.mutedText, isEmpty ? "no change" : "in part", frame.fonts.small);
  else
    row.right({.added = leg.pass->totals.added, .removed = leg.pass->totals.removed});
  const float textStart = ImGui::GetItemRectMin().x + frame.px(22);
  Row(row).left(isEmpty ? kTransparent : frame.theme.mutedText,
                isOpen ? icon::kOpen : icon::kClosed);
  row.indent(frame.px(16));
  row.left(isEmpty ? frame.theme.mutedText : frame.theme.text, shortName(leg.pass->name),
           frame.fonts.strong);
  if (row.isClicked() && !isEmpty) {
    if (ImGui::GetMousePos().x < textStart || holdsStep)
      isOpen_[leg.pass] = !isOpen;
    else
      frame.commands.submit("goto", cat(leg.start + 1));
  }
  if (isOpen) {
    if (followsStep && holdsStep) {
      const float top = ImGui::GetCursorPosY() + static_cast<float>(step - leg.start - 1) * height;
      scrollIntoView(top - 2 * height, top + 3 * height);
    }
    forVisibleItems(leg.stepCount, height,
                    [&](size_t index) { drawStep(frame, leg, leg.start + 1 + index); });
  }
  ImGui::PopID();
}

void WalkPanel::draw(const Frame& frame) {
  heading(frame, "WALK");
  const Walk& walk = frame.state.walk;
  if (!walk)
    return;
  if (shown_ && &shown_.branch().input() != &walk.branch().input())
    isOpen_.clear();
  const bool hasMoved = std::exchange(shown_, walk) != walk;

  ImGui::BeginChild("rows");
  if (walk.history->branches.size() > 1)
    drawBranches(frame);
  if (hasMoved && walk.step == 0)
    ImGui::SetScrollY(0);
  Row input(frame, 0, walk.step == 0, frame.px(kRowHeight));
  input.right(frame.theme.mutedText, counted(walk.branch().after(0).opCount(), "op"),
              frame.fonts.small);
  Row(input).left(frame.theme.mutedText, icon::kFile);
  input.indent(frame.px(16));
  input.left(frame.theme.text, "input", frame.fonts.strong);
  if (input.isClicked())
    frame.commands.submit("goto", "0");
  int id = 0;
  for (const Leg& leg : walk.branch().legs())
    if (leg.pass->dumped)
      drawDumpedPass(frame, leg, ++id, hasMoved);
    else
      drawLeg(frame, leg, ++id, hasMoved);
  ImGui::EndChild();
}

} // namespace passwalk::ui
