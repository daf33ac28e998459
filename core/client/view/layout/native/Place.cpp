// Assigns x coordinates. It minimizes the weighted horizontal length of links, subject to
// separation constraints within each layer, by local search: first single columns move, then
// groups. Two walls bound the drawing's width.

#include "core/client/view/layout/native/Columns.h"

#include <cassert>

namespace passwalk::layout::native {
namespace {

constexpr size_t kMostRounds = 12;
constexpr size_t kSettlingRounds = 2;
/// Bounds how many separations and pulls one attempt to move a group may look at. Each attempt gets
/// more in a small graph.
constexpr size_t kEffortBudget = 4'000'000;
constexpr size_t kMostVerticesPolished = 100'000;
constexpr size_t kLeastEffort = 60;
constexpr double kTouching = 0.01;

double gapBetween(const Layered::Vertex& left, const Layered::Vertex& right) {
  constexpr std::array kByBoxCount{kLaneGap, 12.0, kBoxGap};
  return kByBoxCount[(left.kind == Layered::Kind::Box) + (right.kind == Layered::Kind::Box)];
}

/// Columns pull on each other along links, and keep each other at a distance within layers.
class Placer {
public:
  explicit Placer(const Layered& graph) : graph_(graph), columns_(formColumns(graph)) {}

  std::vector<double> run(double leeway) {
    fitBetweenWalls(leeway);
    findPulls();
    groupOf_.assign(columns_.count, 0);
    isDirty_.assign(columns_.count, true);
    for (size_t round = 0; round < (isHuge() ? 1 : kSettlingRounds); ++round)
      settle(round % 2 == 0);
    for (size_t round = 0; round < (isHuge() ? 2 : kMostRounds); ++round)
      for (uint32_t i = 0; i < columns_.count; ++i)
        if (const uint32_t column = fromLeft_[round % 2 == 0 ? i : columns_.count - 1 - i];
            isDirty_[column]) {
          isDirty_[column] = false;
          if (!moveGroup(column, -1))
            moveGroup(column, 1);
        }
    for (size_t round = 0; round < (isHuge() ? 1 : kSettlingRounds); ++round)
      settle(round % 2 == 0);

    std::vector<double> middles(graph_.vertices.size());
    for (uint32_t vertex = 0; vertex < middles.size(); ++vertex)
      if (const uint32_t column = columns_.columnOf[vertex]; column != kNone)
        middles[vertex] = std::round(x_[column]) + columns_.offsetOf[vertex];
    return middles;
  }

private:
  /// `right` must lie at least `distance` to the right of `left`.
  struct Separation {
    uint32_t left;
    uint32_t right;
    double distance;
  };
  /// `column` would like to lie `distance` to the right of `other`.
  struct Pull {
    uint32_t column;
    uint32_t other;
    float distance;
    float weight;
  };

  /// How far a column extends to each side of its axis.
  struct Reach {
    double left;
    double right;
  };

  /// Each pass over such a graph is felt, so it gets fewer of them and more room.
  bool isHuge() const { return graph_.vertices.size() > kMostVerticesPolished; }

  void findSeparations() {
    separations_.clear();
    reach_.assign(columns_.count, {-INFINITY, -INFINITY});
    std::vector<uint32_t> lastOf(columns_.count, kNone);
    for (uint32_t layer = 0; layer < graph_.layers.size(); ++layer) {
      const std::span<const uint32_t> row = graph_.layers[layer];
      for (const uint32_t vertex : row) {
        Reach& reach = reach_[columns_.columnOf[vertex]];
        const double half = graph_.vertices[vertex].width / 2;
        reach = {std::max(reach.left, half - columns_.offsetOf[vertex]),
                 std::max(reach.right, half + columns_.offsetOf[vertex])};
      }
      for (size_t i = 1; i < row.size(); ++i) {
        const Layered::Vertex& left = graph_.vertices[row[i - 1]];
        const Layered::Vertex& right = graph_.vertices[row[i]];
        const Separation gap{columns_.columnOf[row[i - 1]], columns_.columnOf[row[i]],
                             (left.width + right.width) / 2 + gapBetween(left, right) +
                                 columns_.offsetOf[row[i - 1]] - columns_.offsetOf[row[i]]};
        if (uint32_t& last = lastOf[gap.left];
            last != kNone && separations_[last].right == gap.right) {
          separations_[last].distance = std::max(separations_[last].distance, gap.distance);
        } else {
          last = separations_.size();
          separations_.push_back(gap);
        }
      }
    }
    toLeft_ = Lists(columns_.count, separations_.size(),
                    [&](uint32_t gap) { return separations_[gap].right; });
    toRight_ = Lists(columns_.count, separations_.size(),
                     [&](uint32_t gap) { return separations_[gap].left; });
  }

