#include "ui/shell/Bars.h"

#include "ui/base/widgets/Widgets.h"

#include <cmath>

namespace passwalk::ui {
namespace {

std::string labelOfTab(const Frame& frame, const PanelInstance& tab) {
  const size_t count = tab.panel->badgeCount(frame);
  return count > 0 ? cat(tab.info.title, " (", withCommas(count), ')') : tab.info.title;
}

} // namespace

void drawClosedTabs(const Frame& frame, std::span<const PanelInstance> panels) {
  const WithFont font(frame.fonts.small);
  const float height = ImGui::GetWindowHeight();
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                      {frame.wholePx(7), std::floor((height - ImGui::GetFontSize()) / 2)});
  for (const PanelInstance& tab : panels) {
    const std::string label = labelOfTab(frame, tab);
    // The message beside the tabs may be an error, so it keeps half of the bar.
    if (tab.info.dock != Dock::Lower ||
        ImGui::GetCursorPosX() + widthOfButton(label) > ImGui::GetWindowWidth() / 2)
      continue;
    if (flatButton(frame, label.c_str(), cat("Show this panel (", tab.info.keys.label(), ')')))
      frame.commands.submit("tab", tab.info.name);
    ImGui::SameLine(0, 0);
  }
  ImGui::PopStyleVar();
  const ImVec2 end = ImGui::GetCursorScreenPos();
  fillRect({end.x + frame.px(6), end.y, 1, height}, frame.theme.border);
  ImGui::SameLine(0, frame.wholePx(12));
}

void drawTabs(const Frame& frame, std::span<const PanelInstance> panels, const Panel& current) {
  const float gap = frame.wholePx(2);
  const float buttons = 2 * ImGui::GetFrameHeight() + gap;
  float spare = availableWidth() - buttons;
  std::vector<std::pair<const PanelInfo*, std::string>> tabs;
  for (const PanelInstance& tab : panels)
    if (tab.info.dock == Dock::Lower) {
      tabs.emplace_back(&tab.info, labelOfTab(frame, tab));
      spare -= widthOfButton(tabs.back().second) + gap;
    }
  const bool isCramped = spare < 0;

  for (int index = 0; const auto& [tab, label] : tabs) {
    if (index > 0)
      ImGui::SameLine(0, gap);
    ImGui::PushID(index++);
    if (flatButton(frame, (isCramped ? ellipsized(label, 5) : label).c_str(),
                   isCramped ? label : "", frame.state.walk || !tab->needsWalk,
                   frame.view.tab == tab->name))
      frame.commands.submit("tab", tab->name);
    ImGui::PopID();
  }
  if (isCramped)
    return;
  if (const float width = current.toolsWidth(frame); width > 0 && width <= spare) {
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - buttons - width);
    current.drawTools(frame);
  }
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - buttons);
  const bool isMaximized = frame.view.isLowerMaximized;
  actionButton(frame, ActionId::EnlargeLower, isMaximized ? icon::kShrink : icon::kEnlarge,
               isMaximized ? "Show the graph again" : "Enlarge this panel",
               static_cast<bool>(frame.state.walk));
  ImGui::SameLine(0, gap);
  if (iconButton(frame, icon::kClose, withKeys(frame, "Hide this panel", ActionId::ToggleLower)))
    frame.commands.submit("panel", cat(kLowerDock, " off"));
}

} // namespace passwalk::ui
