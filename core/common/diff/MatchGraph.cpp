#include "core/common/diff/MatchGraph.h"

#include <absl/hash/hash.h>

#include <cassert>
#include <numeric>

namespace passwalk {
namespace {

uint64_t hashOfShown(const Op& op) {
  uint64_t hash = absl::HashOf(op.name);
  for (const Attribute& attribute : op.attributes)
    hash += absl::HashOf(attribute.name, attribute.text, attribute.digest);
  for (const Value& result : op.results())
    hash = absl::HashOf(hash, result.type);
  return hash;
}

} // namespace

MatchGraph::MatchGraph(const Snapshot& snapshot, bool usesDigests)
    : nodeOfId_(snapshot.idLimit(), kNone) {
  listNodes(snapshot, usesDigests);
  listEdges(snapshot);
  hashSurroundings();
}

void MatchGraph::listNodes(const Snapshot& snapshot, bool usesDigests) {
  static const Text symbolName("sym_name");
  nodes.reserve(snapshot.opCount());
  for (const OpId id : snapshot.preorder()) {
    const Op& op = snapshot.op(id);
    Node node{
        .id = id, .op = &op, .block = snapshot.place(id).block, .name = absl::HashOf(op.name)};
    nodeOfId_[indexOf(id)] = nodes.size();
    if (id != kRootOp) {
      node.parent = nodeOfId_[indexOf(snapshot.parent(id))];
      assert(node.parent != kNone && "a parent comes before its children");
      node.scope = nodes[node.parent].scope;
      nodes[node.parent].lastChild = nodes.size();
    }
    node.label = usesDigests ? op.digest : hashOfShown(op);
    for (const Attribute& attribute : op.attributes)
      if (attribute.name == symbolName && id != kRootOp)
        node.scope = absl::HashOf(node.scope, attribute.text);
    nodes.push_back(node);
  }
}

const Op* MatchGraph::yieldOf(uint32_t node) const {
  const Node& holder = nodes[node];
  if (holder.op->blocks.size() != 1 || holder.op->resultCount == 0 || holder.lastChild == kNone)
    return nullptr;
  const Op* last = nodes[holder.lastChild].op;
  return last->isTerminator ? last : nullptr;
}

MatchGraph::End MatchGraph::originOf(ValueRef value) const {
  // A value can be handed through any number of islands, and following all would be quadratic.
  constexpr int kMaxHops = 8;
  End origin;
  for (int hop = 0; hop <= kMaxHops; ++hop) {
    if (indexOf(value.owner) >= nodeOfId_.size() || nodeOfId_[indexOf(value.owner)] == kNone)
      break;
    origin = {nodeOfId_[indexOf(value.owner)], value.index};
    const Op* yield = yieldOf(origin.node);
    if (!yield ||
        value.index >= std::min<size_t>(nodes[origin.node].op->resultCount, yield->operands.size()))
      break;
    value = yield->operands[value.index];
  }
  return origin;
}

void MatchGraph::listEdges(const Snapshot& snapshot) {
  firstUser_.assign(nodes.size() + 2, 0);
  const auto isUse = [&](uint32_t user) {
    return nodes[user].parent == kNone || yieldOf(nodes[user].parent) != nodes[user].op;
  };
  for (uint32_t node = 0; node < nodes.size(); ++node) {
    firstInput_.push_back(inputs_.size());
    for (const ValueRef operand : nodes[node].op->operands)
      if (const End origin = originOf(operand);
          origin.node != kNone && !snapshot.value(operand).isControl()) {
        inputs_.push_back(origin);
        firstUser_[origin.node + 2] += isUse(node);
      }
  }
  firstInput_.push_back(inputs_.size());

  std::partial_sum(firstUser_.begin(), firstUser_.end(), firstUser_.begin());
  users_.resize(firstUser_.back());
  for (uint32_t node = 0; node < nodes.size(); ++node) {
    const std::span<const End> inputs = inputsOf(node);
    for (uint32_t position = 0; isUse(node) && position < inputs.size(); ++position)
      users_[firstUser_[inputs[position].node + 1]++] = {node, position};
  }
}

// Hashes flow down the text in one sweep and up it in another. A neighbour that is not hashed yet
// closes a cycle, and counts by its label alone.
void MatchGraph::hashSurroundings() {
  assert(firstInput_.size() == nodes.size() + 1 && "the edges must have been listed");
  for (uint32_t node = 0; node < nodes.size(); ++node) {
    uint64_t upstream = nodes[node].label;
    for (const auto [source, position] : inputsOf(node)) {
      const Node& origin = nodes[source];
      const bool isArgument = position >= origin.op->resultCount;
      upstream = isArgument ? absl::HashOf(upstream, origin.name, position - origin.op->resultCount)
                            : absl::HashOf(upstream, source < node ? origin.upstream : origin.label,
                                           position);
    }
    nodes[node].upstream = upstream;
  }
  for (uint32_t node = nodes.size(); node-- > 0;) {
    uint64_t downstream = nodes[node].label;
    for (const auto [user, position] : usersOf(node))
      downstream += absl::HashOf(user > node ? nodes[user].downstream : nodes[user].label, position,
                                 inputsOf(user)[position].position);
    nodes[node].downstream = downstream;
  }
}

} // namespace passwalk
