// Which ops get a control edge between them. A name such as [[READ]] is an island's control.
// RUN: passwalk opt %s --tf-functional-to-executor-conversion --tf-executor-break-up-islands \
// RUN:   | FileCheck %s

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: @reads_follow_a_write_and_a_write_follows_the_reads
// CHECK: [[WRITE:%control[_0-9]*]] = tf_executor.island wraps "tf.AssignVariableOp"
// CHECK: [[A:%control[_0-9]*]] = tf_executor.island([[WRITE]]) wraps "tf.ReadVariableOp"
// CHECK: [[B:%control[_0-9]*]] = tf_executor.island([[WRITE]]) wraps "tf.ReadVariableOp"
// CHECK: tf_executor.island([[A]], [[B]]) wraps "tf.AssignVariableOp"
func.func @reads_follow_a_write_and_a_write_follows_the_reads(%v: !var, %x: !f) {
  "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
  %a = "tf.ReadVariableOp"(%v) : (!var) -> !f
  %b = "tf.ReadVariableOp"(%v) : (!var) -> !f
  "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
  return
}

// CHECK-LABEL: @arguments_alias_only_by_their_ids
// CHECK: [[WRITE:%control[_0-9]*]] = tf_executor.island wraps "tf.AssignVariableOp"(%arg0
// CHECK: tf_executor.island wraps "tf.ReadVariableOp"(%arg1)
// CHECK: tf_executor.island([[WRITE]]) wraps "tf.ReadVariableOp"(%arg2)
func.func @arguments_alias_only_by_their_ids(%u: !var {tf._resource_arg_unique_id = 4},
    %v: !var {tf._resource_arg_unique_id = 5}, %w: !var {tf._resource_arg_unique_id = 4}, %x: !f) {
  "tf.AssignVariableOp"(%u, %x) : (!var, !f) -> ()
  %a = "tf.ReadVariableOp"(%v) : (!var) -> !f
  %b = "tf.ReadVariableOp"(%w) : (!var) -> !f
  return
}

// CHECK-LABEL: @handles_alias_by_name
// CHECK: [[WRITE:%control[_0-9]*]] = tf_executor.island wraps "tf.AssignVariableOp"
// CHECK: tf_executor.island([[WRITE]]) wraps "tf.ReadVariableOp"
// CHECK: tf_executor.island wraps "tf.ReadVariableOp"
func.func @handles_alias_by_name(%x: !f) {
  %bias = "tf.VarHandleOp"() {shared_name = "bias"} : () -> !var
  %again = "tf.VarHandleOp"() {shared_name = "bias"} : () -> !var
  %gain = "tf.VarHandleOp"() {shared_name = "gain"} : () -> !var
  "tf.AssignVariableOp"(%bias, %x) : (!var, !f) -> ()
  %a = "tf.ReadVariableOp"(%again) : (!var) -> !f
  %b = "tf.ReadVariableOp"(%gain) : (!var) -> !f
  return
}

