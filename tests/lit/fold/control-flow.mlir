// RUN: passwalk opt %s --canonicalize | FileCheck %s
// RUN: env PASSWALK_VERIFY_STEPS=1 passwalk trace %s --pass-pipeline canonicalize \
// RUN:   | FileCheck %s --check-prefix=WHY

!f = tensor<f32>
!b = tensor<i1>

func.func private @first(!f) -> !f
func.func private @second(!f) -> !f

// CHECK-LABEL: @known_condition
// CHECK-NEXT: "tf.StatefulPartitionedCall"(%arg0) {{.*}} f = @second
// WHY-DAG: take-known-branch {{.*}} is a constant, and chooses @second.
func.func @known_condition(%x: !f) -> !f {
  %no = "tf.Const"() {value = dense<false> : !b} : () -> !b
  %r = "tf.If"(%no, %x) {then_branch = @first, else_branch = @second, is_stateless = false}
      : (!b, !f) -> !f
  return %r : !f
}

// CHECK-LABEL: @index_past_the_last_branch
// CHECK-NEXT: "tf.PartitionedCall"(%arg0) {{.*}} f = @second
func.func @index_past_the_last_branch(%x: !f) -> !f {
  %nine = "tf.Const"() {value = dense<9> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Case"(%nine, %x) {branches = [@first, @second], is_stateless = true}
      : (tensor<i32>, !f) -> !f
  return %r : !f
}

// CHECK-LABEL: @output_shapes
// CHECK-NEXT: then_branch = @first}> : (
func.func @output_shapes(%p: !b, %x: !f) -> !f {
  %r = "tf.If"(%p, %x) {then_branch = @first, else_branch = @second, is_stateless = true,
                        output_shapes = [#tf_type.shape<>]} : (!b, !f) -> !f
  return %r : !f
}

// CHECK-LABEL: @true_assertion
// CHECK-NEXT: return
func.func @true_assertion(%x: !f) {
  %yes = "tf.Const"() {value = dense<true> : !b} : () -> !b
  "tf.Assert"(%yes, %x) : (!b, !f) -> ()
  return
}

// CHECK-LABEL: @known_region
// CHECK-NEXT: "tf.Neg"(%arg0)
// CHECK-NEXT: "tf.Cast"{{.*}} -> tensor<*xf32>
func.func @known_region(%x: !f) -> tensor<*xf32> {
  %yes = "tf.Const"() {value = dense<true> : !b} : () -> !b
  %r = "tf.IfRegion"(%yes) ({
    %negated = "tf.Neg"(%x) : (!f) -> !f
    "tf.Yield"(%negated) : (!f) -> ()
  }, {
    "tf.Yield"(%x) : (!f) -> ()
  }) {is_stateless = true} : (!b) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @same_from_every_branch
// CHECK-NEXT: %[[CHOSEN:.*]] = "tf.IfRegion"
// CHECK: return %arg1, %[[CHOSEN]] :
func.func @same_from_every_branch(%p: !b, %x: !f) -> (!f, !f) {
  %r:2 = "tf.IfRegion"(%p) ({
    %negated = "tf.Neg"(%x) : (!f) -> !f
    "tf.Yield"(%x, %negated) : (!f, !f) -> ()
  }, {
    "tf.Yield"(%x, %x) : (!f, !f) -> ()
  }) {is_stateless = true} : (!b) -> (!f, !f)
  return %r#0, %r#1 : !f, !f
}

// CHECK-LABEL: @loop_invariant
// CHECK-NEXT: %[[LAST:.*]] = "tf.WhileRegion"(%arg0)
// CHECK: "tf.Less"(%[[VALUE:.*]], %arg1)
// CHECK-NEXT: "tf.Yield"(%{{[^,]+}}, %[[VALUE]]) :
// CHECK: return %[[LAST]], %arg1
// WHY-DAG: use-loop-invariants {{.*}} since no iteration changes it.
// WHY-DAG: drop-unused-loop-values
func.func @loop_invariant(%x: !f, %limit: !f) -> (!f, !f) {
  %r:2 = "tf.WhileRegion"(%x, %limit) ({
  ^bb0(%value: !f, %bound: !f):
    %continues = "tf.Less"(%value, %bound) : (!f, !f) -> !b
    "tf.Yield"(%continues, %value, %bound) : (!b, !f, !f) -> ()
  }, {
  ^bb0(%value: !f, %bound: !f):
    %next = "tf.Square"(%value) : (!f) -> !f
    %same = "tf.Identity"(%bound) : (!f) -> !f
    "tf.Yield"(%next, %same) : (!f, !f) -> ()
  }) {is_stateless = true} : (!f, !f) -> (!f, !f)
  return %r#0, %r#1 : !f, !f
}

// CHECK-LABEL: @swapped_values_are_not_invariant
// CHECK-NEXT: %[[CAST:.*]] = "tf.Cast"(%arg2)
// CHECK-NEXT: "tf.WhileRegion"(%arg1, %[[CAST]])
func.func @swapped_values_are_not_invariant(%p: !b, %x: !f, %y: tensor<*xf32>) -> !f {
  %r:2 = "tf.WhileRegion"(%x, %y) ({
  ^bb0(%a: !f, %b: !f):
    "tf.Yield"(%p) : (!b) -> ()
  }, {
  ^bb0(%a: !f, %b: !f):
    "tf.Yield"(%b, %a) : (!f, !f) -> ()
  }) {is_stateless = true} : (!f, tensor<*xf32>) -> (!f, !f)
  return %r#0 : !f
}
