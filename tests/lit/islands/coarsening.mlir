// RUN: passwalk opt %s --tf-executor-island-coarsening | FileCheck %s

!f = tensor<f32>

// CHECK-LABEL: @only_values_used_outside_are_yielded
// CHECK: [[OUT:%.*]], [[DONE:%.*]] = tf_executor.island {
// CHECK-NEXT: [[A:%.*]] = "tf.Neg"(%arg0)
// CHECK-NEXT: [[B:%.*]] = "tf.Abs"([[A]])
// CHECK-NEXT: "tf.Beep"
// CHECK-NEXT: tf_executor.yield [[B]] :
// CHECK: tf_executor.fetch [[OUT]], [[DONE]] :
func.func @only_values_used_outside_are_yielded(%x: !f) {
  %result = tf_executor.graph {
    %a, %ca = tf_executor.island wraps "tf.Neg"(%x) : (!f) -> !f
    %b, %cb = tf_executor.island wraps "tf.Abs"(%a) : (!f) -> !f
    %beep = tf_executor.island(%cb) wraps "tf.Beep"() : () -> ()
    tf_executor.fetch %b, %ca, %beep : !f, !tf_executor.control, !tf_executor.control
  }
  return
}

// CHECK-LABEL: @a_switch_keeps_islands_apart
// CHECK: [[A:%.*]], %{{.*}} = tf_executor.island wraps "tf.Neg"
// CHECK: tf_executor.Switch [[A]]
// CHECK: tf_executor.island {
// CHECK-NEXT: "tf.AddV2"([[A]],
func.func @a_switch_keeps_islands_apart(%x: !f, %p: tensor<i1>) {
  %result = tf_executor.graph {
    %a, %ca = tf_executor.island wraps "tf.Neg"(%x) : (!f) -> !f
    %no, %yes, %cs = tf_executor.Switch %a, %p : !f
    %b, %cb = tf_executor.island wraps "tf.AddV2"(%a, %yes) : (!f, !f) -> !f
    tf_executor.fetch %b : !f
  }
  return
}

// CHECK-LABEL: @an_island_moves_up_to_its_latest_producer
// CHECK: [[START:%.*]] = tf_executor.ControlTrigger
// CHECK: [[OUT:%.*]]:2, %{{.*}} = tf_executor.island([[START]]) {
// CHECK-NEXT: "tf.Neg"
// CHECK-NEXT: "tf.Abs"
// CHECK: tf_executor.Exit [[OUT]]#0
// CHECK: tf_executor.Exit [[OUT]]#1
func.func @an_island_moves_up_to_its_latest_producer(%x: !f) {
  tf_executor.graph {
    %start = tf_executor.ControlTrigger {}
    %a, %ca = tf_executor.island(%start) wraps "tf.Neg"(%x) : (!f) -> !f
    %first:2 = tf_executor.Exit %a : !f
    %b, %cb = tf_executor.island(%start) wraps "tf.Abs"(%a) : (!f) -> !f
    %second:2 = tf_executor.Exit %b : !f
  }
  return
}
