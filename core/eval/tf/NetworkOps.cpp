// The `tf` ops of neural networks that need no window: activations, their gradients, biases and
// simulated quantization.

#include "core/eval/Convert.h"
#include "core/eval/Layout.h"
#include "core/eval/Reduce.h"
#include "core/eval/tf/Kernels.h"

namespace passwalk::eval {
namespace {

constexpr double kSeluScale = 1.0507009873554805;
constexpr double kSeluAlpha = 1.6732632423543772;

Tensor isAbove(const Tensor& x, double bound) {
  return compare(Comparison::Greater, x, like(x, bound));
}
Tensor isBelow(const Tensor& x, double bound) {
  return compare(Comparison::Less, x, like(x, bound));
}

Tensor relu(const Tensor& x) { return apply(Binary::Maximum, x, like(x, 0)); }

/// Multiplies, so that an infinite gradient gives NaN where it is masked, as in TensorFlow.
Tensor masked(const Tensor& gradient, const Tensor& mask) {
  return gradient * convert(mask, gradient.type());
}

/// `x` in double precision, for a formula whose parts must not be rounded.
Tensor precise(const Tensor& x) {
  if (x.domain() != Domain::Real)
    refuseType(x.type());
  return convert(x, ElementType::F64);
}

Tensor exponentialLinear(const Call& call, double scale, double alpha) {
  Tensor x = precise(call[0]);
  return convert(like(x, scale) * select(isBelow(x, 0), like(x, alpha) * apply(Unary::Expm1, x), x),
                 call[0].type());
}

Tensor leak(const Call& call, const Tensor& tested, const Tensor& x) {
  if (x.domain() != Domain::Real)
    refuseType(x.type());
  return select(isAbove(tested, 0), x, x * like(x, call.real("alpha")));
}

Tensor softplus(const Call& call) {
  Tensor x = precise(call[0]);
  Tensor small = apply(Unary::Exp, apply(Unary::Negate, apply(Unary::Abs, x)));
  return convert(relu(x) + apply(Unary::Log1p, small), call[0].type());
}

Tensor logSoftmax(const Tensor& logits) {
  auto along = [](Binary function, const Tensor& x) {
    return expand(reduce(function, x, x.rank() - 1), -1);
  };
  require(logits.rank() > 0, "its operand is a scalar");
  Tensor x = precise(logits);
  Tensor shifted = x - along(Binary::Maximum, x);
  return shifted - apply(Unary::Log, along(Binary::Add, apply(Unary::Exp, shifted)));
}

int64_t channelAxis(const Call& call) {
  require(call[0].rank() >= 2, "its operand has no axis for channels");
  return call.text("data_format") == "NCHW" ? 1 : call[0].rank() - 1;
}

Tensor addBias(const Call& call) {
  int64_t axis = channelAxis(call);
  requireShape(call[1].shape(), call[0].dim(axis), "the bias");
  return call[0] + call[1].reshaped(join({call[1].shape(), Shape(call[0].rank() - 1 - axis, 1)}));
}

/// Rounds to the nearest of the evenly spaced values that `num_bits` can tell apart. The range
/// first moves by less than a step, so that zero is one of them.
Tensor fakeQuantize(const Call& call, const Tensor& low, const Tensor& high) {
  const Tensor& x = call[0];
  int64_t bits = call.integer("num_bits", 8);
  require(bits >= 2 && bits <= 16, "it needs from 2 to 16 bits");
  auto roundHalfUp = [](const Tensor& y) { return apply(Unary::Floor, y + like(y, 0.5)); };
  Tensor first = like(x, call.flag("narrow_range") ? 1 : 0);
  Tensor last = like(x, std::exp2(bits) - 1);
  Tensor step = (high - low) / (last - first);
  Tensor zero = roundHalfUp(clamp(first - low / step, first, last));
  Tensor movedLow = (first - zero) * step;
  Tensor inRange = clamp(x, movedLow, (last - zero) * step);
  Tensor steps = roundHalfUp((inRange - movedLow) * (like(x, 1) / step));
  return (steps + first - zero) * step;
}

Tensor fakeQuantizeByAttributes(const Call& call) {
  double low = call.real("min", -6);
  double high = call.real("max", 6);
  require(low < high, "its range is empty");
  return fakeQuantize(call, Tensor::scalar(ElementType::F32, low),
                      Tensor::scalar(ElementType::F32, high));
}

Tensor fakeQuantizeByOperands(const Call& call, Dims rangeShape) {
  const Tensor& low = call[1];
  const Tensor& high = call[2];
  requireShape(low.shape(), rangeShape, "the minimum");
  requireShape(high.shape(), rangeShape, "the maximum");
  // A range of nothing but zero has no step to divide by.
  Tensor isOnlyZero = apply(Binary::And, compare(Comparison::Equal, low, high),
                            compare(Comparison::Equal, low, like(low, 0)));
  return select(isOnlyZero, like(low, 0), fakeQuantize(call, low, high));
}

void addActivations(KernelTable& table) {
  table.add("Relu", [](const Call& c) { return relu(c[0]); });
  table.add("Relu6",
            [](const Call& c) { return apply(Binary::Minimum, relu(c[0]), like(c[0], 6)); });
  table.add("LeakyRelu", [](const Call& c) { return leak(c, c[0], c[0]); });
  table.add("Elu", [](const Call& c) { return exponentialLinear(c, 1, 1); });
  table.add("Selu", [](const Call& c) { return exponentialLinear(c, kSeluScale, kSeluAlpha); });
  table.add("Softplus", softplus);
  table.add("Softsign",
            [](const Call& c) { return c[0] / (apply(Unary::Abs, c[0]) + like(c[0], 1)); });
  table.add("LogSoftmax", [](const Call& c) { return convert(logSoftmax(c[0]), c[0].type()); });
  table.add("Softmax", [](const Call& c) {
    return convert(apply(Unary::Exp, logSoftmax(c[0])), c[0].type());
  });
}

void addGradients(KernelTable& table) {
  table.add("ReluGrad", [](const Call& c) { return masked(c[0], isAbove(c[1], 0)); });
  table.add("Relu6Grad", [](const Call& c) {
    return masked(c[0], apply(Binary::And, isAbove(c[1], 0), isBelow(c[1], 6)));
  });
  table.add("LeakyReluGrad", [](const Call& c) { return leak(c, c[1], c[0]); });
  table.add("TanhGrad",
            [](const Call& c) { return c[1] * conjugate(like(c[0], 1) - c[0] * c[0]); });
  table.add("SigmoidGrad",
            [](const Call& c) { return c[1] * conjugate(c[0]) * conjugate(like(c[0], 1) - c[0]); });
  table.add("SqrtGrad", [](const Call& c) {
    return select(compare(Comparison::Equal, c[1], like(c[1], 0)), like(c[1], 0),
                  like(c[0], 0.5) * c[1] / conjugate(c[0]));
  });
  table.add("BiasAddGrad", [](const Call& c) {
    return reduce(Binary::Add, c[0], otherAxes(channelAxis(c), c[0].rank()));
  });
}

} // namespace

void addNetworkOps(KernelTable& table) {
  addActivations(table);
  addGradients(table);
  table.add("BiasAdd BiasAddV1", addBias);
  table.add("FakeQuantWithMinMaxArgs", fakeQuantizeByAttributes);
  table.add("FakeQuantWithMinMaxVars", [](const Call& c) { return fakeQuantizeByOperands(c, {}); });
  table.add("FakeQuantWithMinMaxVarsPerChannel",
            [](const Call& c) { return fakeQuantizeByOperands(c, c[0].dim(-1)); });
}

} // namespace passwalk::eval
