// The commands that edit ops by hand. Each edit is a pass of one step, so it is verified, replayed
// and checked like any other.

#include "core/client/commands/Bookmarks.h"
#include "core/client/commands/Branches.h"
#include "core/client/commands/Command.h"
#include "core/client/commands/Comparison.h"
#include "core/client/commands/Navigation.h"
#include "core/client/commands/Printing.h"
#include "core/client/commands/Running.h"
#include "core/client/commands/Selection.h"
#include "core/common/support/PassOption.h"
#include "core/common/support/Status.h"

namespace passwalk {
namespace {

/// An edit that fails leaves no trace in the walk.
absl::Status runEdit(Session& session, const std::string& pipeline) {
  Walk& walk = session.state.walk;
  const Walk before = walk;
  absl::Status status = session.run(pipeline);
  if (status.ok()) {
    if (walk.branchIndex != before.branchIndex)
      printNewBranch(session.out, before, walk);
    return arriveAt(session, walk.branch().lastStep());
  }
  const std::shared_ptr<const PassRun> pass =
      walk == before ? nullptr : walk.branch().segments().back().pass;
  walk = before;
  if (!pass || pass->problems.empty())
    return status;
  return invalidArgument(pass->steps.empty() ? "" : "that would leave invalid IR: ",
                         pass->notes.empty() ? pass->problems.front().message
                                             : pass->notes.front().why);
}

absl::StatusOr<std::string> placeHere(Session& session, std::string_view reference) {
  ASSIGN_OR_RETURN(auto op, opHere(session, reference));
  return placeOf(session.state.walk.snapshot(), op);
}

absl::Status eraseByHand(Session& session, std::string_view reference) {
  ASSIGN_OR_RETURN(auto place, placeHere(session, reference));
  return runEdit(session, cat("edit-erase{at=", place, '}'));
}

absl::Status foldByHand(Session& session, std::string_view reference) {
  if (reference.empty() && session.state.selected == kNoOp)
    return invalidArgument(
        "name an op to fold, as in 'fold %0'; to fold all, did you mean 'run fold'?");
  ASSIGN_OR_RETURN(auto place, placeHere(session, reference));
  return runEdit(session, cat("edit-fold{at=", place, '}'));
}

absl::Status wrapByHand(Session& session, std::string_view references) {
  std::vector<OpId> ops;
  do {
    const std::string_view word = takeWord(references);
    const size_t dots = word.find("..");
    ASSIGN_OR_RETURN(auto first, opHere(session, word.substr(0, dots)));
    ASSIGN_OR_RETURN(
        auto last, opHere(session, dots == std::string_view::npos ? word : word.substr(dots + 2)));
    if (first == kRootOp)
      return invalidArgument("the module cannot lie in an island");
    const Snapshot snapshot = session.state.walk.snapshot();
    const auto siblings = snapshot.children(snapshot.parent(first));
    const auto start = std::ranges::find(siblings, first);
    const auto end = std::find(start, siblings.end(), last);
    if (end == siblings.end())
      return invalidArgument("in '", printable(word),
                             "', the second op does not follow the first in its block");
    ops.insert(ops.end(), start, end + 1);
  } while (!references.empty());
  const Snapshot snapshot = session.state.walk.snapshot();
  std::string places;
  for (const OpId op : ops)
    places += cat(places.empty() ? "" : ",", placeOf(snapshot, op));
  return runEdit(session, cat("edit-wrap{at=", places, '}'));
}

/// Returns an op's place, and the number of the value among those of the op.
absl::StatusOr<std::pair<std::string, size_t>> valueHere(Session& session,
                                                         std::string_view reference) {
  const SessionState& state = session.state;
  ASSIGN_OR_RETURN(auto id, opHere(session, reference));
  const Text name = reference.empty() ? state.selectedValue : findNamed(session, reference)->value;
  const Snapshot snapshot = state.walk.snapshot();
  const Op& op = snapshot.op(id);
  const auto named = std::ranges::find(op.values, name, &Value::name);
  if (named == op.values.end() && op.resultCount == 0)
    return invalidArgument(op.title(), " gives no value");
  return std::pair(placeOf(snapshot, id), named == op.values.end() ? 0 : named - op.values.begin());
}

absl::Status replaceByHand(Session& session, std::string_view argument) {
  const std::string_view old = argument.starts_with("with ") ? "" : takeWord(argument);
  if (takeWord(argument) != "with" || argument.empty())
    return invalidArgument("usage: replace [VALUE] with VALUE, as in 'replace %3 with %x'");
  ASSIGN_OR_RETURN(auto from, valueHere(session, old));
  ASSIGN_OR_RETURN(auto to, valueHere(session, argument));
  return runEdit(session, cat("edit-replace{at=", from.first, " value=", from.second,
                              " with=", to.first, " with-value=", to.second, '}'));
}

/// `target` is "[OP] NAME".
absl::Status setAttributeOf(Session& session, std::string_view target, std::string_view value) {
  const std::string_view first = takeWord(target);
  ASSIGN_OR_RETURN(auto place, placeHere(session, target.empty() ? "" : first));
  return runEdit(session, cat("edit-attribute{at=", place,
                              " name=", quotedOption(target.empty() ? first : target),
                              value.empty() ? "" : cat(" value=", quotedOption(value)), '}'));
}

absl::Status setByHand(Session& session, std::string_view argument) {
  const size_t equals = std::min(argument.find('='), argument.size() - 1);
  const std::string_view value = trimmed(argument.substr(equals + 1));
  if (equals == 0 || value.empty())
    return invalidArgument(
        "usage: set [VALUE] NAME = ATTRIBUTE, as in 'set %0 transpose_a = true'");
  return setAttributeOf(session, trimmed(argument.substr(0, equals)), value);
}

/// Other branches, bookmarks and comparisons name steps by their numbers, so a pass that any of
/// them needs stays, and the walk only goes back before it.
absl::Status undo(Session& session, std::string_view) {
  SessionState& state = session.state;
  const Walk walk = state.walk;
  const Branch& branch = walk.branch();
  if (ownSegments(branch).empty() || !branch.lastPass()->canReplay)
    return invalidArgument("there is no pass or edit on this branch to undo");
  const PassSegment last = branch.segments().back();
  RETURN_IF_ERROR(session.goTo(last.start));
  const auto sharesIt = [&](const Branch& other) {
    return &other != &branch &&
           std::ranges::count(other.segments(), last.pass, &PassSegment::pass) > 0;
  };
  const bool emptiesBranch = walk.branchIndex > 0 && ownSegments(branch).size() == 1;
  if (isComparingSteps(state) || std::ranges::any_of(walk.history->branches, sharesIt) ||
      (emptiesBranch && walk.branchIndex + 1 < walk.history->branches.size())) {
    session.out(
        Style::Muted, "Went back before ", last.pass->name, ". It stays in the walk, since ",
        isComparingSteps(state) ? "steps are being compared" : "other branches depend on it",
        ".\n");
    return absl::OkStatus();
  }
  auto history = std::make_shared<History>(*walk.history);
  if (emptiesBranch) {
    state.walk.branchIndex = parentOf(*history, walk.branchIndex);
    history->branches.pop_back();
  } else {
    history->branches[walk.branchIndex].dropLastPass();
  }
  std::erase_if(state.get<StepMarks>().bookmarks, [&](const Bookmark& mark) {
    return mark.branchIndex == walk.branchIndex && mark.step > last.start && mark.name.empty();
  });
  // The user's own writing moves to the step before what is undone.
  for (auto* marks : {&state.get<StepMarks>().bookmarks, &state.get<StepMarks>().notes})
    for (Bookmark& mark : std::exchange(*marks, {})) {
      if (mark.branchIndex == walk.branchIndex && mark.step > last.start)
        mark = {ownerOf(*history, state.walk.branchIndex, last.start), last.start, mark.name};
      insertInOrder(*marks, std::move(mark));
    }
  state.walk.history = std::move(history);
  // The next pass gives the ids of the ops that are gone to others.
  const Snapshot snapshot = state.walk.snapshot();
  session.renameOps([&](OpId id) { return indexOf(id) < snapshot.idLimit() ? id : kNoOp; });
  forgetStepsAfter(session.get<Navigation>(), last.start);
  session.out(Style::Muted, "Undid ", last.pass->name, ".\n");
  return reportPosition(session);
}

} // namespace

CommandGroup handCommands() {
  return {"Editing by hand",
          {{.name = "fold",
            .argument = "[VALUE]",
            .summary = "Fold one op, or say why it does not fold",
            .example = "fold %1",
            .run = foldByHand},
           {.name = "wrap",
            .argument = "[VALUE...]",
            .summary = "Wrap ops of one block in an island; %a..%b is a range",
            .example = "wrap %1 %2",
            .run = wrapByHand},
           {.name = "erase",
            .argument = "[VALUE]",
            .summary = "Erase an op whose values nothing uses",
            .example = "erase %1",
            .run = eraseByHand},
           {.name = "replace",
            .argument = "VALUE with VALUE",
            .summary = "Make the users of one value use another",
            .example = "replace %3 with %x",
            .run = replaceByHand},
           {.name = "set",
            .argument = "VALUE NAME = ATTR",
            .summary = "Set an attribute of an op, written as in MLIR",
            .example = "set %0 transpose_a = true",
            .run = setByHand},
           {.name = "unset",
            .argument = "VALUE NAME",
            .summary = "Remove an attribute of an op",
            .example = "unset %0 device",
            .run = [](Session& session,
                      std::string_view target) { return setAttributeOf(session, target, ""); }},
           {.name = "undo",
            .summary = "Remove the last edit, rule or pass from this branch",
            .run = undo}}};
}

} // namespace passwalk
