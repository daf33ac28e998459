// The printed form is checked; it must also read back, and survive generic form and bytecode.
// RUN: passwalk opt %s -o %t.mlir && FileCheck %s < %t.mlir
// RUN: passwalk opt %t.mlir | diff %t.mlir -
// RUN: passwalk opt %s --mlir-print-op-generic --mlir-print-debuginfo | passwalk opt | diff %t.mlir -
// RUN: passwalk opt %s --emit-bytecode | passwalk opt | diff %t.mlir -

// CHECK-LABEL: @islands
func.func @islands(%x: tensor<f32>) -> tensor<f32> {
  // CHECK: tf_executor.graph {
  %r = tf_executor.graph {
    // CHECK-NEXT: %[[A:.*]], %[[A_DONE:.*]] = tf_executor.island wraps "tf.Neg"(%arg0)
    %a, %a_done = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    // CHECK-NEXT: tf_executor.island(%[[A_DONE]]) {
    // CHECK-NEXT: %[[B:.*]] = "tf.Abs"(%[[A]])
    // CHECK-NEXT: tf_executor.yield %[[B]], %[[A]] : tensor<f32>, tensor<f32>
    // CHECK-NEXT: } {note = "kept"}
    %b:3 = tf_executor.island(%a_done) {
      %0 = "tf.Abs"(%a) : (tensor<f32>) -> tensor<f32>
      tf_executor.yield %0, %a : tensor<f32>, tensor<f32>
    } {note = "kept"}
    // CHECK-NEXT: %[[EMPTY:.*]] = tf_executor.island {
    // CHECK-NEXT: tf_executor.yield
    %empty = tf_executor.island {}
    // CHECK: tf_executor.fetch %{{.*}}#0, %[[EMPTY]] : tensor<f32>, !tf_executor.control
    tf_executor.fetch %b#0, %empty : tensor<f32>, !tf_executor.control
  }
  return %r : tensor<f32>
}

// TensorFlow prints a trigger without inputs bare, but reads it only with braces.
// CHECK-LABEL: @bare_trigger
// CHECK: %[[FIRST:.*]] = tf_executor.ControlTrigger {}
// CHECK-NEXT: tf_executor.ControlTrigger %[[FIRST]]
func.func @bare_trigger() {
  tf_executor.graph {
    %first = tf_executor.ControlTrigger
    %second = tf_executor.ControlTrigger %first
  }
  return
}

// CHECK-LABEL: @branches
func.func @branches(%x: tensor<f32>, %p: tensor<i1>, %i: tensor<i32>) {
  tf_executor.graph {
    // CHECK: %[[NO:.*]], %[[YES:.*]], %[[DONE:.*]] = tf_executor.Switch %arg0, %arg1 : tensor<f32>
    %no, %yes, %done = tf_executor.Switch %x, %p : tensor<f32>
    // CHECK: tf_executor._SwitchN %arg0, %arg2 of 3 (%[[DONE]]) : tensor<f32>
    %n:4 = tf_executor._SwitchN %x, %i of 3 (%done) : tensor<f32>
    // CHECK: tf_executor.Merge %[[NO]], %[[YES]], %[[DONE]] : tensor<f32> {N = 2 : i64}
    %m:3 = tf_executor.Merge %no, %yes, %done : tensor<f32> {N = 2}
    // CHECK: tf_executor.Merge %[[NO]], %[[YES]] : (tensor<f32>, tensor<f32>) -> (tensor<*xf32>,
    %loose:3 = tf_executor.Merge %no, %yes
        : (tensor<f32>, tensor<f32>) -> (tensor<*xf32>, tensor<i32>, !tf_executor.control)
  }
  return
}

// CHECK-LABEL: @loop
func.func @loop(%x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    // CHECK: tf_executor.Enter %arg0 frame "a\22b" : tensor<f32>
    %plain:2 = tf_executor.Enter %x frame "a\"b" parallel_iterations 10 : tensor<f32>
    // CHECK: tf_executor.Enter %arg0 frame "loop" parallel_iterations 4 constant : tensor<f32>
    %entered:2 = tf_executor.Enter %x frame "loop" parallel_iterations 4 constant : tensor<f32>
    // CHECK: %[[NEXT:.*]], %[[TOKEN:.*]], %{{.*}} = tf_executor.NextIteration.Source : tensor<f32>
    %next, %token, %started = tf_executor.NextIteration.Source : tensor<f32>
    // CHECK: %[[GO:[a-z_0-9]*]] = tf_executor.LoopCond %arg1 : tensor<i1>
    %cond, %go = tf_executor.LoopCond %p : tensor<i1>
    // CHECK: tf_executor.NextIteration.Sink[%[[TOKEN]]] %[[NEXT]], %[[GO]] : tensor<f32>
    tf_executor.NextIteration.Sink[%token] %next, %go : tensor<f32>
    // CHECK: tf_executor.Exit %[[NEXT]] : tensor<f32>
    %left:2 = tf_executor.Exit %next : tensor<f32>
  }
  return
}
