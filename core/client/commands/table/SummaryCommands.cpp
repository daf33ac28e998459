// The commands that show a pass as a whole, and that move among its groups of rewrites.

#include "core/client/commands/Command.h"
#include "core/client/commands/Printing.h"
#include "core/client/commands/Running.h"
#include "core/client/commands/summary/Housekeeping.h"
#include "core/client/commands/summary/SummaryPrinting.h"
#include "core/common/support/Status.h"

#include <absl/strings/ascii.h>

#include <algorithm>

namespace passwalk {
namespace {

/// Returns the last run of that pass up to the current step, or else its first after that. A run
/// that took a step is preferred.
absl::StatusOr<PassRange> passNamed(const Walk& walk, std::string_view name) {
  const std::vector<PassSegment>& segments = walk.branch().segments();
  std::optional<size_t> found;
  std::vector<std::string> names;
  for (size_t index = 0; index < segments.size(); ++index) {
    const PassSegment& segment = segments[index];
    names.push_back(segment.pass->name);
    if (segment.pass->name == name &&
        (!found ||
         (segment.stepCount > 0 && (segment.start < walk.step || segments[*found].stepCount == 0))))
      found = index;
  }
  if (!found)
    return invalidArgument("no pass on this branch is called '", printable(name), "'",
                           didYouMean(name, names));
  return PassRange{*found, *found};
}

/// Finds the passes that the argument of `summary` names, which may change the branch.
absl::StatusOr<PassRange> choosePasses(Session& session, std::string_view argument) {
  const Walk& walk = session.state.walk;
  if (!argument.empty() && absl::ascii_isdigit(argument.front())) {
    ASSIGN_OR_RETURN(auto place, parsePlace(walk, argument));
    if (place.step == 0)
      return invalidArgument("step 0 is the input, and belongs to no pass");
    if (place.branchIndex != walk.branchIndex)
      RETURN_IF_ERROR(session.goTo(place.branchIndex, place.step));
    return PassRange::around(walk.branch(), place.step);
  }
  const Branch& branch = walk.branch();
  if (branch.segments().empty())
    return invalidArgument("no pass has run yet; 'run PIPELINE' runs some");
  if (argument == "all" || (argument.empty() && branch.lastStep() == 0))
    return PassRange::all(branch);
  if (!argument.empty())
    return passNamed(walk, argument);
  return PassRange::around(branch, std::max(walk.step, 1U));
}

absl::Status summaryCommand(Session& session, std::string_view argument) {
  if (argument == "off")
    return arriveAt(session, session.state.walk.step);
  ASSIGN_OR_RETURN(auto passes, choosePasses(session, argument));
  ASSIGN_OR_RETURN(auto comparison, showSummary(session, {passes}));
  printPasses(session.out, *comparison->summary);
  printSummary(session.out, *comparison);
  return absl::OkStatus();
}

absl::Status goToAlike(Session& session, std::string_view word) {
  ASSIGN_OR_RETURN(auto choice, parseChoice(word.empty() ? "next" : word,
                                            std::array<std::string, 2>{"next", "prev"}));
  const Walk& walk = session.state.walk;
  if (walk.step == 0)
    return invalidArgument("this is the input; go to a step first");
  KnownGroups& known = session.state.get<KnownGroups>();
  known.cover(walk.history);
  const PassSegment& segment = walk.branch().segmentOf(walk.step);
  if (const auto groups = known.find(*segment.pass)) {
    const uint32_t position = walk.step - segment.start - 1;
    const std::vector<uint32_t>& members = groupWith(*groups, position).members;
    // Before the first member, the index wraps around to one that is too large.
    const size_t index =
        std::ranges::lower_bound(members, position) - members.begin() + (choice == 0 ? 1 : -1);
    if (index < members.size() && members[index] < segment.stepCount)
      return arriveAt(session, segment.start + 1 + members[index]);
  }
  session.out(Style::Muted, "No ", choice == 0 ? "later" : "earlier",
              " step of this pass is like this one.\n");
  return absl::OkStatus();
}

absl::Status setGroupListing(Session& session, std::string_view word) {
  bool& isOn = session.state.get<GroupListing>().isOn;
  ASSIGN_OR_RETURN(isOn, parseSwitch(word, isOn));
  return absl::OkStatus();
}

absl::Status setHousekeeping(Session& session, std::string_view word) {
  ASSIGN_OR_RETURN(auto choice, parseChoice(word, std::array<std::string, 2>{"skip", "show"}));
  session.state.get<Housekeeping>().isSkipped = choice == 0;
  return absl::OkStatus();
}

} // namespace

CommandGroup summaryCommands() {
  return {
      "A pass at a glance",
      {{.name = "summary",
        .argument = "[PASS|N|all|off]",
        .summary = "Go to the summary of this pass, a named one, that of step N, or all passes",
        .example = "summary all",
        .run = summaryCommand},
       {.name = "explore",
        .argument = "PIPELINE",
        .summary = "Run passes, and go to their summary, or to their first step if they are short",
        .example = "explore wrap-islands",
        .run = explore},
       {.name = "alike",
        .argument = "[next|prev]",
        .summary = "Go to another step of this pass with the same rule and kind of reason",
        .example = "alike next",
        .run = goToAlike},
       {.name = "groups",
        .argument = "[on|off]",
        .summary = "Have the window list a long pass's steps in groups, or in their order",
        .example = "groups off",
        .needsInput = false,
        .run = setGroupListing},
       {.name = "housekeeping",
        .argument = "skip|show",
        .summary = "Have 'step' and 'back' pass over dead ops and gathered constants, or not",
        .example = "housekeeping skip",
        .run = setHousekeeping}}};
}

} // namespace passwalk
