// Lets stepping and playing pass over the steps that only tidy up.
#pragma once

#include "core/client/commands/Session.h"

namespace passwalk {

struct Housekeeping : StatePart {
  bool isSkipped = false;
};

/// Returns the step that lies `distance` steps after `from`, or before it if that is negative.
/// Steps that are skipped do not count, unless they hit a breakpoint. The result may lie off the
/// branch.
int64_t stepAtDistance(const SessionState& state, uint32_t from, int64_t distance);

} // namespace passwalk
