#include "core/client/commands/summary/RewriteGroups.h"

#include "core/client/commands/summary/ReasonPattern.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <cassert>

namespace passwalk {
namespace {

constexpr size_t kMostGroupsOfRule = 5;
/// Where there is no room for all kinds, one gets a group only with this part of the steps.
constexpr size_t kLeastShareInverse = 20;

struct ReasonKind {
  ReasonPattern pattern;
  std::vector<uint32_t> members;
};

/// Kinds of reason that start alike, and that are told as one unless there is room to split them.
struct KindCluster {
  std::vector<const ReasonKind*> kinds;
  size_t stepCount = 0;
  bool isRemainder = false;

  void add(const ReasonKind* kind) {
    kinds.push_back(kind);
    stepCount += kind->members.size();
  }
  /// Larger clusters come first, and equal ones in the order of the pass.
  auto rank() const {
    return std::tuple(isRemainder, -static_cast<int64_t>(stepCount),
                      kinds.front()->members.front());
  }
};

/// Splits a cluster at the first clause in which its kinds differ, into at most `most` parts.
std::vector<KindCluster> splitCluster(const KindCluster& cluster, size_t most) {
  size_t shared = SIZE_MAX;
  for (const ReasonKind* kind : cluster.kinds)
    shared = std::min(shared, kind->pattern.sharedWith(cluster.kinds.front()->pattern));
  std::vector<KindCluster> parts;
  absl::flat_hash_map<std::string, size_t> partOfClause;
  for (const ReasonKind* kind : cluster.kinds) {
    const auto [entry, isNew] =
        partOfClause.try_emplace(kind->pattern.keyOfClauseFrom(shared), parts.size());
    (isNew ? parts.emplace_back() : parts[entry->second]).add(kind);
  }
  assert(parts.size() > 1 && "distinct kinds differ right after what they share");
  if (parts.size() <= most)
    return parts;

  std::ranges::sort(parts, {}, &KindCluster::rank);
  size_t kept = 0;
  while (kept + 1 < most && parts[kept].stepCount > 1 &&
         parts[kept].stepCount * kLeastShareInverse >= cluster.stepCount)
    ++kept;
  KindCluster remainder{.isRemainder = true};
  for (const KindCluster& part : std::span(parts).subspan(kept))
    for (const ReasonKind* kind : part.kinds)
      remainder.add(kind);
  parts.resize(kept);
  parts.push_back(std::move(remainder));
  return parts;
}

/// Starts from one cluster, and splits the largest for as long as there is room.
std::vector<KindCluster> clustersOf(const std::vector<ReasonKind>& kinds) {
  std::vector<KindCluster> clusters(1);
  for (const ReasonKind& kind : kinds)
    clusters.front().add(&kind);
  while (clusters.size() < kMostGroupsOfRule) {
    const auto largest = std::ranges::find_if(clusters, [](const KindCluster& cluster) {
      return cluster.kinds.size() > 1 && !cluster.isRemainder;
    });
    if (largest == clusters.end())
      break;
    std::vector<KindCluster> parts =
        splitCluster(*largest, kMostGroupsOfRule - clusters.size() + 1);
    clusters.erase(largest);
    std::ranges::move(parts, std::back_inserter(clusters));
    std::ranges::sort(clusters, {}, &KindCluster::rank);
  }
  return clusters;
}

std::vector<ReasonKind> kindsAmong(std::span<const Step> steps,
                                   std::span<const uint32_t> positions) {
  std::vector<ReasonKind> kinds;
  absl::flat_hash_map<std::string, size_t> kindOfKey;
  for (const uint32_t position : positions) {
    ReasonPattern pattern(steps[position].why);
    const auto [entry, isNew] = kindOfKey.try_emplace(pattern.key(), kinds.size());
    if (isNew)
      kinds.push_back({std::move(pattern), {}});
    else
      kinds[entry->second].pattern.widen(pattern);
    kinds[entry->second].members.push_back(position);
  }
  return kinds;
}

/// Drops a start such as "The pattern Foo", since a group is shown under the name of its rule.
std::string withoutRule(std::string_view sentence, Text rule) {
  std::string_view rest = sentence;
  if (takeWord(rest) != "The" || takeWord(rest).empty() || takeWord(rest) != rule.view() ||
      rest.empty())
    return std::string(sentence);
  return cat(absl::ascii_toupper(rest.front()), rest.substr(1));
}

/// Adds the groups of the steps at `positions`, which have one rule.
void addGroupsOfRule(RewriteGroups& groups, std::span<const Step> steps,
                     std::span<const uint32_t> positions) {
  const std::vector<ReasonKind> kinds = kindsAmong(steps, positions);
  const size_t first = groups.size();
  std::vector<ReasonPattern> patterns;
  for (const KindCluster& cluster : clustersOf(kinds)) {
    ReasonPattern& pattern = patterns.emplace_back(cluster.kinds.front()->pattern);
    RewriteGroup& group = groups.emplace_back(RewriteGroup{.rule = steps[positions.front()].rule});
    for (const ReasonKind* kind : cluster.kinds) {
      pattern.widen(kind->pattern);
      group.members.insert(group.members.end(), kind->members.begin(), kind->members.end());
    }
    std::ranges::sort(group.members);
    group.reason = withoutRule(group.members.size() == 1 ? steps[group.members.front()].why
                                                         : pattern.sentence(),
                               group.rule);
  }
  for (size_t index = 0; index < patterns.size() && patterns.size() > 1; ++index) {
    size_t shared = 0;
    for (const ReasonPattern& other : patterns)
      if (&other != &patterns[index])
        shared = std::max(shared, patterns[index].sharedWith(other));
    groups[first + index].gist = patterns[index].gist(shared);
  }
}

} // namespace

bool isHousekeeping(Text rule) {
  return rule.view() == "erase-dead-op" || rule.view() == "gather-constants";
}

RewriteGroups groupRewrites(std::span<const Step> steps) {
  std::vector<std::vector<uint32_t>> rules;
  absl::flat_hash_map<Text, size_t> indexOfRule;
  for (uint32_t position = 0; position < steps.size(); ++position) {
    const auto [entry, isNew] = indexOfRule.try_emplace(steps[position].rule, rules.size());
    (isNew ? rules.emplace_back() : rules[entry->second]).push_back(position);
  }
  std::ranges::sort(rules, {}, [&](const std::vector<uint32_t>& positions) {
    return std::tuple(isHousekeeping(steps[positions.front()].rule),
                      -static_cast<int64_t>(positions.size()), positions.front());
  });
  RewriteGroups groups;
  for (const std::vector<uint32_t>& positions : rules)
    addGroupsOfRule(groups, steps, positions);
  return groups;
}

const RewriteGroup& groupWith(const RewriteGroups& groups, uint32_t position) {
  const auto found = std::ranges::find_if(groups, [&](const RewriteGroup& group) {
    return std::ranges::binary_search(group.members, position);
  });
  assert(found != groups.end() && "every step of the pass is in a group");
  return *found;
}

std::shared_ptr<const RewriteGroups> KnownGroups::find(const PassRun& pass) const {
  const auto found = table_->find(&pass);
  return found == table_->end() ? nullptr : found->second;
}

void KnownGroups::cover(const std::shared_ptr<const History>& history) {
  if (std::exchange(covered_, history) == history)
    return;
  auto table = std::make_shared<Table>();
  for (const Branch& branch : history->branches)
    for (const PassSegment& segment : branch.segments()) {
      const std::shared_ptr<const PassRun>& pass = segment.pass;
      if (pass->listsSteps && !table->contains(pass))
        table->emplace(pass, table_->contains(pass) ? table_->at(pass)
                                                    : std::make_shared<const RewriteGroups>(
                                                          groupRewrites(pass->steps)));
    }
  table_ = std::move(table);
}

} // namespace passwalk
