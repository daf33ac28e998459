include "mlir/Pass/PassBase.td"

def FromFunctionalPass : Pass<"tf-functional-to-executor-conversion", "::mlir::func::FuncOp"> {
  let summary = "Wrap a function's body in a graph with one island";
  let description = [{
    In a function, ops run in the order in which they are written. In a `tf_executor.graph`, only
    edges order the nodes. This pass takes the first step from one to the other: the whole body
    becomes one island, inside which the written order still holds. A function that already is a
    graph, or that has several blocks, stays as it is.

    ```mlir
    %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    return %y : tensor<f32>
    ```

    becomes

    ```mlir
    %result = tf_executor.graph {
      %out, %control = tf_executor.island {
        %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
        tf_executor.yield %y : tensor<f32>
      }
      tf_executor.fetch %out : tensor<f32>
    }
    return %result : tensor<f32>
    ```
  }];
  let dependentDialects = ["::passwalk::tf_executor::TfExecutorDialect"];
}

def BreakUpPass : Pass<"tf-executor-break-up-islands", "::mlir::ModuleOp"> {
  let summary = "Give each op an island of its own, with control edges that keep side effects in order";
  let description = [{
    Once ops stand in separate islands, they may run in any order that their edges allow. So where
    two ops touch one resource and one of them writes it, the later gets a control edge from the
    earlier. An op with unknown side effects is ordered with all that have any. What waited for the
    old island now waits for its last ops, through a `tf.NoOp` if there are several.

    Each function must be a single graph; `tf-functional-to-executor-conversion` makes it one.

    ```mlir
    %old, %done = tf_executor.island {
      %0 = "tf.ReadVariableOp"(%var) : (tensor<!tf_type.resource>) -> tensor<f32>
      "tf.AssignVariableOp"(%var, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
      tf_executor.yield %0 : tensor<f32>
    }
    ```

    becomes

    ```mlir
    %old, %read = tf_executor.island wraps "tf.ReadVariableOp"(%var)
        : (tensor<!tf_type.resource>) -> tensor<f32>
    %done = tf_executor.island(%read) wraps "tf.AssignVariableOp"(%var, %x)
        : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    ```
  }];
  let dependentDialects = ["::passwalk::tf::TfDialect"];
}

def SplitPerOpPass : Pass<"tf-executor-split-into-island-per-op", "::mlir::func::FuncOp"> {
  let summary = "Give each op an island of its own, with no control edges";
  let description = [{
    Like `tf-executor-break-up-islands`, but side effects are not consulted, and the graph no longer
    fetches any control. TensorFlow works the control edges out again later, just before export.

    The function must be one graph that holds one island.

    ```mlir
    %done = tf_executor.island {
      "tf.First"() : () -> ()
      "tf.Second"() : () -> ()
      tf_executor.yield
    }
    tf_executor.fetch %done : !tf_executor.control
    ```

    becomes

    ```mlir
    %first = tf_executor.island wraps "tf.First"() : () -> ()
    %second = tf_executor.island wraps "tf.Second"() : () -> ()
    tf_executor.fetch
    ```
  }];
  let dependentDialects = ["::passwalk::tf::TfDialect"];
}

def CoarseningPass : Pass<"tf-executor-island-coarsening", "::mlir::func::FuncOp"> {
  let summary = "Merge the islands of a graph into as few as its other nodes allow";
  let description = [{
    An island joins its earliest user or its latest producer, if that is an island too, until none
    can. Taking only the nearest neighbour rules out a cycle. Nodes such as `Switch` and `Merge`
    cannot stand in an island, so they keep islands apart. Inside a merged island, the order of the
    ops takes the place of control edges.

    ```mlir
    %a, %ca = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    %b, %cb = tf_executor.island wraps "tf.Abs"(%a) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %b : tensor<f32>
    ```

    becomes

    ```mlir
    %out, %control = tf_executor.island {
      %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      %b = "tf.Abs"(%a) : (tensor<f32>) -> tensor<f32>
      tf_executor.yield %b : tensor<f32>
    }
    tf_executor.fetch %out : tensor<f32>
    ```
  }];
}

def ToFunctionalPass : Pass<"tf-executor-to-functional-conversion", "::mlir::func::FuncOp"> {
  let summary = "Replace each graph by the ops of its islands, in order";
  let description = [{
    A graph lists its nodes in an order that agrees with its edges, so running them as written
    needs no control edges. Nothing is pruned. The graph may hold only islands: `Switch`, `Merge`
    and the like have no meaning outside it.

    ```mlir
    %result = tf_executor.graph {
      %out, %control = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      tf_executor.fetch %out : tensor<f32>
    }
    ```

    becomes

    ```mlir
    %result = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    ```
  }];
}

def PruningPass : Pass<"tf-executor-graph-pruning", "::mlir::func::FuncOp"> {
  let summary = "Erase the nodes of a graph that its fetch does not need";
  let description = [{
    A node stays if the fetch depends on it by data or by control. Having a side effect is not
    enough, unless the op is one that must always execute. A function named `main` without
    `tf.entry_function` is not pruned, since its outputs have not been chosen yet.

    ```mlir
    %a, %ca = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    %b, %cb = tf_executor.island wraps "tf.Abs"(%x) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %a : tensor<f32>
    ```

    becomes

    ```mlir
    %a, %ca = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %a : tensor<f32>
    ```
  }];
  let options = [
    ListOption<"opsToPreserve", "ops-to-preserve", "std::string",
               "Names of ops whose islands stay, with all that they need">,
  ];
}

def ParallelExecutePass : Pass<"tf-parallel-execute-to-islands", "::mlir::func::FuncOp"> {
  let summary = "Turn each region of a parallel_execute into an island";
  let description = [{
    Islands with no edge between them may run at the same time, so a graph needs no
    `tf_device.parallel_execute`. Every island must wrap a single op, as it does after
    `tf-executor-break-up-islands`. Each new island waits for what the old one waited for.

    ```mlir
    %done = tf_executor.island {
      "tf_device.parallel_execute"() ({
        "tf.OnHost"() : () -> ()
        tf_device.return
      }, {
        "tf.OnDevice"() : () -> ()
        tf_device.return
      }) : () -> ()
      tf_executor.yield
    }
    ```

    becomes

    ```mlir
    %host = tf_executor.island wraps "tf.OnHost"() : () -> ()
    %device = tf_executor.island wraps "tf.OnDevice"() : () -> ()
    %done = tf_executor.island(%host, %device) {}
    ```
  }];
  let options = [
    Option<"legacyGraphExport", "legacy-graph-export", "bool", "true",
           "Fetch the new islands that nothing uses. If false, mark their ops with "
           "_parallel_execution_ids and give each op an island of its own">,
  ];
}
