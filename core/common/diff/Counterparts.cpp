#include "core/common/diff/Counterparts.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <deque>
#include <map>

namespace passwalk {
namespace {

constexpr uint32_t kNoValue = Counterparts::kGone;

/// Returns whether the op has the form of a loop: for each of its results it has, at the end of
/// each list, an operand, an argument in each region, and an operand of its last terminator.
bool carriesValues(const Op& op) {
  return op.resultCount > 0 && op.operands.size() >= op.resultCount && !op.blocks.empty() &&
         op.blocks.back().region + 1 == op.blocks.size() &&
         std::ranges::all_of(
             op.blocks, [&](const Block& block) { return block.argumentCount >= op.resultCount; });
}

/// Returns the block that has the value as an argument.
const Block* blockWith(const Op& op, uint32_t value) {
  const auto after = std::ranges::upper_bound(op.blocks, value, {}, &Block::firstArgument);
  return value < op.resultCount || value >= op.values.size() || after == op.blocks.begin()
             ? nullptr
             : &after[-1];
}

/// Pairs the values of two versions of an op by votes.
class ValueMatcher {
public:
  ValueMatcher(const Op& old, const Op& now, const BlockMatching& blocks)
      : old_(old), now_(now), isLoop_(carriesValues(old) && carriesValues(now)),
        laterBlocks_(old.blocks.size(), kNoValue) {
    // An entry's arguments are its owner's parameters, whichever block has its label now.
    const auto entryOf = [](const Op& op, uint32_t region) -> uint32_t {
      const auto found = std::ranges::lower_bound(op.blocks, region, {}, &Block::region);
      return found != op.blocks.end() && found->region == region ? found - op.blocks.begin()
                                                                 : kNoValue;
    };
    for (uint32_t block = 0; block < old.blocks.size(); ++block) {
      const uint32_t region = old.blocks[block].region;
      if (entryOf(old, region) == block)
        laterBlocks_[block] = entryOf(now, region);
      else if (blocks.laterOf(block) != entryOf(now, region))
        laterBlocks_[block] = blocks.laterOf(block);
    }
  }

  bool isLoop() const { return isLoop_; }

  /// Notes that an operand which was the value `was` is now the value `is`.
  void noteUse(uint32_t was, uint32_t is) {
    if (isLoop_ && slotOf(old_, was) != kNoValue && slotOf(now_, is) != kNoValue)
      ++votes_[{slotOf(old_, was), slotOf(now_, is)}];
    else if (const Block* from = blockWith(old_, was), *to = blockWith(now_, is);
             !isLoop_ && from && to && from->argumentCount != to->argumentCount &&
             laterBlocks_[from - old_.blocks.data()] == to - now_.blocks.data())
      ++votes_[{was, is}];
  }

  /// Notes what two versions of the loop `id`, or of its terminator, feed into the loop.
  void noteFeeds(OpId id, std::span<const ValueRef> was, std::span<const ValueRef> is) {
    if (was.size() < old_.resultCount || is.size() < now_.resultCount)
      return;
    absl::flat_hash_map<ValueRef, uint32_t> slots;
    for (uint32_t slot = 0; const ValueRef value : was.last(old_.resultCount))
      if (const auto [entry, isNew] = slots.try_emplace(value, slot++); !isNew || value.owner == id)
        entry->second = kNoValue;
    for (uint32_t slot = 0; slot < now_.resultCount; ++slot)
      if (const auto found = slots.find(is.last(now_.resultCount)[slot]);
          found != slots.end() && found->second != kNoValue)
        ++votes_[{found->second, slot}];
  }

  std::vector<uint32_t> result() && {
    later_.assign(old_.values.size(), kNoValue);
    isTaken_.assign(now_.values.size(), false);
    std::vector<std::tuple<int64_t, bool, uint32_t, uint32_t>> ranked;
    ranked.reserve(votes_.size());
    for (const auto& [pair, count] : votes_)
      ranked.emplace_back(-count, pair.first != pair.second, pair.first, pair.second);
    std::ranges::sort(ranked);
    for (const auto& [count, moves, was, is] : ranked)
      pairIfFree(was, is);
    for (uint32_t result = 0; result < std::min(old_.resultCount, now_.resultCount); ++result)
      pairIfFree(result, result);
    // Values that nothing speaks for take the places that are left.
    for (uint32_t was = 0, is = 0; old_.resultCount == now_.resultCount && was < old_.resultCount;
         ++was)
      for (; later_[was] == kNoValue; ++is)
        pairIfFree(was, is);
    for (uint32_t block = 0; block < old_.blocks.size(); ++block)
      if (laterBlocks_[block] != kNoValue)
        pairArguments(old_.blocks[block], now_.blocks[laterBlocks_[block]]);
    return std::move(later_);
  }

private:
  /// Returns the result that a value of a loop is, or is carried along with.
  static uint32_t slotOf(const Op& loop, uint32_t value) {
    if (value < loop.resultCount)
      return value;
    const Block* block = blockWith(loop, value);
    const uint32_t first = block ? firstCarried(loop, *block) : kNoValue;
    return value >= first && value - first < loop.resultCount ? value - first : kNoValue;
  }

  static uint32_t firstCarried(const Op& loop, const Block& block) {
    return block.firstArgument + block.argumentCount - loop.resultCount;
  }

  void pairIfFree(uint32_t was, uint32_t is) {
    if (later_[was] == kNoValue && !isTaken_[is]) {
      later_[was] = is;
      isTaken_[is] = true;
    }
  }

