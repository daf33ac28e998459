// RUN: passwalk opt %s --tf-functional-to-executor-conversion | FileCheck %s

// CHECK-LABEL: @returned_values_are_fetched
// CHECK-NEXT: %[[GRAPH:.*]]:2 = tf_executor.graph {
// CHECK-NEXT: %[[OUT:.*]]:2, %{{.*}} = tf_executor.island {
// CHECK-NEXT: %[[Y:.*]] = "tf.Neg"(%arg0)
// CHECK-NEXT: tf_executor.yield %[[Y]], %arg0 :
// CHECK: tf_executor.fetch %[[OUT]]#0, %[[OUT]]#1 :
// CHECK: return %[[GRAPH]]#0, %[[GRAPH]]#1
func.func @returned_values_are_fetched(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %y, %x : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: @without_results_the_control_is_fetched
// CHECK: %[[DONE:.*]] = tf_executor.island
// CHECK: tf_executor.fetch %[[DONE]] : !tf_executor.control
func.func @without_results_the_control_is_fetched() {
  "tf.Beep"() : () -> ()
  return
}

// CHECK-LABEL: @a_graph_is_not_wrapped_again
// CHECK-NEXT: tf_executor.graph {
// CHECK-NEXT: tf_executor.fetch
func.func @a_graph_is_not_wrapped_again() {
  tf_executor.graph {}
  return
}

// CHECK-LABEL: @several_blocks_stay
// CHECK-NOT: tf_executor
func.func @several_blocks_stay() {
  cf.br ^end
^end:
  return
}

// CHECK-LABEL: @a_declaration_stays
// CHECK-NOT: tf_executor
func.func private @a_declaration_stays()
