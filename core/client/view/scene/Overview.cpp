#include "core/client/view/scene/Overview.h"

#include "core/client/view/scene/Badges.h"
#include "core/client/view/scene/Captions.h"

#include <bitset>
#include <cassert>

namespace passwalk {
namespace {

constexpr size_t kMostExactBoxes = 300;
constexpr size_t kColumns = 36;
constexpr size_t kRows = 64;

/// Returns a few places as they are. Many are replaced by the runs of cells that they touch in a
/// coarse grid.
std::vector<Rect> thinned(std::vector<Rect> places) {
  if (places.size() <= kMostExactBoxes)
    return places;
  const auto cellAt = [](double share, size_t count) {
    return static_cast<size_t>(std::clamp<double>(share * count, 0, count - 1));
  };
  std::array<std::bitset<kColumns + 1>, kRows> grid;
  for (const Rect& place : places)
    for (size_t row = cellAt(place.y, kRows); row <= cellAt(place.bottom(), kRows); ++row)
      for (size_t column = cellAt(place.x, kColumns); column <= cellAt(place.right(), kColumns);
           ++column)
        grid[row].set(column);
  std::vector<Rect> runs;
  for (size_t row = 0; row < kRows; ++row)
    for (size_t column = 0, start = 0; column <= kColumns; ++column)
      if (!grid[row][column]) {
        if (start < column)
          runs.push_back({1.0 * start / kColumns, 1.0 * row / kRows,
                          1.0 * (column - start) / kColumns, 1.0 / kRows});
        start = column + 1;
      }
  return runs;
}

} // namespace

Rect placeInOverview(const Scene& scene, const SceneNode& node) {
  const Rect& all = scene.bounds;
  const double width = std::max(all.w, 1.0);
  const double height = std::max(all.h, 1.0);
  return {(node.box.x - all.x) / width, (node.box.y - all.y) / height, node.box.w / width,
          (node.isOpen ? metrics::kHeader : node.box.h) / height};
}

Overview Overview::of(const Scene& scene) {
  std::array<std::vector<Rect>, 5> byStatus;
  for (const SceneNode& node : scene.nodes) {
    Status status = statusShownBy(node);
    if (status == Status::Unchanged)
      status = node.frameStatus;
    if (!node.isOpen || status != Status::Unchanged)
      byStatus[static_cast<size_t>(status)].push_back(placeInOverview(scene, node));
  }
  Overview overview{.boxes = thinned(std::move(byStatus.front()))};
  for (const Status status : {Status::Moved, Status::Changed, Status::Removed, Status::Added})
    for (const Rect& area : thinned(std::move(byStatus[static_cast<size_t>(status)])))
      overview.changes.push_back({area, status});
  return overview;
}

std::vector<Rect> overviewOf(const Scene& scene, const std::vector<bool>& flags) {
  assert(flags.size() <= scene.nodes.size() && "the flags must be those of this scene");
  std::vector<Rect> places;
  for (size_t index = 0; index < flags.size(); ++index)
    if (flags[index] && !scene.nodes[index].isOpen)
      places.push_back(placeInOverview(scene, scene.nodes[index]));
  return thinned(std::move(places));
}

} // namespace passwalk
