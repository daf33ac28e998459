include "core/passes/bridge/Bridge.td"

def IdentifyShardingsPass : ModulePass<"tf-tpu-sharding-identification"> {
  let summary = "Choose a sharding for each argument and result of a TPU program";
  let description = [{
    The first of these decides: the `_XlaSharding` of a partitioned variable, input or output
    outside the program; the nearest `tf.XlaSharding`, or op placed on one core, inside it; the
    other side of a `tf.aliasing_output` pair; the default, which is replicated with SPMD and core
    0 without. The search inside only passes ops that keep their operand's shape.

    If SPMD meets a sharding on one core, or a tiling has more dimensions than its tensor, SPMD is
    switched off and the annotations inside the program are ignored. `why` tells the whole way for
    any argument or result.
  }];
}

def PartitionResourcesPass : FunctionPass<"tf-tpu-resource-partition"> {
  let summary = "Read and write each core's part of a partitioned variable on its own";
  let description = [{
    A read of a `tf.TPUPartitionedInputV2` of variables becomes a read of each of them, and a
    write to it becomes a `tf.TPUPartitionedOutputV2` and a write of each part. The whole value
    then never exists on a host. Only programs that use SPMD are changed.
  }];
}

def TpuRewritePass : ModulePass<"tf-tpu-rewrite"> {
  let summary = "Turn each TPU program into a compilation and a tf.TPUExecute for each core";
  let description = [{
    The function of a `tf_device.cluster_func` is printed into a `tf._TPUCompileMlir`. Each core
    then gets a `tf.TPUExecute`, on the TPU that `topology` and `device_assignment` give it. A
    tiled argument goes through a tree of `tf.Split`, and a tiled result through a tree of
    `tf.Concat`; a size that does not divide is padded at its end.
  }];
  let options = [Option<"writesText", "tpu-compile-metadata-debug", "bool", "false",
                        "Write the compilation's metadata as text">];
}

def AnnotateReplicationPass : ModulePass<"tf-annotate-parameter-replication"> {
  let summary = "Mark the arguments of a TPU program that are the same in every replica";
  let description = [{
    An argument gets `mhlo.is_same_data_across_replicas` if its value, or the variable that it is
    read from, comes from outside the `tf_device.replicate` or is a mirrored variable.
  }];
}

def ReplicaIdToOrdinalPass : FunctionPass<"tf-replica-id-to-device-ordinal"> {
  let summary = "Tell each replica's embedding input which TPU of its host it feeds";
  let description = [{
    A `device_ordinal` of -1 on an op that enqueues an embedding batch becomes the op's
    `_xla_replica_id`, modulo the number of TPUs. The only such op of a function gets 0.
  }];
}

def XlaBroadcastPass : FunctionPass<"tf-xla-broadcast"> {
  let summary = "Send a value that all replicas share to one of them, and spread it between TPUs";
  let description = [{
    Replica 0 gets the value, and the others get zeros that their own hosts make. The cluster
    begins by summing these over all replicas, so the value travels over the links between TPUs
    and not over the network. This applies to floats of at most 32 bits with a static shape.
  }];
}
