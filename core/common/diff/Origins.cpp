#include "core/common/diff/Origins.h"

#include "core/common/diff/Alignment.h"
#include "core/common/diff/Matching.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <ranges>

namespace passwalk {
namespace {

constexpr uint32_t kNoOrigin = UINT32_MAX;

/// Returns the first four letters, in lower case, of what follows the last separator in a name.
uint32_t stemOf(Text name, const char* separators = ".") {
  uint32_t stem = 0;
  int count = 0;
  for (const char letter : name.view().substr(name.view().find_last_of(separators) + 1))
    if (absl::ascii_isalpha(letter) && count < 4)
      stem |= static_cast<uint32_t>(absl::ascii_tolower(letter)) << 8 * count++;
  return stem;
}

/// A stem of three letters agrees with any that it begins, as `mul` does with `mulf`.
bool stemsAgree(uint32_t one, uint32_t other) {
  constexpr uint32_t kThreeLetters = 0xFFFFFF;
  return one != 0 && other != 0 &&
         (one == other || one == (other & kThreeLetters) || other == (one & kThreeLetters));
}

/// Returns "2x3xf32" for a tensor, a memref or a vector of that shape, whatever its layout.
std::string_view shapeTextOf(const Op& op) {
  if (op.resultCount == 0)
    return {};
  std::string_view type = op.values.front().type.view();
  type.remove_prefix(type.find('<') + 1);
  return type.substr(0, type.find_first_of(",>"));
}

/// An op that only one side has, with all by which it is compared.
struct LoneOp {
  OpId id = kNoOp;
  const Op* op = nullptr;
  OpId parent = kNoOp;
  /// The stems of its name, of the last word in that, and of the first op inside it, which says
  /// what a `linalg.generic` does.
  std::array<uint32_t, 3> stems{};
  std::string_view symbol{};
  std::string_view shape{};
  bool isScalar = false;
  /// Equal locations have one number, which is 0 for none.
  uint32_t location = 0;
  /// The next op of its parent that both sides have.
  OpId follower = kNoOp;
  /// Its first operands that both sides have.
  absl::InlinedVector<ValueRef, 3> inputs{};
  /// For an added op this is the position of its origin, and for a removed op that of an heir.
  uint32_t partner = kNoOrigin;
};

int likenessOf(const LoneOp& old, const LoneOp& made) {
  const auto hasStem = [](const LoneOp& lone, uint32_t stem) {
    return std::ranges::any_of(lone.stems, [&](uint32_t own) { return stemsAgree(own, stem); });
  };
  return 2 * (old.op->name == made.op->name) +
         3 * (hasStem(made, old.stems[0]) || hasStem(old, made.stems[0])) +
         (!old.shape.empty() && old.shape == made.shape);
}

/// Returns 0 unless the two stand at the same place and are alike in some way.
int alignmentScore(const LoneOp& old, const LoneOp& made) {
  if (old.op->isConstant != made.op->isConstant || old.op->isTerminator != made.op->isTerminator ||
      (old.location != 0 && made.location != 0 && old.location != made.location))
    return 0;
  const int likeness = likenessOf(old, made);
  if (likeness < 2 && old.op->operands.empty() != made.op->operands.empty())
    return 0;
  // `arith.addf` does not become the `llvm.add` of an address, however near that is.
  if (old.isScalar && made.isScalar && old.shape.starts_with('f') != made.shape.starts_with('f'))
    return 0;
  const bool sharesInput = std::ranges::find_first_of(old.inputs, made.inputs) != old.inputs.end();
  const int place = 3 * (old.location != 0 && old.location == made.location) + 2 * sharesInput +
                    2 * (old.follower == made.follower);
  const int score = place == 0 ? 0 : place + likeness + old.op->isTerminator;
  return score > 2 ? score : 0;
}

class OriginFinder {
public:
  explicit OriginFinder(const Diff& diff) : diff_(diff) {
    for (const Change& change : diff.changes)
      if (change.added || change.removed) {
        std::vector<LoneOp>& ops = change.added ? added_ : removed_;
        (change.added ? addedAt_ : removedAt_)[change.op] = ops.size();
        ops.push_back(describe(diff.sideOf(change), change.op));
      }
  }

  std::vector<Derivation> run() {
    if (added_.empty() || removed_.empty())
      return {};
    numberLocations();
    followDerivations();
    followSymbols();
    for (uint32_t made = 0; made < added_.size(); ++made)
      if (const AtLocation& there = locations_[added_[made].location]; there.count == 1)
        link(there.last, made);
    followRewirings();
    alignSiblings();
    followSharedLocations();
    return links();
  }

private:
  /// The removed ops at a location, apart from terminators.
  struct AtLocation {
    uint32_t count = 0;
    uint32_t last = kNoOrigin;
  };
  using Positions = absl::flat_hash_map<OpId, uint32_t>;

