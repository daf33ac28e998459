// Writes a summary as text, or as a picture's file.
#pragma once

#include "core/client/commands/summary/Summary.h"
#include "core/client/view/scene/Theme.h"

namespace passwalk {

/// A summary shows this many groups and op counts, and tells the rest in a line.
constexpr size_t kMostGroupsShown = 8;
constexpr size_t kMostTalliesShown = 6;

/// Prints a line for each pass, with its net changes.
void printPasses(Output& out, const Summary& summary);

/// Prints what follows the lines of the summary's passes: a total if there are several, the counts
/// of ops, and the groups. It prints nothing if the passes took no step.
void printSummary(Output& out, const Comparison& comparison);

/// Prints just the total, the counts of ops and the parts that changed.
void printTotals(Output& out, const Summary& summary);

/// Draws the two sides of a comparison that has a summary into a file, under its largest groups.
absl::Status writeSummaryPicture(const std::string& path, const Comparison& comparison,
                                 const ViewOptions& options, const Theme& theme, const Task& task);

} // namespace passwalk
