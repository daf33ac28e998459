#pragma once

#include "core/common/history/Snapshot.h"

namespace passwalk {

/// Returns "0 to 16 step 4" for a loop with bounds, as its text has them, and "80 iterations" for a
/// `stablehlo.while` that provably counts so far. For any other op it returns an empty string.
std::string boundsOf(const Snapshot& snapshot, OpId id);

} // namespace passwalk
