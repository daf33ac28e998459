// Tells a model's weights and constants, and the chains of ops that only prepare them, from the
// data that flows through it. IR seldom says which is which, so this is a judgement. It decides
// only what is drawn as a row instead of a box.
#pragma once

#include "core/client/view/model/CallGraph.h"

namespace passwalk::model {

class Weights {
public:
  Weights(const Snapshot& snapshot, const CallGraph& calls);

  /// Returns whether the op is a constant or a weight, or computes its results only from those and
  /// from indices. Such an op has a user, and no side effect but reading a variable.
  bool isPrepared(OpId id) const {
    return indexOf(id) < ops_.size() && ops_[indexOf(id)] != Origin::Data;
  }
  /// Returns whether the value is a result of such an op, or an argument that is not an input.
  bool isPrepared(ValueRef value) const { return originOf(value) != Origin::Data; }
  /// Returns whether the value is itself a weight: an argument, a variable, a global or a table of
  /// floats. What is computed from a weight is not one.
  bool isWeight(ValueRef value) const;
  /// Follows an argument of a callee or of a loop, as far as it only stands for a prepared value
  /// from outside.
  ValueRef outermost(ValueRef value) const;

private:
  /// What a value is computed from. That of an op is the greatest of its operands'.
  enum class Origin : uint8_t {
    Constant,
    Weight,
    /// The value is one of so many arguments that they cannot all have a box.
    Crowd,
    Data,
  };
  struct Argument {
    Origin origin = Origin::Data;
    ValueRef passed{};
  };
  class Finder;

  Origin originOf(ValueRef value) const;

  Snapshot snapshot_;
  std::vector<Origin> ops_;
  absl::flat_hash_map<ValueRef, Argument> arguments_;
};

} // namespace passwalk::model
