// Says which blocks and values of one snapshot are which of another, where positions mislead.
#pragma once

#include "core/common/diff/BlockMatching.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

namespace passwalk {

/// The ids of the two snapshots mean the same ops. Blocks are known by their labels. A block
/// argument goes with its block, and where arguments come and go, or a loop carries its values in
/// another order, a value is known by where it comes from and by its users.
///
/// A wrong guess cannot hide a difference: an op is rearranged as soon as one of its blocks or
/// values is taken to have another position.
class Counterparts {
public:
  static constexpr uint32_t kGone = BlockMatching::kGone;

  /// Takes time in proportion to the ops and their operands.
  Counterparts(const Snapshot& before, const Snapshot& after);

  /// These two return the later position, or `kGone`.
  uint32_t laterBlock(OpId owner, uint32_t block) const;
  uint32_t laterValue(ValueRef value) const;
  bool isRearranged(OpId owner) const { return rearranged_.contains(owner); }
  /// Returns whether an op that has kept its parent has left its block for another.
  bool hasDeparted(OpId id) const { return departed_.contains(id); }

private:
  absl::flat_hash_map<OpId, BlockMatching> blocks_;
  absl::flat_hash_map<OpId, std::vector<uint32_t>> values_;
  absl::flat_hash_set<OpId> rearranged_;
  absl::flat_hash_set<OpId> departed_;
};

} // namespace passwalk
