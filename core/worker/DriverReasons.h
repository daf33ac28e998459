#pragma once

#include "core/rewrite/Reason.h"

#include <mlir/IR/PatternMatch.h>

/// Sentences for the rewrites of MLIR's greedy driver that no folder or pattern of ours explained.
namespace passwalk {

/// The pattern's class name without namespaces and template arguments.
std::string ruleOf(const mlir::Pattern& pattern);

void describeFold(Reason& why, mlir::Operation* op, mlir::ValueRange replacements);
void describeFoldInPlace(Reason& why, mlir::Operation* op);
void describeDeadOp(Reason& why, mlir::Operation* op);

} // namespace passwalk
