#include "core/dialects/tf_device/TfDevice.h"
#include "core/passes/islands/Branches.h"
#include "core/passes/islands/Passes.h"

using namespace mlir;
using namespace passwalk::tf_executor;

namespace passwalk::islands {

#define GEN_PASS_DEF_PARALLELEXECUTEPASS
#include "core/passes/islands/Passes.h.inc"

namespace {

using tf_device::ParallelExecuteOp;

LogicalResult checkBrokenUp(func::FuncOp function) {
  WalkResult result = function.walk([](IslandOp island) -> WalkResult {
    if (island.wrapsSingleOp())
      return success();
    return emitError(island.getLoc()) << "each island must wrap one op and yield just its results; "
                                         "run tf-executor-break-up-islands first";
  });
  return failure(result.wasInterrupted());
}

/// The region keeps its return, and so its results' types, until the whole op goes.
void moveOut(ParallelExecuteOp parallel, unsigned region, Branches& branches,
             StepRewriter& rewriter) {
  tf_device::ReturnOp terminator = parallel.getReturn(region);
  SmallVector<Operation*> ops = opsOf(*parallel.getBody(region));
  rewriter.step("region-to-island", parallel, [&](Reason& why) {
    IslandOp branch = branches.open(terminator.getOperandTypes());
    rewriter.createBlock(&branch.getRegion());
    auto yield = YieldOp::create(rewriter, terminator.getLoc(), terminator.getOperands());
    for (Operation* op : ops)
      rewriter.moveOpBefore(op, yield);
    rewriter.modifyOpInPlace(terminator, [&] { terminator->setOperands(branch.getOutputs()); });
    branches.close(branch, parallel.getRegionOutputs(region));
    why << "Moved region " << region << " of " << parallel.getOperation() << " into the new "
        << Node{branch} << "; no edge ties it to the other regions, so they can run at once.";
  });
}

struct ParallelExecutePass : impl::ParallelExecutePassBase<ParallelExecutePass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(checkBrokenUp(getOperation()))) {
      signalPassFailure();
      return;
    }
    StepRewriter rewriter(&getContext());
    for (Operation* op : findWrapped(getOperation(), ParallelExecuteOp::getOperationName())) {
      // TensorFlow 2.19 numbers replicates, but gives every parallel_execute the number 0.
      Branches branches(op, groupName(legacyGraphExport, 'p', 0), rewriter);
      for (unsigned region = 0; region < op->getNumRegions(); ++region)
        moveOut(cast<ParallelExecuteOp>(op), region, branches, rewriter);
      branches.finish();
    }
  }
};

} // namespace
} // namespace passwalk::islands
