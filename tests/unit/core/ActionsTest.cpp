// Checks the window's tables of actions, panels and samples against the command table.
#include "Walks.h"
#include "ui/shell/ActionTable.h"
#include "ui/shell/PanelTable.h"
#include "ui/shell/Samples.h"
#include "ui/shell/WindowCommands.h"

#include <absl/strings/ascii.h>

#include <set>

namespace passwalk::ui {
namespace {

/// A window without a screen: its commands change the view at once.
struct Headless : Output {
  void write(Style, std::string_view) override {}
  void printError(std::string_view) override {}

  /// Returns the error, which is empty if all went well.
  std::string run(std::string_view script) {
    return messageOf(interpreter.execute(session, parseScript(script)));
  }

  /// Returns what is wrong with a statement, as far as that shows without a walk.
  std::string faultOf(const Statement& statement) {
    const Command* command = interpreter.find(statement.command);
    if (!command)
      return "no such command";
    const std::string& argument = statement.argument;
    if (argument.empty() ? !command->argument.empty() && command->argument[0] != '['
                         : command->argument.empty())
      return "wrong number of arguments";
    const bool isNumber = !argument.empty() && absl::ascii_isdigit(argument[0]) &&
                          (command->takes == Command::Takes::Number ||
                           command->argument.find('N') != std::string_view::npos ||
                           command->argument.find("FROM") != std::string_view::npos);
    if (!argument.empty() && !isNumber && !command->choices.empty())
      return messageOf(parseChoice(argument, command->choices).status());
    return "";
  }

  ViewState view;
  PostViewChange post = [this](const ViewChange& change) { change(view); };
  Interpreter interpreter{{windowCommands(post), desktopCommands(interpreter, post)}};
  Task task;
  Session session{*this, task, PASSWALK_PROGRAM};
};

std::vector<Statement> statementsOf(const Action& action) {
  if (const auto* run = std::get_if<Action::Run>(&action.effect))
    return *run;
  if (const auto* toggle = std::get_if<Action::Toggle>(&action.effect))
    return {toggle->on, toggle->off};
  if (const auto* start = std::get_if<Action::StartPass>(&action.effect))
    return startAndStep(start->pass);
  return {};
}

const Action& rowOf(ActionId id) { return *std::ranges::find(actionTable(), id, &Action::id); }

TEST_CASE_FIXTURE(Headless, "the window sends only commands that exist") {
  for (const std::string_view name : kSentCommands)
    CHECK_MESSAGE(interpreter.find(name), name);
  for (const Sample& sample : samples())
    for (const Statement& statement : sample.opening())
      CHECK_MESSAGE(faultOf(statement) == "", formatted(statement));

  CHECK(faultOf({"zom", "fit"}) != "");
  CHECK(faultOf({"zoom", "fitt"}) != "");
  CHECK(faultOf({"zoom", "3"}) != "");
  CHECK(faultOf({"zoom", ""}) != "");
  CHECK(faultOf({"play", "on"}) != "");
}

TEST_CASE_FIXTURE(Headless, "every action fits the command table") {
  const std::vector<PassDescription> passes = sharedEngine().listPasses(Task()).value();
  for (const Action& action : actionTable()) {
    CAPTURE(std::string(action.label));
    for (const Statement& statement : statementsOf(action)) {
      REQUIRE(faultOf(statement) == "");
      CHECK((action.needsWalk || !interpreter.find(statement.command)->needsInput));
    }
    if (const auto* start = std::get_if<Action::StartPass>(&action.effect))
      CHECK(std::ranges::count(passes, start->pass, &PassDescription::name) == 1);
    if (const auto* prompt = std::get_if<Action::Prompt>(&action.effect))
      CHECK(!interpreter.find(prompt->command.name)->argument.empty());
    if (std::holds_alternative<Action::Toggle>(action.effect))
      CHECK(static_cast<bool>(action.checkedIf));
  }
}

TEST_CASE("every id names one action") {
  for (int id = 0; id < static_cast<int>(ActionId::ShowPanel); ++id)
    CHECK_MESSAGE(std::ranges::count(actionTable(), static_cast<ActionId>(id), &Action::id) == 1,
                  id);
}

TEST_CASE("no two actions share a key") {
  std::set<char> characters;
  std::set<std::pair<int, int>> keys;
  for (const Action& action : actionTable()) {
    CAPTURE(std::string(action.label));
    const auto [character, key, modifiers] = action.keys;
    CHECK((character == 0 || characters.insert(character).second));
    CHECK((key == 0 || keys.emplace(key, modifiers).second));
    // Without Ctrl, a printable key would also type a character, which may have its own action.
    CHECK((key == 0 || key >= 0x80 || (modifiers & ctrl(key).modifiers) != 0));
  }
}

TEST_CASE("a shortcut's label follows from its keys") {
  CHECK(rowOf(ActionId::FindOps).keys.label() == "/, Ctrl+F");
  CHECK(rowOf(ActionId::CompareWithInput).keys.label() == "Shift+X");
  CHECK(rowOf(ActionId::PanLeft).keys.label() == "Ctrl+Shift+←");
  CHECK(rowOf(ActionId::PreviousMatch).keys.label() == "Shift+F3");
  CHECK(rowOf(ActionId::PlayOrPause).keys.label() == "Space");
  CHECK(rowOf(ActionId::SmallerText).keys.label() == "Ctrl+−");
  CHECK(rowOf(ActionId::SaveAs).keys.label() == "");
}

TEST_CASE("the panel table fills every dock") {
  std::set<std::string_view> names{kLeftDock, kRightDock, kLowerDock};
  for (const PanelInfo& panel : panelTable())
    CHECK_MESSAGE(names.insert(panel.name).second, panel.name);
  for (const Dock dock : {Dock::Lesson, Dock::Graph})
    CHECK(std::ranges::count(panelTable(), dock, &PanelInfo::dock) == 1);
  for (const Dock dock : {Dock::Left, Dock::Right})
    CHECK(std::ranges::count_if(panelTable(), [&](const PanelInfo& panel) {
            return panel.dock == dock && !panel.share;
          }) == 1);
}

TEST_CASE_FIXTURE(Headless, "commands reach every panel by its name") {
  for (const PanelInfo& panel : panelTable()) {
    CAPTURE(panel.name);
    CHECK(run(cat("tab ", panel.name)).empty() == (panel.dock == Dock::Lower));
    CHECK((view.tab == panel.name) == (panel.dock == Dock::Lower));
    CHECK(run(cat("panel ", panel.name, " off")).empty() == panel.isInColumn());
    CHECK(view.shows(panel.name) != panel.isInColumn());
    CHECK(run(cat("resize ", panel.name, " 200")).empty() == (panel.share != nullptr));
    CHECK(view.arrangement[panel.name].size == (panel.share ? 200 : 0));
  }
  CHECK(run("panel reset; panel walk; panel step; panel step") == "");
  CHECK(!view.shows("walk"));
  CHECK(view.shows("step"));
  CHECK(view.shows("passes"));
}

TEST_CASE("the view keeps a part of each type, and hands an event out once") {
  struct Counter {
    int count = 0;
  };
  ViewState view;
  ++view.part<Counter>().count;
  view.post(Counter{7});
  view.post(Counter{8});
  CHECK(view.part<Counter>().count == 1);
  CHECK(view.take<Counter>().value().count == 8);
  CHECK(!view.take<Counter>());
}

} // namespace
} // namespace passwalk::ui
