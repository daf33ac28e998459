// A file with the custom syntax of an unknown dialect has its shardings too.
// RUN: passwalk repl %s -c 'tiles %%x; tiles %%copy; tiles %%kept; tiles @main:result0' | FileCheck %s

// CHECK: sharding    [{"x"}, {"y"}]
// CHECK: sharding    [{}, {"y", ?}]
// CHECK: sharding    [{"y"}, {}]
// CHECK: result0: tensor<8x4xf32>
// CHECK-NEXT: sharding    [{}, {}]
sdy.mesh @mesh = <["x"=2, "y"=4]>
func.func @main(%x: tensor<8x4xf32> {mhlo.sharding = "{devices=[2,4]<=[8]}"}) -> (tensor<8x4xf32> {mhlo.sharding = ""}) {
  %copy = mhlo.copy %x {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{}, {"y", ?}]>]>} : tensor<8x4xf32>
  %kept = sdy.sharding_constraint %copy <@mesh, [{"y"}, {}]> : tensor<8x4xf32>
  return %kept : tensor<8x4xf32>
}
