// RUN: passwalk opt %s --tf-legalize-to-stablehlo | FileCheck %s
// RUN: passwalk trace %s --pass-pipeline tf-legalize-to-stablehlo | FileCheck %s --check-prefix=WHY
// RUN: passwalk check %s --pass-pipeline tf-legalize-to-stablehlo | FileCheck %s --check-prefix=SAME
// SAME: same results on

// CHECK-LABEL: @layer
// CHECK-NEXT: %[[PRODUCT:.*]] = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [1]
// CHECK-NEXT: %[[BIAS:.*]] = stablehlo.broadcast_in_dim %arg2, dims = [1]
// CHECK-NEXT: %[[SUM:.*]] = stablehlo.add %[[PRODUCT]], %[[BIAS]]
// CHECK-NEXT: %[[FLAT:.*]] = stablehlo.reshape %[[SUM]]
// CHECK-NEXT: return %[[FLAT]]
// WHY: tf.MatMul %0 is stablehlo.dot_general.
// WHY: tf.AddV2 %1 takes 2 ops in StableHLO: broadcast_in_dim, add. StableHLO does not broadcast by itself.
// WHY: tf.Pack %3 works on sizes that are known
func.func @layer(%x: tensor<2x3xf32>, %w: tensor<4x3xf32>, %b: tensor<4xf32>) -> tensor<8xf32> {
  %0 = "tf.MatMul"(%x, %w) <{transpose_b = true}> : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
  %1 = "tf.AddV2"(%0, %b) : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<*xf32>
  %2 = "tf.Size"(%1) : (tensor<*xf32>) -> tensor<i32>
  %3 = "tf.Pack"(%2) : (tensor<i32>) -> tensor<1xi32>
  %4 = "tf.Reshape"(%1, %3) : (tensor<*xf32>, tensor<1xi32>) -> tensor<8xf32>
  return %4 : tensor<8xf32>
}

// CHECK-LABEL: @branches
// CHECK: "stablehlo.if"(%arg0)
// CHECK-NEXT: stablehlo.negate %arg1
func.func @branches(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.IfRegion"(%p) <{is_stateless = true}> ({
    %1 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    "tf.Yield"(%1) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }) : (tensor<i1>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: @kept
// CHECK-NEXT: tf.Neg
// CHECK-NEXT: tf.Sum
// CHECK-NEXT: tf.ReadVariableOp
// WHY: Did not lower tf.Neg %0: the shape of operand 0 is not static.
// WHY: Did not lower tf.Sum %1: operand 1 is no constant.
// WHY: Did not lower tf.ReadVariableOp %2: it has side effects
func.func @kept(%x: tensor<?xf32>, %y: tensor<2x2xf32>, %axis: tensor<i32>,
                %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<?xf32>, tensor<2xf32>, tensor<f32>) {
  %0 = "tf.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "tf.Sum"(%y, %axis) : (tensor<2x2xf32>, tensor<i32>) -> tensor<2xf32>
  %2 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  return %0, %1, %2 : tensor<?xf32>, tensor<2xf32>, tensor<f32>
}
