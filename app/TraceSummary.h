// The summaries that `passwalk trace --summary` writes.
#pragma once

#include "core/client/commands/summary/Summary.h"

#include <llvm/Support/JSON.h>

namespace passwalk::app {

/// Writes the attribute "summary", with all groups and all counts that differ.
void writeSummary(llvm::json::OStream& json, const Summary& summary);

} // namespace passwalk::app
