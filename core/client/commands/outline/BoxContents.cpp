#include "core/client/commands/outline/BoxContents.h"

#include "core/client/view/model/Regions.h"
#include "core/client/view/scene/Parameters.h"

#include <absl/container/flat_hash_set.h>

namespace passwalk {
namespace {

/// Follows prepared values back to the weights that they are made from.
std::vector<ValueRef> weightsBehind(const model::Model& model, std::vector<ValueRef> waiting) {
  const Snapshot& snapshot = model.snapshot();
  std::vector<ValueRef> weights;
  absl::flat_hash_set<ValueRef> seen;
  for (size_t index = 0; index < waiting.size(); ++index) {
    const ValueRef value = model.weights().outermost(waiting[index]);
    if (!seen.insert(value).second || !model.weights().isPrepared(value))
      continue;
    if (model.weights().isWeight(value))
      weights.push_back(value);
    else if (value.index < snapshot.op(value.owner).resultCount)
      std::ranges::copy(snapshot.op(model::unwrapped(snapshot, value.owner)).operands,
                        std::back_inserter(waiting));
  }
  return weights;
}

std::vector<std::pair<Text, size_t>> kindsIn(const ModelTree& tree, uint32_t entry, Side side) {
  const model::Model& model = tree.modelOf(side);
  absl::flat_hash_map<Text, size_t> counts;
  absl::flat_hash_map<OpId, size_t> runs;
  const auto count = [&](OpId id, size_t times, std::span<const OpId> callees) {
    if (tree.counts(id, side))
      counts[model.snapshot().op(id).name] += times;
    for (const OpId callee : callees)
      runs[callee] += times;
  };
  for (const OpId id : model.ops())
    if (tree.holds(entry, tree.find(id, side)))
      count(id, 1, tree.calleesElsewhere(id, side));
  for (const auto& function : model.calls().functions())
    if (const size_t times = std::min(runs[function.id], ModelTree::kMostCounted); times > 0)
      for (const OpId id : function.ops)
        count(id, times, model.calls().calleesOf(id));
  std::vector<std::pair<Text, size_t>> kinds(counts.begin(), counts.end());
  std::ranges::sort(kinds, {}, [](const auto& kind) {
    return std::pair(SIZE_MAX - kind.second, kind.first.view());
  });
  return kinds;
}

} // namespace

BoxContents BoxContents::of(const ModelTree& tree, uint32_t entry) {
  BoxContents contents;
  if (tree[entry].ops == 0 && tree.subject().isDiff())
    contents.side = Side::Before;
  const model::Model& model = tree.modelOf(contents.side);
  const Snapshot& snapshot = model.snapshot();
  const auto isInside = [&](OpId id) { return tree.holds(entry, tree.find(id, contents.side)); };
  absl::flat_hash_set<ValueRef> crossing;
  std::vector<ValueRef> prepared;
  for (const OpId id : model.ops()) {
    const bool isOwn = isInside(id);
    // A prepared op is listed with its first user, which may not be the only one.
    if (model.weights().isPrepared(id))
      continue;
    for (const ValueRef operand : snapshot.op(id).operands) {
      if (!snapshot.find(operand.owner) || snapshot.value(operand).isControl())
        continue;
      if (model.weights().isPrepared(operand)) {
        if (isOwn)
          prepared.push_back(operand);
      } else if (isOwn != isInside(operand.owner) &&
                 tree.find(id, contents.side) != ModelTree::kNone &&
                 crossing.insert(operand).second) {
        (isOwn ? contents.inputs : contents.outputs).push_back(operand);
      }
    }
  }
  contents.kinds = kindsIn(tree, entry, contents.side);
  WeightTally tally;
  for (const ValueRef operand : prepared)
    tally.addUse(model, operand, nullptr, isInside);
  contents.parameters = tally.parameters();
  contents.weights = weightsBehind(model, std::move(prepared));
  return contents;
}

} // namespace passwalk
