// All replicas compute the same new weights, so one write is enough.
//
//   passwalk samples/hoist-writes.mlir --pass-pipeline tf-hoist-replicate-invariant-resource-writes
//
// Watch the replicate gain a result, and the write to %weights move behind it. The write to
// %last_gradient stays, since each replica has a variable of its own there.
!Variable = tensor<!tf_type.resource<tensor<4xf32>>>
!Vector = tensor<4xf32>

func.func @main(%weights: !Variable, %last0: !Variable, %last1: !Variable,
                %gradient0: !Vector, %gradient1: !Vector) {
  %old = "tf.ReadVariableOp"(%weights) : (!Variable) -> !Vector
  %everyone = "tf.Const"() {value = dense<[[0, 1]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  tf_device.replicate([%gradient0, %gradient1] as %gradient: !Vector,
                      [%last0, %last1] as %last_gradient: !Variable) {n = 2 : i32} {
    "tf.AssignVariableOp"(%last_gradient, %gradient) : (!Variable, !Vector) -> ()
    %sum = "tf.CrossReplicaSum"(%gradient, %everyone) : (!Vector, tensor<1x2xi32>) -> !Vector
    %new = "tf.Sub"(%old, %sum) : (!Vector, !Vector) -> !Vector
    "tf.AssignVariableOp"(%weights, %new) : (!Variable, !Vector) -> ()
    tf_device.return
  }
  return
}
