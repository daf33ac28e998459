// Work that is the same in every replica needs doing only once.
//
//   passwalk samples/hoist-invariant-ops.mlir --pass-pipeline tf-replicate-invariant-op-hoisting
//
// Watch %shape turn to replica 0's batch and move out, and %keep follow it. %dropped uses the
// replica's own batch, and %mask is drawn on the replica's own core, so both stay.
!Batch = tensor<?x4xf32>

func.func @main(%batch0: !Batch, %batch1: !Batch, %drop_rate: tensor<f32>) -> (!Batch, !Batch) {
  %outputs:2 = tf_device.replicate([%batch0, %batch1] as %batch: !Batch)
      {n = 2 : i32, devices = {CORE = ["/device:TPU:0", "/device:TPU:1"]}} {
    %shape = "tf.Shape"(%batch) : (!Batch) -> tensor<2xi32>
    %one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
    %keep = "tf.Sub"(%one, %drop_rate) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %mask = "tf_device.launch"() ({
      %noise = "tf.RandomUniform"(%shape) : (tensor<2xi32>) -> !Batch
      %shifted = "tf.AddV2"(%noise, %keep) : (!Batch, tensor<f32>) -> !Batch
      %zero_or_one = "tf.Floor"(%shifted) : (!Batch) -> !Batch
      tf_device.return %zero_or_one : !Batch
    }) {device = "CORE"} : () -> !Batch
    %dropped = "tf.Mul"(%batch, %mask) : (!Batch, !Batch) -> !Batch
    tf_device.return %dropped : !Batch
  }
  return %outputs#0, %outputs#1 : !Batch, !Batch
}
