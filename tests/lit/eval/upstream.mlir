// RUN: %{eval} %s integers '<i4::-7' '<i4::2' | FileCheck %s --check-prefix=INTEGERS
// INTEGERS: out0: i4 () -3
// INTEGERS-NEXT: out1: i4 () -4
// INTEGERS-NEXT: out2: i4 () -3
// INTEGERS-NEXT: out3: i4 () 1
// INTEGERS-NEXT: out4: b1 () 0
// INTEGERS-NEXT: out5: i4 () -1
// INTEGERS-NEXT: out6: b1 () 0
// INTEGERS-NEXT: out7: f4 () 4.295e+09
func.func @integers(%a: i32, %b: i32) -> (i32, i32, i32, i32, i1, i32, i1, f32) {
  %0 = arith.divsi %a, %b : i32
  %1 = arith.floordivsi %a, %b : i32
  %2 = arith.ceildivsi %a, %b : i32
  %3 = arith.remui %a, %b : i32
  %4 = arith.cmpi ult, %a, %b : i32
  %less = arith.cmpi slt, %a, %b : i32
  %5 = arith.extsi %less : i1 to i32
  %6 = arith.trunci %b : i32 to i1
  %7 = arith.uitofp %a : i32 to f32
  return %0, %1, %2, %3, %4, %5, %6, %7 : i32, i32, i32, i32, i1, i32, i1, f32
}

// RUN: %{eval} %s floats '<f4:3:1,nan,4' '<f4:3:2,2,2' | FileCheck %s --check-prefix=FLOATS
// FLOATS: out0: b1 (3,) 1 0 0
// FLOATS-NEXT: out1: b1 (3,) 1 1 0
// FLOATS-NEXT: out2: b1 (3,) 1 0 1
// FLOATS-NEXT: out3: b1 (3,) 0 1 0
// FLOATS-NEXT: out4: f4 (3,) 2 2 4
// FLOATS-NEXT: out5: f4 (3,) 4 nan 10
func.func @floats(%a: tensor<3xf32>, %b: tensor<3xf32>)
    -> (tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xf32>, tensor<3xf32>) {
  %0 = arith.cmpf olt, %a, %b : tensor<3xf32>
  %1 = arith.cmpf ult, %a, %b : tensor<3xf32>
  %2 = arith.cmpf one, %a, %b : tensor<3xf32>
  %3 = arith.cmpf uno, %a, %b : tensor<3xf32>
  %4 = arith.maxnumf %a, %b : tensor<3xf32>
  %5 = math.fma %a, %b, %b : tensor<3xf32>
  return %0, %1, %2, %3, %4, %5
      : tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xf32>, tensor<3xf32>
}

// RUN: %{eval} %s loops '<i4:2x3:1,2,3,4,5,6' | FileCheck %s --check-prefix=LOOPS
// RUN: %{eval} %s loops '<i4:2x3:1,2,3,4,5,6' --pass-pipeline=convert-scf-to-cf | FileCheck %s --check-prefix=LOOPS
// LOOPS: out0: i4 () 15
// LOOPS-NEXT: out1: i4 (5,) 15 4 5 6 15
func.func @loops(%x: tensor<2x3xi32>) -> (i32, tensor<5xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %count = tensor.dim %x, %c1 : tensor<2x3xi32>
  %row = tensor.extract_slice %x[%c1, 0] [1, 3] [1, 1] : tensor<2x3xi32> to tensor<3xi32>
  %sum = scf.for %i = %c0 to %count step %c1 iter_args(%old = %zero) -> i32 {
    %element = tensor.extract %row[%i] : tensor<3xi32>
    %new = arith.addi %old, %element : i32
    scf.yield %new : i32
  }
  %padded = tensor.pad %row low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %sum : i32
  } : tensor<3xi32> to tensor<5xi32>
  return %sum, %padded : i32, tensor<5xi32>
}
