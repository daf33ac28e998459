// RUN: env PASSWALK_VERIFY_STEPS=1 passwalk trace %s --pass-pipeline=quant-lift-hashtable-ops-as-args,quant-unfreeze-constants{size_threshold_in_bytes=8}
// RUN: passwalk opt %s --pass-pipeline=quant-lift-hashtable-ops-as-args | FileCheck %s
// RUN: passwalk opt %s --pass-pipeline='quant-unfreeze-constants{size_threshold_in_bytes=8}' | FileCheck %s --check-prefix=THAW
// RUN: not passwalk opt %{samples}/cnn.mlir --pass-pipeline='quant-unfreeze-constants{size_threshold_in_bytes=8}' 2>&1 | grep 'only a module with the attribute tf_saved_model.semantics'

// THAW: func.func @init_func_restore_op() attributes {{.*}}initializer_type = "restore_op"
// THAW-DAG: dense<[2, 3]>
// THAW-DAG: shared_name = "lookup/keys_0"
// THAW: "tf.AssignVariableOp"
// THAW: initializers = [@init, @init_func_restore_op]
// THAW: func.func @main
// THAW-NEXT: shared_name = "lookup/keys_0"
// THAW-NEXT: "tf.ReadVariableOp"
!table = tensor<!tf_type.resource>
!ids = tensor<2xi64>
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@init]} : () -> ()
  func.func @init() attributes {tf_saved_model.exported_names = ["init"], tf_saved_model.initializer_type = "init_op"} {
    %ids = "tf.Const"() {value = dense<[1, 2]> : !ids} : () -> !ids
    %table = "tf.HashTableV2"() {shared_name = "ids", key_dtype = i64, value_dtype = i64} : () -> !table
    "tf.LookupTableImportV2"(%table, %ids, %ids) : (!table, !ids, !ids) -> ()
    return
  }
  // CHECK-LABEL: func.func private @inner(%arg0: tensor<2xi64>, %arg1: tensor<!tf_type.resource>)
  // CHECK-SAME: inputs = "keys:0,hash_table_1:0"
  // CHECK-NOT: shared_name = "ids"
  // CHECK: shared_name = "never_filled"
  func.func private @inner(%keys: !ids) -> !ids attributes {tf.entry_function = {inputs = "keys:0"}} {
    %table = "tf.HashTableV2"() {shared_name = "ids", key_dtype = i64, value_dtype = i64} : () -> !table
    %other = "tf.HashTableV2"() {shared_name = "never_filled", key_dtype = i64, value_dtype = i64} : () -> !table
    %size = "tf.LookupTableSizeV2"(%other) : (!table) -> tensor<i64>
    %found = "tf.LookupTableFindV2"(%table, %keys, %size) : (!table, !ids, tensor<i64>) -> !ids
    return %found : !ids
  }
  // A function that calls itself gets the table once.
  // CHECK-LABEL: func.func private @outer(%arg0: tensor<2xi64>, %arg1: tensor<!tf_type.resource>) ->
  // CHECK-NEXT: "tf.PartitionedCall"(%arg0, %arg1)
  // CHECK-NEXT: "tf.PartitionedCall"(%0, %arg1)
  func.func private @outer(%keys: !ids) -> !ids {
    %once = "tf.PartitionedCall"(%keys) {f = @inner} : (!ids) -> !ids
    %again = "tf.PartitionedCall"(%once) {f = @outer} : (!ids) -> !ids
    return %again : !ids
  }
  // CHECK-LABEL: func.func @main()
  // CHECK: %[[TABLE:.*]] = "tf.HashTableV2"
  // CHECK-NEXT: "tf.PartitionedCall"(%cst, %[[TABLE]])
  func.func @main() -> (!ids {tf_saved_model.index_path = []}) attributes {tf_saved_model.exported_names = ["main"]} {
    %keys = "tf.Const"() {value = dense<[2, 3]> : !ids} : () -> !ids loc(fused["Const:", "lookup/keys@main"])
    %found = "tf.PartitionedCall"(%keys) {f = @outer} : (!ids) -> !ids
    return %found : !ids
  }
}
