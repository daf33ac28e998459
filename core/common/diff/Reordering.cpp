#include "core/common/diff/Reordering.h"

#include "core/common/diff/Accesses.h"
#include "core/common/diff/BlockMatching.h"
#include "core/common/diff/FlowOrder.h"
#include "core/common/support/Sequences.h"

#include <algorithm>
#include <array>
#include <map>

namespace passwalk {
namespace {

/// Answers which of the accesses so far has the highest rank among those that conflict with a given
/// one. Extents nest three deep, so adding and asking take constant time.
class Conflicts {
public:
  /// An op with its rank. `kNothing` ranks below all ops.
  using Ranked = std::pair<int64_t, OpId>;
  static constexpr Ranked kNothing{INT64_MIN, kNoOp};

  void add(const Access& access, Ranked op) {
    raise(highest_[access.extent].ofWhole, access, op);
    for (Extent extent = access.extent; !extent.isEverything();) {
      extent = extent.enclosing();
      raise(highest_[extent].ofParts, access, op);
    }
  }

  Ranked highestAgainst(const Access& access) {
    Ranked found = highest_[access.extent].ofParts[access.isWrite];
    for (Extent extent = access.extent;; extent = extent.enclosing()) {
      found = std::max(found, highest_[extent].ofWhole[access.isWrite]);
      if (extent.isEverything())
        return found;
    }
  }

private:
  /// The highest op among those that conflict with a read, and among those that conflict with a
  /// write.
  using ByUse = std::array<Ranked, 2>;
  struct Highest {
    ByUse ofWhole{kNothing, kNothing};
    ByUse ofParts{kNothing, kNothing};
  };

  static void raise(ByUse& highest, const Access& access, Ranked op) {
    for (size_t use = access.isWrite ? 0 : 1; use < highest.size(); ++use)
      highest[use] = std::max(highest[use], op);
  }

  absl::flat_hash_map<Extent, Highest> highest_;
};

/// Returns, by id, the position that each op has in the text.
std::vector<uint32_t> ranksInText(const Snapshot& snapshot) {
  std::vector<uint32_t> ranks(snapshot.idLimit());
  for (uint32_t rank = 0; const OpId id : snapshot.preorder())
    ranks[indexOf(id)] = rank++;
  return ranks;
}

/// Marks as many of `ops` as can be that are in the order of their `ranks` among themselves.
std::vector<bool> longestInOrder(std::span<const OpId> ops, std::span<const uint32_t> ranks) {
  std::vector<uint32_t> own(ops.size());
  std::ranges::transform(ops, own.begin(), [&](OpId id) { return ranks[indexOf(id)]; });
  std::vector<bool> isInOrder(ops.size());
  for (const uint32_t index : longestIncreasingSubsequence(own))
    isInOrder[index] = true;
  return isInOrder;
}

/// Returns the groups of children of `parent` whose order can be compared.
std::vector<std::vector<OpId>> comparableOps(const Snapshot& before, const Snapshot& after,
                                             OpId parent) {
  const std::vector<Passage> passages = passagesOf(before, after, parent);
  const BlockMatching blocks =
      BlockMatching::byLabels(before.op(parent).blocks, after.op(parent).blocks, passages);
  std::vector<std::vector<OpId>> groups;
  absl::flat_hash_set<OpId> grouped;
  grouped.reserve(passages.size());
  for (const std::vector<Passage>& company : blocks.companies(passages)) {
    groups.emplace_back();
    for (const Passage& passage : company) {
      groups.back().push_back(passage.op);
      grouped.insert(passage.op);
    }
  }
  // An op that has left its block is compared with those that went the same way.
  std::map<Jump, std::vector<OpId>> departed;
  for (const auto [op, from, to] : passages)
    if (!grouped.contains(op))
      departed[{from, to}].push_back(op);
  for (auto& [way, ops] : departed)
    groups.push_back(std::move(ops));
  return groups;
}

/// Finds the ops that have passed one in conflict. A sweep in each direction over a block meets
/// every such pair: an op has passed another if that came earlier in the sweep but ranks higher.
class MoveFinder {
public:
  /// The later snapshot gives the effects, unless only the earlier one has them.
  MoveFinder(const Snapshot& before, const Snapshot& after)
      : isReversed_(before.isComplete() && !after.isComplete()), ops_(isReversed_ ? before : after),
        other_(isReversed_ ? after : before), ranks_(ranksInFlow(other_)) {}

