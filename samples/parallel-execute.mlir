// A layer whose kernel is split over two cores, which work at the same time.
//
//   passwalk samples/parallel-execute.mlir --pass-pipeline wrap-islands,tf-parallel-execute-to-islands
//
// Watch each region of the parallel_execute become an island. No edge joins the two, and in a graph
// that is all it takes to run in parallel.
!Input = tensor<2x8xf32>
!Kernel = tensor<8x4xf32>
!Half = tensor<2x4xf32>

func.func @main(%input: !Input, %left_kernel: !Kernel, %right_kernel: !Kernel) -> tensor<2x8xf32> {
  %halves:2 = "tf_device.parallel_execute"() ({
    %on_core0 = "tf_device.launch"() ({
      %left = "tf.MatMul"(%input, %left_kernel) : (!Input, !Kernel) -> !Half
      tf_device.return %left : !Half
    }) {device = "/device:TPU:0"} : () -> !Half
    tf_device.return %on_core0 : !Half
  }, {
    %on_core1 = "tf_device.launch"() ({
      %right = "tf.MatMul"(%input, %right_kernel) : (!Input, !Kernel) -> !Half
      tf_device.return %right : !Half
    }) {device = "/device:TPU:1"} : () -> !Half
    tf_device.return %on_core1 : !Half
  }) : () -> (!Half, !Half)

  %columns = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %output = "tf.ConcatV2"(%halves#0, %halves#1, %columns)
      : (!Half, !Half, tensor<i32>) -> tensor<2x8xf32>
  return %output : tensor<2x8xf32>
}
