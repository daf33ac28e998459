#include "ui/shell/Docks.h"

#include "core/client/commands/LessonProgress.h"

#include <cassert>
#include <cmath>

namespace passwalk::ui {
namespace {

// With these sizes the graph has half of a window of 1280 by 720 pixels beside both columns.
constexpr double kToolbarHeight = 34;
constexpr double kAboveGraphHeight = 24;
constexpr double kStatusHeight = 24;
constexpr double kLeftWidth = 224;
constexpr double kRightWidth = 264;

constexpr double kMinColumnWidth = 190;
constexpr double kMinPanelHeight = 110;
/// A lower window cannot spare the height of the lower dock, or a third panel in a column.
constexpr double kRoomyHeight = 860;

/// Cuts `height` off the top or the bottom of `area`, and returns that piece.
Rect cutRow(Rect& area, double height, bool atTop) {
  area.h -= height;
  return {area.x, atTop ? std::exchange(area.y, area.y + height) : area.bottom(), area.w, height};
}

Rect cutColumn(Rect& area, double width, bool atLeft) {
  area.w -= width;
  return {atLeft ? std::exchange(area.x, area.x + width) : area.right(), area.y, width, area.h};
}

} // namespace

void markIdlePanels(const SessionState& state, ViewState& view, Point window, float scale) {
  const bool isShort = window.y < kRoomyHeight * scale;
  Placement& lower = view.arrangement[kLowerDock];
  lower.setIdle(isShort && lower.size == 0);
  if (!state.walk)
    return;
  for (const PanelInfo& panel : panelTable())
    if (panel.isIdle)
      view.arrangement[panel.name].setIdle(panel.isIdle(state, isShort));
}

Docks::Docks(const SessionState& state, ViewState& view, Point window, float scale)
    : state_(state), view_(view), scale_(scale) {
  const bool showsWalk = state.walk && view.sheet != Sheet::Welcome;
  Rect rest{0, 0, window.x, window.y};
  toolbar = cutRow(rest, px(kToolbarHeight), /*atTop=*/true);
  status = cutRow(rest, px(kStatusHeight), /*atTop=*/false);
  const double height = rest.h;
  if (lessonOf(state)) {
    const double width = std::min(std::clamp(window.x * 0.22, px(330), px(420)), window.x * 0.35);
    areas[firstPanelIn(Dock::Lesson).name] = cutColumn(rest, std::round(width), /*atLeft=*/true);
  } else if (showsWalk) {
    addColumn(Dock::Left, rest, std::clamp(window.x * 0.16, px(kLeftWidth), px(320)), 0.27);
  }
  if (showsWalk) {
    addColumn(Dock::Right, rest, std::clamp(window.x * 0.2, px(kRightWidth), px(400)), 0.3);
    for (const PanelInfo& panel : panelTable())
      if (panel.dock == Dock::AboveGraph && view.shows(panel.name))
        areas[panel.name] = cutRow(rest, px(kAboveGraphHeight), /*atTop=*/true);
  }
  addLower(rest, height, showsWalk);
  (showsWalk ? areas[firstPanelIn(Dock::Graph).name] : welcome) = rest;
}

double Docks::px(double standard) const { return std::round(standard * scale_); }

double Docks::sizeOf(std::string_view name, double automatic, double min, double max) const {
  const float chosen = view_.arrangement[name].size;
  return std::round(std::min(std::max(chosen > 0 ? px(chosen) : automatic, px(min)), max));
}

void Docks::addColumn(Dock dock, Rect& rest, double automaticWidth, double automaticShare) {
  std::vector<const PanelInfo*> column;
  for (const PanelInfo& panel : panelTable())
    if (panel.dock == dock && view_.shows(panel.name))
      column.push_back(&panel);
  if (column.empty())
    return;
  const bool isLeft = dock == Dock::Left;
  const std::string_view name = isLeft ? kLeftDock : kRightDock;
  const double max = toolbar.w * (view_.arrangement[name].size > 0 ? 0.4 : automaticShare);
  const Rect area = cutColumn(rest, sizeOf(name, automaticWidth, kMinColumnWidth, max), isLeft);
  const Rect line{isLeft ? area.right() : area.x, area.y, 0, area.h};
  borders.push_back({cat(name, " border"), line, name, area.w, isLeft ? 1 : -1});
  stack(column, area);
}

// One panel fills what the others leave: by preference the one that has no share of its own. The
// others are cut off from the outside inward, each with a border on the side that faces it.
void Docks::stack(std::span<const PanelInfo* const> column, Rect rest) {
  const auto hasShare = [](const PanelInfo* panel) { return panel->share != nullptr; };
  const size_t filler = std::ranges::min_element(column, {}, hasShare) - column.begin();
  const double height = rest.h;
  const auto place = [&](size_t index) {
    const PanelInfo& panel = *column[index];
    const bool isAbove = index < filler;
    Rect& area = areas[panel.name];
    assert(panel.share && "only one panel of a column has no share");
    const double automatic = height * panel.share(state_, view_);
    area = cutRow(rest, sizeOf(panel.name, automatic, kMinPanelHeight, rest.h * 0.75), isAbove);
    const Rect line{area.x, isAbove ? area.bottom() : area.y, area.w, 0};
    borders.push_back({cat("border above ", column[index + isAbove]->name), line, panel.name,
                       area.h, isAbove ? 1 : -1});
  };
  for (size_t index = 0; index < filler; ++index)
    place(index);
  for (size_t index = column.size() - 1; index > filler; --index)
    place(index);
  areas[column[filler]->name] = rest;
}

void Docks::addLower(Rect& rest, double columnHeight, bool showsWalk) {
  const auto tab = std::ranges::find(panelTable(), view_.tab, &PanelInfo::name);
  assert(tab != panelTable().end() && tab->dock == Dock::Lower && "the current tab is a tab");
  if (!view_.shows(kLowerDock) || (tab->needsWalk && !showsWalk))
    return;
  if (view_.isLowerMaximized && showsWalk) {
    areas[kLowerDock] = std::exchange(rest, {});
    return;
  }
  const double automatic = std::clamp(columnHeight * 0.24, px(190), px(300));
  const double max = rest.h * (view_.arrangement[kLowerDock].size > 0 ? 0.8 : 0.45);
  const Rect area = cutRow(rest, sizeOf(kLowerDock, automatic, kMinPanelHeight, max), false);
  areas[kLowerDock] = area;
  borders.push_back({"border above lower", {area.x, area.y, area.w, 0}, kLowerDock, area.h, -1});
}

} // namespace passwalk::ui
