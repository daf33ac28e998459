#pragma once

#include "core/compiler/stepping/recorder/DryRun.h"
#include "core/compiler/stepping/recorder/Recorder.h"

namespace mlir {
struct ConversionConfig;
class GreedyRewriteConfig;
} // namespace mlir

namespace passwalk {

/// Hears what a pass asks of MLIR, through the functions in Hooks.cpp, and reports it to the
/// recorder.
///
/// Watchers form a stack on each thread, and the hooks call only the innermost. This class watches
/// the pass itself and the walk driver. A subclass takes over while the greedy driver or a
/// conversion runs.
class PassWatcher {
public:
  /// Does what MLIR was asked to do. A method that gets one must call it exactly once.
  using Proceed = llvm::function_ref<void()>;

  /// The callbacks of `mlir::PatternApplicator::matchAndRewrite`. Any of them may be null.
  struct PatternCallbacks {
    llvm::function_ref<bool(const mlir::Pattern&)> canApply;
    llvm::function_ref<void(const mlir::Pattern&)> onFailure;
    llvm::function_ref<mlir::LogicalResult(const mlir::Pattern&)> onSuccess;
  };
  using TryPatterns = llvm::function_ref<mlir::LogicalResult(const PatternCallbacks&)>;
  using RunGreedily = llvm::function_ref<mlir::LogicalResult(const mlir::GreedyRewriteConfig&)>;
  using RunDriver = llvm::function_ref<mlir::LogicalResult()>;

  /// Returns null when no pass is being recorded.
  static PassWatcher* current();
  /// Turns the hooks off, for a process that leaves a pass halfway and never returns to it.
  static void stopAll();

  PassWatcher(Recorder& recorder, DryRun& dryRun);
  virtual ~PassWatcher();
  PassWatcher(const PassWatcher&) = delete;
  PassWatcher& operator=(const PassWatcher&) = delete;

  // The next methods hear of changes to the structure of the IR, which reach no listener unless a
  // rewriter makes them.

  /// The op enters or leaves a block.
  void opPlaced(mlir::Operation* op);
  void moveOp(mlir::Operation* op, Proceed proceed);
  void opCloned(mlir::Operation* copy, mlir::Operation* original);
  /// The op is about to be taken from its block and freed.
  void opErasing(mlir::Operation* op);
  virtual void opDestroying(mlir::Operation* op);
  /// The block has entered a region.
  virtual void blockAdded(mlir::Block* block);
  /// The block is about to leave its region.
  virtual void blockRemoving(mlir::Block* block);
  /// The block is about to be in no region, and may then be freed.
  void blockDetaching(mlir::Block* block);

  // The next methods run MLIR's drivers. `scope` holds the ops that a driver works on or inside.

  mlir::LogicalResult runGreedyDriver(llvm::ArrayRef<mlir::Operation*> scope,
                                      mlir::GreedyRewriteConfig config, RunGreedily run);
  mlir::LogicalResult runConversion(llvm::ArrayRef<mlir::Operation*> scope,
                                    const mlir::ConversionConfig& config, RunDriver run);
  void runWalkDriver(mlir::Operation* scope, Proceed proceed);

  /// Makes a rewrite of each pattern that is tried on `op`.
  virtual mlir::LogicalResult tryPatterns(mlir::Operation* op, mlir::PatternRewriter& rewriter,
                                          const PatternCallbacks& callbacks, TryPatterns run);

  // The next methods hear what a pattern, or the driver itself, asks of a rewriter.

  virtual void replaceOp(mlir::Operation* op, mlir::ValueRange replacements, Proceed proceed);
  virtual void eraseOp(mlir::Operation*, Proceed proceed) { proceed(); }

  // Only the greedy driver calls the next methods.

  /// Works through a list of ops once.
  virtual void iterate(Proceed proceed) { proceed(); }
  virtual void eraseUnreachableBlocks(Proceed proceed) { proceed(); }
  virtual void simplifyRegions(Proceed proceed) { proceed(); }

  // Only a conversion calls the next methods.

  /// `op` was folded in place, or else to `replacements`, for which `constants` were made.
  virtual void opFolded(mlir::Operation* /*op*/, mlir::ValueRange /*replacements*/,
                        llvm::ArrayRef<mlir::Operation*> /*constants*/) {}
  /// The conversion will replace `op` at its end. `replacements` is empty for an erasure, and
  /// otherwise has a value or null for each result.
  virtual void replaceOpLater(mlir::Operation* /*op*/, mlir::ValueRange /*replacements*/) {}
  virtual void replaceValuesLater(mlir::ValueRange /*from*/, mlir::ValueRange /*to*/) {}

protected:
  /// Passes every notification to the listener that was there before, and to the recorder those
  /// for which there is no hook.
  class Tee : public mlir::RewriterBase::ForwardingListener {
  public:
    Tee(mlir::OpBuilder::Listener* listener, Recorder& recorder)
        : ForwardingListener(listener), recorder_(recorder) {}

    void notifyOperationModified(mlir::Operation* op) override;
    void notifyOperationReplaced(mlir::Operation* op, mlir::Operation* replacement) override;
    void notifyOperationReplaced(mlir::Operation* op, mlir::ValueRange replacements) override;

  protected:
    Recorder& recorder_;
  };

  /// Whether a driver that starts now is the pass's own doing, and so has steps of its own.
  bool canStepDriver() const { return !isDriver_ && !recorder_.isInStep(); }
  /// Runs a driver as part of whatever called it.
  mlir::LogicalResult runUnstepped(RunDriver run);
  /// Finds the changes that reach neither a listener nor a hook, such as a new attribute or type.
  void rescan(llvm::ArrayRef<mlir::Operation*> scope);

  Recorder& recorder_;
  DryRun& dryRun_;
  bool isDriver_ = false;

private:
  class PatternAttempt;

  /// Makes a step of what the pass changed by itself before it started a driver on `scope`.
  void recordChangesBefore(llvm::ArrayRef<mlir::Operation*> scope);

  PassWatcher* outer_;
};

} // namespace passwalk
