// Follows the blocks of an op from one version of it to another, through splits and merges.
#pragma once

#include "core/common/history/Snapshot.h"

namespace passwalk {

/// The block that an op was in, and the block of the same owner that it is in now.
struct Passage {
  OpId op = kNoOp;
  uint32_t from = 0;
  uint32_t to = 0;
};

/// Returns a passage for each child that `owner` has in both snapshots, in their earlier order.
std::vector<Passage> passagesOf(const Snapshot& before, const Snapshot& after, OpId owner);

/// Says which block each block has become. It refers to the lists that it was made from.
class BlockMatching {
public:
  static constexpr uint32_t kGone = UINT32_MAX;

  /// These two pair only blocks of the same region. If no op has changed its block, and no block
  /// has come or gone, they pair blocks by position.
  static BlockMatching byLabels(std::span<const Block> before, std::span<const Block> after,
                                std::span<const Passage> passages);
  /// Of a block that is split the first part keeps its identity, and of merged blocks the first.
  static BlockMatching guessed(std::span<const Block> before, std::span<const Block> after,
                               std::span<const Passage> passages);

  uint32_t laterOf(uint32_t block) const { return block < later_.size() ? later_[block] : kGone; }
  bool isNew(uint32_t block) const { return !isTaken_[block]; }
  bool keepsPositions() const;

  /// Returns for each passage whether its op has left the ops around it. One that has only gone
  /// along when its block was split, merged or renumbered has not.
  std::vector<bool> departures(std::span<const Passage> passages) const;
  /// Groups the passages of the ops that have not departed, so that two share a group if their ops
  /// share a block on either side. Within a group, another order is a move.
  std::vector<std::vector<Passage>> companies(std::span<const Passage> passages) const;
  struct Regrouping {
    uint32_t from = 0;
    uint32_t to = 0;
    /// If this is set, `to` was split off `from`. Otherwise `from` was merged into `to`.
    bool isSplit = false;
  };
  std::vector<Regrouping> regroupings(std::span<const Passage> passages) const;
  /// Returns phrases such as "split ^bb3 off ^bb0" and "merged ^bb2 into ^bb1".
  std::vector<std::string> phrases(std::span<const Passage> passages) const;

private:
  BlockMatching(std::span<const Block> before, std::span<const Block> after,
                std::span<const Passage> passages);
  void pairIfFree(uint32_t from, uint32_t to);
  void pairEntries(std::span<const Passage> passages);
  void pairByOps(std::span<const Passage> passages);

  std::span<const Block> before_;
  std::span<const Block> after_;
  std::vector<uint32_t> later_;
  std::vector<bool> isTaken_;
};

} // namespace passwalk
