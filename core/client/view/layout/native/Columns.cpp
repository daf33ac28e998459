#include "core/client/view/layout/native/Columns.h"

namespace passwalk::layout::native {
namespace {

class ColumnFormer {
public:
  explicit ColumnFormer(const Layered& graph) : graph_(graph), isContested_(graph.links.size()) {
    columns_.columnOf.assign(graph.vertices.size(), kNone);
    columns_.offsetOf.resize(graph.vertices.size());
    columns_.holdOf.resize(graph.vertices.size());
  }

  Columns run() {
    for (uint32_t vertex = 0; vertex < graph_.vertices.size(); ++vertex)
      for (const Direction direction : {kUp, kDown})
        markTies(graph_.linksOf[direction][vertex], direction);
    for (uint32_t layer = 0; layer < graph_.layers.size(); ++layer) {
      for (const uint32_t vertex : graph_.layers[layer])
        if (columns_.columnOf[vertex] == kNone)
          columns_.columnOf[vertex] = columns_.count++;
      if (layer + 1 < graph_.layers.size())
        joinBelow(layer);
    }
    return std::move(columns_);
  }

private:
  /// A chain of links that do not cross, identified by the entry of its last link in `previous_`.
  struct Chain {
    double weight = 0;
    uint32_t last = kNone;
  };

  /// Excludes the links of a vertex that has two equally heavy neighbours. It belongs between them,
  /// not under either.
  void markTies(std::span<const uint32_t> links, Direction direction) {
    if (links.size() < 2)
      return;
    const auto weightOf = [&](uint32_t link) { return graph_.links[link].weight; };
    const Layered::Link& heaviest = graph_.links[std::ranges::max(links, {}, weightOf)];
    if (std::ranges::any_of(links, [&](uint32_t link) {
          return weightOf(link) == heaviest.weight &&
                 graph_.links[link].ends[direction] != heaviest.ends[direction];
        }))
      for (const uint32_t link : links)
        isContested_[link] = true;
  }

  /// Extends columns into the next layer along the heaviest set of links that do not cross. That is
  /// a heaviest increasing subsequence, found with a Fenwick tree over the lower layer's positions.
  void joinBelow(uint32_t layer) {
    const uint32_t width = graph_.layers[layer + 1].size();
    tree_.assign(width + 1, {});
    previous_.clear();
    const auto heaviestLeftOf = [&](uint32_t position) {
      Chain heaviest;
      for (uint32_t at = position; at > 0; at &= at - 1)
        if (tree_[at].weight > heaviest.weight)
          heaviest = tree_[at];
      return heaviest;
    };
    for (const uint32_t vertex : graph_.layers[layer]) {
      extended_.clear();
      for (const uint32_t link : graph_.linksOf[kDown][vertex]) {
        if (isContested_[link])
          continue;
        const uint32_t position = graph_.position[graph_.links[link].ends[kDown]];
        const Chain before = heaviestLeftOf(position);
        extended_.emplace_back(position, Chain{before.weight + graph_.links[link].weight,
                                               static_cast<uint32_t>(previous_.size())});
        previous_.emplace_back(link, before.last);
      }
      for (const auto& [position, chain] : extended_)
        for (uint32_t at = position + 1; at <= width; at += at & -at)
          if (chain.weight > tree_[at].weight)
            tree_[at] = chain;
    }
    for (uint32_t at = heaviestLeftOf(width).last; at != kNone; at = previous_[at].second) {
      const Layered::Link& link = graph_.links[previous_[at].first];
      columns_.columnOf[link.ends[kDown]] = columns_.columnOf[link.ends[kUp]];
      columns_.holdOf[link.ends[kDown]] = link.weight;
      columns_.offsetOf[link.ends[kDown]] = columns_.offsetOf[link.ends[kUp]] +
                                            anchorOf(graph_, link, kUp) -
                                            anchorOf(graph_, link, kDown);
    }
  }

  const Layered& graph_;
  std::vector<bool> isContested_;
  Columns columns_;
  std::vector<Chain> tree_;
  /// Each entry has a link, and the entry of the link before it in its heaviest chain.
  std::vector<std::pair<uint32_t, uint32_t>> previous_;
  std::vector<std::pair<uint32_t, Chain>> extended_;
};

} // namespace

// Ops line up by their middles: by their ports, a chain through first operands would drift to the
// right a little with every op. Ports count where no drift can add up, and on wide open boxes.
double anchorOf(const Layered& graph, const Layered::Link& link, Direction end) {
  constexpr double kWidestOp = 300;
  const uint32_t other = link.ends[opposite(end)];
  const bool endsThere = graph.linksOf[opposite(end)][other].empty() &&
                         (graph.vertices[other].kind != Layered::Kind::Box ||
                          graph.linksOf[opposite(end)][link.ends[end]].size() > 1);
  const Layered::Vertex& own = graph.vertices[link.ends[end]];
  // Nor should the main path move out to a corner of an open box, and overhang it.
  const bool overhangs =
      link.weight >= Layered::kSpineWeight && std::abs(link.offsets[end]) > 0.35 * own.width;
  return endsThere || (own.isOpen && own.width > kWidestOp && !overhangs)
             ? std::round(link.offsets[end])
             : own.axis;
}

Columns formColumns(const Layered& graph) { return ColumnFormer(graph).run(); }

void breakColumns(const Layered& graph, const std::vector<bool>& isMarked, uint32_t period,
                  float hold, Columns& columns) {
  std::vector<uint32_t> lowestPart(columns.count, kNone);
  for (uint32_t layer = 0; layer < graph.layers.size(); ++layer)
    for (const uint32_t vertex : graph.layers[layer]) {
      const uint32_t column = columns.columnOf[vertex];
      if (lowestPart[column] == kNone)
        lowestPart[column] = column;
      else if (isMarked[column] && layer % period == 0 && columns.holdOf[vertex] < hold)
        lowestPart[column] = columns.count++;
      columns.columnOf[vertex] = lowestPart[column];
    }
}

} // namespace passwalk::layout::native
