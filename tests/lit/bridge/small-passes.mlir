// The passes that make one small rewrite each.
// DEFINE: %{passes} = tf-functional-control-flow-to-regions,tf-xla-broadcast,tf-tpu-resource-partition
// RUN: env PASSWALK_VERIFY_STEPS=1 passwalk repl %s -c 'run %{passes}; print' | FileCheck %s
// RUN: env PASSWALK_VERIFY_STEPS=1 passwalk repl %s -c 'run tf-device-index-selector,tf-tpu-parallel-execute-sink-resource-write,tf-device-convert-launch-func-to-tf-call; print' | FileCheck %s --check-prefix=HOST

!variable = tensor<!tf_type.resource<tensor<f32>>>

module attributes {tf.devices = ["/job:a/replica:0/task:0/device:TPU_SYSTEM:0",
    "/job:a/replica:0/task:0/device:TPU:0", "/job:a/replica:0/task:0/device:TPU:1"]} {
  func.func private @same(tensor<f32>) -> tensor<f32>

  // CHECK-LABEL: func.func @branches
  // CHECK:         "tf.CaseRegion"
  // CHECK-NEXT:      func.call @same(%arg0)
  // HOST-LABEL:  func.func @branches
  // HOST-NEXT:     arith.constant dense<1> : tensor<i32>
  // HOST:          "tf.PartitionedCall"{{.*}}f = @same}> {device = "CPU:0"}
  func.func @branches(%x: tensor<f32>) -> tensor<f32> {
    %index = "tf.DeviceIndex"() {device_names = ["GPU"]} : () -> tensor<i32>
    %y = "tf.Case"(%index, %x) {branches = [@same, @same], is_stateless = true} : (tensor<i32>, tensor<f32>) -> tensor<f32>
    %z = "tf_device.launch_func"(%y) {device = "CPU:0", func = @same} : (tensor<f32>) -> tensor<f32>
    return %z : tensor<f32>
  }

  // CHECK-LABEL: func.func @broadcast
  // CHECK:         %[[ZEROS:.*]] = "tf.Fill"
  // CHECK-NEXT:    tf_device.replicate([%arg0, %[[ZEROS]]] as
  // CHECK:           %[[SUM:.*]] = "tf.XlaAllReduce"
  // CHECK-NEXT:      "tf.Use"(%[[SUM]])
  func.func @broadcast(%shared: tensor<4xf32>) {
    tf_device.replicate {n = 2 : i32} {
      "tf_device.cluster"() ({
        "tf.Use"(%shared) : (tensor<4xf32>) -> ()
        tf_device.return
      }) {num_cores_per_replica = 1, topology = "", device_assignment = []} : () -> ()
    }
    return
  }

  // CHECK-LABEL: func.func @partition
  // CHECK-NEXT:    "tf.ReadVariableOp"(%arg0)
  // CHECK-NEXT:    "tf.ReadVariableOp"(%arg1)
  // CHECK:         %[[PARTS:.*]]:2 = "tf.TPUPartitionedOutputV2"
  // CHECK-NEXT:    "tf.AssignVariableOp"(%arg0, %[[PARTS]]#0)
  func.func @partition(%a: !variable, %b: !variable) {
    %both = "tf.TPUPartitionedInputV2"(%a, %b) {partition_dims = []} : (!variable, !variable) -> !variable
    %old = "tf.ReadVariableOp"(%both) : (!variable) -> tensor<f32>
    %new = "tf_device.cluster_func"(%old) {func = @same, use_spmd_for_xla_partitioning = true} : (tensor<f32>) -> tensor<f32>
    "tf.AssignVariableOp"(%both, %new) : (!variable, tensor<f32>) -> ()
    return
  }

  // HOST-LABEL: func.func @sink
  // HOST-NEXT:    "tf_device.parallel_execute"
  // HOST-NEXT:      "tf.AssignVariableOp"(%arg0, %arg1)
  func.func @sink(%v: !variable, %x: tensor<f32>) {
    %y = "tf_device.parallel_execute"() ({
      tf_device.return %x : tensor<f32>
    }, {
      tf_device.return
    }) : () -> tensor<f32>
    "tf.AssignVariableOp"(%v, %y) : (!variable, tensor<f32>) -> ()
    return
  }
}
