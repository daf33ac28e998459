// Spellings that jaxlib does not print, or cannot read.
// RUN: passwalk opt %s | FileCheck %s

// CHECK-LABEL: @older
// CHECK-SAME: tensor<?xf32, #stablehlo.bounds<8>>
func.func @older(%bounded: tensor<?xf32, #stablehlo.type_extensions<bounds = [8]>>, %x: tensor<1x4x1xf32>) {
  // CHECK: stablehlo.add %arg1, %arg1 : tensor<1x4x1xf32>
  %0 = stablehlo.add %x, %x : (tensor<1x4x1xf32>, tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  // CHECK: dim_numbers = [b, 0, f]x[i, 0, o]->[b, 0, f]
  %1 = "stablehlo.convolution"(%x, %x) {batch_group_count = 1, feature_group_count = 1, dimension_numbers = #stablehlo.conv<raw
      input_batch_dimension = 0, input_feature_dimension = 2, input_spatial_dimensions = [1],
      kernel_input_feature_dimension = 0, kernel_output_feature_dimension = 2, kernel_spatial_dimensions = [1],
      output_batch_dimension = 0, output_feature_dimension = 2, output_spatial_dimensions = [1]>}
      : (tensor<1x4x1xf32>, tensor<1x4x1xf32>) -> tensor<1x1x1xf32>
  return
}

// CHECK-LABEL: @slice_of_scalar
func.func @slice_of_scalar(%x: tensor<f32>) {
  // CHECK: stablehlo.dynamic_slice %arg0, sizes = []
  %0 = stablehlo.dynamic_slice %x, , sizes = [] : (tensor<f32>) -> tensor<f32>
  return
}

!quantized = tensor<2x!quant.uniform<i8:f32, 0.5:3>>

// CHECK-LABEL: @quantized
func.func @quantized() {
  // CHECK: stablehlo.constant() <{value = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform
  %0 = stablehlo.constant() <{value = dense<[1, 2]> : tensor<2xi8>}> : () -> !quantized
  // CHECK: stablehlo.uniform_dequantize
  %1 = stablehlo.uniform_dequantize %0 : (!quantized) -> tensor<2xf32>
  // CHECK: stablehlo.uniform_quantize
  %2 = stablehlo.uniform_quantize %1 : (tensor<2xf32>) -> !quantized
  return
}
