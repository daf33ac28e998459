include "core/passes/bridge/Bridge.td"

def InferShapesPass : ModulePass<"tf-shape-inference"> {
  let summary = "Make the types of values as exact as their operands allow";
  let description = [{
    Shapes, and what variables and lists hold, flow from operands to results, into and out of
    functions with one caller, and around loops, until nothing changes. Constants and partly known
    shape vectors count as well, but no op is replaced. A user that needs the old type gets a
    `tf.Cast`. As in TensorFlow, nothing happens unless `tf.versions` has a `producer`.
  }];
  let options = [
    Option<"maxRounds", "max-iterations", "int64_t", "10",
           "The most rounds over a function before the pass gives up">,
    Option<"argumentShapes", "input-arg-shapes", "std::string", "",
           "Shapes for the arguments of @main, such as 1,2:3">,
    Option<"crossesStablehlo", "enable-stablehlo-propagation", "bool", "false",
           "Accepted as in TensorFlow; the modules inside tf.XlaCallModule are never entered">];
}
