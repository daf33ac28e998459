// RUN: passwalk repl %s -c 'values %%matrix; values %%stack 1,0,1; values %%odd; values %%huge; values %%words; values %%flags' | FileCheck %s
// CHECK:      value: 2x3xf32
// CHECK-NEXT: 6 elements, from -2 to 4, mean 1, 1 zero
// CHECK-NEXT: 0 1 2
// CHECK-NEXT: 0 0.1 -2 0
// CHECK-NEXT: 1 4 2.9 1
// CHECK:      value: 2x2x2xi8
// CHECK:      0 6
// CHECK-NEXT: 1 -128
// CHECK-NEXT: That is [1, 0:2, 1:2]
// CHECK:      from 1 to 1, mean 1, 1 infinity, 1 NaN
// CHECK:      7 everywhere
// CHECK:      1 "<b>"
// CHECK:      0 true
// CHECK-NEXT: 1 false

// A constant that a pass has made is read from that pass's IR.
// RUN: passwalk repl %s -c 'select %%negated; run fold,wrap-islands; values' | FileCheck %s --check-prefix=LATER
// LATER: 6 elements, from -4 to 2

// RUN: not passwalk repl %s -c 'values %%negated' 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: tf.Neg %negated holds no constant
// RUN: not passwalk repl %s -c 'values %%matrix 2' 2>&1 | FileCheck %s --check-prefix=BEYOND
// BEYOND: index of dimension 0

// RUN: passwalk repl %s -c 'applicable island' | FileCheck %s --check-prefix=APPLIES
// APPLIES:     wrap-islands {{[0-9]+}} → {{[0-9]+}} ops
// APPLIES-NOT: tf-replicate-to-island
// APPLIES:     would change this IR

func.func @main() -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %matrix = "tf.Const"() {value = dense<[[0.1, -2.0, 0.0], [4.0, 2.9, 1.0]]> : tensor<2x3xf32>} : () -> tensor<2x3xf32>
  %negated = "tf.Neg"(%matrix) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %matrix, %negated : tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @others() {
  %stack = arith.constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, -128]]]> : tensor<2x2x2xi8>
  %odd = arith.constant dense<[1.0, 0x7F800000, 0x7FC00000]> : tensor<3xf32>
  %huge = arith.constant dense<7> : tensor<1000000x1000000xi32>
  %words = "tf.Const"() {value = dense<["a", "<b>"]> : tensor<2x!tf_type.string>} : () -> tensor<2x!tf_type.string>
  %flags = arith.constant dense<[true, false]> : tensor<2xi1>
  return
}
