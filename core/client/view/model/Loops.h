// The control flow among the blocks of one op, and the loops in it.
#pragma once

#include "core/common/history/Snapshot.h"

namespace passwalk::model {

constexpr uint32_t kNoLoop = UINT32_MAX;

struct Loop {
  /// If the loop can be entered at several blocks, this is the one that is reached first.
  uint32_t header = 0;
  /// This is a position in `ControlFlow::loops`, or `kNoLoop`.
  uint32_t parent = kNoLoop;
  /// This counts the header, and the blocks of inner loops too.
  uint32_t blockCount = 0;
};

/// Blocks are given by their positions in the owner's `blocks`.
struct ControlFlow {
  std::vector<std::vector<uint32_t>> successors;
  /// A parent comes before its children.
  std::vector<Loop> loops;
  /// The innermost loop of each block, or `kNoLoop`.
  std::vector<uint32_t> loopOfBlock;
  /// All blocks: each region in reverse post-order, but with the blocks of a loop together and its
  /// header first. Those that cannot be reached come last.
  std::vector<uint32_t> order;
  /// The position of each block in `order`.
  std::vector<uint32_t> rankOfBlock;

  bool isHeader(uint32_t block) const {
    return loopOfBlock[block] != kNoLoop && loops[loopOfBlock[block]].header == block;
  }
  /// Returns whether a branch goes to the header of a loop that it is in. Without such branches the
  /// graph has no cycle.
  bool isBackEdge(uint32_t from, uint32_t to) const;
};

/// Takes time nearly in proportion to the owner's children and their successors.
ControlFlow controlFlowOf(const Snapshot& snapshot, OpId owner);

} // namespace passwalk::model
