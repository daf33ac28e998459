#pragma once

#include "core/common/history/Snapshot.h"
#include "core/common/history/Step.h"

namespace passwalk {

/// A view of two snapshots whose ids mean the same ops, and of what is known to lie between them.
struct Diff {
  const Snapshot& before;
  const Snapshot& after;
  std::span<const Change> changes;
  std::span<const Derivation> derivations{};

  /// Returns the later side that has the changed op.
  const Snapshot& sideOf(const Change& change) const { return change.removed ? before : after; }
  const Op& opOf(const Change& change) const { return sideOf(change).op(change.op); }
  bool isRemoved(OpId id) const { return before.find(id) && !after.find(id); }
  bool isAdded(OpId id) const { return after.find(id) && !before.find(id); }
};

} // namespace passwalk
