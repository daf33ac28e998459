// RUN: passwalk opt %s --pass-pipeline='builtin.module(cse)' | FileCheck %s

// CHECK-LABEL: func.func @any_dialect_in_generic_form
// CHECK-NEXT: %[[ONE:.*]] = arith.constant 1
// CHECK-NEXT: "acme.widget"(%[[ONE]], %[[ONE]])
func.func @any_dialect_in_generic_form() {
  %a = arith.constant 1 : i32
  %b = arith.constant 1 : i32
  "acme.widget"(%a, %b) : (i32, i32) -> ()
  return
}
