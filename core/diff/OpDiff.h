#pragma once

#include "core/graph/Snapshot.h"
#include "core/graph/Step.h"

namespace passwalk {

/// A value flowing into an operand.
struct Use {
  ValueRef value;
  OpId user = kNoOp;
  uint32_t operand = 0;
};

/// The uses by `user` in `snapshot` that `other` lacks. Data operands are compared by position,
/// and control operands as a set.
std::vector<Use> usesMissingFrom(const Snapshot& other, const Snapshot& snapshot, OpId user);

struct EdgeChanges {
  std::vector<Use> added;
  std::vector<Use> removed;
};

/// The edges that a step made and broke.
EdgeChanges edgeChanges(const Snapshot& before, const Snapshot& after,
                        std::span<const Change> changes);

/// How an op that is in both snapshots differs, a phrase for each difference:
/// "operand 1: %a → %b", "new attribute device = "CPU:0"".
std::vector<std::string> differences(const Snapshot& before, const Snapshot& after, OpId op);

/// Whether one record can stand for both, names and locations included. Where an op is written does
/// not count, since each dump has it somewhere else.
bool isSameRecord(const Op& one, const Op& other);

/// How two snapshots differ whose ids mean the same ops. Value names, locations and the order of
/// ops do not count; an op has moved if it has another parent or block.
std::vector<Change> changesBetween(const Snapshot& before, const Snapshot& after);

/// One line on what a step did to an op, without the sign: its title, then how it differs.
std::string describe(const Change& change, const Snapshot& before, const Snapshot& after);

} // namespace passwalk
