// Finds the edges that may share a lane because they end at one port, as the values do that a
// closed backward pass takes from the forward pass. Such a lane never forks, so it misleads nobody.

#include "core/client/view/layout/native/Layered.h"

#include <map>

namespace passwalk::layout::native {

Buses findBuses(const FlatGraph& flat, const Ranking& ranking, const std::vector<bool>& isCut) {
  if (!flat.isOnPage())
    return {};
  const auto lanesOf = [&](uint32_t edge) -> int64_t {
    if (edge == kNone || isCut[edge])
      return 0;
    const FlatGraph::Edge& given = flat.edges[edge];
    return std::max<int64_t>(0,
                             int64_t{ranking.layerOf[given.to]} - ranking.layerOf[given.from] - 1);
  };

  // Only a trunk's longest edge needs lanes of its own, and only below the second longest.
  std::vector<std::array<uint32_t, 2>> longest(flat.edges.size(), {kNone, kNone});
  for (uint32_t edge = 0; edge < flat.edges.size(); ++edge) {
    auto& [first, second] = longest[flat.edges[edge].trunk];
    if (lanesOf(edge) > lanesOf(first))
      second = std::exchange(first, edge);
    else if (lanesOf(edge) > lanesOf(second))
      second = edge;
  }

  struct Candidate {
    std::vector<uint32_t> edges;
    int64_t lanesSaved = 0;
  };
  std::map<std::pair<uint32_t, double>, Candidate> byPort;
  for (const auto [first, second] : longest)
    if (lanesOf(first) > lanesOf(second)) {
      Candidate& candidate = byPort[{flat.edges[first].to, flat.edges[first].toX}];
      candidate.edges.push_back(first);
      candidate.lanesSaved += lanesOf(first) - lanesOf(second);
    }

  Buses buses;
  for (auto& [port, candidate] : byPort) {
    std::ranges::sort(candidate.edges, {},
                      [&](uint32_t edge) { return std::pair(-lanesOf(edge), edge); });
    // Edges that join a lane must come over to it, which only a clear saving is worth.
    if (candidate.lanesSaved > 2 * lanesOf(candidate.edges.front()))
      buses.push_back(std::move(candidate.edges));
  }
  return buses;
}

} // namespace passwalk::layout::native
