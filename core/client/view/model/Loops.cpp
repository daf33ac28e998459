#include "core/client/view/model/Loops.h"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <ranges>

namespace passwalk::model {
namespace {

constexpr uint32_t kNoBlock = UINT32_MAX;

/// Finds loops as Havlak does, from the innermost outwards, by merging each into its header. As
/// Ramalingam suggests, an edge counts only from the nearest common ancestor of its ends on, so it
/// is followed once even if it enters many loops from the side.
class LoopFinder {
public:
  explicit LoopFinder(const std::vector<std::vector<uint32_t>>& successors)
      : successors_(successors), visits_(successors.size()) {}

  /// Returns the blocks that are newly reached from `root`, in reverse post-order.
  std::vector<uint32_t> search(uint32_t root) {
    std::vector<uint32_t> finished;
    if (visits_[root].number == kNoBlock)
      enter(root);
    while (!path_.empty()) {
      const uint32_t block = path_.back();
      Visit& visit = visits_[block];
      if (visit.followed < successors_[block].size()) {
        // The last successor is searched first, so that the first one comes first in the result.
        follow(block, successors_[block].rbegin()[visit.followed++]);
        continue;
      }
      visit.isOnPath = false;
      finished.push_back(block);
      path_.pop_back();
    }
    std::ranges::reverse(finished);
    return finished;
  }

  bool isHeader(uint32_t block) const { return !visits_[block].latches.empty(); }

  /// Returns for each block the header of the innermost loop around it that it does not head.
  std::vector<uint32_t> enclosingHeaders() {
    std::vector<uint32_t> enclosing(visits_.size(), kNoBlock);
    std::vector<std::vector<uint32_t>> predecessors(visits_.size());
    merged_.resize(visits_.size());
    std::iota(merged_.begin(), merged_.end(), 0);
    for (const uint32_t header : std::views::reverse(preorder_)) {
      for (const auto& [from, to] : visits_[header].edgesBelow)
        predecessors[outermost(to)].push_back(from);
      for (std::vector<uint32_t> worklist = visits_[header].latches; !worklist.empty();) {
        const uint32_t member = outermost(worklist.back());
        worklist.pop_back();
        if (member == header)
          continue;
        enclosing[member] = merged_[member] = header;
        worklist.insert(worklist.end(), predecessors[member].begin(), predecessors[member].end());
      }
    }
    return enclosing;
  }

private:
  struct Visit {
    uint32_t number = kNoBlock;
    uint32_t followed = 0;
    bool isOnPath = false;
    /// The blocks that branch back to this one.
    std::vector<uint32_t> latches;
    /// The other edges whose ends have this block as their nearest common ancestor.
    std::vector<std::pair<uint32_t, uint32_t>> edgesBelow;
  };

  void enter(uint32_t block) {
    visits_[block].number = preorder_.size();
    visits_[block].isOnPath = true;
    preorder_.push_back(block);
    path_.push_back(block);
  }

  void follow(uint32_t from, uint32_t to) {
    if (visits_[to].isOnPath)
      return visits_[to].latches.push_back(from);
    const auto beyond = std::ranges::upper_bound(
        path_, visits_[to].number, {}, [&](uint32_t block) { return visits_[block].number; });
    if (beyond != path_.begin())
      visits_[beyond[-1]].edgesBelow.emplace_back(from, to);
    if (visits_[to].number == kNoBlock)
      enter(to);
  }

  uint32_t outermost(uint32_t block) {
    while (merged_[block] != block)
      block = merged_[block] = merged_[merged_[block]];
    return block;
  }

  const std::vector<std::vector<uint32_t>>& successors_;
  std::vector<Visit> visits_;
  std::vector<uint32_t> preorder_;
  std::vector<uint32_t> path_;
  std::vector<uint32_t> merged_;
};

/// Fills in the sizes of the loops and the order. `found` has each header before its loop's blocks.
void keepLoopsTogether(std::span<const uint32_t> found, ControlFlow& flow) {
  for (const uint32_t loop : flow.loopOfBlock)
    if (loop != kNoLoop)
      ++flow.loops[loop].blockCount;
  for (const Loop& loop : std::views::reverse(flow.loops))
    if (loop.parent != kNoLoop)
      flow.loops[loop.parent].blockCount += loop.blockCount;

  uint32_t nextOutside = 0;
  std::vector<uint32_t> nextInside(flow.loops.size());
  const auto take = [&](uint32_t loop, uint32_t count) {
    return (loop == kNoLoop ? nextOutside += count : nextInside[loop] += count) - count;
  };
  flow.order.resize(found.size());
  flow.rankOfBlock.resize(found.size());
  for (const uint32_t block : found) {
    const uint32_t loop = flow.loopOfBlock[block];
    if (flow.isHeader(block))
      nextInside[loop] = take(flow.loops[loop].parent, flow.loops[loop].blockCount);
    flow.rankOfBlock[block] = take(loop, 1);
    flow.order[flow.rankOfBlock[block]] = block;
  }
}

} // namespace

bool ControlFlow::isBackEdge(uint32_t from, uint32_t to) const {
  return isHeader(to) && rankOfBlock[from] >= rankOfBlock[to] &&
         rankOfBlock[from] - rankOfBlock[to] < loops[loopOfBlock[to]].blockCount;
}

ControlFlow controlFlowOf(const Snapshot& snapshot, OpId owner) {
  const std::vector<Block>& blocks = snapshot.op(owner).blocks;
  ControlFlow flow;
  flow.successors.resize(blocks.size());
  for (const OpId id : snapshot.children(owner))
    for (const uint32_t to : snapshot.op(id).successors)
      if (const uint32_t from = snapshot.place(id).block; std::max(from, to) < blocks.size())
        flow.successors[from].push_back(to);

  LoopFinder finder(flow.successors);
  std::vector<uint32_t> found;
  for (const bool onlyEntries : {true, false})
    for (uint32_t block = 0; block < blocks.size(); ++block)
      if (!onlyEntries || block == 0 || blocks[block].region != blocks[block - 1].region)
        std::ranges::copy(finder.search(block), std::back_inserter(found));
  assert(found.size() == blocks.size() && "each block must be found once");

  const std::vector<uint32_t> enclosing = finder.enclosingHeaders();
  flow.loopOfBlock.resize(blocks.size(), kNoLoop);
  for (const uint32_t block : found) {
    uint32_t& loop = flow.loopOfBlock[block];
    if (enclosing[block] != kNoBlock)
      loop = flow.loopOfBlock[enclosing[block]];
    if (finder.isHeader(block)) {
      flow.loops.push_back({.header = block, .parent = loop});
      loop = flow.loops.size() - 1;
    }
  }
  keepLoopsTogether(found, flow);
  return flow;
}

} // namespace passwalk::model
