// RUN: passwalk opt %s --split-input-file --sdy-propagation-pipeline \
// RUN:   | sed -Ef %S/Inputs/short.sed | FileCheck %s
// RUN: bash %S/Inputs/verify-steps.sh %s %t
// The expected shardings are those of Shardy in jaxlib 0.10.2, which refuses only the named computation.

// CHECK-LABEL: @a_constant_carries_nothing_between_users
!t = tensor<8x8xf32>
module @a_constant_carries_nothing_between_users {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: @main(%arg0 [{"a"}, {}], %arg1) -> ([{"a"}, {}], )
  // CHECK-COUNT-2: sdy.constant
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {}]>}, %y: !t) -> (!t, !t) {
    %one = stablehlo.constant dense<1.0> : !t
    %p = stablehlo.add %x, %one : !t
    %q = stablehlo.add %y, %one : !t
    return %p, %q : !t, !t
  }
}

// -----

// CHECK-LABEL: @calls_share_a_callee_only_if_they_agree
!t = tensor<8x8xf32>
module @calls_share_a_callee_only_if_they_agree {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: call @[[F:.*]](%arg0) [{"a"}, {}]
  // CHECK-NEXT: call @[[F]](%0) [{"a"}, {}]
  // CHECK-NEXT: call @f_{{[0-9]+}}(%arg1) [{}, {"b"}]
  // CHECK-COUNT-2: func.func private
  // CHECK-NOT: func.func
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {}]>},
                  %y: !t {sdy.sharding = #sdy.sharding<@mesh, [{}, {"b"}]>}) -> (!t, !t) {
    %p = call @f(%x) : (!t) -> !t
    %q = call @f(%p) : (!t) -> !t
    %r = call @f(%y) : (!t) -> !t
    return %q, %r : !t, !t
  }
  func.func private @f(%x: !t) -> !t {
    %y = stablehlo.abs %x : !t
    return %y : !t
  }
}

// -----

// CHECK-LABEL: @a_named_computation_becomes_a_call
!t = tensor<8x8xf32>
module @a_named_computation_becomes_a_call {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: call @layer(%arg0) [{"a"}, {}]
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {}]>}) -> !t {
    %y = sdy.named_computation<"layer">(%x) (%inner: !t) {
      %z = stablehlo.abs %inner : !t
      sdy.return %z : !t
    } : (!t) -> !t
    return %y : !t
  }
}

// -----

// CHECK-LABEL: @a_closed_constraint_is_copied_to_its_operand
!t = tensor<8x8xf32>
module @a_closed_constraint_is_copied_to_its_operand {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: stablehlo.abs %arg0 [{}, {"b"}]
  // CHECK-NEXT: sdy.reshard %0 [{}, {"b"}]
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {}]>}) -> !t {
    %y = stablehlo.abs %x : !t
    %z = sdy.sharding_constraint %y <@mesh, [{}, {"b"}]> : !t
    return %z : !t
  }
}

// -----

// CHECK-LABEL: @equal_meshes_are_one_and_unit_axes_go
!t = tensor<8x8xf32>
module @equal_meshes_are_one_and_unit_axes_go {
  sdy.mesh @mesh = <["a"=2, "one"=1]>
  // CHECK: stablehlo.add %arg0, %arg1 [{"a"}, {}]
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<mesh<["a"=2, "one"=1]>, [{"a"}, {?}]>},
                  %y: !t {sdy.sharding = #sdy.sharding<@mesh, [{?}, {"one"}]>}) -> !t {
    %z = stablehlo.add %x, %y : !t
    return %z : !t
  }
}

// -----

// CHECK-LABEL: @a_signature_divides_evenly
module @a_signature_divides_evenly {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: -> ([{"a"}])
  // CHECK: stablehlo.abs %arg0 [{"a", "b"}]
  func.func @main(%x: tensor<6xf32>) -> tensor<6xf32> {
    %y = stablehlo.abs %x {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"a", "b"}]>]>} : tensor<6xf32>
    return %y : tensor<6xf32>
  }
}

// -----

// CHECK-LABEL: @a_dot_is_computed_like_its_operands
!t = tensor<8x8xf32>
module @a_dot_is_computed_like_its_operands {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: stablehlo.dot_general {{.*}} [{"a"}, {}]
  // CHECK-NEXT: sdy.reshard %0 [{"b"}, {}]
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {"b"}]>},
                  %w: !t {sdy.sharding = #sdy.sharding<@mesh, [{"b"}, {}]>}) -> !t {
    %y = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0]
        {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"b"}, {}]>]>} : (!t, !t) -> !t
    return %y : !t
  }
}

// -----

// CHECK-LABEL: @a_concatenate_moves_axes_off_the_joined_dimension
!t = tensor<8x8xf32>
module @a_concatenate_moves_axes_off_the_joined_dimension {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: stablehlo.concatenate {{.*}} [{}, {"a"}]
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {}]>},
                  %y: !t {sdy.sharding = #sdy.sharding<@mesh, [{}, {}]>}) -> tensor<16x8xf32> {
    %z = stablehlo.concatenate %x, %y, dim = 0 : (!t, !t) -> tensor<16x8xf32>
    return %z : tensor<16x8xf32>
  }
}

// -----

// CHECK-LABEL: @partial_sums_are_added_where_they_end
!t = tensor<8x8xf32>
module @partial_sums_are_added_where_they_end {
  sdy.mesh @mesh = <["a"=2, "b"=2, "c"=2]>
  // CHECK: sdy.all_reduce {"b"} %arg0 out_sharding= [{"a"}, {}]
  // CHECK-NEXT: stablehlo.abs
  func.func @main(%x: !t {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {}], unreduced={"b"}>}) -> !t {
    %y = stablehlo.abs %x : !t
    return %y : !t
  }
}
