// A block is known by its region and its label. Its position shifts when an earlier block comes or
// goes.
#pragma once

#include "core/common/history/Op.h"

namespace passwalk {

/// Returns the label of the block at a position, with its `^`. A block whose record has none gets
/// the one that MLIR would print.
Text labelOfBlock(std::span<const Block> blocks, uint32_t block);
inline Text labelOfBlock(const Op& owner, uint32_t block) {
  return labelOfBlock(owner.blocks, block);
}

/// Gives a label to each block that has none, or that of an earlier block in its region. An entry
/// gets `^bb0` if that is free. Any other gets a number above all in its region, now or `formerly`.
void completeLabels(std::span<Block> blocks, std::span<const Block> formerly = {});

/// Returns a number that tells a block from the others of its owner, and that it keeps from step to
/// step. It is the same in every process.
uint64_t identityOfBlock(const Op& owner, uint32_t block);

} // namespace passwalk
