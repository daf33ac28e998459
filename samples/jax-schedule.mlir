// A branch on a constant: a learning rate with warm-up at a fixed step, as JAX 0.10.2 printed it.
//
//   passwalk samples/jax-schedule.mlir --pass-pipeline canonicalize
//
// Watch the comparison fold, which decides the case. The branch that runs takes its place and
// folds too, until only the update of the weights is left.
module @jit_schedule attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<8xf32>, %arg1: tensor<8xf32>) -> (tensor<8xf32> {jax.result_info = "result"}) {
    %c = stablehlo.constant dense<250> : tensor<i32>
    %c_0 = stablehlo.constant dense<100> : tensor<i32>
    %0 = stablehlo.compare LT, %c, %c_0, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %1 = stablehlo.convert %0 : (tensor<i1>) -> tensor<i32>
    %cst = stablehlo.constant dense<2.500000e+02> : tensor<f32>
    %2 = "stablehlo.case"(%1) ({
      %cst_1 = stablehlo.constant dense<1.000000e+02> : tensor<f32>
      %6 = stablehlo.divide %cst, %cst_1 : tensor<f32>
      %7 = stablehlo.rsqrt %6 : tensor<f32>
      %cst_2 = stablehlo.constant dense<0.00999999977> : tensor<f32>
      %8 = stablehlo.multiply %cst_2, %7 : tensor<f32>
      stablehlo.return %8 : tensor<f32>
    }, {
      %cst_1 = stablehlo.constant dense<9.99999974E-5> : tensor<f32>
      %6 = stablehlo.multiply %cst, %cst_1 : tensor<f32>
      stablehlo.return %6 : tensor<f32>
    }) : (tensor<i32>) -> tensor<f32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<f32>) -> tensor<8xf32>
    %4 = stablehlo.multiply %3, %arg1 : tensor<8xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<8xf32>
    return %5 : tensor<8xf32>
  }
}