  static uint32_t positionIn(const Positions& positions, OpId id) {
    const auto found = positions.find(id);
    return found == positions.end() ? kNoOrigin : found->second;
  }

  static LoneOp describe(const Snapshot& snapshot, OpId id) {
    const Op& op = snapshot.op(id);
    const Op* inner = snapshot.find(snapshot.place(id).firstChild);
    return {.id = id,
            .op = &op,
            .parent = snapshot.parent(id),
            .stems = {stemOf(op.name), stemOf(op.name, "._"),
                      inner && !inner->isTerminator ? stemOf(inner->name) : 0},
            .symbol = op.symbolName(),
            .shape = shapeTextOf(op),
            .isScalar = op.resultCount > 0 && shapeTextOf(op) == op.values.front().type.view()};
  }

  void link(uint32_t old, uint32_t made) {
    if (old == kNoOrigin || added_[made].partner != kNoOrigin)
      return;
    added_[made].partner = old;
    removed_[old].partner = made;
  }

  /// In a recorded walk a new op is written where its origin is, which is more exact than a
  /// location. Between two files that never holds.
  void numberLocations() {
    for (const bool usesWritten : {true, false}) {
      const auto keyOf = [&](const Op& op) {
        return usesWritten && op.written
                   ? LocationKey({}, op.written.file, op.written.line, op.written.column)
                   : locationKeyOf(op);
      };
      absl::flat_hash_map<LocationKey, uint32_t> numbers{{LocationKey(), 0}};
      for (LoneOp& old : removed_)
        old.location = numbers.try_emplace(keyOf(*old.op), numbers.size()).first->second;
      locations_.assign(numbers.size(), {});
      for (LoneOp& made : added_) {
        const auto found = numbers.find(keyOf(*made.op));
        made.location = found == numbers.end() ? 0 : found->second;
      }
      if (std::ranges::any_of(added_, &LoneOp::location))
        break;
    }
    for (uint32_t old = 0; old < removed_.size(); ++old)
      if (const LoneOp& lone = removed_[old]; lone.location != 0 && !lone.op->isTerminator)
        locations_[lone.location] = {locations_[lone.location].count + 1, old};
  }

  void followDerivations() {
    std::vector<std::tuple<int, uint32_t, uint32_t>> ranked;
    for (const Derivation& descent : diff_.derivations) {
      const uint32_t old = positionIn(removedAt_, descent.from);
      const uint32_t made = positionIn(addedAt_, descent.to);
      if (old == kNoOrigin || made == kNoOrigin)
        continue;
      constexpr int kSameLocation = 10;
      ranked.emplace_back(-likenessOf(removed_[old], added_[made]) -
                              kSameLocation * (removed_[old].location == added_[made].location),
                          old, made);
    }
    std::ranges::sort(ranked);
    for (const auto& [rank, old, made] : ranked)
      link(old, made);
    for (const auto& [rank, old, made] : ranked)
      absorb(old, made);
  }

  void followSymbols() {
    absl::flat_hash_map<std::pair<OpId, std::string_view>, uint32_t> definitions;
    for (uint32_t old = 0; old < removed_.size(); ++old)
      if (!removed_[old].symbol.empty())
        definitions.try_emplace({removed_[old].parent, removed_[old].symbol}, old);
    for (uint32_t made = 0; made < added_.size(); ++made)
      if (const auto old = definitions.find({added_[made].parent, added_[made].symbol});
          old != definitions.end())
        link(old->second, made);
  }

  void absorb(uint32_t old, uint32_t made) {
    if (removed_[old].partner == kNoOrigin) {
      removed_[old].partner = made;
      absorbed_.emplace_back(old, made);
    }
  }

  void followRewirings() {
    for (const Change& change : diff_.changes) {
      if (!change.changed || change.added || change.removed)
        continue;
      const std::span was = diff_.before.op(change.op).operands.all();
      const std::span is = diff_.after.op(change.op).operands.all();
      for (size_t i = 0; was.size() == is.size() && i < is.size(); ++i) {
        const uint32_t old = was[i] == is[i] ? kNoOrigin : positionIn(removedAt_, was[i].owner);
        const uint32_t made = old == kNoOrigin ? kNoOrigin : positionIn(addedAt_, is[i].owner);
        if (made != kNoOrigin) {
          link(old, made);
          absorb(old, made);
          takesUses_[removed_[old].id] = made;
        }
      }
    }
  }

