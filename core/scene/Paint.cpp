#include "core/scene/Paint.h"

#include "core/scene/Captions.h"
#include "core/scene/Lighting.h"
#include "core/scene/Marks.h"
#include "core/sharding/Recorded.h"
#include "core/support/Words.h"

#include <cmath>

namespace passwalk {
namespace {

using Kind = SceneNode::Kind;
using namespace metrics;

constexpr double kSmallestLegiblePixels = 5;
constexpr double kScaleOfDetails = 0.55;
constexpr double kScaleOfOrnaments = 0.18;
constexpr double kArrowLength = 6;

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

class Painter {
public:
  Painter(const Scene& scene, const Theme& theme, const PaintOptions& options, Canvas& canvas)
      : scene_(scene), theme_(theme), options_(options), canvas_(canvas, theme.canvas),
        axisColors_(scene.meshes, theme), showsOrnaments_(options.scale >= kScaleOfOrnaments) {}

  void paint(const VisibleItems& items) {
    const auto forEachNode = [&](bool open, void (Painter::*draw)(const SceneNode&)) {
      for (const uint32_t index : items.nodes)
        if (const SceneNode& node = scene_.nodes[index]; isShown(node) && node.isOpen == open) {
          dimUnless(node.isLit || node.isOpen);
          (this->*draw)(node);
        }
      dimUnless(true);
    };
    forEachNode(true, &Painter::drawOpenBox);
    for (const VisibleItems::Speck& speck : items.specks)
      canvas_.box(speck.area.grown(0.5 / options_.scale), 0,
                  speck.holdsChanges ? theme_.changed : theme_.edge.faded(0.5), {});
    // Edges that stand out go on top of the trunk that they share with others.
    for (const bool prominent : {false, true})
      for (const uint32_t index : items.edges)
        if (const SceneEdge& edge = scene_.edges[index];
            isShown(edge) && (edge.status != Status::Unchanged || isPickedOut(edge)) == prominent) {
          dimUnless(isPickedOut(edge));
          drawEdge(edge);
        }
    dimUnless(true);
    drawRing(options_.hovered, theme_.accent.faded(0.45));
    drawRing(options_.selected, theme_.accent);
    forEachNode(true, &Painter::drawHeader);
    forEachNode(false, &Painter::drawClosedBox);
    if (options_.side == Side::After && !scene_.marks.empty())
      for (const uint32_t index : items.nodes) {
        dimUnless(scene_.nodes[index].isLit);
        for (const SceneMark& mark :
             std::ranges::equal_range(scene_.marks, index, {}, &SceneMark::node))
          drawMark(canvas_, axisColors_, mark, options_.scale);
      }
  }

private:
  bool isShown(const auto& item) const { return item.shown[options_.side]; }

  void dimUnless(bool isLit) { canvas_.isDim = scene_.litArea && !isLit; }

  bool isPickedOut(const SceneEdge& edge) const {
    if (scene_.litArea)
      return scene_.nodes[edge.from].isLit && scene_.nodes[edge.to].isLit;
    return edge.from == options_.selected || edge.to == options_.selected ||
           edge.from == options_.hovered || edge.to == options_.hovered;
  }

  Color tintOf(const SceneNode& node) const {
    if (!node.standsForOp() || node.kind == Kind::Constant || node.kind == Kind::Terminator)
      return theme_.edge;
    return theme_.ofDialect(scene_.subject.snapshots[options_.side].op(node.op).dialect());
  }

  Stroke outline(Status status, Color tint, double strength) const {
    if (status != Status::Unchanged)
      return {theme_.of(status, tint), 1.75};
    return {theme_.canvas.blended(tint, strength), 1};
  }

  void label(Point at, std::string_view text, const TextStyle& style) {
    if (!text.empty() && style.size * options_.scale >= kSmallestLegiblePixels)
      canvas_.text(at, text, style);
  }

  void drawSign(const Rect& box, Status status) {
    constexpr double kRadius = 7;
    if (status == Status::Unchanged || !showsOrnaments_)
      return;
    const Point at{box.x + 1, box.y + 1};
    canvas_.box(Rect{at.x, at.y, 0, 0}.grown(kRadius), kRadius, theme_.of(status, {}), {});
    label(at, signOf(status), {kDetailSize, theme_.canvas, true, TextStyle::Align::Center});
  }

  /// The frame has the left corner, and speaks for both if they are alike.
  void drawOwnSign(const SceneNode& node, Status status) {
    const Rect box = innerBox(node);
    if (status != node.frameStatus)
      drawSign(node.frame == kNoOp ? box : box + Point{box.w - 2, 0}, status);
  }

