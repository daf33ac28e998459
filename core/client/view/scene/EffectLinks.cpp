#include "core/client/view/scene/EffectLinks.h"

#include "core/client/view/scene/Dependences.h"

#include <llvm/ADT/STLExtras.h>

#include <array>
#include <map>

namespace passwalk {
namespace {

/// For a part of a large graph, these bound the ops that are looked at though they are not drawn:
/// inside regions and callees, between two drawn ops, and between all of them.
constexpr size_t kMostOpsLookedInto = 20'000;
constexpr size_t kLongestGap = 2'000;
constexpr size_t kMostOpsInGaps = 50'000;

/// A diff must assume that an unknown op does anything, and that one which can fail reads anything.
/// Drawn so, a model in an unknown dialect would be one long chain. So a picture counts such an op
/// only if its name tells what it does, or if it has no result and must be there for its effect.
std::optional<Effect> evidentEffect(const Op& op, const Effect& recorded) {
  if (recorded.resource == Effect::kAllocations)
    return std::nullopt;
  const std::string_view name = op.name.view().substr(op.name.view().rfind('.') + 1);
  const auto mentions = [&](std::initializer_list<std::string_view> words) {
    return llvm::any_of(words, [&](std::string_view word) {
      return name.starts_with(word) || name.ends_with(word);
    });
  };
  // View-only text and older saved walks do not tell a free from a write.
  Effect effect = recorded;
  effect.frees |= recorded.kind == Effect::Kind::Write && (name == "dealloc" || name == "freemem");
  if (recorded.operand != Effect::kNone || !recorded.resource.empty())
    return effect;
  if (mentions({"load", "_read"}))
    return Effect{.kind = Effect::Kind::Read};
  if (recorded.kind == Effect::Kind::Read || op.isTerminator || !op.symbolName().empty() ||
      mentions({"result", "terminator", "unreachable", "yield"}))
    return std::nullopt;
  if (name == "call" || mentions({"store", "_write", "atomic"}) ||
      (op.resultCount == 0 && (op.blocks.empty() || op.dialect() == "linalg")))
    return effect;
  return std::nullopt;
}

/// Definitions do not run where they stand.
bool runsInPlace(const Op& op) {
  return op.name != "builtin.module" && (op.resultCount > 0 || op.symbolName().empty());
}

bool mayHaveEffects(const Op& op) {
  return !op.blocks.empty() || !op.isComplete() ||
         llvm::any_of(op.effects, [&](const Effect& effect) {
           return effect.kind == Effect::Kind::Call || (effect.acts() && evidentEffect(op, effect));
         });
}

class EffectLinker {
public:
  EffectLinker(const Outline& outline, const Snapshot& snapshot, Side side)
      : outline_(outline), snapshot_(snapshot), side_(side),
        accesses_(snapshot, evidentEffect, outline.isPartial ? kMostOpsLookedInto : SIZE_MAX) {}

  std::vector<EffectLink> run() && {
    std::map<std::pair<OpId, uint32_t>, std::vector<OpId>> blocks;
    for (const OpId id : outline_.ops[side_])
      if (id != kRootOp && nodeOf(id) != layout::kNone && runsInPlace(snapshot_.op(id)))
        if (const Place& place = snapshot_.place(id); !snapshot_.op(place.parent).hasGraphRegions)
          blocks[{place.parent, place.block}].push_back(id);
    for (const auto& [block, ops] : blocks)
      if (actsInSeveralNodes(ops))
        for (const std::vector<OpId>& run : runsOf(ops))
          for (const auto [from, to, use] : dependencesAmong(snapshot_, run, accesses_))
            link(run[from], run[to], use);
    return std::move(links_);
  }

private:
  uint32_t nodeOf(OpId id) const {
    const auto found = outline_.nodeOfOp[side_].find(id);
    return found == outline_.nodeOfOp[side_].end() ? layout::kNone : found->second;
  }

  bool actsInSeveralNodes(std::span<const OpId> ops) const {
    std::optional<uint32_t> first;
    return llvm::any_of(ops, [&](OpId id) {
      return mayHaveEffects(snapshot_.op(id)) &&
             first.emplace(first.value_or(nodeOf(id))) != nodeOf(id);
    });
  }

  /// Puts the ops of a block in the order of the text. That is known only by following their links,
  /// so ops that are too far apart end up in separate runs.
  std::vector<std::vector<OpId>> runsOf(std::span<const OpId> ops) {
    const absl::flat_hash_set<OpId> drawn(ops.begin(), ops.end());
    absl::flat_hash_map<OpId, OpId> following;
    absl::flat_hash_set<OpId> followers;
    for (const OpId id : ops) {
      const uint32_t block = snapshot_.place(id).block;
      const size_t longest = outline_.isPartial ? std::min(kLongestGap, gapsLeft_) : SIZE_MAX;
      OpId next = snapshot_.place(id).next;
      size_t gap = 0;
      for (; next != kNoOp && !drawn.contains(next) && gap < longest &&
             snapshot_.place(next).block == block;
           ++gap)
        next = snapshot_.place(next).next;
      gapsLeft_ -= std::min(gap, gapsLeft_);
      if (drawn.contains(next))
        followers.insert(following[id] = next);
    }
    std::vector<std::vector<OpId>> runs;
    for (const OpId id : ops)
      if (!followers.contains(id)) {
        std::vector<OpId>& run = runs.emplace_back(1, id);
        while (following.contains(run.back()))
          run.push_back(following[run.back()]);
      }
    return runs;
  }

  void link(OpId earlier, OpId later, EffectUse use) {
    static const std::array kWords{Text("read"), Text("write"), Text("free")};
    if (nodeOf(earlier) == nodeOf(later))
      return;
    const auto [entry, isNew] =
        merged_.try_emplace({nodeOf(earlier), nodeOf(later)}, links_.size(), use);
    auto& [position, strongest] = entry->second;
    if (isNew)
      links_.push_back({earlier, later, {}});
    strongest = std::max(strongest, use);
    links_[position].use = kWords[static_cast<size_t>(strongest)];
  }

  const Outline& outline_;
  const Snapshot& snapshot_;
  Side side_;
  Accesses accesses_;
  size_t gapsLeft_ = kMostOpsInGaps;
  std::vector<EffectLink> links_;
  absl::flat_hash_map<std::pair<uint32_t, uint32_t>, std::pair<size_t, EffectUse>> merged_;
};

} // namespace

std::vector<EffectLink> effectLinksOf(const Outline& outline, const Snapshot& snapshot, Side side) {
  return EffectLinker(outline, snapshot, side).run();
}

} // namespace passwalk
