// A tour of three rewrites, on one training step that runs on two TPU cores.
//
//   passwalk samples/tour.mlir --pass-pipeline fold,wrap-islands,clone-replicas
//
// fold            computes %root and %rate, which depend on constants alone.
// wrap-islands    gives each op an island, and a control edge that keeps the write after the read.
// clone-replicas  copies the replicate's body for each core, with its own batch and device.
func.func @main(%weights: tensor<!tf_type.resource<tensor<4xf32>>>,
                %batch0: tensor<4xf32>, %batch1: tensor<4xf32>) -> tensor<4xf32> {
  // The learning rate is 0.5 / sqrt(16).
  %base = "tf.Const"() {value = dense<0.5> : tensor<f32>} : () -> tensor<f32>
  %width = "tf.Const"() {value = dense<16.0> : tensor<f32>} : () -> tensor<f32>
  %root = "tf.Sqrt"(%width) : (tensor<f32>) -> tensor<f32>
  %rate = "tf.RealDiv"(%base, %root) : (tensor<f32>, tensor<f32>) -> tensor<f32>

  %old = "tf.ReadVariableOp"(%weights) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>

  // Each core measures how far the weights are from its own batch.
  %errors:2 = tf_device.replicate([%batch0, %batch1] as %batch: tensor<4xf32>)
      {n = 2 : i32, devices = {CORE = ["/device:TPU:0", "/device:TPU:1"]}} {
    %on_core = "tf_device.launch"() ({
      %error = "tf.Sub"(%old, %batch) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
      tf_device.return %error : tensor<4xf32>
    }) {device = "CORE"} : () -> tensor<4xf32>
    tf_device.return %on_core : tensor<4xf32>
  }

  %total = "tf.AddV2"(%errors#0, %errors#1) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %update = "tf.Mul"(%total, %rate) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  "tf.AssignSubVariableOp"(%weights, %update) : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
  return %total : tensor<4xf32>
}
