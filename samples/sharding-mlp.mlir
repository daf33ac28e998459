// A perceptron, as JAX 0.10.2 printed it, in which one `None` costs an all-gather:
//
//   passwalk samples/sharding-mlp.mlir --pass-pipeline propagate
//
// docs/sharding.md has its program. Try `why %0 not "model"`, `cost` and `suggest`.
#loc1 = loc("x")
#loc2 = loc("up")
#loc3 = loc("down")
module @jit_mlp attributes {mhlo.num_partitions = 8 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["data"=2, "model"=4]> {stablehlo.mesh = {axes = [{name = "data", size = 2 : i64}, {name = "model", size = 4 : i64}]}} loc(#loc)
  func.func public @main(%arg0: tensor<64x1024xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"data"}, {}]>} loc("x"), %arg1: tensor<1024x4096xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"model"}]>} loc("up"), %arg2: tensor<4096x1024xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"model"}, {}]>} loc("down")) -> (tensor<64x1024xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<64x1024xf32>, tensor<1024x4096xf32>) -> tensor<64x4096xf32> loc(#loc19)
    %1 = sdy.sharding_constraint %0 <@mesh, [{"data"}, {}]> : tensor<64x4096xf32> loc(#loc20)
    %2 = stablehlo.tanh %1 : tensor<64x4096xf32> loc(#loc21)
    %3 = stablehlo.dot_general %2, %arg2, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<64x4096xf32>, tensor<4096x1024xf32>) -> tensor<64x1024xf32> loc(#loc22)
    return %3 : tensor<64x1024xf32> loc(#loc18)
  } loc(#loc)
} loc(#loc)
#loc = loc(unknown)
#loc4 = loc("model.py":8:13 to :19)
#loc5 = loc("model.py":14:6 to :25)
#loc6 = loc("model.py":9:13 to :71)
#loc7 = loc("model.py":10:11 to :27)
#loc8 = loc("model.py":10:11 to :34)
#loc9 = loc("mlp"(#loc4))
#loc10 = loc("<module>"(#loc5))
#loc11 = loc("mlp"(#loc6))
#loc12 = loc("mlp"(#loc7))
#loc13 = loc("mlp"(#loc8))
#loc14 = loc(callsite(#loc9 at #loc10))
#loc15 = loc(callsite(#loc11 at #loc10))
#loc16 = loc(callsite(#loc12 at #loc10))
#loc17 = loc(callsite(#loc13 at #loc10))
#loc18 = loc("jit(mlp)"(#loc10))
#loc19 = loc("jit(mlp)/dot_general"(#loc14))
#loc20 = loc("jit(mlp)/sharding_constraint"(#loc15))
#loc21 = loc("jit(mlp)/tanh"(#loc16))
#loc22 = loc("jit(mlp)/dot_general"(#loc17))
