#pragma once

#include "core/common/history/Snapshot.h"

namespace passwalk {

/// A snapshot as the matcher sees it: its ops in the order of the text, each with hashes of itself
/// and of its surroundings. No hash depends on ids, value names or the order of ops.
struct MatchGraph {
  static constexpr uint32_t kNone = UINT32_MAX;

  /// One end of a data edge. `position` is that of the value at its definition, or of the operand
  /// at its user.
  struct End {
    uint32_t node = kNone;
    uint32_t position = 0;
  };

  struct Node {
    OpId id = kNoOp;
    const Op* op = nullptr;
    uint32_t parent = kNone;
    uint32_t lastChild = kNone;
    uint32_t block = 0;
    uint64_t name = 0;
    /// A hash of the op's name, attributes and types.
    uint64_t label = 0;
    /// A hash of the symbols around the op, its own included.
    uint64_t scope = 0;
    /// Hashes of the op's label with all that it is computed from, and with all that is computed
    /// from it.
    uint64_t upstream = 0;
    uint64_t downstream = 0;
  };

  /// Two graphs can be compared only if both use the digests of their ops, or neither does.
  MatchGraph(const Snapshot& snapshot, bool usesDigests);

  /// Edges are followed through the ops that only hand a value out of a region, so that wrapping
  /// an op changes nothing about it. Control edges are left out.
  std::span<const End> inputsOf(uint32_t node) const {
    return std::span(inputs_).subspan(firstInput_[node], firstInput_[node + 1] - firstInput_[node]);
  }
  std::span<const End> usersOf(uint32_t node) const {
    return std::span(users_).subspan(firstUser_[node], firstUser_[node + 1] - firstUser_[node]);
  }

  std::vector<Node> nodes;

private:
  void listNodes(const Snapshot& snapshot, bool usesDigests);
  void listEdges(const Snapshot& snapshot);
  void hashSurroundings();
  /// Returns the terminator whose operands are the op's results, or null if it has none.
  const Op* yieldOf(uint32_t node) const;
  End originOf(ValueRef value) const;

  std::vector<uint32_t> nodeOfId_;
  std::vector<End> inputs_;
  std::vector<End> users_;
  std::vector<uint32_t> firstInput_;
  std::vector<uint32_t> firstUser_;
};

} // namespace passwalk
