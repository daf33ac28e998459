// 400,000 numbers lie evenly from 0 to 1, and one is 10. Ending at r costs 400,000 (r/255)²/12 for
// rounding and (10 - r)² for clipping, which is least at r = 6.6.
// RUN: rm -rf %t && python3 %S/Inputs/arrays.py %t && cd %t
// RUN: passwalk trace %s --pass-pipeline='quant-calibrate{file=outlier.npy}' | FileCheck %s
// CHECK: %x ranges from 0 to 10; %a#0 ranges from 0 to 1.02; %b#0 ranges from 0 to 6.6{{[0-9]?}}; %c#0 ranges from 0 to 6.6{{[0-9]?}}; %d#0 ranges from 3.4 to 6.6.

// With two inputs, files go to them in turn.
// RUN: passwalk trace %s --pass-pipeline='quant-calibrate{function=pair file=one.npy,one.npy,batch.npy,stack.npy}' | grep '4 samples of 4 files'
// RUN: not passwalk trace %s --pass-pipeline='quant-calibrate{function=pair file=one.npy}' 2>&1 | grep 'takes 2 inputs, each from a file of its own, but got 1 file'
// RUN: not passwalk trace %s --pass-pipeline='quant-calibrate{function=pair file=one.npy,batch.npy}' 2>&1 | grep 'it holds 3 samples, but one.npy holds 1'

!t = tensor<1x?xf32>
func.func @main(%x: !t) -> !t {
  %a:4 = "tf.CustomAggregator"(%x) {calibration_method = 1 : i32} : (!t) -> (!t, tensor<f32>, tensor<f32>, tensor<0xi64>)
  %b:4 = "tf.CustomAggregator"(%a#0) {calibration_method = 3 : i32, min_percentile = 0.001 : f32, max_percentile = 99.999 : f32}
      : (!t) -> (!t, tensor<f32>, tensor<f32>, tensor<0xi64>)
  %c:4 = "tf.CustomAggregator"(%b#0) {calibration_method = 4 : i32} : (!t) -> (!t, tensor<f32>, tensor<f32>, tensor<0xi64>)
  %d:4 = "tf.CustomAggregator"(%c#0) {calibration_method = 5 : i32} : (!t) -> (!t, tensor<f32>, tensor<f32>, tensor<0xi64>)
  %e:4 = "tf.CustomAggregator"(%d#0) {calibration_method = 6 : i32} : (!t) -> (!t, tensor<f32>, tensor<f32>, tensor<0xi64>)
  return %e#0 : !t
}

func.func @pair(%x: tensor<1x2xf32>, %y: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %a:4 = "tf.CustomAggregator"(%y) : (tensor<1x2xf32>) -> (tensor<1x2xf32>, tensor<f32>, tensor<f32>, tensor<0xi64>)
  return %a#0 : tensor<1x2xf32>
}
