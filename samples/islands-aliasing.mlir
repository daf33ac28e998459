// Which ops must keep their order, when two handles name one variable.
//
//   passwalk samples/islands-aliasing.mlir --pass-pipeline wrap-islands
//
// Watch which reads get a control edge from the write. %tied has the id of %embedding, and %copy is
// an Identity of it, so both wait. %bias is another variable, and its read waits for nothing.
!Variable = tensor<!tf_type.resource<tensor<4xf32>>>
!Vector = tensor<4xf32>

func.func @main(%embedding: !Variable {tf._resource_arg_unique_id = 0 : i64},
                %tied: !Variable {tf._resource_arg_unique_id = 0 : i64},
                %bias: !Variable {tf._resource_arg_unique_id = 1 : i64},
                %restored: !Vector) -> (!Vector, !Vector, !Vector) {
  %copy = "tf.Identity"(%embedding) : (!Variable) -> !Variable
  "tf.AssignVariableOp"(%embedding, %restored) : (!Variable, !Vector) -> ()
  %through_tied = "tf.ReadVariableOp"(%tied) : (!Variable) -> !Vector
  %through_copy = "tf.ReadVariableOp"(%copy) : (!Variable) -> !Vector
  %unrelated = "tf.ReadVariableOp"(%bias) : (!Variable) -> !Vector
  return %through_tied, %through_copy, %unrelated : !Vector, !Vector, !Vector
}
