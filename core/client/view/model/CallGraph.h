// Which op of a snapshot calls which function.
#pragma once

#include "core/common/history/Snapshot.h"

#include <absl/container/flat_hash_map.h>

namespace passwalk::model {

class CallGraph {
public:
  /// A function with a body. The module counts as one, for the ops that are in no other.
  struct Function {
    OpId id = kNoOp;
    /// All that it holds outside nested functions, in the order of the text.
    std::vector<OpId> ops{};
    /// The ops that call it, in the order of the text.
    std::vector<OpId> calls{};
  };

  /// `ops` are all ops of the snapshot, in the order of the text.
  CallGraph(const Snapshot& snapshot, std::span<const OpId> ops);

  /// Returns the functions, each before those that it calls unless they call it too.
  std::span<const Function> functions() const { return functions_; }
  /// Returns the functions with a body that the op runs: one for a call, two for a `tf.While`.
  std::span<const OpId> calleesOf(OpId call) const;
  std::span<const OpId> callsOf(OpId function) const;
  std::span<const OpId> opsOf(OpId function) const {
    return functions_[positions_.at(function)].ops;
  }
  /// Returns the function around the op, which must not be the module.
  OpId functionOf(OpId id) const { return functionOf_[indexOf(id)]; }

private:
  void sortCallersFirst();

  std::vector<Function> functions_;
  absl::flat_hash_map<OpId, uint32_t> positions_;
  absl::flat_hash_map<OpId, absl::InlinedVector<OpId, 2>> callees_;
  std::vector<OpId> functionOf_;
};

} // namespace passwalk::model
