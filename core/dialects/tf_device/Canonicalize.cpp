#include "core/dialects/tf_device/TfDevice.h"
#include "core/rewrite/Reason.h"

using namespace mlir;

namespace passwalk::tf_device {

LogicalResult LaunchOp::canonicalize(LaunchOp launch, PatternRewriter& rewriter) {
  OperandRange returned = launch.getReturn().getOperands();
  if (!launch.getBody()->without_terminator().empty() || launch.getBody()->getNumArguments() != 0 ||
      returned.size() != launch.getNumResults())
    return failure();
  explain(launch, "drop-empty-launch", [&](Reason& why) {
    why << "Removed " << launch.getOperation() << ", which runs nothing on its device";
    if (!returned.empty())
      why << "; its users take " << ValueRange(returned) << " directly";
    why << ".";
  });
  rewriter.replaceOp(launch, llvm::to_vector(returned));
  return success();
}

LogicalResult ClusterOp::canonicalize(ClusterOp, PatternRewriter&) { return failure(); }
LogicalResult ParallelExecuteOp::canonicalize(ParallelExecuteOp, PatternRewriter&) {
  return failure();
}

} // namespace passwalk::tf_device
