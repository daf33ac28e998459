// The commands that highlight, isolate and pin ops.

#include "core/client/commands/Command.h"
#include "core/client/commands/Navigation.h"
#include "core/client/commands/Selection.h"
#include "core/client/view/scene/FlowGraph.h"
#include "core/common/support/Status.h"

namespace passwalk {
namespace {

constexpr size_t kMostPins = 50;

absl::StatusOr<Anchor> anchorOfSelection(const SessionState& state, std::string_view command) {
  const OpOrArgument spot = selectedSpot(state, sideOfSelection(state));
  if (spot.op == kNoOp)
    return invalidArgument("select an op first, and then '", command, "'");
  Anchor anchor = Anchor::at(state.walk, spot);
  if (!anchor.snapshot.find(spot.op))
    return invalidArgument(
        "only the earlier side of the comparison has this op; go to that step first");
  return anchor;
}

const std::vector<std::string> kFlows{"upstream", "downstream", "off"};

absl::Status highlight(Session& session, std::string_view word) {
  ASSIGN_OR_RETURN(auto choice, parseChoice(word, kFlows));
  if (word == "off") {
    session.get<Navigation>().highlight.reset();
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(auto root, anchorOfSelection(session.state, cat("highlight ", word)));
  const auto flow = static_cast<Flow>(choice);
  session.get<Navigation>().highlight = {root, flow};
  session.state.view.lit.clear();
  const FlowGraph::Reach reach = FlowGraph(root.snapshot).reach(root.spot, flow);
  session.out(Style::Plain, counted(reach.count, "op or argument", "ops and arguments"), ' ', word,
              " of ")(Style::Accent, root.title(), '\n');
  return absl::OkStatus();
}

absl::Status isolate(Session& session, std::string_view word) {
  Navigation& where = session.get<Navigation>();
  ASSIGN_OR_RETURN(auto isOn, parseSwitch(word, where.isolated.has_value()));
  if (!isOn) {
    // The whole graph comes back with the selected op in view.
    if (std::exchange(where.isolated, std::nullopt) && session.state.selected != kNoOp)
      show(session.state, {session.state.selected, session.state.selectedValue});
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(where.isolated, where.highlight ? absl::StatusOr<Anchor>(where.highlight->first)
                                                   : anchorOfSelection(session.state, "isolate"));
  return absl::OkStatus();
}

absl::Status unfocus(Session& session, std::string_view) {
  if (session.get<Navigation>().isolated)
    return isolate(session, "off");
  if (session.get<Navigation>().highlight)
    return highlight(session, "off");
  session.state.view.hunk = {};
  return select(session, "");
}

absl::StatusOr<Anchor> anchorNamed(Session& session, std::string_view reference) {
  if (reference.empty())
    return anchorOfSelection(session.state, "pin");
  ASSIGN_OR_RETURN(auto named, findNamed(session, reference));
  const Snapshot snapshot = session.state.walk.branch().after(named.found.step);
  OpOrArgument spot{named.found.op, named.value};
  if (!argumentIndexOf(snapshot, spot))
    spot.value = {};
  return Anchor{spot, named.found.step, snapshot};
}

/// Removes the pins that stand for the same op as `anchor`, and says whether there were any.
bool removePins(Session& session, const Anchor& anchor) {
  Walk there = session.state.walk;
  there.step = anchor.step;
  return std::erase_if(session.get<Navigation>().pins, [&](const Anchor& pin) {
           return pin.locate(there).op.after == anchor.spot.op &&
                  pin.spot.value == anchor.spot.value;
         }) > 0;
}

absl::Status pin(Session& session, std::string_view reference) {
  ASSIGN_OR_RETURN(auto anchor, anchorNamed(session, reference));
  std::vector<Anchor>& pins = session.get<Navigation>().pins;
  const bool unpins = removePins(session, anchor) && reference.empty();
  if (pins.size() == kMostPins)
    return invalidArgument("there are ", kMostPins, " pins already; 'unpin' removes them");
  if (!unpins)
    pins.push_back(anchor);
  session.out(Style::Muted, unpins ? "Unpinned " : "Pinned ", anchor.title(), '\n');
  return absl::OkStatus();
}

absl::Status unpin(Session& session, std::string_view reference) {
  std::vector<Anchor>& pins = session.get<Navigation>().pins;
  if (reference.empty() || pins.empty()) {
    pins.clear();
  } else if (reference.find_first_not_of("0123456789") == std::string_view::npos) {
    ASSIGN_OR_RETURN(auto number, parseNumber(reference, "pin", 1, pins.size()));
    pins.erase(pins.begin() + number - 1);
  } else {
    ASSIGN_OR_RETURN(auto anchor, anchorNamed(session, reference));
    if (!removePins(session, anchor))
      return invalidArgument(anchor.title(), " is not pinned");
  }
  return absl::OkStatus();
}

absl::Status visitPin(Session& session, size_t index) {
  SessionState& state = session.state;
  const Anchor& pin = session.get<Navigation>().pins[index];
  if (pin.locate(state.walk).op == TrackedOp().op && pin.step <= state.walk.branch().lastStep())
    RETURN_IF_ERROR(session.goTo(pin.step));
  const TrackedOp found = pin.locate(state.walk);
  const OpId op = found.op.after != kNoOp ? found.op.after : found.op.before;
  if (op == kNoOp)
    return invalidArgument(pin.title(), " is not on this branch");
  show(state, {op, found.value});
  session.out(Style::Accent, Anchor::at(state.walk, {op, found.value}).title(), '\n');
  return absl::OkStatus();
}

absl::Status listPins(Session& session, std::string_view argument) {
  const std::vector<Anchor>& pins = session.get<Navigation>().pins;
  if (!argument.empty() && !pins.empty()) {
    ASSIGN_OR_RETURN(auto number, parseNumber(argument, "pin", 1, pins.size()));
    return visitPin(session, number - 1);
  }
  const Walk& walk = session.state.walk;
  for (size_t index = 0; index < pins.size(); ++index) {
    const TrackedOp found = pins[index].locate(walk);
    const std::string now =
        found.op.after == kNoOp ? "" : titleOf(walk.snapshot(), {found.op.after, found.value});
    session.out(Style::Muted, "  ", index + 1, "  ")(Style::Accent, pins[index].title());
    session.out(Style::Muted,
                now.empty()                  ? "  not at this step"
                : now != pins[index].title() ? cat("  here ", now)
                                             : "",
                '\n');
  }
  session.out(Style::Muted, counted(pins.size(), "pin"), '\n');
  return absl::OkStatus();
}

} // namespace

CommandGroup focusCommands() {
  return {
      "Highlighting ops",
      {{.name = "highlight",
        .argument = "upstream|downstream|off",
        .summary = "Dim all but what the selected op depends on, or what depends on it",
        .example = "highlight upstream",
        .run = highlight},
       {.name = "isolate",
        .argument = "[on|off]",
        .summary = "Draw only what is highlighted, or else what is near the selected op",
        .example = "select %sum; isolate",
        .run = isolate},
       {.name = "unfocus",
        .summary = "End the isolation, or else the highlight, or else the selection and the hunk",
        .run = unfocus},
       {.name = "pin",
        .argument = "[VALUE]",
        .summary = "Keep an op drawn and marked at every step; alone, pin or unpin the selected op",
        .example = "pin %sum",
        .run = pin},
       {.name = "unpin",
        .argument = "[VALUE|N]",
        .summary = "Remove a pin, or all",
        .example = "unpin 1",
        .run = unpin},
       {.name = "pins",
        .argument = "[N]",
        .summary = "List the pins, or go to pin N",
        .example = "pins 1",
        .run = listPins}}};
}

} // namespace passwalk
