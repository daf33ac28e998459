// A layer on two TPU cores, with the batch split between them and the weights split by column.
// It does not run that way: the output is still pinned to core 0, as it was in a one-core version.
// So TensorFlow switches SPMD off, and core 0 gets everything.
//
//   passwalk samples/tpu-wrong-sharding.mlir --pass-pipeline tpu-bridge
//
// Try `shardings` and `why %batch`. Then delete the device of %pinned, and try again.
module attributes {
  tf.devices = ["/job:worker/replica:0/task:0/device:CPU:0",
                "/job:worker/replica:0/task:0/device:TPU_SYSTEM:0",
                "/job:worker/replica:0/task:0/device:TPU:0",
                "/job:worker/replica:0/task:0/device:TPU:1"],
  tf.versions = {producer = 2129 : i32}
} {
  func.func @main(%batch: tensor<8x16xf32> {tf._user_specified_name = "batch"},
                  %weights: tensor<!tf_type.resource<tensor<16x4xf32>>> {tf._user_specified_name = "weights"})
      -> tensor<8x4xf32> {
    // The topology is one chip with two cores.
    "tf.TPUReplicateMetadata"() {
      _tpu_replicate = "layer", num_replicas = 1, num_cores_per_replica = 2,
      use_spmd_for_xla_partitioning = true, step_marker_location = "",
      topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01",
      device_assignment = [0, 0, 0, 0, 0, 0, 0, 1]
    } : () -> ()
    %rows = "tf.XlaSharding"(%batch) {_tpu_replicate = "layer", _XlaSharding = "{devices=[2,1]0,1}"}
        : (tensor<8x16xf32>) -> tensor<8x16xf32>
    %read = "tf.ReadVariableOp"(%weights) {_tpu_replicate = "layer"}
        : (tensor<!tf_type.resource<tensor<16x4xf32>>>) -> tensor<16x4xf32>
    %columns = "tf.XlaSharding"(%read) {_tpu_replicate = "layer", _XlaSharding = "{devices=[1,2]0,1}"}
        : (tensor<16x4xf32>) -> tensor<16x4xf32>
    %product = "tf.MatMul"(%rows, %columns) {_tpu_replicate = "layer"}
        : (tensor<8x16xf32>, tensor<16x4xf32>) -> tensor<8x4xf32>
    %pinned = "tf.Relu"(%product) {_tpu_replicate = "layer", device = "/device:TPU_REPLICATED_CORE:0"}
        : (tensor<8x4xf32>) -> tensor<8x4xf32>
    return %pinned : tensor<8x4xf32>
  }
}
