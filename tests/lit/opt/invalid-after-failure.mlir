// The printer trusts IR that has just been verified, but not what a failed pass leaves.
// RUN: not passwalk opt %s --pass-pipeline 'builtin.module(symbol-dce,convert-scf-to-cf)' \
// RUN:   --mlir-print-ir-after-failure 2>&1 | FileCheck %s

// CHECK:      IR Dump After {{.*}} Failed
// CHECK:      {{^}}"builtin.module"()
func.func @branches_in_a_region_of_one_block(%condition: i1) {
  affine.for %i = 0 to 4 {
    scf.if %condition {
      "acme.act"() : () -> ()
    }
  }
  return
}
