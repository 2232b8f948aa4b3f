// The kernels of the blocked methods: on OpenCL, without the steps around them, which would take
// longer to compile than they do; and for GPUs that need not be present.

#include "linalg/blocked/kernel_plans.hpp"
#include "linalg/matrices.hpp"
#include "linalg/methods.hpp"
#include "linalg/ratios.hpp"
#include "runtime/cuda/compiler.hpp"
#include "support/devices.hpp"
#include "support/gpus.hpp"
#include "warploom/elementwise.hpp"

namespace warploom::test {
namespace {

namespace blocked = linalg::blocked;

class BlockedLeaves : public DeviceTest {
 protected:
  /// Two matrices on the CPU, which are large enough for two blocks to share the first panels.
  Array matrices(Index columns) const { return normal_matrices({2, rows(), columns}, dtype()); }
  Index rows() const { return device().info().is_gpu ? 600 : 141; }
  DType dtype() const { return device().info().has_f64 ? DType::c128 : DType::f32; }
};
INSTANTIATE_TEST_SUITE_P(, BlockedLeaves, testing::Values("opencl", "opencl_no_f64"), kind_name);

TEST_P(BlockedLeaves, Solve) {
  const Array a = matrices(rows());
  for (const Index columns : {2, 33}) {
    const Array b = matrices(columns);
    EXPECT_TRUE(is_solution_of(a, b, blocked::solve(a.to(device()), b.to(device())).x));
  }
}

TEST_P(BlockedLeaves, FactorDefiniteMatrices) {
  const Array root = matrices(2 * rows()), a = matmul(root, conj(matrix_transpose(root)));
  EXPECT_TRUE(is_cholesky_of(a, blocked::cholesky(a.to(device())).x));
}

TEST_P(BlockedLeaves, Orthogonalize) {
  const Array a = matrices(rows());
  const linalg::OrthogonalFactors factors = blocked::qr(a.to(device()), linalg::Vectors::reduced);
  EXPECT_TRUE(is_qr_of(a, {*factors.q, factors.r}));
}

TEST_P(BlockedLeaves, FindSpectra) {
  const Array a = normal_matrices({2, 27, 27}, dtype());
  const linalg::SingularFactors factors = blocked::svd(a.to(device()), linalg::Vectors::reduced);
  EXPECT_TRUE(is_svd_of(a, {*factors.u, factors.s, *factors.vh}));
  const Array hermitian = a + conj(matrix_transpose(a));
  const linalg::Spectrum spectrum = blocked::eigh(hermitian.to(device()), true);
  EXPECT_TRUE(is_eigh_of(hermitian, {spectrum.values, *spectrum.vectors}));
}

TEST(BlockedPlans, LetBlocksWaitOnlyWhereAllRunAtOnce) {
  runtime::Capabilities device = described_gpu(90);
  for (const auto plan : {blocked::plan_lu_panel, blocked::plan_qr_panel}) {
    for (Index rows = 1; rows < 4'000'000; rows += rows / 3 + 1) {
      device.backend = Backend::cuda;
      const blocked::KernelPlan chosen = plan(device, DType::f64, rows, 1);
      const Index blocks = ceil_div(rows, chosen.block_rows);
      EXPECT_EQ(chosen.sharing == blocked::Sharing::cooperative,
                blocks > 1 && blocks <= device.compute_units);
      device.backend = Backend::opencl;
      EXPECT_NE(plan(device, DType::f64, rows, 1).sharing, blocked::Sharing::cooperative);
    }
  }
}

TEST(BlockedKernels, CompileWithoutLocalMemory) {
  if (!has_nvrtc()) GTEST_SKIP() << "there is no NVRTC";
  const runtime::Capabilities t4 = described_gpu(75), a100 = described_gpu(80),
                              h100 = described_gpu(90);
  for (const auto& [device, plan] :
       {std::pair{t4, blocked::plan_lu_panel(t4, DType::c128, 100, 1)},
        {h100, blocked::plan_lu_panel(h100, DType::f64, 5000, 1)},
        {h100, blocked::plan_qr_panel(h100, DType::f64, 5000, 1)},
        {h100, blocked::plan_cholesky_panel(h100, DType::f32, 1)},
        {a100, blocked::plan_reduction_step(a100, DType::c64, 1000, 1, true, true)}}) {
    const runtime::cuda::Compiled compiled =
        runtime::cuda::compile(plan.spec(device), device.compute_capability);
    EXPECT_EQ(compiled.spill_bytes + compiled.stack_bytes, 0) << plan.name;
  }
}

}  // namespace
}  // namespace warploom::test
