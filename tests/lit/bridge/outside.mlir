// RUN: env PASSWALK_VERIFY_STEPS=1 passwalk repl %s -c 'run tf-extract-head-tail-outside-compilation,tf-extract-outside-compilation; print' | FileCheck %s

// CHECK:      "tf_device.launch"() <{device = "/job:a/replica:0/task:0/device:CPU:0"}>
// CHECK-NEXT:   "tf.Neg"
// CHECK:      "tf_device.parallel_execute"
// CHECK:        "tf._XlaRecvAtHost"{{.*}}key = "if_predicate_channel_1"
// CHECK-NEXT:   "tf.IfRegion"
// CHECK-NEXT:     "tf._XlaRecvAtHost"{{.*}}key = "host_compute_channel_0_args"
// CHECK-NEXT:     "tf.Log"
// CHECK-NEXT:     "tf._XlaSendFromHost"
// CHECK:        "tf_device.cluster"
// CHECK:          "tf._XlaHostComputeMlir"{{.*}}send_key = "if_predicate_channel_1"
// CHECK:      "tf_device.launch"
// CHECK-NEXT:   "tf.Tanh"
module attributes {tf.devices = ["/job:a/replica:0/task:0/device:CPU:0"]} {
  func.func @main(%x: tensor<f32>) -> tensor<f32> {
    %result = "tf_device.cluster"() ({
      %head = "tf.Neg"(%x) {_xla_outside_compilation = "0"} : (tensor<f32>) -> tensor<f32>
      %square = "tf.Square"(%head) : (tensor<f32>) -> tensor<f32>
      %p = "tf.IsFinite"(%square) : (tensor<f32>) -> tensor<i1>
      %chosen = "tf.IfRegion"(%p) ({
        %log = "tf.Log"(%square) {_xla_outside_compilation = "0"} : (tensor<f32>) -> tensor<f32>
        "tf.Yield"(%log) : (tensor<f32>) -> ()
      }, {
        "tf.Yield"(%square) : (tensor<f32>) -> ()
      }) {is_stateless = true} : (tensor<i1>) -> tensor<f32>
      %tail = "tf.Tanh"(%chosen) {_xla_outside_compilation = "0"} : (tensor<f32>) -> tensor<f32>
      tf_device.return %tail : tensor<f32>
    }) : () -> tensor<f32>
    return %result : tensor<f32>
  }
}
