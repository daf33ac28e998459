// What canonicalize does from traits and effects alone, and to tf_device's regions.
// RUN: passwalk opt %s --canonicalize | FileCheck %s
// RUN: env PASSWALK_VERIFY_STEPS=1 passwalk trace %s --pass-pipeline canonicalize | FileCheck %s --check-prefix=STEP

// CHECK-LABEL: @unused_ops
// CHECK-NEXT: "tf.AssignVariableOp"
// CHECK-NEXT: "tf.NotInTheTable"
// CHECK-NEXT: return
func.func @unused_ops(%x: tensor<f32>, %v: tensor<!tf_type.resource>) {
  %pure = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
  %read = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  %unknown = "tf.NotInTheTable"() : () -> tensor<f32>
  return
}

// STEP-DAG: constant-to-the-right
// CHECK-LABEL: @commutative
// CHECK: "tf.Mul"(%arg0, %cst)
func.func @commutative(%x: tensor<f32>) -> tensor<f32> {
  %three = "tf.Const"() {value = dense<3.0> : tensor<f32>} : () -> tensor<f32>
  %r = "tf.Mul"(%three, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// STEP-DAG: cancel-pair
// STEP-DAG: drop-repeat
// CHECK-LABEL: @repetition
// CHECK-NEXT: %[[ABS:.*]] = "tf.Abs"(%arg0)
// CHECK-NEXT: return %[[ABS]]
func.func @repetition(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Neg"(%0) : (tensor<f32>) -> tensor<f32>
  %2 = "tf.Abs"(%1) : (tensor<f32>) -> tensor<f32>
  %3 = "tf.Abs"(%2) : (tensor<f32>) -> tensor<f32>
  return %3 : tensor<f32>
}

// STEP-DAG: drop-empty-launch
// CHECK-LABEL: @empty_launch
// CHECK-NEXT: return %arg0
func.func @empty_launch(%x: tensor<f32>) -> tensor<f32> {
  %r = "tf_device.launch"() ({ tf_device.return %x : tensor<f32> }) {device = "CPU"} : () -> tensor<f32>
  return %r : tensor<f32>
}

// STEP-DAG: bypass-cluster
// CHECK-LABEL: @string_through_cluster
// CHECK-NEXT: %[[R:.*]] = "tf_device.cluster"
// CHECK: return %arg0, %[[R]]
func.func @string_through_cluster(%s: tensor<!tf_type.string>) -> (tensor<!tf_type.string>, tensor<f32>) {
  %r:2 = "tf_device.cluster"() ({
    %0 = "tf.Work"() : () -> tensor<f32>
    tf_device.return %s, %0 : tensor<!tf_type.string>, tensor<f32>
  }) : () -> (tensor<!tf_type.string>, tensor<f32>)
  return %r#0, %r#1 : tensor<!tf_type.string>, tensor<f32>
}
