// RUN: passwalk opt %s --split-input-file --sdy-propagation-pipeline \
// RUN:   | sed -Ef %S/Inputs/short.sed | FileCheck %s --implicit-check-not=mhlo.sharding \
// RUN:       --implicit-check-not=custom_call
// RUN: bash %S/Inputs/verify-steps.sh %s %t

// CHECK-LABEL: @strings_share_one_mesh
// CHECK: sdy.mesh @mesh = <["a"=2, "b"=4]>
// CHECK: stablehlo.dot %arg0, %arg1 [{"a"}, {"b"}]
// CHECK-NEXT: sdy.reshard %0 [{"a"}, {"b"}]
!t = tensor<8x8xf32>
module @strings_share_one_mesh {
  func.func @main(%x: !t, %w: !t {mhlo.sharding = "{devices=[1,4,2]<=[2,4]T(1,0) last_tile_dim_replicate}"}) -> !t {
    %y = stablehlo.dot %x, %w : (!t, !t) -> !t
    %z = stablehlo.custom_call @Sharding(%y) {backend_config = "unspecified_dims=[1]",
        mhlo.sharding = "{devices=[2,1,4]<=[8] last_tile_dim_replicate}"} : (!t) -> !t
    return %z : !t
  }
}

// -----

// CHECK-LABEL: @a_manual_region_becomes_a_manual_computation
// CHECK: @main(%arg0 [{"a"}]) -> ([{"a"}])
// CHECK: sdy.manual_computation(%arg0) {{.*}} manual_axes={"a"}
// CHECK-NEXT: call @body(%arg1)
module @a_manual_region_becomes_a_manual_computation {
  func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
    %0 = stablehlo.custom_call @Sharding(%x) {mhlo.sharding = "{devices=[4]<=[4]}"} : (tensor<8xf32>) -> tensor<8xf32>
    %1 = stablehlo.custom_call @SPMDFullToShardShape(%0) {mhlo.sharding = "{manual}"} : (tensor<8xf32>) -> tensor<2xf32>
    %2 = call @body(%1) : (tensor<2xf32>) -> tensor<2xf32>
    %3 = stablehlo.custom_call @Sharding(%2) {mhlo.sharding = "{manual}"} : (tensor<2xf32>) -> tensor<2xf32>
    %4 = stablehlo.custom_call @SPMDShardToFullShape(%3) {mhlo.sharding = "{devices=[4]<=[4]}"} : (tensor<2xf32>) -> tensor<8xf32>
    return %4 : tensor<8xf32>
  }
  func.func private @body(%x: tensor<2xf32>) -> tensor<2xf32> {
    return %x : tensor<2xf32>
  }
}

// -----

// CHECK-LABEL: @escaped_sdy_keeps_its_names
// CHECK: sdy.mesh @mesh = <["data"=4]>
// CHECK: -> ([{"data"}])
// CHECK: sdy.manual_computation(%arg0) {{.*}} manual_axes={"data"}
module @escaped_sdy_keeps_its_names attributes {
    mhlo.frontend_attributes = {xla.sdy.meshes = "{mesh = #sdy.mesh<[\22data\22=4]>}"}} {
  func.func @main(%x: tensor<8xf32> {mhlo.sharding = "{devices=[4]<=[4]}",
      mhlo.frontend_attributes = {xla.sdy.sharding = "#sdy.sharding<@mesh, [{\22data\22}]>"}}) -> tensor<8xf32> {
    %0 = stablehlo.custom_call @xla.sdy.GlobalToLocalShape(%x) {mhlo.frontend_attributes = {
        xla.sdy.in_shardings = "#sdy.sharding_per_value<[<@mesh, [{\22data\22}]>]>",
        xla.sdy.manual_axes = "#sdy<manual_axes{\22data\22}>"}} : (tensor<8xf32>) -> tensor<2xf32>
    %1 = call @body(%0) : (tensor<2xf32>) -> tensor<2xf32>
    %2 = stablehlo.custom_call @xla.sdy.LocalToGlobalShape(%1) {mhlo.frontend_attributes = {
        xla.sdy.out_shardings = "#sdy.sharding_per_value<[<@mesh, [{\22data\22}]>]>"}} : (tensor<2xf32>) -> tensor<8xf32>
    return %2 : tensor<8xf32>
  }
  func.func private @body(%x: tensor<2xf32>) -> tensor<2xf32> {
    return %x : tensor<2xf32>
  }
}
