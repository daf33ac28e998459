#include "core/diff/OpDiff.h"

#include "core/support/Words.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_join.h>

namespace passwalk {
namespace {

constexpr size_t kLongestValue = 60;

std::string brief(Text text) { return ellipsized(text.view(), kLongestValue); }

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

void compareValues(const Op& before, const Op& after, std::vector<std::string>& phrases) {
  if (before.resultCount != after.resultCount)
    phrases.push_back(cat(counted(before.resultCount, "result"), " → ", after.resultCount));
  else if (before.values.size() != after.values.size())
    phrases.push_back(cat(counted(before.values.size() - before.resultCount, "block argument"),
                          " → ", after.values.size() - after.resultCount));
  else
    for (size_t i = 0; i < after.values.size(); ++i)
      if (before.values[i].type != after.values[i].type)
        phrases.push_back(cat(after.values[i].name, ": ", brief(before.values[i].type), " → ",
                              brief(after.values[i].type)));
  if (before.blocks.size() != after.blocks.size())
    phrases.push_back(cat(counted(before.blocks.size(), "block"), " → ", after.blocks.size()));
}

void compareAttributes(const Op& before, const Op& after, std::vector<std::string>& phrases) {
  for (const Attribute& attribute : after.attributes) {
    const Text old = before.attribute(attribute.name.view());
    if (old.empty())
      phrases.push_back(cat("new attribute ", attribute.name, " = ", brief(attribute.text)));
    else if (old != attribute.text)
      phrases.push_back(cat(attribute.name, ": ", brief(old), " → ", brief(attribute.text)));
  }
  for (const Attribute& attribute : before.attributes)
    if (after.attribute(attribute.name.view()).empty())
      phrases.push_back(cat("lost attribute ", attribute.name));
}

} // namespace

std::vector<Use> usesMissingFrom(const Snapshot& other, const Snapshot& snapshot, OpId user) {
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
    if (i < otherOperands.size() && otherOperands[i] == value)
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
  compareOperands(before, after, op, phrases);
  compareValues(old, now, phrases);
  compareAttributes(old, now, phrases);
  if (old.successors != now.successors)
    phrases.emplace_back("branches elsewhere");
  if (old.source != now.source || old.sourceName != now.sourceName)
    phrases.emplace_back("new location");
  return phrases;
}

std::string describe(const Change& change, const Snapshot& before, const Snapshot& after) {
  constexpr size_t kMostPhrases = 3;
  std::string title = (change.removed ? before : after).op(change.op).title();
  if (change.added || change.removed)
    return title;
  std::vector<std::string> phrases = differences(before, after, change.op);
  if (phrases.empty())
    phrases.emplace_back(change.moved ? "moved among its neighbours" : "changed in a detail");
  if (const size_t count = phrases.size(); count > kMostPhrases) {
    phrases.resize(kMostPhrases - 1);
    phrases.push_back(cat("and ", withCommas(count - phrases.size()), " more"));
  }
  return cat(title, ": ", absl::StrJoin(phrases, "; "));
}

} // namespace passwalk
