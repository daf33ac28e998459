#include "ui/shell/Bars.h"

#include "core/client/commands/summary/Summary.h"
#include "ui/base/widgets/Widgets.h"
#include "ui/shell/ActionTable.h"

#include <absl/strings/str_cat.h>

#include <cmath>

namespace passwalk::ui {
namespace {

constexpr std::array kViews{Choice{"Side by side", "Two graphs, before and after (O)"},
                            Choice{"Overlay", "One graph, with removed ops as ghosts (O)"}};
constexpr float kSpeedWidth = 50;
constexpr float kTransportButtons = 7;

/// Draws a button that opens a menu below itself. If this returns true, `endMenu` must follow.
bool menuButton(const Frame& frame, const char* id, const char* label, std::string_view hint) {
  const bool isClicked = flatButton(frame, label, hint, true, ImGui::IsPopupOpen(id));
  const bool isSlidTo = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup) &&
                        ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId) &&
                        !ImGui::IsPopupOpen(id);
  if (isClicked || isSlidTo)
    ImGui::OpenPopup(id);
  if (!ImGui::IsPopupOpen(id))
    return false;
  const float top = ImGui::GetItemRectMax().y + frame.px(4);
  ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, top});
  ImGui::SetNextWindowSizeConstraints({}, {FLT_MAX, ImGui::GetIO().DisplaySize.y - top});
  return beginMenu(frame, id);
}

void drawMenu(const Frame& frame, const Menu& menu) {
  if (!menuButton(frame, menu.title, menu.title, ""))
    return;
  for (const std::vector<Action>& group : menu.groups) {
    if (&group != menu.groups.data())
      ImGui::Separator();
    for (const Action& action : group)
      if (menuItem(action.label, action.keys.label().c_str(), action.isChecked(frame),
                   action.isEnabled(frame)))
        action.perform(frame);
  }
  endMenu();
}

void drawSpeed(const Frame& frame) {
  const Settings& settings = frame.view.settings;
  const auto labelOf = [](float speed) { return absl::StrCat(speed, "×"); };
  if (!menuButton(frame, "speeds", labelOf(settings.speed).c_str(), "Speed (< and >)"))
    return;
  for (int power = std::ilogb(Settings::kMinSpeed); power <= std::ilogb(Settings::kMaxSpeed);
       ++power)
    if (const float speed = std::ldexp(1.0F, power);
        menuItem(labelOf(speed).c_str(), "", speed == settings.speed))
      frame.commands.submit("speed", absl::StrCat(speed));
  ImGui::Separator();
  actionItem(frame, ActionId::Motion, nullptr, settings.animates);
  endMenu();
}

/// The width fits the longest text, so that the buttons after it do not shift under the mouse.
float positionWidth(const Frame& frame) {
  const std::string last = withCommas(frame.state.walk.branch().lastStep());
  return std::round(widthOf(cat("step ", last, " of ", last, "00"), frame.fonts.strong));
}

void drawPosition(const Frame& frame) {
  const Walk& walk = frame.state.walk;
  const std::string position = walk.step == 0 ? "input"
                                              : cat("step ", withCommas(walk.step), " of ",
                                                    withCommas(walk.branch().lastStep()));
  const float start = ImGui::GetCursorPosX();
  const float space = positionWidth(frame);
  const WithFont font(frame.fonts.strong);
  ImGui::SetCursorPosX(std::round(start + (space - widthOf(position)) / 2));
  text(frame.theme.text, position);
  ImGui::SameLine(start + space);
}

void drawTransport(const Frame& frame, bool isCramped) {
  const Walk& walk = frame.state.walk;
  const uint32_t last = walk.branch().lastStep();
  const auto button = [&](ActionId id, const char* icon, bool isEnabled,
                          const char* label = nullptr) {
    actionButton(frame, id, icon, label, isEnabled);
    ImGui::SameLine();
  };
  if (!isCramped) {
    button(ActionId::FirstStep, icon::kFirst, walk.step > 0);
    button(ActionId::PassStart, icon::kPreviousPass, walk.step > 0);
  }
  button(ActionId::PreviousStep, icon::kBack, walk.step > 0);
  drawPosition(frame);
  const Summary* summary = summaryOf(frame.state);
  button(ActionId::NextStep, icon::kStep, walk.step < last || (summary && summary->wasAskedFor));
  if (isCramped)
    return;
  button(ActionId::PassEnd, icon::kNextPass, walk.step < last);
  button(ActionId::LastStep, icon::kLast, walk.step < last);
  if (frame.view.isPlaying)
    button(ActionId::PlayOrPause, icon::kPause, true, "Pause");
  else
    button(ActionId::PlayOrPause, icon::kPlay, last > 0, "Play");
  drawSpeed(frame);
  ImGui::SameLine();
}

/// Moves the cursor so that an item of `width` ends at `right`, and moves `right` past the item.
/// Returns false if the item would start before `left`.
bool reserveAtRight(float& right, float width, float left) {
  if (right - width < left)
    return false;
  right -= width;
  ImGui::SameLine(std::round(right));
  return true;
}

} // namespace

void drawToolbar(const Frame& frame) {
  const float gap = frame.wholePx(2);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, 0});
  ImGui::AlignTextToFramePadding();
  if (ImGui::GetWindowWidth() > frame.px(1200)) {
    text(frame.theme.accent, "passwalk", frame.fonts.strong);
    ImGui::SameLine(0, frame.px(10));
  }
  for (const Menu& menu : menuTable()) {
    drawMenu(frame, menu);
    ImGui::SameLine();
  }

  // In a narrow window, the controls that a key or a menu also offers are left out.
  float left = ImGui::GetCursorPosX();
  float right = ImGui::GetWindowContentRegionMax().x;
  const bool showsWalk = frame.showsWalk();
  const float viewsWidth = widthOf(kViews) + frame.px(8);
  const float button = ImGui::GetFrameHeight() + gap;
  if (showsWalk && left + positionWidth(frame) + 2 * button < right) {
    const float width = positionWidth(frame) + kTransportButtons * button + frame.px(kSpeedWidth);
    const float centred = (ImGui::GetWindowWidth() - width) / 2;
    const float start = std::max(left, std::min(centred, right - width - viewsWidth - button));
    ImGui::SameLine(std::round(start));
    drawTransport(frame, start + width > right);
    left = start + width;
  }
  const std::string search = cat(icon::kSearch, "  Commands   Ctrl+K");
  constexpr std::string_view kSearchHint = "Find any action, command, pass or file (Ctrl+K)";
  ImGui::PushStyleColor(ImGuiCol_Text, packed(frame.theme.mutedText));
  if (reserveAtRight(right, widthOfButton(search),
                     left + viewsWidth * static_cast<float>(showsWalk))
          ? ui::button(frame, search.c_str(), kSearchHint, frame.theme.canvas)
          : reserveAtRight(right, button, left) && iconButton(frame, icon::kSearch, kSearchHint))
    perform(frame, ActionId::OpenPalette);
  ImGui::PopStyleColor();
  if (showsWalk && reserveAtRight(right, viewsWidth, left))
    if (const std::optional<size_t> view = switchButtons(frame, kViews, frame.state.view.overlay))
      frame.commands.submit("overlay", *view == 0 ? "off" : "on");
  ImGui::PopStyleVar();
}

} // namespace passwalk::ui
