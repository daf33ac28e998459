// Each expected value is what XLA's CPU backend (jaxlib 0.10.2) computes for the op.
// RUN: passwalk opt %s --stablehlo-constant-fold | FileCheck %s --implicit-check-not=stablehlo.

// CHECK-LABEL: @floats
func.func @floats() -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi1>, tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) {
  %x = stablehlo.constant dense<[-0.0, 2.5, -3.0e9, 0x7FC00000]> : tensor<4xf32>
  %y = stablehlo.constant dense<[0.0, 2.0, 7.0, 1.0]> : tensor<4xf32>
  // CHECK-NEXT: stablehlo.constant dense<[0.000000e+00, 2.500000e+00, 7.000000e+00, 0x7FC00000]>
  %0 = stablehlo.maximum %x, %y : tensor<4xf32>
  // CHECK-NEXT: stablehlo.constant dense<[-0.000000e+00, 1.000000e+00, -1.000000e+00, 0x7FC00000]>
  %1 = stablehlo.sign %x : tensor<4xf32>
  // CHECK-NEXT: stablehlo.constant dense<[-0.000000e+00, 3.000000e+00, -3.000000e+09, 0x7FC00000]>
  %2 = stablehlo.round_nearest_afz %x : tensor<4xf32>
  // CHECK-NEXT: stablehlo.constant dense<[-0.000000e+00, 2.000000e+00, -3.000000e+09, 0x7FC00000]>
  %3 = stablehlo.round_nearest_even %x : tensor<4xf32>
  // CHECK-NEXT: stablehlo.constant dense<[0, 2, -2147483648, 0]>
  %4 = stablehlo.convert %x : (tensor<4xf32>) -> tensor<4xi32>
  // CHECK-NEXT: stablehlo.constant dense<[true, false, true, false]>
  %5 = stablehlo.compare LT, %x, %y, TOTALORDER : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  // CHECK-NEXT: stablehlo.constant dense<[false, false, true, false]>
  %6 = stablehlo.compare LT, %x, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  // CHECK-NEXT: stablehlo.constant dense<[0.000000e+00, 2.000000e+00, 8.000000e+00, 1.000000e+00]>
  %7 = stablehlo.reduce_precision %y, format = e5m1 : tensor<4xf32>
  // CHECK-NEXT: stablehlo.constant dense<[0.000000e+00, 2.49999976, -2.99999974E+9, 0x7FC00000]>
  %8 = chlo.next_after %x, %y : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi1>, tensor<4xi1>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @integers
func.func @integers() -> (tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<i32>) {
  %x = stablehlo.constant dense<[-7, 100, -128]> : tensor<3xi8>
  %y = stablehlo.constant dense<[2, 9, -1]> : tensor<3xi8>
  // CHECK-NEXT: stablehlo.constant dense<[-3, 11, -128]>
  %0 = stablehlo.divide %x, %y : tensor<3xi8>
  // CHECK-NEXT: stablehlo.constant dense<[-1, 1, 0]>
  %1 = stablehlo.remainder %x, %y : tensor<3xi8>
  // CHECK-NEXT: stablehlo.constant dense<[62, 0, 0]>
  %2 = stablehlo.shift_right_logical %x, %y : tensor<3xi8>
  // CHECK-NEXT: stablehlo.constant dense<[-2, 0, -1]>
  %3 = stablehlo.shift_right_arithmetic %x, %y : tensor<3xi8>
  // CHECK-NEXT: stablehlo.constant dense<[6, 4, 0]>
  %4 = stablehlo.count_leading_zeros %y : tensor<3xi8>
  // CHECK-NEXT: stablehlo.constant dense<[-7, 100, -128]>
  %5 = stablehlo.clamp %y, %x, %x : tensor<3xi8>
  // CHECK-NEXT: stablehlo.constant dense<[-1, 3, 0]>
  %6 = chlo.mulhi %x, %y : tensor<3xi8>, tensor<3xi8> -> tensor<3xi8>
  // CHECK-NEXT: stablehlo.constant dense<1014>
  %7 = stablehlo.dot_general %x, %y, contracting_dims = [0] x [0] : (tensor<3xi8>, tensor<3xi8>) -> tensor<i32>
  return %0, %1, %2, %3, %4, %5, %6, %7 : tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<i32>
}

// CHECK-LABEL: @layout
func.func @layout() -> (tensor<2x2xi32>, tensor<3x1x2xi32>, tensor<1x5xi32>, tensor<1x2xi32>, tensor<1x2xi32>) {
  %m = stablehlo.constant dense<[[3, 1, 4], [1, 5, 9]]> : tensor<2x3xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %far = stablehlo.constant dense<9> : tensor<i32>
  // CHECK-NEXT{LITERAL}: stablehlo.constant dense<[[0, 0], [1, 1]]>
  %0 = stablehlo.iota dim = 0 : tensor<2x2xi32>
  // CHECK-NEXT{LITERAL}: stablehlo.constant dense<[[[3, 1]], [[1, 5]], [[4, 9]]]>
  %1 = stablehlo.broadcast_in_dim %m, dims = [2, 0] : (tensor<2x3xi32>) -> tensor<3x1x2xi32>
  // CHECK-NEXT{LITERAL}: stablehlo.constant dense<[[0, 1, 0, 5, 0]]>
  %2 = stablehlo.pad %m, %zero, low = [-1, 1], high = [0, -1], interior = [0, 1] : (tensor<2x3xi32>, tensor<i32>) -> tensor<1x5xi32>
  // CHECK-NEXT{LITERAL}: stablehlo.constant dense<[[1, 9]]>
  %3 = stablehlo.slice %m [1:2, 0:3:2] : (tensor<2x3xi32>) -> tensor<1x2xi32>
  // CHECK-NEXT{LITERAL}: stablehlo.constant dense<[[1, 4]]>
  %4 = stablehlo.dynamic_slice %m, %zero, %far, sizes = [1, 2] : (tensor<2x3xi32>, tensor<i32>, tensor<i32>) -> tensor<1x2xi32>
  return %0, %1, %2, %3, %4 : tensor<2x2xi32>, tensor<3x1x2xi32>, tensor<1x5xi32>, tensor<1x2xi32>, tensor<1x2xi32>
}

// CHECK-LABEL: @indices
func.func @indices() -> (tensor<3x2xi32>, tensor<2x3xi32>, tensor<2x3xi32>) {
  %m = stablehlo.constant dense<[[3, 1, 4], [1, 5, 9]]> : tensor<2x3xi32>
  %i = stablehlo.constant dense<[[2], [7], [2]]> : tensor<3x1xi32>
  // CHECK-NEXT{LITERAL}: stablehlo.constant dense<[[4, 9], [4, 9], [4, 9]]>
  %0 = "stablehlo.gather"(%m, %i) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 2, 1>}> : (tensor<2x3xi32>, tensor<3x1xi32>) -> tensor<3x2xi32>
  // CHECK-NEXT{LITERAL}: stablehlo.constant dense<[[3, 1, 11], [1, 5, 19]]>
  %1 = "stablehlo.scatter"(%m, %i, %m) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [1], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %c = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %c : tensor<i32>
  }) : (tensor<2x3xi32>, tensor<3x1xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  // CHECK-NEXT{LITERAL}: stablehlo.constant dense<[[3, 5, 9], [1, 1, 4]]>
  %2 = "stablehlo.sort"(%m) <{dimension = 0 : i64}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %c = stablehlo.compare GT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %c : tensor<i1>
  }) : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0, %1, %2 : tensor<3x2xi32>, tensor<2x3xi32>, tensor<2x3xi32>
}