// CHECK-LABEL: @handles_are_traced_through_identities_casts_and_calls
// CHECK: [[U:%control[_0-9]*]] = tf_executor.island wraps "tf.AssignVariableOp"(%arg0
// CHECK: tf_executor.island wraps "tf.AssignVariableOp"(%arg1
// CHECK: tf_executor.island([[U]]) wraps "tf.ReadVariableOp"
func.func @handles_are_traced_through_identities_casts_and_calls(%u: !var, %v: !var, %x: !f) {
  %same = "tf.Identity"(%u) : (!var) -> !var
  %cast = "tf.Cast"(%same) : (!var) -> !var
  %swapped:2 = "tf.PartitionedCall"(%cast, %v) {f = @swap} : (!var, !var) -> (!var, !var)
  "tf.AssignVariableOp"(%u, %x) : (!var, !f) -> ()
  "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
  %a = "tf.ReadVariableOp"(%swapped#1) : (!var) -> !f
  return
}

// CHECK-LABEL: @a_loop_that_swaps_handles_may_give_either
// CHECK: [[U:%control[_0-9]*]] = tf_executor.island wraps "tf.AssignVariableOp"(%arg0
// CHECK: [[V:%control[_0-9]*]] = tf_executor.island wraps "tf.AssignVariableOp"(%arg1
// CHECK: tf_executor.island([[U]], [[V]]) wraps "tf.ReadVariableOp"
func.func @a_loop_that_swaps_handles_may_give_either(%u: !var, %v: !var, %w: !var, %x: !f) {
  %end:2 = "tf.While"(%u, %v) {cond = @goes_on, body = @swap, is_stateless = true}
      : (!var, !var) -> (!var, !var)
  "tf.AssignVariableOp"(%u, %x) : (!var, !f) -> ()
  "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
  "tf.AssignVariableOp"(%w, %x) : (!var, !f) -> ()
  %a = "tf.ReadVariableOp"(%end#0) : (!var) -> !f
  return
}

// CHECK-LABEL: @an_untraced_handle_may_be_any
// CHECK: [[WRITE:%control[_0-9]*]] = tf_executor.island wraps "tf.AssignVariableOp"
// CHECK: tf_executor.island wraps "tf.ReadVariableOp"(%arg1)
// CHECK: tf_executor.island([[WRITE]]) wraps "tf.ReadVariableOp"
func.func @an_untraced_handle_may_be_any(%u: !var, %v: !var, %x: !f) {
  %any = "tf.Find"() {is_stateless = true} : () -> !var
  "tf.AssignVariableOp"(%u, %x) : (!var, !f) -> ()
  %a = "tf.ReadVariableOp"(%v) : (!var) -> !f
  %b = "tf.ReadVariableOp"(%any) : (!var) -> !f
  return
}

// CHECK-LABEL: @an_unknown_op_is_a_barrier_but_not_to_transfers
// CHECK: [[READ:%control[_0-9]*]] = tf_executor.island wraps "tf.ReadVariableOp"
// CHECK: [[SEND:%control[_0-9]*]] = tf_executor.island wraps "tf.XlaSendToHost"
// CHECK: [[BEEP:%control[_0-9]*]] = tf_executor.island([[READ]]) wraps "tf.Beep"
// CHECK: tf_executor.island([[SEND]]) wraps "tf.XlaSendToHost"
// CHECK: tf_executor.island([[BEEP]]) wraps "tf.AssignVariableOp"
func.func @an_unknown_op_is_a_barrier_but_not_to_transfers(%v: !var, %x: !f) {
  %a = "tf.ReadVariableOp"(%v) : (!var) -> !f
  "tf.XlaSendToHost"(%x) {key = "k"} : (!f) -> ()
  "tf.Beep"() : () -> ()
  "tf.XlaSendToHost"(%x) {key = "k"} : (!f) -> ()
  "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
  return
}

// CHECK-LABEL: @channels_are_separate
// CHECK: [[LEFT:%control[_0-9]*]] = tf_executor.island wraps "tf._XlaSendFromHost"
// CHECK: tf_executor.island wraps "tf._XlaSendFromHost"
// CHECK: tf_executor.island([[LEFT]]) wraps "tf._XlaSendFromHost"
func.func @channels_are_separate(%program: tensor<3x!tf_type.string>) {
  "tf._XlaSendFromHost"(%program) {key = "left", device_ordinal = 0} : (tensor<3x!tf_type.string>) -> ()
  "tf._XlaSendFromHost"(%program) {key = "right", device_ordinal = 0} : (tensor<3x!tf_type.string>) -> ()
  "tf._XlaSendFromHost"(%program) {key = "left", device_ordinal = 0} : (tensor<3x!tf_type.string>) -> ()
  return
}

// CHECK-LABEL: @uniform_draws_are_ordered_only_with_unknown_ops
// CHECK: [[A:%control[_0-9]*]] = tf_executor.island wraps "tf.RandomUniform"
// CHECK: [[B:%control[_0-9]*]] = tf_executor.island wraps "tf.RandomUniform"
// CHECK: tf_executor.island([[A]], [[B]]) wraps "tf.Beep"
func.func @uniform_draws_are_ordered_only_with_unknown_ops(%shape: tensor<1xi32>) {
  %a = "tf.RandomUniform"(%shape) : (tensor<1xi32>) -> tensor<?xf32>
  %b = "tf.RandomUniform"(%shape) : (tensor<1xi32>) -> tensor<?xf32>
  "tf.Beep"() : () -> ()
  return
}

// CHECK-LABEL: @a_launch_has_the_effects_of_its_body
// CHECK: tf_executor.island wraps "tf.AssignVariableOp"(%arg0
// CHECK: [[V:%control[_0-9]*]] = tf_executor.island wraps "tf.AssignVariableOp"(%arg1
// CHECK: tf_executor.island([[V]]) wraps "tf_device.launch"
func.func @a_launch_has_the_effects_of_its_body(%u: !var, %v: !var, %x: !f) {
  "tf.AssignVariableOp"(%u, %x) : (!var, !f) -> ()
  "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
  "tf_device.launch"() ({
    %a = "tf.ReadVariableOp"(%v) : (!var) -> !f
    tf_device.return
  }) {device = "CPU:0"} : () -> ()
  return
}

// CHECK-LABEL: @a_call_may_write_just_the_handles_that_it_gets
// CHECK: [[U:%control[_0-9]*]] = tf_executor.island wraps "tf.ReadVariableOp"(%arg0)
// CHECK: tf_executor.island([[U]]) wraps "tf_device.cluster_func"
func.func @a_call_may_write_just_the_handles_that_it_gets(%u: !var, %v: !var) {
  %a = "tf.ReadVariableOp"(%u) : (!var) -> !f
  %b = "tf.ReadVariableOp"(%v) : (!var) -> !f
  %c:2 = "tf_device.cluster_func"(%u, %u) {func = @swap} : (!var, !var) -> (!var, !var)
  return
}

// CHECK-LABEL: @a_recursive_call_may_do_anything
// CHECK: [[READ:%control[_0-9]*]] = tf_executor.island wraps "tf.ReadVariableOp"
// CHECK: tf_executor.island([[READ]]) wraps "func.call"
func.func @a_recursive_call_may_do_anything(%u: !var, %v: !var) {
  %a = "tf.ReadVariableOp"(%v) : (!var) -> !f
  func.call @a_recursive_call_may_do_anything(%u, %u) : (!var, !var) -> ()
  return
}

func.func private @swap(%a: !var, %b: !var) -> (!var, !var) {
  %same = "tf.Identity"(%a) : (!var) -> !var
  return %b, %same : !var, !var
}

func.func private @goes_on(!var, !var) -> tensor<i1>
