module @jit_step attributes {mhlo.num_partitions = 8 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["data"=4, "model"=2]> {stablehlo.mesh = {axes = [{name = "data", size = 4 : i64}, {name = "model", size = 2 : i64}]}}
  func.func public @main(%arg0: tensor<1024x64xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"model"}, {}]>}, %arg1: tensor<64x256xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"model"}]>}, %arg2: tensor<256x64xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"model"}, {}]>}) -> (tensor<f32> {jax.result_info = "result[0]"}, tensor<64x256xf32> {jax.result_info = "result[1][0]"}, tensor<256x64xf32> {jax.result_info = "result[1][1]"}) {
    %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1024x64xf32>, tensor<64x256xf32>) -> tensor<1024x256xf32>
    %1 = call @relu(%0) : (tensor<1024x256xf32>) -> tensor<1024x256xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<1024x256xf32>
    %3 = stablehlo.compare GT, %0, %2, FLOAT : (tensor<1024x256xf32>, tensor<1024x256xf32>) -> tensor<1024x256xi1>
    %4 = stablehlo.dot_general %1, %arg2, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1024x256xf32>, tensor<256x64xf32>) -> tensor<1024x64xf32>
    %5 = stablehlo.multiply %4, %4 : tensor<1024x64xf32>
    %cst_0 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %6 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<1024x64xf32>
    %7 = stablehlo.multiply %6, %4 : tensor<1024x64xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %8 = stablehlo.reduce(%5 init: %cst_1) applies stablehlo.add across dimensions = [0, 1] : (tensor<1024x64xf32>, tensor<f32>) -> tensor<f32>
    %cst_2 = stablehlo.constant dense<6.553600e+04> : tensor<f32>
    %9 = stablehlo.divide %8, %cst_2 : tensor<f32>
    %cst_3 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %cst_4 = stablehlo.constant dense<6.553600e+04> : tensor<f32>
    %10 = stablehlo.divide %cst_3, %cst_4 : tensor<f32>
    %11 = stablehlo.broadcast_in_dim %10, dims = [] : (tensor<f32>) -> tensor<1024x64xf32>
    %12 = stablehlo.multiply %11, %7 : tensor<1024x64xf32>
    %13 = stablehlo.dot_general %12, %1, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1024x64xf32>, tensor<1024x256xf32>) -> tensor<64x256xf32>
    %14 = stablehlo.transpose %13, dims = [1, 0] : (tensor<64x256xf32>) -> tensor<256x64xf32>
    %15 = stablehlo.dot_general %12, %arg2, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1024x64xf32>, tensor<256x64xf32>) -> tensor<1024x256xf32>
    %cst_5 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %16 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<1024x256xf32>
    %17 = stablehlo.select %3, %15, %16 : tensor<1024x256xi1>, tensor<1024x256xf32>
    %18 = stablehlo.dot_general %17, %arg0, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1024x256xf32>, tensor<1024x64xf32>) -> tensor<256x64xf32>
    %19 = stablehlo.transpose %18, dims = [1, 0] : (tensor<256x64xf32>) -> tensor<64x256xf32>
    %cst_6 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %20 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<64x256xf32>
    %21 = stablehlo.multiply %20, %19 : tensor<64x256xf32>
    %22 = stablehlo.subtract %arg1, %21 : tensor<64x256xf32>
    %cst_7 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %23 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<256x64xf32>
    %24 = stablehlo.multiply %23, %14 : tensor<256x64xf32>
    %25 = stablehlo.subtract %arg2, %24 : tensor<256x64xf32>
    return %9, %22, %25 : tensor<f32>, tensor<64x256xf32>, tensor<256x64xf32>
  }
  func.func private @relu(%arg0: tensor<1024x256xf32>) -> tensor<1024x256xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<1024x256xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<1024x256xf32>
    return %1 : tensor<1024x256xf32>
  }
}