// CHECK-LABEL: @reductions
func.func @reductions() -> (tensor<2xi32>, tensor<2xi32>, tensor<2x3xi32>, tensor<1x2xi32>, tensor<2x3xi32>) {
  %m = stablehlo.constant dense<[[3, 1, 4], [1, 5, 9]]> : tensor<2x3xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %source = stablehlo.constant dense<[[10, 20]]> : tensor<1x2xi32>
  // CHECK-NEXT: stablehlo.constant dense<[8, 15]>
  %0 = stablehlo.reduce(%m init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<2x3xi32>, tensor<i32>) -> tensor<2xi32>
  // CHECK-NEXT: stablehlo.constant dense<[4, 9]>
  %1 = stablehlo.reduce(%m init: %zero) across dimensions = [1] : (tensor<2x3xi32>, tensor<i32>) -> tensor<2xi32>
  reducer(%a: tensor<i32>, %b: tensor<i32>) {
    %greater = stablehlo.compare GT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %c = stablehlo.select %greater, %a, %b : tensor<i1>, tensor<i32>
    stablehlo.return %c : tensor<i32>
  }
  // CHECK-NEXT{LITERAL}: stablehlo.constant dense<[[3, 4, 8], [1, 6, 15]]>
  %2 = "stablehlo.reduce_window"(%m, %zero) <{padding = dense<[[0, 0], [2, 0]]> : tensor<2x2xi64>, window_dimensions = array<i64: 1, 3>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %c = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %c : tensor<i32>
  }) : (tensor<2x3xi32>, tensor<i32>) -> tensor<2x3xi32>
  // CHECK-NEXT{LITERAL}: stablehlo.constant dense<[[10, 19]]>
  %3 = "stablehlo.reduce_window"(%m, %zero) <{window_dimensions = array<i64: 2, 2>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %c = stablehlo.add %b, %a : tensor<i32>
    stablehlo.return %c : tensor<i32>
  }) : (tensor<2x3xi32>, tensor<i32>) -> tensor<1x2xi32>
  // CHECK-NEXT{LITERAL}: stablehlo.constant dense<[[0, 0, 0], [0, 10, 20]]>
  %4 = "stablehlo.select_and_scatter"(%m, %source, %zero) <{window_dimensions = array<i64: 2, 2>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %c = stablehlo.compare GE, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %c : tensor<i1>
  }, {
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %c = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %c : tensor<i32>
  }) : (tensor<2x3xi32>, tensor<1x2xi32>, tensor<i32>) -> tensor<2x3xi32>
  return %0, %1, %2, %3, %4 : tensor<2xi32>, tensor<2xi32>, tensor<2x3xi32>, tensor<1x2xi32>, tensor<2x3xi32>
}

