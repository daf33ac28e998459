#include "core/common/diff/Hunks.h"

#include "core/common/diff/HunkCutting.h"
#include "core/common/diff/HunkWording.h"
#include "core/common/diff/Origins.h"
#include "core/common/support/Strings.h"

#include <cmath>

namespace passwalk {
namespace {

/// A changed order of side effects may change the program's result, so few ops weigh more.
constexpr double kWeightOfReordering = 5;
/// Constants, globals and allocations have no operands, and are many.
constexpr double kWeightOfSources = 0.5;
constexpr double kWeightOfHousekeeping = 0.1;

std::string lineOf(const HunkWords& words) {
  constexpr size_t kLongestLine = 160;
  return ellipsized(words.subject + words.title, kLongestLine);
}

/// Puts first the change that a hunk is about: that of its outermost op which was replaced or
/// altered, or else removed, or else added.
void putLeadFirst(const Diff& diff, std::vector<Change>& hunk, const Hunks& all,
                  OpWeight weightOf) {
  const auto rankOf = [&](const Change& change) {
    const Op& op = diff.opOf(change);
    const OpId holder = diff.sideOf(change).parent(change.op);
    const bool isAnchor =
        all.counterparts.contains(change.op) || change.crossed != kNoOp || isAltered(diff, change);
    const bool isLone = change.added || change.removed;
    return std::tuple(isAnchor || isLone, !diff.isRemoved(holder) && !diff.isAdded(holder),
                      isAnchor, !op.isTerminator, !change.added, !op.isConstant, weightOf(op));
  };
  const auto lead = std::ranges::max_element(hunk, {}, rankOf);
  std::rotate(hunk.begin(), lead, lead + 1);
}

/// Many hunks tell more than one, but a few convolutions more than many constants.
double interestOf(const Diff& diff, const AlikeHunks& alike, OpWeight weightOf) {
  const Change& lead = alike.hunks.front().changes.front();
  const Op& op = diff.opOf(lead);
  const bool isHousekeeping = !lead.added && !lead.removed && !isAltered(diff, lead);
  const double weight = lead.crossed != kNoOp                      ? kWeightOfReordering
                        : isHousekeeping                           ? kWeightOfHousekeeping
                        : op.operands.empty() && op.blocks.empty() ? kWeightOfSources
                                                                   : 1 + weightOf(op);
  const ChangeCounts& counts = alike.counts;
  // The ops that come and go count a little, so that a large rewrite precedes a small one.
  return weight * std::sqrt(alike.hunks.size() + 0.1 * (counts.added + counts.removed));
}

} // namespace

OpId Hunks::counterpartOf(OpId id) const {
  const auto found = counterparts.find(id);
  return found == counterparts.end() ? kNoOp : found->second;
}

size_t Hunks::count() const {
  size_t total = 0;
  for (const AlikeHunks& alike : kinds)
    total += alike.hunks.size();
  return total;
}

std::string HunkRef::number() const {
  return alike().hunks.size() == 1 ? cat(kind + 1) : cat(kind + 1, '.', member + 1);
}

Hunks findHunks(const Diff& diff, OpWeight weightOf) {
  const std::vector<Derivation> origins = findOrigins(diff);
  Hunks all{diff.before, diff.after};
  for (const Derivation& link : origins) {
    all.counterparts.try_emplace(link.from, link.to);
    all.counterparts.try_emplace(link.to, link.from);
  }

  std::vector<std::vector<Change>> hunks = cutIntoHunks(diff, origins);
  std::vector<std::tuple<uint32_t, OpId, size_t>> order;
  for (std::vector<Change>& hunk : hunks) {
    putLeadFirst(diff, hunk, all, weightOf);
    order.emplace_back(diff.opOf(hunk.front()).written.line, hunk.front().op, order.size());
  }
  std::ranges::sort(order);

  std::vector<AlikeHunks> groups;
  // These are the words on which all hunks of a group agree.
  std::vector<HunkWords> common;
  absl::flat_hash_map<std::string, size_t> groupOfGist;
  for (const auto& [line, lead, index] : order) {
    const HunkWords words = wordsOf(diff, hunks[index], all.counterpartOf(lead), weightOf);
    const auto [entry, isNew] = groupOfGist.try_emplace(words.gist, groups.size());
    if (isNew) {
      groups.emplace_back();
      common.push_back(words);
    }
    HunkWords& agreed = common[entry->second];
    if (agreed.title != words.title)
      agreed.title = words.gist;
    if (agreed.subject != words.subject)
      agreed.subject = "various ops";
    AlikeHunks& alike = groups[entry->second];
    alike.title = lineOf(agreed);
    for (const Change& change : hunks[index])
      alike.counts.add(change);
    alike.hunks.push_back({std::move(hunks[index]), lineOf(words)});
  }

  std::vector<std::pair<double, size_t>> ranks;
  ranks.reserve(groups.size());
  for (const AlikeHunks& alike : groups)
    ranks.emplace_back(-interestOf(diff, alike, weightOf), ranks.size());
  std::ranges::sort(ranks);
  for (const auto& [rank, index] : ranks)
    all.kinds.push_back(std::move(groups[index]));
  return all;
}

} // namespace passwalk
