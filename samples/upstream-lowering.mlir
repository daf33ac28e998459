// A residual layer in TOSA, lowered by MLIR's own passes.
//
//   passwalk samples/upstream-lowering.mlir --pass-pipeline canonicalize,tosa-to-linalg,tosa-to-arith,cse
//
// Watch canonicalize fold the addition of zero, erase what is then dead, and merge the two clamps
// by a pattern. Each step of tosa-to-linalg then turns one op into a loop nest. cse has no
// patterns, so it is one step; ask `why` of the tensor.empty to see whose place it took.
!Activations = tensor<4x8xf32>

func.func @residual(%input: !Activations, %update: !Activations) -> !Activations {
  %zero = "tosa.const"() <{values = dense<0.0> : !Activations}> : () -> !Activations
  %offset = "tosa.const"() <{values = dense<0.5> : !Activations}> : () -> !Activations

  %biased = tosa.add %update, %zero : (!Activations, !Activations) -> !Activations
  %positive = tosa.clamp %biased {min_val = 0.0 : f32, max_val = 100.0 : f32}
      : (!Activations) -> !Activations
  %bounded = tosa.clamp %positive {min_val = -6.0 : f32, max_val = 6.0 : f32}
      : (!Activations) -> !Activations

  %centred = tosa.sub %bounded, %offset : (!Activations, !Activations) -> !Activations
  %output = tosa.add %input, %centred : (!Activations, !Activations) -> !Activations
  return %output : !Activations
}
