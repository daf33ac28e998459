// RUN: passwalk opt %s --split-input-file --verify-diagnostics \
// RUN:   --tf-executor-to-functional-conversion | FileCheck %s

// CHECK-LABEL: @ops_keep_their_order_and_none_is_pruned
// CHECK-NEXT: [[A:%.*]] = "tf.Neg"(%arg0)
// CHECK-NEXT: "tf.Abs"([[A]])
// CHECK-NEXT: "tf.Beep"
// CHECK-NEXT: return [[A]]
func.func @ops_keep_their_order_and_none_is_pruned(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %a, %ca = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    %b, %cb = tf_executor.island wraps "tf.Abs"(%a) : (tensor<f32>) -> tensor<f32>
    %beep = tf_executor.island(%ca) wraps "tf.Beep"() : () -> ()
    tf_executor.fetch %a, %beep : tensor<f32>, !tf_executor.control
  }
  return %result : tensor<f32>
}

// -----

func.func @only_islands_can_leave(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{'tf_executor.Exit' op has no meaning outside a graph}}
    %out:2 = tf_executor.Exit %x : tensor<f32>
  }
  return
}
