// The printed form is checked; it must also read back, and survive generic form and bytecode.
// RUN: passwalk opt %s -o %t.mlir && FileCheck %s < %t.mlir
// RUN: passwalk opt %t.mlir | diff %t.mlir -
// RUN: passwalk opt %s --mlir-print-op-generic --mlir-print-debuginfo | passwalk opt | diff %t.mlir -
// RUN: passwalk opt %s --emit-bytecode | passwalk opt | diff %t.mlir -

// CHECK-LABEL: @packed_inputs_come_last
// CHECK: %0:4 = tf_device.replicate([%arg0, %arg1] as %[[EACH:.*]]: tensor<f32>, %arg2 as %[[ALL:.*]]: tensor<i32>)
// CHECK-SAME: {devices = {CORE = ["a", "b"]}, n = 2 : i32} {
// CHECK-NEXT: tf_device.return %[[EACH]], %[[ALL]]
func.func @packed_inputs_come_last(%a: tensor<f32>, %b: tensor<f32>, %c: tensor<i32>) -> tensor<i32> {
  %r:4 = tf_device.replicate(%c as %all: tensor<i32>, [%a, %b] as %each: tensor<f32>)
      {n = 2 : i32, devices = {CORE = ["a", "b"]}} {
    tf_device.return %each, %all : tensor<f32>, tensor<i32>
  }
  return %r#2 : tensor<i32>
}

// CHECK-LABEL: @empty_replicate
// CHECK-NEXT: tf_device.replicate {n = 3 : i32} {
// CHECK-NEXT: tf_device.return
func.func @empty_replicate() {
  tf_device.replicate() {n = 3 : i32} {}
  return
}

// CHECK-LABEL: @regions
// CHECK: "tf_device.parallel_execute"
// CHECK-NEXT: "tf_device.launch"() <{device = "CPU:0"}>
// CHECK: "tf_device.cluster"
// CHECK: "tf_device.cluster_func"(%arg0) <{func = @regions}>
// CHECK: "tf_device.launch_func"(%arg0) <{device = "CPU:0", func = @regions}>
func.func @regions(%x: tensor<f32>) {
  %p = "tf_device.parallel_execute"() ({
    "tf_device.launch"() ({ tf_device.return }) {device = "CPU:0"} : () -> ()
    tf_device.return
  }, {
    %0 = "tf_device.cluster"() ({ tf_device.return %x : tensor<f32> }) : () -> tensor<f32>
    tf_device.return %0 : tensor<f32>
  }) : () -> tensor<f32>
  "tf_device.cluster_func"(%x) {func = @regions} : (tensor<f32>) -> ()
  "tf_device.launch_func"(%x) {func = @regions, device = "CPU:0"} : (tensor<f32>) -> ()
  return
}
