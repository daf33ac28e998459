#include "core/common/diff/OpDiff.h"

#include "core/common/diff/Counterparts.h"
#include "core/common/diff/Reordering.h"
#include "core/common/history/BlockLabels.h"
#include "core/common/sharding/Sharding.h"
#include "core/common/support/Strings.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/functional/function_ref.h>
#include <absl/strings/str_join.h>

namespace passwalk {
namespace {

constexpr size_t kLongestValue = 60;

std::string brief(Text text) { return ellipsized(text.view(), kLongestValue); }

/// Returns "old → new". For long texts it shows the part where they start to differ.
std::string briefChange(Text old, Text now) {
  const std::string_view text = old.view();
  const size_t common = std::ranges::mismatch(text, now.view()).in1 - text.begin();
  size_t start =
      common < kLongestValue / 2 || std::max(text.size(), now.view().size()) <= kLongestValue
          ? 0
          : text.rfind(' ', common - 1) + 1;
  if (common - start > kLongestValue / 2 && text.size() > kLongestValue)
    start = std::max(start, text.find_last_of(",<([", common - 1) + 1);
  const auto part = [&](Text whole) {
    return cat(start > 0 ? "…" : "", ellipsized(whole.view().substr(start), kLongestValue));
  };
  return cat(part(old), " → ", part(now));
}

/// Returns whether a block argument has kept its name while others before it came, went or changed
/// places. The parameters of a function that has as many as before go by position alone.
bool isShifted(const Snapshot& one, ValueRef value, const Snapshot& other, ValueRef otherValue) {
  const Op* owner = value.owner == otherValue.owner ? one.find(value.owner) : nullptr;
  const Op* otherOwner = owner ? other.find(value.owner) : nullptr;
  if (!otherOwner || owner->blocks.empty() || otherOwner->blocks.empty() ||
      value.index < owner->resultCount || one.value(value).name != other.value(otherValue).name)
    return false;
  const uint32_t parameters = owner->blocks.front().argumentCount;
  return owner->resultCount > 0 || value.index >= parameters ||
         parameters != otherOwner->blocks.front().argumentCount;
}

/// Data operands are compared by position, and control operands as a set.
std::vector<Use> usesMissingBy(const Snapshot& other, const Snapshot& snapshot, OpId user,
                               absl::FunctionRef<bool(ValueRef own, ValueRef others)> isSame) {
  std::vector<Use> missing;
  const Op* op = snapshot.find(user);
  const Op* otherOp = other.find(user);
  if (!op || op == otherOp)
    return missing;
  std::span<const ValueRef> otherOperands;
  if (otherOp)
    otherOperands = otherOp->operands.all();
  absl::flat_hash_set<ValueRef> anywhere;
  for (uint32_t i = 0; i < op->operands.size(); ++i) {
    const ValueRef value = op->operands[i];
    if (i < otherOperands.size() && isSame(value, otherOperands[i]))
      continue;
    if (snapshot.value(value).isControl()) {
      if (anywhere.empty())
        anywhere.insert(otherOperands.begin(), otherOperands.end());
      if (anywhere.contains(value))
        continue;
    }
    missing.push_back({value, user, i});
  }
  return missing;
}

void compareOperands(const Snapshot& before, const Snapshot& after, OpId id,
                     std::vector<std::string>& phrases) {
  const std::vector<Use> lost = usesMissingFrom(after, before, id);
  auto replaced = lost.begin();
  const auto dropUpTo = [&](uint32_t operand) {
    for (; replaced != lost.end() && replaced->operand < operand; ++replaced)
      phrases.push_back(cat("no longer uses ", before.value(replaced->value).name));
  };
  for (const Use& use : usesMissingFrom(before, after, id)) {
    dropUpTo(use.operand);
    const Value& value = after.value(use.value);
    if (replaced != lost.end() && replaced->operand == use.operand)
      phrases.push_back(cat("operand ", use.operand, ": ", before.value((replaced++)->value).name,
                            " → ", value.name));
    else
      phrases.push_back(cat(value.isControl() ? "now waits for " : "now uses ", value.name));
  }
  dropUpTo(UINT32_MAX);
}

/// Returns whether a loop has the same arguments as before, but in another order.
bool reordersArguments(const Op& before, const Op& after) {
  const auto namesOf = [](const Op& op) {
    std::vector<std::string_view> names;
    for (size_t index = op.resultCount; index < op.values.size(); ++index)
      names.push_back(op.values[index].name.view());
    return names;
  };
  std::vector<std::string_view> was = namesOf(before);
  std::vector<std::string_view> is = namesOf(after);
  if (after.resultCount < 2 || was == is)
    return false;
  std::ranges::sort(was);
  std::ranges::sort(is);
  return was == is;
}

/// Adds phrases for the blocks that were split, merged or reordered.
void compareBlocks(const Snapshot& before, const Snapshot& after, OpId id,
                   std::vector<std::string>& phrases) {
  const std::vector<Block>& was = before.op(id).blocks;
  const std::vector<Block>& is = after.op(id).blocks;
  if (std::max(was.size(), is.size()) < 2 ||
      std::ranges::equal(was, is, {}, &Block::label, &Block::label))
    return;
  const std::vector<Passage> passages = passagesOf(before, after, id);
  std::ranges::move(BlockMatching::byLabels(was, is, passages).phrases(passages),
                    std::back_inserter(phrases));
}

/// Returns the labels of the blocks that an op branches to.
std::vector<Text> targetsOf(const Snapshot& snapshot, OpId id) {
  std::vector<Text> labels;
  for (const uint32_t block : snapshot.op(id).successors)
    labels.push_back(labelOfBlock(snapshot.op(snapshot.parent(id)), block));
  return labels;
}

void compareValues(const Op& before, const Op& after, std::vector<std::string>& phrases) {
  if (before.resultCount != after.resultCount)
    phrases.push_back(cat(counted(before.resultCount, "result"), " → ", after.resultCount));
  else if (before.values.size() != after.values.size())
    phrases.push_back(cat(counted(before.values.size() - before.resultCount, "block argument"),
                          " → ", after.values.size() - after.resultCount));
  else
    for (size_t i = 0; i < after.values.size(); ++i)
      if (before.values[i].type != after.values[i].type)
        phrases.push_back(cat(after.values.size() == after.resultCount && after.resultCount == 1
                                  ? "type"
                                  : after.values[i].name.view(),
                              ": ", briefChange(before.values[i].type, after.values[i].type)));
  if (before.blocks.size() != after.blocks.size())
    phrases.push_back(cat(counted(before.blocks.size(), "block"), " → ", after.blocks.size()));
}

/// Adds a phrase for each sharding that changed, unless a mesh changed too. Returns whether it
/// added any.
bool compareShardings(const Op& before, const Op& after, std::vector<std::string>& phrases) {
  const size_t earlier = phrases.size();
  bool keepsMesh = true;
  const auto compare = [&](const ValueSharding& old, const Value& now) {
    if (old == now.sharding)
      return;
    const std::array sides{old.data(), now.sharding.data()};
    keepsMesh &= !sides[0] || !sides[1] || *sides[0]->mesh == *sides[1]->mesh;
    phrases.push_back(
        cat(after.resultCount == 1 && &now == after.values.data() ? "sharding" : now.name.view(),
            ": ", sides[0] ? sides[0]->str() : "none", " → ", sides[1] ? sides[1]->str() : "none"));
  };
  if (before.values.size() == after.values.size())
    for (size_t i = 0; i < after.values.size(); ++i)
      compare(before.values[i].sharding, after.values[i]);
  for (size_t i = 0; i < after.returned.size(); ++i)
    compare(i < before.returned.size() ? before.returned[i].sharding : ValueSharding(),
            after.returned[i]);
  if (!keepsMesh)
    phrases.resize(earlier);
  return phrases.size() > earlier;
}

bool holdsSdy(const Attribute& attribute) {
  return attribute.text.view().starts_with("#sdy.sharding") ||
         attribute.text.view().find("sdy.sharding = ") != std::string_view::npos;
}

void compareAttributes(const Op& before, const Op& after, std::vector<std::string>& phrases) {
  const bool reportedShardings =
      std::ranges::any_of(after.attributes, holdsSdy) && compareShardings(before, after, phrases);
  for (const Attribute& attribute : after.attributes) {
    if (reportedShardings && holdsSdy(attribute))
      continue;
    const Text old = before.attribute(attribute.name.view());
    if (old.empty())
      phrases.push_back(cat("new attribute ", attribute.name, " = ", brief(attribute.text)));
    else if (old != attribute.text)
      phrases.push_back(cat(attribute.name, ": ", briefChange(old, attribute.text)));
    else if (std::ranges::find(before.attributes, attribute) == before.attributes.end())
      phrases.push_back(cat(attribute.name, " differs beyond what is shown of it"));
  }
  for (const Attribute& attribute : before.attributes)
    if (after.attribute(attribute.name.view()).empty())
      phrases.push_back(cat("lost attribute ", attribute.name));
}

/// Compares two `Op::qualifiers`. A qualifier that one side omits agrees with any other.
bool qualifiersAgree(Text one, Text other) {
  const auto takeFirst = [](std::string_view& list) {
    const std::string_view first = list.substr(0, list.find('<'));
    list.remove_prefix(std::min(first.size() + 1, list.size()));
    return first;
  };
  for (std::string_view left = one.view(), right = other.view(); one != other && !left.empty();)
    if (const auto was = takeFirst(left), is = takeFirst(right);
        was != is && !was.empty() && !is.empty())
      return false;
  return true;
}

/// Compares by digest where it can. If only one side elides a constant the digests must differ, so
/// the texts are compared instead.
bool isEquivalent(const Op& one, const Op& other) {
  return one.isComplete() && other.isComplete() && one.elidedCount == other.elidedCount
             ? one.digest == other.digest && qualifiersAgree(one.qualifiers, other.qualifiers)
             : isShownAlike(one, other);
}

/// Words the difference between two ops whose digests differ, but whose records look the same.
std::string hiddenDifference(const Op& op) {
  constexpr std::string_view kResource = "dense_resource<";
  for (const Attribute& attribute : op.attributes)
    if (const std::string_view text = attribute.text.view(); text.find(kResource) != text.npos) {
      const std::string_view resource = text.substr(text.find(kResource));
      return cat(attribute.name, ": the contents of ",
                 ellipsized(resource.substr(0, resource.find('>') + 1), kLongestValue), " differ");
    }
  const auto isCut = [](const Value& value) { return value.type.view().ends_with("…"); };
  return std::ranges::any_of(op.values, isCut) ? "a type differs beyond what is shown of it"
                                               : "differs beyond what is shown of it";
}

void compareContents(const Op& before, const Op& after, std::vector<std::string>& phrases) {
  if (isEquivalent(before, after))
    return;
  const size_t earlier = phrases.size();
  compareValues(before, after, phrases);
  compareAttributes(before, after, phrases);
  if (phrases.size() == earlier && before.name == after.name)
    phrases.push_back(hiddenDifference(after));
}

/// Pairs the `distinct` attributes of two snapshots as they are met.
class DistinctPairs {
public:
  /// Returns whether the attributes of two corresponding ops are consistent with the pairs so far.
  bool agree(const Op& old, const Op& now) {
    if (old.distinctIds.size() != now.distinctIds.size())
      return true;
    for (size_t index = 0; index < old.distinctIds.size(); ++index) {
      const uint32_t was = old.distinctIds[index];
      const uint32_t is = now.distinctIds[index];
      if (const auto known = later_.find(was); known != later_.end()) {
        if (known->second != is)
          return false;
      } else if (taken_.insert(is).second) {
        later_[was] = is;
      } else {
        return false;
      }
    }
    return true;
  }

private:
  absl::flat_hash_map<uint32_t, uint32_t> later_;
  absl::flat_hash_set<uint32_t> taken_;
};

} // namespace

std::vector<Use> usesMissingFrom(const Snapshot& other, const Snapshot& snapshot, OpId user) {
  return usesMissingBy(other, snapshot, user, [&](ValueRef own, ValueRef others) {
    return own == others || isShifted(snapshot, own, other, others);
  });
}

EdgeChanges edgeChanges(const Snapshot& before, const Snapshot& after,
                        std::span<const Change> changes) {
  EdgeChanges edges;
  for (const Change& change : changes) {
    std::ranges::copy(usesMissingFrom(before, after, change.op), std::back_inserter(edges.added));
    std::ranges::copy(usesMissingFrom(after, before, change.op), std::back_inserter(edges.removed));
  }
  return edges;
}

std::vector<std::string> differences(const Snapshot& before, const Snapshot& after, OpId op) {
  std::vector<std::string> phrases;
  const Op& old = before.op(op);
  const Op& now = after.op(op);
  if (before.parent(op) != after.parent(op))
    phrases.push_back(cat("moved into ", after.op(after.parent(op)).title()));
  if (old.name != now.name)
    phrases.push_back(cat("was ", old.name));
  compareBlocks(before, after, op, phrases);
  if (reordersArguments(old, now))
    phrases.emplace_back("carries its values in another order");
  compareOperands(before, after, op, phrases);
  compareContents(old, now, phrases);
  if (targetsOf(before, op) != targetsOf(after, op))
    phrases.emplace_back("branches elsewhere");
  if (phrases.empty() && old.distinctIds != now.distinctIds)
    phrases.emplace_back("shares its distinct attributes with other ops than before");
  if (phrases.empty() && (old.source != now.source || old.sourceName != now.sourceName))
    phrases.emplace_back("new location");
  return phrases;
}

std::vector<std::string> differences(const Snapshot& before, const Snapshot& after,
                                     const Change& change) {
  const Op* crossed = after.find(change.crossed);
  std::vector<std::string> phrases;
  if (!crossed || change.changed)
    phrases = differences(before, after, change.op);
  if (crossed)
    phrases.insert(phrases.begin(),
                   cat("now comes ", change.isNowFirst ? "before " : "after ", crossed->title(),
                       crossed->written ? cat(" (line ", crossed->written.line, ')') : "",
                       ", and their side effects may conflict"));
  return phrases;
}

std::vector<std::string> differencesOfContents(const Op& before, const Op& after) {
  std::vector<std::string> phrases;
  compareContents(before, after, phrases);
  return phrases;
}

bool isShownAlike(const Op& one, const Op& other) {
  return one.name == other.name && one.resultCount == other.resultCount &&
         std::ranges::is_permutation(one.attributes, other.attributes) &&
         std::ranges::equal(one.values, other.values, {}, &Value::type, &Value::type) &&
         std::ranges::equal(one.blocks, other.blocks, {}, &Block::region, &Block::region);
}

bool isSameRecord(const Op& one, const Op& other) {
  const auto partsOf = [](const auto& item) { return item.fields(item); };
  return one.name == other.name && one.resultCount == other.resultCount &&
         one.digest == other.digest && one.distinctIds == other.distinctIds &&
         one.qualifiers == other.qualifiers && one.effects == other.effects &&
         one.attributes == other.attributes && one.successors == other.successors &&
         one.sourceName == other.sourceName && one.isTerminator == other.isTerminator &&
         (one.source == other.source || (!one.hasOwnSource() && !other.hasOwnSource())) &&
         std::ranges::equal(one.operands, other.operands) &&
         std::ranges::equal(one.values, other.values, {}, partsOf, partsOf) &&
         std::ranges::equal(one.blocks, other.blocks, {}, partsOf, partsOf);
}

std::vector<Change> changesBetween(const Snapshot& before, const Snapshot& after) {
  absl::flat_hash_map<OpId, Change> moves;
  for (const Change& move : conflictingMoves(before, after))
    moves[move.op] = move;
  const Counterparts counterparts(before, after);
  const auto hasBecome = [&](ValueRef was, ValueRef is) {
    return was.owner == is.owner && counterparts.laterValue(was) == is.index;
  };
  const auto keepsLinks = [&](OpId id) {
    const auto laterBlock = [&](uint32_t block) {
      return counterparts.laterBlock(before.parent(id), block);
    };
    return std::ranges::equal(before.op(id).successors, after.op(id).successors, {}, laterBlock) &&
           usesMissingBy(after, before, id, hasBecome).empty() &&
           usesMissingBy(before, after, id, [&](ValueRef is, ValueRef was) {
             return hasBecome(was, is);
           }).empty();
  };
  DistinctPairs distinct;
  std::vector<Change> changes;
  for (const OpId id : before.preorder())
    if (!after.find(id))
      changes.push_back({.op = id, .removed = true});
  for (const OpId id : after.preorder()) {
    if (!before.find(id)) {
      changes.push_back({.op = id, .added = true});
      continue;
    }
    const Op& old = before.op(id);
    const Op& now = after.op(id);
    const bool isSame = (&old == &now || (isEquivalent(old, now) && keepsLinks(id))) &&
                        !counterparts.isRearranged(id) && distinct.agree(old, now);
    const auto move = moves.find(id);
    Change change = move == moves.end() ? Change{.op = id} : move->second;
    change.changed = !isSame;
    change.moved |= before.parent(id) != after.parent(id) || counterparts.hasDeparted(id);
    if (change.changed || change.moved)
      changes.push_back(change);
  }
  return changes;
}

size_t elidedBetween(const Snapshot& before, const Snapshot& after) {
  size_t count = 0;
  for (const OpId id : after.preorder())
    if (const Op* old = before.find(id))
      count += std::max(old->elidedCount, after.op(id).elidedCount);
  return count;
}

std::string describe(const Change& change, const Snapshot& before, const Snapshot& after) {
  constexpr size_t kMostPhrases = 3;
  std::string title = (change.removed ? before : after).op(change.op).title();
  if (change.added || change.removed)
    return title;
  std::vector<std::string> phrases = differences(before, after, change);
  if (phrases.empty())
    phrases.emplace_back(change.moved ? "moved within its region" : "changed in a detail");
  if (const size_t count = phrases.size(); count > kMostPhrases) {
    phrases.resize(kMostPhrases - 1);
    phrases.push_back(cat("and ", withCommas(count - phrases.size()), " more"));
  }
  return cat(title, ": ", absl::StrJoin(phrases, "; "));
}

} // namespace passwalk
