// The `tf` ops that convolve or pool images.

#include "core/eval/Window.h"
#include "core/eval/tf/Kernels.h"

namespace passwalk::eval {
namespace {

/// The spatial part of an attribute that has a number for every axis. Absent, it is all ones.
Shape spatialPart(const Call& call, llvm::StringRef name) {
  Shape values = call.integers(name);
  if (values.empty())
    values.assign(call[0].rank(), 1);
  require(std::ssize(values) == call[0].rank() && values.front() == 1 && values.back() == 1 &&
              *llvm::min_element(values) > 0,
          "its " + name + " need a positive number per axis, and 1 for batch and channel");
  return Shape(Dims(values).drop_front().drop_back());
}

void requireImages(const Call& call, int64_t spatialRank) {
  requireRank(call[0], spatialRank + 2, "its input");
  require(call.text("data_format", "NHWC").ends_with("C"),
          "TensorFlow's CPU kernel needs the channels last");
}

Window windowOf(const Call& call, Dims sizes) {
  Window window{Shape(sizes), spatialPart(call, "strides"), spatialPart(call, "dilations"),
                Shape(sizes.size()), Shape(sizes.size())};
  llvm::StringRef padding = call.text("padding");
  Shape given = call.integers("explicit_paddings");
  require(padding == "VALID" || padding == "SAME" ||
              (padding == "EXPLICIT" && std::ssize(given) == 2 * call[0].rank()),
          "its padding is not understood");
  for (auto [axis, size] : llvm::enumerate(sizes)) {
    if (padding == "EXPLICIT") {
      window.paddingBefore[axis] = given[2 * axis + 2];
      window.paddingAfter[axis] = given[2 * axis + 3];
    } else if (padding == "SAME") {
      // Just enough for a window to start at every stride, with the odd one at the end.
      int64_t length = call[0].dim(axis + 1);
      int64_t lastStart = (length - 1) / window.strides[axis] * window.strides[axis];
      int64_t end = addSizes(lastStart + 1, multiplySizes(size - 1, window.dilations[axis]));
      int64_t total = std::max<int64_t>(end - length, 0);
      window.paddingBefore[axis] = total / 2;
      window.paddingAfter[axis] = total - total / 2;
    }
  }
  return window;
}

Tensor convolveWith(const Call& call, const Tensor& filter, int64_t spatialRank) {
  requireImages(call, spatialRank);
  requireRank(filter, spatialRank + 2, "its filter");
  return convolve(call[0], filter, windowOf(call, filter.shape().drop_back(2)));
}

/// Each channel is a group of its own.
Tensor convolveDepthwise(const Call& call) {
  const Tensor& filter = call[1];
  require(filter.dim(2) == call[0].dim(3), "the filter's channels do not fit those of the images");
  return convolveWith(
      call, filter.reshaped({filter.dim(0), filter.dim(1), 1, filter.dim(2) * filter.dim(3)}), 2);
}

Tensor poolWith(const Call& call, Binary function, const Tensor& images, int64_t spatialRank) {
  requireImages(call, spatialRank);
  return pool(function, images, windowOf(call, spatialPart(call, "ksize")));
}

Tensor poolAverage(const Call& call, int64_t spatialRank) {
  Tensor ones = like(call[0], 1).splat(call[0].shape());
  return poolWith(call, Binary::Add, call[0], spatialRank) /
         poolWith(call, Binary::Add, ones, spatialRank);
}

} // namespace

void addWindowOps(KernelTable& table) {
  table.add("Conv2D", [](const Call& c) { return convolveWith(c, c[1], 2); });
  table.add("Conv3D", [](const Call& c) { return convolveWith(c, c[1], 3); });
  table.add("DepthwiseConv2dNative", convolveDepthwise);
  table.add("MaxPool", [](const Call& c) { return poolWith(c, Binary::Maximum, c[0], 2); });
  table.add("MaxPool3D", [](const Call& c) { return poolWith(c, Binary::Maximum, c[0], 3); });
  table.add("AvgPool", [](const Call& c) { return poolAverage(c, 2); });
  table.add("AvgPool3D", [](const Call& c) { return poolAverage(c, 3); });
}

} // namespace passwalk::eval
