// RUN: passwalk opt %s --pass-pipeline fold | FileCheck %s
// RUN: passwalk opt %s --canonicalize | FileCheck %s --check-prefixes=CHECK,BRANCH
// RUN: env PASSWALK_VERIFY_STEPS=1 passwalk trace %s --pass-pipeline fold --json \
// RUN:   | FileCheck %s --check-prefix=WHY --implicit-check-not=tf-constant-fold
// RUN: env PASSWALK_VERIFY_STEPS=1 passwalk trace %s --pass-pipeline canonicalize --json \
// RUN:   | FileCheck %s --check-prefixes=WHY,BRANCH-WHY

// CHECK-LABEL: @uniform_results_may_be_large
// CHECK-NEXT: stablehlo.constant dense<4.000000e+00> : tensor<65536x65536xf32>
// CHECK-NEXT: return
// WHY-DAG: Folded stablehlo.add %four to a constant, since both operands are constants: 2.0 + 2.0 = 4.0.
func.func @uniform_results_may_be_large() -> tensor<65536x65536xf32> {
  %two = stablehlo.constant dense<2.0> : tensor<f32>
  %four = stablehlo.add %two, %two : tensor<f32>
  %all = stablehlo.broadcast_in_dim %four, dims = [] : (tensor<f32>) -> tensor<65536x65536xf32>
  %same = stablehlo.maximum %all, %all : tensor<65536x65536xf32>
  return %same : tensor<65536x65536xf32>
}

// CHECK-LABEL: @body_uses_a_constant_from_outside
// CHECK-NEXT: stablehlo.constant dense<[0, 3, 6]>
// CHECK-NEXT: return
// WHY-DAG: Folded stablehlo.iota %count to a constant, since it has no operands, and always gives [0, 1, 2].
func.func @body_uses_a_constant_from_outside() -> tensor<3xi32> {
  %three = stablehlo.constant dense<3> : tensor<i32>
  %count = stablehlo.iota dim = 0 : tensor<3xi32>
  %tripled = "stablehlo.map"(%count) <{dimensions = array<i64: 0>}> ({
  ^bb0(%element: tensor<i32>):
    %product = stablehlo.multiply %element, %three : tensor<i32>
    stablehlo.return %product : tensor<i32>
  }) : (tensor<3xi32>) -> tensor<3xi32>
  return %tripled : tensor<3xi32>
}

// CHECK-LABEL: @need_less
// CHECK-NEXT: %[[SIZE:.*]] = stablehlo.constant dense<2> : tensor<i32>
// CHECK-NEXT: return %arg0, %[[SIZE]]
// WHY-DAG: since %one is neutral
// WHY-DAG: since %never is false everywhere
func.func @need_less(%x: tensor<2xf32>, %y: tensor<2xf32>) -> (tensor<2xf32>, tensor<i32>) {
  %one = stablehlo.constant dense<1.0> : tensor<2xf32>
  %never = stablehlo.constant dense<false> : tensor<2xi1>
  %product = stablehlo.multiply %one, %x : tensor<2xf32>
  %converted = stablehlo.convert %product : tensor<2xf32>
  %chosen = stablehlo.select %never, %y, %converted : tensor<2xi1>, tensor<2xf32>
  %size = stablehlo.get_dimension_size %y, dim = 0 : (tensor<2xf32>) -> tensor<i32>
  return %chosen, %size : tensor<2xf32>, tensor<i32>
}

// CHECK-LABEL: @only_seem_to_do_nothing
// CHECK: stablehlo.add
// CHECK: stablehlo.subtract
// CHECK: stablehlo.transpose
func.func @only_seem_to_do_nothing(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<2x2xf32>
  %unsigned_zeros = stablehlo.add %x, %zero : tensor<2x2xf32>
  %negated = stablehlo.subtract %zero, %unsigned_zeros : tensor<2x2xf32>
  %turned = stablehlo.transpose %negated, dims = [1, 0] : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %turned : tensor<2x2xf32>
}

// CHECK-LABEL: @decided_branches
// BRANCH-NEXT: stablehlo.sine
// BRANCH-NEXT: stablehlo.cosine
// BRANCH-NEXT: return
// BRANCH-WHY-DAG: Replaced stablehlo.case %last by the ops of its region 1, since %outside is always -1
func.func @decided_branches(%x: tensor<f32>) -> tensor<f32> {
  %outside = stablehlo.constant dense<-1> : tensor<i32>
  %yes = stablehlo.constant dense<true> : tensor<i1>
  %last = "stablehlo.case"(%outside) ({
    stablehlo.return %x : tensor<f32>
  }, {
    %sine = stablehlo.sine %x : tensor<f32>
    stablehlo.return %sine : tensor<f32>
  }) : (tensor<i32>) -> tensor<f32>
  %first = "stablehlo.if"(%yes) ({
    %cosine = stablehlo.cosine %last : tensor<f32>
    stablehlo.return %cosine : tensor<f32>
  }, {
    stablehlo.return %x : tensor<f32>
  }) : (tensor<i1>) -> tensor<f32>
  return %first : tensor<f32>
}
