// What `tf` ops add to the kernels that they are bound to: attributes, defaults and conventions.
// RUN: passwalk opt %s --tf-constant-fold | FileCheck %s

// CHECK-LABEL: @result_keeps_its_declared_type
// CHECK-NEXT: dense<[{{\[}}-1, -2, -3], [-4, -5, -6]]> : tensor<2x3xi32>}> : () -> tensor<*xi32>
// CHECK-NEXT: return
func.func @result_keeps_its_declared_type() -> tensor<*xi32> {
  %m = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}
      : () -> tensor<2x3xi32>
  %r = "tf.Neg"(%m) : (tensor<2x3xi32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}

// CHECK-LABEL: @shift_amounts_are_clamped
// CHECK-NEXT: dense<[1, -128]>
// CHECK-NEXT: return
func.func @shift_amounts_are_clamped() -> tensor<2xi8> {
  %x = "tf.Const"() {value = dense<1> : tensor<i8>} : () -> tensor<i8>
  %by = "tf.Const"() {value = dense<[-1, 100]> : tensor<2xi8>} : () -> tensor<2xi8>
  %r = "tf.LeftShift"(%x, %by) : (tensor<i8>, tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK-LABEL: @guarded_division
// CHECK-NEXT: dense<[0.000000e+00, 2.500000e-01]>
// CHECK-NEXT: return
func.func @guarded_division() -> tensor<2xf32> {
  %x = "tf.Const"() {value = dense<[1.0, 1.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %y = "tf.Const"() {value = dense<[0.0, 4.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %r = "tf.DivNoNan"(%x, %y) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @truncating_cast
// CHECK-NEXT: dense<1.007810e+00>
// CHECK-NEXT: return
func.func @truncating_cast() -> tensor<bf16> {
  %x = "tf.Const"() {value = dense<1.015> : tensor<f32>} : () -> tensor<f32>
  %r = "tf.Cast"(%x) {Truncate = true} : (tensor<f32>) -> tensor<bf16>
  return %r : tensor<bf16>
}

// CHECK-LABEL: @lenient_equality
// CHECK-NEXT: dense<false> : tensor<i1>
// CHECK-NEXT: return
func.func @lenient_equality() -> tensor<*xi1> {
  %x = "tf.Const"() {value = dense<1> : tensor<2xi32>} : () -> tensor<2xi32>
  %y = "tf.Const"() {value = dense<1> : tensor<3xi32>} : () -> tensor<3xi32>
  %r = "tf.Equal"(%x, %y) {incompatible_shape_error = false}
      : (tensor<2xi32>, tensor<3xi32>) -> tensor<*xi1>
  return %r : tensor<*xi1>
}

// CHECK-LABEL: @select_by_rows
// CHECK-NEXT: dense<[{{\[}}0, 0, 0], [4, 5, 6]]>
// CHECK-NEXT: return
func.func @select_by_rows() -> tensor<2x3xi32> {
  %m = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}
      : () -> tensor<2x3xi32>
  %zeros = "tf.Const"() {value = dense<0> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %rows = "tf.Const"() {value = dense<[false, true]> : tensor<2xi1>} : () -> tensor<2xi1>
  %r = "tf.Select"(%rows, %m, %zeros)
      : (tensor<2xi1>, tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// CHECK-LABEL: @mean_does_not_overflow
// CHECK-NEXT: dense<110> : tensor<1xi8>
// CHECK-NEXT: return
func.func @mean_does_not_overflow() -> tensor<1xi8> {
  %x = "tf.Const"() {value = dense<[100, 120]> : tensor<2xi8>} : () -> tensor<2xi8>
  %axis = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Mean"(%x, %axis) {keep_dims = true} : (tensor<2xi8>, tensor<i32>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// CHECK-LABEL: @cumsum_from_the_end
// CHECK-NEXT: dense<[5, 3, 0]>
// CHECK-NEXT: return
func.func @cumsum_from_the_end() -> tensor<3xi32> {
  %x = "tf.Const"() {value = dense<[1, 2, 3]> : tensor<3xi32>} : () -> tensor<3xi32>
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Cumsum"(%x, %axis) {exclusive = true, reverse = true}
      : (tensor<3xi32>, tensor<i32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @transposed_product
// CHECK-NEXT: dense<[{{\[}}14, 32], [32, 77]]>
// CHECK-NEXT: return
func.func @transposed_product() -> tensor<2x2xi32> {
  %m = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}
      : () -> tensor<2x3xi32>
  %r = "tf.MatMul"(%m, %m) {transpose_b = true}
      : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: @reshape_with_an_open_size
// CHECK-NEXT: dense<[{{\[}}1, 2], [3, 4], [5, 6]]>
// CHECK-NEXT: return
func.func @reshape_with_an_open_size() -> tensor<3x2xi32> {
  %m = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}
      : () -> tensor<2x3xi32>
  %shape = "tf.Const"() {value = dense<[3, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.Reshape"(%m, %shape) : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// CHECK-LABEL: @last_row_backwards_with_a_new_axis
// CHECK-NEXT: dense<[{{\[}}6, 5, 4]]>
// CHECK-NEXT: return
func.func @last_row_backwards_with_a_new_axis() -> tensor<1x3xi32> {
  %m = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}
      : () -> tensor<2x3xi32>
  %begin = "tf.Const"() {value = dense<[-1, 0, 0]> : tensor<3xi32>} : () -> tensor<3xi32>
  %end = "tf.Const"() {value = dense<0> : tensor<3xi32>} : () -> tensor<3xi32>
  %by = "tf.Const"() {value = dense<[1, 1, -1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %r = "tf.StridedSlice"(%m, %begin, %end, %by) {begin_mask = 4, end_mask = 4, new_axis_mask = 2, shrink_axis_mask = 1}
      : (tensor<2x3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<1x3xi32>
  return %r : tensor<1x3xi32>
}

// CHECK-LABEL: @ellipsis
// CHECK-NEXT: dense<[{{\[}}2, 3], [5, 6]]>
// CHECK-NEXT: return
func.func @ellipsis() -> tensor<2x2xi32> {
  %m = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}
      : () -> tensor<2x3xi32>
  %begin = "tf.Const"() {value = dense<[0, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %end = "tf.Const"() {value = dense<[0, 9]> : tensor<2xi32>} : () -> tensor<2xi32>
  %by = "tf.Const"() {value = dense<1> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.StridedSlice"(%m, %begin, %end, %by) {ellipsis_mask = 1}
      : (tensor<2x3xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: @split_with_an_open_size
// CHECK-NEXT: dense<[1, 2]>
// CHECK-NEXT: dense<3>
// CHECK-NEXT: return
func.func @split_with_an_open_size() -> (tensor<2xi32>, tensor<1xi32>) {
  %x = "tf.Const"() {value = dense<[1, 2, 3]> : tensor<3xi32>} : () -> tensor<3xi32>
  %sizes = "tf.Const"() {value = dense<[-1, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %a, %b = "tf.SplitV"(%x, %sizes, %axis)
      : (tensor<3xi32>, tensor<2xi32>, tensor<i32>) -> (tensor<2xi32>, tensor<1xi32>)
  return %a, %b : tensor<2xi32>, tensor<1xi32>
}

// CHECK-LABEL: @mirrored_padding
// CHECK-NEXT: dense<[3, 2, 1, 2, 3, 2]>
// CHECK-NEXT: return
func.func @mirrored_padding() -> tensor<6xi32> {
  %x = "tf.Const"() {value = dense<[1, 2, 3]> : tensor<3xi32>} : () -> tensor<3xi32>
  %by = "tf.Const"() {value = dense<[[2, 1]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %r = "tf.MirrorPad"(%x, %by) {mode = "REFLECT"}
      : (tensor<3xi32>, tensor<1x2xi32>) -> tensor<6xi32>
  return %r : tensor<6xi32>
}

// CHECK-LABEL: @strings
// CHECK-NEXT: dense<["a", "b"]>
// CHECK-NEXT: return
func.func @strings() -> tensor<2x!tf_type.string> {
  %a = "tf.Const"() {value = dense<"a"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
  %b = "tf.Const"() {value = dense<"b"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
  %r = "tf.Pack"(%a, %b)
      : (tensor<!tf_type.string>, tensor<!tf_type.string>) -> tensor<2x!tf_type.string>
  return %r : tensor<2x!tf_type.string>
}

// CHECK-LABEL: @one_hot
// CHECK-NEXT: dense<[{{\[}}0, 7], [0, 0]]>
// CHECK-NEXT: return
func.func @one_hot() -> tensor<2x2xi32> {
  %at = "tf.Const"() {value = dense<[1, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %depth = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %on = "tf.Const"() {value = dense<7> : tensor<i32>} : () -> tensor<i32>
  %off = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.OneHot"(%at, %depth, %on, %off)
      : (tensor<2xi32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: @unique
// CHECK-NEXT: dense<[5, 3]>
// CHECK-NEXT: dense<[0, 1, 0]>
// CHECK-NEXT: return
func.func @unique() -> (tensor<?xi32>, tensor<3xi32>) {
  %x = "tf.Const"() {value = dense<[5, 3, 5]> : tensor<3xi32>} : () -> tensor<3xi32>
  %values, %classes = "tf.Unique"(%x) : (tensor<3xi32>) -> (tensor<?xi32>, tensor<3xi32>)
  return %values, %classes : tensor<?xi32>, tensor<3xi32>
}

// CHECK-LABEL: @range_is_counted_in_double_precision
// CHECK-NEXT: dense<[{{.*}}, 6.99999904]> : tensor<11xf32>
// CHECK-NEXT: return
func.func @range_is_counted_in_double_precision() -> tensor<?xf32> {
  %start = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %limit = "tf.Const"() {value = dense<7.0> : tensor<f32>} : () -> tensor<f32>
  %by = "tf.Const"() {value = dense<0.7> : tensor<f32>} : () -> tensor<f32>
  %r = "tf.Range"(%start, %limit, %by) : (tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @gradient_axes
// CHECK-NEXT: dense<[0, 2]>
// CHECK-NEXT: dense<1>
// CHECK-NEXT: return
func.func @gradient_axes() -> (tensor<?xi32>, tensor<?xi32>) {
  %a = "tf.Const"() {value = dense<[4, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %b = "tf.Const"() {value = dense<[2, 1, 3]> : tensor<3xi32>} : () -> tensor<3xi32>
  %forA, %forB = "tf.BroadcastGradientArgs"(%a, %b)
      : (tensor<2xi32>, tensor<3xi32>) -> (tensor<?xi32>, tensor<?xi32>)
  return %forA, %forB : tensor<?xi32>, tensor<?xi32>
}

// CHECK-LABEL: @offsets_of_parts
// CHECK-NEXT: dense<0>
// CHECK-NEXT: dense<[0, 5]>
// CHECK-NEXT: return
func.func @offsets_of_parts() -> (tensor<2xi32>, tensor<2xi32>) {
  %axis = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %a = "tf.Const"() {value = dense<[2, 5]> : tensor<2xi32>} : () -> tensor<2xi32>
  %b = "tf.Const"() {value = dense<[2, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %first, %second = "tf.ConcatOffset"(%axis, %a, %b)
      : (tensor<i32>, tensor<2xi32>, tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>)
  return %first, %second : tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: @same_padding_is_longer_at_the_end
// CHECK-NEXT: dense<{{\[+}}2.000000e+00], [2.000000e+00], [1.000000e+00]
// CHECK-NEXT: return
func.func @same_padding_is_longer_at_the_end() -> tensor<1x1x3x1xf32> {
  %x = "tf.Const"() {value = dense<1.0> : tensor<1x1x3x1xf32>} : () -> tensor<1x1x3x1xf32>
  %filter = "tf.Const"() {value = dense<1.0> : tensor<1x2x1x1xf32>} : () -> tensor<1x2x1x1xf32>
  %r = "tf.Conv2D"(%x, %filter) {padding = "SAME", strides = [1, 1, 1, 1]}
      : (tensor<1x1x3x1xf32>, tensor<1x2x1x1xf32>) -> tensor<1x1x3x1xf32>
  return %r : tensor<1x1x3x1xf32>
}

// CHECK-LABEL: @fake_quantization
// CHECK-NEXT: dense<[-1.000000e+00, 1.000000e+00]>
// CHECK-NEXT: return
func.func @fake_quantization() -> tensor<2xf32> {
  %x = "tf.Const"() {value = dense<[-9.0, 1.2]> : tensor<2xf32>} : () -> tensor<2xf32>
  %r = "tf.FakeQuantWithMinMaxArgs"(%x) {min = -1.0 : f32, max = 2.0 : f32, num_bits = 2}
      : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @exactly_eight_kibibytes
// CHECK-NEXT: dense<1> : tensor<8192xi8>
// CHECK-NEXT: return
func.func @exactly_eight_kibibytes() -> tensor<8192xi8> {
  %x = "tf.Const"() {value = dense<1> : tensor<i8>} : () -> tensor<i8>
  %shape = "tf.Const"() {value = dense<8192> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tf.BroadcastTo"(%x, %shape) : (tensor<i8>, tensor<1xi32>) -> tensor<8192xi8>
  return %r : tensor<8192xi8>
}

// CHECK-LABEL: @exactly_twice_the_operands
// CHECK-NEXT: dense<1> : tensor<18000xi8>
// CHECK-NEXT: return
func.func @exactly_twice_the_operands() -> tensor<18000xi8> {
  %x = "tf.Const"() {value = dense<1> : tensor<9000xi8>} : () -> tensor<9000xi8>
  %twice = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tf.Tile"(%x, %twice) : (tensor<9000xi8>, tensor<1xi32>) -> tensor<18000xi8>
  return %r : tensor<18000xi8>
}
