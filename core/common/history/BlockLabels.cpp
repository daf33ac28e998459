#include "core/common/history/BlockLabels.h"

#include "core/common/support/Strings.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <cassert>

namespace passwalk {

namespace {

Text numberedLabel(uint64_t number) {
  static const Text first("^bb0");
  return number == 0 ? first : Text(cat("^bb", number));
}

} // namespace

Text labelOfBlock(std::span<const Block> blocks, uint32_t block) {
  // A pass that fails can leave a branch to a block that is no longer there.
  if (block >= blocks.size())
    return numberedLabel(block);
  if (!blocks[block].label.empty())
    return blocks[block].label;
  const auto entry = std::ranges::lower_bound(blocks, blocks[block].region, {}, &Block::region);
  return numberedLabel(block - (entry - blocks.begin()));
}

void completeLabels(std::span<Block> blocks, std::span<const Block> formerly) {
  if (blocks.size() <= 1) {
    for (Block& block : blocks)
      block.label = labelOfBlock(blocks, 0);
    return;
  }
  absl::flat_hash_map<uint32_t, uint64_t> highest;
  for (const std::span<const Block> list : {std::span<const Block>(blocks), formerly})
    for (const Block& block : list) {
      llvm::StringRef label = block.label.view();
      if (uint32_t number = 0; label.consume_front("^bb") && !label.getAsInteger(10, number))
        highest[block.region] = std::max<uint64_t>(highest[block.region], number);
    }
  absl::flat_hash_set<std::pair<uint32_t, Text>> taken;
  for (Block& block : blocks)
    if (!taken.emplace(block.region, block.label).second)
      block.label = Text();
  for (size_t index = 0; index < blocks.size(); ++index) {
    Block& block = blocks[index];
    const bool isEntry = index == 0 || blocks[index - 1].region != block.region;
    for (bool mayBeFirst = isEntry; block.label.empty(); mayBeFirst = false)
      if (const Text label = numberedLabel(mayBeFirst ? 0 : ++highest[block.region]);
          taken.emplace(block.region, label).second)
        block.label = label;
  }
}

uint64_t identityOfBlock(const Op& owner, uint32_t block) {
  assert(block < owner.blocks.size() && "the block must exist");
  uint64_t hash = owner.blocks[block].region;
  for (const char letter : labelOfBlock(owner, block).view())
    hash = mixed(hash, letter);
  return hash;
}

} // namespace passwalk
