// Reduces edge crossings with barycentre sweeps and sifting, from several starting orders, and
// keeps the best order that it meets.

#include "core/client/view/layout/native/Crossings.h"
#include "core/common/support/Status.h"

#include <cassert>
#include <random>

namespace passwalk::layout::native {
namespace {

/// The number of sweeps times the number of links is bounded, so a small graph gets many sweeps and
/// a large one few.
constexpr size_t kLinkSweepBudget = 400'000;
constexpr size_t kMostSweeps = 16;
constexpr size_t kMostStarts = 10;
constexpr size_t kFewestSweeps = 2;
constexpr size_t kFruitlessSweeps = 4;

class Orderer {
public:
  explicit Orderer(Layered& graph)
      : graph_(graph), counter_(graph), keys_(graph.vertices.size()),
        isPinned_(graph.vertices.size()) {}

  absl::Status run(const Task& task) {
    const size_t sweeps =
        std::clamp(kLinkSweepBudget / (graph_.links.size() + 1), kFewestSweeps, kMostSweeps);
    if (pinHintedBoxes()) {
      startFromHints();
      RETURN_IF_ERROR(improve(sweeps, task));
    } else {
      const size_t starts = std::clamp<size_t>(
          kLinkSweepBudget / (graph_.links.size() + 1) / kMostSweeps, 1, kMostStarts);
      const bool hasLoops = std::ranges::any_of(graph_.vertices, &Layered::Vertex::lean);
      for (uint32_t start = 0; start < starts && fewest_ > 0; ++start) {
        startFromSearch((start % 2 == 0) != hasLoops ? kUp : kDown, /*shuffles=*/start >= 2);
        if (hasLoops && start % 4 != 3)
          moveLoopsOutward();
        RETURN_IF_ERROR(improve(sweeps, task));
      }
    }
    assert(best_.size() == graph_.vertices.size() && "at least one order was tried");
    graph_.position = std::move(best_);
    for (uint32_t vertex = 0; vertex < graph_.vertices.size(); ++vertex)
      if (const uint32_t layer = graph_.vertices[vertex].layer; layer != kNone)
        graph_.layers[layer][graph_.position[vertex]] = vertex;
    return absl::OkStatus();
  }

private:
  /// Pins the boxes that have hints, and returns true, if most have one. If few do, following them
  /// would only spoil what is mostly a new picture.
  bool pinHintedBoxes() {
    int64_t majority = 0;
    for (uint32_t index = 0; index < graph_.vertices.size(); ++index)
      if (const Layered::Vertex& vertex = graph_.vertices[index];
          vertex.kind == Layered::Kind::Box) {
        isPinned_[index] = !std::isnan(vertex.hint);
        majority += isPinned_[index] ? 1 : -1;
      }
    if (majority < 0)
      isPinned_.assign(isPinned_.size(), false);
    return majority >= 0;
  }

  void number(std::span<const uint32_t> layer) {
    for (uint32_t position = 0; position < layer.size(); ++position)
      graph_.position[layer[position]] = position;
  }

  void sortByKeys(std::span<uint32_t> layer) {
    std::ranges::sort(layer, {}, [&](uint32_t vertex) {
      return std::pair(keys_[vertex], graph_.position[vertex]);
    });
    number(layer);
  }

  /// Orders the vertices as a depth-first search meets them, which draws any tree without
  /// crossings.
  void startFromSearch(Direction direction, bool shuffles) {
    std::vector<uint32_t> filled(graph_.layers.size());
    std::vector<bool> isSeen(graph_.vertices.size());
    std::vector<uint32_t> waiting;
    for (uint32_t start = 0; start < graph_.vertices.size(); ++start) {
      if (graph_.linksOf[opposite(direction)][start].empty() &&
          graph_.vertices[start].layer != kNone)
        waiting.push_back(start);
      while (!waiting.empty()) {
        const uint32_t vertex = waiting.back();
        waiting.pop_back();
        if (isSeen[vertex])
          continue;
        isSeen[vertex] = true;
        const uint32_t layer = graph_.vertices[vertex].layer;
        graph_.position[vertex] = filled[layer];
        graph_.layers[layer][filled[layer]++] = vertex;
        const std::span<const uint32_t> links = graph_.linksOf[direction][vertex];
        for (const uint32_t link : std::views::reverse(links))
          waiting.push_back(graph_.links[link].ends[direction]);
        if (shuffles && links.size() > 1)
          std::swap(waiting.back(), waiting.rbegin()[random_() % links.size()]);
      }
    }
  }

  /// A sweep cannot carry a whole back edge across its loop, so each starts on its own side.
  void moveLoopsOutward() {
    for (uint32_t vertex = 0; vertex < keys_.size(); ++vertex)
      keys_[vertex] = graph_.vertices[vertex].lean;
    forEachLayer(kUp, [&](std::span<uint32_t> layer) { sortByKeys(layer); });
  }

