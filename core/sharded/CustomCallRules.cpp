#include "core/sharded/RuleBuilder.h"

using namespace mlir;

namespace passwalk::sharding {

std::optional<Rule> customCallRule(stablehlo::CustomCallOp op) {
  const StringRef target = op.getCallTargetName();
  const ArrayRef<int64_t> operand = shapeOf(op.getOperand(0));
  const ArrayRef<int64_t> result = shapeOf(op.getResult(0));
  RuleBuilder builder(op);
  if (llvm::is_contained({"MoveToHost", "MoveToDevice", "annotate_device_placement",
                          "LayoutConstraint", "mhlo.erf"},
                         target))
    return builder.addEach(result).build();
  if (target == "mhlo.topk") {
    for (const auto [dimension, size, kept] : llvm::zip(llvm::seq(operand.size()), operand, result))
      builder.addToAll(dimension, size == kept ? Factor{size}
                                               : Factor{size, Factor::Kind::NeedReplication, true});
    return builder.build();
  }
  return std::nullopt;
}

} // namespace passwalk::sharding
