// RUN: env PASSWALK_VERIFY_STEPS=1 passwalk repl %s -c 'run tf-canonicalize-compile-and-replicate-attributes,tf-tpu-cluster-formation,tf-device-constant-sinking,tf-device-cluster-outlining,tf-annotate-parameter-replication; print' | FileCheck %s
// RUN: sed 's/"tf.Sqrt"(%%sum)/"tf.Sqrt"(%%log)/' %s > %t.mlir
// RUN: not passwalk trace %t.mlir --pass-pipeline tpu-shardings 2>&1 | FileCheck %s --check-prefix=CYCLE

// CHECK-LABEL: func.func @main
// CHECK:         tf_device.replicate([%arg0, %arg1] as %[[EACH:.*]]: tensor<f32>) {n = 2 : i32}
// CHECK-NEXT:      "tf_device.cluster_func"(%[[EACH]], %arg2) <{func = @_func}>
// CHECK:         "tf.Log"
// CHECK:       func.func private @_func(%arg0: tensor<f32>, %arg1: tensor<f32> {mhlo.is_same_data_across_replicas = true})
// CHECK-NEXT:    "tf.Const"
// CYCLE: error: tf.Log uses a value of the cluster "c", which in turn needs this op
func.func @main(%a: tensor<f32>, %b: tensor<f32>, %shared: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  "tf.TPUReplicateMetadata"() {_tpu_replicate = "c", num_replicas = 2} : () -> ()
  %two = "tf.Const"() {_tpu_replicate = "c", value = dense<2.0> : tensor<f32>} : () -> tensor<f32>
  %each = "tf.TPUReplicatedInput"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %sum = "tf.AddN"(%each, %shared, %two) {_tpu_replicate = "c"} : (tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<f32>
  %log = "tf.Log"(%sum) : (tensor<f32>) -> tensor<f32>
  %root = "tf.Sqrt"(%sum) {_tpu_replicate = "c"} : (tensor<f32>) -> tensor<f32>
  %roots:2 = "tf.TPUReplicatedOutput"(%root) : (tensor<f32>) -> (tensor<f32>, tensor<f32>)
  return %log, %roots#1 : tensor<f32>, tensor<f32>
}
