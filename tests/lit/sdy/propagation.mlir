// RUN: passwalk opt %s --split-input-file --sdy-propagation-pipeline \
// RUN:   | sed -Ef %S/Inputs/short.sed | FileCheck %s
// RUN: bash %S/Inputs/verify-steps.sh %s %t
// The expected shardings are those of Shardy in jaxlib 0.10.2.

// CHECK-LABEL: @a_dot_shares_its_factors
!t = tensor<8x8xf32>
module @a_dot_shares_its_factors {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: @main(%arg0 [{"a"}, {"b"}], %arg1 [{"b"}, {"c"}]) -> ([{"a"}, {"c"}])
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {"b"}]>},
                  %w: !t {sdy.sharding = #sdy.sharding<@mesh, [{?}, {"c"}]>}) -> !t {
    %y = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (!t, !t) -> !t
    return %y : !t
  }
}

// -----

// CHECK-LABEL: @a_disagreement_keeps_the_common_prefix
!t = tensor<8x8xf32>
module @a_disagreement_keeps_the_common_prefix {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: stablehlo.add %arg0, %arg1 [{"a"}, {}]
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a", "b"}, {}]>},
                  %y: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a", "c"}, {}]>}) -> !t {
    %z = stablehlo.add %x, %y : !t
    return %z : !t
  }
}

// -----

// CHECK-LABEL: @the_larger_tensor_gets_a_contested_axis
!t = tensor<8x8xf32>
module @the_larger_tensor_gets_a_contested_axis {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: stablehlo.dot_general {{.*}} [{}, {"a"}]
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {}]>},
                  %w: tensor<8x32xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"a"}]>}) -> tensor<8x32xf32> {
    %y = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (!t, tensor<8x32xf32>) -> tensor<8x32xf32>
    return %y : tensor<8x32xf32>
  }
}

// -----

// CHECK-LABEL: @elementwise_ops_go_before_dots
!t = tensor<8x8xf32>
module @elementwise_ops_go_before_dots {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: stablehlo.dot_general {{.*}} [{}, {"a"}]
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {}]>}, %w: !t,
                  %bias: !t {sdy.sharding = #sdy.sharding<@mesh, [{}, {"a"}]>}) -> !t {
    %y = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (!t, !t) -> !t
    %z = stablehlo.add %y, %bias : !t
    return %z : !t
  }
}

// -----

// CHECK-LABEL: @closed_and_replicated_stay
!t = tensor<8x8xf32>
module @closed_and_replicated_stay {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: @main(%arg0 [{"a"}, {"b"}], %arg1 [{}, {}])
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {"b"}]>},
                  %y: !t {sdy.sharding = #sdy.sharding<@mesh, [{}, {?}], replicated={"b"}>}) -> !t {
    %z = stablehlo.add %x, %y : !t
    return %z : !t
  }
}

// -----

// CHECK-LABEL: @a_reshape_cuts_an_axis_into_pieces
module @a_reshape_cuts_an_axis_into_pieces {
  sdy.mesh @mesh = <["a"=4]>
  // CHECK: -> ([{}, {}])
  // CHECK: stablehlo.reshape %arg0 [{"a":(1)2}, {"a":(2)2}]
  func.func @main(%x: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"a"}]>}) -> tensor<2x4xf32> {
    %y = stablehlo.reshape %x : (tensor<8xf32>) -> tensor<2x4xf32>
    return %y : tensor<2x4xf32>
  }
}

// -----

// CHECK-LABEL: @a_reshape_loses_a_minor_axis
!t = tensor<8x8xf32>
module @a_reshape_loses_a_minor_axis {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: stablehlo.reshape %arg0{{$}}
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{}, {"a"}]>}) -> tensor<64xf32> {
    %y = stablehlo.reshape %x : (!t) -> tensor<64xf32>
    return %y : tensor<64xf32>
  }
}

// -----

