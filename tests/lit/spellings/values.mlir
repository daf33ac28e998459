// A value's sharding is found however it is spelled.
// RUN: passwalk repl %s -c 'tiles %%text; tiles %%escaped; tiles %%open; tiles %%pair#1; tiles %%carried' \
// RUN:   | FileCheck %s
// RUN: passwalk repl %s -c 'select %%local; tiles; tiles %%edged; select #2:result0; tiles' \
// RUN:   | FileCheck %s --check-prefix SDY
// RUN: not passwalk repl %s -c 'tiles %%none' 2>&1 | FileCheck %s --check-prefix NONE
// RUN: passwalk render %s -o %t.svg && FileCheck %s --check-prefix SVG < %t.svg

// CHECK:      %text: tensor<8x16xf32>
// CHECK-NEXT: sharding    [{}, {"y"}]
// CHECK:      per device  8x4 of 8x16, 128 B of 512 B
// CHECK:      %escaped:
// CHECK-NEXT: sharding    [{"z", ?}, {}]
// CHECK:      %open:
// CHECK-NEXT: sharding    [{"x"}, {?}]
// CHECK:      %pair#1:
// CHECK-NEXT: sharding    [{"x"}, {"y"}]
// CHECK:      %carried:
// CHECK-NEXT: sharding    [{"x"}, {"y"}]

// SDY:      %local: tensor<4x16xf32>
// SDY-NEXT: sharding    [{}, {"y"}], manual={"x"}
// SDY:      %edged:
// SDY-NEXT: sharding    [{"y"}, {?}]
// SDY:      result0:
// SDY-NEXT: sharding    [{"x", "y"}, {}]

// NONE: %none has no sharding at step 0

// The legend, and then a chip in the same colour.
// SVG: >mesh<
// SVG: fill="#c2299a"
// SVG: >y<
// SVG: >unsplit<
// SVG: fill="#c2299a"
!t = tensor<8x16xf32>
module attributes {mhlo.frontend_attributes = {xla.sdy.meshes = "{other = #sdy.mesh<[\22z\22=8]>}"}} {
  sdy.mesh @mesh = <["x"=2, "y"=4]>
  func.func @main(
      %text: !t {mhlo.sharding = "{devices=[1,4,2]<=[2,4]T(1,0) last_tile_dim_replicate}"},
      %escaped: !t {mhlo.sharding = "{replicated}",
                    mhlo.frontend_attributes = {xla.sdy.sharding = "#sdy.sharding<@other, [{\22z\22, ?}, {}]>"}},
      %none: tensor<i1>) -> (!t {sdy.sharding = #sdy.sharding<@mesh, [{"x", "y"}, {}]>}) {
    %open = stablehlo.custom_call @Sharding(%text) {backend_config = "unspecified_dims=[1]",
        mhlo.sharding = "{devices=[2,1,4]<=[8] last_tile_dim_replicate}"} : (!t) -> !t
    %pair:2 = stablehlo.while(%flag = %none, %carried = %open) : tensor<i1>, !t
        attributes {mhlo.sharding = "{{replicated}, {devices=[2,4]<=[8]}}"}
      cond { stablehlo.return %flag : tensor<i1> }
      do { stablehlo.return %flag, %carried : tensor<i1>, !t }
    %whole = sdy.manual_computation(%pair#1) in_shardings=[<@mesh, [{"x"}, {"y"}]>]
        out_shardings=[<@mesh, [{"x"}, {}]>] manual_axes={"x"} (%local: tensor<4x16xf32>) {
      sdy.return %local : tensor<4x16xf32>
    } : (!t) -> !t
    %edged = sdy.named_computation<"f">(%whole) (%inner: !t) { sdy.return %inner : !t } : (!t) -> !t
    %edge = sdy.data_flow_edge %edged sharding=<@mesh, [{"y"}, {?}]> : !t
    return %edge : !t
  }
}