  void drawFrame(const SceneNode& node) {
    if (node.frame == kNoOp)
      return;
    const Color tint = theme_.of(node.frameStatus, theme_.ofDialect("tf_executor"));
    canvas_.box(node.box, 9, theme_.canvas.blended(tint, 0.13),
                outline(node.frameStatus, tint, 0.6));
    label({node.box.x + 12, node.box.y + kFrameBand / 2 + 0.5}, "island",
          {kStubSize, tint.blended(theme_.text, 0.25)});
    drawSign(node.box, node.frameStatus);
  }

  void drawOpenBox(const SceneNode& node) {
    if (node.isBare())
      return;
    drawFrame(node);
    const Color tint = theme_.of(node.status, tintOf(node));
    const Rect box = innerBox(node);
    Stroke border = outline(node.status, tint, 0.55);
    border.isDashed = !node.standsForOp() && showsOrnaments_;
    if (node.frame != kNoOp)
      canvas_.box(box, 7, theme_.canvas, {});
    canvas_.box(box, node.frame == kNoOp ? 10 : 7, tint.faded(0.06), border);
  }

  void drawHeader(const SceneNode& node) {
    if (node.isBare())
      return;
    const Caption& caption = node.captions[options_.side];
    const Color tint = theme_.of(node.status, tintOf(node));
    const Rect box = innerBox(node);
    if (kTitleSize * options_.scale >= kSmallestLegiblePixels) {
      // Edges come in through the header, and must not strike the title through.
      const double titleWidth = textWidth(caption.title, kTitleSize);
      const std::string rest = std::string(trimmed(cat(caption.detail, ' ', caption.remark)));
      const double width = titleWidth + (rest.empty() ? 0 : 8 + textWidth(rest, kDetailSize));
      const double left = std::max(box.x, std::min(options_.left, box.right() - width - 24));
      canvas_.box({left + 6, box.y + 5, width + 12, 19}, 5,
                  theme_.canvas.blended(tint, 0.18).faded(0.92), {});
      const Point start{left + 12, box.y + 14.5};
      label(start, caption.title, {kTitleSize, tint.blended(theme_.text, 0.5), true});
      label(start + Point{titleWidth + 8, 0.5}, rest, {kDetailSize, theme_.mutedText});
    }
    drawOwnSign(node, node.status);
  }

  void drawClosedBox(const SceneNode& node) {
    const Rect box = innerBox(node);
    const Color tint = theme_.of(node.status, tintOf(node));
    if (!showsOrnaments_) {
      canvas_.box(node.box, 0,
                  theme_.of(node.frameStatus, node.status == Status::Unchanged
                                                  ? theme_.canvas.blended(tint, 0.55)
                                                  : tint),
                  {});
      return;
    }
    drawLooseEnds(node);
    drawFrame(node);
    const bool isSmall =
        node.kind == Kind::Constant || node.kind == Kind::Argument || node.kind == Kind::Terminator;
    const double radius = node.kind == Kind::Argument || node.kind == Kind::Terminator ? 12 : 6;
    const double fill = isSmall && node.status == Status::Unchanged ? 0.09 : 0.2;
    const Stroke border = outline(node.status, tint, isSmall ? 0.55 : 0.8);
    if (node.isFolded)
      canvas_.box({box.x + 3, box.y + 3, box.w, box.h}, radius, theme_.canvas, border);
    canvas_.box(box, radius, theme_.canvas.blended(tint, fill), border);

    if (options_.scale < kScaleOfDetails)
      drawBareName(node, isSmall);
    else
      drawCaption(node, isSmall);
    drawChipRows(node);
    drawOwnSign(node, node.status == Status::Unchanged && node.holdsChanges ? Status::Changed
                                                                            : node.status);
  }

  /// The part of a closed box above its chips.
  Rect captionBox(const SceneNode& node) const {
    Rect box = innerBox(node);
    box.h -= kChipRow * node.captions[options_.side].chips.size();
    return box;
  }

  void drawChipRows(const SceneNode& node) {
    const Rect above = captionBox(node);
    double y = above.bottom() - kPaddingY + kChipRow / 2 + 0.5;
    for (const ChipRow& row : node.captions[options_.side].chips) {
      if (const sharding::Sharding* sharding = sharding::recorded(row.sharding))
        drawChips(canvas_, axisColors_, *sharding,
                  {std::round(above.center().x - chipsWidth(*sharding) / 2), y}, options_.scale);
      y += kChipRow;
    }
  }

