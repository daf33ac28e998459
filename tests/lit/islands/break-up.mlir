// RUN: passwalk opt %s --split-input-file --verify-diagnostics --tf-executor-break-up-islands \
// RUN:   | FileCheck %s

!f = tensor<f32>

// CHECK-LABEL: @sources_take_the_control_inputs
// CHECK: [[A:%.*]] = tf_executor.island wraps "tf.First"
// CHECK: [[B:%.*]] = tf_executor.island wraps "tf.Second"
// CHECK: [[BOTH:%.*]] = tf_executor.island([[A]], [[B]]) wraps "tf.NoOp"
// CHECK: tf_executor.island([[BOTH]]) wraps "tf.Neg"
// CHECK: tf_executor.island wraps "tf.Abs"
func.func @sources_take_the_control_inputs(%x: !f) {
  tf_executor.graph {
    %a = tf_executor.island wraps "tf.First"() : () -> ()
    %b = tf_executor.island wraps "tf.Second"() : () -> ()
    %c = tf_executor.island(%a, %b) {
      %0 = "tf.Neg"(%x) : (!f) -> !f
      %1 = "tf.Abs"(%0) : (!f) -> !f
    }
  }
  return
}

// CHECK-LABEL: @users_wait_for_the_sinks
// CHECK: [[Y:%.*]], [[NEG:%.*]] = tf_executor.island wraps "tf.Neg"
// CHECK: [[BEEP:%.*]] = tf_executor.island wraps "tf.Beep"
// CHECK: [[END:%.*]] = tf_executor.island([[NEG]], [[BEEP]]) wraps "tf.NoOp"
// CHECK: tf_executor.island([[END]]) wraps "tf.Abs"([[Y]])
// CHECK: tf_executor.Exit [[Y]], [[END]]
// CHECK: tf_executor.fetch [[Y]], [[END]]
func.func @users_wait_for_the_sinks(%x: !f) {
  %result = tf_executor.graph {
    %y, %done = tf_executor.island {
      %0 = "tf.Neg"(%x) : (!f) -> !f
      "tf.Beep"() : () -> ()
      tf_executor.yield %0 : !f
    }
    %z:2 = tf_executor.island wraps "tf.Abs"(%y) : (!f) -> !f
    %out:2 = tf_executor.Exit %y : !f
    tf_executor.fetch %y : !f
  }
  return
}

// CHECK-LABEL: @empty_islands_are_filled
// CHECK: "tf.NoOp"()
// CHECK: "tf.Identity"(%arg0)
// CHECK: "tf.IdentityN"(%arg0, %arg0)
func.func @empty_islands_are_filled(%x: !f) {
  tf_executor.graph {
    %none = tf_executor.island {}
    %one:2 = tf_executor.island { tf_executor.yield %x : !f }
    %two:3 = tf_executor.island { tf_executor.yield %x, %x : !f, !f }
  }
  return
}

// CHECK-LABEL: @stateful_control_flow_is_fetched
// CHECK: [[IF:%.*]] = tf_executor.island wraps "tf.If"{{.*}}is_stateless = false
// CHECK: tf_executor.fetch [[IF]] :
func.func @stateful_control_flow_is_fetched(%p: tensor<i1>) {
  tf_executor.graph {
    %a = tf_executor.island wraps "tf.If"(%p)
        {then_branch = @branch, else_branch = @branch, is_stateless = false} : (tensor<i1>) -> ()
    %b = tf_executor.island wraps "tf.If"(%p)
        {then_branch = @branch, else_branch = @branch, is_stateless = true} : (tensor<i1>) -> ()
  }
  return
}
func.func private @branch()

// -----

// expected-error @+1 {{the body of @not_a_graph must be a single tf_executor.graph}}
func.func @not_a_graph() {
  return
}

// -----

func.func @passes_on_what_is_no_island(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{such an island cannot be broken up}}
    %out:2 = tf_executor.Exit %x : tensor<f32>
    %again:2 = tf_executor.island {
      "tf.Beep"() : () -> ()
      tf_executor.yield %out#0 : tensor<f32>
    }
  }
  return
}
