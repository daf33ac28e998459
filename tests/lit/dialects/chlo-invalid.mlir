// jaxlib 0.10.2 refuses each of these too.
// RUN: passwalk opt %s --split-input-file --verify-diagnostics

func.func @broadcast_and(%p0: tensor<4xi64>, %p1: tensor<i32>) {
  // expected-error @+1 {{expects both operands to have elements of type 'i32'}}
  "chlo.broadcast_and"(%p0, %p1) : (tensor<4xi64>, tensor<i32>) -> (tensor<4xi32>)
  return
}

// -----

func.func @constant() {
  // expected-error @+1 {{failed to verify that all of {value, result} have same type}}
  "chlo.constant"() <{value = dense<1.000000e+00> : tensor<2xf32>}> : () -> (tensor<f32>)
  return
}

// -----

func.func @constant_like(%p0: tensor<2x4xi1>) {
  // expected-error @+1 {{expects a value of type 'i1'}}
  "chlo.constant_like"(%p0) <{value = 2.000000e+00 : f32}> : (tensor<2x4xi1>) -> (tensor<2x4xi1>)
  return
}

// -----

func.func @erf(%p0: tensor<f32>) {
  // expected-error @+1 {{failed to verify that operands and results have the same shape and element type}}
  "chlo.erf"(%p0) : (tensor<f32>) -> (tensor<4xf32>)
  return
}

// -----

