// A function that is called is drawn inside one of its calls, its host. An op has one box, so the
// other calls of the function stay closed, and opening one of them makes that the host.
#pragma once

#include "core/client/view/scene/Outline.h"

namespace passwalk {

struct Hosts {
  absl::flat_hash_map<OpId, OpId> callOfFunction;
  absl::flat_hash_map<OpId, absl::InlinedVector<OpId, 2>> functionsOfCall;

  /// Returns the op in whose box `id` is drawn.
  OpId holderOf(const Snapshot& snapshot, OpId id) const;
  /// Returns all ops of the snapshot, each after its holder.
  std::vector<OpId> preorder(const Snapshot& snapshot) const;
};

/// A host calls its function on each side that has the function, and is not drawn inside it.
Hosts chooseHosts(const Outline& outline, const Subject& subject, const ViewOptions& options);

} // namespace passwalk
