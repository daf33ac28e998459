// Wraps layers that are too wide. The graph is cut into small clusters, such as an op with the
// chain that prepares its weight. These keep their shapes, and are set down one after the other,
// as words are in a paragraph: one that does not fit moves down, and so does all that follows it.

#include "core/client/view/layout/native/Precedence.h"

#include <cassert>

namespace passwalk::layout::native {
namespace {

constexpr uint32_t kTallestCluster = 24;
constexpr uint32_t kLongestEdgeInCluster = 3;
constexpr double kNarrowestRow = 800;

class Wrapper {
public:
  Wrapper(const FlatGraph& flat, const Precedence& precedence, const Ranking& ranking)
      : flat_(flat), precedence_(precedence), ranking_(ranking), layerOf_(ranking.layerOf) {}

  std::vector<uint32_t> run(double rowWidth) {
    measure(layerOf_);
    std::vector<double> widths(std::ranges::max(layerOf_) + 2);
    for (uint32_t node = 0; node < precedence_.size(); ++node)
      for (uint32_t i = 0; i < 3; ++i)
        widths[layerOf_[node] + 1 - i] += footprints_[node][i];
    // A drawing that is wide all along gains nothing from narrower rows. One that is tall and
    // mostly narrow should not be widened by its few full layers.
    const double mean = std::reduce(widths.begin(), widths.end()) / (widths.size() - 2);
    double usual = kRowWidth;
    if (!flat_.isOnPage() && widths.size() > kFewestLayersOfTallDrawing)
      usual = std::clamp(1.5 * mean, kNarrowestRow, kRowWidth);
    rowWidth_ = std::min(rowWidth, std::max(usual, mean));
    if (std::ranges::max(widths) <= rowWidth_)
      return layerOf_;
    // Wrapping makes edges long, so only a first attempt tells where the stubs will be.
    measure(setDown());
    return setDown();
  }

private:
  /// The widths that a node takes in the layer below it, in its own, and in the layer above it.
  using Footprint = std::array<float, 3>;

  struct Cluster {
    /// The cluster's lowest node. All the others lead to it.
    uint32_t root;
    /// The width that the cluster takes in each layer, upward from the one below its root.
    std::vector<float> widths;
    uint32_t delay = 0;
  };

  /// The stubs of edges that are sure to be cut count as part of their boxes.
  void measure(std::span<const uint32_t> layerOf) {
    footprints_.assign(precedence_.size(), {});
    const uint32_t lastLayer = std::ranges::max(layerOf);
    for (uint32_t node = 0; node < flat_.nodes.size(); ++node)
      if (flat_.nodes[node].isBox())
        footprints_[node][1] = flat_.nodes[node].width + kBoxGap;
    const auto addStub = [](float& width, float label) {
      width = std::min<float>(width + label + kLaneGap, kWidestStubBlock);
    };
    std::vector<bool> hasStub(flat_.edges.size());
    for (const FlatGraph::Edge& edge : flat_.edges) {
      const bool leavesBox = flat_.nodes[edge.from].isBox();
      const bool entersBox = flat_.nodes[edge.to].isBox();
      const int64_t span = int64_t{entersBox ? layerOf[edge.to] : lastLayer + 1} -
                           (leavesBox ? layerOf[edge.from] : 0);
      if (!edge.isCutElsewhere() && std::abs(span) <= longestWholeSpan(edge))
        continue;
      if (leavesBox && !edge.isCutBefore && !hasStub[edge.trunk]) {
        hasStub[edge.trunk] = true;
        addStub(footprints_[edge.from][0], edge.labelWidth);
      }
      if (entersBox && !edge.isCutAfter)
        addStub(footprints_[edge.to][2], edge.labelWidth);
    }
  }

  /// Clusters are set down in this order, in which none comes before one that it depends on.
  auto turnOf(uint32_t cluster) const {
    const uint32_t root = clusters_[cluster].root;
    return std::tuple(layerOf_[root], !ranking_.isOnSpine[root], root);
  }

