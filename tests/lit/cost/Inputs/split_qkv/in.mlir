module @jit__lambda attributes {mhlo.num_partitions = 8 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["data"=2, "model"=4]> {stablehlo.mesh = {axes = [{name = "data", size = 2 : i64}, {name = "model", size = 4 : i64}]}}
  func.func public @main(%arg0: tensor<16x64xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"data"}, {}]>}, %arg1: tensor<64x192xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"model"}]>}) -> (tensor<16x64xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<16x64xf32>, tensor<64x192xf32>) -> tensor<16x192xf32>
    %1 = stablehlo.slice %0 [0:16, 0:64] : (tensor<16x192xf32>) -> tensor<16x64xf32>
    %2 = stablehlo.slice %0 [0:16, 64:128] : (tensor<16x192xf32>) -> tensor<16x64xf32>
    %3 = stablehlo.slice %0 [0:16, 128:192] : (tensor<16x192xf32>) -> tensor<16x64xf32>
    %4 = stablehlo.multiply %1, %2 : tensor<16x64xf32>
    %5 = stablehlo.add %4, %3 : tensor<16x64xf32>
    return %5 : tensor<16x64xf32>
  }
}

