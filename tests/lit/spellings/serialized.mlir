// People see a serialized sharding decoded, and TensorFlow gets its bytes back.
// RUN: passwalk repl %s -c 'inspect @main; inspect %%split; tiles %%split; start wrap-islands; step; diff' \
// RUN:   | FileCheck %s --implicit-check-not '\08'
// RUN: passwalk repl %s -c print | FileCheck %s --check-prefix BYTES
// RUN: sed 's/02\\01\\22/01\\02\\22/g' %s > %t.mlir
// RUN: not passwalk diff %s %t.mlir --json | FileCheck %s --check-prefix DIFF --implicit-check-not '\08'

// CHECK: arg_attrs = [{mhlo.sharding = "{replicated}"}]
// CHECK: _XlaSharding = "{devices=[2,1]0,1}"
// CHECK: sharding = "{devices=[2,1]0,1}"
// CHECK: device = ""
// CHECK: [4:8, 0:4]  device 1
// CHECK: _XlaSharding = ‹{devices=[2,1]0,1}›
// BYTES: _XlaSharding = "\08\03\1A\02\02\01\22\02\00\01"
// DIFF: _XlaSharding: \"{devices=[2,1]0,1}\" → \"{devices=[1,2]0,1}\"
func.func @main(%x: tensor<8x4xf32> {mhlo.sharding = ""}) -> tensor<8x4xf32> {
  %split = "tf.XlaSharding"(%x) <{_XlaSharding = "\08\03\1A\02\02\01\22\02\00\01",
      sharding = "\08\03\1A\02\02\01\22\02\00\01"}> {device = ""} : (tensor<8x4xf32>) -> tensor<8x4xf32>
  return %split : tensor<8x4xf32>
}
