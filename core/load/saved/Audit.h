#pragma once

#include "core/graph/Snapshot.h"
#include "core/graph/Step.h"

namespace passwalk::load {

/// What all other code takes for granted of a record, checked for one that came from a file: that
/// its ops form a tree after every step, and that each step's changes are true of them. Returns
/// the first fault, or nothing. The time is that of one look at the input, and at each revision.
std::string_view faultOf(const Snapshot& input, std::span<const Step> steps);

} // namespace passwalk::load
