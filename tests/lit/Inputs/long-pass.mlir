// Thirty ops, of which two read a variable: enough for a pass to be listed by its groups.
func.func @main(%x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> {
  %r0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  %r1 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  %a0 = "tf.Mul"(%x, %r0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %a1 = "tf.Mul"(%a0, %r1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %a2 = "tf.Sin"(%a1) : (tensor<f32>) -> tensor<f32>
  %a3 = "tf.Cos"(%a2) : (tensor<f32>) -> tensor<f32>
  %a4 = "tf.Sin"(%a3) : (tensor<f32>) -> tensor<f32>
  %a5 = "tf.Cos"(%a4) : (tensor<f32>) -> tensor<f32>
  %a6 = "tf.Sin"(%a5) : (tensor<f32>) -> tensor<f32>
  %a7 = "tf.Cos"(%a6) : (tensor<f32>) -> tensor<f32>
  %a8 = "tf.Sin"(%a7) : (tensor<f32>) -> tensor<f32>
  %a9 = "tf.Cos"(%a8) : (tensor<f32>) -> tensor<f32>
  %a10 = "tf.Sin"(%a9) : (tensor<f32>) -> tensor<f32>
  %a11 = "tf.Cos"(%a10) : (tensor<f32>) -> tensor<f32>
  %a12 = "tf.Sin"(%a11) : (tensor<f32>) -> tensor<f32>
  %a13 = "tf.Cos"(%a12) : (tensor<f32>) -> tensor<f32>
  %a14 = "tf.Sin"(%a13) : (tensor<f32>) -> tensor<f32>
  %a15 = "tf.Cos"(%a14) : (tensor<f32>) -> tensor<f32>
  %a16 = "tf.Sin"(%a15) : (tensor<f32>) -> tensor<f32>
  %a17 = "tf.Cos"(%a16) : (tensor<f32>) -> tensor<f32>
  %a18 = "tf.Sin"(%a17) : (tensor<f32>) -> tensor<f32>
  %a19 = "tf.Cos"(%a18) : (tensor<f32>) -> tensor<f32>
  %a20 = "tf.Sin"(%a19) : (tensor<f32>) -> tensor<f32>
  %a21 = "tf.Cos"(%a20) : (tensor<f32>) -> tensor<f32>
  %a22 = "tf.Sin"(%a21) : (tensor<f32>) -> tensor<f32>
  %a23 = "tf.Cos"(%a22) : (tensor<f32>) -> tensor<f32>
  %a24 = "tf.Sin"(%a23) : (tensor<f32>) -> tensor<f32>
  %a25 = "tf.Cos"(%a24) : (tensor<f32>) -> tensor<f32>
  %a26 = "tf.Sin"(%a25) : (tensor<f32>) -> tensor<f32>
  %a27 = "tf.Cos"(%a26) : (tensor<f32>) -> tensor<f32>
  return %a27 : tensor<f32>
}
