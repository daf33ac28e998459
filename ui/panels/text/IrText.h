#pragma once

#include "core/client/commands/Comparison.h"
#include "core/common/diff/LineDiff.h"

#include <deque>

namespace passwalk::ui {

/// The text of one step, cut into lines, which count from 0.
struct PrintedIr {
  PrintedIr(Listing printed, const Snapshot& snapshot);
  PrintedIr(const PrintedIr&) = delete;
  PrintedIr& operator=(const PrintedIr&) = delete;

  std::optional<uint32_t> lineOf(OpId op) const;

  Listing listing;
  std::vector<std::string_view> lines;
  /// The innermost op that starts on each line, or `kNoOp`.
  std::vector<OpId> opOfLine;

private:
  std::vector<uint32_t> lineOfOp_;
};

/// The diff of a step's text against that of the step before, or of the step that it is compared
/// with. For the input, both sides are the same.
struct IrDiff {
  Walk walk;
  PerSide<std::shared_ptr<const PrintedIr>> sides;
  std::vector<DiffRow> rows;
  /// The first row that is a change, if any is.
  std::optional<size_t> firstChange{};
  /// The row to show first: that of the first op that the step changed, or else the first change,
  /// or else the start of the main function.
  size_t opening = 0;
  /// The op that the step's rule was applied to, if there is one.
  OpId focus = kNoOp;

  std::optional<size_t> rowOf(OpId op) const;
  std::string_view textOf(size_t row) const;
  OpId opOf(size_t row) const;
  /// Returns the line that a changed row's op has on the other side, or "" if there is none.
  std::string_view otherVersionOf(size_t row) const;
};

/// Prints steps with an engine of its own, so that text never holds a command up.
class IrPrinter {
public:
  /// A step, and the comparison that is shown there or null.
  using Request = std::pair<Walk, std::shared_ptr<const Comparison>>;
  using Answer = absl::StatusOr<std::shared_ptr<const IrDiff>>;

  Answer diffAt(const Request& request, const Task& task);

private:
  using Printed = absl::StatusOr<std::shared_ptr<const PrintedIr>>;

  Printed print(const Branch& branch, uint32_t step, const Task& task);
  Printed printBase(const Comparison& comparison, const Task& task);

  Engine engine_;
  /// The text after one step is the text before the next, so caching the last few halves the work.
  std::deque<std::pair<Snapshot, std::shared_ptr<const PrintedIr>>> recent_;
};

} // namespace passwalk::ui
