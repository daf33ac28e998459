#pragma once

#include "core/check/Samples.h"
#include "core/interpret/Run.h"

#include <absl/status/statusor.h>

#include <map>

namespace passwalk::check {

/// One way to run a function.
struct Attempt {
  std::string function;
  Sample sample;
  /// As in `RunOptions`.
  uint32_t order = 0;
};

/// A valid module to run on samples. It remembers its runs, since the IR after one pass is also the
/// IR before the next.
class Program {
public:
  using Watch = decltype(interpret::RunOptions::watch);

  explicit Program(mlir::Operation* module);

  /// The functions that the outside world calls: `main`, and those that nothing refers to. Private
  /// ones count only if there is no other.
  llvm::ArrayRef<mlir::func::FuncOp> entries() const { return entries_; }
  /// Null if there is none with a body.
  mlir::func::FuncOp find(llvm::StringRef name) const { return functions_.lookup(name); }

  /// Without a name: `main`, or the only entry. A refusal says that `option` can name another.
  absl::StatusOr<mlir::func::FuncOp> entryNamed(const std::string& name,
                                                std::string_view option) const;

  /// The inputs are made for the types of `signature`, which may be of another module.
  const interpret::RunResult& run(const Attempt& attempt, mlir::func::FuncOp signature);
  /// The same, but not remembered.
  interpret::RunResult runWatched(const Attempt& attempt, mlir::func::FuncOp signature, Watch watch,
                                  bool runsUnusedOps = false) const;

  /// The ops that took part in a remembered run which came to its end.
  const llvm::DenseSet<mlir::Operation*>& opsThatRan() const { return ran_; }

private:
  llvm::StringMap<mlir::func::FuncOp> functions_;
  llvm::SmallVector<mlir::func::FuncOp> entries_;
  std::map<std::string, interpret::RunResult> runs_;
  llvm::DenseSet<mlir::Operation*> ran_;
};

/// A variable whose type does not tell its shape gets no value until it is read. Throws
/// `Unsupported`.
std::vector<std::optional<eval::Tensor>> inputsFor(mlir::func::FuncOp signature,
                                                   const Sample& sample);

} // namespace passwalk::check