// CHECK-LABEL: @convolutions
func.func @convolutions() -> (tensor<2x2x2xf32>, tensor<1x2x2xf32>) {
  %x = stablehlo.constant dense<[[[1.0, 2.0, 3.0]], [[4.0, 5.0, 6.0]]]> : tensor<2x1x3xf32>
  %k = stablehlo.constant dense<[[[1.0, 10.0]], [[2.0, 0.5]]]> : tensor<2x1x2xf32>
  // CHECK-NEXT{LITERAL}: stablehlo.constant dense<[[[1.000000e+01, 5.000000e-01], [2.000000e+00, 4.000000e+00]], [[4.000000e+01, 2.000000e+00], [5.000000e+00, 1.000000e+01]]]>
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, f, 0]x[o, i, 0]->[b, 0, f], window = {stride = [3], pad = [[1, 0]], lhs_dilate = [2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x1x3xf32>, tensor<2x1x2xf32>) -> tensor<2x2x2xf32>
  // CHECK-NEXT{LITERAL}: stablehlo.constant dense<[[[2.100000e+01, 3.200000e+01], [1.050000e+01, 1.300000e+01]]]>
  %1 = stablehlo.convolution(%x, %k) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 2 : i64, feature_group_count = 1 : i64} : (tensor<2x1x3xf32>, tensor<2x1x2xf32>) -> tensor<1x2x2xf32>
  return %0, %1 : tensor<2x2x2xf32>, tensor<1x2x2xf32>
}
