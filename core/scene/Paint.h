#pragma once

#include "core/scene/Canvas.h"
#include "core/scene/SpatialIndex.h"

namespace passwalk {

struct PaintOptions {
  Side side = Side::After;
  /// Pixels per unit. Detail that would be too small to make out is left away.
  double scale = 1;
  /// Nodes to ring, and whose edges to pick out.
  uint32_t selected = layout::kNone;
  uint32_t hovered = layout::kNone;
  /// The left edge of the view. The title of a box that reaches past it stays in sight.
  double left = 0;
};

/// Draws one side of a scene.
void paint(const Scene& scene, const VisibleItems& items, const Theme& theme,
           const PaintOptions& options, Canvas& canvas);

/// The box of a node inside its frame.
Rect innerBox(const SceneNode& node);

} // namespace passwalk
