#include "ui/panels/graph/Decorations.h"

#include "core/client/commands/Comparison.h"
#include "core/client/commands/Navigation.h"
#include "core/client/view/scene/Chips.h"
#include "ui/base/state/SharedTree.h"
#include "ui/base/widgets/PaneCanvas.h"
#include "ui/base/widgets/Widgets.h"
#include "ui/panels/graph/Breadcrumb.h"
#include "ui/panels/graph/GraphSearch.h"

#include <absl/strings/ascii.h>

#include <cassert>
#include <cmath>

namespace passwalk::ui {
namespace {

constexpr float kHeaderHeight = 28;
constexpr float kHeaderInset = 14;
constexpr float kLegendScale = 1.1F;
constexpr float kTitleWidth = 150;
/// The title then has no op count.
constexpr float kShortTitleWidth = 76;
constexpr float kCrumbsWidth = 240;
constexpr const char* kBackIcon = "\uf060";
constexpr const char* kForwardIcon = "\uf061";
constexpr const char* kMapIcon = "\uf278";

constexpr size_t kButtonCount = 6;

/// The legend follows the first pane's title if it fits there, and goes below it if not.
Rect legendArea(const Frame& frame, const Picture& picture, double paneWidth) {
  const Point size = legendSize(picture.scene().meshes) * frame.px(kLegendScale);
  const double buttons =
      sidesOf(picture).size() == 1 ? ImGui::GetFrameHeight() * (kButtonCount + 1) : 0;
  const double spare = (paneWidth - size.x - buttons) / frame.px(1) - 4;
  const Point corner =
      (spare >= kShortTitleWidth ? Point{std::min<double>(spare, kTitleWidth), 4} : Point{10, 27}) *
      frame.px(1);
  return {corner.x, corner.y, size.x, size.y};
}

std::string nameOfSide(const Picture& picture, Side side) {
  if (const auto& comparison = picture.request.comparison; comparison && !comparison->summary)
    return absl::AsciiStrToUpper(ellipsized(
        side == Side::Before ? comparison->nameOfBase() : comparison->nameOfCurrent(), 24));
  return !picture.scene().subject.isDiff() ? "INPUT" : side == Side::Before ? "BEFORE" : "AFTER";
}

/// Returns the x at which the title ends. The op count is left out if it would pass `limit`.
double drawTitle(const Frame& frame, const Picture& picture, Side side, Point corner,
                 double limit) {
  const WithFont font(frame.fonts.small);
  const PerSide<Snapshot>& snapshots = picture.scene().subject.snapshots;
  std::string name = nameOfSide(picture, side);
  std::string size = counted(snapshots[side].opCount(), "op");
  if (picture.isOverlay()) {
    name = picture.request.comparison ? cat(nameOfSide(picture, Side::Before), " → ", name)
                                      : "OVERLAY";
    size = cat(withCommas(snapshots.before.opCount()), " → ", size);
  }
  Point at =
      corner + Point{frame.px(kHeaderInset), (frame.px(kHeaderHeight) - ImGui::GetFontSize()) / 2};
  name = fitted(name, static_cast<float>(limit - at.x));
  drawText(onScreen(at), frame.theme.text, name);
  at.x += widthOf(name) + frame.px(8);
  if (at.x + widthOf(size) > limit)
    return at.x;
  drawText(onScreen(at), frame.theme.mutedText, size);
  return at.x + widthOf(size);
}

/// Returns the x at which the buttons start.
double drawButtons(const Frame& frame, const Picture& picture, double left, Point corner) {
  const float side = ImGui::GetFrameHeight();
  Point at = corner + Point{-frame.px(6), std::round((frame.px(kHeaderHeight) - side) / 2)};
  // The buttons are placed from the right, so that a narrow pane loses the last ones.
  const auto placeNext = [&] {
    at.x -= side + frame.px(1);
    if (at.x >= left)
      ImGui::SetCursorScreenPos(onScreen(at));
    return at.x >= left;
  };
  const NavigationStatus& status = frame.state.get<NavigationStatus>();
  const bool isSearching = frame.view.part<SearchState>().isOpen;
  if (placeNext())
    actionButton(frame, ActionId::ZoomToFit, icon::kFit);
  if (placeNext())
    actionButton(frame, ActionId::ZoomToChanges, icon::kTarget, nullptr,
                 !picture.scene().subject.changes.empty());
  if (placeNext())
    actionButton(frame, ActionId::Minimap, kMapIcon, "Minimap, while the graph does not fit", true,
                 frame.view.settings.showsMinimap);
  if (placeNext() &&
      iconButton(frame, icon::kSearch,
                 isSearching ? "Find ops" : withKeys(frame, "Find ops", ActionId::FindOps), true,
                 isSearching))
    frame.commands.submit({isSearching ? call("hit", "off") : call("search")});
  if (placeNext())
    actionButton(frame, ActionId::GoForward, kForwardIcon, nullptr, status.canGoForward);
  if (placeNext())
    actionButton(frame, ActionId::GoBack, kBackIcon, "Back to the last place", status.canGoBack);
  return at.x;
}

} // namespace

double heightOfHeader(const Frame& frame, const Picture& picture, double paneWidth) {
  const Rect legend = legendArea(frame, picture, paneWidth);
  return std::round(
      std::max<double>(frame.px(kHeaderHeight), legend.h > 0 ? legend.bottom() + frame.px(2) : 0));
}

void drawHeader(const Frame& frame, const Picture& picture, std::span<const Pane> panes,
                double top) {
  assert(!panes.empty() && "a picture has at least one pane");
  const Meshes& meshes = picture.scene().meshes;
  const Rect legend =
      legendArea(frame, picture, panes.front().area.w) + Point{panes.front().area.x, top};
  const bool followsTitle = !meshes.empty() && legend.y < top + frame.px(kHeaderHeight) / 2;
  // This has for each pane what its title leaves of its row.
  std::vector<Rect> rests;
  for (const Pane& pane : panes) {
    const double y = top + pane.area.y - panes.front().area.y;
    const double x =
        frame.px(10) +
        drawTitle(frame, picture, pane.side, {pane.area.x, y},
                  followsTitle && &pane == panes.data() ? legend.x : pane.area.right());
    rests.push_back({x, y, pane.area.right() - x, frame.px(kHeaderHeight)});
  }
  Rect& withButtons = rests.back().y == top ? rests.back() : rests.front();
  withButtons.w =
      drawButtons(frame, picture, withButtons.x, {withButtons.right(), top}) - withButtons.x;

  // The legend gives way to the path to a selection, where the row is too short for both.
  const Rect whole = std::ranges::max(rests, {}, &Rect::w);
  if (Rect& first = rests.front(); followsTitle)
    first = {legend.right() + frame.px(10), first.y, first.right() - legend.right() - frame.px(10),
             first.h};
  const Rect spare = std::ranges::max(rests, {}, &Rect::w);
  const bool hidesLegend = followsTitle &&
                           spare.w < std::min<double>(whole.w, frame.px(kCrumbsWidth)) &&
                           (frame.state.selected != kNoOp || selectedBox(frame.state));
  drawBreadcrumb(frame, hidesLegend ? whole : spare);
  if (meshes.empty() || hidesLegend)
    return;
  const Point size = legendSize(meshes);
  const Rect all{0, 0, size.x, size.y};
  PaneCanvas canvas(*ImGui::GetWindowDrawList(), frame.fonts, onScreen(legend.corner()), all,
                    frame.px(kLegendScale));
  canvas.box(all, 0, frame.theme.canvas, {});
  drawLegend(canvas, AxisColors(meshes, frame.theme), meshes, {});
}

} // namespace passwalk::ui
