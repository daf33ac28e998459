// RUN: rm -rf %t && python3 %S/Inputs/arrays.py %t && cd %t

// A batch, a stack, doubles and a folder all hold the same three samples.
// RUN: passwalk repl %s -c 'calibrate batch.npy; print' | FileCheck %s
// RUN: passwalk repl %s -c 'calibrate stack.npy; print' | FileCheck %s
// RUN: passwalk repl %s -c 'calibrate doubles.npy; print' | FileCheck %s
// RUN: passwalk repl %s -c 'calibrate mes données, v1; print' | FileCheck %s
// RUN: passwalk repl %s -c 'calibrate one.npy batch.npy; back; run quant-calibrate{file=batch.npy}; print' | FileCheck %s
// CHECK: quant-calibrate  1 step
// CHECK: id = "whole", max = 9.000000e+00 : f32, min = -1.000000e+00 : f32
// CHECK: id = "mean"}> {max = 5.000000e+00 : f32, min = 0.000000e+00 : f32

// RUN: passwalk repl %s -c 'calibrate holes.npy; print' | FileCheck %s --check-prefix=FINITE
// FINITE: id = "whole", max = 2.000000e+00 : f32, min = -1.000000e+00 : f32

// RUN: passwalk trace %s --pass-pipeline=quant-calibrate | FileCheck %s --check-prefix=SEEDED
// SEEDED: Ran the model on 16 seeded inputs

// A saved walk holds the ranges, and needs the samples no more.
// RUN: cp batch.npy gone.npy && passwalk repl %s -c 'calibrate gone.npy; save walk.passwalk' && rm gone.npy
// RUN: passwalk repl walk.passwalk -c 'goto 1; print' | FileCheck %s --check-prefix=SAVED
// SAVED: max = 9.000000e+00

// RUN: not passwalk repl %s -c 'calibrate wide.npy' 2>&1 | FileCheck %s --check-prefix=WIDE
// WIDE: calibrate.mlir:{{.*}} wide.npy: it holds 1x3xf32, which is neither a tensor<1x2xf32> nor a stack of them
// RUN: not passwalk repl %s -c 'calibrate whole.npy' 2>&1 | grep 'it holds 1x2xi32'
// RUN: not passwalk repl %s -c 'calibrate none.npy' 2>&1 | grep 'cannot read none.npy: No such file'
// RUN: not passwalk repl %s -c 'calibrate /dev/zero' 2>&1 | grep 'cannot read /dev/zero'
// RUN: not passwalk repl %s -c 'calibrate empty' 2>&1 | grep 'the folder empty holds no .npy file'
// RUN: not passwalk repl %s -c 'calibrate %s' 2>&1 | grep 'calibrate.mlir: it is no'
// RUN: not passwalk repl %s -c 'run quant-calibrate{function=other}' 2>&1 | grep "no function 'other'"
// RUN: not passwalk repl %{samples}/cnn.mlir -c calibrate 2>&1 | grep 'there is no tf.CustomAggregator to calibrate'

func.func @main(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %a:4 = "tf.CustomAggregator"(%x) {id = "whole", calibration_method = 1 : i32}
      : (tensor<1x2xf32>) -> (tensor<1x2xf32>, tensor<f32>, tensor<f32>, tensor<0xi64>)
  %b:4 = "tf.CustomAggregator"(%a#0) <{id = "mean", calibration_method = 2 : i32}>
      : (tensor<1x2xf32>) -> (tensor<1x2xf32>, tensor<f32>, tensor<f32>, tensor<0xi64>)
  return %b#0 : tensor<1x2xf32>
}
