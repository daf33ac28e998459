// Data parallelism: three replicas score their own batches with one kernel.
//
//   passwalk samples/replicate.mlir --pass-pipeline clone-replicas
//
// Watch what differs between the copies of the body: %batch becomes the replica's own operand, and
// the aliases HOST and CORE its own devices. %shared is packed, so it is %kernel in all three.
!Batch = tensor<2x4xf32>
!Kernel = tensor<4x1xf32>
!Scores = tensor<2x1xf32>

func.func @main(%batch0: !Batch, %batch1: !Batch, %batch2: !Batch, %kernel: !Kernel) -> !Scores {
  %scores:3 = tf_device.replicate([%batch0, %batch1, %batch2] as %batch: !Batch,
                                  %kernel as %shared: !Kernel) {
    n = 3 : i32,
    devices = {HOST = ["/task:0/device:CPU:0", "/task:0/device:CPU:0", "/task:1/device:CPU:0"],
               CORE = ["/task:0/device:TPU:0", "/task:0/device:TPU:1", "/task:1/device:TPU:0"]}
  } {
    %on_host = "tf_device.launch"() ({
      %features = "tf.Log1p"(%batch) : (!Batch) -> !Batch
      tf_device.return %features : !Batch
    }) {device = "HOST"} : () -> !Batch
    %on_core = "tf_device.launch"() ({
      %score = "tf.MatMul"(%on_host, %shared) : (!Batch, !Kernel) -> !Scores
      tf_device.return %score : !Scores
    }) {device = "CORE"} : () -> !Scores
    tf_device.return %on_core : !Scores
  }
  %total = "tf.AddN"(%scores#0, %scores#1, %scores#2) : (!Scores, !Scores, !Scores) -> !Scores
  return %total : !Scores
}
