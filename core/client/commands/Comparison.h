#pragma once

#include "core/client/commands/Session.h"

namespace passwalk {

struct Summary;

/// A comparison of the current step with a base step, which stays fixed while the user moves.
struct Comparison {
  /// The base's step has been read.
  Walk base;
  /// The place for which `subject` was worked out.
  Walk current;
  /// Its after side is the current step. Its before side has the ops of `base.snapshot()` in their
  /// order, but each with the id of its counterpart, so that one selection serves both.
  Subject subject;
  /// This is set if the two steps are the ends of passes whose summary is shown. The user did not
  /// choose such a base, so the comparison ends with the next move.
  std::shared_ptr<const Summary> summary{};
  /// The name of the file that is the base, whose walk is then another. It is empty for a step.
  std::string baseFile{};
  /// If no change was found, this is the number of elided constants in which one may hide.
  size_t elidedCount = 0;

  /// Returns "step 3", "the input", "step 3 of branch 2", or the name of a file.
  std::string nameOfBase() const;
  /// Returns "step 5" or "the input". Beside another file, the input goes by its name.
  std::string nameOfCurrent() const;
  /// Returns a heading such as "Step 5 against step 3".
  std::string title() const;
};

/// Returns whether the user has chosen a base with `compare` or `against`.
inline bool isComparing(const SessionState& state) {
  return state.comparison && !state.comparison->summary;
}

/// Returns whether that base is a step of this walk.
inline bool isComparingSteps(const SessionState& state) {
  return isComparing(state) && state.comparison->baseFile.empty();
}

/// Returns the two sides to show and their changes: those of the comparison, or else of the current
/// step.
Subject subjectOf(const SessionState& state);

/// Parses a step of any branch: "7", "end", or "2:7" for step 7 of branch 2. Empty text means the
/// step of `walk`.
absl::StatusOr<Walk> parsePlace(Walk walk, std::string_view text);

/// Returns `place` in a history in which its step is read. The session's history is left alone.
absl::StatusOr<Walk> withStepRead(Session& session, Walk place);
Comparison compared(const Walk& base, const Walk& current, std::string baseFile = {});
/// Compares the base of `old` with another place. Returns null if the base is a file, and just one
/// of the two is view-only.
std::shared_ptr<const Comparison> comparedAgain(const Comparison& old, const Walk& current);
/// Compares two steps for a report, asking the worker for what the records lack. The resulting ids
/// need not be those of either walk.
Subject comparedInFull(Session& session, const Walk& base, const Walk& current);

/// Brings the comparison, if there is one, to the current step. The chosen hunk is forgotten once
/// other changes are shown.
void updateComparison(SessionState& state);

/// Implements `compare`.
absl::Status compare(Session& session, std::string_view places);

/// Implements `against`.
absl::Status compareWithFile(Session& session, std::string_view path);

} // namespace passwalk
