// JAX's MLIR writes a byte for each boolean of a large constant, and ours a bit. This is a lower
// triangle as JAX prints it. It is read, and printed the same way again.
// RUN: passwalk opt %s --stablehlo-constant-fold | FileCheck %s
// RUN: grep -v '^//' %s > %t.written
// RUN: passwalk opt %s | grep . | diff %t.written -
// RUN: passwalk repl %s -c print | grep . | diff %t.written -
// RUN: passwalk opt %s --mlir-print-op-generic | FileCheck %s --check-prefix=BYTES
// RUN: passwalk opt %s --emit-bytecode | passwalk opt - | grep . | diff %t.written -
// CHECK: dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]>
// BYTES: dense<"0x010000000000000000000001010000
//
// The constants of other dialects keep the form that our MLIR and TensorFlow read.
// RUN: grep -m1 'constant.*xi1>$' %s | sed s/stablehlo/arith/ | passwalk opt - | FileCheck %s --check-prefix=BITS
// BITS: arith.constant dense<"0x0118C0
module {
  func.func @main() -> tensor<11xi32> {
    %c = stablehlo.constant dense<"0x01000000000000000000000101000000000000000000010101000000000000000001010101000000000000000101010101000000000000010101010101000000000001010101010101000000000101010101010101000000010101010101010101000001010101010101010101000101010101010101010101"> : tensor<11x11xi1>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.convert %c : (tensor<11x11xi1>) -> tensor<11x11xi32>
    %1 = stablehlo.reduce(%0 init: %c_0) applies stablehlo.add across dimensions = [1] : (tensor<11x11xi32>, tensor<i32>) -> tensor<11xi32>
    return %1 : tensor<11xi32>
  }
}
