#include "ui/panels/graph/PaneOffset.h"

#include "ui/panels/graph/Framing.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace passwalk::ui {
namespace {

/// A pane is bare if the other shows this many times as many boxes.
constexpr size_t kBareRatio = 3;

/// The closed boxes of one side, and those of them that the step is about.
struct SideBoxes {
  std::vector<Rect> all;
  std::vector<Rect> changed;
};

SideBoxes boxesOn(const Scene& scene, Side side) {
  SideBoxes boxes;
  for (const SceneNode& node : scene.nodes) {
    if (node.isOpen || !node.shown[side])
      continue;
    boxes.all.push_back(node.box);
    if (node.status != Status::Unchanged || node.frameStatus != Status::Unchanged ||
        node.holdsChanges)
      boxes.changed.push_back(node.box);
  }
  // A side on which nothing changed may still have the op that was cloned.
  if (const SceneNode* focus = scene.find(scene.subject.focus, side);
      focus && boxes.changed.empty())
    boxes.changed.push_back(focus->box);
  return boxes;
}

size_t countIn(const Rect& view, std::span<const Rect> boxes) {
  return std::ranges::count_if(boxes, [&](const Rect& box) { return view.contains(box.center()); });
}

/// Returns the bounds of the most boxes that a view of this size holds. Only views that begin at
/// one of the topmost boxes are tried, which keeps the search linear.
Rect densestPart(std::vector<Rect> boxes, Point size) {
  assert(!boxes.empty() && "there is a box to look at");
  constexpr size_t kMostTried = 32;
  std::ranges::sort(boxes, {}, [](const Rect& box) { return std::pair(box.y, box.x); });
  Rect best;
  size_t most = 0;
  for (size_t first = 0; first < std::min(boxes.size(), kMostTried); ++first) {
    Rect part = boxes[first];
    size_t count = 1;
    for (const Rect& box : std::span(boxes).subspan(first + 1))
      if (const Rect both = part.united(box); both.w <= size.x && both.h <= size.y) {
        part = both;
        ++count;
      }
    if (count > most) {
      most = count;
      best = part;
    }
  }
  return best;
}

/// Returns what a bare pane should show in place of `view`, if there is anything better.
std::optional<Rect> betterPart(const SideBoxes& boxes, const Rect& view) {
  // One changed box may be no more than the branch to all the others.
  if (const size_t seen = countIn(view, boxes.changed); seen <= 1 && !boxes.changed.empty())
    if (const Rect part = densestPart(boxes.changed, {view.w, view.h});
        countIn(part, boxes.changed) > 2 * seen)
      return part;
  if (boxes.all.empty() || countIn(view, boxes.all) > 0)
    return std::nullopt;
  return std::ranges::min(boxes.all, {}, [&](const Rect& box) {
    const Point way = box.center() - view.center();
    return std::hypot(way.x, way.y);
  });
}

} // namespace

Camera::Pose fillingBothPanes(const Camera& camera, const Scene& scene, Camera::Pose shared) {
  assert(shared.beforeOffset == Point() && "both panes start from one place");
  if (!scene.subject.isDiff())
    return shared;
  const Rect view = camera.visibleArea(shared);
  const PerSide<SideBoxes> boxes{boxesOn(scene, Side::Before), boxesOn(scene, Side::After)};
  const PerSide<size_t> seen{countIn(view, boxes.before.all), countIn(view, boxes.after.all)};
  PerSide<Point> centers{shared.center, shared.center};
  for (const Side side : kBothSides)
    if (seen[side] * kBareRatio <= std::max(seen.before, seen.after))
      if (const std::optional<Rect> part = betterPart(boxes[side], view))
        centers[side] =
            keptWithin(camera, camera.showing(*part, {part->center(), shared.scale}), scene.bounds)
                .center;
  return {centers.after, shared.scale, centers.before - centers.after};
}

} // namespace passwalk::ui