  void findPulls() {
    for (const Layered::Link& link : graph_.links) {
      const uint32_t upper = columns_.columnOf[link.ends[kUp]];
      const uint32_t lower = columns_.columnOf[link.ends[kDown]];
      if (upper == lower)
        continue;
      const auto distance =
          static_cast<float>(columns_.offsetOf[link.ends[kUp]] + anchorOf(graph_, link, kUp) -
                             columns_.offsetOf[link.ends[kDown]] - anchorOf(graph_, link, kDown));
      pulls_.push_back({lower, upper, distance, link.weight});
      pulls_.push_back({upper, lower, -distance, link.weight});
    }
    pullsOf_ =
        Lists(columns_.count, pulls_.size(), [&](uint32_t pull) { return pulls_[pull].column; });
  }

  // Sorts the columns topologically by their separations.
  void sortFromLeft() {
    fromLeft_.clear();
    std::vector<uint32_t> waitsFor(columns_.count);
    for (uint32_t column = 0; column < columns_.count; ++column) {
      waitsFor[column] = toLeft_[column].size();
      if (waitsFor[column] == 0)
        fromLeft_.push_back(column);
    }
    for (size_t next = 0; next < fromLeft_.size(); ++next)
      for (const uint32_t gap : toRight_[fromLeft_[next]])
        if (--waitsFor[separations_[gap].right] == 0)
          fromLeft_.push_back(separations_[gap].right);
    assert(fromLeft_.size() == columns_.count &&
           "columns do not cross, so their order has no cycle");
  }

  double leftmost(uint32_t column, const std::vector<double>& x) const {
    double limit = reach_[column].left - wall_;
    for (const uint32_t gap : toLeft_[column])
      limit = std::max(limit, x[separations_[gap].left] + separations_[gap].distance);
    return limit;
  }

  double rightmost(uint32_t column, const std::vector<double>& x) const {
    double limit = wall_ - reach_[column].right;
    for (const uint32_t gap : toRight_[column])
      limit = std::min(limit, x[separations_[gap].right] - separations_[gap].distance);
    return limit;
  }

  double withinSlack(uint32_t column, double wanted) const {
    return std::max(leftmost(column, x_), std::min(wanted, rightmost(column, x_)));
  }

  double widestLayer() const {
    double widest = 0;
    for (uint32_t layer = 0; layer < graph_.layers.size(); ++layer) {
      const std::span<const uint32_t> row = graph_.layers[layer];
      double width = 0;
      for (size_t i = 0; i < row.size(); ++i)
        width += graph_.vertices[row[i]].width +
                 (i > 0 ? gapBetween(graph_.vertices[row[i - 1]], graph_.vertices[row[i]]) : 0);
      widest = std::max(widest, width);
    }
    return widest;
  }

  /// Puts each column halfway between packing everything to the left and packing everything to the
  /// right, which keeps even a very tall graph about one axis. Returns the width that each column
  /// needs, with all that must lie to its left and right.
  std::vector<double> spread() {
    findSeparations();
    sortFromLeft();
    x_.assign(columns_.count, 0);
    std::vector<double> widths = x_;
    for (const uint32_t column : fromLeft_)
      x_[column] = leftmost(column, x_);
    for (const uint32_t column : std::views::reverse(fromLeft_))
      widths[column] = rightmost(column, widths);
    for (uint32_t column = 0; column < columns_.count; ++column) {
      const double left = x_[column];
      x_[column] = (left + widths[column]) / 2;
      widths[column] = left - widths[column];
    }
    return widths;
  }

