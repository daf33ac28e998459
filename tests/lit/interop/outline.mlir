// DEFINE: %{outline} = stablehlo-replace-stablehlo-ops-in-main-function-with-xla-call-module-ops
// RUN: passwalk opt %s --pass-pipeline=%{outline} | FileCheck %s
// RUN: env PASSWALK_VERIFY_STEPS=1 passwalk check %s --pass-pipeline=%{outline} --every-step | FileCheck %s --check-prefix=SAME
// SAME: xla-call-module-ops same results

// CHECK-LABEL: func.func private @_stablehlo_main_1(%arg0: tensor<i32>, %arg1: tensor<2xf32>) -> tensor<2xf32> attributes {_from_xla_call_module}
// CHECK-NEXT: stablehlo.constant
// CHECK-NEXT: stablehlo.multiply
// The later run has its own copy of the constant, and the value that its region uses.
// CHECK-LABEL: func.func private @_stablehlo_main_0(%arg0: tensor<i32>, %arg1: tensor<2xf32>, %arg2: tensor<i1>)
// CHECK-NEXT: stablehlo.constant
// CHECK-NEXT: stablehlo.if
// CHECK-NEXT: stablehlo.return %arg1
// CHECK-LABEL: func.func @main
// CHECK-NEXT: "tf.XlaCallModule"(%arg0) {{.*}}_entry_function = @_stablehlo_main_1
// CHECK-NEXT: tf.Neg
// CHECK-NEXT: "tf.XlaCallModule"(%1, %arg1) {{.*}}_entry_function = @_stablehlo_main_0
func.func @main(%x: tensor<2xf32>, %on: tensor<i1>) -> tensor<2xf32> {
  %two = stablehlo.constant dense<2.0> : tensor<2xf32>
  %twice = stablehlo.multiply %x, %two : tensor<2xf32>
  %less = "tf.Neg"(%twice) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "stablehlo.if"(%on) ({
    stablehlo.return %less : tensor<2xf32>
  }, {
    stablehlo.return %two : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
