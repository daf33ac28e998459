#pragma once

#include "core/diff/LineDiff.h"
#include "core/engine/Engine.h"
#include "core/scene/Scene.h"

#include <deque>

namespace passwalk::ui {

/// The text of one step, cut into lines.
struct PrintedIr {
  Listing listing;
  std::vector<std::string_view> lines;
  /// The innermost op that starts on each line, or `kNoOp`.
  std::vector<OpId> opOfLine;
  size_t longestLine = 0;
};

/// A step's text against that of the step before. For the input both are the same.
struct IrDiff {
  PerSide<std::shared_ptr<const PrintedIr>> sides;
  std::vector<DiffRow> rows;
  /// The first row that is a change, or 0.
  size_t firstChange = 0;

  std::optional<size_t> rowOf(OpId op) const;
};

/// Prints steps with an engine of its own, so that text never holds a command up.
class IrPrinter {
public:
  absl::StatusOr<std::shared_ptr<const IrDiff>> diffAt(const Walk& walk, const Task& task);

private:
  absl::StatusOr<std::shared_ptr<const PrintedIr>> print(const Branch& branch, uint32_t step,
                                                         const Task& task);

  Engine engine_;
  /// One step's after is the next one's before, so keeping the last few halves the work.
  std::deque<std::pair<Snapshot, std::shared_ptr<const PrintedIr>>> recent_;
};

} // namespace passwalk::ui
