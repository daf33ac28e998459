// Words when a terminator takes each of its branches.
#pragma once

#include "core/common/history/Op.h"

namespace passwalk {

/// Returns a word for each successor: "true" and "false", or "default" and the values of cases. The
/// word is empty for a branch that is always taken.
std::vector<Text> branchNotesOf(const Op& terminator);

} // namespace passwalk
