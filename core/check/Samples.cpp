#include "core/check/Samples.h"

#include "core/dialects/tf_type/TfType.h"
#include "core/eval/Convert.h"
#include "core/eval/upstream/Evaluate.h"

#include <llvm/Support/xxhash.h>

#include <random>

namespace passwalk::check {
namespace {

using eval::ElementType;
using eval::Tensor;

/// Several leave zero out, or stay small and positive, since a run that divides by zero or indexes
/// out of range says nothing.
enum class Kind { Mixed, Positive, Edges, Special, Indices, NonzeroEdges, Large, Zeros };
constexpr auto kKindNames = std::to_array<llvm::StringLiteral>(
    {"small numbers", "positive numbers", "edge values", "NaN and infinities among small numbers",
     "small floats, with integers of 0 and 1", "edge values other than zero", "larger numbers",
     "many zeros"});
constexpr int64_t kLargestInput = int64_t{1} << 26;

/// The standard's distributions differ between libraries; these give the same numbers everywhere.
class Source {
public:
  Source(Kind kind, uint64_t seed, int64_t count) : kind_(kind), generator_(seed), count_(count) {}

  int64_t integer(ElementType type) {
    const unsigned bits = 8 * bytesOf(type);
    const bool isSigned = domainOf(type) == eval::Domain::Signed;
    const int64_t least = isSigned ? llvm::minIntN(bits) : 2;
    const int64_t greatest = isSigned ? llvm::maxIntN(bits) : -2;
    switch (kind_) {
    case Kind::Mixed:
      return between(1, 9) * oneOf<int64_t>({isSigned ? -1 : 1, 1});
    case Kind::Positive:
      return between(1, 9);
    case Kind::Edges:
      return oneOf<int64_t>({0, 1, -1, least, greatest});
    case Kind::NonzeroEdges:
      return oneOf<int64_t>({1, -1, 2, least, greatest});
    case Kind::Large:
      return between(isSigned ? -1000 : 0, 1000);
    case Kind::Zeros:
      return between(0, 3) / 3;
    case Kind::Special:
      return between(1, 2);
    default:
      return between(0, 1);
    }
  }

  /// Huge and tiny stay far from the type's limits, where the order of a sum decides whether it
  /// overflows.
  double real(ElementType type, double scale) {
    const double huge = type == ElementType::F16 ? 64 : 4096;
    switch (kind_) {
    case Kind::Positive:
      return scale * (0.1 + fraction());
    case Kind::Edges:
      return oneOf({0.0, -0.0, 1.0, -1.0, 0.5, huge, -1 / huge});
    case Kind::NonzeroEdges:
      return oneOf({1.0, -1.0, 2.5, -0.5, -huge, 1 / huge});
    case Kind::Large:
      return 200 * fraction() - 100;
    case Kind::Zeros:
      return between(0, 3) > 0 ? 0 : scale * (4 * fraction() - 2);
    default:
      // In a large tensor they are rare, or a sum over it would always be NaN.
      return kind_ == Kind::Special && between(0, std::max<int64_t>(3, count_ / 2)) == 0
                 ? oneOf<double>({NAN, INFINITY, -INFINITY})
                 : scale * (4 * fraction() - 2);
    }
  }

  template <typename T>
  T oneOf(std::initializer_list<T> choices) {
    return choices.begin()[generator_() % choices.size()];
  }

private:
  int64_t between(int64_t least, int64_t most) {
    return least + static_cast<int64_t>(generator_() % (most - least + 1));
  }
  double fraction() { return static_cast<double>(generator_() >> 11) * 0x1p-53; }

  Kind kind_;
  std::mt19937_64 generator_;
  int64_t count_;
};

} // namespace

Sample Sample::ordinary(uint32_t index) {
  return {static_cast<uint32_t>(index * kKindNames.size()) + static_cast<uint32_t>(Kind::Indices)};
}

llvm::StringRef Sample::kind() const { return kKindNames[number % kKindNames.size()]; }

Tensor Sample::valueFor(llvm::StringRef name, mlir::Type type, bool isVariable) const {
  type = tf_type::dropRef(type);
  eval::Shape shape;
  if (auto shaped = mlir::dyn_cast<mlir::ShapedType>(type); shaped && shaped.hasRank())
    for (int64_t size : shaped.getShape())
      shape.push_back(mlir::ShapedType::isDynamic(size) ? kOpenSize : size);
  if (eval::countElements(shape) > kLargestInput)
    eval::giveUp("an input would have more than " + llvm::Twine(kLargestInput) + " elements");
  const bool isText = mlir::isa<tf_type::StringType>(getElementTypeOrSelf(type));
  Tensor tensor(isText ? ElementType::String : eval::storageTypeOf(type), shape);

  // A variable with one axis may be a variance, and the first sample is to get through any model.
  const bool staysPositive = isVariable && shape.size() == 1 && number == 0;
  Source source(
      staysPositive ? Kind::Positive : static_cast<Kind>(number % kKindNames.size()),
      llvm::xxh3_64bits((name + " " + llvm::Twine(number) + " " + llvm::Twine(seed)).str()),
      tensor.size());
  // Weights are scaled as an initializer would, or a deep network gives nothing but infinities.
  const double scale = isVariable && shape.size() > 1
                           ? 1 / std::sqrt(eval::countElements(eval::Dims(shape).drop_back()) + 1)
                           : 1;
  const double nudge = isNudged ? std::exp2(bytesOf(tensor.type()) == 8   ? -49
                                            : bytesOf(tensor.type()) == 4 ? -20
                                                                          : -7)
                                : 0;
  for (int64_t index = 0; index < tensor.size(); ++index) {
    if (isText)
      tensor.set(index, source.oneOf<llvm::StringRef>({"", "a", "b", "the", "0"}));
    else if (tensor.type() == ElementType::Bool)
      tensor.set(index, source.oneOf<int64_t>({0, 1}));
    else if (isInteger(tensor.type()))
      tensor.set(index, source.integer(tensor.type()));
    else if (tensor.domain() == eval::Domain::Real)
      tensor.set(index,
                 source.real(tensor.type(), scale) * (1 + (index % 3 == 0 ? -nudge : nudge)));
    else
      tensor.set(index, eval::Complex{source.real(tensor.type(), scale),
                                      source.real(tensor.type(), scale)});
  }
  return tensor;
}

} // namespace passwalk::check
