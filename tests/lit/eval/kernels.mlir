// RUN: %{eval} %s einsum '<f4:2x2:1,2,3,4' | FileCheck %s --check-prefix=EINSUM
// RUN: %{eval} %s einsum '<f4:2x2:1,2,3,4' --pass-pipeline=tf-legalize-to-stablehlo | FileCheck %s --check-prefix=EINSUM
// EINSUM: out0: f4 () 5
// EINSUM-NEXT: out1: f4 (2, 2) 7 15 10 22
func.func @einsum(%x: tensor<2x2xf32>) -> (tensor<f32>, tensor<2x2xf32>) {
  %0 = "tf.Einsum"(%x) <{equation = "ii->"}> : (tensor<2x2xf32>) -> tensor<f32>
  %1 = "tf.Einsum"(%x, %x) <{equation = "...j,jk->k..."}> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0, %1 : tensor<f32>, tensor<2x2xf32>
}

// The filter [1, 2] over [1, 5, 3] gives two results, whose gradients are 1 and 10.
// RUN: %{eval} %s gradients '<f4:1x1x3x1:1,5,3' '<f4:1x2x1x1:1,2' '<f4:1x1x2x1:1,10' | FileCheck %s --check-prefix=GRADIENTS
// RUN: %{eval} %s gradients '<f4:1x1x3x1:1,5,3' '<f4:1x2x1x1:1,2' '<f4:1x1x2x1:1,10' --pass-pipeline=tf-legalize-to-stablehlo | FileCheck %s --check-prefix=GRADIENTS
// GRADIENTS: out0: f4 (1, 1, 3, 1) 1 12 20
// GRADIENTS-NEXT: out1: f4 (1, 2, 1, 1) 51 35
// GRADIENTS-NEXT: out2: f4 (1, 1, 3, 1) 0 11 0
// GRADIENTS-NEXT: out3: f4 (1, 1, 3, 1) 0.5 5.5 5
!images = tensor<1x1x3x1xf32>
!filter = tensor<1x2x1x1xf32>
!results = tensor<1x1x2x1xf32>
func.func @gradients(%x: !images, %k: !filter, %g: !results) -> (!images, !filter, !images, !images) {
  %xs = "tf.Shape"(%x) : (!images) -> tensor<4xi32>
  %ks = "tf.Shape"(%k) : (!filter) -> tensor<4xi32>
  %0 = "tf.Conv2DBackpropInput"(%xs, %k, %g) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<4xi32>, !filter, !results) -> !images
  %1 = "tf.Conv2DBackpropFilter"(%x, %ks, %g) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (!images, tensor<4xi32>, !results) -> !filter
  %2 = "tf.MaxPoolGrad"(%x, %g, %g) <{ksize = [1, 1, 2, 1], padding = "VALID", strides = [1, 1, 1, 1]}> : (!images, !results, !results) -> !images
  %3 = "tf.AvgPoolGrad"(%xs, %g) <{ksize = [1, 1, 2, 1], padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<4xi32>, !results) -> !images
  return %0, %1, %2, %3 : !images, !filter, !images, !images
}

// RUN: %{eval} %s linear '<f4:2x2:4,2,2,10' | FileCheck %s --check-prefix=LINEAR
// LINEAR: out0: f4 (2, 2) 2 0 1 3
// LINEAR-NEXT: out1: f4 (2, 2) 2 1 0 3
// LINEAR-NEXT: out2: f4 (2, 2) 6 2 12 -8
func.func @linear(%x: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) {
  %0 = stablehlo.cholesky %x, lower = true : tensor<2x2xf32>
  %1 = "stablehlo.triangular_solve"(%0, %x) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose NO_TRANSPOSE>, unit_diagonal = false}> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %2 = stablehlo.fft %x, type = RFFT, length = [2] : (tensor<2x2xf32>) -> tensor<2x2xcomplex<f32>>
  %3 = stablehlo.real %2 : (tensor<2x2xcomplex<f32>>) -> tensor<2x2xf32>
  return %0, %1, %3 : tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>
}

// RUN: %{eval} %s manual '<f4:4:1,2,3,4' | FileCheck %s --check-prefix=MANUAL
// MANUAL: out0: f4 (4,) 7 10 5 8
sdy.mesh @mesh = <["x"=2]>
func.func @manual(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = sdy.manual_computation(%x) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, [{"x"}]>] manual_axes={"x"} (%part: tensor<2xf32>) {
    %sum = "stablehlo.all_reduce"(%part) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, use_global_device_ids}> ({
    ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %1 = stablehlo.add %a, %b : tensor<f32>
      stablehlo.return %1 : tensor<f32>
    }) : (tensor<2xf32>) -> tensor<2xf32>
    %other = "stablehlo.collective_permute"(%part) <{source_target_pairs = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
    %2 = stablehlo.add %sum, %other : tensor<2xf32>
    sdy.return %2 : tensor<2xf32>
  } : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