  void pairArguments(const Block& was, const Block& is) {
    for (uint32_t slot = 0; isLoop_ && slot < old_.resultCount; ++slot)
      if (later_[slot] != kNoValue)
        pairIfFree(firstCarried(old_, was) + slot, firstCarried(now_, is) + later_[slot]);
    for (uint32_t index = 0; index < std::min(was.argumentCount, is.argumentCount); ++index)
      pairIfFree(was.firstArgument + index, is.firstArgument + index);
  }

  const Op& old_;
  const Op& now_;
  bool isLoop_;
  std::vector<uint32_t> laterBlocks_;
  /// For a loop these count pairs of results, and otherwise pairs of arguments.
  std::map<std::pair<uint32_t, uint32_t>, int64_t> votes_;
  std::vector<uint32_t> later_;
  std::vector<bool> isTaken_;
};

} // namespace

const Counterparts& Counterparts::between(const Snapshot& before, const Snapshot& after) {
  // Callers ask in both directions by turns.
  thread_local std::deque<Counterparts> kept;
  for (const Counterparts& known : kept)
    if (known.before_ == before && known.after_ == after)
      return known;
  if (!kept.empty() && (kept.front().before_ != after || kept.front().after_ != before))
    kept.clear();
  return kept.emplace_back(before, after);
}

const Counterparts::Owner* Counterparts::find(OpId id) const {
  const Op* old = before_.find(id);
  const Op* now = old && !old->blocks.empty() ? after_.find(id) : nullptr;
  if (!now || now->blocks.empty())
    return nullptr;
  const bool hasSeveral = std::max(old->blocks.size(), now->blocks.size()) > 1;
  const bool mayShift = old->values.size() != now->values.size() ||
                        (old != now && now->resultCount > 1 && carriesValues(*now));
  if (!hasSeveral && !mayShift)
    return nullptr;
  const auto known = owners_.find(id);
  return &(known != owners_.end() ? known : owners_.try_emplace(id, match(id)).first)->second;
}

Counterparts::Owner Counterparts::match(OpId id) const {
  const Op& old = before_.op(id);
  const Op& now = after_.op(id);
  const std::vector<Passage> passages = passagesOf(before_, after_, id);
  Owner owner{BlockMatching::byLabels(old.blocks, now.blocks, passages)};
  for (size_t index = 0; const bool departs : owner.blocks.departures(passages))
    if (const OpId child = passages[index++].op; departs)
      owner.departed.insert(child);
  if (&old == &now)
    return owner;

  ValueMatcher matcher(old, now, owner.blocks);
  const bool isLoop = matcher.isLoop();
  if (isLoop) {
    matcher.noteFeeds(id, old.operands.all(), now.operands.all());
    if (!passages.empty() && after_.op(passages.back().op).isTerminator)
      matcher.noteFeeds(id, before_.op(passages.back().op).operands.all(),
                        after_.op(passages.back().op).operands.all());
  }
  for (const OpId user : after_.users(id)) {
    // A loop's terminator lists its operands in the order that is in question.
    if (!before_.find(user) ||
        (isLoop && after_.op(user).isTerminator && after_.parent(user) == id))
      continue;
    const Operands& was = before_.op(user).operands;
    const Operands& is = after_.op(user).operands;
    for (size_t index = 0; was.size() == is.size() && index < is.size(); ++index)
      if (was[index].owner == id && is[index].owner == id)
        matcher.noteUse(was[index].index, is[index].index);
  }
  owner.values = std::move(matcher).result();
  owner.carriesInAnotherOrder =
      isLoop && old.resultCount == now.resultCount &&
      !std::ranges::is_sorted(std::span(owner.values).first(old.resultCount));
  return owner;
}

uint32_t Counterparts::laterBlock(OpId owner, uint32_t block) const {
  const Owner* found = find(owner);
  return found ? found->blocks.laterOf(block) : block;
}

uint32_t Counterparts::laterValue(ValueRef value) const {
  const Owner* found =
      before_.find(value.owner) == after_.find(value.owner) ? nullptr : find(value.owner);
  return found && value.index < found->values.size() ? found->values[value.index] : value.index;
}

uint32_t Counterparts::laterOperand(OpId user, uint32_t operand) const {
  const Op& old = before_.op(user);
  const OpId loop = old.isTerminator ? before_.parent(user) : user;
  const size_t count = old.operands.size();
  if (!carriesInAnotherOrder(loop) || after_.op(user).operands.size() != count ||
      (loop != user && after_.parent(user) != loop))
    return operand;
  const uint32_t carried = before_.op(loop).resultCount;
  if (count < carried || operand < count - carried)
    return operand;
  const uint32_t first = count - carried;
  return first + laterValue({loop, operand - first});
}

bool Counterparts::isRearranged(OpId owner) const {
  const Owner* found = find(owner);
  for (uint32_t index = 0; found && index < found->values.size(); ++index)
    if (found->values[index] != index)
      return true;
  return found && !found->blocks.keepsPositions();
}

bool Counterparts::carriesInAnotherOrder(OpId loop) const {
  const Op* old = before_.find(loop);
  const Owner* found =
      old && old->resultCount > 1 && old != after_.find(loop) ? find(loop) : nullptr;
  return found && found->carriesInAnotherOrder;
}

bool Counterparts::hasDeparted(OpId id) const {
  const Owner* found = find(before_.parent(id));
  return found && found->departed.contains(id);
}

} // namespace passwalk
