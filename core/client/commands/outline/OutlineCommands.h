#pragma once

#include "core/client/commands/Command.h"

namespace passwalk {

/// The last `outline` command. The window's search box takes its pattern.
struct OutlinePattern : StatePart {
  std::string text;
  uint32_t number = 0;
};

CommandGroup outlineCommands();

/// Implements `collapse` and `expand`. `reference` is a value, a symbol, a path or a box's key.
absl::Status foldBox(Session& session, std::string_view reference, bool folds);

} // namespace passwalk
