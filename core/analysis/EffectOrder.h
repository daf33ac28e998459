#pragma once

#include "core/analysis/Accesses.h"

namespace passwalk::analysis {

/// Why an op must wait for an earlier one.
struct Dependence {
  mlir::Operation* earlier;
  Access earlierAccess;
  Access laterAccess;
};

/// "it reads %v, which tf.AssignVariableOp writes first", where "it" is the later op.
Reason& operator<<(Reason& why, const Dependence& dependence);

/// The order that side effects impose on the ops of one block. A read follows the last write, and
/// a write follows the reads since the last write, or else that write.
class EffectOrder {
public:
  EffectOrder(mlir::Block& block, Accesses& accesses);

  /// The ops that `op` directly follows, each once, in the order of the block.
  llvm::ArrayRef<Dependence> predecessorsOf(mlir::Operation* op) const;

private:
  llvm::DenseMap<mlir::Operation*, llvm::SmallVector<Dependence, 0>> predecessors_;
};

} // namespace passwalk::analysis
