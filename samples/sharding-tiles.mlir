// Tiles of several kinds, before and after propagation:
//
//   passwalk samples/sharding-tiles.mlir --pass-pipeline sdy-propagation-pipeline
//
// Click a value to see its tiles beside the devices, and move the mouse over either. In the REPL,
// `tiles %tokens` says the same.
//
// - %tokens is split along both axes, and %weights is replicated along "data".
// - %vocabulary has 9 rows for 4 shards: the last shard is only padding.
// - %heads has "model" in two pieces, since no dimension of the reshape's result can take it whole.
// - %experts lies on 256 devices.
module @tiles {
  sdy.mesh @mesh = <["data"=2, "model"=4]>
  sdy.mesh @pod = <["stage"=4, "data"=8, "model"=8]>

  func.func @main(
      %tokens: tensor<8x128x64xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"data"}, {"model"}, {}]>},
      %weights: tensor<64x32xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"model"}]>})
      -> (tensor<8x128x2x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"data", ?}, {?}, {?}, {?}]>},
          tensor<9x32xf32>) {
    %projected = stablehlo.dot_general %tokens, %weights, contracting_dims = [2] x [0]
        {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"data"}, {}, {"model", ?}]>]>}
        : (tensor<8x128x64xf32>, tensor<64x32xf32>) -> tensor<8x128x32xf32>
    %heads = stablehlo.reshape %projected
        {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"data"}, {}, {"model":(1)2}, {"model":(2)2}]>]>}
        : (tensor<8x128x32xf32>) -> tensor<8x128x2x16xf32>
    %scores = stablehlo.tanh %heads : tensor<8x128x2x16xf32>
    %rows = stablehlo.slice %weights [0:9, 0:32] : (tensor<64x32xf32>) -> tensor<9x32xf32>
    %vocabulary = sdy.sharding_constraint %rows <@mesh, [{"model"}, {"data"}]> : tensor<9x32xf32>
    return %scores, %vocabulary : tensor<8x128x2x16xf32>, tensor<9x32xf32>
  }

  func.func @large(
      %experts: tensor<16x1024x4096xbf16> {sdy.sharding = #sdy.sharding<@pod, [{"stage"}, {}, {"model"}]>})
      -> tensor<16x1024x4096xbf16> {
    %spread = sdy.sharding_constraint %experts <@pod, [{"stage"}, {"data"}, {"model"}]> : tensor<16x1024x4096xbf16>
    return %spread : tensor<16x1024x4096xbf16>
  }
}
