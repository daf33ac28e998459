#pragma once

#include "core/client/view/scene/Canvas.h"
#include "core/client/view/scene/SpatialIndex.h"

#include <functional>

namespace passwalk {

struct Displacement;
struct Emphasis;

struct PaintOptions {
  Side side = Side::After;
  /// If this is set, what only the before side has is drawn as well, as faint ghosts.
  bool overlay = false;
  /// The scale is in pixels per unit. Detail that would be too small to make out is omitted.
  double scale = 1;
  /// These nodes get a ring, and their edges stand out.
  uint32_t selected = layout::kNone;
  uint32_t hovered = layout::kNone;
  /// The row that stands for this is marked.
  OpOrArgument selectedSpot{};
  /// The place of the mouse. The row of the hovered node that lies under it is marked.
  std::optional<Point> pointer{};
  /// The left edge of the view. The title of a box that reaches past it stays in sight.
  double left = 0;
  const Emphasis* emphasis = nullptr;
  /// This has a flag for each node, which is set if a search has found it.
  const std::vector<bool>* hits = nullptr;
  /// This says which rows of those nodes the search has found.
  std::function<bool(const Op&)> isHit{};
  /// This is set only during a transition.
  const Displacement* displacement = nullptr;
};

/// Below this scale a box shows only its name.
constexpr double kScaleOfDetails = 0.49;

/// Draws one side of a scene, or both in one.
void paint(const Scene& scene, const VisibleItems& items, const Theme& theme,
           const PaintOptions& options, Canvas& canvas);

/// Returns the box of a node inside its frame.
Rect innerBox(const SceneNode& node);

} // namespace passwalk
