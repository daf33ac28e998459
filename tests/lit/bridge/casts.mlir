// RUN: env PASSWALK_VERIFY_STEPS=1 passwalk repl %s -c 'run tf-shape-inference; print' | FileCheck %s

module attributes {tf.versions = {producer = 2129 : i32}} {
  // CHECK-LABEL: func.func @foreign_users({{.*}} -> (tensor<2xi8>, tensor<2xf32>)
  // CHECK-NEXT:    %[[BYTES:.*]] = "tf.Cast"(%arg0)
  // CHECK-NEXT:    %[[SUM:.*]] = arith.addi %[[BYTES]], %[[BYTES]] : tensor<2xi8>
  // CHECK-NEXT:    return %[[SUM]], %arg0
  func.func @foreign_users(%x: tensor<2xf32>) -> (tensor<*xi8>, tensor<*xf32>) {
    %bytes = "tf.Cast"(%x) : (tensor<2xf32>) -> tensor<*xi8>
    %sum = arith.addi %bytes, %bytes : tensor<*xi8>
    %hidden = "tf.Cast"(%x) : (tensor<2xf32>) -> tensor<*xf32>
    return %sum, %hidden : tensor<*xi8>, tensor<*xf32>
  }

  // CHECK-LABEL: func.func @variable({{.*}} -> tensor<4xf32>
  func.func @variable(%v: tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<*xf32> {
    %any = "tf.Cast"(%v) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<*x!tf_type.resource>
    %read = "tf.ReadVariableOp"(%any) : (tensor<*x!tf_type.resource>) -> tensor<*xf32>
    return %read : tensor<*xf32>
  }
}
