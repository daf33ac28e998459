#include "ui/shell/Workbench.h"

#include "core/client/commands/Comparison.h"
#include "core/common/support/Files.h"
#include "ui/base/desktop/Probe.h"
#include "ui/base/widgets/Widgets.h"
#include "ui/panels/graph/GraphPanel.h"
#include "ui/shell/ActionTable.h"
#include "ui/shell/Bars.h"
#include "ui/shell/Docks.h"
#include "ui/shell/Sheets.h"
#include "ui/shell/WindowCommands.h"

#include <cassert>
#include <cmath>
#include <ranges>

namespace passwalk::ui {
namespace {

/// Draws a panel in `area`, unless that is empty. It leaves one pixel free at the right and the
/// bottom, where the root window's colour shows as a border.
void panel(const char* id, Rect area, Color fill, ImVec2 padding,
           absl::FunctionRef<void()> drawContent) {
  if (area.w <= 0)
    return;
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  area.w -= area.right() < window.x;
  area.h -= area.bottom() < window.y;
  probe::enterPanel(id);
  ImGui::SetCursorPos(ImVec2(area.x, area.y));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(fill));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {std::round(padding.x), std::round(padding.y)});
  imgui::beginPaddedChild(id, ImVec2(std::max(area.w, 1.0), std::max(area.h, 1.0)),
                          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  drawContent();
  ImGui::EndChild();
  probe::area(cat("panel ", id));
}

/// Dragging a border resizes its panel, and a double click restores the automatic size.
void drawBorder(const Frame& frame, const Docks::Border& border) {
  panel(border.name.c_str(), border.line.grown(frame.wholePx(3)), kTransparent, {}, [&] {
    ImGui::InvisibleButton("area", ImGui::GetWindowSize());
    if (!ImGui::IsItemHovered() && !ImGui::IsItemActive())
      return;
    const bool isVertical = border.line.w == 0;
    ImGui::SetMouseCursor(isVertical ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    fillRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), frame.theme.accent.faded(0.35));
    const ImVec2 mouse = ImGui::GetMousePos();
    const double beyond = isVertical ? mouse.x - border.line.x : mouse.y - border.line.y;
    float& size = frame.view.arrangement[border.resized].size;
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
      size = 0;
    else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2))
      size =
          std::max<float>(std::round((border.size + border.direction * beyond) / frame.px(1)), 1);
  });
}

/// A column that appeared under the pointer would take the second click of a double click.
bool mayBeDoubleClickingAtRight(const Frame& frame) {
  const ImGuiIO& io = ImGui::GetIO();
  // ImGui's own limit is of no use here, since the platform sets it anew for each click.
  constexpr double kSecondsToWait = 0.4;
  const double left = io.MouseClickedTime[0] + kSecondsToWait - ImGui::GetTime();
  if (left <= 0 || io.MouseClickedPos[0].x < io.DisplaySize.x * 0.6)
    return false;
  frame.needs.frameAfter(left);
  frame.needs.isWaiting = true;
  return true;
}

void reportFacts(const Frame& frame) {
  if (!probe::isOn())
    return;
  probe::fact("scale", frame.px(1));
  probe::boolean("playing", frame.view.isPlaying);
  probe::fact("tab", frame.view.tab);
  const Walk& walk = frame.state.walk;
  if (!walk)
    return;
  probe::fact("file", frame.state.path);
  probe::fact("unsaved", Work::unsavedIn(frame.state).describe());
  probe::fact("step", walk.step);
  probe::fact("last step", walk.branch().lastStep());
  probe::fact("branch", walk.branchIndex + 1);
  const Subject subject = subjectOf(frame.state);
  probe::fact("selected", "");
  for (const Side side : kBothSides)
    if (const Op* op = subject.snapshots[side].find(frame.state.selected))
      probe::fact("selected", op->title());
}

SessionState stateFor(const Preferences& preferences) {
  SessionState state;
  state.hasLightTheme = preferences.hasLightTheme;
  state.view.overlay = preferences.overlay;
  state.view.colouring = preferences.colouring;
  return state;
}

std::vector<CommandGroup> makeCommands(const Interpreter& interpreter, const PostViewChange& post) {
  return {windowCommands(post), desktopCommands(interpreter, post)};
}

} // namespace

Workbench::Workbench(const Fonts& fonts, const Preferences& preferences,
                     std::optional<std::chrono::duration<double>> timeLimit)
    : fonts_(fonts), commands_(makeCommands, stateFor(preferences), timeLimit),
      update_{.state = stateFor(preferences), .isBusy = true} {
  view_.settings = preferences.settings;
  view_.arrangement = preferences.arrangement;
  view_.tab = firstPanelIn(Dock::Lower).name;
  for (const PanelInfo& info : panelTable())
    panels_.push_back({info, info.make()});
}

bool Workbench::isWorking() const {
  return (!showsCurrentGraph() && !update_.question) || needs_.isWaiting;
}

std::optional<double> Workbench::repaintDelay() const {
  Needs needs = needs_;
  if (isWorking())
    needs.frameAfter(0.25);
  return needs.delay;
}

std::string Workbench::title() const {
  const Walk& walk = update_.state.walk;
  if (!walk)
    return "passwalk";
  return cat(Work::unsavedIn(update_.state).empty() ? "" : "*",
             printable(baseName(walk.branch().input().source->name)), " - step ", walk.step, " of ",
             walk.branch().lastStep(), " - passwalk");
}

