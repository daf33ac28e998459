// RUN: passwalk opt %s --tf-executor-graph-pruning=ops-to-preserve=tf.Keep \
// RUN:   | FileCheck %s --implicit-check-not=tf.Dead --implicit-check-not=NextIteration

!f = tensor<f32>

// CHECK-LABEL: @data_and_control_keep_a_node
// CHECK: "tf.Awaited"
// CHECK: "tf.Made"
// CHECK: "tf.Neg"
func.func @data_and_control_keep_a_node() {
  %result = tf_executor.graph {
    %first = tf_executor.island wraps "tf.Awaited"() : () -> ()
    %a, %ca = tf_executor.island wraps "tf.Made"() : () -> !f
    %dead, %cd = tf_executor.island wraps "tf.Dead"(%a) : (!f) -> !f
    %b, %cb = tf_executor.island(%first) wraps "tf.Neg"(%a) : (!f) -> !f
    %later = tf_executor.island(%cb) wraps "tf.Dead"(%dead) : (!f) -> ()
    tf_executor.fetch %b : !f
  }
  return
}

// CHECK-LABEL: @listed_ops_and_those_that_must_execute_are_roots
// CHECK: "tf.Made"
// CHECK: "tf.Keep"
// CHECK: "tf.CheckNumerics"
func.func @listed_ops_and_those_that_must_execute_are_roots(%x: !f) {
  tf_executor.graph {
    %a, %ca = tf_executor.island wraps "tf.Made"() : () -> !f
    %kept = tf_executor.island wraps "tf.Keep"(%a) : (!f) -> ()
    %checked:2 = tf_executor.island wraps "tf.CheckNumerics"(%x) {message = ""} : (!f) -> !f
  }
  return
}

// CHECK-LABEL: @a_loop_stays_or_goes_whole
// CHECK: NextIteration.Source
// CHECK: "tf.Neg"
// CHECK: NextIteration.Sink
func.func @a_loop_stays_or_goes_whole() {
  %result = tf_executor.graph {
    %live:3 = tf_executor.NextIteration.Source : !f
    %dead:3 = tf_executor.NextIteration.Source : !f
    %a:2 = tf_executor.island wraps "tf.Neg"(%live#0) : (!f) -> !f
    %b:2 = tf_executor.island wraps "tf.Dead"(%dead#0) : (!f) -> !f
    tf_executor.NextIteration.Sink[%live#1] %a#0 : !f
    tf_executor.NextIteration.Sink[%dead#1] %b#0 : !f
    tf_executor.fetch %live#0 : !f
  }
  return
}

// Without tf.entry_function, its outputs are still open.
// CHECK-LABEL: @main
// CHECK: "tf.Unfetched"
func.func @main() {
  tf_executor.graph {
    %a = tf_executor.island wraps "tf.Unfetched"() : () -> ()
  }
  return
}
