// The printed form is checked; it must also read back, and survive generic form and bytecode.
// RUN: passwalk opt %s -o %t.mlir && FileCheck %s < %t.mlir
// RUN: passwalk opt %t.mlir | diff %t.mlir -
// RUN: passwalk opt %s --mlir-print-op-generic --mlir-print-debuginfo | passwalk opt | diff %t.mlir -
// RUN: passwalk opt %s --emit-bytecode | passwalk opt | diff %t.mlir -

// CHECK: module attributes {tf_saved_model.semantics}
module attributes {tf_saved_model.semantics} {
  // CHECK-NEXT: "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "v", type = tensor<?xf32>, value = dense<1.000000e+00> : tensor<2xf32>}>
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "v", type = tensor<?xf32>,
                                    value = dense<1.0> : tensor<2xf32>} : () -> ()
  // CHECK-NEXT: "tf_saved_model.asset"() <{filename = "words.txt", sym_name = "words"}>
  "tf_saved_model.asset"() {filename = "words.txt", sym_name = "words"} : () -> ()
  // CHECK-NEXT: "tf_saved_model.session_initializer"() <{initializers = [@init]}>
  "tf_saved_model.session_initializer"() {initializers = [@init]} : () -> ()
  // CHECK-NEXT: @init(%arg0: tensor<!tf_type.string> {tf_saved_model.bound_input = @words})
  func.func @init(%file: tensor<!tf_type.string> {tf_saved_model.bound_input = @words})
      attributes {tf_saved_model.exported_names = ["init"], tf_saved_model.initializer_type = "init_op"} {
    return
  }
  // CHECK: @serve(%arg0: tensor<f32> {tf_saved_model.index_path = ["x", 0]}
  func.func @serve(%x: tensor<f32> {tf_saved_model.index_path = ["x", 0]},
                   %v: tensor<!tf_type.resource<tensor<?xf32>>> {tf_saved_model.bound_input = @v})
      -> (tensor<f32> {tf_saved_model.index_path = []})
      attributes {tf_saved_model.exported_names = ["serve"]} {
    return %x : tensor<f32>
  }
}
