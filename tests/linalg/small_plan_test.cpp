// Plans and kernels for GPUs that need not be present.

#include <gtest/gtest.h>

#include "linalg/small/choice.hpp"
#include "linalg/small/plan.hpp"
#include "runtime/cuda/compiler.hpp"
#include "support/gpus.hpp"

namespace warploom::test {
namespace {

using linalg::small::Placement;
using linalg::small::Problem;
using linalg::small::Routine;

Problem square_problem(Routine routine, DType dtype, int n) {
  return {.routine = routine, .dtype = dtype, .rows = n, .columns = n, .extra = n};
}

TEST(OnChipPlans, FitTheirDevices) {
  for (int routine = 0; routine <= static_cast<int>(Routine::eigenvectors); ++routine) {
    if (static_cast<Routine>(routine) == Routine::jacobi) continue;
    for (int n = 1; n <= 128; ++n) {
      runtime::Capabilities device = described_gpu(compute_capabilities[n % 4]);
      if (n % 3 == 0) device.shared_bytes_per_block = 32768;
      if (n % 5 == 0) device.compute_capability = 0;
      if (n % 10 == 0) device.max_threads_per_block = 16;
      const auto plan = plan_for(device, square_problem(static_cast<Routine>(routine),
                                                        n % 2 == 0 ? DType::c128 : DType::f32, n));
      EXPECT_LE(plan.shared_bytes, device.shared_bytes_per_block);
      EXPECT_LE(plan.threads, device.max_threads_per_block);
      EXPECT_EQ(plan.threads % plan.team, 0);
      if (plan.team > 1) {
        EXPECT_TRUE(runtime::has_warps(device) ? plan.threads % 32 == 0 : plan.teams() == 1);
      }
    }
  }
}

TEST(OnChipPlans, TakeWhatFitsAndPays) {
  using linalg::small::Method;
  runtime::Capabilities device = described_gpu(90);
  EXPECT_TRUE(suits(device, Method::svd, DType::f64, {2048, 64, 64}));
  EXPECT_FALSE(suits(device, Method::svd, DType::f64, {512, 128, 128}));
  EXPECT_TRUE(suits(device, Method::qr, DType::f32, {1000, 500, 4}));
  EXPECT_FALSE(suits(device, Method::qr, DType::f32, {1, 500, 4}));
  device.shared_bytes_per_block = 49152;
  EXPECT_FALSE(suits(device, Method::svd, DType::f64, {2048, 64, 64}));
  // The blocked methods leave such problems to these.
  EXPECT_TRUE(suits(device, Method::svd, DType::c128, {1, 32, 32}));
}

TEST(OnChipKernels, CompileForEachGpuWithoutLocalMemory) {
  if (!has_nvrtc()) GTEST_SKIP() << "there is no NVRTC";
  const Problem problems[] = {square_problem(Routine::svd, DType::f32, 3),
                              square_problem(Routine::solve, DType::f64, 4),
                              square_problem(Routine::jacobi, DType::f32, 12),
                              square_problem(Routine::expm, DType::f32, 32)};
  for (int i = 0; i < 4; ++i) {
    const runtime::Capabilities device = described_gpu(compute_capabilities[i]);
    const runtime::cuda::Compiled compiled = runtime::cuda::compile(
        spec_of(device, problems[i], plan_for(device, problems[i])), compute_capabilities[i]);
    EXPECT_EQ(compiled.spill_bytes + compiled.stack_bytes, 0) << i;
  }
}

}  // namespace
}  // namespace warploom::test
