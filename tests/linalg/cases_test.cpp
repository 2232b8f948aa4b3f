// Inputs that have broken other libraries, and the known traps of the methods.

#include <cmath>
#include <functional>
#include <limits>
#include <numbers>

#include "linalg/matrices.hpp"
#include "linalg/ratios.hpp"
#include "support/devices.hpp"
#include "support/errors.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/evaluation.hpp"
#include "warploom/indexing.hpp"
#include "warploom/recording.hpp"

namespace warploom::test {
namespace {

constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

WARPLOOM_SUITE_ON(LinalgCases, "cpu", "opencl", "cuda");
WARPLOOM_SUITE_ON(LinalgLargeCases, "cpu", "cuda");

/// A batch of one.
Array one_matrix(const std::vector<double>& elements, Index rows, const Device& device) {
  return asarray(elements, {1, rows, std::ssize(elements) / rows}, device);
}

Array on_host(const Array& x) { return x.to(Device::cpu()); }

using Unchecked = std::function<Array(const Array&, bool)>;

void expect_failure_alone(const Unchecked& function, const Array& good, Operand fault,
                          std::string_view message) {
  const Array bad = copy(good);
  assign(bad[2], std::move(fault));
  try {
    function(bad, true);
    ADD_FAILURE() << "nothing was thrown";
  } catch (const linalg::LinAlgError& error) {
    EXPECT_EQ(error.index(), std::vector<std::int64_t>{2});
    EXPECT_NE(std::string_view(error.what()).find(message), std::string_view::npos) << error.what();
  }
  const Array got = on_host(function(bad, false)), wanted = on_host(function(good, false));
  EXPECT_TRUE(all(isnan(got[2])).item<bool>());
  for (const int member : {0, 1, 3, 4})
    EXPECT_TRUE(all(got[member] == wanted[member]).item<bool>());
}

void expect_failures_alone(Index n, const Device& device) {
  const Array root = normal_matrices({5, n, n}, DType::f64) / std::sqrt(n);
  const Array good =
      (matmul(root, matrix_transpose(root)) + eye(n, n, DType::f64, Device::cpu())).to(device);
  const Unchecked inverse = [](const Array& a, bool check) { return linalg::inv(a, {check}); };
  const Unchecked factor = [](const Array& a, bool check) {
    return linalg::cholesky(a, {.check = check});
  };
  expect_failure_alone(inverse, good, 0, "matrix [2] is singular");
  expect_failure_alone(factor, good, -good[0], "matrix [2] is not positive definite");
  expect_failure_alone(factor, good, no_number, "matrix [2]");
  const Unchecked others[] = {
      inverse,
      [](const Array& a, bool check) { return linalg::qr(a, {.check = check}).q; },
      [](const Array& a, bool check) { return linalg::eigh(a, {.check = check}).eigenvectors; },
      [](const Array& a, bool check) { return linalg::eig(a, {check}).eigenvalues; },
      [](const Array& a, bool check) { return linalg::svd(a, {.check = check}).vh; },
      [](const Array& a, bool check) { return linalg::expm(a, {check}); }};
  for (const double wild : {no_number, std::numeric_limits<double>::infinity()}) {
    const Array fault = copy(on_host(good[2]));
    assign(fault[{n - 1, 1}], wild);
    for (const Unchecked& function : others) {
      expect_failure_alone(function, good, fault.to(device), "NaN or infinite");
    }
  }
}

TEST_P(LinalgCases, AMemberFailsAlone) { expect_failures_alone(3, device()); }

TEST_P(LinalgLargeCases, AMemberOfAWarpFailsAlone) { expect_failures_alone(14, device()); }

TEST_P(LinalgLargeCases, AMemberFailsAlone) { expect_failures_alone(131, device()); }

TEST_P(LinalgLargeCases, DerivedFunctionsFailAlone) {
  const Array good = normal_matrices({5, 3, 3}, DType::f64).to(device()), b = good[0];
  const Unchecked triangular = [&](const Array& a, bool check) {
    return linalg::solve_triangular(a, b, {.check = check});
  };
  expect_failure_alone(triangular, good, 0, "singular");
  const Unchecked others[] = {
      triangular, [](const Array& a, bool check) { return linalg::lu(a, {.check = check}).l; },
      [&](const Array& a, bool check) { return linalg::lstsq(a, b, {.check = check}).x; },
      [](const Array& a, bool check) { return linalg::pinv(a, {.check = check}); }};
  for (const Unchecked& function : others) expect_failure_alone(function, good, no_number, "NaN");
}

TEST_P(LinalgCases, TheSingularValuesOfNearlyOrthogonalMatricesConverge) {
  // About one in a thousand has a coupling that is as small as its shift's rounding error.
  const Array factors = 1 + abs(normal_matrices({20'000, 1, 1}, DType::f64, 2));
  const Array a = linalg::qr(normal_matrices({20'000, 3, 3}, DType::f64)).q * factors;
  EXPECT_TRUE(is_svd_of(a, linalg::svd(a.to(device()))));
}

TEST_P(LinalgCases, SolvingForTheIdentityGivesTheInverse) {
  const Array a = one_matrix({1, 2, 0, 0, 1, 3, 0, 0, 1}, 3, device());
  EXPECT_EQ(linalg::solve(a, eye(3, 3, DType::f64, device())).to_vector<double>(),
            (std::vector<double>{1, -2, 6, 0, 1, -3, 0, 0, 1}));
}

TEST_P(LinalgLargeCases, ATriangularSolveReadsOnlyItsTriangle) {
  for (const Index n : {7, 150}) {
    const Array below = tril(normal_matrices({2, n, n}, DType::c64), {.k = -1}) / n;
    const Array unit = below + eye(n, n, DType::c64, Device::cpu());
    const Array given = where(below == 0, no_number, below).to(device());
    const Array b = normal_matrices({2, n, 3}, DType::c64).to(device());
    linalg::SolveTriangularOptions options{.lower = true, .unit_diagonal = true};
    EXPECT_TRUE(is_solution_of(unit, b, linalg::solve_triangular(given, b, options)));
    options.trans = linalg::Transpose::adjoint;
    EXPECT_TRUE(is_solution_of(conj(matrix_transpose(unit)), b,
                               linalg::solve_triangular(given, b, options)));
  }
}

TEST_P(LinalgLargeCases, SolvesAtTheEndsOfTheRange) {
  for (const Index n : {3, 150}) {
    const Array a = eye(n, n, DType::f64, device()) + 0.25, x = ones({n}, DType::f64, device());
    for (const double scale : {1e308, 4e-309}) {
      const Array got = linalg::solve(a * scale, x * scale) * (1 + 0.25 * n);
      EXPECT_LT(max(abs(got - 1)).item<double>(), 1e-11) << scale;
    }
  }
  const Array apart = one_matrix({1e300, 0, 0, 0, 1, 0, 0, 0, 1e-300}, 3, device());
  EXPECT_DOUBLE_EQ(linalg::inv(apart).to_vector<double>().back(), 1e300);
  EXPECT_DOUBLE_EQ(linalg::det(apart).item<double>(), 1);
}

TEST_P(LinalgLargeCases, DeterminantsDoNotOverflowOnTheWay) {
  for (const Index n : {30, 200}) {
    const Array identity = eye(n, n, DType::f64, device());
    const auto [sign, logarithm] = linalg::slogdet(0.01 * identity);
    EXPECT_EQ(sign.item<double>(), 1);
    EXPECT_NEAR(logarithm.item<double>(), -921.0340371976183 * n / 200, 1e-10);
    const Array sizes = where(arange(n, DType::f64, device()) < n / 2, 0x1p1020, 0x1p-1020);
    EXPECT_EQ(linalg::det(flip(identity * sizes, 0)).item<double>(), n == 30 ? -1 : 1);
    EXPECT_EQ(linalg::slogdet(identity * 0).sign.item<double>(), 0);
  }
}

TEST_P(LinalgCases, SvdOfShortRankAndAtAnyScale) {
  const Array random = normal_matrices({5, 3}, DType::f64), flat = ones_like(random);
  const Array a = stack({flat * 0, flat, random, random * 1e-200, random * 1e200}).to(device());
  const linalg::SVD factors = linalg::svd(a);
  EXPECT_TRUE(is_svd_of(a, factors));
  const Array s = on_host(factors.s);
  EXPECT_NEAR((s[{1, 0}].item<double>()), std::sqrt(15), 1e-14);
  EXPECT_TRUE(agree(stack({s[3] * 1e200, s[4] * 1e-200}), stack({s[2], s[2]}), 1));
}

TEST_P(LinalgCases, EighOfTheIdentityAndOfWilkinsonsMatrix) {
  const Array identity = eye(21, 21, DType::f64, Device::cpu());
  const Array beside = eye(21, 21, DType::f64, Device::cpu(), {.k = 1});
  const Array a = stack({identity, identity * abs(arange(21, DType::f64, Device::cpu()) - 10) +
                                       beside + matrix_transpose(beside)});
  const Array half_read = where(triu(ones_like(a), {.k = 1}) > 0, no_number, a).to(device());
  const linalg::Eigensystem system = linalg::eigh(half_read);
  EXPECT_TRUE(is_eigh_of(a, system));
  EXPECT_NEAR(system.eigenvalues.to_vector<double>().back(), 10.746194182903393, 1e-13);
  EXPECT_TRUE(is_eigh_of(
      a, linalg::eigh(matrix_transpose(half_read), {.triangle = blas::Triangle::upper})));
}

TEST_P(LinalgLargeCases, TheOtherTriangleIsNotRead) {
  const Array a = test_matrices(Family::definite, 131, 131, DType::f64)[Slice{.stop = 1}];
  const Array half_read = where(triu(ones_like(a), {.k = 1}) > 0, no_number, a).to(device());
  EXPECT_TRUE(is_eigh_of(a, linalg::eigh(half_read)));
  EXPECT_TRUE(is_cholesky_of(a, linalg::cholesky(half_read)));
}

TEST_P(LinalgLargeCases, LeastSquaresWithTwoEqualColumns) {
  for (const double scale : {1.0, 1e307}) {
    const Array a = one_matrix({1, 1, 0, 2, 2, 0, 0, 0, 1, 0, 0, 0}, 4, device())[0] * scale;
    const linalg::LeastSquares fit =
        linalg::lstsq(a, asarray(std::vector{2.0, 4.0, 3.0, 5.0}, device()) * scale);
    EXPECT_EQ(fit.rank.item<int>(), 2);
    EXPECT_TRUE(
        agree(expand_dims(fit.x), asarray(std::vector{1.0, 1.0, 3.0}, {1, 3}, device()), 1));
  }
}

TEST_P(LinalgLargeCases, ExponentialIsNotOverScaled) {
  constexpr double e = std::numbers::e;
  const std::pair<std::vector<double>, std::vector<double>> cases[] = {
      {{1, 1e8, 0, -1}, {e, std::sinh(1) * 1e8, 0, 1 / e}},
      {{1, 1e300, 0, -1}, {e, std::sinh(1) * 1e300, 0, 1 / e}},
      {{-1e12, 0, 0, 1}, {0, 0, 0, e}}};
  for (const Index n : {2, 140}) {
    for (const auto& [given, wanted] : cases) {
      const Array a = pad(one_matrix(given, 2, device())[0], {{.after = n - 2}});
      const std::vector<double> got =
          linalg::expm(a, {.check = given[1] == 1e300})[{Slice{.stop = 2}, Slice{.stop = 2}}]
              .to_vector<double>();
      const double ulps = given[1] == 1e8 ? 4 : 30;
      for (int i = 0; i < 4; ++i) {
        EXPECT_NEAR(got[i], wanted[i], ulps * 0x1p-52 * wanted[i]) << n << " " << given[1];
      }
    }
    const Array decayed = linalg::expm(eye(n, n, DType::f64, device()) * -50);
    EXPECT_NEAR((decayed[{0, 0}].item<double>()) / std::exp(-50), 1, 1e-13);
  }
}

TEST_P(LinalgCases, EigOfARotationAJordanBlockAndACycle) {
  const auto shifted = [](int k) { return eye(4, 4, DType::f64, Device::cpu(), {.k = k}); };
  const Array rotation =
      one_matrix({0.6, -0.8, 0, 0, 0.8, 0.6, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0}, 4, Device::cpu())[0];
  const Array a = stack({rotation, 2 * shifted(0) + shifted(1), 2 * shifted(0) + shifted(-1),
                         shifted(-1) + shifted(3)});
  const linalg::Eigensystem system = linalg::eig(a.to(device()));
  EXPECT_TRUE(is_eig_of(a, system));
  const Array values = on_host(system.eigenvalues), vectors = on_host(system.eigenvectors);
  EXPECT_TRUE(all(values[Slice{1, 3}] == 2).item<bool>());
  EXPECT_LT(max(abs(pow(values[3], 4) - 1)).item<double>(), 1e-14);
  EXPECT_EQ(count_nonzero(imag(values[3])).item<int>(), 2);
  EXPECT_GT((imag(values)[{0, 0}].item<double>()), 0);
  EXPECT_TRUE(all(vectors[{0, ellipsis, 0}] == conj(vectors[{0, ellipsis, 1}])).item<bool>());
}

TEST_P(LinalgLargeCases, MembersDoNotDependOnTheirBatch) {
  for (const Index n : {3, 8}) {
    const Array a = normal_matrices({331, n, n}, DType::f64).to(device());
    const Array part = a[Slice{.start = 70, .stop = 103}];
    const auto expect_same = [](const Array& whole, const Array& some) {
      EXPECT_TRUE(all(whole[Slice{.start = 70, .stop = 103}] == some).item<bool>());
    };
    EXPECT_TRUE(is_svd_of(a, linalg::svd(a)));
    expect_same(linalg::svd(a).u, linalg::svd(part).u);
    expect_same(linalg::eigh(a).eigenvectors, linalg::eigh(part).eigenvectors);
    expect_same(linalg::eig(a).eigenvectors, linalg::eig(part).eigenvectors);
    expect_same(linalg::expm(a), linalg::expm(part));
  }
}

TEST_P(LinalgCases, TakesAnyStrides) {
  const Array whole = normal_matrices({3, 6, 7}, DType::f64).to(device());
  const Array view = permute_dims(whole[{Slice{.step = -1}, Slice{.step = 2}}], {2, 1, 0});
  EXPECT_EQ(linalg::inv(view).to_vector<double>(), linalg::inv(copy(view)).to_vector<double>());
}

TEST_P(LinalgLargeCases, AnUncheckedCallCanBeRecorded) {
  for (const Index n : {3, 140}) {
    const Array a = eye(n, n, DType::f64, device()) * 0x1p-10, total = zeros_like(a);
    eval(a, total);
    Recording loop = record(
        [&] {
          total += linalg::expm(a, {.check = false});
          a *= 8;
        },
        device());
    loop.run(4);
    const double wanted =
        std::exp(0x1p-10) + std::exp(0x1p-7) + std::exp(0x1p-4) + std::exp(0.5) + std::exp(4);
    EXPECT_NEAR((total[{1, 1}].item<double>()), wanted, 1e-12);
  }
}

}  // namespace
}  // namespace warploom::test
