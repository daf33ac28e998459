// A frozen model gets the casts that it would get without its copies of constants.
// RUN: env PASSWALK_VERIFY_STEPS=1 passwalk repl %s -c 'quantize; export %t.mlir'
// RUN: FileCheck %s --implicit-check-not=tf.Identity < %t.mlir
// RUN: passwalk check %s --pass-pipeline quant-expose-weights | FileCheck %s --check-prefix=SAME
// SAME: same results

// CHECK-LABEL: func.func @main
// CHECK-DAG: "quantfork.qcast"{{.*}} -> tensor<5x2x!quant.uniform<i8<-127:127>:f32
// CHECK-DAG: "quantfork.qcast"{{.*}} -> tensor<1x1x2x3x!quant.uniform<i8<-127:127>:f32
// CHECK-DAG: "quantfork.qcast"{{.*}} -> tensor<3x!quant.uniform<i32:f32
// CHECK-DAG: "quantfork.qcast"{{.*}} -> tensor<3x4x!quant.uniform<i8<-127:127>:f32
// CHECK-DAG: "quantfork.qcast"{{.*}} -> tensor<4x!quant.uniform<i32:f32
// CHECK-DAG: "quantfork.qcast"{{.*}} -> tensor<4x6x!quant.uniform<i8<-127:127>:f32
// CHECK-DAG: "quantfork.qcast"{{.*}} -> tensor<6x!quant.uniform<i32:f32
func.func @main(%image: tensor<1x1x1x2xf32>, %given: tensor<6xf32>) -> (tensor<1x6xf32>, tensor<1x2xf32>) {
  %filter = "tf.Const"() {value = dense<[[[[0.5, -1.0, 0.25], [2.0, 0.1, -0.7]]]]> : tensor<1x1x2x3xf32>} : () -> tensor<1x1x2x3xf32>
  %once = "tf.Identity"(%filter) : (tensor<1x1x2x3xf32>) -> tensor<1x1x2x3xf32>
  %twice = "tf.Identity"(%once) : (tensor<1x1x2x3xf32>) -> tensor<1x1x2x3xf32>
  %convolved = "tf.Conv2D"(%image, %twice) {strides = [1, 1, 1, 1], padding = "SAME"} : (tensor<1x1x1x2xf32>, tensor<1x1x2x3xf32>) -> tensor<1x1x1x3xf32>
  // Keras reshapes the bias of a convolution.
  %stored = "tf.Const"() {value = dense<[[0.1, 0.2, -0.3]]> : tensor<1x3xf32>} : () -> tensor<1x3xf32>
  %read = "tf.Identity"(%stored) : (tensor<1x3xf32>) -> tensor<1x3xf32>
  %squeezed = "tf.Squeeze"(%read) : (tensor<1x3xf32>) -> tensor<3xf32>
  %biased = "tf.BiasAdd"(%convolved, %squeezed) : (tensor<1x1x1x3xf32>, tensor<3xf32>) -> tensor<1x1x1x3xf32>
  %flat = "tf.Squeeze"(%biased) {squeeze_dims = [1, 2]} : (tensor<1x1x1x3xf32>) -> tensor<1x3xf32>

  %w = "tf.Const"() {value = dense<0.75> : tensor<3x4xf32>} : () -> tensor<3x4xf32>
  %b = "tf.Const"() {value = dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>} : () -> tensor<4xf32>
  %both:2 = "tf.IdentityN"(%w, %b) : (tensor<3x4xf32>, tensor<4xf32>) -> (tensor<3x4xf32>, tensor<4xf32>)
  %product = "tf.MatMul"(%flat, %both#0) : (tensor<1x3xf32>, tensor<3x4xf32>) -> tensor<1x4xf32>
  %hidden = "tf.BiasAdd"(%product, %both#1) : (tensor<1x4xf32>, tensor<4xf32>) -> tensor<1x4xf32>

  // A bias has 32 bits even if it is no constant.
  %v = "tf.Const"() {value = dense<-0.5> : tensor<4x6xf32>} : () -> tensor<4x6xf32>
  %kernel = "tf.Identity"(%v) : (tensor<4x6xf32>) -> tensor<4x6xf32>
  %last = "tf.MatMul"(%hidden, %kernel) : (tensor<1x4xf32>, tensor<4x6xf32>) -> tensor<1x6xf32>
  %y = "tf.BiasAdd"(%last, %given) : (tensor<1x6xf32>, tensor<6xf32>) -> tensor<1x6xf32>

  %table = "tf.Const"() {value = dense<1.5> : tensor<5x2xf32>} : () -> tensor<5x2xf32>
  %rows = "tf.Identity"(%table) : (tensor<5x2xf32>) -> tensor<5x2xf32>
  %axis = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %best = "tf.ArgMax"(%hidden, %axis) : (tensor<1x4xf32>, tensor<i32>) -> tensor<1xi32>
  %row = "tf.GatherV2"(%rows, %best, %zero) : (tensor<5x2xf32>, tensor<1xi32>, tensor<i32>) -> tensor<1x2xf32>
  return %y, %row : tensor<1x6xf32>, tensor<1x2xf32>
}
