#include "core/common/diff/FlowOrder.h"

#include <algorithm>
#include <ranges>

namespace passwalk {

std::vector<uint32_t> ranksOfBlocks(size_t blockCount, std::span<const Jump> jumps) {
  std::vector<std::vector<uint32_t>> targets(blockCount);
  // A pass that fails can leave a branch to a block that is no longer there.
  for (const auto [from, to] : jumps)
    if (from < blockCount && to < blockCount)
      targets[from].push_back(to);
  std::vector<uint32_t> ranks(blockCount);
  std::vector<bool> isSeen(blockCount);
  for (uint32_t entry = 0, rank = 0; entry < blockCount; ++entry) {
    if (isSeen[entry])
      continue;
    isSeen[entry] = true;
    std::vector<uint32_t> finished;
    for (std::vector path{entry}; !path.empty();) {
      std::vector<uint32_t>& left = targets[path.back()];
      if (left.empty()) {
        finished.push_back(path.back());
        path.pop_back();
        continue;
      }
      if (!isSeen[left.back()]) {
        isSeen[left.back()] = true;
        path.push_back(left.back());
      }
      left.pop_back();
    }
    for (const uint32_t block : std::views::reverse(finished))
      ranks[block] = rank++;
  }
  return ranks;
}

std::vector<uint32_t> ranksInFlow(const Snapshot& snapshot) {
  std::vector<uint32_t> ranks(snapshot.idLimit());
  for (const OpId parent : snapshot.preorder()) {
    std::vector<OpId> children = snapshot.children(parent);
    const auto rankChildren = [&] {
      for (uint32_t rank = 0; const OpId id : children)
        ranks[indexOf(id)] = rank++;
    };
    rankChildren();
    std::vector<Jump> jumps;
    for (const OpId id : children)
      for (const uint32_t target : snapshot.op(id).successors)
        jumps.emplace_back(snapshot.place(id).block, target);
    if (jumps.empty())
      continue;
    const std::vector<uint32_t> blocks = ranksOfBlocks(snapshot.op(parent).blocks.size(), jumps);
    std::ranges::sort(children, {}, [&](OpId id) {
      const uint32_t block = snapshot.place(id).block;
      return std::pair(block < blocks.size() ? blocks[block] : block, ranks[indexOf(id)]);
    });
    rankChildren();
  }
  return ranks;
}

} // namespace passwalk
