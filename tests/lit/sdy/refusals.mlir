// RUN: passwalk opt %s --split-input-file --sdy-propagation-pipeline --verify-diagnostics

func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  // expected-error @+1 {{gives 'tensor<?xf32>', and propagation needs static shapes}}
  %y = stablehlo.abs %x : tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

func.func @main(%x: tensor<8xf32>) -> tuple<tensor<8xf32>> {
  // expected-error @+1 {{propagation takes no tuples}}
  %y = stablehlo.tuple %x : tuple<tensor<8xf32>>
  return %y : tuple<tensor<8xf32>>
}

// -----

// expected-error @+1 {{calls itself}}
func.func @main() {
  call @again() : () -> ()
  return
}
func.func private @again() {
  call @main() : () -> ()
  return
}

// -----

func.func @main(%x: tensor<8xf32>, %y: tensor<4xf32>) {
  sdy.sharding_group %x group_id=0 : tensor<8xf32>
  // expected-error @+1 {{of another shape}}
  sdy.sharding_group %y group_id=0 : tensor<4xf32>
  return
}
