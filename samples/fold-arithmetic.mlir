// Constant folding: the scale and the mask of an attention layer are known before it runs.
//
//   passwalk samples/fold-arithmetic.mlir --pass-pipeline fold
//
// Watch each op whose operands are all constant become a constant itself, which lets the next one
// fold. %scaled and %masked depend on the argument, and stay.
func.func @main(%scores: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %head_size = "tf.Const"() {value = dense<64> : tensor<i32>} : () -> tensor<i32>
  %size = "tf.Cast"(%head_size) : (tensor<i32>) -> tensor<f32>
  %scale = "tf.Rsqrt"(%size) : (tensor<f32>) -> tensor<f32>

  // A position may not look at later ones. The comparison broadcasts 1x3 against 3x1.
  %keys = "tf.Const"() {value = dense<[[0, 1, 2]]> : tensor<1x3xi32>} : () -> tensor<1x3xi32>
  %swap = "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %queries = "tf.Transpose"(%keys, %swap) : (tensor<1x3xi32>, tensor<2xi32>) -> tensor<3x1xi32>
  %is_later = "tf.Greater"(%keys, %queries) : (tensor<1x3xi32>, tensor<3x1xi32>) -> tensor<3x3xi1>
  %later = "tf.Cast"(%is_later) : (tensor<3x3xi1>) -> tensor<3x3xf32>
  %penalty = "tf.Const"() {value = dense<-1.0e4> : tensor<f32>} : () -> tensor<f32>
  %mask = "tf.Mul"(%later, %penalty) : (tensor<3x3xf32>, tensor<f32>) -> tensor<3x3xf32>

  %scaled = "tf.Mul"(%scores, %scale) : (tensor<3x3xf32>, tensor<f32>) -> tensor<3x3xf32>
  %masked = "tf.AddV2"(%scaled, %mask) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  return %masked : tensor<3x3xf32>
}
