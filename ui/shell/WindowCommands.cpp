#include "ui/shell/WindowCommands.h"

#include "core/common/support/Status.h"
#include "ui/panels/ProblemsPanel.h"
#include "ui/panels/graph/CameraController.h"
#include "ui/panels/graph/GraphSearch.h"
#include "ui/panels/text/IrPanel.h"
#include "ui/panels/walk/WalkTree.h"
#include "ui/shell/PanelTable.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

namespace passwalk::ui {
namespace {

using ParsedChange = absl::StatusOr<ViewChange>;

/// How a command turns its argument into a change of the view, and what Tab completes for it.
struct ArgumentParser {
  std::function<ParsedChange(std::string_view argument)> parse;
  std::vector<std::string> choices{};
};

struct WindowCommand {
  std::string_view name;
  std::string_view argument;
  std::string_view example;
  std::string_view summary;
  ArgumentParser parser;
};

std::vector<std::string> stringsOf(const std::vector<std::string_view>& names) {
  return {names.begin(), names.end()};
}

ArgumentParser noArgument(void (*apply)(ViewState&)) {
  return {[apply](std::string_view) { return ViewChange(apply); }};
}

ArgumentParser anyText(void (*apply)(ViewState&, const std::string&)) {
  return {[apply](std::string_view text) -> ViewChange {
    return [apply, text = std::string(text)](ViewState& view) { apply(view, text); };
  }};
}

/// `apply` gets the index of the argument among the choices.
ArgumentParser oneOf(const std::vector<std::string>& choices, void (*apply)(ViewState&, size_t)) {
  return {[=](std::string_view word) -> ParsedChange {
            ASSIGN_OR_RETURN(auto index, parseChoice(word, choices));
            return [=](ViewState& view) { apply(view, index); };
          },
          choices};
}

/// Returns a change that turns something on or off as `word` says, or inverts it if `word` is
/// empty.
ParsedChange parseSwitch(std::string_view word, auto isOn, auto turn) {
  if (!word.empty())
    RETURN_IF_ERROR(parseChoice(word, kOnOff).status());
  return [=, word = std::string(word)](ViewState& view) {
    turn(view, word.empty() ? !isOn(view) : word == "on");
  };
}

ArgumentParser onOff(bool Settings::* setting) {
  const auto isOn = [setting](ViewState& view) { return view.settings.*setting; };
  const auto turn = [setting](ViewState& view, bool on) { view.settings.*setting = on; };
  return {[=](std::string_view word) { return parseSwitch(word, isOn, turn); }, kOnOff};
}

std::pair<std::string, std::string> twoWords(std::string_view argument) {
  return absl::StrSplit(std::string(argument), absl::MaxSplits(' ', 1));
}

ParsedChange parseSpeed(std::string_view word) {
  float speed = word == "faster" ? 2 : 0.5;
  const bool isFactor = word == "faster" || word == "slower";
  if (!isFactor && !(absl::SimpleAtof(std::string(word), &speed) && Settings::kMinSpeed <= speed &&
                     speed <= Settings::kMaxSpeed))
    return invalidArgument("'", printable(word), "' is no speed: give a number from 0.25 to 8");
  return [=](ViewState& view) {
    view.settings.speed = std::clamp(isFactor ? view.settings.speed * speed : speed,
                                     Settings::kMinSpeed, Settings::kMaxSpeed);
  };
}

ParsedChange parseFont(std::string_view word) {
  if (word == "larger" || word == "smaller")
    return [change = word == "larger" ? 1 : -1](ViewState& view) {
      view.settings.fontSize = std::clamp(view.settings.fontSize + change, Settings::kMinFontSize,
                                          Settings::kMaxFontSize);
    };
  ASSIGN_OR_RETURN(auto size, word == "standard"
                                  ? absl::StatusOr<uint32_t>(Settings::kStandardFontSize)
                                  : parseNumber(word, "font size", Settings::kMinFontSize,
                                                Settings::kMaxFontSize));
  return [size](ViewState& view) { view.settings.fontSize = static_cast<int>(size); };
}

ParsedChange parsePanel(std::string_view argument) {
  if (argument == "reset")
    return [](ViewState& view) {
      view.arrangement = {};
      view.isLowerMaximized = false;
    };
  const auto [name, word] = twoWords(argument);
  ASSIGN_OR_RETURN(auto index, parseChoice(name, stringsOf(hideableNames())));
  const std::string_view panel = hideableNames()[index];
  return parseSwitch(
      word, [panel](ViewState& view) { return view.shows(panel); },
      [panel](ViewState& view, bool on) { view.show(panel, on); });
}

ParsedChange parseResize(std::string_view argument) {
  const auto [name, number] = twoWords(argument);
  ASSIGN_OR_RETURN(auto index, parseChoice(name, stringsOf(resizableNames())));
  ASSIGN_OR_RETURN(auto pixels, parseNumber(number, "size", 0, 10'000));
  return [part = resizableNames()[index], pixels](ViewState& view) {
    view.arrangement[part].size = static_cast<float>(pixels);
  };
}

void panView(ViewState& view, size_t direction) {
  constexpr std::array<Point, 4> kSteps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
  view.post(Pan{view.take<Pan>().value_or(Pan()).steps + kSteps[direction]});
}

void searchFor(ViewState& view, const std::string& words) {
  if (words.empty())
    GraphSearch::open(view);
  else
    view.part<SearchState>() = {.isOpen = true, .words = words};
}

void moveAmongMatches(ViewState& view, size_t choice) {
  view.part<SearchState>().isOpen = choice != 2;
  view.part<SearchState>().moves += std::array{1, -1, 0}[choice];
}

void commandText(ViewState& view, size_t choice) {
  view.showTab(IrPanel::kName);
  if (choice < 2)
    view.settings.foldsText = choice == 1;
  else
    view.post(static_cast<TextRequest>(choice - 2));
}

void listWalk(ViewState& view, size_t choice) {
  view.part<WalkFilter>().hidesUnchanged = choice == 1;
  view.part<WalkFilter>().showsOnlyBookmarks = choice == 2;
}

void enlargeLower(ViewState& view) {
  view.isLowerMaximized = !view.isLowerMaximized || !view.shows(kLowerDock);
  view.show(kLowerDock);
}

std::vector<WindowCommand> windowCommandRows() {
  static const std::string tabs = absl::StrJoin(stringsOf(tabNames()), "|");
  std::vector<std::string> panels = stringsOf(hideableNames());
  panels.emplace_back("reset");
  // clang-format off
  return {
    {"zoom", "fit|changes|in|out", "zoom fit", "Move the camera",
     oneOf({"fit", "changes", "in", "out"},
           [](ViewState& view, size_t how) { view.post(static_cast<Zoom>(how)); })},
    {"pan", "left|right|up|down", "pan down", "Move the camera by a third of a pane",
     oneOf({"left", "right", "up", "down"}, panView)},
    {"search", "[WORDS]", "search op:Mul",
     "Mark the ops that 'find' would list; alone, ask for the words", anyText(searchFor)},
    {"hit", "next|prev|off", "hit next", "Select the next or previous match of the search, or end it",
     oneOf({"next", "prev", "off"}, moveAmongMatches)},
    {"minimap", "[on|off]", "minimap off", "Show a map of a graph that does not fit",
     onOff(&Settings::showsMinimap)},
    {"tab", tabs, "tab console", "Choose what the lower panel shows",
     oneOf(stringsOf(tabNames()), [](ViewState& view, size_t tab) { view.showTab(tabNames()[tab]); })},
    {"text", "WHAT", "text changes",
     "In the IR diff: copy, edit, apply, discard, up, down; or show all or the changes",
     oneOf({"all", "changes", "copy", "edit", "apply", "discard", "up", "down"}, commandText)},
    {"motion", "[on|off]", "motion off", "Animate steps and the camera, or show them at once",
     onOff(&Settings::animates)},
    {"play", "", "play", "Take step after step, up to a breakpoint or the end",
     noArgument([](ViewState& view) { view.isPlaying = true; })},
    {"pause", "", "pause", "Stop playing",
     noArgument([](ViewState& view) { view.isPlaying = false; })},
    {"speed", "N|faster|slower", "speed 2", "Play and animate N times as fast as usual",
     {parseSpeed, {"faster", "slower"}}},
    {"filter", "[WORDS]", "filter clone", "List only the steps that have these words; with none, all",
     anyText([](ViewState& view, const std::string& words) { view.part<WalkFilter>().words = words; })},
    {"list", "all|changes|bookmarks", "list changes",
     "List the whole walk, the passes with steps, or the bookmarks",
     oneOf({"all", "changes", "bookmarks"}, listWalk)},
    {"problem", "", "problem", "Go to the op of the next error or warning",
     noArgument(ProblemsPanel::visitNext)},
    {"watch", "[on|off]", "watch off", "Reload whenever the file changes, or only when asked",
     onOff(&Settings::watchesFile)},
    {"panel", "NAME [on|off]", "panel passes off",
     "Show or hide a panel; 'panel reset' restores all, and their sizes", {parsePanel, panels}},
    {"resize", "PART PIXELS", "resize lower 400",
     "Size the left or right column, or the lower, passes or step panel",
     {parseResize, stringsOf(resizableNames())}},
    {"enlarge", "", "enlarge", "Give the graph's room to the lower panel, or give it back",
     noArgument(enlargeLower)},
    {"font", "N|larger|smaller", "font 16",
     "Set the size of text, and of all else to match; 'standard' is 14",
     {parseFont, {"larger", "smaller", "standard"}}},
    {"palette", "[WORDS]", "palette fold", "Open the command palette",
     anyText([](ViewState& view, const std::string& words) { view.openPalette(words); })},
    {"keys", "", "keys", "List the keys",
     noArgument([](ViewState& view) { view.sheet = Sheet::Keys; })},
    {"welcome", "", "welcome", "Show the samples and the recent files",
     noArgument([](ViewState& view) { view.sheet = Sheet::Welcome; })},
  };
  // clang-format on
}

} // namespace

CommandGroup windowCommands(const PostViewChange& post) {
  CommandGroup group{"In the window", {}};
  for (const WindowCommand& row : windowCommandRows())
    group.commands.push_back(
        {.name = row.name,
         .argument = row.argument,
         .summary = row.summary,
         .example = row.example,
         .takes = row.parser.choices.empty() ? Command::Takes::Nothing : Command::Takes::Choice,
         .choices = row.parser.choices,
         .needsInput = false,
         .run = [post, parse = row.parser.parse](Session&, std::string_view argument) {
           ASSIGN_OR_RETURN(auto change, parse(argument));
           post(std::move(change));
           return absl::OkStatus();
         }});
  return group;
}

} // namespace passwalk::ui
