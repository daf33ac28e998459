// Chooses the edges that are drawn as two stubs: the very long ones, and those whose lanes would
// push the boxes apart.

#include "core/client/view/layout/native/Layered.h"

namespace passwalk::layout::native {
namespace {

/// At most this many trunks both run on from the border of a box and have a stub there.
constexpr size_t kMostStubsAtBorder = 4;

class Cutter {
public:
  Cutter(const FlatGraph& flat, const Ranking& ranking, uint32_t mostLanes)
      : flat_(flat), layerOf_(ranking.layerOf), mostLanes_(mostLanes), lanesIn_(ranking.layerCount),
        firstFreeLayer_(flat.edges.size(), kNone), isCut_(flat.edges.size(), true) {}

  /// Short edges get their lanes first, until a layer or the whole drawing has enough of them.
  std::vector<bool> run() {
    const Lists bySpan(kLongestWholeSpan + 1, flat_.edges.size(), [&](uint32_t index) {
      const FlatGraph::Edge& edge = flat_.edges[index];
      if (edge.isCutElsewhere())
        return kNone;
      // A loop is known by its back edge, which therefore comes first, however long it is.
      if (edge.closesLoop)
        return uint32_t{0};
      return spanOf(edge) > longestWholeSpan(edge) ? kNone : spanOf(edge);
    });
    const uint32_t longest = chooseLongestSpan();
    for (uint32_t span = 0; span <= longest; ++span)
      for (const uint32_t edge : bySpan[span])
        isCut_[edge] = !takeLanes(flat_.edges[edge]);
    clearBorder();
    return std::move(isCut_);
  }

private:
  uint32_t spanOf(const FlatGraph::Edge& edge) const {
    return std::abs(int64_t{layerOf_[edge.to]} - layerOf_[edge.from]);
  }

  /// Returns the longest span that leaves about as many lanes as there are nodes.
  uint32_t chooseLongestSpan() const {
    uint32_t longest = kLongestWholeSpan;
    for (; longest > kShortestCutSpan; longest /= 2) {
      std::vector<uint32_t> lanes(flat_.edges.size());
      for (const FlatGraph::Edge& edge : flat_.edges)
        if (const uint32_t span = spanOf(edge);
            span > 0 && !edge.isCutElsewhere() && span <= std::min(longest, longestWholeSpan(edge)))
          lanes[edge.trunk] = std::max(lanes[edge.trunk], span - 1);
      if (std::reduce(lanes.begin(), lanes.end(), size_t{0}) <= flat_.nodes.size() * 3 / 2 + 200)
        break;
    }
    return longest;
  }

  /// Reserves the lanes that an edge needs beyond those of its trunk, if there is room. A point on
  /// the border counts as a lane.
  bool takeLanes(const FlatGraph::Edge& edge) {
    const bool runsDown = layerOf_[edge.from] < layerOf_[edge.to];
    const bool meetsBorder = !flat_.nodes[edge.from].isBox() || !flat_.nodes[edge.to].isBox();
    uint32_t first = layerOf_[edge.to];
    uint32_t end = layerOf_[edge.from] + 1;
    if (runsDown) {
      first = firstFreeLayer_[edge.trunk] != kNone
                  ? firstFreeLayer_[edge.trunk]
                  : layerOf_[edge.from] + flat_.nodes[edge.from].isBox();
      end = std::max(first, layerOf_[edge.to] + !flat_.nodes[edge.to].isBox());
    }
    // The stubs of a short edge take more room than its lane, unless very many form a block.
    const bool isShort = spanOf(edge) <= kShortestCutSpan && !meetsBorder;
    const std::span lanes = std::span(lanesIn_).subspan(first, end - first);
    if (lanes.size() > 4 * kLongestWholeSpan || std::ranges::any_of(lanes, [&](uint32_t count) {
          return count >= (isShort ? 2 * mostLanes_ : mostLanes_);
        }))
      return false;
    for (uint32_t& count : lanes)
      ++count;
    if (runsDown)
      firstFreeLayer_[edge.trunk] = end;
    return true;
  }

  /// The stubs of entries stand in one row. Where they would be many, their trunks are cut wholly,
  /// which moves those stubs out to the boxes that the trunks come from.
  void clearBorder() {
    std::vector<bool> runsOn(flat_.nodes.size());
    std::vector<bool> hasStub(flat_.nodes.size());
    for (uint32_t edge = 0; edge < flat_.edges.size(); ++edge)
      if (const uint32_t from = flat_.edges[edge].from; !flat_.nodes[from].isBox())
        (isCut_[edge] ? hasStub : runsOn)[from] = true;
    size_t stubs = 0;
    for (uint32_t node = 0; node < flat_.nodes.size(); ++node)
      if (runsOn[node] && hasStub[node] && ++stubs > kMostStubsAtBorder)
        runsOn[node] = false;
    for (uint32_t edge = 0; edge < flat_.edges.size(); ++edge)
      if (const uint32_t from = flat_.edges[edge].from; !flat_.nodes[from].isBox() && !runsOn[from])
        isCut_[edge] = true;
  }

  const FlatGraph& flat_;
  const std::vector<uint32_t>& layerOf_;
  uint32_t mostLanes_;
  std::vector<uint32_t> lanesIn_;
  /// For each trunk, the first layer below those in which it has lanes.
  std::vector<uint32_t> firstFreeLayer_;
  std::vector<bool> isCut_;
};

} // namespace

std::vector<bool> chooseCuts(const FlatGraph& flat, const Ranking& ranking, uint32_t mostLanes) {
  return Cutter(flat, ranking, mostLanes).run();
}

} // namespace passwalk::layout::native