// CHECK-LABEL: @a_barrier_allows_one_direction
!t = tensor<8x8xf32>
module @a_barrier_allows_one_direction {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: @main(%arg0 [{"a"}, {"b"}]) -> ([{}, {"b"}])
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {?}]>})
      -> (!t {sdy.sharding = #sdy.sharding<@mesh, [{?}, {"b"}]>}) {
    %y = sdy.propagation_barrier %x allowed_direction=BACKWARD : !t
    return %y : !t
  }
}

// -----

// CHECK-LABEL: @a_stronger_priority_goes_first
!t = tensor<8x8xf32>
module @a_stronger_priority_goes_first {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: stablehlo.add %arg0, %arg1 [{"b"}, {}]
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}p1, {}]>},
                  %y: !t {sdy.sharding = #sdy.sharding<@mesh, [{"b"}p0, {}]>}) -> !t {
    %z = stablehlo.add %x, %y : !t
    return %z : !t
  }
}

// -----

// CHECK-LABEL: @a_group_shares_a_sharding
!t = tensor<8x8xf32>
module @a_group_shares_a_sharding {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: @main(%arg0 [{"a"}, {}], %arg1 [{"a"}, {}])
  // CHECK-NOT: sharding_group
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {}]>}, %y: !t) -> !t {
    %z = stablehlo.abs %x : !t
    sdy.sharding_group %z group_id=3 : !t
    sdy.sharding_group %y group_id=3 : !t
    return %z : !t
  }
}

// -----

// CHECK-LABEL: @a_loop_carries_its_body_s_sharding_out
!t = tensor<8x8xf32>
module @a_loop_carries_its_body_s_sharding_out {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: @main(%arg0 [{"a"}, {}], %arg1) -> ([{"a"}, {}])
  func.func @main(%x: !t, %go: tensor<i1>) -> !t {
    %y = stablehlo.while(%state = %x) : !t cond {
      stablehlo.return %go : tensor<i1>
    } do {
      %next = stablehlo.abs %state {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"a"}, {}]>]>} : !t
      stablehlo.return %next : !t
    }
    return %y : !t
  }
}

// -----

// CHECK-LABEL: @only_free_axes_enter_a_manual_computation
!t = tensor<8x8xf32>
module @only_free_axes_enter_a_manual_computation {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: in_shardings=[ [{"a", "b"}, {}]] out_shardings=[ [{"a", "b"}, {}]]
  // CHECK-NEXT: stablehlo.abs %arg1 [{"b"}, {}]
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a", "b"}, {}]>}) -> !t {
    %y = sdy.manual_computation(%x) in_shardings=[<@mesh, [{"a", ?}, {?}]>]
        out_shardings=[<@mesh, [{"a", ?}, {?}]>] manual_axes={"a"} (%part: tensor<4x8xf32>) {
      %z = stablehlo.abs %part : tensor<4x8xf32>
      sdy.return %z : tensor<4x8xf32>
    } : (!t) -> !t
    return %y : !t
  }
}

// -----

// CHECK-LABEL: @no_axis_crosses_an_op_with_no_rule
!t = tensor<8x8xf32>
module @no_axis_crosses_an_op_with_no_rule {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: stablehlo.custom_call @kernel(%arg0){{$}}
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {}]>}) -> !t {
    %y = stablehlo.custom_call @kernel(%x) : (!t) -> !t
    return %y : !t
  }
}

// -----

// CHECK-LABEL: @a_written_rule_is_followed
!t = tensor<8x8xf32>
module @a_written_rule_is_followed {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: -> ([{}, {"a"}])
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {}]>}) -> !t {
    %y = stablehlo.custom_call @kernel(%x)
        {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([j, i]) {i=8, j=8}, custom>} : (!t) -> !t
    return %y : !t
  }
}

// -----

