// Connectivity alone would make one hunk of a replaced chain. So some changes are anchors: an op
// with its replacements, an op that was altered, and a region that came or went around ops which
// stay. Every other change joins at most one anchor, and can therefore never tie two together.

#include "core/common/diff/HunkCutting.h"

#include "core/common/diff/OpDiff.h"

#include <absl/container/flat_hash_map.h>

#include <numeric>

namespace passwalk {
namespace {

constexpr uint32_t kNoChange = UINT32_MAX;
/// An op with more operands, such as a `return`, gathers values that have nothing else in common.
constexpr size_t kMostOperandsOfAdopter = 8;
/// A region that takes in more ops is no mere wrapper, and what is done to them is told apart.
constexpr uint32_t kMostWrappedOps = 12;
constexpr uint32_t kMostOpsInTinyBody = 4;

class HunkCutter {
public:
  explicit HunkCutter(const Diff& diff)
      : diff_(diff), count_(diff.changes.size()), leaders_(count_), isAnchor_(count_),
        hasAnchor_(count_) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
    for (uint32_t index = 0; index < count_; ++index)
      positions_[diff.changes[index].op] = index;
  }

  std::vector<std::vector<Change>> run(std::span<const Derivation> origins) {
    for (const Derivation& link : origins)
      joinReplacement(link);
    placeSurvivors();
    joinLoneOps();
    std::vector<std::vector<Change>> hunks(count_);
    for (uint32_t index = 0; index < count_; ++index)
      hunks[leaderOf(index)].push_back(at(index));
    std::erase_if(hunks, [](const std::vector<Change>& hunk) { return hunk.empty(); });
    return hunks;
  }

private:
  const Change& at(uint32_t index) const { return diff_.changes[index]; }
  bool isLone(uint32_t index) const { return at(index).added || at(index).removed; }
  bool isAnchored(uint32_t index) { return hasAnchor_[leaderOf(index)]; }

  uint32_t leaderOf(uint32_t index) {
    while (leaders_[index] != index)
      index = leaders_[index] = leaders_[leaders_[index]];
    return index;
  }

  uint32_t positionOf(OpId id) const {
    const auto found = positions_.find(id);
    return found == positions_.end() ? kNoChange : found->second;
  }

  /// Returns the change of an op that only one side has.
  uint32_t loneChangeOf(OpId id) const {
    const uint32_t index = positionOf(id);
    return index != kNoChange && isLone(index) ? index : kNoChange;
  }

  uint32_t loneHolderOf(uint32_t index) const {
    return loneChangeOf(diff_.sideOf(at(index)).parent(at(index).op));
  }

  void anchor(uint32_t index) { isAnchor_[index] = hasAnchor_[leaderOf(index)] = true; }

  /// Returns false if there is no `other`.
  bool join(uint32_t index, uint32_t other) {
    if (other == kNoChange)
      return false;
    const bool anchored = isAnchored(index) || isAnchored(other);
    const auto [first, second] = std::minmax({leaderOf(index), leaderOf(other)});
    leaders_[second] = first;
    hasAnchor_[first] = anchored;
    return true;
  }

  bool hasTinyBody(OpId removed) const {
    OpId child = diff_.before.place(removed).firstChild;
    for (uint32_t count = 0; count < kMostOpsInTinyBody && child != kNoOp; ++count)
      child = diff_.before.place(child).next;
    return child == kNoOp && diff_.before.op(removed).symbolName().empty();
  }

  void joinReplacement(const Derivation& link) {
    const uint32_t old = positionOf(link.from);
    const uint32_t made = positionOf(link.to);
    join(old, made);
    anchor(old);
    anchor(made);
    // A mere copy has gone along with the region that holds it, and a tiny body is part of its op.
    if (const uint32_t holder = loneHolderOf(old);
        holder != kNoChange &&
        (hasTinyBody(at(holder).op) ||
         (loneHolderOf(made) != kNoChange &&
          isShownAlike(diff_.before.op(link.from), diff_.after.op(link.to)))))
      join(old, holder);
  }

  /// Returns the change that took an operand from the op, or else one that gave it another.
  uint32_t causeOfRewiring(OpId user) const {
    for (const Use& use : usesMissingFrom(diff_.after, diff_.before, user))
      if (const uint32_t cause = loneChangeOf(use.value.owner); cause != kNoChange)
        return cause;
    for (const Use& use : usesMissingFrom(diff_.before, diff_.after, user))
      if (const uint32_t cause = positionOf(use.value.owner);
          cause != kNoChange && (isLone(cause) || isAnchor_[cause]))
        return cause;
    return kNoChange;
  }

