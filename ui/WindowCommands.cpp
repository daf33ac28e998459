#include "ui/WindowCommands.h"

#include "core/support/Status.h"

namespace passwalk::ui {
namespace {

/// Completes the rows of the table with what they do.
class Maker {
public:
  using Parse = std::function<absl::StatusOr<ViewChange>(std::string_view argument)>;

  explicit Maker(std::function<void(ViewChange)> post) : post_(std::move(post)) {}

  Command parsing(Command command, Parse parse) const {
    command.needsInput = false;
    if (!command.choices.empty())
      command.takes = Command::Takes::Choice;
    command.run = [post = post_, parse = std::move(parse)](Session&, std::string_view argument) {
      PASSWALK_LET(change, parse(argument));
      post(std::move(change));
      return absl::OkStatus();
    };
    return command;
  }

  Command doing(Command command, ViewChange change) const {
    return parsing(std::move(command),
                   [change = std::move(change)](std::string_view) { return change; });
  }

  /// `apply` gets the position of the word among the command's choices.
  Command choosing(const Command& command, void (*apply)(ViewState&, size_t)) const {
    return parsing(command,
                   [apply, choices = command.choices](auto word) -> absl::StatusOr<ViewChange> {
                     PASSWALK_LET(choice, parseChoice(word, choices));
                     return [apply, choice](ViewState& view) { apply(view, choice); };
                   });
  }

  /// With no argument it turns the setting to its opposite.
  Command switching(Command command, bool Settings::* setting) const {
    command.argument = "[on|off]";
    command.choices = {"on", "off"};
    return parsing(
        command, [setting, choices = command.choices](auto word) -> absl::StatusOr<ViewChange> {
          if (!word.empty())
            PASSWALK_TRY(parseChoice(word, choices).status());
          return [setting, word = std::string(word)](ViewState& view) {
            view.settings.*setting = word.empty() ? !(view.settings.*setting) : word == "on";
          };
        });
  }

private:
  std::function<void(ViewChange)> post_;
};

} // namespace

CommandGroup windowCommands(const std::function<void(ViewChange)>& post) {
  const Maker make(post);
  return {
      "In the window",
      {
          make.choosing({.name = "zoom",
                         .argument = "fit|changes|in|out",
                         .summary = "Move the camera",
                         .example = "zoom fit",
                         .choices = {"fit", "changes", "in", "out"}},
                        [](ViewState& view, size_t how) { view.zoom = static_cast<Zoom>(how); }),
          make.choosing({.name = "tab",
                         .argument = "ir|console|problems|collectives",
                         .summary = "Choose what the lower panel shows",
                         .example = "tab console",
                         .choices = {"ir", "console", "problems", "collectives"}},
                        [](ViewState& view, size_t tab) { view.showTab(static_cast<Tab>(tab)); }),
          make.switching({.name = "motion",
                          .summary = "Animate steps and the camera, or show them at once",
                          .example = "motion off"},
                         &Settings::animates),
      }};
}

} // namespace passwalk::ui
