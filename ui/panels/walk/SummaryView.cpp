#include "ui/panels/walk/SummaryView.h"

#include "core/client/commands/Printing.h"
#include "core/client/commands/summary/Housekeeping.h"
#include "core/client/commands/summary/SummaryPrinting.h"
#include "ui/base/widgets/Widgets.h"
#include "ui/panels/walk/CheckBadges.h"
#include "ui/panels/walk/HunkList.h"
#include "ui/panels/walk/Timeline.h"
#include "ui/panels/walk/WalkRows.h"

#include <algorithm>

namespace passwalk::ui {
namespace {

constexpr size_t kLongestGroupReason = 200;
constexpr size_t kMostPassesShown = 40;

/// The summary whose long tail of groups the user has asked to see.
struct UnfoldedSummary {
  std::weak_ptr<const Summary> summary;
};

/// Draws one line with text at both ends, of which the left gives way.
void drawEnds(const Frame& frame, std::string_view left, Color rightColor, std::string_view right) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float rightStart = availableWidth() - widthOf(right, frame.fonts.small);
  const float lowering = (ImGui::GetFontSize() - imgui::sizeOf(frame.fonts.small)) / 2;
  drawText({corner.x + rightStart, corner.y + lowering}, rightColor, right, frame.fonts.small);
  text(frame.theme.text, fitted(left, rightStart - frame.px(8)));
}

/// Lights the last item up while it is hovered, and returns whether it was clicked.
bool actsAsLink(const Frame& frame, std::string_view hint) {
  if (!ImGui::IsItemHovered())
    return false;
  const float pad = frame.px(3);
  const ImVec2 from = ImGui::GetItemRectMin();
  const ImVec2 to = ImGui::GetItemRectMax();
  fillRect({from.x - pad, from.y - pad}, {to.x + pad, to.y + pad}, frame.theme.accent.faded(0.12),
           frame.px(4));
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  const bool isClicked = ImGui::IsItemClicked();
  tooltip(frame, hint);
  return isClicked;
}

void drawTotalsOf(const Frame& frame, const Summary& summary) {
  const Theme& theme = frame.theme;
  wrappedText(theme.accent, summary.title, frame.fonts.title);
  const std::string steps = summary.describeSteps();
  const std::string sizes =
      cat(withCommas(summary.opCount.before), " → ", counted(summary.opCount.after, "op"));
  const std::string both = cat(steps, ", ", sizes);
  wrappedText(theme.mutedText, steps.empty()                       ? sizes
                               : widthOf(both) <= availableWidth() ? both
                                                                   : cat(steps, '\n', sizes));
  const bool hasSeveralSteps = summary.end() > summary.start() + 1;
  auto counts = signedCounts(summary.changes);
  if (hasSeveralSteps)
    counts.emplace_back(Status::Unchanged, counts.empty() ? "no net change" : "net");
  bool isFirst = true;
  for (const auto& [status, count] : counts) {
    if (!std::exchange(isFirst, false))
      ImGui::SameLine();
    if (widthOf(count) > availableWidth())
      ImGui::NewLine();
    text(theme.of(status, theme.mutedText), count);
  }
  // The pass's row in the walk shows the sums, which can be far larger.
  const PassSegment& segment = summary.passes.front().segment;
  const auto sums = signedCounts(countsInRow(segment.pass->totals));
  if (summary.passes.size() > 1 || !segment.isWhole() ||
      sums == signedCounts(countsInRow(summary.changes)))
    return;
  std::string line(kSumSign);
  for (const auto& [status, count] : sums)
    line += cat(' ', count);
  wrappedText(theme.mutedText, cat(line, " over the steps"), frame.fonts.small);
}

/// Draws a group as its count and rule over a bar of its share, its reason, and its example.
void drawRewrites(const Frame& frame, const Summary::Rewrites& rewrites, size_t largest) {
  const Theme& theme = frame.theme;
  const Step& example = rewrites.segment.step(rewrites.example());
  const float width = std::max(availableWidth(), 1.0F);
  ImGui::BeginGroup();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {frame.px(6), frame.px(3)});
  text(theme.text, cat(withCommas(rewrites.count()), " ×"), frame.fonts.strong);
  ImGui::SameLine();
  text(theme.accent, fitted(rewrites.group->rule.view(), availableWidth(), frame.fonts.strong),
       frame.fonts.strong);
  const ImVec2 bar = ImGui::GetCursorScreenPos();
  const float thickness = frame.wholePx(3);
  const float share = static_cast<float>(rewrites.count()) / static_cast<float>(largest);
  fillRect(bar, {bar.x + width, bar.y + thickness}, theme.raised, thickness / 2);
  fillRect(bar, {bar.x + std::max(width * share, thickness), bar.y + thickness},
           theme.accent.faded(0.8), thickness / 2);
  ImGui::Dummy({width, thickness});
  wrappedText(theme.text, ellipsized(rewrites.group->reason, kLongestGroupReason));
  if (rewrites.count() > 1) {
    const Op* subject = frame.state.walk.branch().before(rewrites.example()).find(example.subject);
    text(theme.mutedText,
         fitted(cat("as in step ", withCommas(rewrites.example()),
                    subject ? cat(": ", subject->title()) : ""),
                width, frame.fonts.small),
         frame.fonts.small);
  }
  ImGui::PopStyleVar();
  ImGui::EndGroup();
  if (actsAsLink(frame, cat("Go to step ", withCommas(rewrites.example()), ", in ",
                            rewrites.segment.pass->name, '\n', example.why)))
    frame.commands.submit("goto", cat(rewrites.example()));
  ImGui::Dummy({0, 0});
}

