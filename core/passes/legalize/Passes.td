include "mlir/Pass/PassBase.td"

def LegalizeToStablehloPass : Pass<"tf-legalize-to-stablehlo", "::mlir::ModuleOp"> {
  let summary = "Lower tf ops with static shapes to StableHLO, a step for each op";
  let description = [{
    An op stays, with a note, if StableHLO has nothing like it, if the shape of an operand is open,
    or if a size or an axis is no constant. Variables stay as they are. `tf.XlaSharding` becomes a
    `Sharding` custom call, so the result can go on into propagation.
  }];
  let dependentDialects = ["::passwalk::stablehlo::StablehloDialect", "::mlir::func::FuncDialect"];
}
