include "core/passes/bridge/Bridge.td"

def DecomposeResourceOpsPass : FunctionPass<"tf-device-decompose-resource-ops"> {
  let summary = "Spell out each op on a variable as reads, arithmetic and writes";
  let description = [{
    Updates such as `tf.AssignAddVariableOp`, the optimizers' `tf.ResourceApply` ops, gathers,
    scatters and `tf.RngReadAndSkip` become `tf.ReadVariableOp`, plain math and
    `tf.AssignVariableOp`, which `tf-resource-op-lifting` can then move. Like `canonicalize`, the
    pass also folds, and erases what is unused.
  }];
}

def LiftResourceOpsPass : ModulePass<"tf-resource-op-lifting"> {
  let summary = "Read variables before each cluster, and write them after it";
  let description = [{
    XLA compiles functions of values, so a cluster gets each variable's value as an input and
    returns each new value. The same happens first to the branches, loops and calls inside it,
    where a written variable becomes a result or a loop-carried value. A variable that any other
    kind of op uses is left alone.
  }];
}

def FreezeGlobalTensorsPass : ModulePass<"tf-saved-model-freeze-global-tensors"> {
  let summary = "Replace the variables of a SavedModel that never change by constants";
  let description = [{
    Each read of an immutable `tf_saved_model.global_tensor` becomes its value, in the functions
    that bind it and in those that they pass it to. The arguments and the tensor go.
  }];
  let options = [Option<"allowsMutable", "allow-mutable-tensors", "bool", "false",
                        "Leave the tensors that cannot be frozen, and do not fail">];
}

def ControlFlowToRegionsPass : ModulePass<"tf-functional-control-flow-to-regions"> {
  let summary = "Give branches and loops regions that call their functions";
  let description = [{
    `tf.If`, `tf.Case` and `tf.While` become the ops whose names end in `Region`. Each region calls
    the old function, so `inline` can bring its ops in.
  }];
  let options = [Option<"passesArguments", "allow-passthrough-args", "bool", "false",
                        "Make a loop's condition yield its arguments too, and convert tf.GeneratorDataset">];
}
