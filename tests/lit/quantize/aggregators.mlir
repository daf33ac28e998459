// RUN: passwalk opt %s --pass-pipeline='quant-insert-custom-aggregation-ops{test-case=HISTOGRAM_PERCENTILE}' -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: passwalk opt %t.mlir --pass-pipeline='stablehlo-insert-calibration-statistics-saver{calibration-data-dir=out aggregator-ops-to-ignore=composite_matmul_fn_1_calibration_method_3}' | FileCheck %s --check-prefix=SAVER
// RUN: passwalk opt %t.mlir --pass-pipeline=quant-convert-tf-custom-aggregator-op-to-quant-stats | FileCheck %s --check-prefix=EMPTY
// RUN: passwalk check %t.mlir --pass-pipeline=stablehlo-insert-calibration-statistics-saver | FileCheck %s --check-prefix=SAME

// CHECK-LABEL: func.func private @layer
// CHECK: %[[IN:.*]]:4 = "tf.CustomAggregator"(%arg0) {calibration_method = 3 : i32, id = "composite_matmul_fn_1_arg_0_calibration_method_3", max_percentile = 9.999900e+01 : f32, min_percentile = 1.000000e-03 : f32, num_bins = 512 : i32} {{.*}} tensor<512xi64>)
// CHECK-NEXT: %[[Y:.*]] = "tf.PartitionedCall"(%[[IN]]#0, %cst)
// CHECK-NEXT: %[[OUT:.*]]:4 = "tf.CustomAggregator"(%[[Y]]) {{.*}} id = "composite_matmul_fn_1_calibration_method_3"
// CHECK-NEXT: return %[[OUT]]#0

// SAVER: "tf.If"{{.*}} is_stateless = false
// SAVER: "tf.CalibrationStatisticsSaver"(%0#1, %0#2, %0#3) {calibration_methods = [3 : i32], ids = ["composite_matmul_fn_1_arg_0_calibration_method_3"], output_file_path = "out/layer_0.pb"}
// SAVER-NEXT: return
// EMPTY-NOT: {{CustomAggregator|quantfork}}
// SAME: same results
func.func @main(%on: tensor<i1>, %x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %y = "tf.If"(%on, %x) {then_branch = @layer, else_branch = @layer, is_stateless = true}
      : (tensor<i1>, tensor<1x2xf32>) -> tensor<1x2xf32>
  return %y : tensor<1x2xf32>
}
func.func private @layer(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %w = "tf.Const"() {value = dense<0.5> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
  %y = "tf.PartitionedCall"(%x, %w) {f = @composite_matmul_fn_1, _tfl_quant_trait = "fully_quantizable"}
      : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  return %y : tensor<1x2xf32>
}
func.func private @composite_matmul_fn_1(%x: tensor<1x2xf32>, %w: tensor<2x2xf32>) -> tensor<1x2xf32> {
  %y = "tf.MatMul"(%x, %w) : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  return %y : tensor<1x2xf32>
}
