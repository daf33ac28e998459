// Sharing out the rows of four batches among workers, and what is left over.
//
//   passwalk samples/wrong-rule.mlir --pass-pipeline apply-rules{file=samples/algebra.rules}
//
// One of those rules is true of real numbers but not of these integers. `check` finds its step.
func.func @main(%rows: tensor<4xi32>, %workers: tensor<4xi32>, %weight: tensor<4xf32>)
    -> (tensor<4xi32>, tensor<4xf32>) {
  %one = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %zero = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %scaled = "tf.Mul"(%weight, %one) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %total = "tf.AddV2"(%rows, %zero) : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
  %each = "tf.Div"(%total, %workers) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %shared = "tf.Mul"(%each, %workers) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %left = "tf.Sub"(%total, %shared) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %cost = "tf.Neg"(%scaled) : (tensor<4xf32>) -> tensor<4xf32>
  %gain = "tf.Neg"(%cost) : (tensor<4xf32>) -> tensor<4xf32>
  return %left, %gain : tensor<4xi32>, tensor<4xf32>
}
