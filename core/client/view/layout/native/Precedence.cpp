// Derives from a flat graph's edges which boxes must lie above which: it breaks the cycles, and
// puts the exits of each natural loop below its body.

#include "core/client/view/layout/native/Precedence.h"

namespace passwalk::layout::native {
namespace {

struct Arc {
  uint32_t from;
  uint32_t to;
};

/// Lists, for each node at the end `near` of some arcs, the nodes at their end `far`.
Lists neighbours(uint32_t count, std::span<const Arc> arcs, uint32_t Arc::* near,
                 uint32_t Arc::* far) {
  Lists lists(count, arcs.size(), [&](uint32_t arc) { return arcs[arc].*near; });
  for (uint32_t node = 0; node < count; ++node)
    for (uint32_t& item : lists[node])
      item = arcs[item].*far;
  return lists;
}

/// Returns the nodes in reverse postorder, in which every arc runs forward unless it closes a
/// cycle.
std::vector<uint32_t> forwardOrder(const Lists& users) {
  std::vector<uint32_t> order;
  order.reserve(users.size());
  std::vector<bool> isSeen(users.size());
  std::vector<std::pair<uint32_t, uint32_t>> path;
  // The search starts at the first node, so that a cycle is broken at the edge that leads back to
  // where the loop is entered.
  for (uint32_t start = 0; start < users.size(); ++start) {
    if (isSeen[start])
      continue;
    isSeen[start] = true;
    path.emplace_back(start, 0);
    while (!path.empty()) {
      auto& [node, next] = path.back();
      if (next == users[node].size()) {
        order.push_back(node);
        path.pop_back();
      } else if (const uint32_t user = users[node][next++]; !isSeen[user]) {
        isSeen[user] = true;
        path.emplace_back(user, 0);
      }
    }
  }
  std::ranges::reverse(order);
  return order;
}

std::vector<uint32_t> turnsIn(std::span<const uint32_t> order) {
  std::vector<uint32_t> turn(order.size());
  for (uint32_t i = 0; i < order.size(); ++i)
    turn[order[i]] = i;
  return turn;
}

/// Replaces `arcs` with those that run forward, each once, and returns their precedence.
Precedence withoutCycles(uint32_t count, std::vector<Arc>& arcs) {
  const Lists users = neighbours(count, arcs, &Arc::from, &Arc::to);
  Precedence precedence{.order = forwardOrder(users)};
  const std::vector<uint32_t> turn = turnsIn(precedence.order);
  std::vector<uint32_t> lastProducer(count, kNone);
  arcs.clear();
  for (uint32_t node = 0; node < count; ++node)
    for (const uint32_t user : users[node])
      if (turn[node] < turn[user] && std::exchange(lastProducer[user], node) != node)
        arcs.push_back({node, user});
  precedence.producers = neighbours(count, arcs, &Arc::to, &Arc::from);
  precedence.users = neighbours(count, arcs, &Arc::from, &Arc::to);
  return precedence;
}

/// Finds the loops from the innermost outward, each by searching back from its latches to its
/// header. A loop that has been found counts as its header from then on, so the time is linear.
class LoopFinder {
public:
  LoopFinder(const Precedence& forward, std::span<const Arc> backArcs)
      : forward_(forward), latchesOf_(neighbours(forward.size(), backArcs, &Arc::to, &Arc::from)),
        turn_(turnsIn(forward.order)), outermost_(forward.size()),
        enclosing_(forward.size(), kNone), endOf_(forward.size(), kNone), count_(forward.size()) {
    std::iota(outermost_.begin(), outermost_.end(), 0);
  }

  /// Adds a node for the end of each loop, with arcs from its latches and to its exits. Returns the
  /// new number of nodes.
  uint32_t addEnds(std::vector<Arc>& arcs) {
    for (const uint32_t header : std::views::reverse(forward_.order))
      if (!latchesOf_[header].empty() && collectBody(header)) {
        endOf_[header] = count_++;
        for (const uint32_t latch : latchesOf_[header])
          arcs.push_back({latch, endOf_[header]});
      }
    for (uint32_t node = 0; node < forward_.size(); ++node) {
      // An inner loop's own latch may also be the outer one's, or leave for the outer header.
      if (endOf_[node] != kNone && enclosing_[node] != kNone && endOf_[enclosing_[node]] != kNone)
        arcs.push_back({endOf_[node], endOf_[enclosing_[node]]});
      for (const uint32_t user : forward_.users[node])
        if (const uint32_t left = outermostLeft(node, user); left != kNone)
          arcs.push_back({endOf_[left], user});
    }
    return count_;
  }

private:
  uint32_t find(uint32_t node) {
    while (outermost_[node] != node)
      node = outermost_[node] = outermost_[outermost_[node]];
    return node;
  }

  /// Returns whether the header leads to all of the loop's body. Other edges may come into a loop
  /// that is entered at its header, as the values of earlier blocks do.
  bool collectBody(uint32_t header) {
    const auto isEarlier = [&](uint32_t node) { return turn_[find(node)] < turn_[header]; };
    const bool isEntered = !forward_.producers[header].empty();
    bool isNatural = true;
    std::vector<uint32_t> waiting(latchesOf_[header].begin(), latchesOf_[header].end());
    while (!waiting.empty()) {
      const uint32_t node = find(waiting.back());
      waiting.pop_back();
      if (node == header)
        continue;
      const std::span<const uint32_t> producers = forward_.producers[node];
      if (isEarlier(node)) {
        isNatural &= isEntered;
        continue;
      }
      isNatural &= !std::ranges::all_of(producers, isEarlier);
      outermost_[node] = enclosing_[node] = header;
      waiting.insert(waiting.end(), producers.begin(), producers.end());
    }
    return isNatural && std::ranges::none_of(latchesOf_[header], isEarlier);
  }

  /// Returns the header of the outermost loop that an arc leaves, or `kNone`. It climbs from both
  /// ends to the loop around them both, and gives up in a very deep nest.
  uint32_t outermostLeft(uint32_t from, uint32_t to) const {
    constexpr int kMostSteps = 64;
    uint32_t left = kNone;
    for (int step = 0; step < kMostSteps; ++step) {
      if (from == to || from == kNone)
        return left;
      if (to != kNone && turn_[to] > turn_[from]) {
        to = enclosing_[to];
      } else {
        left = endOf_[from] != kNone ? from : left;
        from = enclosing_[from];
      }
    }
    return kNone;
  }

  const Precedence& forward_;
  const Lists latchesOf_;
  const std::vector<uint32_t> turn_;
  /// The union-find forest, whose roots are the headers of the outermost loops so far.
  std::vector<uint32_t> outermost_;
  /// The header of the innermost loop around each node, other than the node's own.
  std::vector<uint32_t> enclosing_;
  std::vector<uint32_t> endOf_;
  uint32_t count_;
};

} // namespace

Precedence precedenceOf(const FlatGraph& flat) {
  std::vector<Arc> arcs;
  std::vector<Arc> backArcs;
  arcs.reserve(flat.edges.size());
  for (const FlatGraph::Edge& edge : flat.edges)
    if (flat.nodes[edge.from].isBox() && flat.nodes[edge.to].isBox())
      (edge.closesLoop ? backArcs : arcs).push_back({edge.from, edge.to});
  Precedence forward = withoutCycles(flat.nodes.size(), arcs);
  if (backArcs.empty())
    return forward;
  const uint32_t count = LoopFinder(forward, backArcs).addEnds(arcs);
  return withoutCycles(count, arcs);
}

} // namespace passwalk::layout::native
