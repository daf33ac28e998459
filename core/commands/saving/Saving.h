#pragma once

#include "core/commands/Command.h"
#include "core/load/saved/SavedWalk.h"

namespace passwalk {

load::SavedWalk savedWalkOf(const SessionState& state);

/// The user's notes on a step of the current branch, in the order of their writing.
std::vector<std::string_view> notesAt(const SessionState& state, uint32_t step);

CommandGroup savingCommands();

} // namespace passwalk
