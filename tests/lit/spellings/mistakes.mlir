// Each bad sharding is an error at its op, and the file can still be viewed.
// RUN: passwalk repl %s -c 'tiles %%good; print' 2> %t.errors | FileCheck %s --check-prefix VIEW
// RUN: FileCheck %s < %t.errors
// RUN: passwalk render %s -o %t.svg && grep -q stablehlo.negate %t.svg
// RUN: not passwalk repl %s -c 'run cse' 2>&1 | FileCheck %s --check-prefix PASS
// RUN: not passwalk opt %s

// Bad strings alone do not stop a pass that leaves them unread.
// RUN: grep -v sharding_per_value %s > %t.mlir
// RUN: passwalk trace %t.mlir --pass-pipeline cse 2>&1 | FileCheck %s --check-prefix STRINGS

// VIEW: [4:8]  device 1
// VIEW: stablehlo.negate
// PASS: is invalid
// STRINGS: there is no mesh @lost
// STRINGS: not a serialized OpSharding
// STRINGS: cse
sdy.mesh @mesh = <["x"=2]>
func.func @main(%good: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}) {
  // CHECK: mistakes.mlir:[[@LINE+1]]:{{.*}} error: {{.*}} unknown mesh @gone
  %0 = stablehlo.abs %good {sdy.sharding = #sdy.sharding_per_value<[<@gone, [{}]>]>} : tensor<8xf32>
  // CHECK: mistakes.mlir:[[@LINE+1]]:{{.*}} error: {{.*}} "x" is used twice
  %1 = stablehlo.abs %good {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"x", "x"}]>]>} : tensor<8xf32>
  // CHECK: mistakes.mlir:[[@LINE+1]]:{{.*}} error: {{.*}} of rank 2
  %2 = stablehlo.abs %good {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{}, {}]>]>} : tensor<8xf32>
  // CHECK: mistakes.mlir:[[@LINE+1]]:{{.*}} error: {{.*}} there is no mesh @lost
  %3 = stablehlo.negate %good {mhlo.frontend_attributes = {xla.sdy.sharding = "#sdy.sharding<@lost, [{}]>"}} : tensor<8xf32>
  // CHECK: mistakes.mlir:[[@LINE+1]]:{{.*}} error: {{.*}} has 2 dimensions but the tensor has 1
  %4 = stablehlo.negate %good {mhlo.sharding = "{devices=[2,1]0,1}"} : tensor<8xf32>
  // CHECK: mistakes.mlir:[[@LINE+1]]:{{.*}} error: {{.*}} not a serialized OpSharding
  %5 = stablehlo.negate %good {mhlo.sharding = "\01\02\03"} : tensor<8xf32>
  return
}
