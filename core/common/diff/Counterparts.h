// Says which blocks and values of one snapshot are which of another, where positions mislead.
#pragma once

#include "core/common/diff/BlockMatching.h"

#include <absl/container/flat_hash_set.h>
#include <absl/container/node_hash_map.h>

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

  /// An op is looked at when it is first asked about, at the cost of its children and users.
  Counterparts(Snapshot before, Snapshot after)
      : before_(std::move(before)), after_(std::move(after)) {}
  /// Returns an instance that the thread keeps, so that asking about one op after another does not
  /// repeat the work. It is valid until the thread asks for two other snapshots.
  static const Counterparts& between(const Snapshot& before, const Snapshot& after);

  const Snapshot& before() const { return before_; }
  const Snapshot& after() const { return after_; }

  /// These two return the later position, or `kGone`.
  uint32_t laterBlock(OpId owner, uint32_t block) const;
  uint32_t laterValue(ValueRef value) const;
  /// Returns the position that an operand should have now. It is another only where a loop or its
  /// terminator feeds values that the loop carries in another order.
  uint32_t laterOperand(OpId user, uint32_t operand) const;
  bool isRearranged(OpId owner) const;
  bool carriesInAnotherOrder(OpId loop) const;
  /// Returns whether an op that has kept its parent has left its block for another.
  bool hasDeparted(OpId id) const;

private:
  struct Owner {
    BlockMatching blocks;
    std::vector<uint32_t> values{};
    absl::flat_hash_set<OpId> departed{};
    bool carriesInAnotherOrder = false;
  };

  /// Returns null if the op's blocks and values can only go by position.
  const Owner* find(OpId id) const;
  Owner match(OpId id) const;

  Snapshot before_;
  Snapshot after_;
  mutable absl::node_hash_map<OpId, Owner> owners_;
};

} // namespace passwalk
