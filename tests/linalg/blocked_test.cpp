// The blocked methods through the public functions, on LAPACK's kinds of matrix. The sizes are just
// large enough for a panel to span several blocks. blocked_kernels_test.cpp has OpenCL.

#include "core/dtypes.hpp"
#include "linalg/matrices.hpp"
#include "linalg/ratios.hpp"
#include "support/devices.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"
#include "warploom/recording.hpp"

namespace warploom::test {
namespace {

struct BlockedCase {
  DType dtype;
  Index rows, columns;
};

bool is_cuda(const Device& device) { return device.info().backend == Backend::cuda; }

std::vector<BlockedCase> square_cases(const Device& device) {
  std::vector<BlockedCase> cases;
  for (const DType dtype : linalg_dtypes) cases.push_back({dtype, 131, 131});
  if (is_cuda(device)) cases.push_back({DType::f64, 600, 600});
  return cases;
}

std::vector<BlockedCase> oblong_cases(const Device& device) {
  const Index tall = is_cuda(device) ? 1100 : 300;
  std::vector<BlockedCase> cases{{DType::c128, 36, tall}};
  for (const DType dtype : linalg_dtypes) cases.push_back({dtype, tall, 36});
  return cases;
}

std::vector<BlockedCase> cases_of_any_shape(const Device& device) {
  std::vector<BlockedCase> cases = square_cases(device);
  for (const BlockedCase& oblong : oblong_cases(device)) cases.push_back(oblong);
  return cases;
}

WARPLOOM_SUITE_ON(Blocked, "cpu", "cuda");

TEST_P(Blocked, Eliminates) {
  for (const auto& [dtype, m, n] : cases_of_any_shape(device())) {
    const Array a = test_matrices(Family::general, m, n, dtype).to(device());
    EXPECT_TRUE(is_lu_of(a, linalg::lu(a)));
  }
}

TEST_P(Blocked, SolvesAndInverts) {
  for (const auto& [dtype, m, n] : square_cases(device())) {
    const Array a = test_matrices(Family::regular, n, n, dtype).to(device());
    EXPECT_TRUE(is_inverse_of(a, linalg::inv(a)));
    const Array x = normal_matrices({n, is_complex(dtype) ? 1 : 5}, dtype) / (8 * n);
    const Array b = matmul(a.to(Device::cpu()), x).to(device());
    EXPECT_TRUE(is_solution_of(a, b, linalg::solve(a, b)));
  }
}

TEST_P(Blocked, FactorsDefiniteMatrices) {
  for (const auto& [dtype, m, n] : square_cases(device())) {
    const Array a = test_matrices(Family::definite, n, n, dtype);
    const Array poisoned = tril(a) + triu(full_like(a, NAN), {.k = 1});
    EXPECT_TRUE(is_cholesky_of(a, linalg::cholesky(poisoned.to(device()))));
  }
}

TEST_P(Blocked, Orthogonalizes) {
  for (const auto& [dtype, m, n] : cases_of_any_shape(device())) {
    const Array a = test_matrices(Family::general, m, n, dtype).to(device());
    const auto mode = dtype == DType::f64 ? linalg::QRMode::complete : linalg::QRMode::reduced;
    EXPECT_TRUE(is_qr_of(a, linalg::qr(a, {.mode = mode})));
  }
}

TEST_P(Blocked, FindsHermitianSpectra) {
  for (const auto& [dtype, m, n] : square_cases(device())) {
    const Array a = test_matrices(Family::hermitian, n, n, dtype).to(device());
    const linalg::Eigensystem system = linalg::eigh(a);
    EXPECT_TRUE(is_eigh_of(a, system));
    EXPECT_TRUE(agree(linalg::eigvalsh(a), system.eigenvalues, 1));
  }
}

TEST_P(Blocked, FindsSingularValues) {
  for (const auto& [dtype, m, n] : square_cases(device())) {
    const Array a = test_matrices(Family::general, m, n, dtype).to(device());
    const linalg::SVD factors = linalg::svd(a);
    EXPECT_TRUE(is_svd_of(a, factors));
    EXPECT_TRUE(agree(linalg::svdvals(a), factors.s, 1));
  }
}

TEST_P(Blocked, TakeOblongMatricesThroughQR) {
  for (const auto& [dtype, m, n] : oblong_cases(device())) {
    const Array a = test_matrices(Family::general, m, n, dtype).to(device());
    EXPECT_TRUE(is_svd_of(a, linalg::svd(a, {.full_matrices = dtype == DType::f64})));
  }
}

TEST_P(Blocked, FactorTallMatricesAsATree) {
  // The rows make more than one level on the CPU, and fill no level evenly.
  const Index m = is_cuda(device()) ? 140'003 : 30'011;
  for (const auto& [dtype, n] : {std::pair{DType::f32, Index{3}}, {DType::c128, Index{35}}}) {
    const Array a = normal_matrices({2, m, n}, dtype).to(device());
    EXPECT_TRUE(is_qr_of(a, linalg::qr(a)));
    const Array x = normal_matrices({2, n, 2}, dtype, 2).to(device());
    EXPECT_TRUE(agree(linalg::lstsq(a, matmul(a, x)).x, x, 64));
  }
}

TEST_P(Blocked, EliminateMoreRowsThanTheDeviceHoldsAtOnce) {
  const Array a = normal_matrices({1, 80'001, 9}, DType::f64);
  const linalg::LU factors = linalg::lu(a.to(device()), {.p_indices = true});
  const Array product = matmul(factors.l, factors.u).to(Device::cpu());
  EXPECT_TRUE(agree(take(product, factors.p[0].to(Device::cpu()), 1), a, 9));
  EXPECT_EQ(max(abs(factors.l)).item<double>(), 1);
}

TEST_P(Blocked, SeparateCloseValuesOfGluedWilkinsonMatrices) {
  constexpr Index n = Index{21} * 8;
  std::vector<double> values(n * n);
  for (Index i = 0; i < n; ++i) {
    values[i * n + i] = static_cast<double>(std::abs(i % 21 - 10));
    if (i > 0) values[i * n + i - 1] = values[(i - 1) * n + i] = i % 21 == 0 ? 1e-6 : 1;
  }
  for (const DType dtype : {DType::f32, DType::f64}) {
    const Array a = astype(asarray(values, {1, n, n}, device()), dtype);
    EXPECT_TRUE(is_eigh_of(a, linalg::eigh(a)));
    EXPECT_TRUE(is_svd_of(tril(a), linalg::svd(tril(a))));
  }
}

TEST_P(Blocked, KeepAColumnThatIsFarSmallerThanTheOthers) {
  const Array a = normal_matrices({1, 200, 140}, DType::f32).to(device());
  const Array sizes = where(arange(140, DType::i32, device()) % 3 == 1, 0x1p-80, ones_like(a));
  EXPECT_TRUE(agree(linalg::qr(a * sizes).r / sizes[{0, 0}], linalg::qr(a).r, 1));
}

TEST_P(Blocked, CountExchangesForTheDeterminant) {
  // The anti-diagonal of order n takes n / 2 exchanges.
  for (const Index n : {142, 600}) {
    const Array a = 2 * flip(eye(n, n, DType::f64, device()), 0);
    EXPECT_EQ(linalg::det(a).item<double>(),
              std::ldexp(n / 2 % 2 == 0 ? 1 : -1, static_cast<int>(n)));
  }
}

TEST_P(Blocked, NameTheMemberThatFailsAndSpareItsNeighbours) {
  constexpr Index n = 140;
  const Array a = copy(test_matrices(Family::definite, n, n, DType::f64)[Slice{0, 3}]).to(device());
  assign(a[{1, Slice{}, 135}], 0);
  for (const bool inverts : {false, true}) {
    const auto call = [&](bool check) {
      return inverts ? linalg::inv(a, {.check = check}) : linalg::cholesky(a, {.check = check});
    };
    try {
      call(true);
      ADD_FAILURE() << "no error";
    } catch (const linalg::LinAlgError& error) {
      EXPECT_EQ(error.index(), std::vector<Index>{1});
    }
    const Array x = call(false);
    const Slice others{0, 3, 2};
    EXPECT_TRUE(all(isnan(x[1])).item<bool>());
    EXPECT_TRUE((inverts ? is_inverse_of : is_cholesky_of)(a[others], x[others]));
  }
}

TEST_P(Blocked, AreReplayedOnNewValues) {
  const Index n = is_cuda(device()) ? 600 : 140;
  const Array a = normal_matrices({2, n, n}, DType::f64).to(device());
  const Array inverse = empty_like(a), q = empty_like(a), u = empty_like(a);
  const auto step = [&] {
    assign(inverse, linalg::inv(a, {.check = false}));
    assign(q, linalg::qr(a, {.check = false}).q);
    assign(u, linalg::svd(a, {.check = false}).u);
  };
  Recording recording = record(step, device());
  assign(a, normal_matrices({2, n, n}, DType::f64, 2).to(device()));
  recording.run(2);
  EXPECT_TRUE(all(inverse == linalg::inv(a)).item<bool>());
  EXPECT_TRUE(all(q == linalg::qr(a).q).item<bool>());
  EXPECT_TRUE(all(u == linalg::svd(a).u).item<bool>());
}

}  // namespace
}  // namespace warploom::test
