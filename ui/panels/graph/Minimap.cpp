#include "ui/panels/graph/Decorations.h"

#include "core/client/commands/Navigation.h"
#include "ui/base/desktop/Probe.h"
#include "ui/base/widgets/Widgets.h"
#include "ui/panels/graph/GraphSearch.h"

#include <climits>
#include <cmath>

namespace passwalk::ui {
namespace {

constexpr float kMinimapMargin = 6;
constexpr float kMinimapPadding = 5;
constexpr float kMinSide = 36;
constexpr float kMaxSide = 150;

/// A map has the shape of its scene, but a long chain of ops is stretched to be seen at all.
Point sizeOfMap(const Frame& frame, const Rect& space, const Rect& bounds) {
  const Point maxSize{std::min<double>(frame.px(kMaxSide), space.w * 0.22),
                      std::min<double>(frame.px(kMaxSide), space.h * 0.26)};
  const double scale = std::min(maxSize.x / bounds.w, maxSize.y / bounds.h);
  return {std::round(std::max<double>(bounds.w * scale, frame.px(kMinSide))),
          std::round(std::max<double>(bounds.h * scale, frame.px(kMinSide)))};
}

/// Returns how much it would hurt to cover a part of the scene. A change or the selection counts
/// for more than any number of other boxes.
int costOfCovering(const Frame& frame, const Picture& picture, const Rect& part, double scale) {
  constexpr int kCostOfWhatMatters = 1000;
  const SceneNode* selected = selectedNode(frame.state, picture, Side::After);
  int cost = 0;
  for (const uint32_t index : itemsInView(*picture.drawing, part, scale).nodes) {
    const SceneNode& node = picture.scene().nodes[index];
    if (node.isOpen || !node.box.touches(part) || !(node.shown.after || picture.isOverlay()))
      continue;
    const bool matters =
        &node == selected || node.status != Status::Unchanged || node.holdsChanges || node.isLit;
    cost += matters ? kCostOfWhatMatters : 1;
  }
  return cost;
}

/// The part of the `ViewState` that holds the corner of the pane in which the map lies.
struct MinimapCorner {
  size_t index = 0;
  /// The number of the drawing for which it was chosen.
  size_t drawing = 0;
};

/// The map leaves its corner only for one where it hides less, and never from under the pointer or
/// while the graph moves.
Rect placeOfMap(const Frame& frame, const Rect& space, const Picture& picture,
                const Camera& camera) {
  const Point size = sizeOfMap(frame, space, picture.scene().bounds);
  const double inset = frame.wholePx(kMinimapMargin + kMinimapPadding);
  const Rect last{space.right() - inset - size.x, space.bottom() - inset - size.y, size.x, size.y};
  const std::array places{last, Rect{last.x, space.y + inset, size.x, size.y},
                          Rect{space.x + inset, last.y, size.x, size.y}};
  // The search opens at the top right, and notices at the bottom left.
  const std::array isFree{true, !frame.view.part<SearchState>().isOpen,
                          frame.state.get<NavigationStatus>().notice.empty()};
  const double scale = camera.pose().scale;
  const auto costOf = [&](size_t index) {
    const Rect card = places[index].grown(inset);
    const Point corner = camera.toScene(card.corner() - space.corner());
    return !isFree[index]
               ? INT_MAX
               : costOfCovering(frame, picture,
                                {corner.x, corner.y, card.w / scale, card.h / scale}, scale);
  };
  auto& [current, drawing] = frame.view.part<MinimapCorner>();
  if (std::exchange(drawing, picture.drawing->number) != picture.drawing->number && costOf(0) == 0)
    current = 0;
  if (camera.pose() == camera.goal() && !ImGui::IsAnyMouseDown() &&
      !places[current].grown(inset).contains(mousePosition()))
    for (size_t index = 0; index < places.size(); ++index)
      if (costOf(index) < costOf(current))
        current = index;
  return places[current];
}

/// Paints places of the overview, whose coordinates run from 0 to 1, into `area` of the screen.
struct Map {
  const Frame& frame;
  Rect area;

