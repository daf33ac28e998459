#pragma once

#include "core/passes/sdy/Stages.h"
#include "core/sharding/Network.h"

namespace passwalk::sdy {

/// A module as propagation sees it, and the way back to the IR.
struct Wiring {
  sharding::Network network;
  /// For each tensor. A result of `@main` has no value.
  std::vector<mlir::Value> values;
  std::vector<Slot> slots;
  /// For each junction.
  std::vector<mlir::Operation*> ops;
};

/// Edges, which Shardy adds to the IR as ops, are junctions only.
Wiring wireUp(Job& job);

} // namespace passwalk::sdy
