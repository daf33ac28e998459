// Continues a drawing that is too tall for a page in further columns, as a newspaper does. The
// edges that cross from one column to the next run side by side up the gutter between them.

#include "core/client/view/layout/native/Layered.h"

namespace passwalk::layout::native {
namespace {

/// The distance between a column and the edges that pass it.
constexpr double kGutterMargin = 20;
/// A fold through one more edge is as bad as one that misses the ideal height by this much.
constexpr double kCostOfFoldedEdge = 150;

class ColumnFolder {
public:
  ColumnFolder(Drawing& drawing, std::span<const Rect> rows) : drawing_(drawing), rows_(rows) {}

  void run(double height) {
    for (size_t first = 0; first < rows_.size();) {
      const size_t last = chooseLastRow(first, height);
      addColumn(first, last);
      first = last + 1;
    }
    for (Rect& box : drawing_.boxes)
      box = box + columns_[columnAt(box.y)].shift;
    for (Route& route : drawing_.routes)
      route = folded(route);
    drawing_.bounds = bounds_;
  }

private:
  struct Column {
    /// The column ends at this y of the unfolded drawing.
    double end;
    Point shift;
    /// The column's right side, once it has been moved.
    double right;
    /// The places at which edges pass `end`, from left to right.
    std::vector<double> passages;
  };

  /// An edge is vertical where it passes the bottom of a row, or begins to bend there.
  std::vector<double> passagesAt(double y) const {
    std::vector<double> passages;
    for (const Route& route : drawing_.routes)
      for (size_t i = 1; i < route.points.size(); ++i)
        if (const Point from = route.points[i - 1], to = route.points[i];
            i != route.gap && (from.y <= y) != (to.y <= y))
          passages.push_back(from.y <= y ? from.x : to.x);
    std::ranges::sort(passages);
    passages.erase(std::ranges::unique(passages).begin(), passages.end());
    return passages;
  }

  /// Makes the columns about equally tall, and ends each where few edges pass.
  size_t chooseLastRow(size_t first, double height) const {
    const double top = rows_[first].y;
    const double rest = rows_.back().bottom() - top;
    const double count = std::ceil(rest / height);
    size_t best = rows_.size() - 1;
    double leastCost = INFINITY;
    // The first and the last row hold only entries and exits, which make no column.
    for (size_t last = std::max<size_t>(first, 1); count > 1 && last + 2 < rows_.size(); ++last) {
      const double taken = rows_[last].bottom() - top;
      if (taken > height && std::isfinite(leastCost))
        break;
      const double cost = std::abs(taken - rest / count) +
                          (rest - taken > (count - 1) * height ? height : 0) +
                          kCostOfFoldedEdge * passagesAt(rows_[last].bottom()).size();
      if (cost < leastCost) {
        leastCost = cost;
        best = last;
      }
    }
    return best;
  }

  static double breadthOf(const Column& column) {
    return kGutterMargin + kLaneGap * column.passages.size();
  }

  void addColumn(size_t first, size_t last) {
    std::optional<Rect> content;
    for (const Rect& row : rows_.subspan(first, last + 1 - first))
      if (std::isfinite(row.x))
        content = content ? content->united(row) : row;
    const Rect area = content.value_or(Rect{0, rows_[first].y, 0, 0});
    Point shift;
    if (columns_.empty()) {
      bounds_ = area;
    } else {
      const Column& previous = columns_.back();
      shift = {std::ceil(previous.right + breadthOf(previous) + kGutterMargin - area.x),
               bounds_.y + breadthOf(previous) - previous.end};
    }
    const bool isLast = last + 1 == rows_.size();
    const double end = isLast ? INFINITY : rows_[last].bottom();
    columns_.push_back({end, shift, area.right() + shift.x, passagesAt(end)});
    bounds_ = bounds_.united(area + shift);
    if (!isLast)
      bounds_ = bounds_.united(Rect{area.x, end, 0, breadthOf(columns_.back())} + shift);
  }

  size_t columnAt(double y) const {
    return std::ranges::lower_bound(columns_, y, {}, &Column::end) - columns_.begin();
  }

  /// Returns the way from the end of a column to the start of the next. The edge that is furthest
  /// to the right takes the inner track below and the outer track above, so that none cross.
  std::array<Point, 6> detour(size_t index, double x) const {
    const Column& column = columns_[index];
    const Point next = columns_[index + 1].shift;
    const double track =
        kLaneGap * (column.passages.end() - std::ranges::upper_bound(column.passages, x));
    const Point start = Point{x, column.end} + column.shift;
    const Point end = Point{x, column.end} + next;
    const double below = start.y + kGutterMargin + track;
    const double gutter = column.right + kGutterMargin + track;
    const double above = bounds_.y + track;
    return {{start, {start.x, below}, {gutter, below}, {gutter, above}, {end.x, above}, end}};
  }

  Route folded(const Route& route) const {
    Route result;
    const auto append = [&](Point point) {
      if (result.points.size() == result.gap || result.points.back() != point)
        result.points.push_back(point);
    };
    for (size_t i = 0; i < route.points.size(); ++i) {
      const Point to = route.points[i];
      const size_t column = columnAt(to.y);
      if (i == route.gap) {
        result.gap = result.points.size();
      } else if (i > 0) {
        const Point from = route.points[i - 1];
        for (size_t at = columnAt(from.y); at < column; ++at)
          std::ranges::for_each(detour(at, from.x), append);
        for (size_t at = columnAt(from.y); at > column; --at) {
          const std::array way = detour(at - 1, to.x);
          std::ranges::for_each(std::views::reverse(way), append);
        }
      }
      append(to + columns_[column].shift);
    }
    return result;
  }

  Drawing& drawing_;
  std::span<const Rect> rows_;
  std::vector<Column> columns_;
  Rect bounds_;
};

} // namespace

void foldIntoColumns(Drawing& drawing, std::span<const Rect> rows, double height) {
  ColumnFolder(drawing, rows).run(height);
}

} // namespace passwalk::layout::native
