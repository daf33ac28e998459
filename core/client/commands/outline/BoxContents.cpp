#include "core/client/commands/outline/BoxContents.h"

#include <absl/container/flat_hash_set.h>

namespace passwalk {
namespace {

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
  // A callee inside the box is counted at its calls.
  const auto isHiddenCallee = [&](OpId function) {
    return function != tree[entry].op && !model.calls().callsOf(function).empty() &&
           isInside(function);
  };
  const WeightIndex index(model);
  WeightTally tally;
  for (const OpId id : model.ops()) {
    const bool isOwn = isInside(id);
    // A prepared op is listed with its first user, which may not be the only one.
    if (model.weights().isPrepared(id))
      continue;
    if (isOwn && id != kRootOp && !isHiddenCallee(model.calls().functionOf(id)))
      tally.add(index, id, nullptr, isInside);
    for (const ValueRef operand : snapshot.op(id).operands)
      if (snapshot.find(operand.owner) && !snapshot.value(operand).isControl() &&
          !model.weights().isPrepared(operand) && isOwn != isInside(operand.owner) &&
          tree.find(id, contents.side) != ModelTree::kNone && crossing.insert(operand).second)
        (isOwn ? contents.inputs : contents.outputs).push_back(operand);
  }
  contents.kinds = kindsIn(tree, entry, contents.side);
  contents.weights = tally.count();
  return contents;
}

} // namespace passwalk
