#pragma once

#include "core/client/view/layout/native/Layered.h"

namespace passwalk::layout::native {

/// Says which boxes must lie above which. It has no cycle. The flat graph's nodes keep their
/// numbers, and after them comes one node without a box for the end of each loop.
struct Precedence {
  /// Every node comes after those that must lie above it.
  std::vector<uint32_t> order;
  /// The nodes that must lie directly above each node, and those that must lie directly below it.
  Lists producers;
  Lists users;

  uint32_t size() const { return order.size(); }

  /// A node with more neighbours than this on one side cannot stand beside them all.
  static constexpr size_t kMostNeighbours = 8;
  /// Returns whether the node has very many producers, as the return of a training step does.
  bool gathers(uint32_t node) const { return producers[node].size() > kMostNeighbours; }
  /// Returns whether the node has very many users, as a learning rate does.
  bool scatters(uint32_t node) const { return users[node].size() > kMostNeighbours; }
};

/// Follows the edges between boxes, apart from those that close a cycle. Where a loop's header
/// leads to all of its body, all that it exits to must also lie below the whole loop.
Precedence precedenceOf(const FlatGraph& flat);

} // namespace passwalk::layout::native
