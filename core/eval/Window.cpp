#include "core/eval/Window.h"

#include "core/eval/Contract.h"
#include "core/eval/Convert.h"
#include "core/eval/Layout.h"
#include "core/eval/Reduce.h"

namespace passwalk::eval {
namespace {

/// Padded images, seen through one element of the window at a time.
class Taps {
public:
  Taps(const Tensor& images, const Tensor& padding, const Window& window)
      : window_(window), padded_(pad(images, padding, join({0, window.paddingBefore, 0}),
                                     join({0, window.paddingAfter, 0}))),
        shape_(padded_.shape()) {
    for (Dims each : {Dims(window.sizes), Dims(window.strides), Dims(window.dilations)})
      require(std::ssize(each) == images.rank() - 2 &&
                  llvm::all_of(each, [](int64_t number) { return number > 0; }),
              "the window needs a positive size, stride and dilation for each spatial axis");
    for (auto [axis, size] : llvm::enumerate(window.sizes)) {
      int64_t room = shape_[axis + 1] - 1 - multiplySizes(size - 1, window.dilations[axis]);
      shape_[axis + 1] = room < 0 ? 0 : room / window.strides[axis] + 1;
    }
  }

  /// The shape of what each tap sees.
  Dims shape() const { return shape_; }

  /// Calls `visit(number of the tap, what it sees)`, which does `workEach` operations per element.
  void forEach(int64_t workEach, llvm::function_ref<void(int64_t, const Tensor&)> visit) const {
    // Each tap makes whole tensors, which costs about as much per element as this many products.
    constexpr int64_t kOverhead = 16;
    constexpr int64_t kFewestElementsCharged = 64;
    int64_t count = countElements(shape_);
    if (count == 0)
      return;
    requireFeasible(std::max(count, kFewestElementsCharged),
                    multiplySizes(countElements(window_.sizes), addSizes(workEach, kOverhead)));
    Shape steps = join({1, window_.strides, 1});
    Shape index(window_.sizes.size());
    int64_t number = 0;
    do {
      Shape starts(shape_.size());
      for (auto [axis, place] : llvm::enumerate(index))
        starts[axis + 1] = place * window_.dilations[axis];
      visit(number++, slice(padded_, starts, shape_, steps));
    } while (advance(index, window_.sizes));
  }

private:
  const Window& window_;
  Tensor padded_;
  Shape shape_;
};

/// Sums of 16-bit floats would lose most of their digits.
Tensor widenForSums(const Tensor& x) {
  return x.domain() == Domain::Real && bytesOf(x.type()) == 2 ? convert(x, ElementType::F32) : x;
}

} // namespace

Tensor pool(Binary function, const Tensor& images, const Window& window) {
  Tensor wide = widenForSums(images);
  Tensor identity = identityOf(function, wide.type());
  Taps taps(wide, identity, window);
  Tensor result = identity.splat(taps.shape());
  taps.forEach(1, [&](int64_t, const Tensor& seen) { result = apply(function, result, seen); });
  return convert(result, images.type());
}

Tensor convolve(const Tensor& images, const Tensor& filter, const Window& window) {
  requireSameType(images, filter);
  int64_t inputs = filter.dim(-2);
  int64_t outputs = filter.dim(-1);
  requireShape(filter.shape().drop_back(2), window.sizes, "the filter's window");
  int64_t groups = inputs == 0 ? 0 : images.dim(-1) / inputs;
  require(groups > 0 && groups * inputs == images.dim(-1) && outputs % groups == 0,
          "the filter's channels do not fit those of the images");

  Tensor wide = widenForSums(images);
  Taps taps(wide, like(wide, 0), window);
  Dims places = taps.shape().drop_back();
  int64_t placeCount = countElements(places);
  Tensor weights = widenForSums(filter).reshaped(
      {countElements(window.sizes), inputs, groups, outputs / groups});
  Tensor sum = Tensor::zeros(wide.type(), {groups, placeCount, outputs / groups});
  taps.forEach(outputs / groups, [&](int64_t tap, const Tensor& seen) {
    sum = sum + contract(seen.reshaped({placeCount, 1, groups, inputs}), {{2}, {1, 3}},
                         sliceAlong(weights, 0, tap, 1), {{2}, {0, 1}});
  });
  return convert(transpose(sum, {1, 0, 2}).reshaped(join({places, outputs})), images.type());
}

} // namespace passwalk::eval
