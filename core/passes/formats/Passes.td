include "core/passes/bridge/Bridge.td"

def AssignFormatsPass : FunctionPass<"tf-layout-assignment"> {
  let summary = "Give each op on images the data format that its GPU runs fastest";
  let description = [{
    Convolutions, pooling and batch normalization change between `NHWC` and `NCHW`, by the GPUs in
    `tf.devices`. Transposes before and after each keep the rest of the program as it is;
    `tf-move-transposes` can then bring them together.
  }];
  let options = [Option<"forced", "force-data-format", "std::string", "",
                        "NHWC or NCHW for all such ops, whatever the devices">];
}

def MoveTransposesPass : FunctionPass<"tf-move-transposes"> {
  let summary = "Move transposes past ops that work in any layout, until they meet and cancel";
  let description = [{
    A `tf.Transpose` moves towards the begin or the end of the function past ops such as `tf.Relu`
    and `tf.AddV2`. Towards the end, it also passes ops that can take it up by changing their
    format, paddings or axes.
  }];
  let options = [
    Option<"direction", "direction", "std::string", [{"begin"}], "begin or end">,
    Option<"foldsIntoOps", "fold-transpose-in-ops", "bool", "true",
           "Also pass pooling, padding, means and batch normalization">];
}
