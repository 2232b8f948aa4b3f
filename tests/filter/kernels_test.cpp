// Plans and kernels for GPUs that need not be present.

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>

#include "filter/gpu/cascade.hpp"
#include "filter/gpu/resample.hpp"
#include "filter/gpu/window.hpp"
#include "filter/network.hpp"
#include "filter/patches.hpp"
#include "runtime/cuda/compiler.hpp"
#include "support/gpus.hpp"

namespace warploom::test {
namespace {

using filter::Combine;

filter::Window square_window(Combine combine, Index size, DType dtype = DType::f32) {
  const filter::WindowAxis axis{size, size / 2, filter::Mode::reflect};
  return {.combine = combine, .dtype = dtype, .axes = {axis, axis}, .rank = size * size / 2};
}

void expect_no_spills(const runtime::KernelSpec& spec, int gpu) {
  const runtime::cuda::Compiled compiled = runtime::cuda::compile(spec, gpu);
  EXPECT_EQ(compiled.spill_bytes + compiled.stack_bytes, 0) << spec.file << " on " << gpu;
}

// A network that selects rightly among zeros and ones does so among any values.
TEST(SelectionNetworks, FindEachRank) {
  for (int wires = 1; wires <= 11; ++wires) {
    for (int rank = 0; rank < wires; ++rank) {
      const std::vector<filter::Exchange> network = filter::selection_network(wires, rank);
      for (unsigned given = 0; given < 1U << wires; ++given) {
        unsigned bits = given;
        for (const auto [low, high] : network) {
          if ((bits >> low & 1) > (bits >> high & 1)) bits ^= 1U << low | 1U << high;
        }
        ASSERT_EQ(bits >> rank & 1, rank >= wires - std::popcount(given)) << wires << " " << rank;
      }
    }
  }
}

TEST(WindowTiles, FitTheirDevices) {
  for (const int threads : {1024, 16}) {
    runtime::Capabilities device = described_gpu(75);
    device.max_threads_per_block = threads;
    for (const Index size : {2, 7, 31, 70, 500}) {
      const filter::Window window = square_window(Combine::sum, size, DType::f64);
      const auto tile = filter::gpu::window_tile(device, window, {{3000, 5000}, window});
      EXPECT_LE(tile.threads, threads);
      EXPECT_LE(tile.bytes, device.shared_bytes_per_block);
      EXPECT_EQ(tile.held > 0, size < 500) << size;
    }
  }
}

TEST(FilterKernels, CompileWithoutSpilling) {
  if (!has_nvrtc()) GTEST_SKIP() << "there is no NVRTC";
  const array::View image{std::make_shared<runtime::Buffer>(), 0, {4096, 4096}, {4096, 1}};
  filter::Window gaussian = square_window(Combine::paired_sum, 17, DType::f64);
  gaussian.passes = filter::Passes::down_then_across;
  gaussian.integers = DType::u8;
  const filter::Window windows[] = {square_window(Combine::sum, 7), gaussian,
                                    square_window(Combine::rank, 5),
                                    square_window(Combine::maximum, 500)};
  for (int i = 0; i < 4; ++i) {
    const int gpu = compute_capabilities[i];
    const runtime::Capabilities device = described_gpu(gpu);
    const filter::Planes planes(image.shape, windows[i]);
    expect_no_spills(filter::gpu::window_spec(device, {"", windows[i], planes, image, image}), gpu);
    if (gpu == 120) continue;
    const filter::Patches patches{128, {56, 56}, {3, 3}, {.padding = {1, 1}}};
    expect_no_spills(
        filter::gpu::patch_product_spec(device, {patches, 32, 128, image, image, image}), gpu);
  }
  const runtime::Capabilities h100 = described_gpu(90);
  expect_no_spills(filter::gpu::cascade_spec(h100, {.sections = 4, .order = 2}, 1, true), 90);
  const filter::Spline cubic{.order = 3, .mode = filter::Mode::mirror, .interpolated = 3};
  expect_no_spills(filter::gpu::resampling_spec(h100, {cubic, {}, image, image}), 90);
}

}  // namespace
}  // namespace warploom::test
