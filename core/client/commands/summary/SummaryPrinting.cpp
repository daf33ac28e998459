#include "core/client/commands/summary/SummaryPrinting.h"

#include "core/client/commands/HunkVisits.h"
#include "core/client/commands/Printing.h"
#include "core/client/view/export/Picture.h"
#include "core/client/view/scene/HunkFocus.h"
#include "core/common/diff/OpDiff.h"

#include <cassert>

namespace passwalk {
namespace {

constexpr size_t kSummaryLabelWidth = 14;
constexpr size_t kLongestExample = 240;

Output& startLine(Output& out, std::string_view label) {
  return out(Style::Muted, "  ", padded(label, kSummaryLabelWidth));
}

void printOmitted(Output& out, size_t count) {
  if (count > 0)
    startLine(out, "")(Style::Muted, "… and ", withCommas(count), " more\n");
}

void printTallies(Output& out, std::string_view label, std::span<const OpTally> tallies) {
  const std::vector<OpTally> shown = leadingTallies(tallies, kMostTalliesShown);
  size_t nameWidth = 0;
  for (const OpTally& tally : shown)
    nameWidth = std::max(nameWidth, characterCount(tally.name));
  for (const OpTally& tally : shown) {
    startLine(out, std::exchange(label, ""))(Style::Plain, padded(tally.name, nameWidth + 2));
    out(tally.count.after > tally.count.before ? Style::Added : Style::Removed,
        withCommas(tally.count.before), " → ", withCommas(tally.count.after), '\n');
  }
  printOmitted(out, tallies.size() - shown.size());
}

void printParts(Output& out, std::span<const ChangedPart> parts) {
  const std::span shown = parts.first(std::min(parts.size(), kMostTalliesShown));
  size_t nameWidth = 0;
  for (const ChangedPart& part : shown)
    nameWidth = std::max(nameWidth, characterCount(part.title()));
  std::string_view label = "changes in";
  for (const ChangedPart& part : shown)
    startLine(out, std::exchange(label, ""))(Style::Plain, padded(part.title(), nameWidth + 2))(
        Style::Muted, counted(part.changedOps, "op"), '\n');
  printOmitted(out, parts.size() - shown.size());
}

void printRewrites(Output& out, const Summary& summary) {
  const std::span all(summary.rewrites);
  const std::span shown = all.first(std::min(all.size(), kMostGroupsShown));
  for (const Summary::Rewrites& rewrites : shown) {
    const std::string count = withCommas(rewrites.count());
    const std::string indent(withCommas(shown.front().count()).size() + 2, ' ');
    out(Style::Strong, indent.substr(count.size()), count, " × ");
    out(Style::Accent, rewrites.group->rule, "  ");
    if (rewrites.count() > 1)
      out(Style::Plain, rewrites.group->reason, '\n', indent, "   ");
    out(Style::Muted, rewrites.count() > 1 ? "as in step " : "step ", rewrites.example(), ": ");
    out(rewrites.count() > 1 ? Style::Muted : Style::Plain,
        ellipsized(rewrites.segment.step(rewrites.example()).why, kLongestExample), '\n');
  }
  if (all.size() > shown.size())
    startLine(out, "also")(Style::Plain, countsByRule(all.subspan(shown.size())), '\n');
  if (!summary.housekeeping.empty())
    startLine(out, "housekeeping")(Style::Muted, countsByRule(summary.housekeeping), '\n');
}

ChangeCounts netChangesOf(const PassSegment& segment) {
  const PassRun& pass = *segment.pass;
  if (segment.stepCount <= 1)
    return segment.stepCount == 0 ? ChangeCounts() : pass.steps.front().counts();
  ChangeCounts net;
  for (const Change& change : changesBetween(pass.input, pass.after(segment.stepCount)))
    net.add(change);
  return net;
}

} // namespace

void printPasses(Output& out, const Summary& summary) {
  for (const Summary::Pass& pass : summary.passes)
    printPass(out, pass.segment,
              summary.passes.size() == 1 ? summary.changes : netChangesOf(pass.segment));
}

void printTotals(Output& out, const Summary& summary) {
  if (summary.passes.size() > 1) {
    out(Style::Strong, "In all  ")(Style::Plain, summary.describeSteps(), ", ",
                                   withCommas(summary.opCount.before), " → ",
                                   counted(summary.opCount.after, "op"));
    printNetCounts(out, summary.changes, summary.end() - summary.start());
    out(Style::Plain, '\n');
  }
  // The dialects add something only if not all names of ops are listed.
  if (summary.ops.size() > kMostTalliesShown)
    printTallies(out, "dialects", summary.dialects);
  printTallies(out, "ops", summary.ops);
  printParts(out, summary.parts);
}

void printSummary(Output& out, const Comparison& comparison) {
  const Summary& summary = *comparison.summary;
  if (summary.start() == summary.end())
    return;
  printTotals(out, summary);
  printRewrites(out, summary);
  if (const auto hunks = summary.needsHunks() ? hunksToList(comparison.subject) : nullptr) {
    startLine(out, "hunks")(Style::Plain, withCommas(hunks->count()), " of ",
                            counted(hunks->kinds.size(), "kind"), '\n');
    printHunks(out, *hunks, kMostGroupsShown);
  }
}

absl::Status writeSummaryPicture(const std::string& path, const Comparison& comparison,
                                 const ViewOptions& options, const Theme& theme, const Task& task) {
  constexpr size_t kMostInCaption = 3;
  assert(comparison.summary && "only a summary has groups to tell");
  const Summary& summary = *comparison.summary;
  const std::string steps = summary.describeSteps();
  std::string remark = cat(steps.empty() ? "" : ", by ", steps, '.');
  for (const Summary::Rewrites& rewrites : summary.leadingRewrites(kMostInCaption))
    remark += cat(' ', withCommas(rewrites.count()), " × ",
                  ellipsized(rewrites.group->reason, kLongestExample));
  return writePicture(path, comparison.subject, summary.title, options, theme, task, remark);
}

} // namespace passwalk