  /// Straight columns that overlap in turn form a staircase, which can be far wider than any layer.
  /// Such columns are broken into ever shorter ones until they fit, and the spine last.
  void fitBetweenWalls(double leeway) {
    constexpr std::array<std::pair<uint32_t, float>, 5> kBreaks{{{16, Layered::kSpineWeight},
                                                                 {4, Layered::kSpineWeight},
                                                                 {1, Layered::kSpineWeight},
                                                                 {8, INFINITY},
                                                                 {1, INFINITY}}};
    constexpr double kLeastRoom = 1000;
    const bool isTall = graph_.layers.size() > kFewestLayersOfTallDrawing;
    const double widest = widestLayer();
    std::vector<double> widths = spread();
    for (const auto& [period, hold] : kBreaks) {
      const double room = std::max(isTall && !isHuge() ? kLeastRoom : kPageWidth,
                                   widest * (1 + leeway * (std::isinf(hold) ? 2 : 1)));
      if (std::ranges::max(widths) <= room)
        break;
      std::vector<bool> isTooWide(columns_.count);
      for (uint32_t column = 0; column < columns_.count; ++column)
        isTooWide[column] = widths[column] > room;
      breakColumns(graph_, isTooWide, period, hold, columns_);
      widths = spread();
    }
    // Each step to one side would widen all of a tall drawing, so that gets no more than it needs.
    const double needed = std::ranges::max(widths);
    wall_ = (isTall ? needed : std::max(needed, kPageWidth)) / 2;
  }

  /// Returns the weighted mean of the positions that a column's links pull it to, and their total
  /// weight.
  std::pair<double, double> meanPull(uint32_t column) const {
    double sum = 0;
    double weight = 0;
    for (const uint32_t index : pullsOf_[column]) {
      const Pull& pull = pulls_[index];
      sum += pull.weight * (x_[pull.other] + pull.distance);
      weight += pull.weight;
    }
    return {weight > 0 ? sum / weight : x_[column], weight};
  }

  /// Returns the weighted median, where a column's links are shortest in total. Among equally good
  /// positions a box takes the mean, and a lane takes an end, so that it bends once and not twice.
  double medianPull(uint32_t column) {
    const auto [mean, total] = meanPull(column);
    if (pullsOf_[column].size() < 2)
      return mean;
    targets_.clear();
    for (const uint32_t index : pullsOf_[column])
      targets_.emplace_back(x_[pulls_[index].other] + pulls_[index].distance, pulls_[index].weight);
    std::ranges::sort(targets_);
    double weight = 0;
    for (size_t i = 0; i + 1 < targets_.size(); ++i)
      if (weight += targets_[i].second; 2 * weight >= total - 1e-6) {
        const double left = targets_[i].first;
        const double right = 2 * weight > total + 1e-6 ? left : targets_[i + 1].first;
        if (reach_[column].left + reach_[column].right > 0)
          return std::clamp(mean, left, right);
        return withinSlack(column, left) == left ? left : right;
      }
    return targets_.back().first;
  }

  bool isInGroup(uint32_t column) const { return groupOf_[column] == groupNumber_; }

  /// Returns how far a pull would have its column move in the direction `way`, which is -1 or 1.
  double stretchOf(const Pull& pull, int way) const {
    return way * (x_[pull.other] + pull.distance - x_[pull.column]);
  }

  double roomToWall(uint32_t column, int way) const {
    return wall_ - way * x_[column] - (way > 0 ? reach_[column].right : reach_[column].left);
  }

  void forEachNeighbour(uint32_t column, int way, const auto& visit) const {
    for (const uint32_t index : (way > 0 ? toRight_ : toLeft_)[column]) {
      const Separation& gap = separations_[index];
      visit(way > 0 ? gap.right : gap.left, x_[gap.right] - x_[gap.left] - gap.distance);
    }
  }

