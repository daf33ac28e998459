#include "core/client/view/scene/Parameters.h"

#include "core/client/view/model/Regions.h"
#include "core/client/view/scene/RowText.h"
#include "core/common/support/Strings.h"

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
  const uint64_t elements = elementsOf(snapshot.value(result));
  return elements > 0 && elements < elementsOf(snapshot.value(operand)) &&
         model::roleOf(op) != model::Role::Reduction;
}

} // namespace

void WeightTally::addUse(const model::Model& model, ValueRef operand, const model::Group* instance,
                         absl::FunctionRef<bool(OpId)> isHidden) {
  const Snapshot& snapshot = model.snapshot();
  const model::Weights& weights = model.weights();
  absl::InlinedVector<ChainLink, 8> chain{{operand, {}}};
  const auto follow = [&](ValueRef value, ValueRef slice) {
    if (chain.size() < kMostValuesOfChain && weights.isPrepared(value) &&
        std::ranges::find(chain, value, &ChainLink::value) == chain.end())
      chain.push_back({value, slice});
  };
  for (size_t next = 0; next < chain.size(); ++next) {
    auto [value, slice] = chain[next];
    const Op& owner = snapshot.op(value.owner);
    if (value.index >= owner.resultCount) {
      if (!model.calls().callsOf(value.owner).empty() && isHidden(value.owner))
        continue;
      if (const ValueRef outer = weights.outermost(value); outer != value) {
        follow(outer, slice);
        continue;
      }
    }
    if (weights.isWeight(value)) {
      const Value& weight = snapshot.value(value);
      Use& use = uses_[value];
      // A variable of an unknown type has the size of what is read from it.
      const uint64_t own = elementsOf(weight);
      use.elements =
          std::max(use.elements,
                   own > 0 || next == 0 ? own : elementsOf(snapshot.value(chain[next - 1].value)));
      use.isNamedParameter = weight.label.view().find("param") != std::string_view::npos;
      use.instance = !use.weight || use.instance == instance ? instance : nullptr;
      use.weight = &weight;
      if (slice.owner == kNoOp)
        use.used = use.elements;
      else if (slices_.emplace(value, slice).second)
        use.used = llvm::SaturatingAdd(use.used, elementsOf(snapshot.value(slice)));
    } else if (value.index < owner.resultCount) {
      const Op& op = snapshot.op(model::unwrapped(snapshot, value.owner));
      const bool maySlice = slice.owner == kNoOp && !isHidden(snapshot.parent(value.owner));
      for (const ValueRef source : op.operands)
        follow(source, maySlice && takesPart(snapshot, op, value, source) ? value : slice);
    }
  }
}

std::vector<WeightTally::Use> WeightTally::counted() const {
  std::vector<Use> all;
  all.reserve(uses_.size());
  for (const auto& [weight, use] : uses_)
    if (use.elements > 1)
      all.push_back(use);
  if (std::ranges::any_of(all, &Use::isNamedParameter))
    std::erase_if(all, [](const Use& use) { return !use.isNamedParameter; });
  return all;
}

uint64_t WeightTally::parameters() const {
  uint64_t sum = 0;
  for (const Use& use : counted())
    sum = llvm::SaturatingAdd(sum, std::min(use.used, use.elements));
  return sum;
}

const Value* WeightTally::largest() const {
  const std::vector<Use> all = counted();
  const auto found = std::ranges::max_element(
      all, {}, [](const Use& use) { return std::pair(use.used, use.weight->type.text().view()); });
  return found != all.end() && found->used == found->elements ? found->weight : nullptr;
}

bool WeightTally::splitsInto(uint32_t sets) const {
  absl::flat_hash_map<uint64_t, size_t> countOfSize;
  for (const Use& use : counted()) {
    if (!use.instance)
      return false;
    ++countOfSize[std::min(use.used, use.elements)];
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