void Workbench::takeUpdate() {
  const Walk before = update_.state.walk;
  // If anything but its own buttons has closed the save sheet, the answer is Cancel.
  if (update_.question && view_.sheet != Sheet::Question)
    commands_.answer(SaveAnswer::Choice::Cancel);
  update_ = commands_.takeUpdate();
  if (update_.question)
    view_.sheet = Sheet::Question;
  else if (view_.sheet == Sheet::Question)
    view_.sheet = Sheet::None;
  isStarting_ &= update_.isBusy;
  if (update_.activity.empty())
    lastQuietFrame_ = ImGui::GetFrameCount();
  endedCommands_ += update_.outcomes.size();
  probe::fact("commands", static_cast<double>(endedCommands_));
  if (view_.sheet == Sheet::Welcome && before != update_.state.walk)
    view_.sheet = Sheet::None;
  for (const auto& change : update_.viewChanges)
    change(view_);
}

void Workbench::handleEscape(const Frame& frame) {
  if (!Platform::wasEscapePressed() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId))
    return;
  // Esc also leaves the console, so it cancels only work whose progress was on show when the key
  // went down.
  const bool cancels = !update_.activity.empty() && Platform::arrivalOfKey() > lastQuietFrame_;
  if (view_.isCovered() || (view_.sheet == Sheet::Welcome && !cancels))
    view_.sheet = Sheet::None;
  else if (cancels)
    commands_.cancel();
  else if (std::ranges::any_of(panels_, [&](auto& each) { return each.panel->escape(frame); }))
    return;
  else if (view_.isPlaying && !ImGui::GetIO().WantTextInput)
    view_.isPlaying = false;
  else if (frame.state.walk)
    escapeInGraph(frame);
}

void Workbench::drawPanels(const Frame& frame) {
  assert(panels_.size() == panelTable().size() && "every row of the table has its panel");
  const Theme& theme = frame.theme;
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  Docks docks(frame.state, view_, {window.x, window.y}, frame.px(1));
  const ImVec2 padding(frame.px(8), frame.px(8));
  const ImVec2 tight(frame.px(8), frame.px(3));
  panel("toolbar", docks.toolbar, theme.panel, tight, [&] { drawToolbar(frame); });
  panel("welcome", docks.welcome, theme.canvas, {}, [&] {
    if (!isStarting_ || !update_.activity.empty())
      welcome_.draw(frame);
  });
  // A tab may bring another one to the front while it draws, and the dock is drawn only once.
  const std::string_view tab = view_.tab;
  for (const auto& [info, content] : panels_) {
    const bool isTab = info.dock == Dock::Lower;
    const bool isGraph = info.dock == Dock::Graph;
    if (isTab && info.name != tab)
      continue;
    const std::string_view name = isTab ? kLowerDock : info.name;
    panel(std::string(name).c_str(), docks.areas[name], isGraph ? theme.canvas : theme.panel,
          isGraph                                  ? ImVec2()
          : isTab || info.dock == Dock::AboveGraph ? tight
                                                   : padding,
          [&] {
            if (isTab)
              drawTabs(frame, panels_, *content);
            content->draw(frame);
          });
  }
  panel("status", docks.status, theme.panel, {frame.px(4), 0}, [&] {
    if (frame.showsWalk() && !view_.shows(kLowerDock))
      drawClosedTabs(frame, panels_);
    drawStatusBar(frame, watcher_.isStale());
  });
  for (const Docks::Border& border : docks.borders)
    drawBorder(frame, border);
}

bool Workbench::draw() {
  takeUpdate();
  const bool awaitsFocus = view_.framesWithoutKeys > 0;
  view_.framesWithoutKeys -= awaitsFocus;
  const Theme& theme = update_.state.hasLightTheme ? Theme::light() : Theme::dark();
  if (const std::pair style(&theme, fonts_.scale); std::exchange(appliedStyle_, style) != style)
    applyStyle(theme, fonts_.scale);

  const bool isStepShown = showsCurrentGraph();
  needs_ = {};
  const Frame frame{update_.state, view_,         theme,  fonts_,        commands_,
                    update_,       actionTable(), needs_, update_.isBusy};
  if (const ImVec2 window = ImGui::GetIO().DisplaySize; !mayBeDoubleClickingAtRight(frame))
    markIdlePanels(frame.state, view_, {window.x, window.y}, frame.px(1));
  // If several tabs bring themselves to the front, the first in the table wins.
  for (const PanelInstance& each : std::views::reverse(panels_))
    each.panel->update(frame);
  watcher_.update(frame);
  player_.update(frame, isStepShown);
  if (!update_.question)
    handleShortcuts(frame);
  handleEscape(frame);
  reportFacts(frame);

  ImGui::SetNextWindowPos({});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(theme.border));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::Begin("passwalk", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  drawPanels(frame);
  ImGui::End();
  if (view_.sheet == Sheet::Palette)
    palette_.draw(frame);
  else if (view_.sheet == Sheet::Keys)
    drawKeys(frame);
  else if (view_.sheet == Sheet::Question && update_.question)
    drawSaveSheet(frame, *update_.question);
  return awaitsFocus || needs_.anotherFrame || !update_.viewChanges.empty();
}

} // namespace passwalk::ui
