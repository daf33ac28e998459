// Each op is written as jaxlib 0.10.2 prints it. It is printed the same way, also after a trip
// through generic form or bytecode.
// RUN: grep -v '^ *//' %s > %t.written
// RUN: passwalk opt %s | grep . | diff -b %t.written -
// RUN: passwalk opt %s --mlir-print-op-generic | passwalk opt - | grep . | diff -b %t.written -
// RUN: passwalk opt %s --emit-bytecode | passwalk opt - | grep . | diff -b %t.written -
module {
  sdy.mesh @mesh = <["x"=2, "y"=4]>
  sdy.mesh @turned = <["x"=2, "y"=4], device_ids=[7, 6, 5, 4, 3, 2, 1, 0]> {note}
  sdy.mesh @empty = <[]>
  sdy.mesh @one = <[], device_ids=[3]>
  func.func private @shardings(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", ?}p1, {?}], replicated={"y"}>}, tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y":(2)2}, {"y":(1)2, "x"}]>}, tensor<8x8xf32> {sdy.sharding = #sdy.sharding<mesh<["z"=8]>, [{}, {"z"}]>}) -> (tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}], unreduced={"x"}>})
  func.func @annotations(%arg0: tensor<8x8xf32>) {
    %0 = sdy.sharding_constraint %arg0 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
    %1 = sdy.reshard %arg0 <@turned, [{}, {"y"}]> : tensor<8x8xf32>
    %2 = sdy.propagation_barrier %arg0 allowed_direction=BACKWARD : tensor<8x8xf32>
    sdy.sharding_group %arg0 group_id=7 : tensor<8x8xf32>
    %3 = sdy.constant {sdy.sharding = #sdy.sharding_per_value<[<@empty, [{}, {}]>]>} dense<1.000000e+00> : tensor<8x8xf32>
    %4 = stablehlo.optimization_barrier %3 : tensor<8x8xf32>
    %5 = sdy.data_flow_edge %4 sharding=<@mesh, [{"x"}, {}]> : tensor<8x8xf32>
    stablehlo.custom_call @print(%arg0) {sdy.sharding = #sdy.sharding_per_value<[<@one, []>]>} : (tensor<8x8xf32>) -> ()
    %6 = stablehlo.dot %arg0, %arg0 {sdy.sharding_rule = #sdy.op_sharding_rule<([i, k], [k, j])->([i, j]) {i=8, j=8, k=8} reduction={k}>} : (tensor<8x8xf32>, tensor<8x8xf32>) -> tensor<8x8xf32>
    %7 = stablehlo.custom_call @f(%arg0) {sdy.sharding_rule = #sdy.op_sharding_rule<([ij, k])->([i, l]) {i=2, j=4, k=8, l=3} need_replication={k} permutation={l} blocked_propagation={j, k}, custom>} : (tensor<8x8xf32>) -> tensor<2x3xf32>
    return
  }
  func.func @edges(%arg0: tensor<8x8xf32>) {
    %0 = sdy.func_data_flow_edge %arg0 : tensor<8x8xf32>
    return
  }
  func.func @collectives(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", "y"}, {}]>}, %arg1: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}], unreduced={"y"}>}, %arg2: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}) {
    %0 = sdy.all_gather [{"y"}, {}] %arg0 out_sharding=<@mesh, [{"x"}, {}]> : tensor<8x8xf32>
    %1 = sdy.all_gather [{"y":(2)2}, {}] %arg0 out_sharding=<@mesh, [{"x", "y":(1)2}, {}]> : tensor<8x8xf32>
    %2 = sdy.all_slice [{}, {"y"}] %arg2 out_sharding=<@mesh, [{"x"}, {"y"}]> : tensor<8x8xf32>
    %3 = sdy.all_to_all [{"y"}: 0->1] %arg0 out_sharding=<@mesh, [{"x"}, {"y"}]> : tensor<8x8xf32>
    %4 = sdy.collective_permute %arg0 out_sharding=<@turned, [{"y", "x"}, {}]> : tensor<8x8xf32>
    %5 = sdy.all_reduce {"y"} %arg1 out_sharding=<@mesh, [{"x"}, {}]> : tensor<8x8xf32>
    %6 = sdy.reduce_scatter [{}, {"y"}] %arg1 out_sharding=<@mesh, [{"x"}, {"y"}]> : tensor<8x8xf32>
    %7 = sdy.sharded_to_unreduced [{"y"}, {}] %arg0 out_sharding=<@mesh, [{"x"}, {}], unreduced={"y"}> : tensor<8x8xf32>
    %8 = sdy.replicated_to_unreduced {"y"} %arg2 out_sharding=<@mesh, [{"x"}, {}], unreduced={"y"}> : tensor<8x8xf32>
    return
  }
  func.func @computations(%arg0: tensor<8x8xf32>) {
    %0 = sdy.manual_computation(%arg0) in_shardings=[<@mesh, [{"x", "y"}, {}]>] out_shardings=[<@mesh, [{}, {?}], replicated={"x"}>] manual_axes={"x"} (%arg1: tensor<4x8xf32>) {
      sdy.return %arg1 : tensor<4x8xf32>
    } : (tensor<8x8xf32>) -> tensor<4x8xf32>
    sdy.manual_computation() in_shardings=[] out_shardings=[] manual_axes={} () {
      sdy.return
    } : () -> ()
    %1 = sdy.named_computation<"f">(%arg0) (%arg1: tensor<8x8xf32>) {
      sdy.return %arg1 : tensor<8x8xf32>
    } : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %2 = sdy.named_computation<"g">(%arg0) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{}, {"y"}]>] (%arg1: tensor<8x8xf32>) {
      sdy.return %arg1 : tensor<8x8xf32>
    } {note} : (tensor<8x8xf32>) -> tensor<8x8xf32>
    return
  }
}