func.func @ragged_dot(%p0: tensor<2x4xf32>, %p1: tensor<3x4x5xf32>, %p2: tensor<3xi32>) {
  // expected-error @+1 {{has dimension 0 twice in those of the right operand}}
  "chlo.ragged_dot"(%p0, %p1, %p2) <{precision_config = [#chlo<precision DEFAULT>, #chlo<precision HIGH>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<2x4xf32>, tensor<3x4x5xf32>, tensor<3xi32>) -> (tensor<2x5xf32>)
  return
}

// -----

func.func @ragged_dot(%p0: tensor<2x4xf32>, %p1: tensor<3x4x5xf32>, %p2: tensor<3xi32>) {
  // expected-error @+1 {{expects the number of ragged dimensions to be 1, not 0}}
  "chlo.ragged_dot"(%p0, %p1, %p2) <{precision_config = [#chlo<precision DEFAULT>, #chlo<precision HIGH>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], rhs_group_dimensions = [0]>}> : (tensor<2x4xf32>, tensor<3x4x5xf32>, tensor<3xi32>) -> (tensor<2x5xf32>)
  return
}

// -----

func.func @ragged_dot(%p0: tensor<2x4xf32>, %p1: tensor<3x4x5xf32>, %p2: tensor<3xi32>) {
  // expected-error @+1 {{expects the number of paired dimensions on the right to be 0, not 1}}
  "chlo.ragged_dot"(%p0, %p1, %p2) <{precision_config = [#chlo<precision DEFAULT>, #chlo<precision HIGH>], ragged_dot_dimension_numbers = #chlo.ragged_dot<rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<2x4xf32>, tensor<3x4x5xf32>, tensor<3xi32>) -> (tensor<2x5xf32>)
  return
}

// -----

func.func @ragged_dot(%p0: tensor<2x4xf32>, %p1: tensor<4x5xf32>, %p2: tensor<3xi32>) {
  // expected-error @+1 {{pairs dimensions 1 and 1, whose sizes differ}}
  "chlo.ragged_dot"(%p0, %p1, %p2) <{precision_config = [#chlo<precision DEFAULT>, #chlo<precision HIGH>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<2x4xf32>, tensor<4x5xf32>, tensor<3xi32>) -> (tensor<2x5xf32>)
  return
}

// -----

func.func @ragged_dot(%p0: tensor<2xf32>, %p1: tensor<3x4x5xf32>, %p2: tensor<3xi32>) {
  // expected-error @+1 {{has dimension 1 in those of the left operand, but the rank is 1}}
  "chlo.ragged_dot"(%p0, %p1, %p2) <{precision_config = [#chlo<precision DEFAULT>, #chlo<precision HIGH>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<2xf32>, tensor<3x4x5xf32>, tensor<3xi32>) -> (tensor<2x5xf32>)
  return
}

// -----

func.func @scan(%p0: tensor<2x4xf32>, %p1: tensor<2xf32>) {
  // expected-error @+1 {{expects the carried results to be ('tensor<2xf32>'), not ('tensor<f32>')}}
  "chlo.scan"(%p0, %p1) <{dimension = 1 : i64, is_associative = true, is_reverse = true, operandSegmentSizes = array<i32: 1, 1>, resultSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>):
    %1 = "stablehlo.add"(%arg0, %arg1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    "stablehlo.return"(%1, %1) : (tensor<2xf32>, tensor<2xf32>) -> ()
  }) : (tensor<2x4xf32>, tensor<2xf32>) -> (tensor<2x4xf32>, tensor<f32>)
  return
}

// -----

func.func @scan(%p0: tensor<2x4xf32>, %p1: tensor<2xf32>) {
  // expected-error @+1 {{expects each slice to have elements of type 'f32', not 'tensor<2xi1>'}}
  "chlo.scan"(%p0, %p1) <{dimension = 1 : i64, is_associative = true, is_reverse = true, operandSegmentSizes = array<i32: 1, 1>, resultSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%arg0: tensor<2xi1>, %arg1: tensor<2xi1>):
    %1 = "stablehlo.add"(%arg0, %arg1) : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
    "stablehlo.return"(%1, %1) : (tensor<2xi1>, tensor<2xi1>) -> ()
  }) : (tensor<2x4xf32>, tensor<2xf32>) -> (tensor<2x4xf32>, tensor<2xf32>)
  return
}

// -----

func.func @scan(%p0: tensor<2x4xf32>, %p1: tensor<f32>) {
  // expected-error @+1 {{expects the carried arguments to be ('tensor<f32>'), not ('tensor<2xf32>')}}
  "chlo.scan"(%p0, %p1) <{dimension = 1 : i64, is_associative = true, is_reverse = true, operandSegmentSizes = array<i32: 1, 1>, resultSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>):
    %1 = "stablehlo.add"(%arg0, %arg1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    "stablehlo.return"(%1, %1) : (tensor<2xf32>, tensor<2xf32>) -> ()
  }) : (tensor<2x4xf32>, tensor<f32>) -> (tensor<2x4xf32>, tensor<2xf32>)
  return
}

// -----

func.func @scan(%p0: tensor<8x4xf32>, %p1: tensor<2xf32>) {
  // expected-error @+1 {{expects each slice to have shape [8], not 'tensor<2xf32>'}}
  "chlo.scan"(%p0, %p1) <{dimension = 1 : i64, is_associative = true, is_reverse = true, operandSegmentSizes = array<i32: 1, 1>, resultSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>):
    %1 = "stablehlo.add"(%arg0, %arg1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    "stablehlo.return"(%1, %1) : (tensor<2xf32>, tensor<2xf32>) -> ()
  }) : (tensor<8x4xf32>, tensor<2xf32>) -> (tensor<2x4xf32>, tensor<2xf32>)
  return
}

// -----

func.func @top_k(%p0: tensor<2x4xf32>) {
  // expected-error @+1 {{expects the indices to have shape [2, 3], not 'tensor<2xi32>'}}
  "chlo.top_k"(%p0) <{k = 3 : i64}> : (tensor<2x4xf32>) -> (tensor<2x3xf32>, tensor<2xi32>)
  return
}

// -----

func.func @top_k(%p0: tensor<2x4xi1>) {
  // expected-error @+1 {{expects the result to have elements of type 'i1', not 'tensor<2x3xf32>'}}
  "chlo.top_k"(%p0) <{k = 3 : i64}> : (tensor<2x4xi1>) -> (tensor<2x3xf32>, tensor<2x3xi32>)
  return
}

// -----

func.func @top_k(%p0: tensor<2xf32>) {
  // expected-error @+1 {{needs a last dimension of at least 3 elements}}
  "chlo.top_k"(%p0) <{k = 3 : i64}> : (tensor<2xf32>) -> (tensor<2x3xf32>, tensor<2x3xi32>)
  return
}

// -----

func.func @top_k(%p0: tensor<4xf32>) {
  // expected-error @+1 {{expects the result to have shape [3], not 'tensor<2x3xf32>'}}
  "chlo.top_k"(%p0) <{k = 3 : i64}> : (tensor<4xf32>) -> (tensor<2x3xf32>, tensor<2x3xi32>)
  return
}
