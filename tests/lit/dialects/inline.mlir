// RUN: passwalk opt %s --inline='default-pipeline=' | FileCheck %s

func.func private @callee(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = "tf.Sin"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @casts_a_looser_operand
// CHECK-NEXT: %[[CAST:.*]] = "tf.Cast"(%arg0) {{.*}} -> tensor<2xf32>
// CHECK-NEXT: "tf.Sin"(%[[CAST]])
func.func @casts_a_looser_operand(%x: tensor<*xf32>) -> tensor<2xf32> {
  %r = "tf.PartitionedCall"(%x) {f = @callee} : (tensor<*xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @keeps_a_call_that_no_cast_can_mend
// CHECK-NEXT: "tf.PartitionedCall"
func.func @keeps_a_call_that_no_cast_can_mend(%x: tensor<3xf32>) -> tensor<2xf32> {
  %r = "tf.PartitionedCall"(%x) {f = @callee} : (tensor<3xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
