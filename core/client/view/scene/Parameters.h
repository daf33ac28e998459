// Counts the weights and the parameters of a box, for the graph and for the inspector.
#pragma once

#include "core/client/view/scene/WeightIndex.h"

#include <absl/container/flat_hash_set.h>
#include <absl/functional/function_ref.h>

namespace passwalk {

struct WeightCount {
  /// These are in the order of their first use. Where some weights are named as parameters, the
  /// others are an optimizer's state, and are left out.
  std::vector<ValueRef> weights;
  /// The number of their elements, unless the size of one is unknown. Of a weight that is only
  /// sliced, as a stack of layers is in a loop, just the slices count.
  std::optional<uint64_t> parameters = 0;
};

/// The weights that some ops use, each once.
class WeightTally {
public:
  /// Adds the weights that an op uses, and those that its callees hold. The ops of a callee must
  /// not be added too, since its arguments only stand for the operands of its calls.
  /// `isHidden` says whether the box hides an op's regions, as a hidden loop uses all of what it
  /// slices. In a repeat, `instance` is the one that the op is in, if that is known.
  void add(const WeightIndex& index, OpId id, const model::Group* instance,
           absl::FunctionRef<bool(OpId)> isHidden);

  /// The count has no weights and no number if not all of them could be found.
  WeightCount count() const;
  /// Returns a value with the shape of the one weight that the op uses. It returns null if the op
  /// uses several, a part of one, or one that is not in this tally.
  const Value* kernelOf(const WeightIndex& index, OpId id) const;
  /// Returns whether the weights fall into that many alike sets, of which none is shared.
  bool splitsInto(uint32_t sets) const;

private:
  struct Use {
    ValueRef weight;
    /// This has the weight's shape, and is null if that is unknown.
    const Value* shaped = nullptr;
    /// The sum of the slices that are used, or the whole.
    uint64_t used = 0;
    /// This is null unless all users are in one instance of a repeat.
    const model::Group* instance = nullptr;
    bool isNamedParameter = false;
  };

  void addChain(const WeightIndex& index, ValueRef operand, const model::Group* instance,
                absl::FunctionRef<bool(OpId)> isHidden);
  void addWeight(const WeightIndex& index, ValueRef weight, ValueRef slice,
                 const model::Group* instance);
  std::vector<Use> counted() const;

  std::vector<Use> uses_;
  absl::flat_hash_map<ValueRef, size_t> positions_;
  absl::flat_hash_set<std::pair<ValueRef, ValueRef>> slices_;
  absl::flat_hash_set<OpId> callees_;
  bool isComplete_ = true;
};

/// Returns a count to about three digits, as in "864", "25.6M" and "218M".
std::string roundedCount(uint64_t count);

} // namespace passwalk
