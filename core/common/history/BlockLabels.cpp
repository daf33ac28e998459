#include "core/common/history/BlockLabels.h"

#include "core/common/support/Strings.h"

#include <algorithm>
#include <cassert>

namespace passwalk {

Text labelOfBlock(const Op& owner, uint32_t block) {
  // A pass that fails can leave a branch to a block that is no longer there.
  if (block >= owner.blocks.size())
    return Text(cat("^bb", block));
  const auto entry =
      std::ranges::lower_bound(owner.blocks, owner.blocks[block].region, {}, &Block::region);
  return Text(cat("^bb", block - (entry - owner.blocks.begin())));
}

uint64_t identityOfBlock(const Op& owner, uint32_t block) {
  assert(block < owner.blocks.size() && "the block must exist");
  uint64_t hash = owner.blocks[block].region;
  for (const char letter : labelOfBlock(owner, block).view())
    hash = mixed(hash, letter);
  return hash;
}

} // namespace passwalk