  /// Returns the cluster that a node may join, which is the first that uses it, or else `kNone`.
  uint32_t clusterToJoin(uint32_t node) const {
    if (precedence_.users[node].empty() || ranking_.isOnSpine[node])
      return kNone;
    const uint32_t user = std::ranges::min(precedence_.users[node], {}, [&](uint32_t other) {
      return std::pair(turnOf(clusterOf_[other]), layerOf_[other]);
    });
    const Cluster& cluster = clusters_[clusterOf_[user]];
    const uint32_t height = layerOf_[cluster.root] - layerOf_[node];
    if (precedence_.gathers(user) || height > kTallestCluster ||
        layerOf_[user] - layerOf_[node] > kLongestEdgeInCluster)
      return kNone;
    const bool fits = height + 1 >= cluster.widths.size() ||
                      cluster.widths[height + 1] + footprints_[node][1] <= rowWidth_;
    return fits ? clusterOf_[user] : kNone;
  }

  void formClusters() {
    clusters_.clear();
    clusterOf_.resize(precedence_.size());
    for (const uint32_t node : std::views::reverse(precedence_.order)) {
      clusterOf_[node] = clusterToJoin(node);
      if (clusterOf_[node] == kNone) {
        clusterOf_[node] = clusters_.size();
        clusters_.push_back({.root = node});
      }
      Cluster& cluster = clusters_[clusterOf_[node]];
      const uint32_t height = layerOf_[cluster.root] - layerOf_[node];
      cluster.widths.resize(std::max<size_t>(cluster.widths.size(), height + 3));
      for (uint32_t i = 0; i < 3; ++i)
        cluster.widths[height + i] += footprints_[node][i];
    }
  }

  /// Returns the new layer of each node.
  std::vector<uint32_t> setDown() {
    formClusters();
    std::vector<uint32_t> turns(clusters_.size());
    std::iota(turns.begin(), turns.end(), 0);
    std::ranges::sort(turns, {}, [&](uint32_t cluster) { return turnOf(cluster); });
    std::vector<double> taken;
    uint32_t delay = 0;
    for (const uint32_t index : turns) {
      Cluster& cluster = clusters_[index];
      const auto takenAt = [&](size_t i) -> double& {
        return taken[layerOf_[cluster.root] + delay + 1 - i];
      };
      const auto overflows = [&](size_t i) {
        return cluster.widths[i] > 0 && takenAt(i) > 0 &&
               takenAt(i) + cluster.widths[i] > rowWidth_;
      };
      for (;; ++delay) {
        taken.resize(layerOf_[cluster.root] + delay + 2);
        if (std::ranges::none_of(std::views::iota(size_t{0}, cluster.widths.size()), overflows))
          break;
      }
      for (size_t i = 0; i < cluster.widths.size(); ++i)
        takenAt(i) += cluster.widths[i];
      cluster.delay = delay;
    }
    std::vector<uint32_t> layerOf = layerOf_;
    for (uint32_t node = 0; node < precedence_.size(); ++node)
      layerOf[node] += clusters_[clusterOf_[node]].delay;
    return layerOf;
  }

  const FlatGraph& flat_;
  const Precedence& precedence_;
  const Ranking& ranking_;
  const std::vector<uint32_t>& layerOf_;
  std::vector<Footprint> footprints_;
  double rowWidth_ = 0;
  std::vector<Cluster> clusters_;
  std::vector<uint32_t> clusterOf_;
};

} // namespace

void wrapLayers(const FlatGraph& flat, const Precedence& precedence, double rowWidth,
                Ranking& ranking) {
  assert(ranking.layerOf.size() == precedence.size() && "each node has a layer");
  if (std::isfinite(rowWidth))
    ranking.layerOf = Wrapper(flat, precedence, ranking).run(rowWidth);
}

} // namespace passwalk::layout::native