// CHECK-LABEL: @a_gather_shares_its_batch_and_whole_slices
!t = tensor<8x8xf32>
module @a_gather_shares_its_batch_and_whole_slices {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: -> ([{"c"}, {"b"}])
  func.func @main(%table: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {"b"}]>},
                  %ids: tensor<4x1xi32> {sdy.sharding = #sdy.sharding<@mesh, [{"c"}, {}]>}) -> tensor<4x8xf32> {
    %y = "stablehlo.gather"(%table, %ids) <{slice_sizes = array<i64: 1, 8>, dimension_numbers =
        #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}>
        : (!t, tensor<4x1xi32>) -> tensor<4x8xf32>
    return %y : tensor<4x8xf32>
  }
}

// -----

// CHECK-LABEL: @a_dynamic_slice_blocks_the_sliced_dimension
!t = tensor<8x8xf32>
module @a_dynamic_slice_blocks_the_sliced_dimension {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: -> ([{}, {"b"}])
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {"b"}]>}, %i: tensor<i32>) -> tensor<2x8xf32> {
    %y = stablehlo.dynamic_slice %x, %i, %i, sizes = [2, 8] : (!t, tensor<i32>, tensor<i32>) -> tensor<2x8xf32>
    return %y : tensor<2x8xf32>
  }
}

// -----

// CHECK-LABEL: @a_convolution_shares_batch_and_features
module @a_convolution_shares_batch_and_features {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: %arg1 [{}, {"b"}, {"c"}]) -> ([{"a"}, {}, {"c"}])
  func.func @main(%x: tensor<4x16x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {}, {"b"}]>},
                  %k: tensor<3x8x4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{?}, {?}, {"c"}]>}) -> tensor<4x14x4xf32> {
    %y = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {}
        {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
        : (tensor<4x16x8xf32>, tensor<3x8x4xf32>) -> tensor<4x14x4xf32>
    return %y : tensor<4x14x4xf32>
  }
}

// -----

// CHECK-LABEL: @an_edge_into_a_region_waits_for_the_next_sweep
!t = tensor<8x8xf32>
module @an_edge_into_a_region_waits_for_the_next_sweep {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: stablehlo.dot_general {{.*}} [{"b"}, {}]
  func.func @main(%x: !t, %y: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {"b"}]>}) -> (!t, !t) {
    %m = sdy.manual_computation(%x) in_shardings=[<@mesh, [{?}, {?}]>] out_shardings=[<@mesh, [{?}, {?}]>] manual_axes={"c"} (%p: !t) {
      %d = stablehlo.dot_general %p, %p, contracting_dims = [0] x [0] : (!t, !t) -> !t
      %e = stablehlo.add %d, %p : !t
      sdy.return %e : !t
    } : (!t) -> !t
    %z = stablehlo.add %x, %y : !t
    return %m, %z : !t, !t
  }
}

// -----

// CHECK-LABEL: @the_users_of_an_edge_hear_of_a_change_in_reverse
!t = tensor<8x8xf32>
module @the_users_of_an_edge_hear_of_a_change_in_reverse {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: stablehlo.negate %1 [{"b"}, {"a"}]
  // CHECK: stablehlo.negate %1 [{"a"}, {"b"}]
  func.func @main(%x: !t, %y: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {"b"}]>}) -> (!t, !t, !t, !t) {
    %r:2 = call @f(%x, %y) : (!t, !t) -> (!t, !t)
    %s:2 = call @f(%x, %y) : (!t, !t) -> (!t, !t)
    return %r#0, %r#1, %s#0, %s#1 : !t, !t, !t, !t
  }
  func.func private @f(%x: !t, %y: !t) -> (!t, !t) {
    %w = stablehlo.custom_call @w(%x) : (!t) -> !t
    %b = stablehlo.optimization_barrier %w : !t
    %n = stablehlo.negate %b : !t
    %t = stablehlo.transpose %b, dims = [1, 0] : (!t) -> !t
    %r = stablehlo.add %n, %t : !t
    %late = stablehlo.add %b, %y : !t
    return %r, %late : !t, !t
  }
}