  /// Orders the vertices by their hints. A vertex without one starts under or over a neighbour.
  void startFromHints() {
    for (uint32_t vertex = 0; vertex < keys_.size(); ++vertex)
      keys_[vertex] = graph_.vertices[vertex].hint;
    for (const Direction direction : {kUp, kDown, kUp})
      forEachLayer(direction, [&](std::span<uint32_t> layer) {
        for (const uint32_t vertex : layer)
          for (const uint32_t index : graph_.linksOf[direction][vertex])
            if (const Layered::Link& link = graph_.links[index]; std::isnan(keys_[vertex]))
              keys_[vertex] = keys_[link.ends[direction]] + link.offsets[direction];
      });
    std::ranges::replace_if(keys_, [](double key) { return std::isnan(key); }, INFINITY);
    forEachLayer(kUp, [&](std::span<uint32_t> layer) {
      number(layer);
      sortByKeys(layer);
    });
  }

  /// Visits the layers so that each one's neighbour in `direction` is visited before it.
  void forEachLayer(Direction direction, const auto& visit) {
    for (uint32_t i = 0; i < graph_.layers.size(); ++i)
      visit(graph_.layers[direction == kUp ? i : graph_.layers.size() - 1 - i]);
  }

  /// Sorts each layer by the mean place of the ports that its vertices are linked to.
  void sweep(Direction direction) {
    forEachLayer(direction, [&](std::span<uint32_t> layer) {
      if (layer.size() < 2)
        return;
      pinned_.clear();
      // A vertex with no link this way stays beside its left neighbour.
      double key = -1;
      for (const uint32_t vertex : layer) {
        double sum = 0;
        double weights = 0;
        for (const uint32_t index : graph_.linksOf[direction][vertex]) {
          const Layered::Link& link = graph_.links[index];
          const uint32_t other = link.ends[direction];
          // A leaf will follow wherever this vertex goes, and so has little say.
          const double weight = link.weight < 1 ? 0.05 : 1;
          sum += weight * (graph_.position[other] +
                           link.offsets[direction] / (graph_.vertices[other].width + 2));
          weights += weight;
        }
        keys_[vertex] = key = weights > 0 ? sum / weights : key;
        if (isPinned_[vertex])
          pinned_.push_back(vertex);
      }
      sortByKeys(layer);
      auto next = pinned_.begin();
      for (uint32_t& vertex : layer)
        if (isPinned_[vertex])
          vertex = *next++;
      number(layer);
    });
  }

  /// Slides each vertex past its neighbours to where it crosses least.
  void sift(Direction direction, bool takesTies) {
    constexpr int64_t kFurthest = 12;
    forEachLayer(direction, [&](std::span<uint32_t> layer) {
      pinned_.assign(layer.begin(), layer.end());
      for (const uint32_t vertex : pinned_) {
        const int64_t from = graph_.position[vertex];
        int64_t to = from;
        int64_t lowest = 0;
        for (const int64_t way : {-1, 1}) {
          int64_t cost = 0;
          for (int64_t at = from + way;
               at >= 0 && at < std::ssize(layer) && std::abs(at - from) <= kFurthest &&
               !(isPinned_[vertex] && isPinned_[layer[at]]);
               at += way) {
            cost += way * counter_.costOfSwap(vertex, layer[at]);
            if (cost < lowest || (takesTies && cost == lowest && way > 0)) {
              lowest = cost;
              to = at;
            }
          }
        }
        for (int64_t at = from; at != to; at += to > from ? 1 : -1) {
          layer[at] = layer[at + (to > from ? 1 : -1)];
          graph_.position[layer[at]] = at;
        }
        layer[to] = vertex;
        graph_.position[vertex] = to;
      }
    });
  }

  /// Remembers the current order if it is the best so far, and returns its number of crossings.
  size_t keepIfBest() {
    const size_t crossings = counter_.countAll();
    if (crossings < fewest_) {
      fewest_ = crossings;
      best_ = graph_.position;
    }
    return crossings;
  }

  absl::Status improve(size_t sweeps, const Task& task) {
    size_t fewest = keepIfBest();
    for (size_t done = 0, fruitless = 0;
         done < sweeps && fewest > 0 && fruitless < kFruitlessSweeps; ++done) {
      RETURN_IF_ERROR(task.checkDuring("ordering the layers"));
      const Direction direction = done % 2 == 0 ? kUp : kDown;
      sweep(direction);
      if (sweeps > kFewestSweeps)
        sift(opposite(direction), /*takesTies=*/done % 4 >= 2);
      sift(direction, /*takesTies=*/false);
      const size_t crossings = keepIfBest();
      fruitless = crossings < fewest ? 0 : fruitless + 1;
      fewest = std::min(fewest, crossings);
    }
    return absl::OkStatus();
  }

  Layered& graph_;
  CrossingCounter counter_;
  std::vector<double> keys_;
  std::vector<bool> isPinned_;
  std::vector<uint32_t> pinned_;
  std::vector<uint32_t> best_;
  size_t fewest_ = SIZE_MAX;
  /// It always starts from the same seed, so that a graph always gives the same drawing.
  std::minstd_rand random_;
};

} // namespace

absl::Status orderLayers(Layered& graph, const Task& task) { return Orderer(graph).run(task); }

} // namespace passwalk::layout::native
