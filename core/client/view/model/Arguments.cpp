#include "core/client/view/model/Arguments.h"

#include "core/client/view/model/Role.h"
#include "core/client/view/model/Types.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

namespace passwalk::model {
namespace {

/// A function with no more arguments than this, beside its variables, has only inputs.
constexpr size_t kMostInputs = 6;
constexpr size_t kLargestFamilyOfInputs = 4;
constexpr size_t kMostBatchedInputs = 3;
constexpr size_t kMostArgumentBoxes = 24;
constexpr size_t kLargestSearchedCallee = 64;

/// Returns "state" for "state['params']['bias']".
std::string_view familyOf(const Value& argument) {
  return argument.label.view().substr(0, argument.label.view().find_first_of("[./"));
}

/// How a value enters the network.
struct Entry {
  /// The most contractions on a path from it.
  uint32_t contractions = 0;
  /// On that path the first contraction takes it as its first operand, as it does data.
  bool isLeft = true;

  friend auto operator<=>(const Entry&, const Entry&) = default;
};

absl::flat_hash_map<ValueRef, Entry> entriesIn(const Snapshot& snapshot, const CallGraph& calls,
                                               const CallGraph::Function& function) {
  absl::flat_hash_map<ValueRef, Entry> entries;
  const auto keyOf = [&](ValueRef value) {
    return value.owner == function.id ? value : ValueRef{value.owner, 0};
  };
  // A large callee is taken to hold a contraction, which spares searching it at each call.
  const auto contractsInside = [&](OpId callee) {
    const std::span ops = calls.opsOf(callee);
    return ops.size() > kLargestSearchedCallee || std::ranges::any_of(ops, [&](OpId inner) {
             return roleOf(snapshot.op(inner)) == Role::Contraction;
           });
  };
  absl::flat_hash_map<OpId, uint32_t> held;
  for (const OpId id : std::views::reverse(function.ops)) {
    const Op& op = snapshot.op(id);
    const bool contracts = roleOf(op) == Role::Contraction;
    // What an op holds or calls counts as lying after it.
    const uint32_t own = contracts + (held.contains(id) ? held[id] : 0) +
                         std::ranges::any_of(calls.calleesOf(id), contractsInside);
    const OpId parent = snapshot.parent(id);
    Entry entry = entries[{id, 0}];
    if (parent != function.id) {
      held[parent] += own;
      entry = std::max(entry, entries[{parent, 0}]);
    }
    for (uint32_t i = 0; i < op.operands.size(); ++i)
      if (op.operands[i].owner != parent || parent == function.id) {
        Entry& known = entries[keyOf(op.operands[i])];
        known = std::max(known, {entry.contractions + own, contracts ? i == 0 : entry.isLeft});
      }
  }
  return entries;
}

} // namespace

std::vector<ArgumentKind> judgeArguments(const Snapshot& snapshot, const CallGraph& calls,
                                         const CallGraph::Function& function) {
  const Op& op = snapshot.op(function.id);
  const Block& block = op.blocks.front();
  const std::span arguments =
      std::span(op.values).subspan(block.firstArgument, block.argumentCount);
  std::vector<ArgumentKind> kinds(arguments.size(), ArgumentKind::Input);
  std::vector<uint32_t> open(arguments.size());
  std::iota(open.begin(), open.end(), 0);
  const auto settle = [&](ArgumentKind kind, const auto& applies) {
    for (const uint32_t i : open)
      if (applies(i))
        kinds[i] = kind;
    std::erase_if(open, [&](uint32_t i) { return kinds[i] != ArgumentKind::Input; });
  };
  settle(ArgumentKind::Weight, [&](uint32_t i) { return isVariable(arguments[i]); });
  if (open.size() <= kMostInputs)
    return kinds;

  absl::flat_hash_map<std::string_view, size_t> families;
  for (const uint32_t i : open)
    ++families[familyOf(arguments[i])];
  families.erase("");
  if (std::ranges::any_of(families, [&](const auto& each) { return each.second < open.size(); }))
    settle(ArgumentKind::Weight,
           [&](uint32_t i) { return families[familyOf(arguments[i])] > kLargestFamilyOfInputs; });
  if (open.size() <= kMostInputs)
    return kinds;

  // Names do not tell. The main input passes through the most contractions, and the few arguments
  // that share its first size are of the same batch.
  auto entries = entriesIn(snapshot, calls, function);
  const auto merit = [&](uint32_t i) {
    return std::tuple(entries[{function.id, block.firstArgument + i}], !holdsFloats(arguments[i]),
                      shapeOf(arguments[i]).size());
  };
  const uint32_t main = std::ranges::max(open, {}, merit);
  absl::flat_hash_set<ValueRef> factors;
  for (const OpId id : function.ops)
    if (const Op& each = snapshot.op(id);
        roleOf(each) == Role::Contraction && each.operands.size() > 1)
      factors.insert(each.operands[1]);
  const auto isOfBatch = [&](uint32_t i) {
    const std::span shape = shapeOf(arguments[i]);
    const std::span batch = shapeOf(arguments[main]);
    return !shape.empty() && !batch.empty() && shape.front() == batch.front() &&
           !factors.contains({function.id, block.firstArgument + i});
  };
  const bool tellsBatch =
      std::cmp_less_equal(std::ranges::count_if(open, isOfBatch), kMostBatchedInputs);
  const auto isInput = [&](uint32_t i) { return i == main || (tellsBatch && isOfBatch(i)); };
  if (std::get<Entry>(merit(main)).contractions > 0)
    settle(ArgumentKind::Weight,
           [&](uint32_t i) { return isFloatTensor(arguments[i]) && !isInput(i); });
  if (open.size() > kMostArgumentBoxes)
    settle(ArgumentKind::Crowd, [&](uint32_t i) { return !isInput(i); });
  return kinds;
}

} // namespace passwalk::model
