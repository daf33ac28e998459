// RUN: %{eval} %s branch '<b1::1' '<f4::3' | FileCheck %s --check-prefix=TRUE
// RUN: %{eval} %s branch '<b1::0' '<f4::3' | FileCheck %s --check-prefix=FALSE
// TRUE: out0: f4 () 9
// TRUE-NEXT: out1: i4 () 1
// FALSE: out0: f4 () -3
// FALSE-NEXT: out1: i4 () 0
func.func @branch(%p: tensor<i1>, %x: tensor<f32>) -> (tensor<f32>, tensor<i32>) {
  %0:2 = tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %x, %p : tensor<f32>
    %neg, %c1 = tf_executor.island wraps "tf.Neg"(%no) : (tensor<f32>) -> tensor<f32>
    %square, %c2 = tf_executor.island wraps "tf.Square"(%yes) : (tensor<f32>) -> tensor<f32>
    %out, %index, %c3 = tf_executor.Merge %neg, %square : tensor<f32>
    tf_executor.fetch %out, %index : tensor<f32>, tensor<i32>
  }
  return %0#0, %0#1 : tensor<f32>, tensor<i32>
}

// Doubles x for as long as it is below the bound.
// RUN: %{eval} %s loop '<i4::3' '<i4::100' | FileCheck %s --check-prefix=LOOP
// RUN: %{eval} %s loop '<i4::192' '<i4::100' | FileCheck %s --check-prefix=LOOP
// LOOP: out0: i4 () 192
func.func @loop(%x: tensor<i32>, %bound: tensor<i32>) -> tensor<i32> {
  %0 = tf_executor.graph {
    %next, %token, %c0 = tf_executor.NextIteration.Source : tensor<i32>
    %first, %c1 = tf_executor.Enter %x frame "f" : tensor<i32>
    %limit, %c2 = tf_executor.Enter %bound frame "f" constant : tensor<i32>
    %value, %index, %c3 = tf_executor.Merge %first, %next : tensor<i32>
    %less, %c4 = tf_executor.island wraps "tf.Less"(%value, %limit) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %goes, %c5 = tf_executor.LoopCond %less : tensor<i1>
    %done, %again, %c6 = tf_executor.Switch %value, %goes : tensor<i32>
    %out, %c7 = tf_executor.Exit %done : tensor<i32>
    %twice, %c8 = tf_executor.island wraps "tf.AddV2"(%again, %again) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tf_executor.NextIteration.Sink[%token] %twice : tensor<i32>
    tf_executor.fetch %out : tensor<i32>
  }
  return %0 : tensor<i32>
}

!handle = tensor<!tf_type.resource<tensor<f32>>>

// Each device adds to a buffer of its own.
// RUN: %{eval} %s devices '<f4::1' '<f4::2' '<f4::10' | FileCheck %s --check-prefix=DEVICES
// RUN: %{eval} %s devices '<f4::1' '<f4::2' '<f4::10' --pass-pipeline=clone-replicas | FileCheck %s --check-prefix=DEVICES
// DEVICES: out0: f4 () 11
// DEVICES-NEXT: out1: f4 () 12
// DEVICES-NEXT: variable_input_2: f4 () 11
// DEVICES-NEXT: variable_input_2_copy_1: f4 () 12
func.func @devices(%a: tensor<f32>, %b: tensor<f32>, %v: !handle) -> (tensor<f32>, tensor<f32>) {
  %0:2 = tf_device.replicate([%a, %b] as %x: tensor<f32>, %v as %packed: !handle)
      {n = 2 : i32, devices = {CORE = ["/device:TPU:0", "/device:TPU:1"]}} {
    %1 = "tf_device.launch"() <{device = "CORE"}> ({
      "tf.AssignAddVariableOp"(%packed, %x) : (!handle, tensor<f32>) -> ()
      %2 = "tf.ReadVariableOp"(%packed) : (!handle) -> tensor<f32>
      tf_device.return %2 : tensor<f32>
    }) : () -> tensor<f32>
    tf_device.return %1 : tensor<f32>
  }
  return %0#0, %0#1 : tensor<f32>, tensor<f32>
}

// RUN: %{eval} %s sum '<f4::1' '<f4::2' | FileCheck %s --check-prefix=SUM
// SUM: out0: f4 () 3
// SUM-NEXT: out1: f4 () 6
func.func @sum(%a: tensor<f32>, %b: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %0:2 = tf_device.replicate([%a, %b] as %x: tensor<f32>) {n = 2 : i32} {
    %groups = "tf.Const"() <{value = dense<[[0, 1]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
    %1 = "tf.CrossReplicaSum"(%x, %groups) : (tensor<f32>, tensor<1x2xi32>) -> tensor<f32>
    %2 = "tf.Mul"(%1, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_device.return %2 : tensor<f32>
  }
  return %0#0, %0#1 : tensor<f32>, tensor<f32>
}

// RUN: %{eval} %s unset | FileCheck %s --check-prefix=UNSET
// UNSET: error: tf.ReadVariableOp %1: it reads the variable 'w', which has no value yet
func.func @unset() -> tensor<f32> {
  %0 = "tf.VarHandleOp"() <{container = "", shared_name = "w"}> : () -> !handle
  %1 = "tf.ReadVariableOp"(%0) : (!handle) -> tensor<f32>
  return %1 : tensor<f32>
}

!list = tensor<!tf_type.variant<tensor<f32>>>

// A list is a value: two pushes onto the same one do not see each other.
// RUN: %{eval} %s lists '<f4:2:1,2' '<f4::3' '<f4::4' | FileCheck %s --check-prefix=LISTS
// LISTS: out0: f4 (3,) 1 2 3
// LISTS-NEXT: out1: f4 (3,) 1 2 4
func.func @lists(%x: tensor<2xf32>, %a: tensor<f32>, %b: tensor<f32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %shape = "tf.Const"() <{value = dense<> : tensor<0xi32>}> : () -> tensor<0xi32>
  %0 = "tf.TensorListFromTensor"(%x, %shape) : (tensor<2xf32>, tensor<0xi32>) -> !list
  %1 = "tf.TensorListPushBack"(%0, %a) : (!list, tensor<f32>) -> !list
  %2 = "tf.TensorListPushBack"(%0, %b) : (!list, tensor<f32>) -> !list
  %3 = "tf.TensorListStack"(%1, %shape) : (!list, tensor<0xi32>) -> tensor<3xf32>
  %4 = "tf.TensorListStack"(%2, %shape) : (!list, tensor<0xi32>) -> tensor<3xf32>
  return %3, %4 : tensor<3xf32>, tensor<3xf32>
}
