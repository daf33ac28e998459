#include "ui/base/widgets/PaneCanvas.h"

#include "core/client/view/scene/Captions.h"
#include "core/client/view/scene/TextColumns.h"
#include "ui/base/widgets/Widgets.h"

#include <cassert>
#include <cmath>

namespace passwalk::ui {
namespace {

Point clamped(Point point, const Rect& area) {
  return {std::clamp(point.x, area.x, area.right()), std::clamp(point.y, area.y, area.bottom())};
}

} // namespace

ImVec2 PaneCanvas::toScreen(Point point) const {
  return {static_cast<float>(origin_.x + (point.x - visible_.x) * scale_),
          static_cast<float>(origin_.y + (point.y - visible_.y) * scale_)};
}

void PaneCanvas::strokePath(const Stroke& stroke, bool isClosed) {
  const auto width = static_cast<float>(std::max(stroke.width * scale_, 1.0));
  // A line thinner than a pixel is drawn paler instead.
  const ImU32 color = packed(stroke.color.faded(std::clamp(stroke.width * scale_ + 0.3, 0.0, 1.0)));
  if (!stroke.isDashed) {
    list_.PathStroke(color, isClosed ? ImDrawFlags_Closed : 0, width);
    return;
  }
  std::vector<ImVec2> path(list_._Path.begin(), list_._Path.end());
  list_.PathClear();
  if (isClosed)
    path.push_back(path.front());
  const auto dash = static_cast<float>(std::max(metrics::kDash * scale_, 3.0));
  float phase = 0;
  for (size_t i = 1; i < path.size(); ++i) {
    const ImVec2 from = path[i - 1];
    const ImVec2 way(path[i].x - from.x, path[i].y - from.y);
    const float length = std::hypot(way.x, way.y);
    const auto along = [&](float distance) {
      const float share = std::clamp(distance / length, 0.0F, 1.0F);
      return ImVec2(from.x + way.x * share, from.y + way.y * share);
    };
    for (int n = 0; length > 0 && n * 2 * dash - phase < length; ++n)
      if (const float start = n * 2 * dash - phase; start + dash > 0) {
        const std::array ends{along(start), along(start + dash)};
        list_.AddPolyline(ends.data(), ends.size(), color, 0, width);
      }
    phase = std::fmod(phase + length, 2 * dash);
  }
}

void PaneCanvas::box(const Rect& box, double radius, Color fill, const Stroke& outline) {
  if (!box.touches(reach_))
    return;
  ImVec2 from = toScreen(clamped(box.corner(), reach_));
  ImVec2 to = toScreen(clamped({box.right(), box.bottom()}, reach_));
  const auto rounding = static_cast<float>(radius * scale_);
  if (radius > 0 && to.x - from.x > 8) {
    from = {std::round(from.x), std::round(from.y)};
    to = {std::round(to.x), std::round(to.y)};
  }
  if (fill.alpha > 0)
    list_.AddRectFilled(from, to, packed(fill), rounding);
  if (outline.color.alpha > 0) {
    list_.PathRect({from.x + 0.5F, from.y + 0.5F}, {to.x - 0.5F, to.y - 0.5F}, rounding);
    strokePath(outline, /*isClosed=*/true);
  }
}

void PaneCanvas::curve(std::span<const Point> points, const Stroke& stroke) {
  assert((points.empty() || points.size() % 3 == 1) &&
         "a curve is a chain of cubic Bezier segments");
  for (size_t i = 0; i + 3 < points.size(); i += 3) {
    const Point from = points[i];
    const Point to = points[i + 3];
    if (!Rect{from.x, from.y, 0, 0}.united({to.x, to.y, 0, 0}).touches(reach_)) {
      strokePath(stroke, /*isClosed=*/false);
      continue;
    }
    const bool isVertical = from.x == to.x || from.y == to.y;
    if (list_._Path.empty())
      list_.PathLineTo(toScreen(isVertical ? clamped(from, reach_) : from));
    if (isVertical || (points[i + 1] == from && points[i + 2] == to)) {
      if (from != to)
        list_.PathLineTo(toScreen(isVertical ? clamped(to, reach_) : to));
    } else {
      list_.PathBezierCubicCurveTo(toScreen(points[i + 1]), toScreen(points[i + 2]), toScreen(to));
    }
  }
  strokePath(stroke, /*isClosed=*/false);
}

void PaneCanvas::triangle(const std::array<Point, 3>& corners, Color fill) {
  if (reach_.contains(corners[0]))
    list_.AddTriangleFilled(toScreen(corners[0]), toScreen(corners[1]), toScreen(corners[2]),
                            packed(fill));
}

void PaneCanvas::text(Point at, std::string_view text, const TextStyle& style) {
  if (text.empty() || at.y < reach_.y || at.y > reach_.bottom())
    return;
  if (style.align == TextStyle::Align::Center)
    at.x -= textWidth(text, style.size) / 2;
  const double em = style.size * scale_;
  forEachRun(text, [&](const TextRun& run) {
    ImFont* font = fonts_.graph(em, style.isBold);
    auto line = static_cast<float>(em * Fonts::kMonoLinePerEm);
    if (run.wideLetter != 0) {
      Fonts::askFor(run.wideLetter);
      font = fonts_.wideGraph(em);
      if (!font)
        return;
      // Fonts differ in the height of their line, but in all a wide letter is an em wide.
      const float width = font->CalcTextSizeA(line, FLT_MAX, 0, run.text.begin(), run.text.end()).x;
      line *= static_cast<float>(std::min(em * kWideLetterScale / std::max(width, 1.0F), 1.3));
    }
    const ImVec2 start = toScreen(at + Point{run.column * style.size * metrics::kAdvance, 0});
    list_.AddText(font, line, {std::round(start.x), std::round(start.y - line / 2 - 0.4F)},
                  packed(style.color), run.text.begin(), run.text.end());
  });
}

} // namespace passwalk::ui
