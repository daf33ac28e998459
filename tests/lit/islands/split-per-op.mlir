// RUN: passwalk opt %s --split-input-file --verify-diagnostics \
// RUN:   --tf-executor-split-into-island-per-op | FileCheck %s

// CHECK-LABEL: @no_control_edge_is_left
// CHECK: [[Y:%.*]], %{{.*}} = tf_executor.island wraps "tf.Make"
// CHECK-NEXT: tf_executor.island wraps "tf.Beep"
// CHECK-NEXT: tf_executor.fetch [[Y]] : tensor<f32>{{$}}
func.func @no_control_edge_is_left() {
  %result = tf_executor.graph {
    %y, %done = tf_executor.island {
      %0 = "tf.Make"() : () -> tensor<f32>
      "tf.Beep"() : () -> ()
      tf_executor.yield %0 : tensor<f32>
    }
    tf_executor.fetch %y, %done : tensor<f32>, !tf_executor.control
  }
  return
}

// CHECK-LABEL: @an_empty_island_is_filled
// CHECK: "tf.NoOp"
func.func @an_empty_island_is_filled() {
  tf_executor.graph {
    %done = tf_executor.island {}
  }
  return
}

// -----

func.func @two_islands() {
  // expected-error @+1 {{the graph must hold one island and nothing else}}
  tf_executor.graph {
    %a = tf_executor.island {}
    %b = tf_executor.island {}
  }
  return
}

// -----

// expected-error @+1 {{must be a single tf_executor.graph}}
func.func @not_a_graph() {
  return
}
