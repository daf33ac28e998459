include "mlir/Pass/PassBase.td"

def HoistInvariantOpsPass : Pass<"tf-replicate-invariant-op-hoisting", "::mlir::func::FuncOp"> {
  let summary = "Move ops that are the same in every replica in front of the replicate";
  let description = [{
    The body of a `tf_device.replicate` is copied once for each replica. An op that uses only
    values from outside the body computes the same in every copy, so this pass moves it in front,
    where it runs once. Side effects do not hold an op back. An op stays if it runs on a device
    alias, which means another device in each replica.

    All replicas get tensors of one shape. So `tf.Shape` of a replicated argument first turns to
    replica 0's operand, and `tf.Shape` of a replicated variable's value becomes
    `tf.VariableShape` of replica 0's variable. Both can then move.

    ```mlir
    tf_device.replicate([%a, %b] as %x: tensor<?xf32>) {n = 2 : i32} {
      %shape = "tf.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi32>
      "tf.Use"(%x, %shape) : (tensor<?xf32>, tensor<1xi32>) -> ()
    }
    ```

    becomes

    ```mlir
    %shape = "tf.Shape"(%a) : (tensor<?xf32>) -> tensor<1xi32>
    tf_device.replicate([%a, %b] as %x: tensor<?xf32>) {n = 2 : i32} {
      "tf.Use"(%x, %shape) : (tensor<?xf32>, tensor<1xi32>) -> ()
    }
    ```
  }];
  let dependentDialects = ["::passwalk::tf::TfDialect"];
}

def HoistResourceWritesPass
    : Pass<"tf-hoist-replicate-invariant-resource-writes", "::mlir::func::FuncOp"> {
  let summary = "Write a variable that all replicas share once, after the replicate";
  let description = [{
    When the last thing that a `tf_device.replicate` does with a variable from outside is to write
    it, every replica writes the same variable, and one write is enough. This pass returns the
    written value from the body and writes replica 0's after the replicate.

    ```mlir
    tf_device.replicate {n = 2 : i32} {
      %sum = "tf.Compute"() : () -> tensor<f32>
      "tf.AssignVariableOp"(%var, %sum) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    }
    ```

    becomes

    ```mlir
    %sums:2 = tf_device.replicate {n = 2 : i32} {
      %sum = "tf.Compute"() : () -> tensor<f32>
      tf_device.return %sum : tensor<f32>
    }
    "tf.AssignVariableOp"(%var, %sums#0) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    ```
  }];
}
