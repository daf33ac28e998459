include "core/passes/bridge/Bridge.td"

def UpgradeMarksPass : FunctionPass<"tf-canonicalize-compile-and-replicate-attributes"> {
  let summary = "Turn the marks that TensorFlow's Python side writes into those the bridge reads";
  let description = [{
    `_tpu_replicate = "c"` becomes `_replication_info = "c"` and
    `_xla_compile_device_type = "TPU"`. `_XlaMustCompile = true` becomes
    `_xla_compile_device_type`, with the type of the op's device; `false` just goes.
  }];
}

def FormClustersPass : ModulePass<"tf-tpu-cluster-formation"> {
  let summary = "Gather the ops of each TPU computation in a cluster, and replicate it";
  let description = [{
    Ops with the same `_replication_info` move into one `tf_device.cluster`, which stands where
    the last of them stood and takes the attributes of their `tf.TPUReplicateMetadata`. Other ops
    in between that depend on them move behind it. With more than one replica, a
    `tf_device.replicate` wraps the cluster and takes over from the `tf.TPUReplicatedInput` and
    `tf.TPUReplicatedOutput` ops. Constants lose their marks and stay outside.
  }];
}

def CoarsenTpuIslandsPass : ModulePass<"tf-executor-tpu-v1-island-coarsening"> {
  let summary = "Merge the islands of each TPU computation of a graph into one";
  let description = [{
    Islands that each wrap an op of the same cluster become one island. So do the calls of
    functions that hold ops of that cluster, and the unmarked ops that only lead into or out of
    it, such as `tf.TPUReplicatedInput`. The rest of the graph keeps its islands. Functions that a
    `tf.TPUPartitionedCall` reaches are skipped.
  }];
}

def SinkConstantsPass : FunctionPass<"tf-device-constant-sinking"> {
  let summary = "Copy the constants that a cluster uses into it";
  let description = [{
    A `tf.Const` from outside would become an argument of the compiled program, whose value XLA
    does not know. Each cluster gets a copy instead, and the original goes once it is unused.
  }];
}

def OutlineClustersPass : ModulePass<"tf-device-cluster-outlining"> {
  let summary = "Move the body of each cluster into a function";
  let description = [{
    A `tf_device.cluster` becomes a `tf_device.cluster_func` that calls a new private function.
    The values that it used from outside are the arguments, in the order of their first use.
  }];
}
