#pragma once

#include "core/client/commands/Session.h"
#include "core/client/formats/Divergence.h"

/// Prints passes, steps and comparisons, for several commands and for `passwalk trace`.
namespace passwalk {

/// Pads `text` to `width` characters, with at least one space.
std::string padded(std::string_view text, size_t width);

Style styleOf(Status status);

/// Returns the counts that are not 0, each with its sign: "+3", "−1".
std::vector<std::pair<Status, std::string>> signedCounts(const ChangeCounts& counts);

/// Prints a line such as "tf-constant-fold  3 steps, 17 → 14 ops  +2 −5". The signs count `net` if
/// that is given, and are otherwise the sums over the steps.
void printPass(Output& out, const PassSegment& segment, std::optional<ChangeCounts> net = {});

/// Prints the changes from the start of some steps to their end. If there are several steps, it
/// says that the counts are net.
void printNetCounts(Output& out, const ChangeCounts& net, size_t stepCount);

/// Prints a pass that does not list its steps, with the number of its step if it has one.
void printPassAsStep(Output& out, const Branch& branch, const PassSegment& segment,
                     bool isCurrent = false);

/// Prints where two walks diverge, or that they do not.
void printDivergence(Output& out, const formats::Divergence& divergence,
                     const std::array<std::string, 2>& walkNames);

/// Prints one line of a list of steps.
void printStepLine(Output& out, const Branch& branch, uint32_t step, bool isCurrent = false);

/// Prints the first `most` of the ops in which two snapshots differ, each with its line, the
/// counts, and what could not be compared.
void printComparison(Output& out, const PerSide<Snapshot>& sides, std::span<const Change> changes,
                     size_t most);

/// Prints the first `most` of the reasons why a pass left ops alone.
void printNotes(Output& out, const PassRun& pass, size_t most);

/// Reports that a pass or an edit has taken the walk from `old` onto a branch of its own.
void printNewBranch(Output& out, const Walk& old, const Walk& now);

/// Prints where `walk` stands: the step's number, rule, counts and reason.
void printPosition(Output& out, const Walk& walk);

/// Prints the session's position. It returns OK, so that a command can end with it.
absl::Status reportPosition(Session& session);

/// Goes to a step of the current branch, and prints that position.
absl::Status arriveAt(Session& session, uint32_t step);

} // namespace passwalk
