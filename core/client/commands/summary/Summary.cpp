#include "core/client/commands/summary/Summary.h"

#include "core/common/support/Status.h"

#include <algorithm>
#include <cassert>

namespace passwalk {
namespace {

using Tallies = absl::flat_hash_map<std::string_view, OpTally>;

std::vector<OpTally> differingAmong(const Tallies& tallies) {
  std::vector<OpTally> differing;
  for (const auto& [name, tally] : tallies)
    if (tally.difference() > 0)
      differing.push_back({name, tally.count, tally.isStructure});
  std::ranges::sort(differing, {}, [](const OpTally& tally) {
    return std::pair(-static_cast<int64_t>(tally.difference()), tally.name);
  });
  return differing;
}

bool isFunctionOrCall(const Op& op) {
  return (!op.symbolName().empty() && !op.blocks.empty()) || op.name.view().ends_with(".call") ||
         op.name.view().ends_with("Call");
}

void tallyOps(Summary& summary, const Subject& subject) {
  Tallies ops;
  Tallies dialects;
  for (const Side side : kBothSides) {
    const Snapshot& snapshot = subject.snapshots[side];
    summary.opCount[side] = snapshot.opCount();
    for (const OpId id : snapshot.preorder()) {
      const Op& op = snapshot.op(id);
      OpTally& tally = ops[op.name.view()];
      if (tally.count[side]++ == 0)
        tally.isStructure |= isFunctionOrCall(op);
      ++dialects[op.dialect()].count[side];
    }
  }
  summary.ops = differingAmong(ops);
  summary.dialects = differingAmong(dialects);
  for (const Change& change : subject.changes)
    summary.changes.add(change);
}

void gatherRewrites(Summary& summary, std::span<const PassSegment> segments,
                    const KnownGroups& known) {
  for (const PassSegment& segment : segments) {
    std::shared_ptr<const RewriteGroups> groups = known.find(*segment.pass);
    if (groups && !segment.isWhole())
      groups = std::make_shared<const RewriteGroups>(
          groupRewrites(std::span(segment.pass->steps).first(segment.stepCount)));
    summary.passes.push_back({segment, groups});
    if (groups)
      for (const RewriteGroup& group : *groups)
        (isHousekeeping(group.rule) ? summary.housekeeping : summary.rewrites)
            .push_back({&group, segment});
  }
  for (auto* list : {&summary.rewrites, &summary.housekeeping})
    std::ranges::sort(*list, {}, [](const Summary::Rewrites& rewrites) {
      return std::pair(-static_cast<int64_t>(rewrites.count()), rewrites.example());
    });
}

std::string titleOfPasses(std::span<const PassSegment> segments, std::string_view pipeline) {
  constexpr size_t kLongestPipeline = 48;
  if (segments.size() == 1)
    return segments.front().pass->title();
  if (!pipeline.empty() && pipeline.size() <= kLongestPipeline)
    return printable(pipeline);
  return cat(segments.front().pass->name, " … ", segments.back().pass->name);
}

/// Compares the ends of the passes. A single step's changes are on record, even in a log whose
/// other dumps are unread.
absl::StatusOr<Comparison> compareEnds(Session& session, uint32_t start, uint32_t end) {
  Walk current = session.state.walk;
  current.step = end;
  ASSIGN_OR_RETURN(current, withStepRead(session, current));
  Walk base = current;
  base.step = start;
  if (end == start + 1) {
    Subject subject = Subject::of(current.branch(), end);
    subject.snapshots.before = base.snapshot();
    subject.focus = kNoOp;
    return Comparison{base, current, std::move(subject)};
  }
  ASSIGN_OR_RETURN(base, withStepRead(session, base));
  return compared(base, current);
}

} // namespace

std::string Summary::describeSteps() const {
  if (passes.size() == 1 && !passes.front().groups)
    return "";
  return cat(counted(end() - start(), "step"),
             passes.size() > 1 ? cat(" in ", counted(passes.size(), "pass", "passes")) : "");
}

std::span<const Summary::Rewrites> Summary::leadingRewrites(size_t most) const {
  constexpr size_t kLargestRatio = 100;
  size_t count = std::min(most, rewrites.size());
  while (count > 0 && rewrites[count - 1].count() * kLargestRatio < rewrites.front().count())
    --count;
  return std::span(rewrites).first(count);
}

bool Summary::isLongPipeline() const {
  constexpr ptrdiff_t kFewPasses = 3;
  return std::ranges::count_if(
             passes, [](const Pass& pass) { return pass.segment.stepCount > 0; }) > kFewPasses;
}

bool Summary::needsHunks() const {
  const auto isUnexplained = [](const Rewrites& each) {
    return each.group->rule.view() == "direct-changes";
  };
  return end() == start() + 1 ||
         (passes.size() == 1 && std::ranges::any_of(rewrites, isUnexplained));
}

std::vector<OpTally> leadingTallies(std::span<const OpTally> tallies, size_t most) {
  std::vector<OpTally> leading;
  for (const OpTally& tally : tallies)
    if (leading.size() < most || (tally.isStructure && leading.size() < 2 * most))
      leading.push_back(tally);
  return leading;
}

PassRange PassRange::around(const Branch& branch, uint32_t step) {
  const size_t index = &branch.segmentOf(step) - branch.segments().data();
  return {index, index};
}

absl::StatusOr<Comparison> summarize(Session& session, const SummaryRequest& request) {
  const Walk& walk = session.state.walk;
  const auto [first, last] = request.passes;
  assert(first <= last && last < walk.branch().segments().size() &&
         "the passes must be on the current branch");
  const std::vector<PassSegment>& segments = walk.branch().segments();
  ASSIGN_OR_RETURN(auto comparison,
                   compareEnds(session, segments[first].start, segments[last].end()));
  Subject& subject = comparison.subject;
  subject.base = subject.snapshots.before;
  subject.isSummary = true;

  auto summary = std::make_shared<Summary>();
  summary->title =
      titleOfPasses(std::span(segments).subspan(first, last - first + 1), request.pipeline);
  summary->range = request.passes;
  summary->wasAskedFor = request.wasAskedFor;
  KnownGroups& known = session.state.get<KnownGroups>();
  known.cover(walk.history);
  gatherRewrites(*summary,
                 std::span(comparison.current.branch().segments()).subspan(first, last - first + 1),
                 known);
  tallyOps(*summary, subject);
  summary->parts = partsChangedIn(subject);
  comparison.summary = std::move(summary);
  return comparison;
}

absl::StatusOr<std::shared_ptr<const Comparison>> showSummary(Session& session,
                                                              const SummaryRequest& request) {
  SessionState& state = session.state;
  RETURN_IF_ERROR(session.goTo(state.walk.branch().segments()[request.passes.last].end()));
  ASSIGN_OR_RETURN(auto comparison, summarize(session, request));
  // The last step's op would have boxes opened for it.
  state.view.revealed = kNoOp;
  auto shown = std::make_shared<const Comparison>(std::move(comparison));
  if (shown->summary->start() < shown->summary->end())
    state.comparison = shown;
  return shown;
}

absl::Status restoreSummary(Session& session) {
  const Summary* old = summaryOf(session.state);
  if (!old)
    return absl::OkStatus();
  const SummaryRequest request{old->range, old->title, old->wasAskedFor};
  const Walk& walk = session.state.walk;
  const std::vector<PassSegment>& segments = walk.branch().segments();
  if (request.passes.last >= segments.size() ||
      segments[request.passes.last].pass->name != old->passes.back().segment.pass->name)
    return absl::OkStatus();
  return showSummary(session, request).status();
}

void updateSummaries(SessionState& state, bool hasWindow) {
  if (hasWindow && state.walk)
    state.get<KnownGroups>().cover(state.walk.history);
  if (const Summary* summary = summaryOf(state); summary && !hasWindow && !summary->wasAskedFor)
    state.comparison = nullptr;
}

std::string countsByRule(std::span<const Summary::Rewrites> groups) {
  constexpr size_t kMostRules = 4;
  absl::flat_hash_map<std::string_view, size_t> counts;
  for (const Summary::Rewrites& rewrites : groups)
    counts[rewrites.group->rule.view()] += rewrites.count();
  std::vector<std::pair<std::string_view, size_t>> rules(counts.begin(), counts.end());
  std::ranges::sort(rules, {}, [](const auto& rule) {
    return std::pair(-static_cast<int64_t>(rule.second), rule.first);
  });
  std::string text;
  for (const auto& [rule, count] : std::span(rules).first(std::min(rules.size(), kMostRules)))
    text += cat(text.empty() ? "" : ", ", withCommas(count), ' ', rule);
  return rules.size() > kMostRules
             ? cat(text, " and ", counted(rules.size() - kMostRules, "more rule"))
             : text;
}

} // namespace passwalk
