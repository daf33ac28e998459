#pragma once

#include "core/passes/islands/Islands.h"

namespace passwalk::islands {

/// The ops named `name` that are alone in an island, inner graphs first. Other ops of that name
/// get a note, as does a function that has none.
llvm::SmallVector<mlir::Operation*> findWrapped(mlir::func::FuncOp function, llvm::StringRef name);

/// What `_parallel_execution_ids` calls a function's fork number `number`: `r0`, `p1`. Nothing in
/// legacy mode, which marks no ops.
std::optional<std::string> groupName(bool isLegacy, char letter, size_t number);

/// Replaces an island that wraps a `replicate` or a `parallel_execute` by one island for each of
/// that op's branches, which may then run at the same time.
class Branches {
public:
  /// With a `group`, such as `r0`, ops are marked with their branch and get an island each.
  /// Without one, the branches stay whole, and the graph fetches those that nothing else needs.
  Branches(mlir::Operation* fork, std::optional<std::string> group, StepRewriter& rewriter);

  /// Part of a step. Makes the island of the next branch, with an empty region.
  tf_executor::IslandOp open(mlir::TypeRange outputs);

  /// Part of the same step, once the island has its ops and its yield. `replaced` are the fork's
  /// results that come from this branch.
  void close(tf_executor::IslandOp branch, mlir::ValueRange replaced);

  /// Removes the old island, in steps of its own.
  void finish();

private:
  tf_executor::IslandOp gatherControls();
  /// `gatherer` may be null.
  void splitAll(tf_executor::IslandOp gatherer);
  void fetchUnused();

  mlir::Operation* fork_;
  tf_executor::IslandOp island_;
  std::optional<std::string> group_;
  StepRewriter& rewriter_;
  llvm::SmallVector<tf_executor::IslandOp> branches_;
};

} // namespace passwalk::islands
