// A failing pass shows its error on the op, and the steps before it stay.

// RUN: bash -c 'passwalk trace %s --pass-pipeline canonicalize,tf-executor-to-functional-conversion,cse; echo status $?' 2>&1 \
// RUN:   | FileCheck %s

// CHECK:      failing-pass.mlir:[[@LINE+12]]:{{[0-9]+}}: error:
// CHECK-NEXT:   = tf_executor.Switch
// CHECK-NEXT:   ^
// CHECK:      {{^}}canonicalize {{.*}} step
// CHECK:        fold
// CHECK:      tf-executor-to-functional-conversion {{.*}} failed
// CHECK-NOT:  cse
// CHECK:      status 1
func.func @main(%x: tensor<f32>, %which: tensor<i1>) -> (tensor<f32>, i32) {
  %one = arith.constant 1 : i32
  %picked = tf_executor.graph {
    // The conversion has no functional form for this op.
    %no, %yes, %control = tf_executor.Switch %x, %which : tensor<f32>
    tf_executor.fetch %yes : tensor<f32>
  }
  %two = arith.addi %one, %one : i32
  return %picked, %two : tensor<f32>, i32
}
