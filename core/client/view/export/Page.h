#pragma once

#include "core/client/view/scene/Canvas.h"
#include "core/client/view/scene/Emphasis.h"

namespace passwalk {

/// A scene as a picture that stands by itself: a heading, the reason, and the two sides of the
/// step, either next to each other or overlaid. The web page shows its own heading and reason, so
/// it passes empty ones.
class Page {
public:
  /// For some boxes, the number of the picture that a click on them leads to.
  using Links = absl::flat_hash_map<BoxKey, size_t>;

  Page(const Scene& scene, const ViewOptions& options, const Theme& theme, std::string heading,
       std::string_view reason);

  const Scene& scene() const { return scene_; }
  const Theme& theme() const { return theme_; }
  const std::string& heading() const { return heading_; }
  Point size() const { return size_; }

  void link(Links links) { links_ = std::move(links); }
  void draw(Canvas& canvas, double scale) const;

private:
  double graphTop() const;
  void addHotspots(Canvas& canvas, Side side) const;
  /// Returns the width of the colour legend, and draws it if there is a canvas.
  double drawColourLegend(Canvas* canvas, Point start) const;
  bool hasColourLegend() const {
    return emphasis_.tinting.colouring != Colouring::Dialect || emphasis_.tinting.legend.size() > 1;
  }

  const Scene& scene_;
  const Theme& theme_;
  Emphasis emphasis_;
  bool overlay_;
  bool hasTwoColumns_;
  std::string heading_;
  std::vector<std::string> reasonLines_;
  Point size_;
  Links links_;
};

/// Each of these returns the bytes of a file in its format.
absl::StatusOr<std::string> svgOf(const Page& page);
absl::StatusOr<std::string> pngOf(const Page& page);
absl::StatusOr<std::string> pdfOf(const Page& page);
/// DOT and JSON always show both sides of a step in one graph.
absl::StatusOr<std::string> dotOf(const Page& page);
absl::StatusOr<std::string> jsonOf(const Page& page);

/// Returns whether a node belongs in a graph that shows both sides. The place that a moved op left
/// does not.
bool isInOverlay(const Scene& scene, uint32_t node);

} // namespace passwalk
