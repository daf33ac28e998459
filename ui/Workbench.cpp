#include "ui/Workbench.h"

#include "core/commands/Comparison.h"
#include "core/support/Files.h"
#include "ui/Actions.h"
#include "ui/Probe.h"
#include "ui/Toolbar.h"
#include "ui/Widgets.h"

#include <cmath>

namespace passwalk::ui {
namespace {

constexpr float kToolbarHeight = 42;
constexpr float kStatusHeight = 28;

/// Fills `area` with a panel. What shows between panels is the border.
void panel(const char* id, const Rect& area, Color fill, ImVec2 padding,
           absl::FunctionRef<void()> drawContent) {
  probe::enterPanel(id);
  ImGui::SetCursorPos(ImVec2(area.x, area.y));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(fill));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::BeginChild(id, ImVec2(std::max(area.w - 1, 1.0), std::max(area.h - 1, 1.0)), false,
                    ImGuiWindowFlags_AlwaysUseWindowPadding | ImGuiWindowFlags_NoScrollbar |
                        ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  drawContent();
  ImGui::EndChild();
  probe::area(cat("panel ", id));
}

/// Makes the border `line` draggable. `size` follows the mouse, against it if `direction` is -1.
void splitter(const Frame& frame, const char* id, const Rect& line, float& size, float direction) {
  const Rect grip = line.grown(frame.px(3));
  panel(id, grip, kTransparent, {}, [&] {
    ImGui::InvisibleButton("area", ImGui::GetWindowSize());
    const bool isUpright = line.w == 0;
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
      ImGui::SetMouseCursor(isUpright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    if (ImGui::IsItemActive())
      size += direction * (isUpright ? moved.x : moved.y) / frame.px(1);
  });
}

void reportFacts(const Frame& frame) {
  const Walk& walk = frame.state.walk;
  if (!probe::isOn() || !walk)
    return;
  probe::fact("step", walk.step);
  probe::fact("last step", walk.branch().lastStep());
  probe::fact("branch", walk.branchIndex + 1);
  const Subject subject = subjectOf(frame.state);
  probe::fact("selected", "");
  for (const Side side : kBothSides)
    if (const Op* op = subject.snapshots[side].find(frame.state.selected))
      probe::fact("selected", op->title());
}

} // namespace

Workbench::Workbench(const Fonts& fonts, std::optional<std::chrono::duration<double>> timeLimit,
                     bool animates)
    : fonts_(fonts),
      view_{.settings = {.animates = animates}, .arrangement = {270, 330, 215, 330, 400}},
      commands_(timeLimit) {}

bool Workbench::isWorking() const {
  return !showsCurrentGraph() || needs_.isWaiting || (view_.tab == Tab::Ir && ir_.isWorking()) ||
         (view_.tab == Tab::Collectives && collectives_.isWorking());
}

std::optional<double> Workbench::repaintDelay() const {
  Needs needs = needs_;
  if (isWorking())
    needs.frameAfter(0.25);
  return needs.delay;
}

std::string Workbench::title() const {
  const Walk& walk = news_.state.walk;
  if (!walk)
    return "passwalk";
  return cat(printable(baseName(walk.branch().input().source->name)), " - step ", walk.step, " of ",
             walk.branch().lastStep(), " - passwalk");
}

void Workbench::handleEscape(const Frame& frame) {
  if (!Platform::wasPressed(ImGui::GetKeyIndex(ImGuiKey_Escape)) ||
      ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId))
    return;
  // Only work that was announced when the key went down is cancelled: Esc also leaves the console.
  if (!news_.activity.empty() && Platform::arrivalOfKey() > lastQuietFrame_)
    commands_.cancel();
  else if (graph_.isSlow())
    graph_.cancel();
  else if (view_.sheet != Sheet::None)
    view_.sheet = Sheet::None;
  else if (!ImGui::GetIO().WantTextInput &&
           (frame.state.selected != kNoOp || !frame.state.view.lit.empty()))
    frame.select(kNoOp, /*reveals=*/false);
}

void Workbench::drawWelcome(const Frame& frame) const {
  if (news_.isBusy)
    return;
  ImGui::SetCursorPos({frame.px(48), ImGui::GetWindowHeight() / 3});
  ImGui::BeginGroup();
  {
    const WithFont font(frame.fonts.title);
    text(frame.theme.text, status_.ok() ? "Open some MLIR" : "That did not open");
  }
  if (!status_.ok()) {
    const WithFont font(frame.fonts.code);
    wrappedText(frame.theme.removed, messageOf(status_));
  }
  wrappedText(frame.theme.mutedText, "Drop a file on this window, or press Ctrl+O and type its "
                                     "path. samples/tour.mlir is a good start.");
  ImGui::EndGroup();
}

void Workbench::drawLowerPanel(const Frame& frame) {
  const std::string problems =
      cat("Problems", problems_.count() > 0 ? cat(" (", withCommas(problems_.count()), ")") : "");
  const auto tab = [&](Tab which, const char* label, const char* name) {
    if (flatButton(frame, label, "", true, view_.tab == which))
      commands_.submit("tab", name);
  };
  tab(Tab::Ir, "IR diff", "ir");
  ImGui::SameLine(0, frame.px(2));
  tab(Tab::Console, "Console", "console");
  ImGui::SameLine(0, frame.px(2));
  tab(Tab::Problems, problems.c_str(), "problems");
  ImGui::SameLine(0, frame.px(2));
  tab(Tab::Collectives, "Collectives", "collectives");
  if (view_.tab == Tab::Ir)
    ir_.draw(frame);
  else if (view_.tab == Tab::Console)
    console_.draw(frame);
  else if (view_.tab == Tab::Problems)
    problems_.draw(frame);
  else
    collectives_.draw(frame, news_.isBusy, status_);
}

void Workbench::drawStatus(const Frame& frame) {
  const Theme& theme = frame.theme;
  Row row(frame, 0, false, ImGui::GetContentRegionAvail().y);
  if (!news_.activity.empty()) {
    row.left(theme.accent, news_.activity).left(theme.mutedText, "  Esc or a click here cancels");
    if (row.isClicked())
      commands_.cancel();
    return;
  }
  row.right(theme.mutedText, "   ? keys");
  for (const Status status : {Status::Moved, Status::Changed, Status::Removed, Status::Added})
    row.right(theme.of(status, {}), cat("  ", signOf(status), ' ', nameOf(status)));
  if (status_.ok()) {
    row.left(
        theme.mutedText,
        "← → step     F fold     W wrap islands     C clone replicas     S shard     : console");
  } else {
    const std::string message = messageOf(status_);
    row.left(theme.removed, cat(icon::kWarning, "  ", message.substr(0, message.find('\n'))));
  }
  if (row.isClicked() && status_.ok())
    view_.sheet = Sheet::Keys;
  else if (row.isClicked())
    commands_.submit("tab", "console");
}

bool Workbench::draw() {
  news_ = commands_.takeNews();
  status_ = commands_.lastStatus();
  if (news_.activity.empty())
    lastQuietFrame_ = ImGui::GetFrameCount();
  console_.append(news_.transcript);
  for (const auto& change : news_.viewChanges)
    change(view_);
  if (problems_.update(news_.state.walk) && view_.tab == Tab::Ir)
    view_.tab = Tab::Problems;
  const bool awaitsFocus = view_.framesWithoutKeys > 0;
  view_.framesWithoutKeys -= awaitsFocus;

  const Theme& theme = news_.state.hasLightTheme ? Theme::light() : Theme::dark();
  if (std::exchange(appliedTheme_, &theme) != &theme)
    applyStyle(theme, fonts_.scale);
  needs_ = {};
  const Frame frame{news_.state, view_, theme, fonts_, commands_, needs_, news_.isBusy};
  reportFacts(frame);
  handleShortcuts(frame);
  handleEscape(frame);

  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const auto share = [&](float& wanted, double room, double most) -> double {
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left))
      wanted = std::max<float>(std::min(wanted, static_cast<float>(room / frame.px(1))), 80);
    return std::round(std::min<double>(frame.px(std::max(wanted, 80.0F)), room * most));
  };
  const double top = frame.px(kToolbarHeight);
  const double bottom = size.y - frame.px(kStatusHeight);
  const double height = bottom - top;
  const double left = share(view_.arrangement.leftWidth, size.x, 0.3);
  const double right = size.x - share(view_.arrangement.rightWidth, size.x, 0.35);
  const double lower = bottom - share(view_.arrangement.lowerHeight, height, 0.8);
  const double passes = bottom - share(view_.arrangement.passesHeight, height, 0.6);
  const bool hasSelection = news_.state.selected != kNoOp;
  // Tiles need room, and the input has no step to tell of.
  const double stepShare = inspector_.showsTiles() ? (news_.state.walk.step == 0 ? 0.2 : 0.3) : 0.7;
  const double inspector = hasSelection
                               ? top + share(view_.arrangement.stepHeight, height, stepShare)
                               : bottom - frame.px(84);

  ImGui::SetNextWindowPos({});
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(theme.border));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::Begin("passwalk", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();

  const ImVec2 padding(frame.px(12), frame.px(10));
  const ImVec2 tight(frame.px(12), frame.px(7));
  const double rightWidth = size.x - right + 1;
  bool isMoving = false;
  panel("toolbar", {0, 0, size.x + 1, top}, theme.panel, tight, [&] { drawToolbar(frame); });
  panel("walk", {0, top, left, passes - top}, theme.panel, padding, [&] { walk_.draw(frame); });
  panel("passes", {0, passes, left, bottom - passes}, theme.panel, padding,
        [&] { passes_.draw(frame); });
  panel("graph", {left, top, right - left, lower - top}, theme.canvas, {}, [&] {
    if (news_.state.walk)
      isMoving = graph_.draw(frame);
    else
      drawWelcome(frame);
  });
  panel("lower", {left, lower, right - left, bottom - lower}, theme.panel, tight,
        [&] { drawLowerPanel(frame); });
  panel("step", {right, top, rightWidth, inspector - top}, theme.panel, padding,
        [&] { step_.draw(frame); });
  panel("inspector", {right, inspector, rightWidth, bottom - inspector}, theme.panel, padding,
        [&] { inspector_.draw(frame); });
  panel("status", {0, bottom, size.x + 1, size.y - bottom + 1}, theme.panel, {frame.px(6), 0},
        [&] { drawStatus(frame); });
  splitter(frame, "left", {left, top, 0, height}, view_.arrangement.leftWidth, 1);
  splitter(frame, "right", {right, top, 0, height}, view_.arrangement.rightWidth, -1);
  splitter(frame, "above lower", {left, lower, right - left, 0}, view_.arrangement.lowerHeight, -1);
  splitter(frame, "above passes", {0, passes, left, 0}, view_.arrangement.passesHeight, -1);
  if (hasSelection)
    splitter(frame, "above inspector", {right, inspector, rightWidth, 0},
             view_.arrangement.stepHeight, 1);
  ImGui::End();
  drawKeys(frame);
  return isMoving || awaitsFocus || needs_.anotherFrame;
}

} // namespace passwalk::ui
