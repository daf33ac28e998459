// The order in which blocks run, which need not be the order in which they are written.
#pragma once

#include "core/common/history/Snapshot.h"

namespace passwalk {

/// The positions of a block and of one that it branches to.
using Jump = std::pair<uint32_t, uint32_t>;

/// Returns each block's rank in reverse postorder. So a block ranks below all that it dominates.
std::vector<uint32_t> ranksOfBlocks(size_t blockCount, std::span<const Jump> jumps);

/// Returns, by id, a rank that orders each op among its siblings: by block, and then as written.
std::vector<uint32_t> ranksInFlow(const Snapshot& snapshot);

} // namespace passwalk
