include "mlir/Pass/PassBase.td"

def SetShardingPass : Pass<"sdy-set-sharding", "::mlir::ModuleOp"> {
  let summary = "Give arguments, function results or constraints another sharding";
  let description = [{
    This is the edit behind `whatif`. A target is `argN` or `resultN` of the entry function, or
    `constraintN`, the module's constraints and reshards counted from 0 in the order of the text.
    The sharding lies on the mesh that the target has, or else on the module's first.

    ```
    sdy-set-sharding{targets=arg1,result0 sharding='[ {"model"}, {?} ]'}
    ```
  }];
  let options = [
    ListOption<"targets", "targets", "std::string", "What to change">,
    Option<"sharding", "sharding", "std::string", "", "As sdy writes it, without the mesh">,
  ];
  let dependentDialects = ["::passwalk::sdy::SdyDialect"];
}

def SetMeshPass : Pass<"sdy-set-mesh", "::mlir::ModuleOp"> {
  let summary = "Give the module's mesh other sizes, or further axes";
  let description = [{
    This is the edit behind `whatif mesh`. It changes the first `sdy.mesh` that has axes, and those
    that equal it. It fails, and changes nothing, if a sharding would not fit the new mesh.

    ```
    sdy-set-mesh{mesh='["data"=4, "model"=2]'}
    ```
  }];
  let options = [Option<"mesh", "mesh", "std::string", "", "As sdy writes it">];
  let dependentDialects = ["::passwalk::sdy::SdyDialect"];
}
