#include "ui/Toolbar.h"

#include "core/support/Files.h"
#include "ui/Actions.h"
#include "ui/Platform.h"
#include "ui/Widgets.h"

namespace passwalk::ui {
namespace {

constexpr std::array kMenus{"File", "Passes", "Walk", "View", "Help"};

void drawMenu(const Frame& frame, const char* name) {
  const bool isClicked = flatButton(frame, name, "", true, ImGui::IsPopupOpen(name));
  const bool isSlidTo = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup) &&
                        ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId) &&
                        !ImGui::IsPopupOpen(name);
  if (isClicked || isSlidTo)
    ImGui::OpenPopup(name);
  ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + frame.px(4)});
  if (!ImGui::BeginPopup(name))
    return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {frame.px(16), frame.px(10)});
  for (const Action& action : actions())
    if (std::string_view(action.menu) == name &&
        ImGui::MenuItem(action.label, action.keys, action.isOn && action.isOn(frame.state)))
      action.perform(frame);
  ImGui::PopStyleVar();
  if (Platform::wasPressed(ImGui::GetKeyIndex(ImGuiKey_Escape)))
    ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

void drawTransport(const Frame& frame) {
  const Walk& walk = frame.state.walk;
  const uint32_t last = walk.branch().lastStep();
  const auto button = [&](const char* icon, std::string_view hint, bool isEnabled,
                          std::string_view command) {
    if (flatButton(frame, icon, hint, isEnabled))
      frame.commands.submitText(command);
    ImGui::SameLine();
  };
  button(icon::kFirst, "The input (Home)", walk.step > 0, "goto 0");
  button(icon::kPreviousPass, "Start of the pass (Shift+←)", walk.step > 0, "prev");
  button(icon::kBack, "Previous step (←)", walk.step > 0, "back");

  // The room for the longest text keeps the buttons after it from shifting under the mouse.
  const WithFont font(frame.fonts.strong);
  const float room = widthOf(cat("step ", withCommas(last), " of ", withCommas(last), "00"));
  const std::string position =
      walk.step == 0 ? "input" : cat("step ", withCommas(walk.step), " of ", withCommas(last));
  const float start = ImGui::GetCursorPosX();
  ImGui::SetCursorPosX(std::round(start + (room - widthOf(position)) / 2));
  text(frame.theme.text, position);
  ImGui::SameLine(start + room);

  const WithFont icons(frame.fonts.text);
  button(icon::kStep, "Next step (→)", walk.step < last, "step");
  button(icon::kNextPass, "End of the pass (Shift+→)", walk.step < last, "next");
  button(icon::kLast, "The last step (End)", walk.step < last, "goto end");
}

} // namespace

void drawToolbar(const Frame& frame) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {frame.px(2), 0});
  ImGui::AlignTextToFramePadding();
  {
    const WithFont font(frame.fonts.strong);
    text(frame.theme.accent, "passwalk");
  }
  ImGui::SameLine(0, frame.px(14));
  for (const char* name : kMenus) {
    drawMenu(frame, name);
    ImGui::SameLine();
  }
  if (const Walk& walk = frame.state.walk) {
    ImGui::SameLine(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowWidth() / 2 - frame.px(180)));
    drawTransport(frame);
    const std::string name =
        ellipsized(printable(baseName(walk.branch().input().source->name)), 48);
    const float start = ImGui::GetWindowContentRegionMax().x - widthOf(name);
    if (start > ImGui::GetCursorPosX()) {
      ImGui::SameLine(start);
      text(frame.theme.mutedText, name);
    }
  }
  ImGui::PopStyleVar();
}

void drawKeys(const Frame& frame) {
  if (frame.view.sheet != Sheet::Keys)
    return;
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5, 0.5});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {frame.px(28), frame.px(22)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, frame.px(12));
  ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(frame.theme.raised));
  ImGui::Begin("keys", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize);
  const auto entry = [&](std::string_view keys, std::string_view label) {
    text(frame.theme.accent, keys);
    ImGui::SameLine(frame.px(110));
    text(frame.theme.text, label);
  };
  const auto section = [&](std::string_view menu) {
    ImGui::Spacing();
    heading(frame, menu);
    for (const Action& action : actions())
      if (action.menu == menu && *action.keys != 0)
        entry(action.keys, action.label);
  };
  ImGui::BeginGroup();
  for (const char* menu : {"Passes", "Walk", "File"})
    section(menu);
  ImGui::EndGroup();
  ImGui::SameLine(0, frame.px(48));
  ImGui::BeginGroup();
  section("View");
  entry("Esc", "Cancel the work, or deselect");
  ImGui::Spacing();
  heading(frame, "Mouse");
  entry("Drag", "Pan");
  entry("Wheel", "Zoom at the cursor");
  entry("Click", "Select an op");
  entry("Double-click", "Open or close a box");
  ImGui::EndGroup();
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left))
    frame.view.sheet = Sheet::None;
  ImGui::End();
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);
}

} // namespace passwalk::ui