  /// From afar a box says only its name, without the dialect, as large as there is room for.
  void drawBareName(const SceneNode& node, bool isSmall) {
    constexpr double kWantedPixels = 9.5;
    const Rect box = captionBox(node);
    std::string_view name = node.captions[options_.side].title;
    if (node.kind == Kind::Op)
      name.remove_prefix(name.find('.') + 1);
    const double room = box.w - 6;
    const double size = std::min(std::clamp(room / textWidth(name, 1),
                                            kSmallestLegiblePixels * 1.4 / options_.scale,
                                            kWantedPixels / options_.scale),
                                 box.h * 0.9);
    if (const auto fitting = static_cast<size_t>(room / textWidth("0", size) + 0.01);
        fitting >= std::min<size_t>(name.size(), 4))
      label(box.center(), ellipsized(name, fitting),
            {size, isSmall ? theme_.mutedText : theme_.text, !isSmall, TextStyle::Align::Center});
  }

  void drawCaption(const SceneNode& node, bool isSmall) {
    const Rect box = captionBox(node);
    const Caption& caption = node.captions[options_.side];
    const int lines = 1 + !caption.detail.empty() + !caption.remark.empty();
    Point at = box.center() - Point{0, kLineHeight * (lines - 1) / 2};
    constexpr auto kCenter = TextStyle::Align::Center;
    label(at, node.isFolded ? cat("▸ ", caption.title) : caption.title,
          {isSmall ? kDetailSize : kTitleSize, theme_.text, !isSmall, kCenter});
    for (const std::string* line : {&caption.detail, &caption.remark})
      if (!line->empty())
        label(at = at + Point{0, kLineHeight}, *line,
              {kDetailSize, theme_.mutedText, false, kCenter});
  }

  /// Dots where edges lead to ops that are left out of the picture.
  void drawLooseEnds(const SceneNode& node) {
    const auto dots = [&](double y) {
      for (const double offset : {0, 5, 10})
        canvas_.box(Rect{node.box.right() - 26 + offset, y, 0, 0}.grown(1.2), 1.2, theme_.edge, {});
    };
    if (node.hasHiddenInputs)
      dots(node.box.y - 5);
    if (node.hasHiddenUsers)
      dots(node.box.bottom() + 6);
  }

  void drawEdge(const SceneEdge& edge) {
    const bool isProminent = edge.status != Status::Unchanged || isPickedOut(edge);
    const Stroke stroke{theme_.of(edge.status, isPickedOut(edge) ? theme_.accent : theme_.edge),
                        isProminent ? 1.9 : 1.15,
                        edge.kind == SceneEdge::Kind::Control && showsOrnaments_};
    const std::span points(edge.route.points);
    for (const std::span part : {points.first(edge.route.gap), points.subspan(edge.route.gap)})
      if (!part.empty()) {
        smooth(part, scene_.engine != layout::Engine::Dot && showsOrnaments_, curve_);
        canvas_.curve(curve_, stroke);
      }
    if (!showsOrnaments_)
      return;
    const Point tip = points.back();
    canvas_.triangle({tip, tip + Point{-3.4, -kArrowLength}, tip + Point{3.4, -kArrowLength}},
                     stroke.color);
    if (edge.route.gap != 0) {
      drawStub(edge, points[edge.route.gap - 1] + Point{0, 7}, stroke.color);
      drawStub(edge, points[edge.route.gap] - Point{0, 7}, stroke.color);
    }
  }

  void drawStub(const SceneEdge& edge, Point center, Color color) {
    const double width = stubLabelWidth(edge.label);
    canvas_.box({center.x - width / 2, center.y - 7, width, 14}, 7, theme_.canvas, {color, 1});
    label(center, stubLabel(edge.label),
          {kStubSize, color.blended(theme_.text, 0.4), false, TextStyle::Align::Center});
  }

  void drawRing(uint32_t index, Color color) {
    if (index != layout::kNone && isShown(scene_.nodes[index]))
      canvas_.box(scene_.nodes[index].box.grown(std::max(3.5, 2 / options_.scale)), 11,
                  kTransparent, {color, std::max(2.0, 1.5 / options_.scale)});
  }

  const Scene& scene_;
  const Theme& theme_;
  const PaintOptions& options_;
  DimmableCanvas canvas_;
  AxisColors axisColors_;
  bool showsOrnaments_;
  std::vector<Point> curve_;
};

} // namespace

Rect innerBox(const SceneNode& node) {
  if (node.frame == kNoOp)
    return node.box;
  return {node.box.x + kFrame, node.box.y + kFrameBand, node.box.w - 2 * kFrame,
          node.box.h - kFrameBand - kFrame};
}

void paint(const Scene& scene, const VisibleItems& items, const Theme& theme,
           const PaintOptions& options, Canvas& canvas) {
  Painter(scene, theme, options, canvas).paint(items);
}

} // namespace passwalk
