#include "ui/panels/walk/WalkPanel.h"

#include "core/client/commands/Bookmarks.h"
#include "core/client/commands/Search.h"
#include "ui/base/desktop/Probe.h"
#include "ui/base/widgets/TextField.h"
#include "ui/base/widgets/Widgets.h"
#include "ui/panels/walk/WalkRows.h"

namespace passwalk::ui {
namespace {

constexpr const char* kStepMenu = "step menu";
constexpr size_t kMaxBreakpointsListed = 3;
constexpr float kMinRowsHeight = 130;

struct FocusWalkFilter {};

size_t breakpointRows(const SessionState& state) {
  const size_t count = state.get<Breakpoints>().all.size();
  return std::min(count, kMaxBreakpointsListed) + (count > 0);
}

void drawBreakpoints(const Frame& frame) {
  const Theme& theme = frame.theme;
  const std::vector<Breakpoint>& breakpoints = frame.state.get<Breakpoints>().all;
  const float height = frame.wholePx(kWalkRowHeight);
  Row title(frame, -1, false, height);
  tooltip(frame, withKeys(frame, "Go forward to the next breakpoint", ActionId::Continue));
  title.right(theme.accent, "Continue", frame.fonts.small)
      .left(theme.mutedText, cat("BREAKPOINTS  ", breakpoints.size()), frame.fonts.small);
  if (title.isClicked())
    perform(frame, ActionId::Continue);
  ImGui::BeginChild("breakpoints",
                    {0, height * static_cast<float>(breakpointRows(frame.state) - 1)});
  forVisibleItems(breakpoints.size(), height, [&](size_t index) {
    Row row(frame, static_cast<int>(index), false, height);
    tooltip(frame, "Remove this breakpoint");
    probe::area("Remove this breakpoint");
    row.right(theme.mutedText, icon::kClose)
        .left(theme.accent, icon::kBreakpoint)
        .left(theme.text, breakpoints[index].str());
    if (row.isClicked())
      frame.commands.submit("unbreak", cat(index + 1));
  });
  ImGui::EndChild();
}

} // namespace

void WalkPanel::focusFilter(ViewState& view) {
  view.show(kName);
  view.post(FocusWalkFilter());
  view.awaitFocus();
}

void WalkPanel::drawHeading(const Frame& frame) const {
  heading(frame, "WALK");
  const auto isLong = [](const PassSegment& segment) { return segment.stepCount > kFewSteps; };
  if (std::ranges::none_of(shown_.branch().segments(), isLong))
    return;

  const std::string_view label =
      frame.state.get<GroupListing>().isOn ? "Show in order" : "Show groups";
  ImGui::SameLine();
  const float slack = availableWidth() - widthOf(label, frame.fonts.small) - 1;
  if (slack < 0)
    return ImGui::NewLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + slack);
  if (link(frame, frame.theme.accent, label, frame.fonts.small))
    perform(frame, ActionId::GroupSteps);
}

void WalkPanel::drawFilter(const Frame& frame) {
  WalkFilter& filter = frame.view.part<WalkFilter>();
  const float buttons = 2 * (ImGui::GetFrameHeight() + frame.px(2));
  const float width = std::max(availableWidth() - buttons, 1.0F);
  if (frame.view.take<FocusWalkFilter>())
    ImGui::SetKeyboardFocusHere();
  const bool isEntered =
      textField(filter.words, {"walk filter", "Filter the walk (L)", width, /*isFilter=*/true});
  tooltip(frame, "Words of a pass's name, a rule, a reason or a bookmark. Enter goes to the next "
                 "step that has them.");
  for (size_t ahead = 1; isEntered && ahead <= tree_.size(); ++ahead) {
    const WalkTree::Line line =
        tree_[(currentRow_.value_or(tree_.size() - 1) + ahead) % tree_.size()];
    if (line.kind == WalkTree::Line::Kind::Branch || line.kind == WalkTree::Line::Kind::Rule ||
        (line.kind == WalkTree::Line::Kind::Pass &&
         (line.isOpen ||
          shown_.history->branches[line.branchIndex].segments()[line.segmentIndex].stepCount == 0)))
      continue;
    frame.commands.submit("goto", stepArgument(placeOf(shown_, line, /*atEnd=*/false), shown_));
    break;
  }
  ImGui::SameLine(0, frame.px(2));
  if (iconButton(frame, icon::kBookmark, "List only the bookmarks", true,
                 filter.showsOnlyBookmarks))
    frame.commands.submit("list", filter.showsOnlyBookmarks ? "all" : "bookmarks");
  ImGui::SameLine(0, frame.px(2));
  if (iconButton(frame, icon::kFilter, "List only the passes that changed something", true,
                 filter.hidesUnchanged))
    frame.commands.submit("list", filter.hidesUnchanged ? "all" : "changes");
}

