// RUN: passwalk opt %s --split-input-file --verify-diagnostics

// Public means exported.
module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{a function without exported names must be private}}
  func.func @f() { return }
}

// -----

// A caller must know what each argument is.
module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{argument #0 of an exported function needs}}
  func.func @f(%x: tensor<f32>) attributes {tf_saved_model.exported_names = ["f"]} { return }
}

// -----

// Exported names are unique.
module attributes {tf_saved_model.semantics} {
  // expected-note @+1 {{first exported here}}
  func.func @f() attributes {tf_saved_model.exported_names = ["f"]} { return }
  // expected-error @+1 {{'f' is exported twice}}
  func.func @g() attributes {tf_saved_model.exported_names = ["f"]} { return }
}

// -----

// An exported function is not called from inside.
module attributes {tf_saved_model.semantics} {
  func.func @f() attributes {tf_saved_model.exported_names = ["f"]} { return }
  func.func private @g() {
    // expected-error @+1 {{@f is exported, so nothing in the module may refer to it}}
    call @f() : () -> ()
    return
  }
}

// -----

// A bound input names a global or an asset.
module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{which is no global tensor or asset}}
  func.func @f(%x: tensor<f32> {tf_saved_model.bound_input = @v})
      attributes {tf_saved_model.exported_names = ["f"]} { return }
}

// -----

// A bound input is a handle.
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "v", type = tensor<f32>} : () -> ()
  // expected-error @+1 {{so it must be 'tensor<!tf_type.resource<tensor<f32>>>'}}
  func.func @f(%x: tensor<f32> {tf_saved_model.bound_input = @v})
      attributes {tf_saved_model.exported_names = ["f"]} { return }
}

// -----

// A constant has a static shape.
module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{needs a static shape}}
  "tf_saved_model.global_tensor"() {sym_name = "v", type = tensor<?xf32>} : () -> ()
}

// -----

// An initializer exists.
module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{refers to @nowhere}}
  "tf_saved_model.session_initializer"() {initializers = [@nowhere]} : () -> ()
}

// -----

// There are two kinds of initializer.
module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{must be "init_op" or "restore_op"}}
  func.func private @f() attributes {tf_saved_model.initializer_type = "other"} { return }
}
