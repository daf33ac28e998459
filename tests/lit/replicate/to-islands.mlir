// RUN: passwalk opt %s --tf-replicate-to-island | FileCheck %s
// RUN: passwalk opt %s --tf-replicate-to-island=legacy-graph-export=false \
// RUN:   | FileCheck %s --check-prefix=SPLIT
// RUN: env PASSWALK_VERIFY_STEPS=1 passwalk trace %s --pass-pipeline=tf-replicate-to-island \
// RUN:   | FileCheck %s --check-prefix=STEP --implicit-check-not=unreported-changes

!f = tensor<f32>

// CHECK-LABEL: @each_replica_gets_its_operands
// CHECK: [[R0:%.*]]:2, %{{.*}} = tf_executor.island {
// CHECK-NEXT: "tf.Mul"(%arg0, %arg2)
// CHECK: [[R1:%.*]]:2, %{{.*}} = tf_executor.island {
// CHECK-NEXT: "tf.Mul"(%arg1, %arg2)
// CHECK: tf_executor.fetch [[R0]]#0, [[R1]]#0, [[R0]]#1, [[R1]]#1 :

// SPLIT-LABEL: @each_replica_gets_its_operands
// SPLIT: wraps "tf.Mul"(%arg0, %arg2) {_parallel_execution_ids = "r0:0"}
// SPLIT: wraps "tf.Neg"{{.*}}"r0:0"
// SPLIT: wraps "tf.Mul"(%arg1, %arg2) {_parallel_execution_ids = "r0:1"}

// STEP: clone-replica {{.*}} Cloned the body for replica 1 of 2; %x becomes %b; %all becomes %w.
// STEP: remove-original
func.func @each_replica_gets_its_operands(%a: !f, %b: !f, %w: !f) {
  %results:4 = tf_executor.graph {
    %out:4, %done = tf_executor.island {
      %r:4 = tf_device.replicate([%a, %b] as %x: !f, %w as %all: !f) {n = 2 : i32} {
        %y = "tf.Mul"(%x, %all) : (!f, !f) -> !f
        %z = "tf.Neg"(%y) : (!f) -> !f
        tf_device.return %y, %z : !f, !f
      }
      tf_executor.yield %r#0, %r#1, %r#2, %r#3 : !f, !f, !f, !f
    }
    tf_executor.fetch %out#0, %out#1, %out#2, %out#3 : !f, !f, !f, !f
  }
  return
}

// CHECK-LABEL: @devices_are_resolved_and_unused_replicas_fetched
// CHECK: [[R0:%.*]] = tf_executor.island {
// CHECK-NEXT: "tf_device.launch"() <{device = "/device:TPU:4"}>
// CHECK-NEXT: [[ORDINAL:%.*]] = "tf.Const"() <{value = dense<4> : tensor<i64>}>
// CHECK-NEXT: "tf.Use"([[ORDINAL]]) {device = "TPU_REPLICATED_CORE_0"}
// CHECK: _xla_replica_id = 0
// CHECK: [[R1:%.*]] = tf_executor.island {
// CHECK-NEXT: "tf_device.launch"() <{device = "/device:TPU:7/job:w"}>
// CHECK-NEXT: dense<7>
// CHECK: _xla_replica_id = 1
// CHECK: tf_executor.fetch [[R0]], [[R1]] :

// STEP: replica 0 of 2; TPU_REPLICATED_CORE_0 becomes /device:TPU:4; a device ordinal becomes the constant 4; 1 enqueue op gets _xla_replica_id = 0.
// STEP: fetch-unused-islands
func.func @devices_are_resolved_and_unused_replicas_fetched(%mode: tensor<!tf_type.string>) {
  tf_executor.graph {
    %done = tf_executor.island {
      tf_device.replicate {n = 2 : i32,
          devices = {TPU_REPLICATED_CORE_0 = ["/device:TPU:4", "/device:TPU:7/job:w"]}} {
        "tf_device.launch"() ({
          %number = "tf._TPUDeviceOrdinalPlaceholder"() {logical_core = 0} : () -> tensor<i64>
          "tf.Use"(%number) {device = "TPU_REPLICATED_CORE_0"} : (tensor<i64>) -> ()
          tf_device.return
        }) {device = "TPU_REPLICATED_CORE_0"} : () -> ()
        "tf.EnqueueTPUEmbeddingSparseTensorBatch"(%mode) {table_ids = [0]}
            : (tensor<!tf_type.string>) -> ()
      }
    }
  }
  return
}

// CHECK-LABEL: @controls_fan_out_and_in
// CHECK: [[START:%.*]] = tf_executor.ControlTrigger
// CHECK: [[R0:%.*]] = tf_executor.island([[START]])
// CHECK: [[R1:%.*]] = tf_executor.island([[START]])
// CHECK: [[END:%.*]] = tf_executor.island([[R0]], [[R1]])
// CHECK: tf_executor.island([[END]])

// SPLIT-LABEL: @controls_fan_out_and_in
// SPLIT: "tf.First"() {_parallel_execution_ids = "r0:1"}
// SPLIT: "tf.Second"() {_parallel_execution_ids = "r1:0"}
func.func @controls_fan_out_and_in() {
  tf_executor.graph {
    %start = tf_executor.ControlTrigger {}
    %first = tf_executor.island(%start) {
      tf_device.replicate {n = 2 : i32} { "tf.First"() : () -> () }
    }
    %second = tf_executor.island(%first) {
      tf_device.replicate {n = 2 : i32} { "tf.Second"() : () -> () }
    }
  }
  return
}

// CHECK-LABEL: @a_replicate_outside_an_island_stays
// CHECK-NEXT: tf_device.replicate
func.func @a_replicate_outside_an_island_stays() {
  tf_device.replicate {n = 2 : i32} {}
  return
}
