#pragma once

#include "core/common/protocol/Protocol.h"

#include <mlir/IR/AsmState.h>

namespace passwalk {

class Workspace;

/// Prints the workspace's module. With stable names, only the ops that do not verify are printed in
/// generic form. With MLIR's, one such op makes all generic, as it does in MLIR's tools.
Listing printListing(Workspace& workspace, ValueNaming naming);

/// Returns the name, with its `%`, that MLIR's `printer` gives a value.
std::string printedName(mlir::Value value, mlir::AsmState& printer);

} // namespace passwalk
