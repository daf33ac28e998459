#pragma once

#include "ui/panels/graph/GraphMenu.h"
#include "ui/panels/graph/GraphPane.h"

namespace passwalk::ui {

/// Handles the mouse in the panes: it pans, zooms, selects, opens boxes and opens the context menu.
class GraphPointer {
public:
  /// Returns the node under the mouse, or `layout::kNone`.
  uint32_t handle(const Frame& frame, std::span<const Pane> panes, const Picture& picture,
                  CameraController& controller);

private:
  /// Returns whether the mouse is over the pane without dragging, and so may point at a box.
  bool panOrZoom(const Frame& frame, const Pane& pane, const Scene& scene,
                 CameraController& controller);
  void click(const Frame& frame, const Scene& scene, const SceneNode* node, OpOrArgument spot);
  void showTooltip(const Frame& frame, const Scene& scene, const SceneNode& node,
                   const passwalk::Row* row, Side side);

  GraphMenu menu_;
  bool isDragging_ = false;
  /// The box and the line of it that are under the mouse, and the time at which their tooltip is
  /// due. A click or a key suppresses the tooltip until the mouse moves to another.
  std::optional<std::pair<BoxKey, uint32_t>> hoveredBox_;
  double tooltipTime_ = 0;
};

} // namespace passwalk::ui
