// Each op is written as jaxlib 0.10.2 prints it. It is printed the same way, also after a trip
// through generic form or bytecode.
// RUN: grep -v '^ *//' %s > %t.written
// RUN: passwalk opt %s | grep . | diff -b %t.written -
// RUN: passwalk opt %s --mlir-print-op-generic | passwalk opt - | grep . | diff -b %t.written -
// RUN: passwalk opt %s --emit-bytecode | passwalk opt - | grep . | diff -b %t.written -
module {
  func.func @unary(%arg0: tensor<4xf32>, %arg1: tensor<4xi32>, %arg2: tensor<4xcomplex<f32>>, %arg3: tensor<?xf32>) {
    %0 = stablehlo.abs %arg0 : tensor<4xf32>
    %1 = stablehlo.cbrt %arg0 : tensor<4xf32>
    %2 = stablehlo.ceil %arg0 : tensor<4xf32>
    %3 = stablehlo.cosine %arg0 : tensor<4xf32>
    %4 = stablehlo.exponential %arg0 : tensor<4xf32>
    %5 = stablehlo.exponential_minus_one %arg0 : tensor<4xf32>
    %6 = stablehlo.floor %arg0 : tensor<4xf32>
    %7 = stablehlo.log %arg0 : tensor<4xf32>
    %8 = stablehlo.log_plus_one %arg0 : tensor<4xf32>
    %9 = stablehlo.logistic %arg0 : tensor<4xf32>
    %10 = stablehlo.negate %arg0 : tensor<4xf32>
    %11 = stablehlo.round_nearest_afz %arg0 : tensor<4xf32>
    %12 = stablehlo.round_nearest_even %arg0 : tensor<4xf32>
    %13 = stablehlo.rsqrt %arg0 : tensor<4xf32>
    %14 = stablehlo.sign %arg0 : tensor<4xf32>
    %15 = stablehlo.sine %arg0 : tensor<4xf32>
    %16 = stablehlo.sqrt %arg0 : tensor<4xf32>
    %17 = stablehlo.tan %arg0 : tensor<4xf32>
    %18 = stablehlo.tanh %arg0 : tensor<4xf32>
    %19 = stablehlo.count_leading_zeros %arg1 : tensor<4xi32>
    %20 = stablehlo.not %arg1 : tensor<4xi32>
    %21 = stablehlo.popcnt %arg1 : tensor<4xi32>
    %22 = stablehlo.abs %arg2 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
    %23 = stablehlo.real %arg2 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
    %24 = stablehlo.imag %arg2 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
    %25 = stablehlo.is_finite %arg0 : (tensor<4xf32>) -> tensor<4xi1>
    %26 = stablehlo.convert %arg0 : (tensor<4xf32>) -> tensor<4xf8E4M3FN>
    %27 = stablehlo.convert %arg0 : tensor<4xf32>
    %28 = stablehlo.negate %arg3 : (tensor<?xf32>) -> tensor<4xf32>
    %29 = stablehlo.bitcast_convert %arg0 : (tensor<4xf32>) -> tensor<4x4xui8>
    %30 = stablehlo.reduce_precision %arg0, format = e5m10 : tensor<4xf32>
    %31 = stablehlo.exponential %arg0 {result_accuracy = #stablehlo.result_accuracy<atol = 1.000000e-05, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<4xf32>
    %32 = stablehlo.tanh %arg0 {result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : tensor<4xf32>
    return
  }
  func.func @binary(%arg0: tensor<4xf32>, %arg1: tensor<4xi32>, %arg2: tensor<4xi1>, %arg3: tensor<f32>) {
    %0 = stablehlo.add %arg0, %arg0 : tensor<4xf32>
    %1 = stablehlo.atan2 %arg0, %arg0 : tensor<4xf32>
    %2 = stablehlo.divide %arg0, %arg0 : tensor<4xf32>
    %3 = stablehlo.maximum %arg0, %arg0 : tensor<4xf32>
    %4 = stablehlo.minimum %arg0, %arg0 : tensor<4xf32>
    %5 = stablehlo.multiply %arg0, %arg0 : tensor<4xf32>
    %6 = stablehlo.power %arg0, %arg0 : tensor<4xf32>
    %7 = stablehlo.remainder %arg0, %arg0 : tensor<4xf32>
    %8 = stablehlo.subtract %arg0, %arg0 : tensor<4xf32>
    %9 = stablehlo.and %arg1, %arg1 : tensor<4xi32>
    %10 = stablehlo.or %arg1, %arg1 : tensor<4xi32>
    %11 = stablehlo.xor %arg1, %arg1 : tensor<4xi32>
    %12 = stablehlo.shift_left %arg1, %arg1 : tensor<4xi32>
    %13 = stablehlo.shift_right_arithmetic %arg1, %arg1 : tensor<4xi32>
    %14 = stablehlo.shift_right_logical %arg1, %arg1 : tensor<4xi32>
    %15 = stablehlo.complex %arg0, %arg0 : tensor<4xcomplex<f32>>
    %16 = stablehlo.compare LT, %arg0, %arg0, TOTALORDER : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
    %17 = stablehlo.compare EQ, %arg1, %arg1 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
    %18 = stablehlo.select %arg2, %arg0, %arg0 : tensor<4xi1>, tensor<4xf32>
    %19 = stablehlo.clamp %arg0, %arg0, %arg0 : tensor<4xf32>
    %20 = stablehlo.clamp %arg3, %arg0, %arg3 : (tensor<f32>, tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    return
  }
  func.func @sources(%arg0: tensor<2xf32>, %arg1: tensor<f32>, %arg2: tensor<2xui64>) {
    %c = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %c_0 = stablehlo.constant dense<true> : tensor<i1>
    %cst = stablehlo.constant {note} dense<1.500000e+00> : tensor<2xbf16>
    %cst_1 = stablehlo.constant dense<(1.000000e+00,2.000000e+00)> : tensor<complex<f32>>
    %0 = stablehlo.iota dim = 1 : tensor<2x3xi32>
    %c_2 = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
    %1 = stablehlo.rng %arg1, %arg1, %c_2, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<2x3xf32>
    %output_state, %output = stablehlo.rng_bit_generator %arg2, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<8xui32>)
    %2 = stablehlo.partition_id : tensor<ui32>
    %3 = stablehlo.replica_id : tensor<ui32>
    return
  }
  func.func @layout(%arg0: tensor<4x6xf32>, %arg1: tensor<f32>, %arg2: tensor<i32>, %arg3: tensor<2x2xf32>) {
    %0 = stablehlo.reshape %arg0 : (tensor<4x6xf32>) -> tensor<24xf32>
    %1 = stablehlo.broadcast %arg0, sizes = [2] : (tensor<4x6xf32>) -> tensor<2x4x6xf32>
    %2 = stablehlo.broadcast_in_dim %arg0, dims = [2, 0] : (tensor<4x6xf32>) -> tensor<6x3x4xf32>
    %3 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<f32>) -> tensor<3xf32>
    %4 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<4x6xf32>) -> tensor<6x4xf32>
    %5 = stablehlo.reverse %arg0, dims = [1] : tensor<4x6xf32>
    %6 = stablehlo.concatenate %arg0, %arg0, dim = 0 : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<8x6xf32>
    %7 = stablehlo.pad %arg0, %arg1, low = [1, -1], high = [0, 2], interior = [1, 0] : (tensor<4x6xf32>, tensor<f32>) -> tensor<8x7xf32>
    %8 = stablehlo.slice %arg0 [1:3, 0:6:2] : (tensor<4x6xf32>) -> tensor<2x3xf32>
    %9 = stablehlo.slice %arg1 [] : (tensor<f32>) -> tensor<f32>
    %10 = stablehlo.dynamic_slice %arg0, %arg2, %arg2, sizes = [2, 2] : (tensor<4x6xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
    %11 = stablehlo.dynamic_update_slice %arg0, %arg3, %arg2, %arg2 : (tensor<4x6xf32>, tensor<2x2xf32>, tensor<i32>, tensor<i32>) -> tensor<4x6xf32>
    return
  }
  func.func @indexing(%arg0: tensor<4x6xf32>, %arg1: tensor<3x1xi32>, %arg2: tensor<3x6xf32>, %arg3: tensor<4x1xi32>, %arg4: tensor<4xf32>, %arg5: tensor<2xi32>) {
    %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = true, slice_sizes = array<i64: 1, 6>}> : (tensor<4x6xf32>, tensor<3x1xi32>) -> tensor<3x6xf32>
    %1 = "stablehlo.gather"(%arg0, %arg3) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1>}> : (tensor<4x6xf32>, tensor<4x1xi32>) -> tensor<4xf32>
    %2 = "stablehlo.dynamic_gather"(%arg0, %arg1, %arg5) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}> : (tensor<4x6xf32>, tensor<3x1xi32>, tensor<2xi32>) -> tensor<3x?xf32>
    %3 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = true}> ({
    ^bb0(%arg6: tensor<f32>, %arg7: tensor<f32>):
      %6 = stablehlo.add %arg6, %arg7 : tensor<f32>
      stablehlo.return %6 : tensor<f32>
    }) : (tensor<4x6xf32>, tensor<3x1xi32>, tensor<3x6xf32>) -> tensor<4x6xf32>
    %4 = "stablehlo.scatter"(%arg0, %arg3, %arg4) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>}> ({
    ^bb0(%arg6: tensor<f32>, %arg7: tensor<f32>):
      %6 = stablehlo.maximum %arg6, %arg7 : tensor<f32>
      stablehlo.return %6 : tensor<f32>
    }) : (tensor<4x6xf32>, tensor<4x1xi32>, tensor<4xf32>) -> tensor<4x6xf32>
    %5 = "stablehlo.torch_index_select"(%arg0, %arg5) <{batch_dims = 0 : i64, dim = 0 : i64}> : (tensor<4x6xf32>, tensor<2xi32>) -> tensor<2x6xf32>
    return
  }
  func.func @dynamic_shapes(%arg0: tensor<?x6xf32>, %arg1: tensor<2xi32>, %arg2: tensor<f32>, %arg3: tensor<i32>, %arg4: tensor<4x6xf32>) {
    %0 = stablehlo.get_dimension_size %arg0, dim = 0 : (tensor<?x6xf32>) -> tensor<i32>
    %1 = stablehlo.set_dimension_size %arg4, %arg3, dim = 0 : (tensor<4x6xf32>, tensor<i32>) -> tensor<?x6xf32, #stablehlo.bounds<4, ?>>
    %2 = stablehlo.dynamic_iota %arg1, dim = 0 : (tensor<2xi32>) -> tensor<?x6xi32>
    %3 = stablehlo.dynamic_reshape %arg0, %arg1 : (tensor<?x6xf32>, tensor<2xi32>) -> tensor<?x3xf32>
    %4 = stablehlo.dynamic_broadcast_in_dim %arg0, %arg1, dims = [0, 1] {known_nonexpanding_dimensions = array<i64: 1>} : (tensor<?x6xf32>, tensor<2xi32>) -> tensor<?x6xf32>
    %5 = stablehlo.dynamic_pad %arg0, %arg2, %arg1, %arg1, %arg1 : (tensor<?x6xf32>, tensor<f32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
    %6 = stablehlo.real_dynamic_slice %arg0, %arg1, %arg1, %arg1 : (tensor<?x6xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
    return
  }
  func.func @products(%arg0: tensor<2x4x6xf32>, %arg1: tensor<2x6x3xf32>, %arg2: tensor<4x4xf32>, %arg3: tensor<4xf32>, %arg4: tensor<4xcomplex<f32>>) {
    %0 = stablehlo.dot %arg2, %arg3, precision = [HIGH, DEFAULT] : (tensor<4x4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %1 = stablehlo.dot %arg3, %arg3 : (tensor<4xf32>, tensor<4xf32>) -> tensor<f32>
    %2 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4x6xf32>, tensor<2x6x3xf32>) -> tensor<2x4x3xf32>
    %3 = stablehlo.dot_general %arg3, %arg3, contracting_dims = [] x [] : (tensor<4xf32>, tensor<4xf32>) -> tensor<4x4xf32>
    %4 = stablehlo.dot_general %arg2, %arg3, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<4x4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %5 = stablehlo.einsum %arg2, %arg3, config = "ab,b->a" : (tensor<4x4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %6 = stablehlo.unary_einsum %arg2, config = "ab->a" : (tensor<4x4xf32>) -> tensor<4xf32>
    %7 = stablehlo.cholesky %arg2, lower = true : tensor<4x4xf32>
    %8 = stablehlo.cholesky %arg2 : tensor<4x4xf32>
    %9 = "stablehlo.triangular_solve"(%arg2, %arg2) <{left_side = true, lower = false, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %10 = stablehlo.fft %arg3, type = RFFT, length = [4] : (tensor<4xf32>) -> tensor<3xcomplex<f32>>
    %11 = stablehlo.fft %arg4, type = IFFT, length = [4] : (tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>>
    %12 = stablehlo.fft %arg4, type = IRFFT, length = [6] : (tensor<4xcomplex<f32>>) -> tensor<6xf32>
    return
  }
  func.func @networks(%arg0: tensor<1x8x4xf32>, %arg1: tensor<3x4x2xf32>, %arg2: tensor<4x2x3xf32>, %arg3: tensor<1x2xi32>, %arg4: tensor<4xf32>, %arg5: tensor<f32>, %arg6: tensor<1x4x4xf32>) {
    %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x4xf32>, tensor<3x4x2xf32>) -> tensor<1x6x2xf32>
    %1 = stablehlo.convolution(%arg0, %arg2) dim_numbers = [b, 0, f]x[o, i, 0]->[f, b, 0], window = {stride = [2], pad = [[1, -1]], lhs_dilate = [2], rhs_dilate = [3], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x8x4xf32>, tensor<4x2x3xf32>) -> tensor<4x1x5xf32>
    %2 = "stablehlo.dynamic_conv"(%arg0, %arg1, %arg3) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, feature_group_count = 1 : i64}> : (tensor<1x8x4xf32>, tensor<3x4x2xf32>, tensor<1x2xi32>) -> tensor<1x?x2xf32>
    %3 = "stablehlo.batch_norm_inference"(%arg0, %arg4, %arg4, %arg4, %arg4) <{epsilon = 1.000000e-03 : f32, feature_index = 2 : i64}> : (tensor<1x8x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<1x8x4xf32>
    %output, %batch_mean, %batch_var = "stablehlo.batch_norm_training"(%arg0, %arg4, %arg4) <{epsilon = 1.000000e-03 : f32, feature_index = 2 : i64}> : (tensor<1x8x4xf32>, tensor<4xf32>, tensor<4xf32>) -> (tensor<1x8x4xf32>, tensor<4xf32>, tensor<4xf32>)
    %grad_operand, %grad_scale, %grad_offset = "stablehlo.batch_norm_grad"(%arg0, %arg4, %arg4, %arg4, %arg0) <{epsilon = 1.000000e-03 : f32, feature_index = 2 : i64}> : (tensor<1x8x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<1x8x4xf32>) -> (tensor<1x8x4xf32>, tensor<4xf32>, tensor<4xf32>)
    %4 = "stablehlo.reduce_window"(%arg0, %arg5) <{padding = dense<[[0, 0], [1, 1], [0, 0]]> : tensor<3x2xi64>, window_dimensions = array<i64: 1, 2, 1>, window_strides = array<i64: 1, 2, 1>}> ({
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %6 = stablehlo.maximum %arg7, %arg8 : tensor<f32>
      stablehlo.return %6 : tensor<f32>
    }) : (tensor<1x8x4xf32>, tensor<f32>) -> tensor<1x5x4xf32>
    %5 = "stablehlo.select_and_scatter"(%arg0, %arg6, %arg5) <{window_dimensions = array<i64: 1, 2, 1>, window_strides = array<i64: 1, 2, 1>}> ({
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %6 = stablehlo.compare GE, %arg7, %arg8 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %6 : tensor<i1>
    }, {
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %6 = stablehlo.add %arg7, %arg8 : tensor<f32>
      stablehlo.return %6 : tensor<f32>
    }) : (tensor<1x8x4xf32>, tensor<1x4x4xf32>, tensor<f32>) -> tensor<1x8x4xf32>
    return
  }
  func.func @reductions(%arg0: tensor<4x6xf32>, %arg1: tensor<f32>, %arg2: tensor<4x6xi32>, %arg3: tensor<i32>) {
    %0 = stablehlo.reduce(%arg0 init: %arg1) applies stablehlo.add across dimensions = [1] : (tensor<4x6xf32>, tensor<f32>) -> tensor<4xf32>
    %1 = stablehlo.reduce(%arg2 init: %arg3) applies stablehlo.xor across dimensions = [0, 1] {note} : (tensor<4x6xi32>, tensor<i32>) -> tensor<i32>
    %2 = stablehlo.reduce(%arg0 init: %arg1) across dimensions = [0] : (tensor<4x6xf32>, tensor<f32>) -> tensor<6xf32>
     reducer(%arg4: tensor<f32>, %arg5: tensor<f32>)  {
      %7 = stablehlo.subtract %arg4, %arg5 : tensor<f32>
      stablehlo.return %7 : tensor<f32>
    }
    %3 = stablehlo.reduce(%arg0 init: %arg1) across dimensions = [0] : (tensor<4x6xf32>, tensor<f32>) -> tensor<6xf64>
     reducer(%arg4: tensor<f64>, %arg5: tensor<f64>)  {
      %7 = stablehlo.add %arg4, %arg5 : tensor<f64>
      stablehlo.return %7 : tensor<f64>
    }
    %4:2 = stablehlo.reduce(%arg0 init: %arg1), (%arg2 init: %arg3) across dimensions = [0] : (tensor<4x6xf32>, tensor<4x6xi32>, tensor<f32>, tensor<i32>) -> (tensor<6xf32>, tensor<6xi32>)
     reducer(%arg4: tensor<f32>, %arg6: tensor<f32>) (%arg5: tensor<i32>, %arg7: tensor<i32>)  {
      stablehlo.return %arg4, %arg7 : tensor<f32>, tensor<i32>
    }
    %5 = "stablehlo.sort"(%arg0) <{dimension = 1 : i64, is_stable = true}> ({
    ^bb0(%arg4: tensor<f32>, %arg5: tensor<f32>):
      %7 = stablehlo.compare GE, %arg4, %arg5 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %7 : tensor<i1>
    }) : (tensor<4x6xf32>) -> tensor<4x6xf32>
    %6 = "stablehlo.map"(%arg0, %arg0) <{dimensions = array<i64: 0, 1>}> ({
    ^bb0(%arg4: tensor<f32>, %arg5: tensor<f32>):
      %7 = stablehlo.multiply %arg4, %arg5 : tensor<f32>
      stablehlo.return %7 : tensor<f32>
    }) : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6xf32>
    return
  }
  func.func private @twice(tensor<4xf32>) -> tensor<4xf32>
  func.func @control(%arg0: tensor<4xf32>, %arg1: tensor<i1>, %arg2: tensor<i32>) {
    %0 = "stablehlo.if"(%arg1) ({
      stablehlo.return %arg0 : tensor<4xf32>
    }, {
      stablehlo.return %arg0 : tensor<4xf32>
    }) : (tensor<i1>) -> tensor<4xf32>
    "stablehlo.case"(%arg2) ({
      stablehlo.return
    }, {
      stablehlo.return
    }, {
      stablehlo.return
    }) : (tensor<i32>) -> ()
    %1:2 = stablehlo.while(%iterArg = %arg0, %iterArg_0 = %arg1) : tensor<4xf32>, tensor<i1> attributes {note}
    cond {
      stablehlo.return %iterArg_0 : tensor<i1>
    } do {
      %7 = stablehlo.while(%iterArg_1 = %iterArg_0) : tensor<i1>
      cond {
        stablehlo.return %iterArg_1 : tensor<i1>
      } do {
        stablehlo.return %arg1 : tensor<i1>
      }
      stablehlo.return %iterArg, %7 : tensor<4xf32>, tensor<i1>
    }
    stablehlo.while()
    cond {
      stablehlo.return %arg1 : tensor<i1>
    } do {
      stablehlo.return
    }
    %2:2 = stablehlo.optimization_barrier %arg0, %arg2 : tensor<4xf32>, tensor<i32>
    stablehlo.optimization_barrier()
    %3 = stablehlo.tuple %arg0, %arg2 : tuple<tensor<4xf32>, tensor<i32>>
    %4 = stablehlo.get_tuple_element %3[1] : (tuple<tensor<4xf32>, tensor<i32>>) -> tensor<i32>
    %5 = stablehlo.composite "my.twice" %arg0 {composite_attributes = {by = 2 : i64}, decomposition = @twice, version = 1 : i32} : (tensor<4xf32>) -> tensor<4xf32>
    stablehlo.custom_call @"my kernel"() {backend_config = "", has_side_effect = true} : () -> ()
    %6 = stablehlo.custom_call @solve(%arg0) {api_version = 4 : i32, backend_config = {lower = true}, called_computations = [@twice], operand_layouts = [dense<0> : tensor<1xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<0> : tensor<1xindex>]} : (tensor<4xf32>) -> tensor<4xf32>
    return
  }
  func.func @communication(%arg0: tensor<4x2xf32>) {
    %0 = "stablehlo.all_gather"(%arg0) <{all_gather_dim = 0 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>, use_global_device_ids}> : (tensor<4x2xf32>) -> tensor<8x2xf32>
    %1:2 = "stablehlo.all_reduce"(%arg0, %arg0) <{replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %16 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %16 : tensor<f32>
    }) : (tensor<4x2xf32>, tensor<4x2xf32>) -> (tensor<4x2xf32>, tensor<4x2xf32>)
    %2 = "stablehlo.all_reduce"(%arg0) <{replica_groups = #stablehlo.replica_group_mesh_axes<mesh = #stablehlo.mesh<axes=[<name = "x", size = 4>]>, axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>]>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %16 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %16 : tensor<f32>
    }) : (tensor<4x2xf32>) -> tensor<4x2xf32>
    %3 = "stablehlo.reduce_scatter"(%arg0) <{replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>, scatter_dimension = 0 : i64}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %16 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %16 : tensor<f32>
    }) : (tensor<4x2xf32>) -> tensor<2x2xf32>
    %4 = "stablehlo.all_to_all"(%arg0) <{concat_dimension = 1 : i64, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>, split_count = 2 : i64, split_dimension = 0 : i64}> : (tensor<4x2xf32>) -> tensor<2x4xf32>
    %5 = "stablehlo.collective_broadcast"(%arg0) <{replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>}> : (tensor<4x2xf32>) -> tensor<4x2xf32>
    %6 = "stablehlo.cross-replica-sum"(%arg0) <{replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>}> : (tensor<4x2xf32>) -> tensor<4x2xf32>
    %7 = "stablehlo.async_start"(%arg0) ({
    ^bb0(%arg1: tensor<4x2xf32>):
      %16 = "stablehlo.collective_permute"(%arg1) <{source_target_pairs = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>}> : (tensor<4x2xf32>) -> tensor<4x2xf32>
      stablehlo.return %16 : tensor<4x2xf32>
    }) : (tensor<4x2xf32>) -> !stablehlo.future<tensor<4x2xf32>>
    %8 = "stablehlo.async_done"(%7) : (!stablehlo.future<tensor<4x2xf32>>) -> tensor<4x2xf32>
    %9 = stablehlo.create_token : !stablehlo.token
    %10 = stablehlo.after_all %9, %9 : !stablehlo.token
    %11 = stablehlo.after_all  : !stablehlo.token
    %12 = "stablehlo.send"(%arg0, %9) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>, is_host_transfer = true}> : (tensor<4x2xf32>, !stablehlo.token) -> !stablehlo.token
    %13:2 = "stablehlo.recv"(%9) <{channel_handle = #stablehlo.channel_handle<handle = 2, type = 3>, is_host_transfer = true}> : (!stablehlo.token) -> (tensor<4x2xf32>, !stablehlo.token)
    %14:2 = "stablehlo.infeed"(%9) <{infeed_config = "", layout = [[1, 0]]}> : (!stablehlo.token) -> (tensor<4x2xf32>, !stablehlo.token)
    %15 = "stablehlo.outfeed"(%arg0, %9) <{outfeed_config = ""}> : (tensor<4x2xf32>, !stablehlo.token) -> !stablehlo.token
    return
  }
}
