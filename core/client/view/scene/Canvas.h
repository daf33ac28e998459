#pragma once

#include "core/client/view/scene/Theme.h"

namespace passwalk {

struct Stroke {
  Color color = kTransparent;
  double width = 1;
  bool isDashed = false;
};

struct TextStyle {
  enum class Align : uint8_t { Left, Center };

  double size = 0;
  Color color;
  bool isBold = false;
  Align align = Align::Left;
};

/// What the area of a box does under the mouse.
struct Hotspot {
  BoxKey box{};
  std::string tooltip;
  /// In a web page, a click shows the picture with this number.
  std::optional<size_t> link{};
};

/// What a scene is drawn on, in the scene's coordinates: the window, an SVG file or a Cairo
/// surface.
class Canvas {
public:
  virtual ~Canvas() = default;

  virtual void box(const Rect& box, double radius, Color fill, const Stroke& outline) = 0;
  /// `points` holds a start point, then two control points and an end for each cubic segment.
  virtual void curve(std::span<const Point> points, const Stroke& stroke) = 0;
  virtual void triangle(const std::array<Point, 3>& corners, Color fill) = 0;
  /// Draws one line of monospaced text, with its middle at the height of `at`.
  virtual void text(Point at, std::string_view text, const TextStyle& style) = 0;
  /// Only SVG has hotspots.
  virtual void hotspot(const Rect&, const Hotspot&) {}
};

} // namespace passwalk
