// In the middle of a conversion, only the op that does not verify is shown in generic form.

// RUN: passwalk repl %s -c 'start convert-func-to-llvm; step; show' | FileCheck %s
// CHECK:      {{^}}module {
// CHECK-NEXT:   llvm.func @main([[X:%.*]]: i32, [[Y:%.*]]: i32) -> i32 {
// CHECK-NEXT:     %sum = arith.addi [[X]], [[Y]] : i32
// CHECK-NEXT:     %product = arith.muli %sum, [[Y]] : i32
// CHECK-NEXT:     "func.return"(%product) : (i32) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func @other(%x: i32) -> i32 {
// CHECK-NEXT:     %twice = arith.addi %x, %x : i32
// CHECK-NEXT:     return %twice : i32

func.func @main(%x: i32, %y: i32) -> i32 {
  %sum = arith.addi %x, %y : i32
  %product = arith.muli %sum, %y : i32
  return %product : i32
}
func.func @other(%x: i32) -> i32 {
  %twice = arith.addi %x, %x : i32
  return %twice : i32
}
