// RUN: %{eval} %s same '<i4:2x3:1,2,3,4,5,6' | FileCheck %s --check-prefix=SAME
// RUN: %{eval} %s same '>i4:2x3:1,2,3,4,5,6' | FileCheck %s --check-prefix=SAME
// RUN: %{eval} %s same '<i4F:2x3:1,4,2,5,3,6' | FileCheck %s --check-prefix=SAME
// SAME: out0: i4 (2, 3) 1 2 3 4 5 6
// SAME-NEXT: status 0
func.func @same(%x: tensor<?x3xi32>) -> tensor<?x3xi32> {
  return %x : tensor<?x3xi32>
}

// RUN: %{eval} %s same '<f4:2x3:1,2,3,4,5,6' | FileCheck %s --check-prefix=TYPE
// TYPE: in0.npy: it holds 2x3xf32, but %x is tensor<?x3xi32>
// TYPE-NEXT: status 2
// RUN: %{eval} %s same '<i4:1000000000x3:1' | FileCheck %s --check-prefix=SHORT
// SHORT: in0.npy: it holds 4 bytes of elements, but its header asks for 12000000000
// RUN: printf '\223NUMPY\1\0\100\0%%-64s' "{'descr':'|S0','fortran_order':False,'shape':(30000000,)}" > %t.npy
// RUN: %{eval} %s same --input=%t.npy | FileCheck %s --check-prefix=WIDTH
// WIDTH: its elements are no numbers and no strings of bytes
// RUN: %{eval} %s same --input=%s | FileCheck %s --check-prefix=OTHER
// OTHER: files.mlir: it is no .npy file
// RUN: %{eval} %s same | FileCheck %s --check-prefix=COUNT
// COUNT: @same takes 1 input, but got 0
// RUN: %{eval} %s main | FileCheck %s --check-prefix=NAME
// NAME: the module has no function 'main'; --function can name same,

// RUN: %{eval} %s unknown '<f4::1' | FileCheck %s --check-prefix=UNKNOWN
func.func @unknown(%x: tensor<f32>) -> tensor<f32> {
  // UNKNOWN: files.mlir:[[@LINE+2]]:8: error: tf.Mystery %y: passwalk has no kernel for it
  // UNKNOWN: status 1
  %y = "tf.Mystery"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// RUN: %{eval} %s unused '<i4::0' | FileCheck %s --check-prefix=UNUSED
// UNUSED: out0: i4 () 0
func.func @unused(%x: tensor<i32>) -> tensor<i32> {
  %y = "tf.Div"(%x, %x) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %x : tensor<i32>
}

// RUN: %{eval} %s endless | FileCheck %s --check-prefix=ENDLESS
// ENDLESS: error: scf.while: it did not end within the limit of 1000000 iterations
func.func @endless() {
  %true = arith.constant true
  scf.while : () -> () {
    scf.condition(%true)
  } do {
    scf.yield
  }
  return
}

// RUN: %{eval} %s recursive | FileCheck %s --check-prefix=DEEP
// DEEP: error: func.call: calls and regions nest more than 1000 deep
func.func @recursive() {
  func.call @recursive() : () -> ()
  return
}

// RUN: %{eval} %s huge | FileCheck %s --check-prefix=HUGE
// HUGE: error: stablehlo.iota %0: a tensor of 1000000000000 elements would take more than 1 GiB
func.func @huge() -> tensor<1000000x1000000xf32> {
  %0 = stablehlo.iota dim = 0 : tensor<1000000x1000000xf32>
  return %0 : tensor<1000000x1000000xf32>
}
