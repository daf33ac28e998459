// Packs the drawings of connected components under a skyline, at the best of a few widths.

#include "core/client/view/layout/native/Pack.h"

#include "core/client/view/layout/native/Layered.h"

namespace passwalk::layout::native {
namespace {

constexpr double kComponentGap = 24;
constexpr double kNarrowestPacking = 900;
/// A packing replaces an earlier one only if it costs less than this share of that.
constexpr double kClearGain = 0.88;

/// The lower outline of what has been placed so far, within a strip that starts at x = 0.
class Skyline {
public:
  explicit Skyline(double width) : width_(width) {}

  /// Places a rectangle as high as it can go, and there as far left.
  Point place(double width, double height) {
    size_t best = 0;
    double top = INFINITY;
    for (size_t first = 0; first < steps_.size(); ++first) {
      if (first > 0 && steps_[first].x + width > width_)
        break;
      double y = 0;
      for (size_t i = first; i < steps_.size() && steps_[i].x < steps_[first].x + width && y < top;
           ++i)
        y = std::max(y, steps_[i].y);
      if (y < top) {
        top = y;
        best = first;
      }
    }
    const Point corner{steps_[best].x, top};
    const auto after = std::ranges::upper_bound(steps_, corner.x + width, {}, &Point::x);
    const Point rest{corner.x + width, std::prev(after)->y};
    const auto gap = steps_.erase(steps_.begin() + static_cast<ptrdiff_t>(best), after);
    steps_.insert(gap, {{corner.x, top + height}, rest});
    steps_.erase(std::ranges::unique(steps_, {}, &Point::y).begin(), steps_.end());
    return corner;
  }

private:
  double width_;
  /// Each step holds from its x to that of the next.
  std::vector<Point> steps_{{0, 0}};
};

} // namespace

std::vector<Point> pack(std::span<const Rect> sizes, bool keepsFirstClear) {
  const auto areaOf = [](const Rect& size) {
    return (size.w + kComponentGap) * (size.h + kComponentGap);
  };
  const size_t first =
      keepsFirstClear ? 0 : std::ranges::max_element(sizes, {}, areaOf) - sizes.begin();
  double area = 0;
  double widestOther = 0;
  for (size_t part = 0; part < sizes.size(); ++part) {
    area += areaOf(sizes[part]);
    widestOther = std::max(widestOther, part == first ? 0 : sizes[part].w);
  }
  const double sideBySide = sizes[first].w + kComponentGap + widestOther;
  const double least = keepsFirstClear ? sideBySide : std::max(sizes[first].w, widestOther);
  const double page = std::max(kPageWidth, sizes[first].w + kMarginOfOpenBox);
  std::vector<double> widths{std::clamp(sideBySide, kNarrowestPacking, page), kPageWidth,
                             std::max(kPageWidth, widthForArea(area))};
  for (double& width : widths)
    width = std::max(width, least);
  widths.erase(std::ranges::unique(widths).begin(), widths.end());

  std::vector<Point> best;
  double leastCost = INFINITY;
  for (const double width : widths) {
    Skyline skyline(width + kComponentGap);
    skyline.place(sizes[first].w + kComponentGap,
                  keepsFirstClear ? INFINITY : sizes[first].h + kComponentGap);
    std::vector<Point> corners(sizes.size());
    Rect bounds{0, 0, sizes[first].w, sizes[first].h};
    for (size_t part = 0; part < sizes.size(); ++part)
      if (const Rect& size = sizes[part]; part != first) {
        corners[part] = skyline.place(size.w + kComponentGap, size.h + kComponentGap);
        bounds = bounds.united(Rect{0, 0, size.w, size.h} + corners[part]);
      }
    // The margin makes the squarer of two packings of equal area the cheaper.
    const double margin = std::sqrt(area) / 4;
    if (const double cost = (bounds.w + margin) * (bounds.h + margin);
        cost < kClearGain * leastCost) {
      leastCost = cost;
      best = std::move(corners);
    }
  }
  return best;
}

} // namespace passwalk::layout::native
