// MLIR prints a whole module in generic form as soon as one op is invalid, because an op's own
// printer may crash on what its verifier rejects. This limits the generic form to those ops.
#pragma once

#include <mlir/IR/IRMapping.h>
#include <mlir/IR/OwningOpRef.h>

#include <string>

namespace passwalk {

/// A copy of a module that may be printed as if it were verified. In it, each op that does not
/// verify is an unregistered op, which MLIR prints in generic form and never looks into.
class PrintableCopy {
public:
  explicit PrintableCopy(mlir::Operation* module);

  /// Maps the ops and values of the module to those of the copy.
  const mlir::IRMapping& mapping() const { return mapping_; }
  /// Gives the ops in the printed copy their real names back. No line moves.
  std::string withRealNames(const std::string& text) const;

private:
  /// Returns whether any op was replaced.
  bool replaceInvalidOps(mlir::Operation* module);
  void replace(mlir::Operation* original);

  /// The name of a replacement is this, followed by that of its op.
  std::string prefix_;
  mlir::IRMapping mapping_;
  mlir::OwningOpRef<mlir::Operation*> root_;
};

} // namespace passwalk
