#pragma once

#include <absl/status/statusor.h>
#include <llvm/ADT/StringRef.h>
#include <mlir/IR/Operation.h>

#include <string>
#include <vector>

namespace passwalk {

/// One pass of a pipeline, with the ops that it is nested in.
struct ScheduledPass {
  /// From below the top module inwards, such as {"func.func"}.
  std::vector<std::string> anchors;
  std::string name;
  /// Without braces.
  std::string options;
  /// Run only on behalf of a shorthand.
  bool isPrerequisite = false;
  /// That of its shorthand, if any.
  bool (*isCalledFor)(llvm::StringRef pass, mlir::Operation* module) = nullptr;

  /// As `--pass-pipeline` takes it.
  std::string pipeline() const;
};

/// The passes of `text` in order. It is what `mlir-opt --pass-pipeline` takes, or a bare list, in
/// which a pass that needs a function is nested in `func.func`. Shorthands are expanded; with
/// `expandPipelines`, so are MLIR's registered pipelines.
absl::StatusOr<std::vector<ScheduledPass>> schedule(llvm::StringRef text, bool expandPipelines);

/// One pipeline that runs all of `passes`.
std::string joinPipeline(const std::vector<ScheduledPass>& passes);

} // namespace passwalk
