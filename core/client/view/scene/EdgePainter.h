#pragma once

#include "core/client/view/scene/Canvas.h"

namespace passwalk {

struct EdgeLook {
  Color color;
  double width = 1;
  /// Ornaments are curves, dashes, arrowheads and stubs, none of which can be seen when zoomed out.
  bool hasOrnaments = true;
  bool hasLabels = true;
  /// During a transition, these say how far the edge's two boxes are from their final places.
  Point startShift{};
  Point endShift{};
};

class EdgePainter {
public:
  EdgePainter(Canvas& canvas, const Theme& theme, layout::Engine engine)
      : canvas_(canvas), theme_(theme), engine_(engine) {}

  /// `plain` is how a data edge would look. Effect edges and branches are drawn bolder than that,
  /// and in colours of their own.
  void draw(const SceneEdge& edge, const EdgeLook& plain);

private:
  EdgeLook ofKind(const SceneEdge& edge, EdgeLook look) const;
  void drawNote(const SceneEdge& edge, std::span<const Point> route, const EdgeLook& look);
  std::span<const Point> shifted(const layout::Route& route, const EdgeLook& look);
  void drawStub(const SceneEdge& edge, Point center, const EdgeLook& look);

  Canvas& canvas_;
  const Theme& theme_;
  layout::Engine engine_;
  std::vector<Point> route_;
  std::vector<Point> curve_;
};

} // namespace passwalk
