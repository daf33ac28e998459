#pragma once

#include "core/rewrite/StepRewriter.h"

namespace passwalk::islands {

/// Many rewrites of one kind, each about one op and as a rule a step of its own.
///
/// The record of a step holds every changed op whole. If 50,000 rewrites each changed one operand
/// of the same fetch, it would grow with the square of that. So a rewrite that redirects the
/// operands of a very wide op shares its step with the next ones.
struct StepSeries {
  llvm::StringRef rule;
  /// Changes the IR and writes the sentence. It may erase its op, but none of the later ones.
  llvm::function_ref<void(mlir::Operation*, Reason&)> rewrite;

  void run(llvm::ArrayRef<mlir::Operation*> subjects, StepRewriter& rewriter) const;
};

} // namespace passwalk::islands
