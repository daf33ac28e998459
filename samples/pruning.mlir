// A training graph that is asked for its prediction only.
//
//   passwalk samples/pruning.mlir --pass-pipeline tf-executor-graph-pruning
//
// Watch all that the fetch does not reach disappear, the variable update too: in a graph a side
// effect protects nothing. The check for NaNs stays, because a control edge leads from it.
!Variable = tensor<!tf_type.resource<tensor<4xf32>>>
!Vector = tensor<4xf32>

func.func @predict(%weights: !Variable, %input: !Vector, %label: !Vector) -> !Vector {
  %result = tf_executor.graph {
    %checked, %is_finite = tf_executor.island wraps
        "tf.CheckNumerics"(%input) {message = "input"} : (!Vector) -> !Vector
    %current, %read_done = tf_executor.island wraps
        "tf.ReadVariableOp"(%weights) : (!Variable) -> !Vector
    %prediction, %predicted = tf_executor.island(%is_finite) wraps
        "tf.Mul"(%current, %input) : (!Vector, !Vector) -> !Vector

    %error, %error_done = tf_executor.island wraps
        "tf.Sub"(%prediction, %label) : (!Vector, !Vector) -> !Vector
    %gradient, %gradient_done = tf_executor.island wraps
        "tf.Mul"(%error, %input) : (!Vector, !Vector) -> !Vector
    %trained = tf_executor.island(%read_done) wraps
        "tf.AssignSubVariableOp"(%weights, %gradient) : (!Variable, !Vector) -> ()
    tf_executor.fetch %prediction : !Vector
  }
  return %result : !Vector
}
