#pragma once

#include "ui/panels/graph/CameraController.h"

namespace passwalk::ui {

class StepMotion;

/// The part of the screen that shows one side of a picture. An overlay has only the after pane.
struct Pane {
  Side side = Side::After;
  Rect area;
};

/// Returns the sides that have a pane, in reading order.
std::span<const Side> sidesOf(const Picture& picture);

/// Returns the items in `area`, with those that are too small to see at `scale` merged into specks.
VisibleItems itemsInView(const Drawing& drawing, const Rect& area, double scale);

/// What the panes of one frame share.
struct PaneContent {
  const Picture& picture;
  const CameraController& controller;
  const StepMotion& motion;
  uint32_t hovered = layout::kNone;
  /// This flags the nodes that a search has found. It is null without a search.
  const std::vector<bool>* hits = nullptr;
};

void drawPane(const Frame& frame, const Pane& pane, const PaneContent& content);

/// Returns null if the side does not show the selection. An overlay shows both sides.
const SceneNode* selectedNode(const SessionState& state, const Picture& picture, Side side);

/// Returns a title such as "tf.Mul %sum" or "%arg0", or the name of a scope or block.
std::string titleOfNode(const Scene& scene, const SceneNode& node, Side side);

} // namespace passwalk::ui
