// A nested graph is laid out one box at a time. This is what an engine sees of one box, so that no
// engine needs to know of nesting.
#pragma once

#include "core/client/view/layout/Layout.h"

#include <absl/functional/function_ref.h>

#include <cmath>
#include <ranges>

namespace passwalk::layout {

constexpr double kNoHint = NAN;

/// The contents of one box: its children, whose sizes are final, and the edges among them.
struct FlatGraph {
  enum class Role : uint8_t {
    Box,
    /// A point where a trunk comes in through the top of the enclosing box (`Entry`), or leaves
    /// through its bottom (`Exit`).
    Entry,
    Exit,
  };

  struct Node {
    double width = 0;
    double height = 0;
    uint64_t key = 0;
    Role role = Role::Box;
    bool isLast = false;
    /// The box holds others, so edges meet it wherever they cross its border.
    bool isOpen = false;
    /// The x of the node's centre in the previous drawing. Only the order of hints matters.
    double hint = kNoHint;

    bool isBox() const { return role == Role::Box; }
    bool isLike(const Node& other) const {
      return std::tie(width, height, key, role, isLast, isOpen) ==
             std::tie(other.width, other.height, other.key, other.role, other.isLast, other.isOpen);
    }
  };

  struct Edge {
    uint32_t from = 0;
    uint32_t to = 0;
    /// The positions of the two ports, measured from the left side of each box.
    double fromX = 0;
    double toX = 0;
    /// Trunks are numbered from 0 within the flat graph.
    uint32_t trunk = 0;
    bool closesLoop = false;
    float labelWidth = 0;
    bool prefersStubs = false;
    /// The edge was cut inside the box that it leaves, or inside the box that it enters. It is then
    /// cut here too, and has no stub at that end.
    bool isCutBefore = false;
    bool isCutAfter = false;
    double hint = kNoHint;

    bool isCutElsewhere() const { return isCutBefore || isCutAfter; }
    auto withoutHint() const {
      return std::tie(from, to, fromX, toX, trunk, closesLoop, labelWidth, prefersStubs,
                      isCutBefore, isCutAfter);
    }
    bool isLike(const Edge& other) const { return withoutHint() == other.withoutHint(); }
  };

  std::vector<Node> nodes;
  std::vector<Edge> edges;
  /// How tall the drawing may be. It is finite if the whole nested graph must fit a page.
  double mostHeight = INFINITY;

  bool isOnPage() const { return std::isfinite(mostHeight); }

  /// Returns whether the two graphs are equal apart from their hints.
  bool isLike(const FlatGraph& other) const {
    return mostHeight == other.mostHeight &&
           std::ranges::equal(nodes, other.nodes, &Node::isLike) &&
           std::ranges::equal(edges, other.edges, &Edge::isLike);
  }
};

/// Lays one flat graph out. All that it draws must lie within `bounds`, with no box above an entry
/// or below an exit. An entry or exit whose edges are all cut is not drawn.
using FlatEngine = absl::FunctionRef<absl::StatusOr<Drawing>(const FlatGraph&)>;

/// Lays a nested graph out from the inside out, one box at a time.
absl::StatusOr<Drawing> layOutRegions(const Graph& graph, FlatEngine engine, const Task& task,
                                      Cache* cache = nullptr);

} // namespace passwalk::layout
