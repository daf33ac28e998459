#include "core/compiler/stepping/recorder/PassWatcher.h"

#include "core/compiler/stepping/recorder/ConversionWatcher.h"
#include "core/compiler/stepping/recorder/DriverReasons.h"
#include "core/compiler/stepping/recorder/GreedyWatcher.h"

#include <cassert>
#include <llvm/Support/SaveAndRestore.h>
#include <mlir/Transforms/DialectConversion.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

namespace passwalk {

/// Holds a rewrite open from when a pattern is tried until it returns, and listens to the pattern's
/// rewriter meanwhile.
class PassWatcher::PatternAttempt {
public:
  PatternAttempt(Recorder& recorder, mlir::Operation* op, mlir::RewriterBase& rewriter)
      : recorder_(recorder), rewriter_(rewriter), listener_(rewriter.getListener()),
        tee_(listener_, recorder), id_(recorder.identities().idOf(op)), name_(op->getName()) {
    if (!recorder.isInStep()) {
      if (!recorder.isHolding())
        recorder.recordDirectChanges();
      recorder.dropExplanation();
    }
    if (op->getNumResults() == 0)
      symbol_ = op->getAttrOfType<mlir::StringAttr>(mlir::SymbolTable::getSymbolAttrName());
    recorder.beginRewrite(op);
    rewriter.setListener(&tee_);
  }

  void end(const mlir::Pattern& pattern, bool succeeded) {
    assert(recorder_.isInStep() && "the attempt's rewrite is still open");
    rewriter_.setListener(listener_);
    // Many patterns change their op in place and do not say so.
    if (mlir::Operation* op = recorder_.identities()[id_].op; op && succeeded)
      recorder_.notifyOperationModified(op);
    if (succeeded)
      return recorder_.endRewrite(ruleOf(pattern, name_), [&](Reason& why, const Step& step) {
        describePattern(why, step, subject(), recorder_.replacement());
      });
    recorder_.abandonRewrite([&](Reason& why, const Step& step) {
      why << "The pattern " << ruleOf(pattern, name_) << " failed on " << subject()
          << ", and did not undo its changes: " << step.counts() << ".";
    });
  }

private:
  /// Returns the title that a `Reason` would give the op, which may have been erased by now.
  std::string subject() const {
    std::string title = name_.getStringRef().str();
    if (const Identity& identity = recorder_.identities()[id_]; identity.resultCount > 0)
      return title + " " + std::string(groupOf(identity.names.front().view()));
    return symbol_ ? title + " @" + symbol_.str() : title;
  }

