// The rows of the command table, and parsers for their arguments. Each group of rows is defined
// beside the code that it runs, and `Interpreter` collects the groups.
#pragma once

#include "core/client/commands/Session.h"

#include <functional>

namespace passwalk {

class Interpreter;

/// One row of the command table. Help and completion are made from it.
struct Command {
  /// What Tab offers for the argument.
  enum class Takes : uint8_t { Nothing, Number, File, Pipeline, Op, Choice, Topic, Rule };

  std::string_view name;
  /// The argument as help shows it. It is in brackets if it may be left out.
  std::string_view argument;
  std::string_view summary;
  /// If this is left out, the name alone is the example.
  std::string_view example;
  /// Unless a row sets one of these two, both follow from `argument`: its first placeholder, such
  /// as VALUE or FILE, or else its lower-case words.
  Takes takes = Takes::Nothing;
  std::vector<std::string> choices;
  bool needsInput = true;
  std::function<absl::Status(Session&, std::string_view argument)> run;

  /// Fills in the fields that a row may leave out.
  void inferDefaults();
};

struct CommandGroup {
  std::string_view title;
  std::vector<Command> commands;
};

CommandGroup passCommands();
CommandGroup moveCommands();
CommandGroup summaryCommands();
CommandGroup lookCommands();
CommandGroup searchCommands();
CommandGroup costCommands();
CommandGroup checkCommands();
CommandGroup quantizeCommands();
CommandGroup ruleCommands();
CommandGroup handCommands();
CommandGroup viewCommands();
CommandGroup goCommands();
CommandGroup focusCommands();
/// A lesson runs its own commands through `interpreter`.
CommandGroup lessonCommands(const Interpreter& interpreter);

/// Parses a whole number from `least` to `most`. `noun` names it in the error.
absl::StatusOr<uint32_t> parseNumber(std::string_view text, std::string_view noun, uint32_t least,
                                     uint32_t most = UINT32_MAX);

/// Returns the file that an argument names, as `FileAccess::resolve` finds it.
inline std::string parsePath(std::string_view text) { return FileAccess::current().resolve(text); }

/// Returns the position of `word` among `choices`.
absl::StatusOr<size_t> parseChoice(std::string_view word, std::span<const std::string> choices);

inline const std::vector<std::string> kOnOff{"on", "off"};

/// Parses "on" or "off". No word at all gives the opposite of `current`.
absl::StatusOr<bool> parseSwitch(std::string_view word, bool current);

/// Returns whether the argument is `word`, and fails if it is anything else but empty.
absl::StatusOr<bool> parseOptionalWord(std::string_view argument, std::string word);

} // namespace passwalk
