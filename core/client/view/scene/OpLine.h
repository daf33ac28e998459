// Ops as the lines of a block in a control-flow graph.
#pragma once

#include "core/common/history/Snapshot.h"

namespace passwalk {

/// Returns the op as one short line, such as "%4 = fmul %2, 0.5 -> f32" or "br ^bb2(%4)".
std::string lineOf(const Snapshot& snapshot, OpId id);

} // namespace passwalk