  /// Fills in what only the alignment needs. Constants are passed over, since passes gather them.
  void locate(const Snapshot& snapshot, LoneOp& lone, absl::flat_hash_map<OpId, OpId>& followers) {
    const auto isShared = [&](OpId id) { return diff_.before.find(id) && diff_.after.find(id); };
    std::vector<OpId> passed;
    OpId next = lone.id;
    while (next != kNoOp && (!isShared(next) || snapshot.op(next).isConstant)) {
      if (const auto known = followers.find(next); known != followers.end()) {
        next = known->second;
        break;
      }
      passed.push_back(std::exchange(next, snapshot.place(next).next));
    }
    for (const OpId id : passed)
      followers[id] = next;
    lone.follower = next;
    for (const ValueRef operand : lone.op->operands)
      if (lone.inputs.size() < lone.inputs.capacity() && isShared(operand.owner))
        lone.inputs.push_back(operand);
  }

  /// Changes that nobody recorded come in the order of the text, so a holder finds its origin
  /// before its contents are aligned.
  void alignSiblings() {
    absl::flat_hash_map<OpId, std::vector<uint32_t>> oldChildren;
    for (uint32_t old = 0; old < removed_.size(); ++old)
      if (removed_[old].partner == kNoOrigin)
        oldChildren[removed_[old].parent].push_back(old);
    std::vector<OpId> holders;
    absl::flat_hash_map<OpId, std::vector<uint32_t>> newChildren;
    for (uint32_t made = 0; made < added_.size(); ++made)
      if (const LoneOp& lone = added_[made]; lone.partner == kNoOrigin) {
        if (!newChildren.contains(lone.parent))
          holders.push_back(lone.parent);
        newChildren[lone.parent].push_back(made);
      }
    std::array<absl::flat_hash_map<OpId, OpId>, 2> followers;
    for (const OpId holder : holders) {
      const uint32_t position = positionIn(addedAt_, holder);
      const uint32_t origin = position == kNoOrigin ? kNoOrigin : added_[position].partner;
      const auto siblings = oldChildren.extract(origin == kNoOrigin ? holder : removed_[origin].id);
      if (!siblings)
        continue;
      const std::vector<uint32_t>& olds = siblings.mapped();
      const std::vector<uint32_t>& news = newChildren[holder];
      for (const uint32_t old : olds)
        locate(diff_.before, removed_[old], followers[0]);
      for (const uint32_t made : news)
        locate(diff_.after, added_[made], followers[1]);
      for (const auto& [old, made] :
           alignInOrder(olds.size(), news.size(), [&](size_t first, size_t second) {
             return alignmentScore(removed_[olds[first]], added_[news[second]]);
           }))
        link(olds[old], news[made]);
    }
  }

  /// A replacement is built in front of the op that gives its result, so an op takes the origin of
  /// the next one at its location, or else the last removed op there.
  void followSharedLocations() {
    for (uint32_t made = added_.size(); made-- > 0;)
      if (const LoneOp& lone = added_[made]; lone.location != 0) {
        link(locations_[lone.location].last, made);
        if (lone.partner != kNoOrigin && !removed_[lone.partner].op->isTerminator)
          locations_[lone.location].last = lone.partner;
      }
  }

  std::vector<Derivation> links() const {
    std::vector<std::pair<int, Derivation>> ranked;
    const auto add = [&](uint32_t old, uint32_t made) {
      const LoneOp& from = removed_[old];
      const LoneOp& to = added_[made];
      const int rank = likenessOf(from, to) + 2 * (positionIn(takesUses_, from.id) == made) +
                       2 * (!from.op->blocks.empty() && !to.op->blocks.empty()) +
                       2 * (from.op->isTerminator == to.op->isTerminator) +
                       2 * (from.op->operands.empty() == to.op->operands.empty()) -
                       2 * addedAt_.contains(to.parent) * !removedAt_.contains(from.parent);
      ranked.push_back({rank, {from.id, to.id}});
    };
    for (uint32_t made = 0; made < added_.size(); ++made)
      if (added_[made].partner != kNoOrigin)
        add(added_[made].partner, made);
    for (const auto& [old, made] : absorbed_)
      add(old, made);
    // Of equally similar ops, the one that was made last usually gives the result.
    std::ranges::sort(ranked, std::greater());
    const auto found = std::views::values(ranked);
    return {found.begin(), found.end()};
  }

  const Diff& diff_;
  std::vector<LoneOp> removed_;
  std::vector<LoneOp> added_;
  Positions removedAt_;
  Positions addedAt_;
  /// This maps a removed op to the added one that its users now use.
  Positions takesUses_;
  std::vector<AtLocation> locations_;
  /// Each is a removed op that went into an added one, which has another origin.
  std::vector<std::pair<uint32_t, uint32_t>> absorbed_;
};

} // namespace

std::vector<Derivation> findOrigins(const Diff& diff) { return OriginFinder(diff).run(); }

} // namespace passwalk
