// Lists the hunks of a step or a comparison, and visits them one by one.
#pragma once

#include "core/client/commands/Session.h"

namespace passwalk {

/// Prints a line for each of the first `most` kinds of hunk, with its count and its first lines.
void printHunks(Output& out, const Hunks& hunks, size_t most);

/// Prints a comparison by its hunks if it is large, and otherwise op by op. `howToListAll` names
/// what lists each op.
void printByHunks(Output& out, const Subject& subject, size_t most, std::string_view howToListAll);

/// Returns the hunk that "3" or "3.2" names.
absl::StatusOr<HunkRef> parseHunk(std::shared_ptr<const Hunks> hunks, std::string_view number);

/// These implement `hunk` and `hunks`.
absl::Status goToHunk(Session& session, std::string_view which);
absl::Status listHunks(Session& session, std::string_view word);

} // namespace passwalk
