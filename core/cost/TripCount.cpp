#include "core/cost/TripCount.h"

#include "core/dialects/stablehlo/Stablehlo.h"

using namespace mlir;

namespace passwalk::cost {
namespace {

/// The whole number that a tensor holds when it is made.
std::optional<int64_t> startOf(const Program& program, TensorId tensor) {
  while (!program.isArgument(tensor)) {
    const Node& node = program.nodes[program.tensors[tensor].producer];
    if (!node.operands.empty() && (node.isHandover || isa<stablehlo::ConvertOp>(node.op)) &&
        !isa<stablehlo::CaseOp, stablehlo::IfOp>(node.op)) {
      tensor = node.operands[0];
      continue;
    }
    const auto value = dyn_cast_if_present<DenseIntElementsAttr>(node.op->getAttr("value"));
    if (!value || !value.isSplat())
      break;
    return value.getSplatValue<APInt>().trySExtValue();
  }
  return std::nullopt;
}

} // namespace

std::optional<int64_t> tripCount(const Program& program, TensorId condition,
                                 ArrayRef<TensorId> carried, ArrayRef<TensorId> returned) {
  const auto operandsOf = [&](TensorId tensor) -> ArrayRef<TensorId> {
    return program.nodes[program.tensors[tensor].producer].operands;
  };
  const auto nextOf = [&](TensorId tensor) {
    const auto* found = llvm::find(carried, tensor);
    return found == carried.end() ? tensor : returned[found - carried.begin()];
  };
  auto compare = dyn_cast_if_present<stablehlo::CompareOp>(program.producerOf(condition));
  if (!compare || compare.getComparisonDirection() != stablehlo::ComparisonDirection::LT)
    return std::nullopt;
  const TensorId counter = operandsOf(condition)[0];
  const TensorId bound = operandsOf(condition)[1];
  const TensorId next = nextOf(counter);
  if (nextOf(bound) != bound || !isa_and_present<stablehlo::AddOp>(program.producerOf(next)) ||
      operandsOf(next)[0] != counter)
    return std::nullopt;
  const std::optional<int64_t> start = startOf(program, counter);
  const std::optional<int64_t> stop = startOf(program, bound);
  const std::optional<int64_t> stride = startOf(program, operandsOf(next)[1]);
  int64_t distance = 0;
  if (!start || !stop || !stride || *stride <= 0 || llvm::SubOverflow(*stop, *start, distance))
    return std::nullopt;
  return distance <= 0 ? 0 : (distance - 1) / *stride + 1;
}

} // namespace passwalk::cost
