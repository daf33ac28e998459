include "core/passes/bridge/Bridge.td"

def ExtractHeadAndTailPass : ModulePass<"tf-extract-head-tail-outside-compilation"> {
  let summary = "Run a cluster's first and last host ops before and after it";
  let description = [{
    An op with `_xla_outside_compilation` runs on the host. If it needs nothing from the rest of
    its cluster, it moves into a launch in front; if nothing in the rest needs it, into a launch
    behind. That spares a transfer in the middle of the TPU program.
  }];
}

def ExtractOutsidePass : ModulePass<"tf-extract-outside-compilation"> {
  let summary = "Run a cluster's host ops beside it, with transfers between the two";
  let description = [{
    For each op with `_xla_outside_compilation`, the device gets a `tf._XlaHostComputeMlir` that
    sends the op's operands and waits for its results, and the host gets the matching receive and
    send. A branch or loop around such ops is mirrored on the host, which is sent the condition.
    The host's ops then move into a launch that a `tf_device.parallel_execute` runs beside the
    cluster. With `_xla_map_outside_compilation`, each core's host works on that core's part.
  }];
}

def SinkWritesPass : FunctionPass<"tf-tpu-parallel-execute-sink-resource-write"> {
  let summary = "Write a variable in the region of a parallel_execute that computed its value";
  let description = [{
    If a result of a `tf_device.parallel_execute` is only written to a variable, the write moves
    to the end of the region that returns it, and need not wait for the other regions.
  }];
}

def EmbeddingModePass : FunctionPass<"tf-tpu-update-embedding-enqueue-op-inputs"> {
  let summary = "Tell each embedding input whether its step trains";
  let description = [{
    The last operand of an op that enqueues an embedding batch becomes the constant `"train"` if
    its `_tpu_embedding_layer` also sends gradients, and `"inference"` if not.
  }];
}

def InlineLaunchesPass : FunctionPass<"tf-launch-to-device-attribute"> {
  let summary = "Replace each launch by a device attribute on its ops";
  let description = [{
    A TensorFlow graph has no regions, so the ops of a `tf_device.launch` take its place and each
    `tf` op gets its `device`. An op that already has another device is an error.
  }];
  let options = [Option<"isLegacy", "legacy-graph-export", "bool", "true",
                        "Leave islands with several ops whole">];
}

def LaunchFuncToCallPass : ModulePass<"tf-device-convert-launch-func-to-tf-call"> {
  let summary = "Replace each tf_device.launch_func by a tf.PartitionedCall on its device";
  let description = [{
    The call has the same function, operands and device. Other attributes are dropped.
  }];
}

def SelectDeviceIndexPass : Pass<"tf-device-index-selector", "::mlir::func::FuncOp"> {
  let summary = "Choose the default branch wherever a tf.Case picks code by device";
  let description = [{
    A `tf.DeviceIndex` that only feeds `tf.Case` ops becomes the number of its `device_names`,
    which selects the last branch. `canonicalize` can then remove the other branches.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}
