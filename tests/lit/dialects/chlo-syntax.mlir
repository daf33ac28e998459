// Each op is written as jaxlib 0.10.2 prints it. It is printed the same way, also after a trip
// through generic form or bytecode.
// RUN: grep -v '^ *//' %s > %t.written
// RUN: passwalk opt %s | grep . | diff -b %t.written -
// RUN: passwalk opt %s --mlir-print-op-generic | passwalk opt - | grep . | diff -b %t.written -
// RUN: passwalk opt %s --emit-bytecode | passwalk opt - | grep . | diff -b %t.written -
module {
  func.func @elementwise(%arg0: tensor<4xf32>, %arg1: tensor<4xi32>, %arg2: tensor<4xcomplex<f32>>) {
    %0 = chlo.acos %arg0 : tensor<4xf32> -> tensor<4xf32>
    %1 = chlo.acosh %arg0 : tensor<4xf32> -> tensor<4xf32>
    %2 = chlo.asin %arg0 : tensor<4xf32> -> tensor<4xf32>
    %3 = chlo.asinh %arg0 : tensor<4xf32> -> tensor<4xf32>
    %4 = chlo.atan %arg0 : tensor<4xf32> -> tensor<4xf32>
    %5 = chlo.atanh %arg0 : tensor<4xf32> -> tensor<4xf32>
    %6 = chlo.bessel_i1e %arg0 : tensor<4xf32> -> tensor<4xf32>
    %7 = chlo.conj %arg0 : tensor<4xf32> -> tensor<4xf32>
    %8 = chlo.cosh %arg0 : tensor<4xf32> -> tensor<4xf32>
    %9 = chlo.digamma %arg0 : tensor<4xf32> -> tensor<4xf32>
    %10 = chlo.erf %arg0 : tensor<4xf32> -> tensor<4xf32>
    %11 = chlo.erf_inv %arg0 : tensor<4xf32> -> tensor<4xf32>
    %12 = chlo.erfc %arg0 : tensor<4xf32> -> tensor<4xf32>
    %13 = chlo.lgamma %arg0 : tensor<4xf32> -> tensor<4xf32>
    %14 = chlo.sinh %arg0 : tensor<4xf32> -> tensor<4xf32>
    %15 = chlo.square %arg0 : tensor<4xf32> -> tensor<4xf32>
    %16 = chlo.tan %arg0 : tensor<4xf32> -> tensor<4xf32>
    %17 = chlo._asin_acos_kernel %arg2 : tensor<4xcomplex<f32>> -> tensor<4xcomplex<f32>>
    %18 = chlo.is_inf %arg0 : tensor<4xf32> -> tensor<4xi1>
    %19 = chlo.is_neg_inf %arg0 : tensor<4xf32> -> tensor<4xi1>
    %20 = chlo.is_pos_inf %arg0 : tensor<4xf32> -> tensor<4xi1>
    %21 = chlo.next_after %arg0, %arg0 : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>
    %22 = chlo.polygamma %arg0, %arg0 : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>
    %23 = chlo.zeta %arg0, %arg0 : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>
    %24 = chlo.mulhi %arg1, %arg1 : tensor<4xi32>, tensor<4xi32> -> tensor<4xi32>
    return
  }
  func.func @broadcasting(%arg0: tensor<2x4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<4xi32>, %arg3: tensor<i32>, %arg4: tensor<4xi1>, %arg5: tensor<2xf32>) {
    %0 = chlo.broadcast_add %arg0, %arg1 : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
    %1 = chlo.broadcast_atan2 %arg0, %arg1 : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
    %2 = chlo.broadcast_divide %arg0, %arg1 : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
    %3 = chlo.broadcast_maximum %arg0, %arg1 : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
    %4 = chlo.broadcast_minimum %arg0, %arg1 : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
    %5 = chlo.broadcast_multiply %arg0, %arg1 : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
    %6 = chlo.broadcast_next_after %arg0, %arg1 : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
    %7 = chlo.broadcast_polygamma %arg0, %arg1 : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
    %8 = chlo.broadcast_power %arg0, %arg1 : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
    %9 = chlo.broadcast_remainder %arg0, %arg1 : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
    %10 = chlo.broadcast_subtract %arg0, %arg1 : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
    %11 = chlo.broadcast_zeta %arg0, %arg1 : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
    %12 = chlo.broadcast_and %arg2, %arg3 : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
    %13 = chlo.broadcast_or %arg2, %arg3 : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
    %14 = chlo.broadcast_xor %arg2, %arg3 : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
    %15 = chlo.broadcast_shift_left %arg2, %arg3 : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
    %16 = chlo.broadcast_shift_right_arithmetic %arg2, %arg3 : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
    %17 = chlo.broadcast_shift_right_logical %arg2, %arg3 : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
    %18 = chlo.broadcast_add %arg0, %arg5 {broadcast_dimensions = array<i64: 0>} : (tensor<2x4xf32>, tensor<2xf32>) -> tensor<2x4xf32>
    %19 = chlo.broadcast_complex %arg0, %arg1 : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xcomplex<f32>>
    %20 = chlo.broadcast_compare %arg0, %arg1 {compare_type = #chlo<comparison_type FLOAT>, comparison_direction = #chlo<comparison_direction GT>} : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xi1>
    %21 = chlo.broadcast_select %arg4, %arg0, %arg1 : (tensor<4xi1>, tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
    return
  }
  func.func @others(%arg0: tensor<2x4xf32>, %arg1: tensor<3x4x5xf32>, %arg2: tensor<3xi32>, %arg3: tensor<2xf32>) {
    %0 = chlo.constant dense<1.000000e+00> : tensor<2xf32>
    %1 = "chlo.constant_like"(%arg0) <{value = 2.000000e+00 : f32}> : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %values, %indices = chlo.top_k(%arg0, k = 3) : tensor<2x4xf32> -> (tensor<2x3xf32>, tensor<2x3xi32>)
    %2 = "chlo.ragged_dot"(%arg0, %arg1, %arg2) <{precision_config = [#chlo<precision DEFAULT>, #chlo<precision HIGH>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<2x4xf32>, tensor<3x4x5xf32>, tensor<3xi32>) -> tensor<2x5xf32>
    %3:2 = chlo.scan(%arg0) inits (%arg3) dimension=1  attributes {is_associative = true, is_reverse = true} {
    ^bb0(%input: tensor<2xf32>, %carry: tensor<2xf32>):
      %4 = stablehlo.add %input, %carry : tensor<2xf32>
      stablehlo.return %4, %4 : tensor<2xf32>, tensor<2xf32>
    } : (tensor<2x4xf32>, tensor<2xf32>) -> (tensor<2x4xf32>, tensor<2xf32>)
    return
  }
}
