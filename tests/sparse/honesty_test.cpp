// A status tells the truth at any scale, and `auto` is right however the rows are scaled.

#include "sparse/samples.hpp"

namespace warploom::test {
namespace {

using sparse::Method;
using sparse::Status;

WARPLOOM_SUITE_ON(SparseHonesty, "cpu", "cuda");

sparse::Result solved_on(const Device& device, const Entries& a, const Numbers& b, DType dtype,
                         const sparse::Options& options = {}) {
  return sparse::solve(a.on(device, dtype), array_of(b, dtype, device), options);
}

Entries identity_plus(Index n, double constant) {
  Entries a{n, n};
  for (Index at = 0; at < n * n; ++at)
    a.add(at / n, at % n, constant + (at % (n + 1) == 0 ? 1 : 0));
  return a;
}

TEST_P(SparseHonesty, AutoSeesPastAPenaltyOnTheDiagonal) {
  for (const Index side : {30, 40}) {
    Entries a = grid_matrix({.side = side});
    Numbers b(a.rows, 1);
    a.add(0, 0, 1e10);
    b[0] = 1e10;
    const double expected = max(solved_on(Device::cpu(), a, b, DType::f64).x).item<double>();
    if (side == 30) {
      EXPECT_NEAR(expected, 70.612, 1e-3);
    }
    a.add(0, 0, 1e30);
    b[0] = 1e30;
    const sparse::Result result = solved_on(device(), a, b, DType::f64);
    EXPECT_EQ(status_of(result), Status::solved);
    EXPECT_NEAR(max(result.x).item<double>(), expected, 1e-5);
    EXPECT_NEAR(max(solved_on(device(), a, b, DType::f32).x).item<double>(), expected, 0.02);
  }
}

TEST_P(SparseHonesty, AutoSeesPastOneLargeRow) {
  Entries a = identity_plus(300, 0.5 / 300);
  Numbers b(300);
  for (Index i = 0; i < 300; ++i) b[i] = i == 0 ? 1.0 : static_cast<double>(i);
  a.scale_row(0, 1e12, b);
  const sparse::Matrix matrix = a.on(device(), DType::f64);
  const sparse::Operator product{[&](const Array& x) { return matmul(matrix, x); }, 300, DType::f64,
                                 device()};
  const Array rhs = array_of(b, DType::f64, device());
  for (const sparse::Result& result : {sparse::solve(matrix, rhs), sparse::solve(product, rhs)}) {
    EXPECT_EQ(status_of(result), Status::solved);
    EXPECT_NEAR(result.x[1].item<double>(), -48.834, 1e-3);
  }
  const sparse::Result small = solved_on(
      device(), {2, 2, {0, 0, 1, 1}, {0, 1, 0, 1}, {1e13, -1e13, 1, 2}}, {0, 1}, DType::f64);
  EXPECT_EQ(status_of(small), Status::solved);
  EXPECT_NEAR(small.x[0].item<double>(), 1.0 / 3, 1e-8);
}

TEST_P(SparseHonesty, AutoIsRightWithEveryRowAtAnotherScale) {
  for (const auto& [dtype, decades] : {std::pair(DType::f64, 100), {DType::c64, 12}}) {
    Entries a = grid_matrix({.side = 35});
    const Numbers x = whole_numbers(a.rows, dtype);
    Numbers b = a.times(x);
    for (Index i = 0; i < a.rows; ++i) a.scale_row(i, std::pow(10, decades * std::sin(i * i)), b);
    const sparse::Result result = solved_on(device(), a, b, dtype);
    EXPECT_EQ(status_of(result), Status::solved);
    EXPECT_LT(max(abs(result.x - array_of(x, dtype, device()))).item<double>(),
              dtype == DType::f64 ? 1e-5 : 1e-2);
  }
}

TEST_P(SparseHonesty, HoldsAtTheEndsOfTheRange) {
  for (const auto& [dtype, scale] : {std::pair(DType::f64, 1e308),
                                     {DType::f64, 4e-309},
                                     {DType::f32, 2e38},
                                     {DType::c64, 1e-39}}) {
    Entries a = identity_plus(3, 0.25);
    Numbers b{1, 0.5, -1};
    for (Index i = 0; i < 3; ++i) a.scale_row(i, scale, b);
    for (const Method method :
         {Method::automatic, Method::cg, Method::bicgstab, Method::gmres, Method::minres}) {
      const sparse::Result result = solved_on(device(), a, b, dtype, {method});
      EXPECT_EQ(status_of(result), Status::solved) << scale << to_string(method);
      EXPECT_NEAR(result.x[0].item<double>(), 13.0 / 14, 1e-4);
    }
  }
  // The solution is beyond the range.
  EXPECT_NE(status_of(solved_on(device(), {1, 1, {0}, {0}, {1e-30}}, {1e30}, DType::f32)),
            Status::solved);
  EXPECT_NE(status_of(solved_on(device(), {1, 1, {0}, {0}, {1e30}}, {1e-30}, DType::f32)),
            Status::solved);
}

TEST_P(SparseHonesty, SaysWhyItDidNotSolve) {
  Entries a = grid_matrix({.side = 40});
  const Numbers b(a.rows, 1);
  const sparse::Result limited = solved_on(device(), a, b, DType::f64, {.max_iterations = 3});
  EXPECT_EQ(status_of(limited), Status::max_iterations);
  EXPECT_EQ(limited.iterations.item<int>(), 3);
  EXPECT_NEAR(limited.residual.item<double>(), true_residual(a, b, limited.x), 1e-12);
  for (const Method method : {Method::automatic, Method::cg}) {
    const sparse::Result rough =
        solved_on(device(), a, b, DType::f32, {.method = method, .tolerance = 1e-7});
    EXPECT_EQ(status_of(rough), Status::breakdown);
    EXPECT_LT(true_residual(a, b, rough.x), 1e-4);
    EXPECT_NE(status_of(solved_on(device(), grid_matrix({.side = 6, .is_neumann = true}),
                                  Numbers(36, 1), DType::f64, {method})),
              Status::solved);
    EXPECT_NE(status_of(solved_on(device(), {2, 2}, {1, 1}, DType::f64, {method})), Status::solved);
    EXPECT_EQ(status_of(solved_on(device(), {0, 0}, {}, DType::f64, {method})), Status::solved);
  }
  Numbers bad = b;
  bad[7] = NAN;
  EXPECT_EQ(status_of(solved_on(device(), a, bad, DType::f64)), Status::not_finite);
  a.add(5, 6, INFINITY);
  EXPECT_EQ(status_of(solved_on(device(), a, b, DType::f64)), Status::not_finite);
}

TEST_P(SparseHonesty, DropsAWildGuessAndJudgesEachColumnAlone) {
  const Entries a = grid_matrix({.side = 6, .wind = 1});
  const Array b = array_of(whole_numbers(36, DType::f32), {36, 1}, DType::f32, device());
  const Array rhs = concat({b, 0 * b, 1e-30 * b}, 1);
  const sparse::Result result =
      sparse::solve(a.on(device(), DType::f32), rhs, {Method::bicgstab}, full_like(rhs, 1e20));
  EXPECT_EQ(result.status.to_vector<int>(), (std::vector{0, 0, 0}));
  EXPECT_EQ(numbers_of(result.x[{Slice{}, 1}]), Numbers(36));
  EXPECT_LE(true_residual(a, numbers_of(rhs[{Slice{}, 2}]), result.x[{Slice{}, 2}]), 1e-5);
}

TEST(SparseChoices, FollowTheMatrixAndAreExplained) {
  const auto expect_explained = [](const Entries& a, std::string_view text) {
    const std::string explanation = sparse::Solver(a.on(Device::cpu(), DType::f64)).explain();
    EXPECT_NE(explanation.find(text), std::string::npos) << explanation;
  };
  Entries a = grid_matrix({.side = 40});
  expect_explained(a, "method: cg with amg\n  why: the matrix is Hermitian");
  expect_explained(a, "5 diagonals");
  expect_explained(grid_matrix({.side = 10, .wind = 1}), "method: bicgstab with ilu0");
  for (Index i = 0; i < a.rows; ++i) a.add(i, i, 1);
  expect_explained(a, "method: cg with jacobi");
  a.add(0, 0, -6);
  expect_explained(a, "method: minres");
}

TEST(SparseChoices, RefuseWhatDoesNotFit) {
  const Device cpu = Device::cpu();
  const sparse::Matrix a = grid_matrix({.side = 2}).on(cpu, DType::f32);
  const Array b = ones({4}, DType::f32, cpu);
  EXPECT_ERROR(ValueError, "must be square, not (2, 3)",
               sparse::solve(Entries{2, 3}.on(cpu, DType::f32), b));
  EXPECT_ERROR(ValueError, "must be (4,) or (4, k), not (3,)", sparse::solve(a, b[Slice{1}]));
  EXPECT_ERROR(ValueError, "the guess must have", sparse::solve(a, b, {}, b[Slice{1}]));
  EXPECT_ERROR(ValueError, "restart must be at least 1", sparse::solve(a, b, {.restart = 0}));
  EXPECT_ERROR(ValueError, "no preconditioner 'ilu'", sparse::parse_preconditioner("ilu"));
  EXPECT_ERROR(DTypeError, "does not fit the f32", sparse::Solver(a).solve(astype(b, DType::f64)));
  EXPECT_EQ(sparse::solve(a, astype(b, DType::c128)).x.dtype(), DType::c128);
  EXPECT_ERROR(ValueError, "a sparse solver", record([&] { sparse::solve(a, b); }, cpu));
}

}  // namespace
}  // namespace warploom::test
