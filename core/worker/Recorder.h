#pragma once

#include "core/graph/History.h"
#include "core/rewrite/Observer.h"
#include "core/rewrite/Reason.h"
#include "core/worker/ChangeTracker.h"

#include <llvm/ADT/MapVector.h>

namespace passwalk {

/// Cuts what it hears during one pass into steps.
///
/// Our own passes say where a step begins and ends. For MLIR's greedy driver the ends follow from
/// its notifications: a pattern is bracketed by them, a fold ends with the erasure or modification
/// of its op, and the driver's silent changes are found by a scan around each of its iterations.
/// Whatever a pass did without telling becomes one last step.
class Recorder : public RewriteObserver {
public:
  /// Called after each step, with the IR in that step's state. The exception is `doomed`, an op
  /// that the step erased but that the driver has yet to free.
  using StepListener = llvm::function_ref<void(size_t stepCount, mlir::Operation* doomed)>;

  Recorder(Identities& identities, ChangeTracker& tracker, PassReport& report, Revisions& revisions,
           StepListener onStep)
      : identities_(identities), tracker_(tracker), report_(report), revisions_(revisions),
        onStep_(onStep) {}

  /// Runs one iteration of the greedy driver, whose region belongs to `scope`.
  void recordIteration(mlir::Operation* scope, llvm::function_ref<void()> iterate);
  /// Records what is left once the pass has ended.
  void finish();

  void beginStep(mlir::Operation* subject) override;
  void endStep(llvm::StringRef rule, std::string why) override;
  void notifyDerived(mlir::Operation* made, mlir::Operation* source) override;
  void notifyContinued(mlir::Operation* successor, mlir::Operation* original) override;
  void notifyExplained(mlir::Operation* op, llvm::StringRef rule, std::string why) override;
  void notifyLeftAlone(mlir::Operation* op, std::string why) override;
  std::string nameOf(mlir::Value value) override { return identities_.nameOf(value).str(); }

  void notifyOperationInserted(mlir::Operation* op, mlir::OpBuilder::InsertPoint previous) override;
  void notifyBlockInserted(mlir::Block* block, mlir::Region* previous,
                           mlir::Region::iterator) override;
  void notifyBlockErased(mlir::Block* block) override;
  void notifyOperationModified(mlir::Operation* op) override;
  using RewriteObserver::notifyOperationReplaced;
  void notifyOperationReplaced(mlir::Operation* op, mlir::ValueRange replacements) override;
  void notifyOperationErased(mlir::Operation* op) override;
  void notifyPatternBegin(const mlir::Pattern& pattern, mlir::Operation* op) override;
  void notifyPatternEnd(const mlir::Pattern& pattern, mlir::LogicalResult status) override;

private:
  struct Explanation {
    OpId op = kNoOp;
    std::string rule;
    std::string why;
  };

  bool isBetweenDriverSteps() const { return isIterating_ && depth_ == 0 && !lastToErase_; }
  /// Starts a step of the driver on `op`, explained by its folder or else by `fallback`.
  void openDriverStep(mlir::Operation* op, llvm::StringRef rule, ReasonWriter fallback);
  void descend(OpId from, OpId to);
  /// Ends the step, if anything changed. `summarize` may write the reason from the changes.
  void commit(llvm::StringRef rule, std::string why, mlir::Operation* doomed = nullptr,
              llvm::function_ref<void(Reason&, const ChangeCounts&)> summarize = nullptr);
  void commitDriverStep(mlir::Operation* doomed = nullptr);

  Identities& identities_;
  ChangeTracker& tracker_;
  PassReport& report_;
  Revisions& revisions_;
  StepListener onStep_;

  /// How many steps of ours and patterns are open.
  unsigned depth_ = 0;
  bool isIterating_ = false;
  /// The op whose erasure ends the driver's open step.
  mlir::Operation* lastToErase_ = nullptr;
  OpId subject_ = kNoOp;
  mlir::OperationName subjectName_ = mlir::OperationName::getFromOpaquePointer(nullptr);
  Text subjectResult_;
  /// Ids from here on were given in the open step.
  uint32_t firstNewId_ = identities_.idLimit();
  std::vector<Descent> descents_;
  Explanation explanation_;
  llvm::MapVector<uint32_t, std::string> notes_;
};

} // namespace passwalk
