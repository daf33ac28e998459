// Folding from types, and two ops that do not fold.
//
//   passwalk samples/fold-shapes.mlir --pass-pipeline fold
//
// %shape folds although %images is unknown, because its type tells its shape; the arithmetic on it
// follows. Select %table and %noise to read why they stay: one is too large, the other random.
func.func @main(%images: tensor<8x28x28xf32>)
    -> (tensor<8x784xf32>, tensor<512x512xf32>, tensor<8x784xf32>) {
  // Flatten each image: the new shape is [batch, height * width].
  %shape = "tf.Shape"(%images) : (tensor<8x28x28xf32>) -> tensor<3xi32>
  %batch, %height, %width = "tf.Unpack"(%shape)
      : (tensor<3xi32>) -> (tensor<i32>, tensor<i32>, tensor<i32>)
  %pixels = "tf.Mul"(%height, %width) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %flat_shape = "tf.Pack"(%batch, %pixels) : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %flat = "tf.Reshape"(%images, %flat_shape)
      : (tensor<8x28x28xf32>, tensor<2xi32>) -> tensor<8x784xf32>

  %row = "tf.Const"() {value = dense<[[0.25, 0.75]]> : tensor<1x2xf32>} : () -> tensor<1x2xf32>
  %repeats = "tf.Const"() {value = dense<[512, 256]> : tensor<2xi32>} : () -> tensor<2xi32>
  %table = "tf.Tile"(%row, %repeats) : (tensor<1x2xf32>, tensor<2xi32>) -> tensor<512x512xf32>

  %noise = "tf.RandomUniform"(%flat_shape) : (tensor<2xi32>) -> tensor<8x784xf32>
  return %flat, %table, %noise : tensor<8x784xf32>, tensor<512x512xf32>, tensor<8x784xf32>
}
