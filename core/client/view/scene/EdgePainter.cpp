#include "core/client/view/scene/EdgePainter.h"

#include "core/client/view/scene/Captions.h"

#include <cassert>
#include <cmath>

namespace passwalk {
namespace {

constexpr double kArrowLength = 6;
constexpr Color kEffectColor = Color::hex(0xD9559F);

double distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// Turns a route into cubic segments. The native engine's slanted segments cross the empty band
/// between two layers, and become S-curves within it; its right angles are rounded.
void smooth(std::span<const Point> route, bool isLayered, std::vector<Point>& curve) {
  constexpr double kCornerRadius = 8;
  curve.assign(1, route.front());
  const auto lineTo = [&](Point to) { curve.insert(curve.end(), {curve.back(), to, to}); };
  for (size_t i = 1; i < route.size(); ++i) {
    const Point from = route[i - 1];
    const Point to = route[i];
    const Point next = route[std::min(i + 1, route.size() - 1)];
    if (isLayered && from.x != to.x && from.y != to.y) {
      const double middle = (from.y + to.y) / 2;
      curve.insert(curve.end(), {{from.x, middle}, {to.x, middle}, to});
    } else if (isLayered && from != to && to != next && (from.y == to.y) != (to.y == next.y) &&
               (from.x == to.x) != (to.x == next.x)) {
      const double radius =
          std::min({kCornerRadius, distance(from, to) / 2, distance(to, next) / 2});
      lineTo(to + (from - to) * (radius / distance(from, to)));
      curve.insert(curve.end(), {to, to, to + (next - to) * (radius / distance(to, next))});
    } else {
      lineTo(to);
    }
  }
}

/// Returns a point of a route that is near the end at `first`, but clear of the box there. The
/// middle of a slanted segment is also the middle of its curve.
Point placeForNote(const auto& first, const auto& last) {
  constexpr double kClearance = 15;
  for (auto from = first, to = std::next(first); to != last; from = to++) {
    // An edge that turns back runs too close along the side of its box.
    if (from->y == to->y && std::abs(from->x - to->x) > 2 * kClearance)
      return (*from + *to) * 0.5;
    if (std::abs(to->y - first->y) < kClearance)
      continue;
    if (from->x != to->x)
      return (*from + *to) * 0.5;
    return {to->x, first->y + std::copysign(kClearance, to->y - first->y)};
  }
  return (*first + *std::prev(last)) * 0.5;
}

} // namespace

// Each half of a route goes along with its own box, so only the middle of it stretches.
std::span<const Point> EdgePainter::shifted(const layout::Route& route, const EdgeLook& look) {
  if (look.startShift == Point() && look.endShift == Point())
    return route.points;
  route_ = route.points;
  const size_t middle = route.gap != 0 ? route.gap : route_.size() / 2;
  for (size_t index = 0; index < route_.size(); ++index)
    route_[index] = route_[index] + (index < middle ? look.startShift : look.endShift);
  return route_;
}

// The colour of a change always wins. Otherwise a little of the given colour stays, so that an edge
// that is picked out still shows it.
EdgeLook EdgePainter::ofKind(const SceneEdge& edge, EdgeLook look) const {
  const auto tint = [&](Color color) {
    if (edge.status == Status::Unchanged)
      look.color = look.color.blended(color, 0.8);
  };
  if (edge.kind == SceneEdge::Kind::Effect) {
    tint(kEffectColor.blended(theme_.text, 0.15));
    look.width += 0.35;
  } else if (edge.kind == SceneEdge::Kind::Branch) {
    tint(edge.isBackEdge ? theme_.accent : theme_.mutedText.blended(theme_.text, 0.3));
    look.width += 1.1;
  }
  return look;
}

void EdgePainter::draw(const SceneEdge& edge, const EdgeLook& plain) {
  const EdgeLook look = ofKind(edge, plain);
  const Stroke stroke{look.color, look.width, edge.isDashed() && look.hasOrnaments};
  const std::span points = shifted(edge.route, look);
  assert(edge.route.gap < points.size() && "a route must go on after its gap");
  for (const std::span part : {points.first(edge.route.gap), points.subspan(edge.route.gap)})
    if (!part.empty()) {
      smooth(part, engine_ != layout::Engine::Dot && look.hasOrnaments, curve_);
      canvas_.curve(curve_, stroke);
    }
  if (!look.hasOrnaments)
    return;
  const double size = edge.kind == SceneEdge::Kind::Branch ? 1.5 : 1;
  const Point tip = points.back() + Point{0, 3 * (size - 1)};
  canvas_.triangle(
      {tip, tip + Point{-3.4, -kArrowLength} * size, tip + Point{3.4, -kArrowLength} * size},
      look.color);
  if (edge.route.gap != 0) {
    drawStub(edge, points[edge.route.gap - 1] + Point{0, 7}, look);
    drawStub(edge, points[edge.route.gap] - Point{0, 7}, look);
  }
  if (look.hasLabels && !edge.note.empty() && (edge.route.gap == 0 || edge.note != edge.label))
    drawNote(edge, points, look);
}

// Effect edges out of one op run together, and so do branches into one block. So a note stands near
// the other end, where it is true of all that run there.
void EdgePainter::drawNote(const SceneEdge& edge, std::span<const Point> route,
                           const EdgeLook& look) {
  const std::string note = stubLabel(edge.note);
  const Point center = edge.kind == SceneEdge::Kind::Effect
                           ? placeForNote(route.rbegin(), route.rend())
                           : placeForNote(route.begin(), route.end());
  const double width = textWidth(note, metrics::kStubSize) + 8;
  canvas_.box({center.x - width / 2, center.y - 6, width, 12}, 6,
              theme_.canvas.blended(look.color, 0.12), {look.color, 1});
  canvas_.text(
      center, note,
      {metrics::kStubSize, look.color.blended(theme_.text, 0.4), true, TextStyle::Align::Center});
}

void EdgePainter::drawStub(const SceneEdge& edge, Point center, const EdgeLook& look) {
  const double width = stubLabelWidth(edge.label);
  canvas_.box({center.x - width / 2, center.y - 7, width, 14}, 7, theme_.canvas, {look.color, 1});
  if (look.hasLabels && !edge.label.empty())
    canvas_.text(center, stubLabel(edge.label),
                 {metrics::kStubSize, look.color.blended(theme_.text, 0.4), false,
                  TextStyle::Align::Center});
}

} // namespace passwalk
