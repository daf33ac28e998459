#rows = #sparse_tensor.encoding<{map = (i, j) -> (i: dense, j: compressed)}>

func.func @multiply(%a: tensor<8x8xf32, #rows>, %x: tensor<8xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %product = linalg.matvec ins(%a, %x : tensor<8x8xf32, #rows>, tensor<8xf32>)
      outs(%y : tensor<8xf32>) -> tensor<8xf32>
  return %product : tensor<8xf32>
}
