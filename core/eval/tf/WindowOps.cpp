// The `tf` ops that convolve or pool images, and their gradients.

#include "core/eval/Einsum.h"
#include "core/eval/tf/Geometry.h"
#include "core/eval/tf/Kernels.h"

namespace passwalk::eval {
namespace {

Tensor channelsLast(const Call& call, const Tensor& images) {
  return transpose(images, imageAxes(call, images.rank()));
}

Tensor inOwnFormat(const Call& call, const Tensor& images) {
  return transpose(images,
                   positionsOf(otherAxes({}, images.rank()), imageAxes(call, images.rank())));
}

Tensor convolveWith(const Call& call, const Tensor& filter, int64_t spatialRank) {
  requireRank(call[0], spatialRank + 2, "its input");
  const Window window = filterWindow(call, call[0].shape(), filter.shape());
  return inOwnFormat(call, convolve(channelsLast(call, call[0]), filter, window));
}

/// Each channel is a group of its own.
Tensor convolveDepthwise(const Call& call) {
  const Tensor& filter = call[1];
  require(filter.dim(2) == call[0].dim(channelAxisOf(call, 4)),
          "the filter's channels do not fit those of the images");
  return convolveWith(
      call, filter.reshaped({filter.dim(0), filter.dim(1), 1, filter.dim(2) * filter.dim(3)}), 2);
}

Tensor gradientOfImages(const Call& call) {
  const Shape shape = call.list(0);
  const Window window = filterWindow(call, shape, call[1].shape());
  return inOwnFormat(call, convolveBack(pick(shape, imageAxes(call, std::ssize(shape))), call[1],
                                        channelsLast(call, call[2]), window));
}

Tensor gradientOfFilter(const Call& call) {
  const Shape shape = call.list(1);
  return correlate(channelsLast(call, call[0]), shape, channelsLast(call, call[2]),
                   filterWindow(call, call[0].shape(), shape));
}

Tensor poolWith(const Call& call, Binary function, const Tensor& images, int64_t spatialRank) {
  requireRank(images, spatialRank + 2, "its input");
  const Window window = poolWindow(call, images.shape());
  return inOwnFormat(call, pool(function, channelsLast(call, images), window));
}

Tensor poolAverage(const Call& call, int64_t spatialRank) {
  Tensor ones = like(call[0], 1).splat(call[0].shape());
  return poolWith(call, Binary::Add, call[0], spatialRank) /
         poolWith(call, Binary::Add, ones, spatialRank);
}

Tensor gradientOfMaximum(const Call& call) {
  const Window window = poolWindow(call, call[0].shape());
  return inOwnFormat(
      call, routeToMaxima(channelsLast(call, call[0]), channelsLast(call, call[2]), window));
}

} // namespace

void addWindowOps(KernelTable& table) {
  table.add("Conv2D", [](const Call& c) { return convolveWith(c, c[1], 2); });
  table.add("Conv3D", [](const Call& c) { return convolveWith(c, c[1], 3); });
  table.add("DepthwiseConv2dNative", convolveDepthwise);
  table.add("Conv2DBackpropInput Conv3DBackpropInputV2", gradientOfImages);
  table.add("Conv2DBackpropFilter Conv3DBackpropFilterV2", gradientOfFilter);
  table.add("MaxPool", [](const Call& c) { return poolWith(c, Binary::Maximum, c[0], 2); });
  table.add("MaxPool3D", [](const Call& c) { return poolWith(c, Binary::Maximum, c[0], 3); });
  table.add("MaxPoolGrad MaxPool3DGrad", gradientOfMaximum);
  table.add("AvgPool", [](const Call& c) { return poolAverage(c, 2); });
  table.add("AvgPool3D", [](const Call& c) { return poolAverage(c, 3); });
}

} // namespace passwalk::eval
