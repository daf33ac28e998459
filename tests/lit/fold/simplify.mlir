// RUN: passwalk opt %s --canonicalize | FileCheck %s
// RUN: env PASSWALK_VERIFY_STEPS=1 passwalk trace %s --pass-pipeline canonicalize | FileCheck %s --check-prefix=WHY

// WHY: absorb-negation {{.*}} Replaced tf.AddV2 %{{[^ ]+}} by a tf.Sub, since x + (-y) is x - y.

// CHECK-LABEL: @negations
// CHECK-NEXT: %[[A:.*]] = "tf.Sub"(%arg0, %arg1)
// CHECK-NEXT: "tf.AddV2"(%[[A]], %arg1)
func.func @negations(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %minus = "tf.Neg"(%y) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %a = "tf.AddV2"(%minus, %x) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %b = "tf.Sub"(%a, %minus) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %b : tensor<2x3xf32>
}

// CHECK-LABEL: @new_op_keeps_device_and_private_attributes
// CHECK-NEXT: "tf.AddV2"(%arg0, %arg1) {_kept, device = "/CPU:0"}
func.func @new_op_keeps_device_and_private_attributes(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = "tf.Add"(%x, %y) {_kept, device = "/CPU:0", lost}
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @strings_keep_the_old_add
// CHECK-NEXT: "tf.Add"
func.func @strings_keep_the_old_add(%s: tensor<!tf_type.string>) -> tensor<!tf_type.string> {
  %r = "tf.Add"(%s, %s)
      : (tensor<!tf_type.string>, tensor<!tf_type.string>) -> tensor<!tf_type.string>
  return %r : tensor<!tf_type.string>
}

// CHECK-LABEL: @squared_difference
// CHECK-NEXT: "tf.SquaredDifference"(%arg0, %arg1)
func.func @squared_difference(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %d = "tf.Sub"(%x, %y) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = "tf.Square"(%d) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @division_by_a_root
// CHECK-NEXT: %[[INVERSE:.*]] = "tf.Rsqrt"(%arg1)
// CHECK-NEXT: "tf.MulNoNan"(%[[INVERSE]], %arg0)
func.func @division_by_a_root(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %root = "tf.Sqrt"(%y) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = "tf.Xdivy"(%x, %root) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @division_by_a_constant
// CHECK-NEXT: dense<2.500000e-01>
// CHECK-NEXT: "tf.Mul"
func.func @division_by_a_constant(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %four = "tf.Const"() {value = dense<4.0> : tensor<f32>} : () -> tensor<f32>
  %r = "tf.RealDiv"(%x, %four) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @guard_without_a_zero
// CHECK-NEXT: dense<4.0
// CHECK-NEXT: "tf.Div"
func.func @guard_without_a_zero(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %four = "tf.Const"() {value = dense<4.0> : tensor<f32>} : () -> tensor<f32>
  %r = "tf.DivNoNan"(%x, %four) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @guard_with_a_zero_of_another_shape
// CHECK: "tf.MulNoNan"
func.func @guard_with_a_zero_of_another_shape(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %zero = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %r = "tf.MulNoNan"(%x, %zero) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @logarithms
// CHECK-NEXT: "tf.LogSoftmax"
// CHECK-NEXT: "tf.Log1p"
// CHECK-NEXT: return
func.func @logarithms(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %shares = "tf.Softmax"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %a = "tf.Log"(%shares) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %sum = "tf.AddV2"(%one, %a) : (tensor<f32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %b = "tf.Log"(%sum) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %b : tensor<2x3xf32>
}

// CHECK-LABEL: @negated_comparison
// CHECK-NEXT: "tf.GreaterEqual"(%arg0, %arg1)
func.func @negated_comparison(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xi1> {
  %less = "tf.Less"(%x, %y) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  %r = "tf.LogicalNot"(%less) : (tensor<2x3xi1>) -> tensor<2x3xi1>
  return %r : tensor<2x3xi1>
}

// CHECK-LABEL: @shapes_known_to_broadcast
// CHECK-NEXT: incompatible_shape_error = true
func.func @shapes_known_to_broadcast(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xi1> {
  %r = "tf.Equal"(%x, %y) {incompatible_shape_error = false}
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  return %r : tensor<2x3xi1>
}

// CHECK-LABEL: @clamp_to_six
// CHECK-NEXT: "tf.Relu6"(%arg0)
func.func @clamp_to_six(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %zero = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %six = "tf.Const"() {value = dense<6.0> : tensor<f32>} : () -> tensor<f32>
  %low = "tf.Minimum"(%x, %six) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  %r = "tf.Maximum"(%low, %zero) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @no_integer_relu_on_a_gpu
// CHECK: "tf.Maximum"
func.func @no_integer_relu_on_a_gpu(%x: tensor<i32>) -> tensor<i32> {
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Maximum"(%x, %zero) {device = "/device:GPU:0"}
      : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: @unary_op_after_concat
// CHECK: "tf.ConcatV2"(%arg0, %arg1,
// CHECK-NEXT: "tf.Log1p"
func.func @unary_op_after_concat(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<4x3xf32> {
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %a = "tf.Log1p"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %b = "tf.Log1p"(%y) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = "tf.Concat"(%axis, %a, %b)
      : (tensor<i32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
  return %r : tensor<4x3xf32>
}

// CHECK-LABEL: @scaling_after_concat
// CHECK: %[[ONE:.*]] = "tf.Const"() <{value = dense<1.0
// CHECK: "tf.ConcatV2"(%arg0, %arg1, %arg2,
// CHECK-NEXT: "tf.Pack"(%arg3, %arg3, %[[ONE]])
// CHECK-NEXT: "tf.Mul"
func.func @scaling_after_concat(%a: tensor<?x1xf32>, %b: tensor<?x1xf32>, %c: tensor<?x1xf32>, %s: tensor<f32>) -> tensor<?x3xf32> {
  %axis = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %as = "tf.Mul"(%a, %s) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %bs = "tf.Mul"(%b, %s) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %r = "tf.ConcatV2"(%as, %bs, %c, %axis)
      : (tensor<?x1xf32>, tensor<?x1xf32>, tensor<?x1xf32>, tensor<i32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// CHECK-LABEL: @no_scalar_is_neutral_left_of_a_difference
// CHECK-COUNT-2: "tf.Sub"
// CHECK-NEXT: "tf.ConcatV2"
func.func @no_scalar_is_neutral_left_of_a_difference(%a: tensor<?x1xf32>, %b: tensor<?x1xf32>, %c: tensor<?x1xf32>, %s: tensor<f32>) -> tensor<?x3xf32> {
  %axis = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %sa = "tf.Sub"(%s, %a) : (tensor<f32>, tensor<?x1xf32>) -> tensor<?x1xf32>
  %sb = "tf.Sub"(%s, %b) : (tensor<f32>, tensor<?x1xf32>) -> tensor<?x1xf32>
  %r = "tf.ConcatV2"(%sa, %sb, %c, %axis)
      : (tensor<?x1xf32>, tensor<?x1xf32>, tensor<?x1xf32>, tensor<i32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// CHECK-LABEL: @reshape_of_a_pack
// CHECK-NEXT: "tf.Reshape"(%arg0, %arg1)
func.func @reshape_of_a_pack(%x: tensor<2x3xf32>, %shape: tensor<1xi32>) -> tensor<6xf32> {
  %packed = "tf.Pack"(%x) : (tensor<2x3xf32>) -> tensor<1x2x3xf32>
  %r = "tf.Reshape"(%packed, %shape) : (tensor<1x2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: @reshape_to_own_shape
// CHECK-NEXT: return %arg0
func.func @reshape_to_own_shape(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %shape = "tf.Shape"(%x) : (tensor<?x3xf32>) -> tensor<2xi32>
  %r = "tf.Reshape"(%x, %shape) : (tensor<?x3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// CHECK-LABEL: @bitcast_and_back
// CHECK-NEXT: return %arg0
func.func @bitcast_and_back(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %bits = "tf.Bitcast"(%x) : (tensor<2x3xf32>) -> tensor<2x3xi32>
  %r = "tf.Bitcast"(%bits) : (tensor<2x3xi32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @batch_of_one_matrix
// CHECK-NEXT: "tf.MatMul"{{.*}}transpose_a = false, transpose_b = true
func.func @batch_of_one_matrix(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x2xf32> {
  %r = "tf.BatchMatMul"(%x, %y) {adj_y = true}
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: @partly_static_shapes
// CHECK-NEXT: dense<[2, 3]>
// CHECK-NEXT: "tf.Shape"(%arg0)
func.func @partly_static_shapes(%x: tensor<?x3xf32>, %y: tensor<2x3xf32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %a, %b = "tf.ShapeN"(%x, %y)
      : (tensor<?x3xf32>, tensor<2x3xf32>) -> (tensor<2xi32>, tensor<2xi32>)
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: @truth_of_a_scalar
// CHECK-NEXT: dense<0.0
// CHECK-NEXT: "tf.NotEqual"
func.func @truth_of_a_scalar(%s: tensor<f32>) -> tensor<i1> {
  %r = "tf.ToBool"(%s) : (tensor<f32>) -> tensor<i1>
  return %r : tensor<i1>
}

// CHECK-LABEL: @tile_that_only_broadcasts
// CHECK-NEXT: "tf.Sub"(%arg0, %arg1)
func.func @tile_that_only_broadcasts(%row: tensor<1x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %twice = "tf.Const"() {value = dense<[2, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %rows = "tf.Tile"(%row, %twice) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %r = "tf.Sub"(%rows, %y) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @tile_that_makes_the_shape
// CHECK: "tf.Tile"
func.func @tile_that_makes_the_shape(%row: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %twice = "tf.Const"() {value = dense<[2, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %rows = "tf.Tile"(%row, %twice) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %r = "tf.Sub"(%rows, %row) : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @read_through_a_cast
// CHECK-NEXT: "tf.ReadVariableOp"(%arg0)
func.func @read_through_a_cast(%v: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> {
  %vague = "tf.Cast"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<*x!tf_type.resource>
  %r = "tf.ReadVariableOp"(%vague) : (tensor<*x!tf_type.resource>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @item_of_a_list_of_rows
// CHECK-NEXT: dense<0>
// CHECK-NEXT: "tf.GatherV2"(%arg0, %arg1,
func.func @item_of_a_list_of_rows(%x: tensor<2x3xf32>, %at: tensor<i32>, %shape: tensor<1xi32>) -> tensor<3xf32> {
  %list = "tf.TensorListFromTensor"(%x, %shape)
      : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<!tf_type.variant>
  %r = "tf.TensorListGetItem"(%list, %at, %shape)
      : (tensor<!tf_type.variant>, tensor<i32>, tensor<1xi32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @newer_op_with_more_operands
// CHECK: "tf.MatrixDiagV3"({{.*}}) <{align = "RIGHT_LEFT"}>
func.func @newer_op_with_more_operands(%x: tensor<2x3xf32>) -> tensor<2x3x3xf32> {
  %r = "tf.MatrixDiag"(%x) : (tensor<2x3xf32>) -> tensor<2x3x3xf32>
  return %r : tensor<2x3x3xf32>
}

// CHECK-LABEL: @newer_op_with_one_more_result
// CHECK-NEXT: "tf.FusedBatchNormV3"{{.*}} <{is_training = false}>
func.func @newer_op_with_one_more_result(%x: tensor<1x1x1x3xf32>, %v: tensor<3xf32>) -> tensor<1x1x1x3xf32> {
  %y, %a, %b, %c, %d = "tf.FusedBatchNorm"(%x, %v, %v, %v, %v) {is_training = false}
      : (tensor<1x1x1x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<1x1x1x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
  return %y : tensor<1x1x1x3xf32>
}

// CHECK-LABEL: @newer_table
// CHECK-NEXT: "tf.HashTableV2"{{.*}}shared_name = "t"
// CHECK-NEXT: "tf.LookupTableSizeV2"
func.func @newer_table() -> tensor<i64> {
  %table = "tf.HashTable"() {key_dtype = i32, value_dtype = f32, shared_name = "t"}
      : () -> tensor<*x!tf_type.stringref>
  %r = "tf.LookupTableSize"(%table) : (tensor<*x!tf_type.stringref>) -> tensor<i64>
  return %r : tensor<i64>
}
