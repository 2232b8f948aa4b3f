#include <algorithm>

#include "array/producer.hpp"
#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "filter/arrays.hpp"
#include "filter/patches.hpp"
#include "warploom/creation.hpp"
#include "warploom/manipulation.hpp"

namespace warploom {
namespace filter {
namespace {

class PatchProducer final : public array::Producer {
 public:
  PatchProducer(const Patches& patches, Index images, Index filters)
      : patches_(patches), images_(images), filters_(filters) {}

  std::string_view name() const override { return "conv2d"; }

  array::HookExtents epilogue_extents(std::span<const array::View> /*inputs*/,
                                      std::size_t /*output*/,
                                      const array::View& /*view*/) const override {
    return {images_, filters_, patches_.columns()};
  }

  bool takes_destination(std::size_t /*output*/, const array::View& view) const override {
    return array::is_row_major(view);
  }

  void run(runtime::Queue& queue, const array::Production& production) const override {
    const PatchProduct job{patches_,
                           images_,
                           filters_,
                           production.inputs[0],
                           production.inputs[1],
                           production.outputs[0],
                           production.epilogue};
    if (!queue.is_cpu()) return gpu::multiply_patches(queue, job);
    cpu::multiply_patches(job);
    queue.count_launch();
  }

 private:
  Patches patches_;
  Index images_, filters_;
};

void check_steps(std::string_view parameter, const Patches::Pair& pair, Index least) {
  if (std::ranges::min(pair) < least || std::ranges::max(pair) >= 1 << 30) {
    fail("conv2d: the {} is ({}, {}); each must be from {} to below 2^30", parameter, pair[0],
         pair[1], least);
  }
}

Patches checked_patches(const Shape& x, const Shape& w, const Conv2dOptions& options) {
  if (x.size() < 3 || w.size() != 4 || x.end()[-3] != w[1]) {
    fail("conv2d: the shapes are {} and {}, but must be (..., C, H, W) and (K, C, R, S)",
         format_shape(x), format_shape(w));
  }
  check_steps("stride", options.stride, 1);
  check_steps("padding", options.padding, 0);
  check_steps("dilation", options.dilation, 1);
  check_steps("size of a filter", {w[2], w[3]}, 1);
  const Patches patches{w[1], {x.end()[-2], x.back()}, {w[2], w[3]}, options};
  if (patches.spare(0) < 0 || patches.spare(1) < 0) {
    fail("conv2d: filters of shape {}, once dilated, are larger than the padded images of shape {}",
         format_shape(w), format_shape(x));
  }
  if (patches.depth() >= Index{1} << 31) {
    fail("conv2d: a filter has {} taps, but must have fewer than 2^31", patches.depth());
  }
  return patches;
}

}  // namespace
}  // namespace filter

Array conv2d(Array x, const Array& w, const Conv2dOptions& options) {
  const Device device = x.device();
  runtime::require_same_device("conv2d", device, w.device());
  const filter::Patches patches = filter::checked_patches(x.shape(), w.shape(), options);
  const DType dtype = result_type(x.dtype(), w.dtype());
  if (dtype == DType::boolean) {
    fail<DTypeError>("conv2d: both operands are bool; convert one to a numeric dtype");
  }
  refuse_float8("conv2d", dtype);
  runtime::require_dtype("conv2d", device, dtype);
  Shape shape(x.shape().begin(), x.shape().end() - 3);
  const Index images = element_count(shape), filters = w.shape()[0];
  shape.insert(shape.end(), {filters, patches.count(0), patches.count(1)});
  if (checked_bytes("conv2d", shape, dtype) == 0 || x.size() == 0)
    return zeros(shape, dtype, device);
  std::vector<Array> inputs;
  inputs.push_back(filter::row_major(std::move(x), dtype));
  const Array taps = moveaxis(w, 1, -1);
  const bool is_on_cpu = runtime::queue_of(device).is_cpu();
  inputs.push_back(filter::row_major(is_on_cpu ? taps : moveaxis(taps, 0, -1), dtype));
  return array::produce(std::make_shared<filter::PatchProducer>(patches, images, filters),
                        std::move(inputs), std::move(shape), dtype, device);
}

}  // namespace warploom
