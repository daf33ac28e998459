#include "core/commands/Command.h"
#include "core/commands/Lookup.h"
#include "core/commands/Selection.h"
#include "core/picture/Picture.h"
#include "core/scene/Outline.h"
#include "core/support/Files.h"
#include "core/support/Status.h"

#include <absl/strings/numbers.h>

namespace passwalk {
namespace {

constexpr uint32_t kWidestRadius = 50;

absl::Status reveal(Session& session, std::string_view reference) {
  PASSWALK_TRY(select(session, reference));
  session.state.view.revealed = session.state.selected;
  return absl::OkStatus();
}

/// A name scope or a block has no op to name it by, so the window gives its key: `box:123`.
template <bool Folds>
absl::Status foldBox(Session& session, std::string_view reference) {
  constexpr std::string_view kKeyPrefix = "box:";
  ViewOptions& view = session.state.view;
  if (uint64_t key = 0; reference.starts_with(kKeyPrefix) &&
                        absl::SimpleAtoi(std::string(reference.substr(kKeyPrefix.size())), &key)) {
    view.folds[BoxKey{key}] = Folds;
  } else {
    PASSWALK_LET(found, findOp(session, reference));
    const Op& op = session.state.walk.branch().after(found.step).op(found.op);
    if (op.blocks.empty())
      return refusal(op.title(), " holds no ops");
    view.folds[keyOf(SceneNode::Kind::Op, found.op)] = Folds;
  }
  view.revealed = kNoOp;
  return absl::OkStatus();
}

absl::Status setRadius(Session& session, std::string_view argument) {
  PASSWALK_LET(radius, parseNumber(argument, "radius", 0, kWidestRadius));
  session.state.view.radius = radius;
  return absl::OkStatus();
}

absl::Status exportStep(Session& session, std::string_view argument) {
  const SessionState& state = session.state;
  const std::string path(argument);
  if (path.ends_with(".mlir")) {
    PASSWALK_LET(listing, session.listing(state.walk.step, ValueNaming::Mlir));
    PASSWALK_TRY(writeFile(path, listing.text));
  } else {
    PASSWALK_TRY(writePicture(path, state.walk.branch(), state.walk.step, viewOf(state),
                              state.hasLightTheme ? Theme::light() : Theme::dark(), session.task));
  }
  session.out(Style::Muted, "Wrote ", printable(path), '\n');
  return absl::OkStatus();
}

/// A command that picks one of a few words; `apply` gets its position.
Command setting(std::string_view name, std::string_view argument, std::string_view summary,
                std::string_view example, const std::vector<std::string>& choices,
                void (*apply)(SessionState&, size_t)) {
  return {.name = name,
          .argument = argument,
          .summary = summary,
          .example = example,
          .takes = Command::Takes::Choice,
          .choices = choices,
          .needsInput = false,
          .run = [=](Session& session, std::string_view word) {
            PASSWALK_LET(choice, parseChoice(word, choices));
            apply(session.state, choice);
            return absl::OkStatus();
          }};
}

} // namespace

CommandGroup viewCommands() {
  using Takes = Command::Takes;
  return {"Drawing",
          {{.name = "export",
            .argument = "FILE",
            .summary = "Write this step as a picture (.svg, .png, .dot, .json) or as IR (.mlir)",
            .example = "export step.svg",
            .takes = Takes::File,
            .run = exportStep},
           {.name = "select",
            .argument = "[VALUE]",
            .summary = "Select an op, or nothing",
            .example = "select %sum",
            .takes = Takes::Op,
            .run = select},
           {.name = "reveal",
            .argument = "VALUE",
            .summary = "Select an op and bring it into view, opening the boxes around it",
            .example = "reveal %sum",
            .takes = Takes::Op,
            .run = reveal},
           {.name = "tiles",
            .argument = "[VALUE]",
            .summary = "Say which device holds which part of a value, or of the selected one",
            .example = "tiles %arg0",
            .takes = Takes::Op,
            .run = tellTiles},
           {.name = "collapse",
            .argument = "VALUE",
            .summary = "Draw a function or region as one closed box",
            .example = "collapse @main",
            .takes = Takes::Op,
            .run = foldBox<true>},
           {.name = "expand",
            .argument = "VALUE",
            .summary = "Open a closed box",
            .example = "expand @main",
            .takes = Takes::Op,
            .run = foldBox<false>},
           setting("view", "changes|whole|all",
                   "Draw a large graph near its changes, whole with closed boxes, or op by op",
                   "view whole", {"changes", "whole", "all"},
                   [](SessionState& state, size_t choice) {
                     state.view.wholeGraph = choice == 1;
                     state.view.expandAll = choice == 2;
                   }),
           {.name = "radius",
            .argument = "N",
            .summary = "In a large graph, draw what lies within N edges of a change",
            .example = "radius 4",
            .takes = Takes::Number,
            .needsInput = false,
            .run = setRadius},
           setting("engine", "native|dot", "Lay graphs out with our own engine, or with Graphviz",
                   "engine dot", {"native", "dot"},
                   [](SessionState& state, size_t choice) {
                     state.view.layout.engine = static_cast<layout::Engine>(choice);
                   }),
           setting("stubs", "on|off",
                   "Cut very long edges into two labelled stubs, or draw them in full", "stubs off",
                   {"on", "off"},
                   [](SessionState& state, size_t choice) {
                     state.view.layout.cutsLongEdges = choice == 0;
                   }),
           setting("theme", "dark|light", "Choose the colours", "theme light", {"dark", "light"},
                   [](SessionState& state, size_t choice) { state.hasLightTheme = choice == 1; })}};
}

} // namespace passwalk
