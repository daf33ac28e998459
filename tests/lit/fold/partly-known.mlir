// Folds that need only types, or some of the operands.
// RUN: passwalk opt %s --tf-constant-fold | FileCheck %s

// CHECK-LABEL: @neutral_operands
// CHECK-NEXT: return %arg0
func.func @neutral_operands(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %zero = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %ones = "tf.Const"() {value = dense<1.0> : tensor<3xf32>} : () -> tensor<3xf32>
  %a = "tf.AddV2"(%zero, %x) : (tensor<f32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %b = "tf.Sub"(%a, %zero) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  %c = "tf.Mul"(%b, %ones) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %d = "tf.RealDiv"(%c, %ones) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %e = "tf.Pow"(%d, %ones) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %e : tensor<2x3xf32>
}

// CHECK-LABEL: @zero_on_the_left_of_a_difference
// CHECK: "tf.Sub"
func.func @zero_on_the_left_of_a_difference(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %zero = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %r = "tf.Sub"(%zero, %x) : (tensor<f32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @neutral_operand_that_broadcasts
// CHECK: "tf.Mul"
func.func @neutral_operand_that_broadcasts(%x: tensor<3xf32>) -> tensor<2x3xf32> {
  %ones = "tf.Const"() {value = dense<1.0> : tensor<2x3xf32>} : () -> tensor<2x3xf32>
  %r = "tf.Mul"(%x, %ones) : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @neutral_operand_that_may_not_fit
// CHECK: "tf.Mul"
func.func @neutral_operand_that_may_not_fit(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %ones = "tf.Const"() {value = dense<1.0> : tensor<2x3xf32>} : () -> tensor<2x3xf32>
  %r = "tf.Mul"(%x, %ones) : (tensor<?x3xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// CHECK-LABEL: @terms_that_are_zero
// CHECK-NEXT: return %arg0
func.func @terms_that_are_zero(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %zeros = "tf.Const"() {value = dense<0.0> : tensor<2x3xf32>} : () -> tensor<2x3xf32>
  %r = "tf.AddN"(%zeros, %x, %zeros)
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @a_fold_never_changes_a_type
// CHECK-NEXT: "tf.AddN"
func.func @a_fold_never_changes_a_type(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  %r = "tf.AddN"(%x) : (tensor<2x3xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @power_of_zero
// CHECK-NEXT: dense<1.000000e+00> : tensor<2x3xf32>
// CHECK-NEXT: return
func.func @power_of_zero(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %zero = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %r = "tf.Pow"(%x, %zero) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @and_with_false
// CHECK-NEXT: dense<false>
// CHECK-NEXT: return
func.func @and_with_false(%p: tensor<i1>) -> tensor<i1> {
  %no = "tf.Const"() {value = dense<false> : tensor<i1>} : () -> tensor<i1>
  %r = "tf.LogicalAnd"(%p, %no) : (tensor<i1>, tensor<i1>) -> tensor<i1>
  return %r : tensor<i1>
}

// CHECK-LABEL: @ops_that_move_nothing
// CHECK-NEXT: return %arg0
func.func @ops_that_move_nothing(%x: tensor<2x3xf32>, %shape: tensor<2xi32>) -> tensor<2x3xf32> {
  %once = "tf.Const"() {value = dense<1> : tensor<2xi32>} : () -> tensor<2xi32>
  %none = "tf.Const"() {value = dense<> : tensor<0xi32>} : () -> tensor<0xi32>
  %a = "tf.Reshape"(%x, %shape) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %b = "tf.BroadcastTo"(%a, %shape) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %c = "tf.Tile"(%b, %once) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %d = "tf.Cast"(%c) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %e = "tf.Sum"(%d, %none) : (tensor<2x3xf32>, tensor<0xi32>) -> tensor<2x3xf32>
  %f = "tf.EnsureShape"(%e) {shape = #tf_type.shape<?x3>} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %g = "tf.LeakyRelu"(%f) {alpha = 1.0 : f32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %g : tensor<2x3xf32>
}

// CHECK-LABEL: @transposes_that_cancel
// CHECK: return %arg0
func.func @transposes_that_cancel(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %swap = "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %a = "tf.Transpose"(%x, %swap) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %b = "tf.Transpose"(%a, %swap) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %b : tensor<2x3xf32>
}

// CHECK-LABEL: @measures
// CHECK-NEXT: dense<[2, 3]> : tensor<2xi64>
// CHECK-NEXT: dense<6>
// CHECK-NEXT: dense<2>
// CHECK-NEXT: return
func.func @measures(%x: tensor<2x3xf32>) -> (tensor<2xi64>, tensor<i32>, tensor<i32>) {
  %shape = "tf.Shape"(%x) : (tensor<2x3xf32>) -> tensor<2xi64>
  %size = "tf.Size"(%x) : (tensor<2x3xf32>) -> tensor<i32>
  %rank = "tf.Rank"(%x) : (tensor<2x3xf32>) -> tensor<i32>
  return %shape, %size, %rank : tensor<2xi64>, tensor<i32>, tensor<i32>
}

// CHECK-LABEL: @size_too_large_for_its_type
// CHECK-NEXT: "tf.Size"
func.func @size_too_large_for_its_type(%x: tensor<65536x65536xf32>) -> tensor<i32> {
  %size = "tf.Size"(%x) : (tensor<65536x65536xf32>) -> tensor<i32>
  return %size : tensor<i32>
}

// CHECK-LABEL: @shape_of_a_variable
// CHECK-NEXT: dense<[4, 5]>
// CHECK-NEXT: return
func.func @shape_of_a_variable(%v: tensor<!tf_type.resource<tensor<4x5xf32>>>) -> tensor<2xi32> {
  %r = "tf.VariableShape"(%v) : (tensor<!tf_type.resource<tensor<4x5xf32>>>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @known_part_of_a_shape
// CHECK: "tf.Shape"
// CHECK-NEXT: dense<3>
// CHECK-NEXT: "tf.StridedSlice"
func.func @known_part_of_a_shape(%x: tensor<?x3xf32>) -> (tensor<1xi32>, tensor<1xi32>) {
  %zero = "tf.Const"() {value = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %one = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %shape = "tf.Shape"(%x) : (tensor<?x3xf32>) -> tensor<2xi32>
  %known = "tf.StridedSlice"(%shape, %one, %zero, %one) {end_mask = 1}
      : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %open = "tf.StridedSlice"(%shape, %zero, %one, %one)
      : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %known, %open : tensor<1xi32>, tensor<1xi32>
}

// CHECK-LABEL: @shape_put_together_again
// CHECK: %[[SHAPE:.*]] = "tf.Shape"
// CHECK: return %[[SHAPE]]
func.func @shape_put_together_again(%x: tensor<?x3xf32>) -> tensor<2xi32> {
  %zero = "tf.Const"() {value = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %one = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %shape = "tf.Shape"(%x) : (tensor<?x3xf32>) -> tensor<2xi32>
  %rows = "tf.StridedSlice"(%shape, %zero, %one, %one) {shrink_axis_mask = 1}
      : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<i32>
  %r = "tf.Pack"(%rows, %three) : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @fill_of_any_size
// CHECK-NEXT: dense<7> : tensor<100000x100000xi32>
// CHECK-NEXT: return
func.func @fill_of_any_size(%shape: tensor<2xi32>) -> tensor<100000x100000xi32> {
  %seven = "tf.Const"() {value = dense<7> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Fill"(%shape, %seven) : (tensor<2xi32>, tensor<i32>) -> tensor<100000x100000xi32>
  return %r : tensor<100000x100000xi32>
}

// CHECK-LABEL: @uninitialized_is_zero
// CHECK-NEXT: dense<0> : tensor<2xi64>
// CHECK-NEXT: return
func.func @uninitialized_is_zero() -> tensor<2xi64> {
  %shape = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tf.Empty"(%shape) : (tensor<1xi32>) -> tensor<2xi64>
  return %r : tensor<2xi64>
}

// CHECK-LABEL: @no_elements
// CHECK-NEXT: dense<> : tensor<0x3xf32>
// CHECK-NEXT: return
func.func @no_elements(%x: tensor<0x3xf32>) -> tensor<0x3xf32> {
  %r = "tf.Tanh"(%x) : (tensor<0x3xf32>) -> tensor<0x3xf32>
  return %r : tensor<0x3xf32>
}
