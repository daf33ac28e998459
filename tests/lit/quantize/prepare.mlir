// RUN: passwalk opt %s --pass-pipeline='quant-prepare-quantize{post-training-quantize=true enable-per-channel-quantization=true}' | FileCheck %s
// RUN: passwalk opt %s --pass-pipeline=quant-prepare-quantize | FileCheck %s --check-prefix=TRAINED

// CHECK-LABEL: func.func @main
// CHECK-DAG: "quantfork.qcast"(%arg0) {volatile} {{.*}}i8:f32, 0.0156862745{{[0-9]*}}:-64>>
// CHECK-DAG: -> tensor<1x1x1x2x!quant.uniform<i8<-127:127>:f32:3, {1.000000e+00,2.000000e+00}>>
// CHECK-DAG: -> tensor<2x!quant.uniform<i32:f32:0, {0.0156862745{{[0-9]*}},0.031372549{{[0-9]*}}}>>
// CHECK: %[[POOL:.*]] = "tf.MaxPool"
// CHECK-NEXT: "quantfork.qcast"(%[[POOL]]) {volatile} {{.*}}i8:f32, 2.000000e+00:-128>>

// TRAINED-LABEL: func.func @main
// TRAINED-NOT: qcast
// TRAINED-LABEL: func.func @pixels
// TRAINED-NEXT: "quantfork.qcast"(%arg0) : {{.*}}i8:f32, 1.000000e+00:-128>>
!image = tensor<1x2x2x1xf32>
!maps = tensor<1x2x2x2xf32>
func.func @main(%x: !image) -> !maps {
  %w = "tf.Const"() {value = dense<[[[[127.0, -254.0]]]]> : tensor<1x1x1x2xf32>} : () -> tensor<1x1x1x2xf32>
  %b = "tf.Const"() {value = dense<[0.25, 1.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %in = "quantfork.stats"(%x) {layerStats = dense<[-1.0, 3.0]> : tensor<2xf32>} : (!image) -> !image
  %y = "tf.PartitionedCall"(%in, %w, %b) {f = @composite_conv2d_with_bias_fn_1, _tfl_quant_trait = "fully_quantizable"}
      : (!image, tensor<1x1x1x2xf32>, tensor<2xf32>) -> !maps
  %out = "quantfork.stats"(%y) {layerStats = dense<[5.0, 510.0]> : tensor<2xf32>} : (!maps) -> !maps
  %pool = "tf.MaxPool"(%out) {ksize = [1, 1, 1, 1], strides = [1, 1, 1, 1], padding = "SAME"} : (!maps) -> !maps
  %end = "quantfork.stats"(%pool) {layerStats = dense<[100.0, 200.0]> : tensor<2xf32>} : (!maps) -> !maps
  return %end : !maps
}
func.func private @composite_conv2d_with_bias_fn_1(!image, tensor<1x1x1x2xf32>, tensor<2xf32>) -> !maps

func.func @pixels(%x: !image) -> !image {
  return %x : !image
}
