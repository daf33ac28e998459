// A TensorFlow model goes on into the sharding tools.
// RUN: passwalk shard %s --pass-pipeline tf-legalize-to-stablehlo | FileCheck %s
// CHECK: all-reduce
func.func @main(%x: tensor<8x16xf32>, %w: tensor<16x4xf32>) -> tensor<8x4xf32> {
  %0 = "tf.XlaSharding"(%x) <{_XlaSharding = "{devices=[1,2]0,1}"}> : (tensor<8x16xf32>) -> tensor<8x16xf32>
  %1 = "tf.MatMul"(%0, %w) : (tensor<8x16xf32>, tensor<16x4xf32>) -> tensor<8x4xf32>
  return %1 : tensor<8x4xf32>
}