  std::vector<Change> run() && {
    const std::vector<uint32_t> ownRanks = ranksInFlow(ops_);
    for (const OpId parent : ops_.preorder()) {
      if (ops_.place(parent).firstChild == kNoOp || !other_.find(parent) || !isOrdered(parent))
        continue;
      for (std::vector<OpId>& group : isReversed_ ? comparableOps(ops_, other_, parent)
                                                  : comparableOps(other_, ops_, parent)) {
        std::ranges::sort(group, {}, [&](OpId id) { return ownRanks[indexOf(id)]; });
        check(group);
      }
    }
    return std::move(moves_);
  }

private:
  bool isOrdered(OpId parent) const {
    const auto isSoIn = [](const Op* op) { return op && !op->hasGraphRegions; };
    return isSoIn(ops_.find(parent)) ||
           (other_.find(parent) && other_.op(parent).isComplete() && isSoIn(other_.find(parent)));
  }

  void check(std::span<const OpId> block) {
    if (std::ranges::is_sorted(block, {}, [&](OpId id) { return ranks_[indexOf(id)]; }))
      return;
    if (!accesses_)
      accesses_.emplace(ops_);
    std::vector<OpId> acting;
    std::vector<std::vector<Access>> accesses;
    for (const OpId id : block)
      if (std::vector<Access> own = accesses_->of(id); !own.empty()) {
        acting.push_back(id);
        accesses.push_back(std::move(own));
      }

    // The settled ops are in order among themselves, so of any pair that is out of order one has
    // moved.
    std::vector<bool> isSettled = longestInOrder(acting, ranks_);
    for (const bool isBackward : {false, true}) {
      Conflicts passed;
      for (size_t count = 0; count < acting.size(); ++count) {
        const size_t index = isBackward ? acting.size() - 1 - count : count;
        const OpId id = acting[index];
        const Conflicts::Ranked own{int64_t{ranks_[indexOf(id)]} * (isBackward ? -1 : 1), id};
        Conflicts::Ranked highest = own;
        for (const Access& access : accesses[index]) {
          highest = std::max(highest, passed.highestAgainst(access));
          passed.add(access, own);
        }
        if (highest != own && !isSettled[index]) {
          isSettled[index] = true;
          moves_.push_back({.op = id,
                            .moved = true,
                            .isNowFirst = isBackward != isReversed_,
                            .crossed = highest.second});
        }
      }
    }
  }

  bool isReversed_;
  const Snapshot& ops_;
  const Snapshot& other_;
  std::vector<uint32_t> ranks_;
  std::optional<Accesses> accesses_;
  std::vector<Change> moves_;
};

} // namespace

std::vector<Change> fewestMoves(const Snapshot& before, const Snapshot& after) {
  const std::vector<uint32_t> ranks = ranksInText(before);
  std::vector<Change> moves;
  for (const OpId parent : after.preorder()) {
    const std::vector<OpId> children = after.children(parent);
    const std::vector<bool> stays = longestInOrder(children, ranks);
    for (size_t index = 0; index < children.size(); ++index)
      if (!stays[index])
        moves.push_back({.op = children[index], .moved = true});
  }
  return moves;
}

std::vector<Change> conflictingMoves(const Snapshot& before, const Snapshot& after) {
  return MoveFinder(before, after).run();
}

} // namespace passwalk
