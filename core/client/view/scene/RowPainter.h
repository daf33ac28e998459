#pragma once

#include "core/client/view/scene/Chips.h"
#include "core/client/view/scene/Paint.h"

namespace passwalk {

/// What is known of the box whose rows are drawn.
struct RowOwner {
  bool isHovered = false;
  bool isHit = false;
  bool isColouredByDialect = true;
};

/// Draws the panel of a node's rows, if it has any. Rows too small to read are drawn as bars.
void drawRows(Canvas& canvas, const AxisColors& colors, const Subject& subject,
              const SceneNode& node, Side side, const PaintOptions& options, RowOwner owner);

} // namespace passwalk
