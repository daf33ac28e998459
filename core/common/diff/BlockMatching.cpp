#include "core/common/diff/BlockMatching.h"

#include "core/common/history/BlockLabels.h"
#include "core/common/support/Strings.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <llvm/ADT/IntEqClasses.h>

#include <algorithm>
#include <map>

namespace passwalk {
namespace {

bool isEntry(std::span<const Block> blocks, uint32_t block) {
  return block == 0 || blocks[block - 1].region != blocks[block].region;
}

} // namespace

std::vector<Passage> passagesOf(const Snapshot& before, const Snapshot& after, OpId owner) {
  std::vector<Passage> passages;
  for (const OpId id : before.children(owner))
    if (after.find(id) && after.parent(id) == owner)
      passages.push_back({id, before.place(id).block, after.place(id).block});
  return passages;
}

BlockMatching::BlockMatching(std::span<const Block> before, std::span<const Block> after,
                             std::span<const Passage> passages)
    : before_(before), after_(after), later_(before.size(), kGone), isTaken_(after.size()) {
  if (before.size() == after.size() &&
      std::ranges::equal(passages, passages, {}, &Passage::from, &Passage::to))
    for (uint32_t block = 0; block < before.size(); ++block)
      pairIfFree(block, block);
}

void BlockMatching::pairIfFree(uint32_t from, uint32_t to) {
  if (from < before_.size() && to < after_.size() && later_[from] == kGone && !isTaken_[to] &&
      before_[from].region == after_[to].region) {
    later_[from] = to;
    isTaken_[to] = true;
  }
}

BlockMatching BlockMatching::byLabels(std::span<const Block> before, std::span<const Block> after,
                                      std::span<const Passage> passages) {
  // An older saved walk has no labels.
  if (!before.empty() && !after.empty() &&
      (before.front().label.empty() || after.front().label.empty()))
    return guessed(before, after, passages);
  BlockMatching matching(before, after, passages);
  absl::flat_hash_map<std::pair<uint32_t, Text>, uint32_t> positions;
  for (uint32_t block = 0; block < after.size(); ++block)
    positions[{after[block].region, labelOfBlock(after, block)}] = block;
  for (uint32_t block = 0; block < before.size(); ++block)
    if (const auto found =
            positions.find(std::pair(before[block].region, labelOfBlock(before, block)));
        found != positions.end())
      matching.pairIfFree(block, found->second);
  return matching;
}

// An entry stays one, unless a block with nothing but new ops has been put right in front of it.
void BlockMatching::pairEntries(std::span<const Passage> passages) {
  absl::flat_hash_map<uint32_t, uint32_t> firstTargets;
  absl::flat_hash_set<uint32_t> targets;
  for (const Passage& passage : passages) {
    firstTargets.try_emplace(passage.from, passage.to);
    targets.insert(passage.to);
  }
  for (uint32_t block = 0; block < before_.size(); ++block)
    if (isEntry(before_, block)) {
      const uint32_t entry =
          std::ranges::lower_bound(after_, before_[block].region, {}, &Block::region) -
          after_.begin();
      const auto first = firstTargets.find(block);
      pairIfFree(block, entry + (first != firstTargets.end() && first->second == entry + 1 &&
                                 !targets.contains(entry)));
    }
}

void BlockMatching::pairByOps(std::span<const Passage> passages) {
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> shared;
  absl::flat_hash_map<uint32_t, uint32_t> arrivals;
  for (const Passage& passage : passages) {
    ++shared[{passage.from, passage.to}];
    ++arrivals[passage.to];
  }
  // The head of a split block may be its smallest part.
  for (size_t index = 0; index < passages.size(); ++index)
    if (const auto [op, from, to] = passages[index];
        (index == 0 || passages[index - 1].from != from) && shared[{from, to}] == arrivals[to])
      pairIfFree(from, to);

  // So may the first of several merged blocks, so size only chooses among the parts of one block.
  std::vector<std::tuple<uint32_t, int64_t, uint32_t>> candidates;
  candidates.reserve(shared.size());
  for (const auto& [blocks, count] : shared)
    candidates.emplace_back(blocks.first, -int64_t{count}, blocks.second);
  std::ranges::sort(candidates);
  for (const auto& [from, size, to] : candidates)
    pairIfFree(from, to);
}

BlockMatching BlockMatching::guessed(std::span<const Block> before, std::span<const Block> after,
                                     std::span<const Passage> passages) {
  BlockMatching matching(before, after, passages);
  matching.pairEntries(passages);
  matching.pairByOps(passages);
  // A block whose ops have all been replaced is known by the block in front of it.
  for (uint32_t block = 1; block < before.size(); ++block)
    if (const uint32_t previous = matching.later_[block - 1]; previous != kGone)
      matching.pairIfFree(block, previous + 1);
  return matching;
}

bool BlockMatching::keepsPositions() const {
  for (uint32_t block = 0; block < later_.size(); ++block)
    if (later_[block] != block)
      return false;
  return before_.size() == after_.size();
}

std::vector<bool> BlockMatching::departures(std::span<const Passage> passages) const {
  const auto staysInRegion = [&](const Passage& passage) {
    return passage.from < before_.size() && passage.to < after_.size() &&
           before_[passage.from].region == after_[passage.to].region;
  };
  std::vector<bool> departs(passages.size());
  for (size_t first = 0, end = 0; first < passages.size(); first = end) {
    const uint32_t from = passages[first].from;
    while (end < passages.size() && passages[end].from == from)
      ++end;
    // The parts that were split off are runs at the block's end, each in a new block of its own.
    absl::flat_hash_set<uint32_t> parts;
    size_t rest = end;
    for (; rest > first; --rest) {
      const uint32_t to = passages[rest - 1].to;
      const bool continuesRun = rest < end && passages[rest].to == to;
      if (!staysInRegion(passages[rest - 1]) || !isNew(to) ||
          !(continuesRun || parts.insert(to).second))
        break;
    }
    // What is left of a block that is gone has been merged into the block that has its end.
    uint32_t home = laterOf(from);
    if (home == kGone && rest > first && staysInRegion(passages[rest - 1]))
      home = passages[rest - 1].to;
    for (size_t index = first; index < rest; ++index)
      departs[index] = passages[index].to != home;
  }
  return departs;
}

std::vector<std::vector<Passage>>
BlockMatching::companies(std::span<const Passage> passages) const {
  const std::vector<bool> departs = departures(passages);
  const auto stays = [&](size_t index) {
    return !departs[index] && passages[index].from < before_.size() &&
           passages[index].to < after_.size();
  };
  llvm::IntEqClasses linked(before_.size() + after_.size());
  for (size_t index = 0; index < passages.size(); ++index)
    if (stays(index))
      linked.join(passages[index].from, before_.size() + passages[index].to);
  linked.compress();
  std::vector<std::vector<Passage>> groups(linked.getNumClasses());
  for (size_t index = 0; index < passages.size(); ++index)
    if (stays(index))
      groups[linked[passages[index].from]].push_back(passages[index]);
  return groups;
}

std::vector<BlockMatching::Regrouping>
BlockMatching::regroupings(std::span<const Passage> passages) const {
  std::vector<Regrouping> found;
  const std::vector<bool> departs = departures(passages);
  absl::flat_hash_set<std::pair<uint32_t, uint32_t>> told;
  absl::flat_hash_set<uint32_t> filled;
  for (size_t index = 0; index < passages.size(); ++index)
    if (const auto [op, from, to] = passages[index];
        !departs[index] && laterOf(from) != to && told.emplace(from, to).second)
      found.push_back({from, to, isNew(to) && filled.insert(to).second && laterOf(from) != kGone});
  return found;
}

std::vector<std::string> BlockMatching::phrases(std::span<const Passage> passages) const {
  std::vector<std::string> phrases;
  for (const auto [from, to, isSplit] : regroupings(passages)) {
    const Text was = labelOfBlock(before_, from);
    const Text is = labelOfBlock(after_, to);
    phrases.push_back(isSplit ? cat("split ", is, " off ", was)
                              : cat("merged ", was, " into ", is));
  }
  std::vector<uint32_t> kept = later_;
  std::erase(kept, kGone);
  if (!std::ranges::is_sorted(kept))
    phrases.emplace_back("its blocks are in another order");
  else if (phrases.empty() && before_.size() == after_.size() && !keepsPositions())
    phrases.emplace_back("has other blocks");
  return phrases;
}

} // namespace passwalk