  Recorder& recorder_;
  mlir::RewriterBase& rewriter_;
  mlir::OpBuilder::Listener* listener_;
  Tee tee_;
  OpId id_;
  mlir::OperationName name_;
  mlir::StringAttr symbol_;
};

void PassWatcher::Tee::notifyOperationModified(mlir::Operation* op) {
  ForwardingListener::notifyOperationModified(op);
  recorder_.notifyOperationModified(op);
}

void PassWatcher::Tee::notifyOperationReplaced(mlir::Operation* op, mlir::Operation* replacement) {
  ForwardingListener::notifyOperationReplaced(op, replacement);
  recorder_.notifyOperationReplaced(op, replacement->getResults());
}

void PassWatcher::Tee::notifyOperationReplaced(mlir::Operation* op, mlir::ValueRange replacements) {
  ForwardingListener::notifyOperationReplaced(op, replacements);
  recorder_.notifyOperationReplaced(op, replacements);
}

void PassWatcher::opPlaced(mlir::Operation* op) {
  if (recorder_.tracksSilentChanges())
    recorder_.tracker().touch(op);
}

void PassWatcher::moveOp(mlir::Operation* op, Proceed proceed) {
  const auto before = std::pair(op->getBlock(), op->getNextNode());
  proceed();
  if (recorder_.tracksSilentChanges() && before != std::pair(op->getBlock(), op->getNextNode()))
    recorder_.tracker().touchMoved(op);
}

void PassWatcher::opCloned(mlir::Operation* copy, mlir::Operation* original) {
  if (recorder_.tracksSilentChanges())
    recorder_.notifyDerived(copy, original);
}

void PassWatcher::opErasing(mlir::Operation* op) {
  if (recorder_.tracksSilentChanges() && !recorder_.isInStep() && !isDriver_)
    recorder_.lineage().inferFromErasure(op);
}

void PassWatcher::opDestroying(mlir::Operation* op) {
  recorder_.notifyOperationErased(op);
  for (mlir::Block* block : blocksOf(op))
    blockDetaching(block);
}

void PassWatcher::blockDetaching(mlir::Block* block) { recorder_.identities().forget(block); }

void PassWatcher::blockAdded(mlir::Block* block) {
  if (mlir::Operation* parent = block->getParentOp())
    opPlaced(parent);
}

void PassWatcher::blockRemoving(mlir::Block* block) {
  // A parent that is being destroyed has been forgotten, and must stay so.
  if (mlir::Operation* parent = block->getParentOp();
      parent && recorder_.identities().find(parent) != kNoOp)
    opPlaced(parent);
}

void PassWatcher::replaceOp(mlir::Operation* op, mlir::ValueRange replacements, Proceed proceed) {
  if (recorder_.tracksSilentChanges()) {
    opErasing(op);
    recorder_.notifyOperationReplaced(op, replacements);
  }
  proceed();
}

void PassWatcher::rescan(llvm::ArrayRef<mlir::Operation*> scope) {
  if (recorder_.muteDepth == 0)
    for (mlir::Operation* op : scope)
      recorder_.tracker().rescan(op);
}

void PassWatcher::recordChangesBefore(llvm::ArrayRef<mlir::Operation*> scope) {
  assert(canStepDriver() && "changes inside a step belong to that step");
  rescan(scope);
  recorder_.recordDirectChanges();
}

mlir::LogicalResult PassWatcher::runUnstepped(RunDriver run) {
  const PassWatcher plain(recorder_, dryRun_);
  recorder_.beginRewrite(nullptr);
  const mlir::LogicalResult result = run();
  recorder_.endRewrite("nested-driver",
                       withCounts("A driver that was started inside another made its rewrites"));
  return result;
}

mlir::LogicalResult PassWatcher::runGreedyDriver(llvm::ArrayRef<mlir::Operation*> scope,
                                                 mlir::GreedyRewriteConfig config,
                                                 RunGreedily run) {
  if (!canStepDriver()) {
    Tee tee(config.getListener(), recorder_);
    return runUnstepped([&] { return run(config.setListener(&tee)); });
  }
  recordChangesBefore(scope);
  return GreedyWatcher(recorder_, dryRun_, scope).watch(config, run);
}

mlir::LogicalResult PassWatcher::runConversion(llvm::ArrayRef<mlir::Operation*> scope,
                                               const mlir::ConversionConfig& config,
                                               RunDriver run) {
  if (!canStepDriver())
    return runUnstepped(run);
  recorder_.muteDepth += dryRun_.start();
  recordChangesBefore(scope);
  return ConversionWatcher(recorder_, dryRun_, config.allowPatternRollback).watch(scope, run);
}

void PassWatcher::runWalkDriver(mlir::Operation* scope, Proceed proceed) {
  if (canStepDriver())
    recordChangesBefore(scope);
  proceed();
}

mlir::LogicalResult PassWatcher::tryPatterns(mlir::Operation* op, mlir::PatternRewriter& rewriter,
                                             const PatternCallbacks& callbacks, TryPatterns run) {
  // A conversion that no `ConversionWatcher` has taken is an analysis, which undoes all it does.
  if (canStepDriver() && rewriter.canRecoverFromRewriteFailure()) {
    const llvm::SaveAndRestore muted(recorder_.muteDepth, recorder_.muteDepth + 1);
    return run(callbacks);
  }
  std::optional<PatternAttempt> attempt;
  const auto end = [&](const mlir::Pattern& pattern, bool succeeded) {
    if (attempt)
      attempt->end(pattern, succeeded);
    attempt.reset();
  };
  const auto canApply = [&](const mlir::Pattern& pattern) {
    if (callbacks.canApply && !callbacks.canApply(pattern))
      return false;
    attempt.emplace(recorder_, op, rewriter);
    return true;
  };
  const auto onFailure = [&](const mlir::Pattern& pattern) {
    end(pattern, false);
    if (callbacks.onFailure)
      callbacks.onFailure(pattern);
  };
  const auto onSuccess = [&](const mlir::Pattern& pattern) {
    end(pattern, true);
    return callbacks.onSuccess ? callbacks.onSuccess(pattern) : mlir::success();
  };
  return run({canApply, onFailure, onSuccess});
}

} // namespace passwalk
