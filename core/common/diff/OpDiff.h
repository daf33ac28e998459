// Compares the records of ops, and words their differences for the user.
#pragma once

#include "core/common/history/Snapshot.h"
#include "core/common/history/Step.h"

namespace passwalk {

/// A value flowing into an operand.
struct Use {
  ValueRef value;
  OpId user = kNoOp;
  uint32_t operand = 0;
};

/// Returns the uses by `user` in `snapshot` that `other` lacks. Data operands are compared by
/// position, and control operands as a set. Values are followed as by `Counterparts`.
std::vector<Use> usesMissingFrom(const Snapshot& other, const Snapshot& snapshot, OpId user);

struct EdgeChanges {
  std::vector<Use> added;
  std::vector<Use> removed;
};

/// Returns the edges that a step made and broke.
EdgeChanges edgeChanges(const Snapshot& before, const Snapshot& after,
                        std::span<const Change> changes);

/// Returns a phrase for each way in which an op differs between two snapshots that both have it,
/// such as "operand 1: %a → %b".
std::vector<std::string> differences(const Snapshot& before, const Snapshot& after, OpId op);

/// Does the same for a change that neither adds nor removes its op. If the op has moved past one
/// with conflicting side effects, the first phrase names that op.
std::vector<std::string> differences(const Snapshot& before, const Snapshot& after,
                                     const Change& change);

/// Returns a phrase for each type and attribute in which two ops differ.
std::vector<std::string> differencesOfContents(const Op& before, const Op& after);

/// Returns whether two ops look the same as far as their records show them, apart from operands and
/// names.
bool isShownAlike(const Op& one, const Op& other);

/// Returns whether one record can stand for both, names and locations included. Where an op is
/// written does not count, since each dump has it somewhere else.
bool isSameRecord(const Op& one, const Op& other);

/// Returns the changes between two snapshots whose ids mean the same ops. Names, syntax and
/// locations do not count. An op has moved if it has another parent or block, or has changed places
/// with an op whose side effects conflict with its own. Splitting, merging or reordering blocks
/// changes their owner, and moves no op.
std::vector<Change> changesBetween(const Snapshot& before, const Snapshot& after);

/// Returns how many constants of the ops in both snapshots could not be compared, because one side
/// elides them.
size_t elidedBetween(const Snapshot& before, const Snapshot& after);

/// Returns one line on what a step did to an op, without the sign: its title, then how it differs.
std::string describe(const Change& change, const Snapshot& before, const Snapshot& after);

} // namespace passwalk
