// The `tf` ops that cut parts out of a tensor.

#include "core/eval/Layout.h"
#include "core/eval/tf/Kernels.h"

using llvm::Twine;

namespace passwalk::eval {
namespace {

/// What Python's `x[1:-1:2, ..., None, 3]` means for one shape.
class StridedSlice {
public:
  /// Operands 1 to 3 of `call` are the begins, ends and strides.
  StridedSlice(const Call& call, Dims shape) : shape_(shape) {
    Shape begins = call.list(1);
    Shape ends = call.list(2);
    Shape strides = call.list(3);
    int64_t count = std::ssize(begins);
    require(ends.size() == begins.size() && strides.size() == begins.size() && count < 32,
            "it needs as many begins as ends and strides, and fewer than 32");
    auto mask = [&](llvm::StringRef name) -> uint32_t {
      return call.integer(name) & llvm::maskTrailingOnes<uint32_t>(count);
    };
    uint32_t ellipsis = mask("ellipsis_mask");
    uint32_t added = mask("new_axis_mask") & ~ellipsis;
    require(llvm::popcount(ellipsis) <= 1, "it has more than one ellipsis");
    int64_t unnamed = std::ssize(shape) - (count - llvm::popcount(ellipsis | added));
    require(unnamed >= 0, "it slices more axes than the tensor has");

    for (int64_t i = 0; i < count; ++i) {
      auto isSet = [&](uint32_t bits) { return (bits >> i & 1) != 0; };
      auto unlessMasked = [&](llvm::StringRef name, int64_t bound) {
        return isSet(mask(name)) ? std::nullopt : std::optional(bound);
      };
      if (isSet(ellipsis))
        takeWhole(std::exchange(unnamed, 0));
      else if (isSet(added))
        resultShape.push_back(1);
      else if (isSet(mask("shrink_axis_mask")))
        takeOne(begins[i], strides[i]);
      else
        takeRange(unlessMasked("begin_mask", begins[i]), unlessMasked("end_mask", ends[i]),
                  strides[i]);
    }
    takeWhole(unnamed);
  }

  Shape starts;
  Shape sizes;
  Shape steps;
  /// `sizes`, with axes dropped and added.
  Shape resultShape;

private:
  int64_t nextSize() const { return shape_[starts.size()]; }

  void take(int64_t start, int64_t size, int64_t step) {
    starts.push_back(start);
    sizes.push_back(size);
    steps.push_back(step);
  }

  void takeWhole(int64_t axes) {
    for (int64_t i = 0; i < axes; ++i)
      takeRange(std::nullopt, std::nullopt, 1);
  }

  void takeOne(int64_t index, int64_t step) {
    require(step > 0, "a single index needs a positive stride");
    take(index < 0 ? index + nextSize() : index, 1, 1);
  }

  void takeRange(std::optional<int64_t> begin, std::optional<int64_t> end, int64_t step) {
    require(step != 0, "a stride is zero");
    int64_t size = nextSize();
    int64_t low = step > 0 ? 0 : -1;
    int64_t high = low + size;
    auto resolve = [&](int64_t at) { return std::clamp(at < 0 ? at + size : at, low, high); };
    int64_t first = begin ? resolve(*begin) : step > 0 ? low : high;
    int64_t stop = end ? resolve(*end) : step > 0 ? high : low;
    int64_t count = std::max<int64_t>(llvm::divideCeilSigned(stop - first, step), 0);
    take(count == 0 ? 0 : first, count, step);
    resultShape.push_back(count);
  }

  Shape shape_;
};

Tensor stridedSlice(const Call& call) {
  StridedSlice part(call, call[0].shape());
  return slice(call[0], part.starts, part.sizes, part.steps).reshaped(part.resultShape);
}

/// Operand 4 of `call` goes into the slice of `x`.
Tensor updateStridedSlice(const Call& call, const Tensor& x) {
  StridedSlice part(call, x.shape());
  Tensor update = broadcastTo(call[4], part.resultShape).reshaped(part.sizes);
  return updateSlice(x, update, part.starts, part.steps);
}

Tensor plainSlice(const Call& call) {
  Shape starts = call.list(1);
  Shape sizes = call.list(2);
  for (auto [size, start, whole] : llvm::zip(sizes, starts, call[0].shape()))
    if (size == -1 && start >= 0)
      size = whole - start;
  return slice(call[0], starts, sizes);
}

Tensors split(const Tensor& x, int64_t axis, Dims sizes) {
  Tensors parts;
  int64_t start = 0;
  for (int64_t size : sizes) {
    parts.push_back(sliceAlong(x, axis, start, size));
    start += size;
  }
  require(start == x.dim(axis), "its parts do not add up to the size " + Twine(x.dim(axis)));
  return parts;
}

Tensors splitEvenly(const Call& call) {
  int64_t axis = call.scalar(0).integer();
  int64_t count = call.resultCount();
  require(count > 0, "it has no results");
  return split(call[1], axis, Shape(count, call[1].dim(axis) / count));
}

Tensors splitBySizes(const Call& call) {
  int64_t axis = call[2].integer();
  Shape sizes = call.list(1);
  if (auto* open = llvm::find(sizes, -1); open != sizes.end()) {
    int64_t rest = call[0].dim(axis);
    for (const int64_t& size : sizes)
      if (&size != open)
        rest = addSizes(rest, multiplySizes(size, -1));
    *open = rest;
  }
  return split(call[0], axis, sizes);
}

Tensors unpack(const Call& call) {
  int64_t axis = resolveAxis(call.integer("axis"), call[0].rank());
  Shape shape = pick(call[0].shape(), otherAxes(axis, call[0].rank()));
  Tensors parts = split(call[0], axis, Shape(call.resultCount(), 1));
  for (Tensor& part : parts)
    part = part.reshaped(shape);
  return parts;
}

} // namespace

void addSliceOps(KernelTable& table) {
  table.add("Slice", plainSlice);
  table.add("StridedSlice", stridedSlice);
  table.add("StridedSliceGrad", [](const Call& c) {
    return updateStridedSlice(c, Tensor::zeros(c[4].type(), c.list(0)));
  });
  table.add("TensorStridedSliceUpdate", [](const Call& c) { return updateStridedSlice(c, c[0]); });
  table.addGeneral("Split", splitEvenly);
  table.addGeneral("SplitV", splitBySizes);
  table.addGeneral("Unpack", unpack);
}

} // namespace passwalk::eval
