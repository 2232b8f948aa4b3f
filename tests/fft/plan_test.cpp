// Plans and kernels for GPUs that need not be present.

#include <gtest/gtest.h>

#include <random>

#include "fft/gpu/launch.hpp"
#include "fft/gpu/tile.hpp"
#include "runtime/cuda/compiler.hpp"
#include "support/gpus.hpp"

namespace warploom::test {
namespace {

TEST(TransformPlans, ChooseTheMethodByTheLengthAndTheChip) {
  const auto plan = [](int gpu, Index length, Index inner = 1) {
    return *fft::plan_for(described_gpu(gpu), {.length = length, .inner = inner});
  };
  EXPECT_EQ(plan(90, 2431).method, fft::Method::direct);
  EXPECT_EQ(plan(90, 1009).method, fft::Method::rader);
  EXPECT_EQ(plan(90, 4099).method, fft::Method::bluestein);
  EXPECT_FALSE(plan(90, 4099).is_long());
  EXPECT_FALSE(plan(90, 16384).is_long());
  EXPECT_TRUE(plan(90, 16384, 64).is_long());
  EXPECT_GT(plan(75, 16384).holders, 0);
  EXPECT_TRUE(plan(75, 32768).is_long());
  EXPECT_EQ(plan(90, 1 << 24).factors.size(), 2);
  EXPECT_LT(fft::plan_for(described_gpu(90), {fft::Kind::real, DType::f32, 759375})->work_size(),
            759375 * 0.51);
  EXPECT_LT(plan(90, 1000003).size, 2250000);
  EXPECT_LT(plan(90, 1 << 24).table_size, (1 << 24) / 100);
}

TEST(TransformPlans, FitTheirDevices) {
  std::minstd_rand bits(7);
  for (int turn = 0; turn < 40; ++turn) {
    runtime::Capabilities device = described_gpu(compute_capabilities[turn % 4]);
    if (turn % 5 == 0) device.max_threads_per_block = 16;
    const fft::Problem problem{.kind = static_cast<fft::Kind>(bits() % 3),
                               .precision = bits() % 2 == 0 ? DType::f32 : DType::f64,
                               .length = 1 + static_cast<Index>(bits() % (Index{32} << (turn / 2))),
                               .inner = bits() % 2 == 0 ? 1 : 3};
    SCOPED_TRACE(problem.length);
    const auto plan = fft::plan_for(device, problem);
    Index size = 1;
    for (const fft::Factor& factor : plan->factors) {
      for (const fft::Stage& stage : factor.stages) size *= stage.radix;
    }
    EXPECT_EQ(size, plan->size);
    for (const fft::gpu::Pass& pass :
         fft::gpu::passes_of(*plan, {.has_inner = problem.inner > 1})) {
      const fft::gpu::Tile tile = tile_for(device, *plan, pass, static_cast<int>(problem.inner));
      EXPECT_LE(tile.bytes, device.shared_bytes_per_block);
      EXPECT_LE(tile.threads, device.max_threads_per_block);
      EXPECT_GE(tile.slots, tile.is_mirrored ? 2 : 1);
    }
  }
}

TEST(TransformKernels, CompileForEachGpuWithoutSpilling) {
  if (!has_nvrtc()) GTEST_SKIP() << "there is no NVRTC";
  for (const int gpu : compute_capabilities) {
    const runtime::Capabilities device = described_gpu(gpu);
    const auto plan = fft::plan_for(device, {.length = 4096});
    const fft::Batch filter{.first = {.plan = plan, .given = 4096},
                            .second = fft::Transform{.plan = plan, .is_backward = true}};
    for (const runtime::KernelSpec& spec : fft::gpu::specs_of(device, filter)) {
      const runtime::cuda::Compiled compiled = runtime::cuda::compile(spec, gpu);
      EXPECT_EQ(compiled.spill_bytes + compiled.stack_bytes, 0) << gpu;
    }
  }
}

}  // namespace
}  // namespace warploom::test
