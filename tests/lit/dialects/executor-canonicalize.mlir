// RUN: passwalk opt %s --canonicalize | FileCheck %s
// RUN: env PASSWALK_VERIFY_STEPS=1 passwalk trace %s --pass-pipeline canonicalize | FileCheck %s --check-prefix=STEP

// STEP-DAG: drop-empty-graph
// CHECK-LABEL: @graph_with_only_a_fetch
// CHECK-NEXT: return %arg0
func.func @graph_with_only_a_fetch(%x: tensor<f32>) -> tensor<f32> {
  %r = tf_executor.graph { tf_executor.fetch %x : tensor<f32> }
  return %r : tensor<f32>
}

// STEP-DAG: inline-single-island
// CHECK-LABEL: @single_island
// CHECK-NEXT: %[[A:.*]] = "tf.First"
// CHECK-NEXT: %[[B:.*]] = "tf.Second"
// CHECK-NEXT: return %[[B]], %arg0, %[[A]]
func.func @single_island(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>, tensor<f32>) {
  %r:3 = tf_executor.graph {
    %i:3 = tf_executor.island {
      %a = "tf.First"() : () -> tensor<f32>
      %b = "tf.Second"() : () -> tensor<f32>
      tf_executor.yield %a, %b : tensor<f32>, tensor<f32>
    }
    tf_executor.fetch %i#1, %x, %i#0, %i#2 : tensor<f32>, tensor<f32>, tensor<f32>, !tf_executor.control
  }
  return %r#0, %r#1, %r#2 : tensor<f32>, tensor<f32>, tensor<f32>
}

// STEP-DAG: drop-empty-island
// STEP-DAG: drop-empty-trigger
// CHECK-LABEL: @nodes_that_wait_for_nothing
// CHECK-NEXT: tf_executor.graph
// CHECK-NEXT: %[[FIRST:.*]] = tf_executor.island wraps "tf.First"
// CHECK-NEXT: tf_executor.island(%[[FIRST]]) wraps "tf.Second"
// CHECK-NEXT: tf_executor.fetch{{$}}
func.func @nodes_that_wait_for_nothing() {
  tf_executor.graph {
    %empty = tf_executor.island {}
    %trigger = tf_executor.ControlTrigger {}
    %first = tf_executor.island wraps "tf.First"() : () -> ()
    %second = tf_executor.island(%empty, %first, %trigger, %empty) wraps "tf.Second"() : () -> ()
    tf_executor.fetch %trigger : !tf_executor.control
  }
  return
}

// STEP-DAG: forward-island-value
// STEP-DAG: forward-island-control
// CHECK-LABEL: @islands_that_only_forward
// CHECK-NEXT: tf_executor.graph
// CHECK-NEXT: %[[FIRST:.*]] = tf_executor.island wraps "tf.First"
// CHECK-NEXT: tf_executor.island(%[[FIRST]]) wraps "tf.Second"(%arg0)
func.func @islands_that_only_forward(%x: tensor<f32>) {
  tf_executor.graph {
    %first = tf_executor.island wraps "tf.First"() : () -> ()
    %later = tf_executor.island(%first) {}
    %same:2 = tf_executor.island { tf_executor.yield %x : tensor<f32> }
    %second = tf_executor.island(%later) wraps "tf.Second"(%same#0) : (tensor<f32>) -> ()
  }
  return
}

// CHECK-LABEL: @empty_islands_that_order_something
// CHECK-COUNT-4: tf_executor.island
func.func @empty_islands_that_order_something(%x: tensor<f32>) {
  tf_executor.graph {
    %first = tf_executor.island wraps "tf.First"() : () -> ()
    %awaited:2 = tf_executor.island { tf_executor.yield %x : tensor<f32> }
    %joined = tf_executor.island(%first, %awaited#1) {}
    %delayed:2 = tf_executor.island(%joined) { tf_executor.yield %x : tensor<f32> }
  }
  return
}

// CHECK-LABEL: @constants_stay_in_their_island
// CHECK-NEXT: tf_executor.graph
// CHECK-COUNT-2: tf_executor.island wraps "tf.Const"
func.func @constants_stay_in_their_island() {
  tf_executor.graph {
    %a:2 = tf_executor.island wraps "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
    %b:2 = tf_executor.island wraps "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  }
  return
}
