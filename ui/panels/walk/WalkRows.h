#pragma once

#include "ui/base/state/Frame.h"
#include "ui/panels/walk/WalkTree.h"

namespace passwalk::ui {

/// This marks counts that are summed over steps, unlike the net ones of a summary.
constexpr std::string_view kSumSign = "Σ";

/// Returns those of the counts for which the row of a pass has room.
ChangeCounts countsInRow(const ChangeCounts& counts);

constexpr float kWalkRowHeight = 25;

/// What the user did to a row of the walk.
enum class RowAction : uint8_t { None, Go, Summarize, Compare, Toggle, Menu };

RowAction drawWalkRow(const Frame& frame, const WalkTree::Line& line, int id, bool isCurrent);

/// Returns the step that a row stands for, on the current branch if that shares it. A pass stands
/// for its first step, or with `atEnd` for its last.
Walk placeOf(const Walk& walk, const WalkTree::Line& line, bool atEnd);

/// Returns `place` as commands take it: "7", or "2:7" if it is on another branch than `walk`.
std::string stepArgument(const Walk& place, const Walk& walk);

} // namespace passwalk::ui
