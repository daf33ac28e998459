#include "core/client/view/scene/Pairing.h"

#include "core/common/diff/Origins.h"

#include <cassert>
#include <ranges>

namespace passwalk {
namespace {

using layout::kNone;

class NodePairer {
public:
  NodePairer(const Scene& scene, const layout::Graph& graph)
      : scene_(scene), nodes_(scene.nodes), graph_(graph), partners_(nodes_.size(), kNone),
        depths_(nodes_.size()), isEntered_(nodes_.size()) {
    for (uint32_t index = 0; index < nodes_.size(); ++index) {
      depths_[index] = parentOf(index) == kNone ? 0 : depths_[parentOf(index)] + 1;
      for (uint32_t holder = parentOf(index); holder != nodes_[index].parent;
           holder = parentOf(holder))
        isEntered_[holder] = true;
    }
  }

  std::vector<uint32_t> run() {
    // Holders are paired before their contents. On each level replacements come before ops that
    // moved, and last come the boxes that have only their position to go by.
    std::vector<std::vector<PerSide<uint32_t>>> candidates(std::ranges::max(depths_) + 1);
    for (const Derivation& link : links()) {
      const PerSide<uint32_t> pair{loneNodeOf(link.from, Side::Before),
                                   loneNodeOf(link.to, Side::After)};
      if (pair.before != kNone && pair.after != kNone)
        candidates[std::min(depths_[pair.before], depths_[pair.after])].push_back(pair);
    }
    std::vector<std::vector<uint32_t>> levels(candidates.size());
    for (uint32_t index = 0; index < nodes_.size(); ++index)
      if (isLone(index))
        levels[depths_[index]].push_back(index);
    for (size_t depth = 0; depth < levels.size(); ++depth) {
      for (const PerSide<uint32_t> pair : candidates[depth])
        pairOutermost(pair);
      pairByPosition(levels[depth]);
    }
    breakCycles();
    for (uint32_t index = 0; index < nodes_.size(); ++index)
      if (partners_[index] != kNone && !areSiblings(index, partners_[index]))
        split(index);
    return std::move(partners_);
  }

private:
  uint32_t parentOf(uint32_t index) const { return graph_.nodes[index].parent; }
  bool isLone(uint32_t index) const {
    return nodes_[index].shown.before != nodes_[index].shown.after;
  }
  bool isFree(uint32_t index) const {
    return index != kNone && isLone(index) && partners_[index] == kNone && !isEntered_[index];
  }
  uint32_t slotOf(uint32_t index) const {
    return index == kNone ? kNone : std::min(index, partners_[index]);
  }
  bool areSiblings(uint32_t one, uint32_t other) const {
    return slotOf(parentOf(one)) == slotOf(parentOf(other));
  }

  void join(uint32_t one, uint32_t other) {
    assert(nodes_[one].shown != nodes_[other].shown && "a place holds one box of each side");
    partners_[one] = other;
    partners_[other] = one;
  }
  void split(uint32_t index) { partners_[std::exchange(partners_[index], kNone)] = kNone; }

  /// An op that is only a row in its user's box has no place to pass on.
  uint32_t loneNodeOf(OpId op, Side side) const {
    const uint32_t index = scene_.indexOfNode(scene_.find(op, side));
    if (index == kNone || !isLone(index))
      return kNone;
    const SceneNode& node = nodes_[index];
    return !node.standsForOp() || node.op == op || node.frame == op ? index : kNone;
  }

  /// Returns the replacements among the ops that are drawn, and then each op with two nodes.
  std::vector<Derivation> links() const {
    Diff diff = scene_.subject.diff();
    std::vector<Change> drawn;
    for (const Change& change : diff.changes)
      if (const Side side = change.removed ? Side::Before : Side::After;
          change.added || change.removed ? loneNodeOf(change.op, side) != kNone
                                         : scene_.find(change.op, side) != nullptr)
        drawn.push_back(change);
    diff.changes = drawn;
    std::vector<Derivation> found = findOrigins(diff);
    for (const SceneNode& node : nodes_)
      if (node.standsForOp() && !node.shown.after)
        found.push_back({node.op, node.op});
    return found;
  }

  /// If one of the two lies deeper, the box that came or went around it takes its part.
  void pairOutermost(PerSide<uint32_t> pair) {
    while (isFree(pair.before) && isFree(pair.after)) {
      if (areSiblings(pair.before, pair.after))
        return join(pair.before, pair.after);
      uint32_t& deeper = depths_[pair.before] > depths_[pair.after] ? pair.before : pair.after;
      deeper = parentOf(deeper);
    }
  }

