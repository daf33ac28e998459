// Each op here stays, and a note says why.
// RUN: passwalk trace %s --pass-pipeline fold --json | FileCheck %s

sdy.mesh @mesh = <["x"=2]>

// CHECK: "steps":[]
func.func @main(%x: tensor<2xi32>) {
  %zero = stablehlo.constant dense<0> : tensor<2xi32>
  %shape = stablehlo.constant dense<[2]> : tensor<1xi32>
  %real = stablehlo.constant dense<2.0> : tensor<2xf32>

  // CHECK-DAG: Did not fold stablehlo.maximum %unknown: %x is not a constant.
  %unknown = stablehlo.maximum %zero, %x : tensor<2xi32>
  // CHECK-DAG: %undefined: it divides an integer by zero.
  %undefined = stablehlo.divide %zero, %zero : tensor<2xi32>
  // CHECK-DAG: %large: the result would hold 16 KiB
  %large = stablehlo.iota dim = 0 : tensor<4096xi32>
  // CHECK-DAG: %sharded: its sharding would be lost.
  %sharded = stablehlo.negate %zero {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"x"}]>]>} : tensor<2xi32>
  // CHECK-DAG: %kept: it is there to keep its operands from being folded
  %kept = stablehlo.optimization_barrier %zero : tensor<2xi32>
  // CHECK-DAG: %open: its result is not a tensor of static shape.
  %open = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
  // CHECK-DAG: %narrow: no kernel computes with the type of its elements.
  %narrow = stablehlo.convert %real : (tensor<2xf32>) -> tensor<2xf8E5M2>
  // CHECK-DAG: %special: passwalk has no kernel for chlo.zeta.
  %special = chlo.zeta %real, %real : tensor<2xf32>, tensor<2xf32> -> tensor<2xf32>
  // CHECK-DAG: %shared: it has side effects.
  %shared = "stablehlo.collective_broadcast"(%real) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
  // CHECK-DAG: %called: it calls a function.
  %called = stablehlo.custom_call @kernel(%real) : (tensor<2xf32>) -> tensor<2xf32>
  return
}
