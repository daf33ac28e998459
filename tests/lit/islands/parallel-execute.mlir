// RUN: passwalk opt %s --split-input-file --verify-diagnostics --tf-parallel-execute-to-islands \
// RUN:   | FileCheck %s
// RUN: passwalk opt %s --split-input-file --verify-diagnostics \
// RUN:   --tf-parallel-execute-to-islands=legacy-graph-export=false | FileCheck %s --check-prefix=SPLIT

// CHECK-LABEL: @an_unused_region_is_fetched
// CHECK: [[Y:%.*]], %{{.*}} = tf_executor.island {
// CHECK-NEXT: "tf.Make"
// CHECK-NEXT: "tf.Neg"
// CHECK: [[BEEP:%.*]] = tf_executor.island {
// CHECK-NEXT: "tf.Beep"
// CHECK: tf_executor.fetch [[Y]], [[BEEP]] :

// SPLIT-LABEL: @an_unused_region_is_fetched
// SPLIT: wraps "tf.Make"() {_parallel_execution_ids = "r2:1,p0:0"}
// SPLIT: [[Y:%.*]], %{{.*}} = tf_executor.island wraps "tf.Neg"{{.*}}"r2:1,p0:0"
// SPLIT: "tf.Beep"() {_parallel_execution_ids = "r2:1,p0:1"}
// SPLIT: tf_executor.fetch [[Y]] :
func.func @an_unused_region_is_fetched() {
  %result = tf_executor.graph {
    %y, %done = tf_executor.island wraps "tf_device.parallel_execute"() ({
      %0 = "tf.Make"() : () -> tensor<f32>
      %1 = "tf.Neg"(%0) : (tensor<f32>) -> tensor<f32>
      tf_device.return %1 : tensor<f32>
    }, {
      "tf.Beep"() : () -> ()
      tf_device.return
    }) {_parallel_execution_ids = "r2:1"} : () -> tensor<f32>
    tf_executor.fetch %y : tensor<f32>
  }
  return
}

// CHECK-LABEL: @controls_fan_out_and_in
// CHECK: [[START:%.*]] = tf_executor.ControlTrigger
// CHECK: [[A:%.*]] = tf_executor.island([[START]])
// CHECK: [[B:%.*]] = tf_executor.island([[START]])
// CHECK: [[END:%.*]] = tf_executor.island([[A]], [[B]])
// CHECK: tf_executor.fetch [[END]] :

// SPLIT-LABEL: @controls_fan_out_and_in
// SPLIT: [[A:%.*]] = tf_executor.island(%{{.*}}) {
// SPLIT: tf_executor.island wraps "tf.Right"
// SPLIT: tf_executor.island wraps "tf.Beep"
// SPLIT: tf_executor.island([[A]])
func.func @controls_fan_out_and_in() {
  tf_executor.graph {
    %start = tf_executor.ControlTrigger {}
    %done = tf_executor.island(%start) wraps "tf_device.parallel_execute"() ({
      "tf.Left"() : () -> ()
      tf_device.return
    }, {
      "tf.Right"() : () -> ()
      "tf.Beep"() : () -> ()
      tf_device.return
    }) : () -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}

// -----

func.func @islands_must_be_broken_up() {
  tf_executor.graph {
    // expected-error @+1 {{each island must wrap one op}}
    %done = tf_executor.island {}
  }
  return
}