void drawGroupsOf(const Frame& frame, const Summary& summary) {
  // The counts of ops are to stay in view below the groups.
  constexpr size_t kMostCards = 4;
  constexpr size_t kMostCardsOnRequest = 64;
  std::weak_ptr<const Summary>& unfolded = frame.view.part<UnfoldedSummary>().summary;
  const bool showsAll = unfolded.lock().get() == &summary;
  const std::span all(summary.rewrites);
  const std::span shown =
      showsAll ? firstOf(all, kMostCardsOnRequest) : summary.leadingRewrites(kMostCards);
  if (!all.empty())
    sectionHeading(frame, "REWRITES");
  for (const Summary::Rewrites& rewrites : shown)
    drawRewrites(frame, rewrites, all.front().count());
  if (all.size() > shown.size() &&
      link(frame, frame.theme.mutedText, cat("Also ", countsByRule(all.subspan(shown.size())))))
    unfolded = frame.state.comparison->summary;
}

void drawHousekeepingOf(const Frame& frame, const Summary& summary) {
  if (summary.housekeeping.empty())
    return;
  sectionHeading(frame, "HOUSEKEEPING");
  if (link(frame, frame.theme.mutedText, countsByRule(summary.housekeeping)))
    frame.commands.submit("goto", cat(summary.housekeeping.front().example()));
  const bool isSkipped = frame.state.get<Housekeeping>().isSkipped;
  if (link(frame, frame.theme.accent,
           isSkipped ? "Skipped when stepping; show it" : "Skip it when stepping"))
    perform(frame, ActionId::SkipHousekeeping);
}

void drawTallies(const Frame& frame, std::string_view title, std::span<const OpTally> tallies) {
  if (tallies.empty())
    return;
  sectionHeading(frame, title);
  const std::vector<OpTally> shown = leadingTallies(tallies, kMostTalliesShown);
  for (const auto& [name, count, isStructure] : shown)
    drawEnds(frame, name, count.after > count.before ? frame.theme.added : frame.theme.removed,
             cat(withCommas(count.before), " → ", withCommas(count.after)));
  countOmitted(frame, tallies.size(), shown.size());
}

/// Draws a line that leads somewhere, in line with the text around it. Returns whether it was
/// clicked.
bool drawLeadingLine(const Frame& frame, std::string_view name, std::string_view count,
                     std::string_view hint) {
  ImGui::BeginGroup();
  const float width = std::max(availableWidth(), 1.0F);
  drawEnds(frame, name, frame.theme.mutedText, count);
  ImGui::SameLine(width, 0);
  ImGui::Dummy({0, 0});
  ImGui::EndGroup();
  return actsAsLink(frame, hint);
}

