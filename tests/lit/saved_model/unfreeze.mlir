// RUN: passwalk opt %s --pass-pipeline='quant-unfreeze-constants{size_threshold_in_bytes=4}' | FileCheck %s
// RUN: env PASSWALK_VERIFY_STEPS=1 passwalk trace %s --pass-pipeline='quant-unfreeze-constants{size_threshold_in_bytes=4}'

// An initializer's own constants become variables too, which are assigned before it reads them.
// CHECK-LABEL: func.func @restore
// CHECK-NEXT: %[[OWN:.*]] = "tf.Const"() <{value = dense<[1, 2]>
// CHECK-NEXT: %[[FIRST:.*]] = "tf.VarHandleOp"{{.*}}"const_0"
// CHECK-NEXT: "tf.AssignVariableOp"(%[[FIRST]], %[[OWN]])
// CHECK-NEXT: dense<[3, 4]>
// CHECK-NEXT: "const_1"
// CHECK-NEXT: "tf.AssignVariableOp"
// CHECK-NEXT: "const_0"
// CHECK-NEXT: "tf.ReadVariableOp"
// CHECK-NEXT: "counts"
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@restore]} : () -> ()
  func.func @restore() attributes {tf_saved_model.exported_names = ["restore"], tf_saved_model.initializer_type = "restore_op"} {
    %start = "tf.Const"() {value = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
    %counts = "tf.VarHandleOp"() {container = "", shared_name = "counts"} : () -> tensor<!tf_type.resource<tensor<2xi32>>>
    "tf.AssignVariableOp"(%counts, %start) : (tensor<!tf_type.resource<tensor<2xi32>>>, tensor<2xi32>) -> ()
    return
  }
  func.func @main() -> (tensor<2xi32> {tf_saved_model.index_path = []}) attributes {tf_saved_model.exported_names = ["main"]} {
    %table = "tf.Const"() {value = dense<[3, 4]> : tensor<2xi32>} : () -> tensor<2xi32>
    return %table : tensor<2xi32>
  }
}
