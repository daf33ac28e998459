// RUN: passwalk opt %s --pass-pipeline=quant-quantize-weights | FileCheck %s
// RUN: passwalk opt %s --pass-pipeline=stablehlo-quantize-weight | FileCheck %s --check-prefix=HALF
// RUN: passwalk opt %s --pass-pipeline=quant-convert-fake-quant-to-qdq | FileCheck %s --check-prefix=FAKE
// RUN: passwalk opt %s --pass-pipeline=tfl-reduce-type-precision | FileCheck %s --check-prefix=FOUR
// RUN: passwalk opt %s --pass-pipeline=quant-preprocess-op | FileCheck %s --check-prefix=DEPTH

// CHECK-LABEL: func.func @product
// CHECK-DAG: %[[STORED:.*]] = "tf.Const"() <{value = dense<{{\[}}[127, -64], [13, 0]]> : tensor<2x2xi8>}>
// CHECK-DAG: "tf.Const"() <{value = dense<3.000000e+00> : tensor<2x2xf32>}>
// CHECK: "tf.Identity"(%[[STORED]])
// CHECK-NEXT: f = @[[NAME:composite_dequantize_uniform_*]]}
// CHECK: func.func private @[[NAME]](%arg0: tensor<*xi8>) -> tensor<*xf32>
// CHECK-NEXT: dense<2.000000e+00> : tensor<f32>
func.func @product(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %w = "tf.Const"() {value = dense<[[254.0, -127.0], [25.0, 0.9]]> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
  %other = "tf.Const"() {value = dense<3.0> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
  %same = "tf.Identity"(%w) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "tf.MatMul"(%x, %same) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %z = "tf.AddV2"(%y, %other) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %z : tensor<2x2xf32>
}

// HALF-LABEL: @halves
// HALF-NEXT: stablehlo.constant dense<[1.500000e+00, -6.550400e+04]> : tensor<2xf16>
// HALF-NEXT: stablehlo.convert
func.func @halves(%x: tensor<2xf32>) -> tensor<2xf32> {
  %w = stablehlo.constant dense<[1.5, -1.0e9]> : tensor<2xf32>
  %y = stablehlo.multiply %x, %w : tensor<2xf32>
  return %y : tensor<2xf32>
}

// FAKE-LABEL: @trained
// FAKE-NEXT: "quantfork.qcast"(%arg0) : {{.*}}<i8<-127:127>:f32, 5.000000e-01:-125>>
// FAKE-NEXT: quantfork.dcast
// FAKE-NEXT: num_bits = 4
func.func @trained(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = "tf.FakeQuantWithMinMaxArgs"(%x) {min = -1.0 : f32, max = 126.0 : f32, narrow_range = true} : (tensor<2xf32>) -> tensor<2xf32>
  %z = "tf.FakeQuantWithMinMaxArgs"(%y) {num_bits = 4} : (tensor<2xf32>) -> tensor<2xf32>
  return %z : tensor<2xf32>
}

// FOUR-LABEL: @tables
// FOUR-DAG: dense<[-8, 7]> : tensor<2xi4>
// FOUR-DAG: dense<[0, 8]> : tensor<2xi8>
// FOUR: "tfl.gather"{{.*}} -> tensor<1xi4>
func.func @tables(%index: tensor<1xi32>) -> (tensor<1xf32>, tensor<2xi8>) {
  %small = arith.constant dense<[-8, 7]> : tensor<2xi8>
  %large = arith.constant dense<[0, 8]> : tensor<2xi8>
  %row = "tfl.gather"(%small, %index) {axis = 0 : i32} : (tensor<2xi8>, tensor<1xi32>) -> tensor<1xi8>
  %y = "tfl.cast"(%row) : (tensor<1xi8>) -> tensor<1xf32>
  return %y, %large : tensor<1xf32>, tensor<2xi8>
}

// DEPTH-LABEL: @depthwise
// DEPTH-NEXT: arith.constant dense<{{.*}}1.000000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00]]]]> : tensor<1x1x1x4xf32>
func.func @depthwise(%x: tensor<1x1x1x2xf32>) -> tensor<*xf32> {
  %w = "tf.Const"() {value = dense<[[[[1.0, 2.0], [3.0, 4.0]]]]> : tensor<1x1x2x2xf32>} : () -> tensor<1x1x2x2xf32>
  %y = "tf.PartitionedCall"(%x, %w) {f = @composite_depthwise_conv2d_fn, _tfl_quant_trait = "fully_quantizable"}
      : (tensor<1x1x1x2xf32>, tensor<1x1x2x2xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}
// DEPTH: func.func private @composite_depthwise_conv2d_fn_0(%arg0: tensor<1x1x1x2xf32>, %arg1: tensor<1x1x1x4xf32>)
func.func private @composite_depthwise_conv2d_fn(%x: tensor<1x1x1x2xf32>, %w: tensor<1x1x2x2xf32>) -> tensor<*xf32> {
  %y = "tf.DepthwiseConv2dNative"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]}
      : (tensor<1x1x1x2xf32>, tensor<1x1x2x2xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}
