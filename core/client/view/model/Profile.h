// What each op amounts to, with all that it holds and calls.
#pragma once

#include "core/client/view/model/Role.h"
#include "core/client/view/model/Weights.h"

namespace passwalk::model {

struct Profile {
  /// The ops that compute on data. A callee counts at each call, and a loop's body once.
  double ops = 0;
  /// How many of those are convolutions or matrix products.
  double contractions = 0;
  /// The op that says most about the rest, and how much it says.
  OpId mainOp = kNoOp;
  uint8_t rank = 0;
  bool hasBackwardPass = false;
  /// Hashes of the ops' names, with their types and without. They do not depend on the order in
  /// which profiles are added, and they differ from process to process.
  uint64_t exactHash = 0;
  uint64_t shapelessHash = 0;

  Role role() const { return static_cast<Role>(rank / 2); }
  /// Among equals the main op is the one that was there first.
  void add(const Profile& other);
};

/// Returns the profile of each op, by its id. `ops` are all ops in the order of the text.
std::vector<Profile> profilesOf(const Snapshot& snapshot, std::span<const OpId> ops,
                                const CallGraph& calls, const Weights& weights);

} // namespace passwalk::model
