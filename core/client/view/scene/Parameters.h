// Counts the parameters that the ops of a closed box use.
#pragma once

#include "core/client/view/model/Model.h"

#include <absl/container/flat_hash_set.h>
#include <absl/functional/function_ref.h>

namespace passwalk {

/// The weights that some ops use, each once.
class WeightTally {
public:
  /// `isHidden` says whether the box hides an op's regions. The arguments of a hidden function are
  /// counted at its calls, and a hidden loop uses all of what it slices. In a repeat, `instance` is
  /// the one that the user is in, if that is known.
  void addUse(const model::Model& model, ValueRef operand, const model::Group* instance,
              absl::FunctionRef<bool(OpId)> isHidden);

  /// Returns the number of their elements. Of a weight that is only sliced, as a stack of layers is
  /// in a loop, just the slices count. Where some weights are named as parameters, the others are
  /// an optimizer's state, and do not count.
  uint64_t parameters() const;
  /// Returns the largest weight, or null if there is none or only a part of it is used.
  const Value* largest() const;
  /// Returns whether the weights fall into that many alike sets, of which none is shared.
  bool splitsInto(uint32_t sets) const;

private:
  struct Use {
    uint64_t elements = 0;
    /// The sum of the slices that are used, or the whole.
    uint64_t used = 0;
    const Value* weight = nullptr;
    /// This is null unless all users are in one instance of a repeat.
    const model::Group* instance = nullptr;
    bool isNamedParameter = false;
  };

  std::vector<Use> counted() const;

  absl::flat_hash_map<ValueRef, Use> uses_;
  absl::flat_hash_set<std::pair<ValueRef, ValueRef>> slices_;
};

/// Returns a count to about three digits, as in "864", "25.6M" and "218M".
std::string roundedCount(uint64_t count);

} // namespace passwalk
