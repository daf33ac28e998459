// Decides which weights and constants are rows in the boxes of their users.
#pragma once

#include "core/client/view/scene/Hosts.h"

namespace passwalk {

/// Fills the outline's `rowOps` and `rowArguments` with all that is only prepared, except what the
/// step or the user has touched, and what is prepared from that. A small graph has no rows.
void chooseRows(Outline& outline, const Hosts& hosts, const Subject& subject,
                const ViewOptions& options);

/// Gives each op's box in a folded outline a row, without its text, for each such operand.
void addRows(Outline& outline, const Subject& subject);

} // namespace passwalk
