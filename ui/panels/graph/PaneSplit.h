#pragma once

#include "ui/panels/graph/GraphPane.h"

namespace passwalk::ui {

/// Divides the graph panel among the sides of a picture. They stand side by side, unless one above
/// the other shows much more of what has changed.
class PaneSplit {
public:
  /// `all` is the panel's area. The panes are of one size, and each has room for a header above it.
  std::vector<Pane> panesFor(const Frame& frame, const Picture& picture, const Rect& all);

private:
  bool isStacked_ = false;
  /// The choice was made for these, and holds until one of them changes.
  Picture::Request request_;
  Rect area_;
};

/// Draws the line between two panes, if there are two. `top` is the panel's upper edge.
void drawDivider(const Frame& frame, std::span<const Pane> panes, double top);

} // namespace passwalk::ui