void drawPartsOf(const Frame& frame, const Summary& summary) {
  if (summary.parts.empty())
    return;
  sectionHeading(frame, "CHANGES IN");
  for (const ChangedPart& part : firstOf(summary.parts, kMostTalliesShown))
    if (drawLeadingLine(frame, part.title(), counted(part.changedOps, "op"),
                        cat("Show a change in ", part.name)))
      frame.reveal(part.example);
  countOmitted(frame, summary.parts.size(), kMostTalliesShown);
}

void drawPassesOf(const Frame& frame, const Summary& summary) {
  if (summary.passes.size() == 1)
    return;
  sectionHeading(frame, "PASSES");
  size_t activeCount = 0;
  for (const Summary::Pass& pass : summary.passes) {
    const PassSegment& segment = pass.segment;
    if (segment.stepCount == 0 || ++activeCount > kMostPassesShown)
      continue;
    if (drawLeadingLine(frame, shortName(segment.pass->name),
                        pass.groups ? counted(segment.stepCount, "step") : "",
                        cat("Summary of ", segment.pass->title())))
      frame.commands.submit("summary", cat(segment.end()));
  }
  countOmitted(frame, activeCount, kMostPassesShown);
  if (const size_t idle = summary.passes.size() - activeCount)
    wrappedText(frame.theme.mutedText, cat(counted(idle, "other"), " took no step"));
}

} // namespace

void drawSummary(const Frame& frame, const Summary& summary) {
  drawTotalsOf(frame, summary);
  drawCheckSection(frame);
  const bool isLong = summary.isLongPipeline();
  const bool isOneStep = summary.end() == summary.start() + 1;
  // The groups leave out what a pass did by itself, so the counts of ops then come before them.
  const bool hasUntoldChanges = !isOneStep && summary.needsHunks();
  if (hasUntoldChanges)
    drawTallies(frame, "OPS", summary.ops);
  if (!isLong)
    drawGroupsOf(frame, summary);
  // A single step has just one reason, so its hunks take the place of further groups.
  if (isOneStep)
    drawHunks(frame);
  if (summary.ops.size() > kMostTalliesShown)
    drawTallies(frame, "DIALECTS", summary.dialects);
  if (hasUntoldChanges)
    drawHunks(frame);
  else
    drawTallies(frame, "OPS", summary.ops);
  drawPartsOf(frame, summary);
  drawPassesOf(frame, summary);
  if (isLong)
    drawGroupsOf(frame, summary);
  drawHousekeepingOf(frame, summary);
  ImGui::Spacing();
  if (link(frame, frame.theme.accent, isOneStep ? "Go to the step" : "Go to the first step"))
    frame.commands.submit("goto", cat(summary.start() + 1));
}

void drawPlaceInPass(const Frame& frame) {
  const Walk& walk = frame.state.walk;
  const PassSegment& segment = walk.branch().segmentOf(walk.step);
  const auto groups = frame.state.get<KnownGroups>().find(*segment.pass);
  if (!groups || segment.stepCount <= kFewSteps)
    return;
  const uint32_t position = walk.step - segment.start - 1;
  const std::vector<uint32_t>& members = groupWith(*groups, position).members;
  const auto countBefore = [&](uint32_t limit) -> size_t {
    return std::ranges::lower_bound(members, limit) - members.begin();
  };
  const size_t index = countBefore(position);
  const size_t count = countBefore(segment.stepCount);
  if (count > 1) {
    actionButton(frame, ActionId::PreviousAlike, icon::kBack, nullptr, index > 0);
    ImGui::SameLine(0, 0);
    actionButton(frame, ActionId::NextAlike, icon::kStep, nullptr, index + 1 < count);
    ImGui::SameLine();
    text(frame.theme.mutedText, cat(withCommas(index + 1), " of ", withCommas(count), " alike"));
    ImGui::SameLine();
    if (widthOf("Summary") > availableWidth())
      ImGui::NewLine();
  }
  if (link(frame, frame.theme.accent, "Summary"))
    perform(frame, ActionId::ShowSummary);
}

} // namespace passwalk::ui