  /// Pairs the arguments, blocks, scopes and terminators of one place in their order.
  void pairByPosition(std::span<const uint32_t> level) {
    using Kind = SceneNode::Kind;
    absl::flat_hash_map<std::pair<uint32_t, Kind>, PerSide<std::vector<uint32_t>>> waiting;
    for (const uint32_t index : level)
      if (const SceneNode& node = nodes_[index];
          isFree(index) && (!node.standsForOp() || node.kind == Kind::Terminator))
        waiting[{slotOf(parentOf(index)), node.kind}][node.latestSide()].push_back(index);
    for (auto& [place, sides] : waiting) {
      for (const Side side : kBothSides)
        std::ranges::sort(sides[side], {},
                          [&](uint32_t index) { return std::pair(nodes_[index].index, index); });
      for (size_t i = 0; i < std::min(sides.before.size(), sides.after.size()); ++i)
        join(sides.before[i], sides.after[i]);
    }
  }

  /// Sorts the nodes topologically, where the two of a pair wait for each other. When all that are
  /// left are waiting, the sides disagree on an order, and a pair is split.
  void breakCycles() {
    std::vector<std::vector<uint32_t>> users(nodes_.size());
    std::vector<uint32_t> missing(nodes_.size());
    for (const layout::Edge& edge : graph_.edges) {
      uint32_t from = edge.from;
      uint32_t to = edge.to;
      while (parentOf(from) != parentOf(to)) {
        uint32_t& deeper = depths_[from] > depths_[to] ? from : to;
        deeper = parentOf(deeper);
      }
      if (from != to && !edge.closesLoop) {
        users[from].push_back(to);
        ++missing[to];
      }
    }
    std::vector<bool> isReady(nodes_.size());
    std::vector<uint32_t> released;
    std::vector<uint32_t> waiting;
    const auto arrive = [&](uint32_t index) {
      if (isReady[index])
        return;
      isReady[index] = true;
      if (partners_[index] == kNone)
        released.push_back(index);
      else if (isReady[partners_[index]])
        released.insert(released.end(), {index, partners_[index]});
      else
        waiting.push_back(index);
    };
    for (uint32_t index = 0; index < nodes_.size(); ++index)
      if (missing[index] == 0)
        arrive(index);
    for (uint32_t unseen = 0; unseen < nodes_.size();) {
      if (!released.empty()) {
        const uint32_t index = released.back();
        released.pop_back();
        for (const uint32_t user : users[index])
          if (--missing[user] == 0)
            arrive(user);
      } else if (!waiting.empty()) {
        const uint32_t index = waiting.back();
        waiting.pop_back();
        if (!isReady[partners_[index]]) {
          split(index);
          released.push_back(index);
        }
      } else {
        // What remains has a cycle of its own, which is entered at its first node.
        arrive(unseen++);
      }
    }
  }

  const Scene& scene_;
  const std::vector<SceneNode>& nodes_;
  const layout::Graph& graph_;
  std::vector<uint32_t> partners_;
  std::vector<uint32_t> depths_;
  /// Such a region holds boxes of the other side, which must not seem to lie in its partner.
  std::vector<bool> isEntered_;
};

} // namespace

std::vector<uint32_t> pairReplacedNodes(const Scene& scene, const layout::Graph& graph) {
  assert(!scene.nodes.empty() && scene.nodes.size() == graph.nodes.size() &&
         "the graph must have a node for each box");
  return NodePairer(scene, graph).run();
}

bool enterNewRegions(const Scene& scene, std::span<const uint32_t> partners, layout::Graph& graph) {
  const std::vector<SceneNode>& nodes = scene.nodes;
  absl::flat_hash_map<BoxKey, uint32_t> later;
  for (uint32_t index = 0; index < nodes.size(); ++index)
    if (!nodes[index].shown.before)
      later[nodes[index].key] = index;
  const auto isMereWrapper = [&](uint32_t index) {
    return index != kNone && !nodes[index].shown.before &&
           (partners[index] == kNone || later.contains(nodes[partners[index]].key));
  };
  bool hasMoved = false;
  for (uint32_t index = 0; index < nodes.size(); ++index) {
    const auto twin = nodes[index].shown.after ? later.end() : later.find(nodes[index].key);
    if (twin == later.end())
      continue;
    const uint32_t inner = nodes[twin->second].parent;
    uint32_t outer = inner;
    while (isMereWrapper(outer))
      outer = nodes[outer].parent;
    if (outer != inner && outer == nodes[index].parent && inner < index) {
      graph.nodes[index].parent = inner;
      hasMoved = true;
    }
  }
  return hasMoved;
}

} // namespace passwalk
