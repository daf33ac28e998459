#include "core/check/Tolerance.h"

#include "core/eval/Describe.h"

namespace passwalk::check {
namespace {

struct Tolerance {
  /// Of the two elements.
  double relative;
  /// Of the tensor's largest element, or of 1 if that is more: what a sum that cancels is off by.
  double ofScale;
};

Tolerance toleranceFor(eval::ElementType type) {
  switch (partTypeOf(type)) {
  case eval::ElementType::BF16:
    return {5e-2, 2e-2};
  case eval::ElementType::F16:
    return {1e-2, 2e-3};
  case eval::ElementType::F32:
    return {1e-4, 1e-5};
  default:
    return {1e-9, 1e-11};
  }
}

bool isInexact(const eval::Tensor& x) {
  return x.domain() == eval::Domain::Real || x.domain() == eval::Domain::Complex;
}

double scaleOf(const eval::Tensor& x) {
  double scale = 1;
  for (int64_t index = 0; isInexact(x) && index < x.storedCount(); ++index)
    if (const double size = std::abs(x.at<eval::Complex>(index)); std::isfinite(size))
      scale = std::max(scale, size);
  return scale;
}

} // namespace

std::optional<Mismatch> findMismatch(const eval::Tensor& before, const eval::Tensor& after,
                                     double leniency) {
  if (before.type() != after.type() || before.shape() != after.shape())
    return Mismatch{" was " + typeText(before) + " and is " + typeText(after), std::nullopt};
  const Tolerance tolerance = toleranceFor(before.type());
  const double slack = tolerance.ofScale * scaleOf(before);
  const auto areClose = [&](double x, double y) {
    if (!std::isfinite(x) || !std::isfinite(y))
      return x == y || (std::isnan(x) && std::isnan(y));
    return std::abs(x - y) <=
           leniency * (slack + tolerance.relative * std::max(std::abs(x), std::abs(y)));
  };
  const auto agreeAt = [&](int64_t index) {
    if (before.domain() == eval::Domain::Text)
      return before.at<llvm::StringRef>(index) == after.at<llvm::StringRef>(index);
    if (!isInexact(before))
      return before.at<int64_t>(index) == after.at<int64_t>(index);
    const auto x = before.at<eval::Complex>(index);
    const auto y = after.at<eval::Complex>(index);
    return areClose(x.real(), y.real()) && areClose(x.imag(), y.imag());
  };
  for (int64_t index = 0; index < std::max(before.storedCount(), after.storedCount()); ++index)
    if (!agreeAt(index))
      return Mismatch{(before.rank() > 0 ? " at " : "") + indexText(before, index) + " was " +
                          elementText(before, index) + " and is " + elementText(after, index),
                      index};
  return std::nullopt;
}

bool isAllNan(const eval::Tensor& tensor) {
  return isInexact(tensor) && tensor.size() > 0 &&
         llvm::all_of(llvm::seq(tensor.storedCount()), [&](int64_t index) {
           return std::isnan(tensor.at<eval::Complex>(index).real());
         });
}

std::string indexText(const eval::Tensor& tensor, int64_t position) {
  eval::Shape index = eval::rowMajorStrides(tensor.shape());
  for (auto [place, size] : llvm::zip(index, tensor.shape()))
    place = position / place % size;
  return index.empty() ? "" : eval::toText(index);
}

std::string elementText(const eval::Tensor& tensor, int64_t position) {
  eval::Tensor element(tensor.type(), {});
  element.copy(0, tensor, position);
  return describe(element);
}

std::string typeText(const eval::Tensor& tensor) {
  std::string text;
  for (int64_t size : tensor.shape())
    text += std::to_string(size) + "x";
  return text + nameOf(tensor.type()).str();
}

} // namespace passwalk::check
