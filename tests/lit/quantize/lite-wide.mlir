// RUN: passwalk opt %s --pass-pipeline='tfl-prepare-quantize{quantize-signed=true post-training-quantize=true activation-number-of-bits=16}' > %t
// RUN: FileCheck %s < %t
// RUN: passwalk opt %t --pass-pipeline='tfl-prepare-quantize{quantize-signed=true}' | FileCheck %s --check-prefix=AGAIN

// With activations of 16 bits, an LSTM's input has them too, while its weights keep 8.
// CHECK-DAG: "tfl.quantize"(%arg0) {{.*}}tensor<1x2x!quant.uniform<i16<-32767:32767>:f32, 6.1037018951994385E-5>>
// CHECK-DAG: "tfl.quantize"(%cst{{[_0-9]*}}) {{.*}}tensor<2x2x!quant.uniform<i8<-127:127>:f32,
// CHECK-DAG: volatile

// A second run takes every cast as given.
// AGAIN: func.func @lstm
// AGAIN-NOT: volatile
!row = tensor<1x2xf32>
!square = tensor<2x2xf32>
!bias = tensor<2xf32>
func.func @lstm(%x: !row, %state: !row, %cell: !row) -> !row {
  %no = "tfl.no_value"() {value} : () -> none
  %w = arith.constant dense<[[1.0, -2.0], [0.5, 0.25]]> : !square
  %b = arith.constant dense<[0.5, 0.25]> : !bias
  %in = "quantfork.stats"(%x) {layerStats = dense<[-1.0, 2.0]> : tensor<2xf32>} : (!row) -> !row
  %y = "tfl.unidirectional_sequence_lstm"(%in, %w, %w, %w, %w, %w, %w, %w, %w, %no, %no, %no, %b, %b, %b, %b, %no, %no, %state, %cell, %no, %no, %no, %no)
      {fused_activation_function = "TANH", time_major = false}
      : (!row, !square, !square, !square, !square, !square, !square, !square, !square, none, none, none, !bias, !bias, !bias, !bias, none, none, !row, !row, none, none, none, none) -> !row
  return %y : !row
}
