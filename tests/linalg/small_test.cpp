// The kernels that keep a matrix on the chip, on LAPACK's kinds of matrix. Each size and dtype is a
// kernel, so devices that compile slowly get a few that between them take every path.

#include "runtime/cpu/simd_targets.hpp"
// The list of targets comes before Highway.
#include <hwy/targets.h>

#include "linalg/matrices.hpp"
#include "linalg/ratios.hpp"
#include "support/devices.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"

namespace warploom::test {
namespace {

struct SmallCase {
  DType dtype;
  Index rows, columns;
};

std::vector<SmallCase> small_cases(const Device& device, bool are_square) {
  std::vector<SmallCase> cases;
  const auto add = [&](DType dtype, Index rows, Index columns) {
    cases.push_back({dtype, rows, are_square ? rows : columns});
  };
  if (!device.info().has_f64) {
    add(DType::f32, 9, 6);
  } else if (device.info().backend == Backend::opencl) {
    add(DType::f64, 3, 2);
    add(DType::c64, 5, 11);
  } else if (device.info().backend == Backend::cuda) {
    add(DType::f32, 3, 3);
    add(DType::c128, 4, 2);
    add(DType::f64, 8, 8);
    add(DType::c64, 14, 20);
    add(DType::f32, 32, 32);
    add(DType::f64, 50, 37);
  } else {
    for (const DType dtype : linalg_dtypes) {
      for (const auto& [m, n] : {std::pair{1, 1}, {2, 5}, {3, 3}, {8, 1}, {13, 7}, {32, 32}}) {
        add(dtype, m, n);
      }
    }
  }
  return cases;
}

WARPLOOM_DEVICE_SUITE(OnChip);

TEST_P(OnChip, Eliminates) {
  for (const auto& [dtype, m, n] : small_cases(device(), false)) {
    const Array a = test_matrices(Family::general, m, n, dtype).to(device());
    EXPECT_TRUE(is_lu_of(a, linalg::lu(a)));
  }
}

TEST_P(OnChip, SolvesAndInverts) {
  for (const auto& [dtype, m, n] : small_cases(device(), true)) {
    const Array a = test_matrices(Family::regular, n, n, dtype).to(device());
    EXPECT_TRUE(is_inverse_of(a, linalg::inv(a)));
    // One right-hand side, or more than a chunk of them.
    const Array x = normal_matrices({n, n % 2 == 0 || n == 5 ? 1 : 4 * n + 5}, dtype) / (8 * n);
    const Array b = matmul(a.to(Device::cpu()), x).to(device());
    EXPECT_TRUE(is_solution_of(a, b, linalg::solve(a, b)));
  }
}

TEST_P(OnChip, FactorsDefiniteMatrices) {
  for (const auto& [dtype, m, n] : small_cases(device(), true)) {
    const Array a = test_matrices(Family::definite, n, n, dtype).to(device());
    EXPECT_TRUE(is_cholesky_of(a, linalg::cholesky(a)));
  }
}

TEST_P(OnChip, Orthogonalizes) {
  for (const auto& [dtype, m, n] : small_cases(device(), false)) {
    const Array a = test_matrices(Family::general, m, n, dtype).to(device());
    const auto mode = m % 2 == 1 ? linalg::QRMode::complete : linalg::QRMode::reduced;
    EXPECT_TRUE(is_qr_of(a, linalg::qr(a, {.mode = mode})));
  }
}

TEST_P(OnChip, FindsHermitianSpectra) {
  for (const auto& [dtype, m, n] : small_cases(device(), true)) {
    const Array a = test_matrices(Family::hermitian, n, n, dtype).to(device());
    const linalg::Eigensystem system = linalg::eigh(a);
    EXPECT_TRUE(is_eigh_of(a, system));
    if (n > 12) {
      EXPECT_TRUE(agree(linalg::eigvalsh(a), system.eigenvalues, 1));
    }
  }
}

TEST_P(OnChip, FindsSingularValues) {
  for (const auto& [dtype, m, n] : small_cases(device(), false)) {
    const Array a = test_matrices(Family::general, m, n, dtype).to(device());
    const linalg::SVD factors = linalg::svd(a, {.full_matrices = m % 2 == 1});
    EXPECT_TRUE(is_svd_of(a, factors));
    if (m > 12) {
      EXPECT_TRUE(agree(linalg::svdvals(a), factors.s, 1));
    }
  }
}

TEST_P(OnChip, FindsGeneralSpectra) {
  for (const auto& [dtype, m, n] : small_cases(device(), true)) {
    const Array a = test_matrices(Family::general, n, n, dtype).to(device());
    EXPECT_TRUE(is_eig_of(a, linalg::eig(a)));
  }
}

TEST_P(OnChip, Exponentiates) {
  for (const auto& [dtype, m, n] : small_cases(device(), true)) {
    // Members that need from no squaring to several, against a series in small steps.
    const Array sizes = asarray(std::vector{0.0, 0.1, 1.0, 5.0}, {4, 1, 1}, Device::cpu());
    const Array a = astype(normal_matrices({4, n, n}, dtype) * sizes / std::sqrt(n), dtype);
    const Array step = a * full({1}, 0.125, DType::f64, Device::cpu());
    Array series = eye(n, n, step.dtype(), Device::cpu());
    for (int k = 30; k > 0; --k)
      series = eye(n, n, step.dtype(), Device::cpu()) + matmul(step, series) / k;
    EXPECT_TRUE(agree(linalg::expm(a.to(device())), linalg::matrix_power(series, 8), 4));
  }
}

TEST(OnChipLanes, HaveCodeForEachSmallOrder) {
  for (const DType dtype : {DType::f32, DType::f64, DType::c64, DType::c128}) {
    for (Index n = 1; n <= 9; ++n) {
      SCOPED_TRACE(n);
      const Array definite = test_matrices(Family::definite, n, n, dtype);
      EXPECT_TRUE(is_cholesky_of(definite, linalg::cholesky(definite)));
      const Array a = test_matrices(Family::regular, n, n, dtype);
      EXPECT_TRUE(is_inverse_of(a, linalg::inv(a)));
      // An odd number of right-hand sides, stored by columns.
      const Array x = normal_matrices({3, n}, dtype) / (8 * n);
      const Array b = matrix_transpose(matmul(x, matrix_transpose(a)));
      EXPECT_TRUE(is_solution_of(a, b, linalg::solve(a, b)));
    }
  }
}

TEST(OnChipLanes, WorkAtEveryWidth) {
  const Array a = test_matrices(Family::general, 5, 5, DType::c64);
  const Array regular = test_matrices(Family::regular, 11, 11, DType::f64);
  const Array definite = test_matrices(Family::definite, 6, 6, DType::f32);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    hwy::GetChosenTarget().DeInit();
    const auto factors = linalg::svd(a);
    const auto system = linalg::eig(a);
    const Array inverse = linalg::inv(regular);
    const Array unrolled[] = {linalg::cholesky(definite), linalg::inv(definite)};
    const Array hermitian = test_matrices(Family::definite, 7, 7, DType::c64);
    const Array by_steps[] = {linalg::cholesky(hermitian), linalg::inv(hermitian)};
    const Array lengths = linalg::matrix_norm(full({19, 5, 5}, 3, DType::f32, Device::cpu()));
    hwy::SetSupportedTargetsForTest(0);
    hwy::GetChosenTarget().DeInit();
    EXPECT_TRUE(is_svd_of(a, factors));
    EXPECT_TRUE(is_eig_of(a, system));
    EXPECT_TRUE(is_inverse_of(regular, inverse));
    EXPECT_TRUE(is_cholesky_of(definite, unrolled[0]));
    EXPECT_TRUE(is_inverse_of(definite, unrolled[1]));
    EXPECT_TRUE(is_cholesky_of(hermitian, by_steps[0]));
    EXPECT_TRUE(is_inverse_of(hermitian, by_steps[1]));
    EXPECT_EQ(lengths.to_vector<float>(), std::vector<float>(19, 15));
  }
}

// Small enough for Oclgrind, which looks for races within the teams.
WARPLOOM_SUITE_ON(OnChipTeams, "opencl");

TEST_P(OnChipTeams, TakeEveryRoutine) {
  if (device().info().vendor == "pocl") GTEST_SKIP() << "PoCL has teams of one thread";
  const Array a = normal_matrices({1, 6, 6}, DType::f64), x = a.to(device());
  const Array definite = matmul(a, matrix_transpose(a)), y = definite.to(device());
  EXPECT_TRUE(is_inverse_of(a, linalg::inv(x)));
  EXPECT_TRUE(is_cholesky_of(definite, linalg::cholesky(y)));
  EXPECT_TRUE(is_qr_of(a, linalg::qr(x)));
  EXPECT_TRUE(is_eigh_of(definite, linalg::eigh(y)));
  EXPECT_TRUE(is_svd_of(a, linalg::svd(x)));
  EXPECT_TRUE(is_eig_of(a, linalg::eig(x)));
  EXPECT_TRUE(agree(linalg::expm(x), linalg::expm(a), 1));
  const Array corner = normal_matrices({3, 3, 3}, DType::f32);
  EXPECT_TRUE(is_qr_of(corner, linalg::qr(corner.to(device()))));
}

}  // namespace
}  // namespace warploom::test
