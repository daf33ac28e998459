#include "core/client/view/scene/Parameters.h"

#include "core/client/view/model/Regions.h"
#include "core/client/view/scene/RowText.h"
#include "core/common/support/Strings.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>

namespace passwalk {
namespace {

/// A chain that prepares weights is followed through this many values from each of its users.
constexpr size_t kMostValuesOfChain = 64;

/// A value of a chain, and the last value after it that is only a part of its source.
struct ChainLink {
  ValueRef value;
  ValueRef slice;
};

bool takesPart(const Snapshot& snapshot, const Op& op, ValueRef result, ValueRef operand) {
  const Value& part = snapshot.value(result);
  return hasStaticShape(part) && elementsOf(part) < elementsOf(snapshot.value(operand)) &&
         model::roleOf(op) != model::Role::Reduction;
}

/// Returns whether a weight is only a setting or a counter: a scalar, or a few numbers that are
/// constants or are not floats.
bool isSetting(const Snapshot& snapshot, ValueRef weight, const Value& shaped) {
  constexpr uint64_t kMostElementsOfSetting = 4;
  // The caption of a variable does not tell its elements.
  const llvm::StringRef type = shaped.type.text().view();
  const bool isOfFloats = type.contains("xf") || type.contains("xbf");
  return shapeOf(shaped).empty() ||
         (elementsOf(shaped) <= kMostElementsOfSetting &&
          (snapshot.op(model::unwrapped(snapshot, weight.owner)).isConstant || !isOfFloats));
}

} // namespace

void WeightTally::add(const WeightIndex& index, OpId id, const model::Group* instance,
                      absl::FunctionRef<bool(OpId)> isHidden) {
  const model::Model& model = index.model();
  if (model.weights().isPrepared(id))
    return;
  for (const ValueRef operand : model.snapshot().op(id).operands)
    addChain(index, operand, instance, isHidden);
  const std::span callees = model.calls().calleesOf(id);
  for (std::vector waiting(callees.begin(), callees.end()); !waiting.empty();) {
    const OpId callee = waiting.back();
    waiting.pop_back();
    const WeightIndex::Holdings* holdings = index.holdingsOf(callee);
    if (!holdings || !callees_.insert(callee).second)
      continue;
    for (const ValueRef weight : holdings->weights)
      addWeight(index, weight, {}, nullptr);
    waiting.insert(waiting.end(), holdings->callees.begin(), holdings->callees.end());
  }
}

void WeightTally::addChain(const WeightIndex& index, ValueRef operand, const model::Group* instance,
                           absl::FunctionRef<bool(OpId)> isHidden) {
  const Snapshot& snapshot = index.model().snapshot();
  const model::Weights& weights = index.model().weights();
  absl::InlinedVector<ChainLink, 8> chain;
  const auto follow = [&](ValueRef value, ValueRef slice) {
    if (!index.isFromWeight(value) || snapshot.value(value).isControl())
      return;
    value = weights.outermost(value);
    if (std::ranges::find(chain, value, &ChainLink::value) != chain.end())
      return;
    if (chain.size() < kMostValuesOfChain)
      chain.push_back({value, slice});
    else
      isComplete_ = false;
  };
  follow(operand, {});
  for (size_t next = 0; next < chain.size();) {
    const auto [value, slice] = chain[next++];
    if (weights.isWeight(value)) {
      addWeight(index, value, slice, instance);
      continue;
    }
    const Op& op = snapshot.op(model::unwrapped(snapshot, value.owner));
    const bool maySlice = slice.owner == kNoOp && !isHidden(snapshot.parent(value.owner));
    for (const ValueRef source : op.operands)
      follow(source, maySlice && takesPart(snapshot, op, value, source) ? value : slice);
  }
}

void WeightTally::addWeight(const WeightIndex& index, ValueRef weight, ValueRef slice,
                            const model::Group* instance) {
  const Snapshot& snapshot = index.model().snapshot();
  const Value* shaped = index.shaped(weight);
  const bool isNamed = snapshot.value(weight).label.view().find("param") != std::string_view::npos;
  if (shaped && !isNamed && isSetting(snapshot, weight, *shaped))
    return;
  const auto [position, isNew] = positions_.try_emplace(weight, uses_.size());
  if (isNew)
    uses_.push_back({weight, shaped, 0, instance, isNamed});
  Use& use = uses_[position->second];
  if (use.instance != instance)
    use.instance = nullptr;
  const uint64_t whole = shaped ? elementsOf(*shaped) : 0;
  if (slice.owner == kNoOp)
    use.used = whole;
  else if (slices_.emplace(weight, slice).second)
    use.used = std::min(whole, llvm::SaturatingAdd(use.used, elementsOf(snapshot.value(slice))));
}

std::vector<WeightTally::Use> WeightTally::counted() const {
  std::vector<Use> all = uses_;
  if (std::ranges::any_of(all, &Use::isNamedParameter))
    std::erase_if(all, [](const Use& use) { return !use.isNamedParameter; });
  return all;
}

WeightCount WeightTally::count() const {
  if (!isComplete_)
    return {{}, std::nullopt};
  WeightCount count;
  for (const Use& use : counted()) {
    count.weights.push_back(use.weight);
    if (count.parameters && use.shaped)
      count.parameters = llvm::SaturatingAdd(*count.parameters, use.used);
    else
      count.parameters.reset();
  }
  return count;
}

const Value* WeightTally::kernelOf(const WeightIndex& index, OpId id) const {
  WeightTally own;
  own.add(index, id, nullptr, [](OpId) { return false; });
  // An op that also takes a bias has one weight of a higher rank.
  std::erase_if(own.uses_, [](const Use& use) {
    return use.shaped && shapeOf(*use.shaped).find('x') == std::string::npos;
  });
  if (!own.isComplete_ || own.uses_.size() != 1)
    return nullptr;
  const Use& use = own.uses_.front();
  return use.shaped && use.used == elementsOf(*use.shaped) && positions_.contains(use.weight)
             ? use.shaped
             : nullptr;
}

bool WeightTally::splitsInto(uint32_t sets) const {
  absl::flat_hash_map<uint64_t, size_t> countOfSize;
  for (const Use& use : counted()) {
    if (!use.instance)
      return false;
    ++countOfSize[use.used];
  }
  return std::ranges::all_of(countOfSize,
                             [&](const auto& entry) { return entry.second % sets == 0; });
}

std::string roundedCount(uint64_t count) {
  constexpr std::string_view kSuffixes = "KMBT";
  constexpr double kRoundsToThousand = 999.5;
  auto scaled = static_cast<double>(count);
  size_t power = 0;
  for (; scaled >= kRoundsToThousand && power < kSuffixes.size(); ++power)
    scaled /= 1000;
  return power == 0 ? cat(count) : cat(threeDigits(scaled), kSuffixes[power - 1]);
}

} // namespace passwalk
