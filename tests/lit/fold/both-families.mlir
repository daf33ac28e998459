// `fold` runs a pass for each family of ops that the module has.
// RUN: passwalk trace %s --pass-pipeline fold | FileCheck %s

// CHECK: tf-constant-fold 1 step
// CHECK: stablehlo-constant-fold 1 step
func.func @main() -> tensor<f32> {
  %two = "tf.Const"() {value = dense<2.0> : tensor<f32>} : () -> tensor<f32>
  %four = "tf.Square"(%two) : (tensor<f32>) -> tensor<f32>
  %root = stablehlo.sqrt %four : tensor<f32>
  return %root : tensor<f32>
}
