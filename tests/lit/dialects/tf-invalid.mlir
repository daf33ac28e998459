// RUN: passwalk opt %s --split-input-file --verify-diagnostics

func.func @operand_count(%a: tensor<f32>) {
  // expected-error @+1 {{needs 2 operands, but has 1}}
  %r = "tf.AddV2"(%a) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @result_count(%a: tensor<f32>) {
  // expected-error @+1 {{needs 1 result, but has 0}}
  "tf.Neg"(%a) : (tensor<f32>) -> ()
  return
}

// -----

func.func @not_a_tensor(%a: f32) {
  // expected-error @+1 {{operand #0 must be a tensor}}
  %r = "tf.Neg"(%a) : (f32) -> tensor<f32>
  return
}

// -----

func.func @element_type(%a: tensor<i32>) {
  // expected-error @+1 {{operand 'x' must hold float, complex or float8, but is 'tensor<i32>'}}
  %r = "tf.Sqrt"(%a) : (tensor<i32>) -> tensor<i32>
  return
}

// -----

func.func @not_a_handle(%a: tensor<f32>) {
  // expected-error @+1 {{operand 'resource' must hold resource}}
  %r = "tf.ReadVariableOp"(%a) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @foreign_element(%a: tensor<i3>) {
  // expected-error @+1 {{must hold one of TensorFlow's types}}
  %r = "tf.Identity"(%a) : (tensor<i3>) -> tensor<i3>
  return
}

// -----

func.func @result_element(%a: tensor<f32>, %b: tensor<f32>) {
  // expected-error @+1 {{result 'z' must hold bool}}
  %r = "tf.Less"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @mixed_elements(%a: tensor<f32>, %b: tensor<i32>) {
  // expected-error @+1 {{needs one element type}}
  %r = "tf.AddV2"(%a, %b) : (tensor<f32>, tensor<i32>) -> tensor<f32>
  return
}

// -----

func.func @identity_changes_type(%a: tensor<f32>) {
  // expected-error @+1 {{needs one type for its operands and results}}
  %r = "tf.Identity"(%a) : (tensor<f32>) -> tensor<i32>
  return
}

// -----

func.func @no_broadcast(%a: tensor<2x3xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{operands don't have broadcast-compatible shapes}}
  %r = "tf.Mul"(%a, %b) : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @changed_shape(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{needs one shape}}
  %r = "tf.Cast"(%a) : (tensor<2x3xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @missing_attribute(%a: tensor<*xf32>, %b: tensor<*xi32>) {
  // expected-error @+1 {{needs the attribute 'mode'}}
  %r = "tf.MirrorPad"(%a, %b) : (tensor<*xf32>, tensor<*xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @attribute_kind(%a: tensor<f32>) {
  // expected-error @+1 {{attribute 'axis' must be a 64-bit integer}}
  %r = "tf.Pack"(%a) {axis = "last"} : (tensor<f32>) -> tensor<*xf32>
  return
}

// -----

func.func @attribute_choice(%a: tensor<*xf32>, %b: tensor<*xi32>) {
  // expected-error @+1 {{must be one of REFLECT, SYMMETRIC}}
  %r = "tf.MirrorPad"(%a, %b) {mode = "WRAP"} : (tensor<*xf32>, tensor<*xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @attribute_minimum(%a: tensor<*xf32>) {
  // expected-error @+1 {{'block_size' must be at least 2}}
  %r = "tf.SpaceToDepth"(%a) {block_size = 1} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @list_entries(%a: tensor<*xf32>) {
  // expected-error @+1 {{must be a list in which each entry is a 64-bit integer}}
  %r = "tf.Squeeze"(%a) {squeeze_dims = [1.5]} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @list_length(%a: tensor<*xf32>) {
  // expected-error @+1 {{must be a list of length 4 or more}}
  %r = "tf.MaxPool"(%a) {ksize = [2], padding = "SAME", strides = [1, 1, 1, 1]} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @constant_of_another_type() {
  // expected-error @+1 {{but its value is 'tensor<i32>'}}
  %r = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<f32>
  return
}

// -----

func.func @custom_form(%x: tensor<f32>) {
  // expected-error @+1 {{is written in generic form}}
  tf.Neg %x : tensor<f32>
  return
}

// -----

func.func @missing_callee() {
  // expected-error @+1 {{refers to @nowhere, which is not a function here}}
  "tf.PartitionedCall"() {f = @nowhere} : () -> ()
  return
}

// -----

func.func @branch_arity(%a: tensor<i1>) {
  // expected-error @+1 {{cannot match its operands (0) with the arguments of @branch_arity (1)}}
  "tf.If"(%a) {then_branch = @branch_arity, else_branch = @branch_arity, is_stateless = true} : (tensor<i1>) -> ()
  return
}

// -----

func.func @branch_result(%x: tensor<f32>, %p: tensor<i1>) {
  // expected-error @+1 {{cannot match the values yielded by its else branch with its results}}
  %r = "tf.IfRegion"(%p) ({
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%p) : (tensor<i1>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<f32>
  return
}

// -----

func.func @condition_changes_what_it_hands_on(%x: tensor<f32>, %p: tensor<i1>) {
  // expected-error @+1 {{needs its condition to hand on its arguments as they are}}
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%carried: tensor<f32>):
    "tf.Yield"(%p, %x) : (tensor<i1>, tensor<f32>) -> ()
  }, {
  ^bb0(%carried: tensor<f32>):
    "tf.Yield"(%carried) : (tensor<f32>) -> ()
  }) {is_stateless = true} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

// expected-error @+1 {{tf_type has no type named 'f33ref'}}
func.func private @unknown_type(tensor<!tf_type.f33ref>)

// -----

// expected-error @+1 {{holds hexadecimal digits}}
func.func private @bad_proto() attributes {a = #tf_type<tensor_proto : "0xZZ"> : tensor<f32>}
