#include "core/client/view/export/Page.h"

#include "core/client/view/scene/Captions.h"
#include "core/client/view/scene/Chips.h"
#include "core/client/view/scene/Hint.h"
#include "core/client/view/scene/Paint.h"
#include "core/common/support/Strings.h"

#include <absl/strings/str_split.h>

#include <cmath>

namespace passwalk {
namespace {

constexpr double kMargin = 24;
constexpr double kHeadingSize = 16;
constexpr double kReasonSize = 13;
constexpr double kLine = 20;
constexpr double kNarrowest = 560;

/// Forwards to another canvas, with every coordinate moved by a fixed amount.
class ShiftedCanvas : public Canvas {
public:
  ShiftedCanvas(Canvas& target, Point shift) : target_(target), shift_(shift) {}

  void box(const Rect& box, double radius, Color fill, const Stroke& outline) override {
    target_.box({box.x + shift_.x, box.y + shift_.y, box.w, box.h}, radius, fill, outline);
  }
  void curve(std::span<const Point> points, const Stroke& stroke) override {
    shifted_.clear();
    for (const Point point : points)
      shifted_.push_back(point + shift_);
    target_.curve(shifted_, stroke);
  }
  void triangle(const std::array<Point, 3>& corners, Color fill) override {
    target_.triangle({corners[0] + shift_, corners[1] + shift_, corners[2] + shift_}, fill);
  }
  void text(Point at, std::string_view text, const TextStyle& style) override {
    target_.text(at + shift_, text, style);
  }
  void hotspot(const Rect& area, const Hotspot& spot) override {
    target_.hotspot(area + shift_, spot);
  }

private:
  Canvas& target_;
  Point shift_;
  std::vector<Point> shifted_;
};

std::vector<std::string> wrapped(std::string_view text, double width) {
  std::vector<std::string> lines;
  const std::string copy(text);
  for (const absl::string_view piece : absl::StrSplit(copy, ' ', absl::SkipEmpty())) {
    const std::string word(piece);
    if (lines.empty() || textWidth(cat(lines.back(), ' ', word), kReasonSize) > width)
      lines.push_back(word);
    else
      lines.back() += ' ' + word;
  }
  return lines;
}

} // namespace

Page::Page(const Scene& scene, const ViewOptions& options, const Theme& theme, std::string heading,
           std::string_view reason)
    : scene_(scene), theme_(theme), emphasis_(Emphasis::of(scene, options)),
      overlay_(options.overlay), hasTwoColumns_(scene.subject.isDiff() && !options.overlay),
      heading_(std::move(heading)) {
  const double graphs = hasTwoColumns_ ? 2 * scene.bounds.w + kMargin : scene.bounds.w;
  const double width = std::max({graphs, kNarrowest, legendSize(scene.meshes).x,
                                 drawColourLegend(nullptr, {}), textWidth(heading_, kHeadingSize)});
  reasonLines_ = wrapped(reason, width);
  size_ = {width + 2 * kMargin, graphTop() + scene.bounds.h + kMargin};
}

double Page::graphTop() const {
  return kMargin + legendSize(scene_.meshes).y +
         kLine * (reasonLines_.size() + hasColourLegend() + (hasTwoColumns_ ? 1.5 : 0) +
                  !heading_.empty());
}

double Page::drawColourLegend(Canvas* canvas, Point start) const {
  constexpr size_t kMostSwatches = 12;
  if (!hasColourLegend())
    return 0;
  Point at = start;
  const auto write = [&](std::string_view words) {
    if (canvas)
      canvas->text(at, words, {metrics::kDetailSize, theme_.mutedText});
    at.x += textWidth(words, metrics::kDetailSize) + 12;
  };
  const auto& [colouring, legend, dialectOfRoles, ofNode] = emphasis_.tinting;
  write(dialectOfRoles.empty() ? cat("By ", nameOf(colouring), ':') : cat(dialectOfRoles, ':'));
  if (legend.empty())
    write(whyNoTints(colouring));
  for (const Tinting::Swatch& swatch :
       std::span(legend).first(std::min(legend.size(), kMostSwatches))) {
    if (canvas)
      canvas->box({at.x, at.y - 5, 10, 10}, 3, swatch.color(theme_), {});
    at.x += 15;
    write(swatch.label);
  }
  if (legend.size() > kMostSwatches)
    write(cat("and ", legend.size() - kMostSwatches, " more"));
  return at.x - start.x;
}

void Page::addHotspots(Canvas& canvas, Side side) const {
  for (const SceneNode& node : scene_.nodes) {
    const auto link = links_.find(node.key);
    if (!node.shown[side] || (!node.captions[side].inside && link == links_.end()))
      continue;
    Rect area = node.box;
    if (node.isOpen)
      area.h = metrics::kHeader;
    Hotspot spot{node.key, descriptionOf(scene_, node, side)};
    if (link != links_.end()) {
      spot.link = link->second;
      spot.tooltip += cat("\nA click ", node.isOpen ? "closes" : "opens", " it.");
    }
    canvas.hotspot(area, spot);
  }
}

void Page::draw(Canvas& canvas, double scale) const {
  canvas.box({0, 0, size_.x, size_.y}, 0, theme_.canvas, {});
  Point at{kMargin, kMargin};
  canvas.text(at, heading_, {kHeadingSize, theme_.text, true});
  at.y += 4;
  for (const std::string& line : reasonLines_)
    canvas.text(at = at + Point{0, kLine}, line, {kReasonSize, theme_.mutedText});
  if (hasColourLegend())
    drawColourLegend(&canvas, at = at + Point{0, kLine});
  drawLegend(canvas, AxisColors(scene_.meshes, theme_), scene_.meshes, at + Point{-4, kLine * 0.6});

  const VisibleItems everything = VisibleItems::all(scene_);
  const double column = hasTwoColumns_ ? (size_.x - 3 * kMargin) / 2 : size_.x - 2 * kMargin;
  double left = kMargin;
  for (const Side side : std::span(kBothSides).subspan(hasTwoColumns_ ? 0 : 1)) {
    if (hasTwoColumns_) {
      canvas.box({left, graphTop() - kLine / 2, column, scene_.bounds.h + kLine / 2}, 10,
                 kTransparent, {theme_.border});
      canvas.text({left + 14, graphTop() + 8}, side == Side::Before ? "BEFORE" : "AFTER",
                  {metrics::kDetailSize, theme_.mutedText, true});
    }
    ShiftedCanvas shifted(canvas, {left + std::floor((column - scene_.bounds.w) / 2), graphTop()});
    paint(scene_, everything, theme_,
          {.side = side, .overlay = overlay_, .scale = scale, .emphasis = &emphasis_}, shifted);
    addHotspots(shifted, side);
    left += column + kMargin;
  }
}

bool isInOverlay(const Scene& scene, uint32_t node) {
  const SceneNode& drawn = scene.nodes[node];
  return drawn.shown.after || !drawn.standsForOp() || !scene.subject.snapshots.after.find(drawn.op);
}

} // namespace passwalk
