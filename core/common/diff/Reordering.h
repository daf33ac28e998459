#pragma once

#include "core/common/history/Snapshot.h"
#include "core/common/history/Step.h"

namespace passwalk {

/// For two snapshots whose ids mean the same ops, returns the ops that have changed place against
/// one whose side effects conflict with their own, within a block or across a split or merge. Of
/// every such pair at least one op is listed, and as few as will do where one op has moved far.
/// Each has `crossed` set.
std::vector<Change> conflictingMoves(const Snapshot& before, const Snapshot& after);

/// For two snapshots with the same ops, returns the fewest ops that give the new order when they
/// are moved among their siblings. Side effects do not count here.
std::vector<Change> fewestMoves(const Snapshot& before, const Snapshot& after);

} // namespace passwalk
