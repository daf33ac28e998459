#pragma once

#include "core/commands/Command.h"

namespace passwalk {

/// The bookmark on `step` of a branch, if there is one. Branches share those of shared steps.
const Bookmark* bookmarkAt(const SessionState& state, size_t branchIndex, uint32_t step);

/// The bookmarks that lie on the current branch, in order.
std::vector<const Bookmark*> bookmarksOnBranch(const SessionState& state);

CommandGroup bookmarkCommands();

} // namespace passwalk