bool WalkPanel::refresh(const Frame& frame) {
  const SessionState& state = frame.state;
  const Walk previous = std::exchange(shown_, state.walk);
  const auto summary = state.comparison ? state.comparison->summary : nullptr;
  const bool isGrouped = state.get<GroupListing>().isOn;
  const bool isRegrouped = std::exchange(wasGrouped_, isGrouped) != isGrouped;
  const bool hasMoved =
      std::exchange(shownSummary_, summary) != summary || previous != shown_ || isRegrouped;
  const WalkFilter& filter = frame.view.part<WalkFilter>();
  const bool isRefiltered = std::exchange(options_.filter, filter) != filter;
  const std::vector<WalkTree::Key> keys = WalkTree::keysAround(state);
  if (isRefiltered || (previous && &previous.branch().input() != &shown_.branch().input())) {
    options_.isOpen.clear();
    options_.openGroups.clear();
  } else if (hasMoved) {
    for (const WalkTree::Key key : keys)
      if (const auto choice = options_.isOpen.find(key);
          choice != options_.isOpen.end() && !choice->second)
        options_.isOpen.erase(choice);
  }

  // A filter looks at every step, so a filtered tree is built again only if its rows may differ.
  // Any other is cheap, and any command may change which steps stand out.
  const bool isReshaped =
      previous.history != shown_.history || options_ != shownOptions_ ||
      state.get<StepMarks>().bookmarks != shownBookmarks_ ||
      ((hasMoved || !frame.update.outcomes.empty()) && !options_.filter.narrows());
  if (isReshaped) {
    tree_ = WalkTree(state, options_);
    shownOptions_ = options_;
    shownBookmarks_ = state.get<StepMarks>().bookmarks;
  }
  if (isReshaped || hasMoved)
    currentRow_ = summary ? tree_.rowOfSummary(state) : tree_.rowOf(shown_);
  return hasMoved || isRefiltered;
}

void WalkPanel::drawMenu(const Frame& frame) const {
  if (!beginMenu(frame, kStepMenu))
    return;
  const Walk& walk = frame.state.walk;
  if (menuPlace_.history != walk.history) {
    ImGui::CloseCurrentPopup();
    return endMenu();
  }
  const std::string place = stepArgument(menuPlace_, walk);
  if (menuItem("Go here"))
    frame.commands.submit("goto", place);
  if (menuItem("Summary of the pass", "", false, menuPlace_.step > 0))
    frame.commands.submit("summary", place);
  if (menuItem("Compare with this step", "Shift+click"))
    frame.commands.submit("compare", place);
  if (bookmarkAt(frame.state, menuPlace_.branchIndex, menuPlace_.step)) {
    if (menuItem("Remove the bookmark"))
      frame.commands.submit("unbookmark", place);
  } else if (menuItem("Bookmark", actionOf(frame, ActionId::ToggleBookmark).keys.label().c_str())) {
    frame.commands.submit({call("goto", place), call("bookmark")});
  }
  if (menuItem("Name a bookmark…")) {
    frame.commands.submit("goto", place);
    frame.prompt("bookmark");
  }
  if (menuItem("Break on its rule", "", false, menuPlace_.step > 0))
    frame.commands.submit("break", menuPlace_.branch().step(menuPlace_.step).rule.str());
  endMenu();
}

void WalkPanel::drawRows(const Frame& frame, bool followsStep) {
  const float height = frame.wholePx(kWalkRowHeight);
  if (const float space = ImGui::GetWindowHeight();
      std::exchange(rowsHeight_, space) != space || followsStep)
    framesToFollow_ = 2;
  if (framesToFollow_ > 0) {
    --framesToFollow_;
    const float margin = std::min(2 * height, (ImGui::GetWindowHeight() - height) / 2);
    const float top = static_cast<float>(currentRow_.value_or(0)) * height;
    if (currentRow_ || options_.filter.narrows())
      scrollIntoView(top - margin, top + height + margin);
  }
  forVisibleItems(tree_.size(), height, [&](size_t index) {
    const WalkTree::Line line = tree_[index];
    switch (drawWalkRow(frame, line, static_cast<int>(index),
                        index == currentRow_ || WalkTree::isSummarized(frame.state, line))) {
    case RowAction::None:
      break;
    case RowAction::Go:
      return frame.commands.submit("goto", stepArgument(placeOf(shown_, line, false), shown_));
    case RowAction::Summarize:
      return frame.commands.submit("summary", stepArgument(placeOf(shown_, line, true), shown_));
    case RowAction::Compare:
      return frame.commands.submit("compare", stepArgument(placeOf(shown_, line, true), shown_));
    case RowAction::Toggle:
      if (line.kind != WalkTree::Line::Kind::Group)
        options_.isOpen[{line.branchIndex, line.segmentIndex}] = !line.isOpen;
      else if (options_.openGroups.erase({line.branchIndex, line.step}) == 0)
        options_.openGroups.insert({line.branchIndex, line.step});
      break;
    case RowAction::Menu:
      menuPlace_ = placeOf(shown_, line, /*atEnd=*/true);
      ImGui::OpenPopup(kStepMenu);
      break;
    }
  });
  drawMenu(frame);
  if (tree_.size() == 0) {
    wrappedText(frame.theme.mutedText, options_.filter.showsOnlyBookmarks
                                           ? "No bookmark is listed. Ctrl+D marks this step."
                                           : "No step has these words.");
    if (link(frame, frame.theme.accent, "List the whole walk"))
      frame.commands.submit({call("filter"), call("list", "all")});
  }
}

void WalkPanel::draw(const Frame& frame) {
  const bool followsStep = refresh(frame);
  drawHeading(frame);
  drawFilter(frame);

  const float spacing = ImGui::GetStyle().ItemSpacing.y;
  const float space = ImGui::GetContentRegionAvail().y;
  const auto rows = static_cast<float>(breakpointRows(frame.state));
  float footer = rows * frame.wholePx(kWalkRowHeight) + (rows > 0 ? 2 * spacing : 0);
  const bool showsBreakpoints = rows > 0 && space - footer > frame.px(2 * kWalkRowHeight);
  footer *= showsBreakpoints;
  const float chart = DialectChart::height(frame) + spacing;
  const bool showsChart =
      shown_.branch().lastStep() > 0 && space - footer - chart > frame.px(kMinRowsHeight);
  ImGui::BeginChild("rows", {0, std::max(space - footer - chart * showsChart, 1.0F)});
  drawRows(frame, followsStep);
  ImGui::EndChild();
  if (showsBreakpoints)
    drawBreakpoints(frame);
  if (showsChart)
    chart_.draw(frame);
}

} // namespace passwalk::ui