  void fill(const Rect& place, Color color, float minPixels) const {
    fillRect(onMap(place, minPixels), color);
  }

  void outline(const Rect& place, Color color, float minPixels) const {
    const Rect box = onMap(place, minPixels);
    ImGui::GetWindowDrawList()->AddRect(onScreen(box.corner()), farCornerOf(box), packed(color), 0,
                                        0, frame.px(1));
  }

  /// Converts a place in the overview to the screen. The result is clipped to the map, and at least
  /// `minPixels` wide and high.
  Rect onMap(const Rect& place, float minPixels) const {
    const auto span = [&](double start, double end, double size) {
      start = std::clamp(start, 0.0, 1.0) * size;
      end = std::clamp(end, 0.0, 1.0) * size;
      const double length = std::max<double>(end - start, frame.px(minPixels));
      return std::pair((start + end - length) / 2, length);
    };
    const auto [x, width] = span(place.x, place.right(), area.w);
    const auto [y, height] = span(place.y, place.bottom(), area.h);
    return {area.x + x, area.y + y, width, height};
  }
};

void drawContent(const Map& map, const Picture& picture, std::span<const Rect> hits) {
  const Theme& theme = map.frame.theme;
  const Scene& scene = picture.scene();
  for (const Rect& place : picture.drawing->overview.boxes)
    map.fill(place, theme.panel.blended(theme.edge, 0.55), 1);
  for (const Rect& place : picture.highlightedPlaces)
    map.fill(place, theme.panel.blended(theme.accent, 0.7), 1.5);
  for (const auto& [place, status] : picture.drawing->overview.changes)
    map.fill(place, theme.of(status, {}), 3);
  for (const Rect& place : hits)
    map.fill(place, theme.text, 2.5);
  for (const Side side : kBothSides) {
    for (const uint32_t pin : picture.emphasis.pins[side])
      map.outline(placeInOverview(scene, scene.nodes[pin]), theme.accent, 5);
    if (const SceneNode* node = selectedNode(map.frame.state, picture, side))
      map.fill(placeInOverview(scene, *node), theme.accent, 4);
  }
}

} // namespace

void drawMinimap(const Frame& frame, const Rect& space, const Picture& picture,
                 std::span<const Rect> hits, CameraController& controller) {
  const Rect& bounds = picture.scene().bounds;
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID heldId = ImGui::GetID("minimap is held");
  // The bounds have a margin, which need not be in view.
  const bool isAllInView = controller.visibleArea().grown(16).contains(bounds);
  if (!frame.view.settings.showsMinimap || bounds.w <= 0 || bounds.h <= 0 ||
      (isAllInView && !storage.GetBool(heldId)))
    return;
  const Rect area = placeOfMap(frame, space, picture, controller.camera());
  card(frame, "minimap", area.grown(frame.wholePx(kMinimapPadding)), 0, [&] {
    ImGui::InvisibleButton("area", ImGui::GetWindowSize());
    probe::area("minimap", onScreen(area.corner()), farCornerOf(area));
    storage.SetBool(heldId, ImGui::IsItemActive());
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
      const Point at = mousePosition() - area.corner();
      controller.lookAt(picture.scene(),
                        {bounds.x + std::clamp(at.x / area.w, 0.0, 1.0) * bounds.w,
                         bounds.y + std::clamp(at.y / area.h, 0.0, 1.0) * bounds.h});
    }
    const Map map{frame, area};
    drawContent(map, picture, hits);
    const Rect view = controller.visibleArea();
    const Rect place{(view.x - bounds.x) / bounds.w, (view.y - bounds.y) / bounds.h,
                     view.w / bounds.w, view.h / bounds.h};
    map.fill(place, frame.theme.text.faded(0.08), 6);
    map.outline(place, frame.theme.mutedText, 6);
  });
}

} // namespace passwalk::ui
