#pragma once

#include "core/commands/Session.h"

namespace passwalk {

/// Reads the input again, and runs the passes of every branch on it. The place, the selection, the
/// bookmarks and the breakpoints go to their counterparts. A file that cannot be read, or a
/// cancellation, leaves the walk as it was.
absl::Status reload(Session& session, std::string_view);

/// Whether a reload would lose something: an edit replaces the whole IR, and so cannot be replayed.
bool holdsEdits(const History& history);

} // namespace passwalk