  /// Returns the region that was put around the op, or else the one that was taken from around it.
  uint32_t wrapperOf(OpId id) const {
    const uint32_t made = loneChangeOf(diff_.after.parent(id));
    return made != kNoChange ? made : loneChangeOf(diff_.before.parent(id));
  }

  void placeSurvivors() {
    std::vector<uint32_t> wrappedCount(count_);
    for (uint32_t index = 0; index < count_; ++index) {
      if (isLone(index))
        continue;
      if (isAltered(diff_, at(index)) || at(index).crossed != kNoOp)
        anchor(index);
      if (const uint32_t wrapper = wrapperOf(at(index).op); wrapper != kNoChange) {
        ++wrappedCount[wrapper];
        anchor(wrapper);
      }
    }
    absl::flat_hash_map<std::tuple<OpId, uint32_t, OpId, uint32_t>, uint32_t> firstToMove;
    for (uint32_t index = 0; index < count_; ++index) {
      if (isLone(index))
        continue;
      const Change& change = at(index);
      const uint32_t wrapper = wrapperOf(change.op);
      if (isAnchor_[index]) {
        if (wrapper != kNoChange && wrappedCount[wrapper] <= kMostWrappedOps &&
            diff_.opOf(at(wrapper)).symbolName().empty())
          join(index, wrapper);
      } else if (!join(index, wrapper) && !join(index, causeOfRewiring(change.op)) &&
                 change.moved) {
        const Place& from = diff_.before.place(change.op);
        const Place& to = diff_.after.place(change.op);
        join(index, firstToMove.try_emplace({from.parent, from.block, to.parent, to.block}, index)
                        .first->second);
      }
    }
  }

  /// Calls `visit` with each change that gives data to the op on one side.
  void forEachProducer(const Snapshot& side, uint32_t user, const auto& visit) const {
    if (const Op* op = side.find(at(user).op))
      for (const ValueRef operand : op->operands)
        if (const uint32_t producer = positionOf(operand.owner);
            producer != kNoChange && side.find(operand.owner) &&
            operand.index < side.op(operand.owner).resultCount && !side.value(operand).isControl())
          visit(producer);
  }

  /// Places the added and removed ops that have no counterpart.
  void joinLoneOps() {
    std::vector<bool> isPlaced = isAnchor_;
    for (uint32_t index = 0; index < count_; ++index)
      if (const Op& op = diff_.opOf(at(index)); isLone(index) && op.isTerminator &&
                                                op.successors.empty() &&
                                                join(index, loneHolderOf(index)))
        isPlaced[index] = true;
    // Such an op is there for the sake of its first user.
    for (uint32_t user = 0; user < count_; ++user)
      if ((isLone(user) || isAnchor_[user]) &&
          (!isAnchor_[user] || diff_.opOf(at(user)).operands.size() <= kMostOperandsOfAdopter))
        for (const Snapshot* side : {&diff_.before, &diff_.after})
          forEachProducer(*side, user, [&](uint32_t producer) {
            if (isLone(producer) && !isPlaced[producer])
              isPlaced[producer] = join(producer, user);
          });
    // What is still adrift joins what it uses, or else the region that came or went with it.
    const auto forEachAdrift = [&](const auto& visit) {
      for (uint32_t index = 0; index < count_; ++index)
        if (isLone(index) && !isAnchored(index))
          visit(index);
    };
    for (const bool wantsAnchor : {false, true})
      forEachAdrift([&](uint32_t user) {
        const Snapshot& side = diff_.sideOf(at(user));
        forEachProducer(side, user, [&](uint32_t producer) {
          const OpId id = at(producer).op;
          if ((isLone(producer) || isAnchor_[producer]) && !isAnchored(user) &&
              isAnchored(producer) == wantsAnchor && !side.op(id).operands.empty() &&
              side.parent(id) == side.parent(at(user).op))
            join(user, producer);
        });
      });
    forEachAdrift([&](uint32_t index) { join(index, loneHolderOf(index)); });
  }

  const Diff& diff_;
  uint32_t count_;
  absl::flat_hash_map<OpId, uint32_t> positions_;
  /// Following these leads to the first change of a set.
  std::vector<uint32_t> leaders_;
  std::vector<bool> isAnchor_;
  /// This is valid for the leader of each set.
  std::vector<bool> hasAnchor_;
};

} // namespace

bool isAltered(const Diff& diff, const Change& change) {
  if (!change.changed || change.added || change.removed)
    return false;
  const Op& old = diff.before.op(change.op);
  const Op& now = diff.after.op(change.op);
  return (old.isComplete() && now.isComplete() && old.digest != now.digest) ||
         !isShownAlike(old, now);
}

std::vector<std::vector<Change>> cutIntoHunks(const Diff& diff,
                                              std::span<const Derivation> origins) {
  return HunkCutter(diff).run(origins);
}

} // namespace passwalk
