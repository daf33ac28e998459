#include "core/compiler/server/execution/RunPass.h"

#include "core/common/support/Status.h"
#include "core/common/support/Strings.h"
#include "core/compiler/server/ir/Diagnostics.h"
#include "core/compiler/server/ir/TransformLibrary.h"
#include "core/compiler/server/ir/Workspace.h"
#include "core/compiler/server/pipelines/PassGuard.h"
#include "core/compiler/stepping/recorder/PassWatcher.h"
#include "core/compiler/stepping/rewriter/StepRewriter.h"

#include <mlir/IR/Verifier.h>
#include <mlir/Pass/PassManager.h>

#include <chrono>

namespace passwalk {
namespace {

/// The greedy driver's action is private to it, so it is recognized by its tag, as a conversion's
/// is.
constexpr llvm::StringLiteral kIterationTag = "GreedyPatternRewriteIteration";
constexpr llvm::StringLiteral kConversionTag = "apply-conversion";

/// Emits an error unless the step that just ended was recorded exactly and left valid IR.
bool auditStep(Workspace& workspace, const PassReport& report) {
  const std::string step =
      report.steps.empty() ? "the first step"
                           : cat("step ", report.steps.size(), " (", report.steps.back().rule, ")");
  Revisions missed;
  workspace.tracker->rescan(*workspace.module);
  if (const std::vector<Change> changes = workspace.tracker->commit(0, missed); !changes.empty()) {
    mlir::Operation* op = workspace.identities[changes.front().op].op;
    (op ? op : *workspace.module)->emitOpError("was changed without a report by ") << step;
    return false;
  }
  if (mlir::failed(mlir::verify(*workspace.module))) {
    workspace.module.get()->emitError("the IR is invalid after ") << step;
    return false;
  }
  return true;
}

} // namespace

absl::StatusOr<protocol::PassFinished> runRecorded(Workspace& workspace, const ScheduledPass& pass,
                                                   Recorder::StepListener onStep) {
  mlir::PassManager manager(&workspace.context, mlir::ModuleOp::getOperationName());
  RETURN_IF_ERROR(pass.addTo(manager));

  protocol::PassFinished finished{{.name = pass.name, .pipeline = pass.pipeline()},
                                  workspace.takeUnsent()};
  PassReport& report = finished.report;
  Recorder recorder(workspace.identities, *workspace.tracker, report, finished.revisions, onStep);
  const RewriteObserver::Scope observing(&recorder);

  const bool audits = std::getenv("PASSWALK_VERIFY_STEPS") != nullptr;
  bool passedAudit = true;
  unsigned openSteps = 0;
  const auto onAction = [&](llvm::function_ref<void()> act, const mlir::tracing::Action& action) {
    if (action.getTag() == kIterationTag)
      return PassWatcher::current()->iterate(act);
    if (!audits || !passedAudit || recorder.muteDepth > 0 || action.getTag() != StepAction::tag)
      return act();
    ++openSteps;
    act();
    passedAudit = --openSteps > 0 || auditStep(workspace, report);
  };
  const PassGuard guard(workspace.context, onAction);

  const DiagnosticLog log(workspace.context);
  const std::string oldLibrary = printTransformLibrary(workspace.context);
  workspace.token = 0;
  {
    const auto start = std::chrono::steady_clock::now();
    DryRun dryRun;
    const PassWatcher watcher(recorder, dryRun);
    report.failed = mlir::failed(manager.run(*workspace.module)) || !passedAudit;
    dryRun.finish();
    report.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  report.failed |= !guard.status().ok();
  report.confinement = FileAccess::current().confinement;
  if (std::string library = printTransformLibrary(workspace.context); library != oldLibrary)
    report.library = std::make_shared<const std::string>(std::move(library));
  workspace.isVerified = !report.failed;
  recorder.finish();
  report.problems = log.problems(*workspace.module, workspace.identities);
  if (report.failed && report.problems.empty())
    report.problems.push_back({.message = pass.name + " failed without saying why"});
  return finished;
}

bool runUnrecorded(const std::string& pipeline, mlir::Operation* module, bool* usedDriver) {
  const auto passes = schedule(pipeline, /*expandPipelines=*/true);
  if (!passes.ok())
    return false;
  const auto onAction = [&](llvm::function_ref<void()> act, const mlir::tracing::Action& action) {
    if (usedDriver && (action.getTag() == kIterationTag || action.getTag() == kConversionTag))
      *usedDriver = true;
    act();
  };
  const PassGuard guard(*module->getContext(), onAction);
  return llvm::all_of(*passes, [&](const ScheduledPass& pass) {
    if (!pass.appliesTo(module))
      return true;
    mlir::PassManager manager(module->getContext(), mlir::ModuleOp::getOperationName());
    manager.enableVerifier(false);
    return pass.addTo(manager).ok() && mlir::succeeded(manager.run(module)) && guard.status().ok();
  });
}

} // namespace passwalk
