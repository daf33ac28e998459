// Each op here stays, and a note says why.
// RUN: passwalk trace %s --pass-pipeline tf-constant-fold --json | FileCheck %s

!i = tensor<i32>
!pair = tensor<2xi32>
!any = tensor<*xi32>

// CHECK: "steps":[]
func.func @main(%x: !i) {
  %zero = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %two = "tf.Const"() {value = dense<2> : !i} : () -> !i
  %pair = "tf.Const"() {value = dense<[64, 128]> : !pair} : () -> !pair
  %huge = "tf.Const"() {value = dense<1> : tensor<8192x8192xi32>} : () -> tensor<8192x8192xi32>
  %elided = "tf.Const"() {value = dense_resource<__elided__> : !pair} : () -> !pair

  // CHECK-DAG: Did not fold tf.Sub %{{[^ ]+}}: %{{[^ ]+}} is not a constant.
  %unknown = "tf.Sub"(%two, %x) : (!i, !i) -> !i
  // CHECK-DAG: tf.Div %{{[^ ]+}}: it divides an integer by zero.
  %undefined = "tf.Div"(%two, %zero) : (!i, !i) -> !i
  // CHECK-DAG: tf.Gather %{{[^ ]+}}: index 2 is outside a dimension of size 2.
  %outside = "tf.Gather"(%pair, %two) : (!pair, !i) -> !i
  // CHECK-DAG: tf.Range %{{[^ ]+}}: its step leads away from the limit.
  %backwards = "tf.Range"(%two, %zero, %two) : (!i, !i, !i) -> tensor<?xi32>
  // CHECK-DAG: tf.RealDiv %{{[^ ]+}}: it is not defined on i32.
  %inexact = "tf.RealDiv"(%two, %two) : (!i, !i) -> !i
  // CHECK-DAG: tf.Snapshot %{{[^ ]+}}: it gives the shape [2], which is not the declared one.
  %vague = "tf.Const"() {value = dense<[1, 2]> : !pair} : () -> !any
  %mistyped = "tf.Snapshot"(%vague) : (!any) -> tensor<3xi32>
  // CHECK-DAG: the result would hold 32 KiB, which is more than 8 KiB and more than twice the 12 bytes of its operands.
  %grown = "tf.BroadcastTo"(%two, %pair) : (!i, !pair) -> tensor<64x128xi32>
  // CHECK-DAG: its operands hold 256 MiB, and the limit is 128 MiB.
  %heavy = "tf.Neg"(%huge) : (tensor<8192x8192xi32>) -> tensor<8192x8192xi32>
  // CHECK-DAG: tf.Identity %{{[^ ]+}}: TensorFlow never folds an op of this kind.
  %kept = "tf.Identity"(%two) : (!i) -> !i
  // CHECK-DAG: tf.RandomUniform %{{[^ ]+}}: it has side effects.
  %random = "tf.RandomUniform"(%pair) : (!pair) -> tensor<*xf32>
  // CHECK-DAG: tf.Mystery %{{[^ ]+}}: it is unknown, so it may have side effects.
  %mystery = "tf.Mystery"(%two) : (!i) -> !i
  // CHECK-DAG: tf.PartitionedCall %{{[^ ]+}}: it calls a function.
  %called = "tf.PartitionedCall"(%two) {f = @callee} : (!i) -> !i
  // CHECK-DAG: tf.AsString %{{[^ ]+}}: passwalk has no kernel for it.
  %text = "tf.AsString"(%two) : (!i) -> tensor<!tf_type.string>
  // CHECK-DAG: tf.Abs %{{[^ ]+}}: passwalk cannot compute with the form or element type of %
  %opaque = "tf.Abs"(%elided) : (!pair) -> !pair
  return
}

func.func private @callee(!i) -> !i