  /// Looks for a group around `seed` whose links get shorter if it moves as a unit, and moves it.
  /// The group takes in every column that blocks it and, if that gains nothing, the columns whose
  /// links hold it back.
  bool moveGroup(uint32_t seed, int way) {
    if (std::ranges::none_of(pullsOf_[seed], [&](uint32_t pull) {
          return stretchOf(pulls_[pull], way) > kTouching;
        }))
      return false;
    ++groupNumber_;
    group_.clear();
    holdingBack_.clear();
    blocking_.assign(1, seed);
    auto effort = static_cast<int64_t>(std::max(kEffortBudget / pulls_.size(), kLeastEffort));
    double gain = 0;
    for (size_t nextHolder = 0; !blocking_.empty() || gain <= kTouching;) {
      if (blocking_.empty()) {
        if (nextHolder == holdingBack_.size())
          return false;
        // A column with too many links to take along stays, and goes on holding the group back.
        if (const uint32_t holder = holdingBack_[nextHolder++];
            std::ssize(pullsOf_[holder]) < effort / 4)
          blocking_.push_back(holder);
        continue;
      }
      const uint32_t column = blocking_.back();
      blocking_.pop_back();
      if (isInGroup(column))
        continue;
      effort -= pullsOf_[column].size() + (way > 0 ? toRight_ : toLeft_)[column].size();
      if (effort < 0 || roomToWall(column, way) < kTouching)
        return false;
      gain += join(column, way);
    }
    shiftGroup(way);
    return true;
  }

  /// Adds a column to the group, and returns how much more the group gains for each unit that it
  /// moves.
  double join(uint32_t column, int way) {
    groupOf_[column] = groupNumber_;
    group_.push_back(column);
    forEachNeighbour(column, way, [&](uint32_t other, double slack) {
      if (slack < kTouching)
        blocking_.push_back(other);
    });
    double gain = 0;
    for (const uint32_t index : pullsOf_[column]) {
      const Pull& pull = pulls_[index];
      const double stretch = stretchOf(pull, way);
      if (isInGroup(pull.other)) {
        gain += -stretch > kTouching ? -pull.weight : pull.weight;
      } else {
        gain += stretch > kTouching ? pull.weight : -pull.weight;
        if (stretch <= kTouching)
          holdingBack_.push_back(pull.other);
      }
    }
    return gain;
  }

  /// Moves the group until it meets another column, or one of the links that pull it is vertical.
  void shiftGroup(int way) {
    double distance = INFINITY;
    for (const uint32_t column : group_) {
      distance = std::min(distance, roomToWall(column, way));
      forEachNeighbour(column, way, [&](uint32_t other, double slack) {
        if (!isInGroup(other))
          distance = std::min(distance, slack);
      });
      for (const uint32_t index : pullsOf_[column]) {
        const Pull& pull = pulls_[index];
        isDirty_[pull.other] = true;
        if (const double stretch = stretchOf(pull, way);
            !isInGroup(pull.other) && stretch > kTouching)
          distance = std::min(distance, stretch);
      }
      forEachNeighbour(column, -way, [&](uint32_t other, double) { isDirty_[other] = true; });
    }
    for (const uint32_t column : group_) {
      x_[column] += way * distance;
      isDirty_[column] = true;
    }
  }

  void settle(bool fromLeft) {
    for (uint32_t i = 0; i < columns_.count; ++i) {
      const uint32_t column = fromLeft_[fromLeft ? i : columns_.count - 1 - i];
      x_[column] = withinSlack(column, medianPull(column));
    }
  }

  const Layered& graph_;
  Columns columns_;
  std::vector<Reach> reach_;
  /// The walls stand this far to each side of x = 0.
  double wall_ = 0;
  std::vector<Separation> separations_;
  Lists toLeft_;
  Lists toRight_;
  std::vector<Pull> pulls_;
  Lists pullsOf_;
  /// Every column comes after all those that must lie to its left.
  std::vector<uint32_t> fromLeft_;
  std::vector<double> x_;
  /// Whether something near a column has moved since it was last tried.
  std::vector<bool> isDirty_;
  /// The columns of the group that is being tried are marked with `groupNumber_`.
  std::vector<uint32_t> groupOf_;
  uint32_t groupNumber_ = 0;
  std::vector<uint32_t> group_;
  std::vector<uint32_t> blocking_;
  std::vector<uint32_t> holdingBack_;
  std::vector<std::pair<double, float>> targets_;
};

} // namespace

std::vector<double> placeColumns(const Layered& graph, double leeway) {
  return Placer(graph).run(leeway);
}

} // namespace passwalk::layout::native
