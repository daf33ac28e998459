// The printed form is checked; it must also read back, and survive generic form and bytecode.
// RUN: passwalk opt %s -o %t.mlir && FileCheck %s < %t.mlir
// RUN: passwalk opt %t.mlir | diff %t.mlir -
// RUN: passwalk opt %s --mlir-print-op-generic --mlir-print-debuginfo | passwalk opt | diff %t.mlir -
// RUN: passwalk opt %s --emit-bytecode | passwalk opt | diff %t.mlir -

// CHECK-LABEL: @types
// CHECK-SAME: tensor<2x!tf_type.string>, tensor<*x!tf_type.resource>, tensor<!tf_type.resource<tensor<4xf32>>>
// CHECK-SAME: tensor<!tf_type.variant<tensor<?xf32>, tensor<i32>>>, tensor<4x!tf_type.halfref>, tensor<!tf_type.quint16>
func.func private @types(tensor<2x!tf_type.string>, tensor<*x!tf_type.resource>,
    tensor<!tf_type.resource<tensor<4xf32>>>, tensor<!tf_type.variant<tensor<?xf32>, tensor<i32>>>,
    tensor<4x!tf_type.halfref>, tensor<!tf_type.quint16>)

// CHECK-LABEL: @attributes
// CHECK-SAME: a = [#tf_type.shape<>, #tf_type.shape<2x?>, #tf_type.shape<*>]
// CHECK-SAME: b = #tf_type.func<@types, {key = 1 : i64}>
// CHECK-SAME: c = #tf_type.gpu_device_metadata<cc_major = 7, cc_minor = 0>
// CHECK-SAME: d = #tf_type<tensor_proto : "0x74660A"> : tensor<4xf32>
// CHECK-SAME: e = #tf_type.placeholder<"T">
func.func private @attributes() attributes {
  a = [#tf_type.shape<>, #tf_type.shape<2x?>, #tf_type.shape<*>],
  b = #tf_type.func<@types, {key = 1}>,
  c = #tf_type.gpu_device_metadata<cc_major = 7, cc_minor = 0>,
  d = #tf_type<tensor_proto : "0x74660A"> : tensor<4xf32>,
  e = #tf_type.placeholder<"T">
}

// CHECK-LABEL: @inherent_attributes
func.func @inherent_attributes(%x: tensor<2x2xf32>) {
  // CHECK-NEXT: "tf.MatMul"(%arg0, %arg0) <{transpose_a = true}> {T = f32, device = ""}
  %0 = "tf.MatMul"(%x, %x) {T = f32, device = "", transpose_a = true}
      : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  // CHECK-NEXT: "tf.VarHandleOp"() <{container = "", shared_name = "v"}>
  %1 = "tf.VarHandleOp"() {shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  // CHECK-NEXT: "tf.NotInTheTable"(%arg0) {axis = 1 : i64}
  "tf.NotInTheTable"(%x) {axis = 1} : (tensor<2x2xf32>) -> ()
  return
}

// CHECK-LABEL: @result_names
// CHECK-NEXT: %cst = "tf.Const"
// CHECK-NEXT: %values, %indices = "tf.TopKV2"
func.func @result_names(%x: tensor<8xf32>) {
  %k = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %top:2 = "tf.TopKV2"(%x, %k) : (tensor<8xf32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
  return
}

// CHECK-LABEL: @operand_segments
// CHECK-NEXT: "tf.BatchFunction"({{.*}}) <{{.*}}operandSegmentSizes = array<i32: 1, 2>}>
func.func @operand_segments(%x: tensor<f32>) {
  %0 = "tf.BatchFunction"(%x, %x, %x) {f = @types, batch_timeout_micros = 1, max_batch_size = 2,
      num_batch_threads = 1, operandSegmentSizes = array<i32: 1, 2>}
      : (tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// A reference stands for its element type, and what is not known breaks no rule.
// CHECK-LABEL: @loose_types
// CHECK-NEXT: "tf.AddV2"
// CHECK-NEXT: "tf.Reshape"
func.func @loose_types(%ref: tensor<2x!tf_type.f32ref>, %any: tensor<*xf32>, %shape: tensor<?xi32>) {
  %0 = "tf.AddV2"(%ref, %any) : (tensor<2x!tf_type.f32ref>, tensor<*xf32>) -> tensor<?xf32>
  %1 = "tf.Reshape"(%0, %shape) : (tensor<?xf32>, tensor<?xi32>) -> tensor<3x5xf32>
  return
}

// CHECK-LABEL: @region_control_flow
// CHECK: "tf.WhileRegion"(%arg0) <{is_stateless = true}>
// CHECK: "tf.IfRegion"(%arg1) <{is_stateless = true}>
func.func @region_control_flow(%x: tensor<f32>, %p: tensor<i1>) {
  %0 = "tf.WhileRegion"(%x) ({
  ^bb0(%carried: tensor<f32>):
    "tf.Yield"(%p) : (tensor<i1>) -> ()
  }, {
  ^bb0(%carried: tensor<f32>):
    %1 = "tf.IfRegion"(%p) ({
      "tf.Yield"(%carried) : (tensor<f32>) -> ()
    }, {
      "tf.Yield"(%x) : (tensor<f32>) -> ()
    }) {is_stateless = true} : (tensor<i1>) -> tensor<f32>
    "tf.Yield"(%1) : (tensor<f32>) -> ()
  }) {is_stateless = true} : (tensor<f32>) -> tensor<f32>
  return
}
