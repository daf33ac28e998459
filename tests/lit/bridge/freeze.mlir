// RUN: env PASSWALK_VERIFY_STEPS=1 passwalk repl %s -c 'run tf-saved-model-freeze-global-tensors; print' | FileCheck %s --implicit-check-not=resource
// RUN: sed 's/{sym_name/{is_mutable, sym_name/' %s > %t.mlir
// RUN: not passwalk opt %t.mlir --tf-saved-model-freeze-global-tensors 2>&1 | FileCheck %s --check-prefix=MUTABLE

// CHECK:      func.func private @read() -> tensor<f32>
// CHECK-NEXT:   dense<3.000000e+00>
// MUTABLE: error: the global tensor @scale cannot be frozen: it is mutable
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {sym_name = "scale", type = tensor<f32>, value = dense<3.0> : tensor<f32>} : () -> ()
  func.func @serve(%v: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @scale})
      -> (tensor<f32> {tf_saved_model.index_path = []}) attributes {tf_saved_model.exported_names = ["serve"]} {
    %value = func.call @read(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    return %value : tensor<f32>
  }
  func.func private @read(%v: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> {
    %value = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    return %value : tensor<f32>
  }
}
