// From a function, whose ops run in order, to a graph, in which only edges order them.
//
//   passwalk samples/islands-variables.mlir --pass-pipeline wrap-islands
//
// Watch the dashed control edges. A write waits for the reads of its variable before it, and a read
// for the write before it. The step counter is another variable, so its update waits for nothing.
!Average = tensor<!tf_type.resource<tensor<f32>>>
!Counter = tensor<!tf_type.resource<tensor<i64>>>

func.func @main(%loss: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %average = "tf.VarHandleOp"() {shared_name = "average_loss"} : () -> !Average
  %counter = "tf.VarHandleOp"() {shared_name = "step"} : () -> !Counter

  %before = "tf.ReadVariableOp"(%average) : (!Average) -> tensor<f32>
  %weight = "tf.Const"() {value = dense<0.125> : tensor<f32>} : () -> tensor<f32>
  %gap = "tf.Sub"(%loss, %before) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %change = "tf.Mul"(%gap, %weight) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  "tf.AssignAddVariableOp"(%average, %change) : (!Average, tensor<f32>) -> ()
  %after = "tf.ReadVariableOp"(%average) : (!Average) -> tensor<f32>

  %one = "tf.Const"() {value = dense<1> : tensor<i64>} : () -> tensor<i64>
  "tf.AssignAddVariableOp"(%counter, %one) : (!Counter, tensor<i64>) -> ()
  return %before, %after : tensor<f32>, tensor<f32>
}
