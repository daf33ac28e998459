// The forms of region that are drawn in a way of their own.
#pragma once

#include "core/common/history/Snapshot.h"

namespace passwalk::model {

/// Returns the only op in a `tf_executor.island` that yields just that op's results, and `kNoOp`
/// for any other op.
OpId wrappedOp(const Snapshot& snapshot, OpId island);

/// Returns the op that an island wraps, or else `id`.
inline OpId unwrapped(const Snapshot& snapshot, OpId id) {
  const OpId inner = wrappedOp(snapshot, id);
  return inner == kNoOp ? id : inner;
}

/// Returns whether the op has so many blocks in a region that it reads best as a control-flow
/// graph.
inline bool hasControlFlowGraph(const Op& op) {
  return !op.blocks.empty() && op.blocks.size() >= op.blocks.back().region + 3;
}

} // namespace passwalk::model
