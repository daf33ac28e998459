#pragma once

#include "core/passes/shapes/Facts.h"

namespace passwalk::shapes {

/// What the users of `result` show of its type: what a new variable or list holds, or what is
/// restored into a variable. For other ops on a list, what their operand holds. Null if nothing.
mlir::Type typeFromHandles(mlir::OpResult result, Facts& facts);

} // namespace passwalk::shapes
