#pragma once

#include "core/client/view/layout/Cache.h"

#include <doctest/doctest.h>

#include <random>

namespace passwalk::layout {

inline uint32_t addNode(Graph& graph, uint32_t parent = kNone, double width = 80) {
  graph.nodes.push_back({parent, width, 40, graph.nodes.size()});
  return graph.nodes.size() - 1;
}

/// Into operand `slot` of `slots`.
inline void addEdge(Graph& graph, uint32_t from, uint32_t to, int slot = 0, int slots = 1) {
  graph.edges.push_back({.from = from,
                         .to = to,
                         .toPort = {.share = (slot + 0.5F) / slots},
                         .trunk = from,
                         .labelWidth = 30});
}

inline Drawing drawn(const Graph& graph, const Options& options = {}, Cache* memory = nullptr) {
  absl::StatusOr<Drawing> drawing = layOut(graph, options, Task(), memory);
  REQUIRE(drawing.ok());
  return *std::move(drawing);
}

inline Graph chain(uint32_t length) {
  Graph graph;
  addNode(graph);
  for (uint32_t i = 1; i < length; ++i)
    addEdge(graph, i - 1, addNode(graph, kNone, 60 + 20 * (i % 3)), 0, 2);
  return graph;
}

struct Shape {
  uint32_t nodes = 40;
  bool nests = false;
  bool hasCycles = false;
};

/// Like IR: most operands are recent values, and a few come from far back.
inline Graph randomGraph(uint32_t seed, Shape shape) {
  std::mt19937 random(seed);
  Graph graph;
  std::vector<uint32_t> open{kNone};
  std::vector<uint32_t> leaves;
  for (uint32_t i = 0; i < shape.nodes; ++i) {
    if (shape.nests && open.size() > 1 && leaves.back() > open.back() && random() % 5 == 0)
      open.pop_back();
    const uint32_t node = addNode(graph, open.back(), 40 + 2 * (random() % 60));
    const int operands = leaves.empty() ? 0 : static_cast<int>(random() % 4);
    for (int slot = 0; slot < operands; ++slot) {
      const size_t reach = random() % 6 == 0 ? leaves.size() : std::min<size_t>(leaves.size(), 4);
      addEdge(graph, leaves.rbegin()[random() % reach], node, slot, operands);
    }
    if (shape.nests && !leaves.empty() && i + 1 < shape.nodes && random() % 7 == 0)
      open.push_back(node);
    else
      leaves.push_back(node);
  }
  for (uint32_t i = 0; shape.hasCycles && i < shape.nodes / 8; ++i) {
    addEdge(graph, leaves[random() % leaves.size()], leaves[random() % leaves.size()]);
    graph.edges.back().closesLoop = random() % 2 == 0;
  }
  return graph;
}

} // namespace passwalk::layout
