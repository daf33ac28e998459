module @jit__lambda attributes {mhlo.num_partitions = 8 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["data"=2, "model"=4]> {stablehlo.mesh = {axes = [{name = "data", size = 2 : i64}, {name = "model", size = 4 : i64}]}}
  func.func public @main(%arg0: tensor<16x64xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"data"}, {"model"}]>}) -> (tensor<16x64xf32> {jax.result_info = "result"}) {
    %0 = call @_roll_static(%arg0) : (tensor<16x64xf32>) -> tensor<16x64xf32>
    %1 = stablehlo.add %0, %arg0 : tensor<16x64xf32>
    return %1 : tensor<16x64xf32>
  }
  func.func private @_roll_static(%arg0: tensor<16x64xf32>) -> tensor<16x64xf32> {
    %0 = stablehlo.slice %arg0 [0:16, 63:64] : (tensor<16x64xf32>) -> tensor<16x1xf32>
    %1 = stablehlo.slice %arg0 [0:16, 0:63] : (tensor<16x64xf32>) -> tensor<16x63xf32>
    %2 = stablehlo.concatenate %0, %1, dim = 1 : (tensor<16x1xf32>, tensor<16x63xf32>) -> tensor<16x64xf32>
    return %2 : tensor<16x64xf32>
  }
}

