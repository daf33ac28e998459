// Counts ops by their names, to tell which of them says most about the rest.
#pragma once

#include "core/client/view/model/Role.h"
#include "core/common/history/Snapshot.h"

#include <absl/container/flat_hash_map.h>

namespace passwalk {

/// Returns the role by which an op's box is coloured. A loop, a call or a symbol does nothing by
/// itself.
model::Role ownRoleOf(const Op& op);

class OpCensus {
public:
  struct Kind {
    Text name;
    OpId example = kNoOp;
    model::Role role{};
    /// Arithmetic on floats is a loop's work, and that on integers its bookkeeping.
    bool isOnFloats = false;
    uint64_t count = 0;
  };

  void add(OpId id, const Op& op);
  /// Counts saturate, since calls of calls can multiply them without bound.
  void add(const OpCensus& other);

  /// Returns the kinds by role and then by count, so that the main op comes first.
  std::vector<Kind> kinds() const;

private:
  void add(const Kind& kind);

  absl::flat_hash_map<Text, Kind> kinds_;
};

} // namespace passwalk
