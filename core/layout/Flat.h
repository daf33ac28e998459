#pragma once

#include "core/layout/Layout.h"

#include <absl/functional/function_ref.h>

namespace passwalk::layout {

/// The inside of one box: its children, with their sizes settled, and the edges among them.
struct FlatGraph {
  enum class Role : uint8_t {
    Box,
    /// A point where a trunk comes in through the top of the enclosing box, or leaves by the
    /// bottom.
    Entry,
    Exit,
  };

  struct Node {
    double width = 0;
    double height = 0;
    uint64_t key = 0;
    Role role = Role::Box;
  };

  struct Edge {
    uint32_t from = 0;
    uint32_t to = 0;
    /// From the left side of each box.
    double fromX = 0;
    double toX = 0;
    /// Trunks are numbered from 0 within the flat graph.
    uint32_t trunk = 0;
    bool closesLoop = false;
    float labelWidth = 0;
  };

  std::vector<Node> nodes;
  std::vector<Edge> edges;
};

/// Everything lies within `bounds`, with no box above an entry or below an exit.
using FlatEngine = absl::FunctionRef<absl::StatusOr<Drawing>(const FlatGraph&)>;

/// Lays a nested graph out from the inside out, one box at a time.
absl::StatusOr<Drawing> layOutRegions(const Graph& graph, FlatEngine engine, const Task& task);

} // namespace passwalk::layout
