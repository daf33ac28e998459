// Which ops must keep their order, when two handles may name one variable.
//
//   passwalk samples/islands-aliasing.mlir --pass-pipeline wrap-islands
//
// The functions have the same body. In @may_alias a caller could pass one variable twice, so the
// read gets a control edge from the write. In @distinct the ids promise two variables, and it gets
// none.
!Variable = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @may_alias(%target: !Variable, %source: !Variable, %value: tensor<4xf32>)
    -> tensor<4xf32> {
  "tf.AssignVariableOp"(%target, %value) : (!Variable, tensor<4xf32>) -> ()
  %read = "tf.ReadVariableOp"(%source) : (!Variable) -> tensor<4xf32>
  return %read : tensor<4xf32>
}

func.func @distinct(%target: !Variable {tf._resource_arg_unique_id = 0 : i64},
                    %source: !Variable {tf._resource_arg_unique_id = 1 : i64},
                    %value: tensor<4xf32>) -> tensor<4xf32> {
  "tf.AssignVariableOp"(%target, %value) : (!Variable, tensor<4xf32>) -> ()
  %read = "tf.ReadVariableOp"(%source) : (!Variable) -> tensor<4xf32>
  return %read : tensor<4xf32>
}
