#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <vector>

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace passwalk {

/// Upstream's dialects and ours.
mlir::DialectRegistry& dialectRegistry();

/// A short name for newcomers: some passes, and what they need to have run first.
struct Shorthand {
  llvm::StringRef name;
  llvm::StringRef summary;
  /// These leave IR alone that is already in the form needed, and then stay out of the walk.
  std::vector<llvm::StringRef> prerequisites;
  std::vector<llvm::StringRef> passes;
  /// Where `passes` are for different dialects: whether one has a place in the walk of `module`.
  bool (*isCalledFor)(llvm::StringRef pass, mlir::Operation* module) = nullptr;
};

llvm::ArrayRef<Shorthand> shorthands();

/// Fills MLIR's global registry with upstream's passes, ours and the shorthands. Call it once.
void registerPasses();

/// The name of every registered pass and pipeline, sorted.
const std::vector<std::string>& registeredPassNames();

} // namespace passwalk
