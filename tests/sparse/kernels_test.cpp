// The kernels that only NVIDIA's GPUs run, compiled for GPUs that need not be present.

#include <gtest/gtest.h>

#include "runtime/cuda/compiler.hpp"
#include "sparse/krylov/resident_cg.hpp"
#include "sparse/passes/pass.hpp"
#include "sparse/products/sweep.hpp"
#include "support/gpus.hpp"

namespace warploom::test {
namespace {

void expect_no_spills(const runtime::KernelSpec& spec, int gpu) {
  const runtime::cuda::Compiled compiled = runtime::cuda::compile(spec, gpu);
  EXPECT_EQ(compiled.spill_bytes + compiled.stack_bytes, 0) << gpu << compiled.log;
}

TEST(SparseKernels, CompileForEachGpuWithoutSpilling) {
  if (!has_nvrtc()) GTEST_SKIP() << "there is no NVRTC";
  const sparse::Tiling diagonals{.diagonal_count = 7}, rows{.piece_count = 1};
  for (const int gpu : compute_capabilities) {
    const runtime::Capabilities device = described_gpu(gpu);
    const DType dtype = gpu == 90 ? DType::f64 : gpu == 80 ? DType::c128 : DType::c64;
    const auto expect_step = [&](sparse::Pass pass, const sparse::Tiling* matrix) {
      const sparse::PassInfo& info = sparse::pass_info(pass, dtype);
      expect_no_spills(
          sparse::sweep_spec(device, {1, dtype, matrix},
                             {runtime::KernelKey(""), [&] { return pass_header(info); },
                              [](runtime::Arguments&) {}, true, info.sums}),
          gpu);
    };
    expect_step(sparse::Pass::cg_product, &diagonals);
    expect_step(sparse::Pass::cg_product, &rows);
    expect_step(gpu == 90 ? sparse::Pass::cg_update : sparse::Pass::gmres_project, nullptr);
    const auto plan = sparse::plan_resident_cg(device, dtype, Index{500} * device.compute_units, 5);
    ASSERT_TRUE(plan);
    expect_no_spills(resident_cg_spec(device, dtype, *plan), gpu);
  }
}

TEST(SparseKernels, KeepAnIterationOnTheChipOnlyIfAllItsBlocksFit) {
  const runtime::Capabilities device = described_gpu(90);
  EXPECT_LE(sparse::plan_resident_cg(device, DType::f64, 256 * 256, 5)->blocks,
            device.compute_units);
  EXPECT_FALSE(sparse::plan_resident_cg(device, DType::f64, 1000 * 1000, 5));
  EXPECT_FALSE(sparse::plan_resident_cg(device, DType::c128, 256 * 256, 27));
}

}  // namespace
}  // namespace warploom::test
