// What a pass, or a run of passes, did as a whole: to the counts of ops, where, and by which
// rewrites.
#pragma once

#include "core/client/commands/Comparison.h"
#include "core/client/commands/summary/ChangedParts.h"
#include "core/client/commands/summary/RewriteGroups.h"

namespace passwalk {

/// How many ops have a name, or belong to a dialect, before and after.
struct OpTally {
  std::string_view name;
  PerSide<size_t> count;
  /// Whether the ops are functions or calls. Those shape a program however few they are.
  bool isStructure = false;

  size_t difference() const {
    return std::max(count.before, count.after) - std::min(count.before, count.after);
  }
};

/// Positions in a branch's `segments`, from `first` to `last` inclusive.
struct PassRange {
  size_t first = 0;
  size_t last = 0;

  static PassRange around(const Branch& branch, uint32_t step);
  static PassRange all(const Branch& branch) { return {0, branch.segments().size() - 1}; }
};

struct SummaryRequest {
  PassRange passes;
  /// The pipeline as the user wrote it, which is the title of several passes if it is short.
  std::string pipeline{};
  bool wasAskedFor = true;
};

struct Summary {
  struct Pass {
    PassSegment segment;
    /// This is null if the pass does not list its steps.
    std::shared_ptr<const RewriteGroups> groups;
  };
  /// A group, with the pass that gives its members their numbers.
  struct Rewrites {
    const RewriteGroup* group = nullptr;
    PassSegment segment;

    size_t count() const { return group->members.size(); }
    uint32_t example() const { return segment.start + 1 + group->members.front(); }
  };

  std::string title;
  /// These are consecutive on their branch, and there is at least one.
  std::vector<Pass> passes;
  /// The groups of all passes, the largest first.
  std::vector<Rewrites> rewrites;
  std::vector<Rewrites> housekeeping;
  PerSide<size_t> opCount;
  /// The net changes, in which an op that was made and erased again does not count.
  ChangeCounts changes;
  /// Only the counts that differ are listed, the largest difference first.
  std::vector<OpTally> ops;
  std::vector<OpTally> dialects;
  std::vector<ChangedPart> parts;
  PassRange range;
  /// This is false if the summary is shown only because `run` ended there. `step`, and a script's
  /// `export`, then still mean the last step.
  bool wasAskedFor = false;

  uint32_t start() const { return passes.front().segment.start; }
  uint32_t end() const { return passes.back().segment.end(); }
  /// Returns "1,200 steps in 2 passes", or an empty string for a single pass of a log.
  std::string describeSteps() const;
  /// Returns the first `most` of `rewrites`, less those that are tiny beside the largest.
  std::span<const Rewrites> leadingRewrites(size_t most) const;
  /// Returns whether so many passes took steps that the list of them tells more than their groups.
  bool isLongPipeline() const;
  /// Returns whether the reasons of the steps leave changes untold, which the hunks then tell.
  bool needsHunks() const;
};

/// Whether the command that runs comes from a script's file. What is on the screen cannot matter to
/// such a command, so it means the last step after `run`, as it does in the REPL.
struct InScript : SessionPart {
  bool isOn = false;
};

/// Returns the first `most` tallies, and after them those of functions and calls.
std::vector<OpTally> leadingTallies(std::span<const OpTally> tallies, size_t most);

/// Returns the comparison of the start of some passes of the current branch with their end, with
/// its `summary` set. It reads those two steps if they are unread, but does not move the walk.
absl::StatusOr<Comparison> summarize(Session& session, const SummaryRequest& request);

/// Goes to the end of the passes, and shows their summary in place of the last step.
absl::StatusOr<std::shared_ptr<const Comparison>> showSummary(Session& session,
                                                              const SummaryRequest& request);

/// Shows the summary again after a reload, if the new walk still has its passes.
absl::Status restoreSummary(Session& session);

/// Returns null unless a summary is shown.
inline const Summary* summaryOf(const SessionState& state) {
  return state.comparison ? state.comparison->summary.get() : nullptr;
}

/// Call after each command. A window needs the groups of all passes for its list of the walk. With
/// no window, a summary that nobody asked for has been printed, and is over.
void updateSummaries(SessionState& state, bool hasWindow);

/// Returns "58 erase-dead-op, 1 gather-constants", for the first few rules of these groups.
std::string countsByRule(std::span<const Summary::Rewrites> groups);

} // namespace passwalk
