include "mlir/Pass/PassBase.td"

defvar Place = "An op by its place in the text, with the module as 0, and its name: 7:tf.Mul";

def ApplyRulesPass : Pass<"apply-rules", "::mlir::ModuleOp"> {
  let summary = "Apply your own rewrite rules, a step for each site";
  let description = [{
    This is the pass behind `apply`. Without `at`, it goes on until no rule matches, and fails if
    the rules go round in a circle. Ops that a rewrite leaves unused go with it.

    ```
    apply-rules{rules='mul-one: tf.Mul(x, splat(1)) -> x'}
    ```
  }];
  let options = [
    Option<"ruleText", "rules", "std::string", "", "Rules, one on each line">,
    Option<"file", "file", "std::string", "", "A file of rules, PDLL or PDL">,
    Option<"at", "at", "std::string", "", Place>,
  ];
}

def FoldOpPass : Pass<"edit-fold", "::mlir::ModuleOp"> {
  let summary = "Fold one op";
  let options = [Option<"at", "at", "std::string", "", Place>];
}

def WrapOpsPass : Pass<"edit-wrap", "::mlir::ModuleOp"> {
  let summary = "Wrap some ops of one block in an island";
  let description = [{
    Ops of a function get a graph around their island. Ops of an island leave it for one of their
    own, with control edges that keep the order.
  }];
  let options = [ListOption<"at", "at", "std::string", Place>];
  let dependentDialects = ["::passwalk::tf_executor::TfExecutorDialect"];
}

def EraseOpPass : Pass<"edit-erase", "::mlir::ModuleOp"> {
  let summary = "Erase one op whose values nothing uses";
  let options = [Option<"at", "at", "std::string", "", Place>];
}

def ReplaceUsesPass : Pass<"edit-replace", "::mlir::ModuleOp"> {
  let summary = "Make the users of one value use another";
  let options = [
    Option<"at", "at", "std::string", "", Place>,
    Option<"value", "value", "unsigned", "0", "Among that op's results, then its block arguments">,
    Option<"with", "with", "std::string", "", "The op that has the other value, given likewise">,
    Option<"withValue", "with-value", "unsigned", "0", "Which of its values that is">,
  ];
}

def SetAttributePass : Pass<"edit-attribute", "::mlir::ModuleOp"> {
  let summary = "Set or remove one attribute of one op";
  let options = [
    Option<"at", "at", "std::string", "", Place>,
    Option<"attribute", "name", "std::string", "", "The attribute">,
    Option<"value", "value", "std::string", "", "As MLIR writes it; without one, it is removed">,
  ];
}
