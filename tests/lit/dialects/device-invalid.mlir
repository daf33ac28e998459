// RUN: passwalk opt %s --split-input-file --verify-diagnostics

func.func @no_count() {
  // expected-error @+1 {{needs its number of replicas}}
  tf_device.replicate {} {}
  return
}

// -----

func.func @one_replica() {
  // expected-error @+1 {{from 2 to 1048576}}
  tf_device.replicate {n = 1 : i32} {}
  return
}

// -----

func.func @no_replicas_in_generic_form() {
  // expected-error @+1 {{minimum value is 2}}
  "tf_device.replicate"() <{n = 0 : i32, operandSegmentSizes = array<i32: 0, 0>}> ({
    tf_device.return
  }) : () -> ()
  return
}

// -----

func.func @short_list(%x: tensor<f32>) {
  // expected-error @+1 {{each of its 2 replicas, but this list has 1}}
  tf_device.replicate([%x] as %each: tensor<f32>) {n = 2 : i32} {}
  return
}

// -----

func.func @short_alias() {
  // expected-error @+1 {{needs a list of 2 device names for the alias "CORE"}}
  tf_device.replicate {n = 2 : i32, devices = {CORE = ["a"]}} {}
  return
}

// -----

func.func @missing_block_argument(%x: tensor<f32>) {
  // expected-error @+1 {{has operands for 1 block argument(s), but its body takes 0}}
  "tf_device.replicate"(%x) <{n = 2 : i32, operandSegmentSizes = array<i32: 0, 1>}> ({
    tf_device.return
  }) : (tensor<f32>) -> ()
  return
}

// -----

func.func @replicate_results(%x: tensor<f32>) {
  // expected-error @+1 {{has 1 result(s), but its 2 replicas return 1 each}}
  %r = "tf_device.replicate"() <{n = 2 : i32, operandSegmentSizes = array<i32: 0, 0>}> ({
    tf_device.return %x : tensor<f32>
  }) : () -> tensor<f32>
  return
}

// -----

func.func @nothing_to_execute() {
  // expected-error @+1 {{needs at least one region}}
  "tf_device.parallel_execute"() : () -> ()
  return
}

// -----

func.func @parallel_result(%x: tensor<f32>) {
  // expected-error @+1 {{but its region returns}}
  %r = "tf_device.parallel_execute"() ({ tf_device.return %x : tensor<f32> }) : () -> tensor<i32>
  return
}

// -----

func.func @missing_cluster() {
  // expected-error @+1 {{refers to @nowhere}}
  "tf_device.cluster_func"() {func = @nowhere} : () -> ()
  return
}
