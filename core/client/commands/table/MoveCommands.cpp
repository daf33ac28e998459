// The commands that move between steps and branches.

#include "core/client/commands/Command.h"
#include "core/client/commands/Comparison.h"
#include "core/client/commands/Printing.h"
#include "core/client/commands/summary/Housekeeping.h"
#include "core/client/commands/summary/Summary.h"
#include "core/common/support/Status.h"

namespace passwalk {
namespace {

/// Moving past either end is no error, so that a script can say "step 1000".
absl::Status moveTo(Session& session, int64_t wanted) {
  const Walk& walk = session.state.walk;
  const auto step = static_cast<uint32_t>(std::clamp<int64_t>(wanted, 0, walk.branch().lastStep()));
  if (step != walk.step)
    return arriveAt(session, step);
  session.out(Style::Muted, wanted < step ? "This is the input.\n"
                                          : "This is the last step; 'start PIPELINE' adds more.\n");
  return absl::OkStatus();
}

template <int Direction>
absl::Status moveBySteps(Session& session, std::string_view argument) {
  ASSIGN_OR_RETURN(auto count,
                   parseNumber(argument.empty() ? "1" : argument, "number of steps", 0));
  if (count == 0)
    return arriveAt(session, session.state.walk.step);
  const SessionState& state = session.state;
  // A summary comes before its steps, though the walk stands at the last of them.
  if (const Summary* summary = summaryOf(state); Direction > 0 && summary && summary->wasAskedFor)
    return arriveAt(session, std::min<int64_t>(stepAtDistance(state, summary->start(), count),
                                               state.walk.branch().lastStep()));
  return moveTo(session, stepAtDistance(state, state.walk.step, int64_t{Direction} * count));
}

absl::Status nextPass(Session& session, std::string_view) {
  const Walk& walk = session.state.walk;
  const bool isAtEnd = walk.step == walk.branch().lastStep();
  return moveTo(session, isAtEnd ? walk.step + 1 : walk.branch().segmentOf(walk.step + 1).end());
}

absl::Status previousPass(Session& session, std::string_view) {
  const Walk& walk = session.state.walk;
  return moveTo(session, walk.step == 0 ? -1 : int64_t{walk.branch().segmentOf(walk.step).start});
}

absl::Status goTo(Session& session, std::string_view argument) {
  ASSIGN_OR_RETURN(auto place, parsePlace(session.state.walk, argument));
  RETURN_IF_ERROR(session.goTo(place.branchIndex, place.step));
  return reportPosition(session);
}

absl::Status listSteps(Session& session, std::string_view argument) {
  constexpr uint32_t kNearby = 10;
  const Walk& walk = session.state.walk;
  ASSIGN_OR_RETURN(auto listsAll, parseOptionalWord(argument, "all"));
  const uint32_t reach = listsAll ? walk.branch().lastStep() : kNearby;
  Output& out = session.out;
  out(walk.step == 0 ? Style::Accent : Style::Strong, walk.step == 0 ? "▸ " : "", "input  ");
  out(Style::Plain, counted(walk.branch().after(0).opCount(), "op"), '\n');
  for (const PassSegment& segment : walk.branch().segments()) {
    if (!segment.pass->listsSteps) {
      printPassAsStep(out, walk.branch(), segment,
                      segment.stepCount > 0 && segment.end() == walk.step);
      continue;
    }
    printPass(out, segment);
    const uint32_t first = std::max(segment.start + 1, walk.step - std::min(walk.step, reach));
    const uint32_t last = std::min(segment.end(), walk.step + reach);
    for (uint32_t step = first; step <= last; ++step)
      printStepLine(out, walk.branch(), step, step == walk.step);
    if (first != segment.start + 1 || last != segment.end())
      out(Style::Muted, "  … 'steps all' lists steps ", segment.start + 1, " to ", segment.end(),
          '\n');
  }
  return absl::OkStatus();
}

void listBranches(Output& out, const Walk& walk) {
  for (size_t index = 0; index < walk.history->branches.size(); ++index) {
    const Branch& branch = walk.history->branches[index];
    const bool isCurrent = index == walk.branchIndex;
    out(isCurrent ? Style::Accent : Style::Muted, isCurrent ? "▸ " : "  ", index + 1, "  ");
    out(Style::Plain, "input");
    if (branch.input().isSeries() && (index == 0 || branch.forkStep() > 0))
      out(Style::Plain, " → ", branch.input().seriesName, index == 0 ? "" : ", in part");
    for (const PassSegment& segment : branch.segments())
      if (segment.pass->canReplay)
        out(Style::Plain, " → ", segment.pass->name,
            segment.isWhole() ? "" : cat(" (to step ", segment.end(), ")"));
    out(Style::Muted, "  ", counted(branch.lastStep(), "step"), '\n');
  }
}

absl::Status switchBranch(Session& session, std::string_view argument) {
  const Walk& walk = session.state.walk;
  if (argument.empty()) {
    listBranches(session.out, walk);
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(auto number, parseNumber(argument, "branch", 1, walk.history->branches.size()));
  RETURN_IF_ERROR(session.switchTo(number - 1, walk.history->branches[number - 1].lastStep()));
  return reportPosition(session);
}

} // namespace

CommandGroup moveCommands() {
  return {"Moving through the walk",
          {{.name = "step",
            .argument = "[N]",
            .summary = "Go forward one rewrite, or N",
            .example = "step 3",
            .run = moveBySteps<1>},
           {.name = "back",
            .argument = "[N]",
            .summary = "Go back one rewrite, or N",
            .example = "back 2",
            .run = moveBySteps<-1>},
           {.name = "next", .summary = "Go forward to the end of a pass", .run = nextPass},
           {.name = "prev", .summary = "Go back to where this pass began", .run = previousPass},
           {.name = "goto",
            .argument = "N",
            .summary = "Go to step N; 0 is the input, 'end' the last step, and 2:7 on branch 2",
            .example = "goto 0",
            .choices = {"end"},
            .run = goTo},
           {.name = "steps",
            .argument = "[all]",
            .summary = "List the passes of this branch, and the steps near this one",
            .example = "steps all",
            .run = listSteps},
           {.name = "branch",
            .argument = "[N]",
            .summary = "List the branches, or go to the end of branch N",
            .example = "branch 1",
            .run = switchBranch}}};
}

} // namespace passwalk
