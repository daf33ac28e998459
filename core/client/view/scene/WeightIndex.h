// What counting parameters needs to know of the whole model: the shapes of weights, which values
// are made from weights, and which weights a callee holds.
#pragma once

#include "core/client/view/model/Model.h"

namespace passwalk {

/// Returns whether the value is a tensor or a variable whose sizes are all known.
bool hasStaticShape(const Value& value);

class WeightIndex {
public:
  /// The weights that a function defines, and those of its callees that lead to more.
  struct Holdings {
    std::vector<ValueRef> weights;
    std::vector<OpId> callees;
  };

  /// Takes linear time.
  explicit WeightIndex(const model::Model& model);

  const model::Model& model() const { return model_; }
  /// Returns the weight itself, or a read of the variable, or null if no such value has a static
  /// shape.
  const Value* shaped(ValueRef weight) const;
  /// Returns whether the value is a weight, or is prepared from one.
  bool isFromWeight(ValueRef value) const;
  /// Returns null unless the function is called and leads to a weight of its own.
  const Holdings* holdingsOf(OpId function) const;

private:
  void noteReads(OpId id);
  void noteHoldings(const model::CallGraph::Function& function);

  const model::Model& model_;
  std::vector<bool> isFromWeight_;
  absl::flat_hash_map<ValueRef, const Value*> reads_;
  absl::flat_hash_map<OpId, Holdings> holdings_;
};

} // namespace passwalk
