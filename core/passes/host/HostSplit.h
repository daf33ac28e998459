#pragma once

#include "core/dialects/tf_device/TfDevice.h"
#include "core/rewrite/StepRewriter.h"

namespace passwalk::host {

/// After `insertTransfers`: moves the host ops of `cluster` into a launch that runs beside it. With
/// several `hosts`, one for each core, each gets a copy.
mlir::LogicalResult splitOffHost(tf_device::ClusterOp cluster, llvm::ArrayRef<std::string> hosts,
                                 StepRewriter& rewriter);

} // namespace passwalk::host
