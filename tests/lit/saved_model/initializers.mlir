// RUN: passwalk opt %s --pass-pipeline=quant-merge-initializer-function-ops-to-main | FileCheck %s
// RUN: sed 's/@main/@serve/' %s | not passwalk opt - --pass-pipeline=quant-merge-initializer-function-ops-to-main 2>&1 | grep 'there is no public @main or @serving_default'
// RUN: sed 's/@main/@serving_default/' %s | passwalk trace - --pass-pipeline=quant-merge-initializer-function-ops-to-main | grep 'into func.func @serving_default'

// CHECK: initializers = []
// CHECK-NEXT: func.func @main(%arg0: tensor<!tf_type.string> {tf_saved_model.index_path = ["prefix"]})
// CHECK-SAME: inputs = "restore_op_1:0"
// CHECK: %[[RESTORED:[a-z_0-9]+]] = tf_executor.island wraps "tf.Identity"(%arg0)
// CHECK-NEXT: %[[FIRST:.*]] = tf_executor.island(%[[RESTORED]]) wraps "tf.NoOp"
// CHECK-NEXT: %[[OPENED:[a-z_0-9]+]] = tf_executor.island wraps "tf.HashTableV2"
// CHECK-NEXT: %[[SECOND:.*]] = tf_executor.island(%[[OPENED]]) wraps "tf.NoOp"
// CHECK-NEXT: tf_executor.fetch %[[FIRST]], %[[SECOND]]
!text = tensor<!tf_type.string>
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@tables, @restore]} : () -> ()
  func.func @tables() attributes {tf_saved_model.exported_names = ["tables"], tf_saved_model.initializer_type = "init_op"} {
    tf_executor.graph {
      %table, %opened = tf_executor.island wraps "tf.HashTableV2"() {key_dtype = i64, value_dtype = i64} : () -> tensor<!tf_type.resource>
      tf_executor.fetch %opened : !tf_executor.control
    }
    return
  }
  func.func @restore(%unused: !text {tf_saved_model.index_path = ["unused"]}, %prefix: !text {tf_saved_model.index_path = ["prefix"]})
      attributes {tf_saved_model.exported_names = ["restore"], tf_saved_model.initializer_type = "restore_op"} {
    tf_executor.graph {
      %same, %restored = tf_executor.island wraps "tf.Identity"(%prefix) : (!text) -> !text
      tf_executor.fetch %restored : !tf_executor.control
    }
    return
  }
  func.func @main() attributes {tf.entry_function = {inputs = "", outputs = ""}, tf_saved_model.exported_names = ["main"]} {
    tf_executor.graph {
      tf_executor.fetch
    }
    return
  }
}
