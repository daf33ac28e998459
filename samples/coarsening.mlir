// From an imported graph, with an island for each op, back to a plain function.
//
//   passwalk samples/coarsening.mlir --pass-pipeline tf-executor-island-coarsening,canonicalize
//
// Watch islands merge with their neighbours, two at a time, until one is left. Then canonicalize
// takes that island's ops out of the graph.
!Row = tensor<1x4xf32>

func.func @main(%input: !Row, %kernel: tensor<4x4xf32>, %bias: tensor<4xf32>) -> !Row {
  %result = tf_executor.graph {
    %product, %product_done = tf_executor.island wraps
        "tf.MatMul"(%input, %kernel) : (!Row, tensor<4x4xf32>) -> !Row
    %biased, %biased_done = tf_executor.island wraps
        "tf.BiasAdd"(%product, %bias) : (!Row, tensor<4xf32>) -> !Row
    %gate, %gate_done = tf_executor.island wraps "tf.Sigmoid"(%input) : (!Row) -> !Row
    %gated, %gated_done = tf_executor.island wraps "tf.Mul"(%biased, %gate) : (!Row, !Row) -> !Row
    tf_executor.fetch %gated : !Row
  }
  return %result : !Row
}
