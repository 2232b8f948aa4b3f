// The block-diagonal matrix and solvers, against SUNDIALS' own dense ones.

#include "warploom/sundials.hpp"

#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>

#include <cmath>
#include <memory>
#include <random>
#include <sundials/sundials_context.hpp>

#include "support/devices.hpp"
#include "support/errors.hpp"
#include "warploom/warploom.hpp"

namespace warploom::sundials {
namespace {

using batch::Method;

template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

constexpr int cells = 5, n = 3, length = cells * n;

SUNContext context() {
  static const ::sundials::Context shared;
  return shared;
}

Owned<SUNMatrix> owned(SUNMatrix matrix) { return {matrix, SUNMatDestroy}; }
Owned<SUNLinearSolver> owned(SUNLinearSolver solver) { return {solver, SUNLinSolFree}; }

std::vector<double> drawn(std::size_t count, unsigned seed) {
  std::mt19937 bits(seed);
  std::vector<double> values(count);
  for (double& value : values) value = std::uniform_real_distribution(-1.0, 1.0)(bits);
  return values;
}

Owned<N_Vector> vector_of(const std::vector<double>& values) {
  N_Vector vector = N_VNew_Serial(std::ssize(values), context());
  std::ranges::copy(values, N_VGetArrayPointer(vector));
  return {vector, N_VDestroy};
}

std::vector<double> values_of(const Owned<N_Vector>& vector) {
  const double* const first = N_VGetArrayPointer(vector.get());
  return {first, first + N_VGetLength(vector.get())};
}

std::vector<double> product(const Owned<SUNMatrix>& matrix, const std::vector<double>& x) {
  const auto y = vector_of(x);
  EXPECT_EQ(SUNMatMatvec(matrix.get(), vector_of(x).get(), y.get()), 0) << last_error();
  return values_of(y);
}

Array drawn_values(const Shape& shape, unsigned seed, const Device& device) {
  const Array values = empty(shape, DType::f64, device);
  return asarray(drawn(values.size(), seed), shape, device);
}

Owned<SUNMatrix> dense_blocks(const Array& values) {
  return owned(block_diagonal_matrix(batch::Matrix::dense(values), context()));
}

/// Blocks that are far from singular.
Owned<SUNMatrix> dominant_blocks(const Device& device) {
  auto matrix = dense_blocks(drawn_values({cells, n, n}, 1, device));
  EXPECT_EQ(SUNMatScaleAddI(0.3, matrix.get()), 0);
  return matrix;
}

/// Each format, with duplicates on the diagonal and with padding.
std::vector<batch::Matrix> every_format(const Device& device) {
  return {batch::Matrix::dense(drawn_values({cells, n, n}, 2, device)),
          batch::Matrix::dense(drawn_values({1, length, length}, 3, device)),
          batch::Matrix::dense(drawn_values({length, length}, 4, device)),
          batch::Matrix::csr(asarray<int>({0, 3, 4, 6}, device),
                             asarray<int>({0, 2, 0, 1, 2, 1}, device),
                             drawn_values({cells, 6}, 5, device)),
          batch::Matrix::ell(asarray<int>({-1, 0, 1, 0, 2, -1}, {n, 2}, device),
                             drawn_values({cells, n, 2}, 6, device)),
          batch::Matrix::banded(drawn_values({cells, 3, n}, 7, device), 1, 1)};
}

testing::AssertionResult has_failed(int code, std::string_view text) {
  if (code != 0 && last_error().find(text) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "code " << code << ": " << last_error();
}

void check_operations(const batch::Matrix& blocks) {
  const std::vector<double> x = drawn(length, 8);
  const Array given = asarray(x, {blocks.batch_size(), blocks.rows()}, blocks.values().device());
  const std::vector<double> ax = batch::matvec(blocks, given).to_vector<double>();
  const auto expect_product = [&](const Owned<SUNMatrix>& matrix, double of_a, double of_identity) {
    const std::vector<double> y = product(matrix, x);
    for (int i = 0; i < length; ++i) EXPECT_NEAR(y[i], of_a * ax[i] + of_identity * x[i], 1e-13);
  };
  const auto a = owned(block_diagonal_matrix(blocks, context()));
  const auto b = owned(SUNMatClone(a.get()));
  expect_product(b, 0, 0);
  ASSERT_EQ(SUNMatCopy(a.get(), b.get()), 0);
  ASSERT_EQ(SUNMatScaleAddI(-2, b.get()), 0);
  expect_product(b, -2, 1);
  expect_product(a, 1, 0);
  ASSERT_EQ(SUNMatScaleAdd(3, b.get(), a.get()), 0);
  expect_product(b, -5, 3);
  ASSERT_EQ(SUNMatZero(b.get()), 0);
  expect_product(b, 0, 0);
}

TEST(SundialsMatrix, OperationsHoldInEveryFormat) {
  for (const batch::Matrix& blocks : every_format(Device::cpu())) check_operations(blocks);
}

TEST(SundialsMatrix, SharesItsValues) {
  const Array values = zeros({cells, n, n}, DType::f64, Device::cpu());
  const auto matrix = dense_blocks(values);
  assign(blocks_of(matrix.get()).values(), 2);
  EXPECT_EQ(sum(values).item<double>(), 2 * cells * n * n);
}

TEST(SundialsMatrix, RefusesWhatItCannotHold) {
  const Device cpu = Device::cpu();
  EXPECT_ERROR(DTypeError, "works in f64, not f32", dense_blocks(ones({2, n, n}, DType::f32, cpu)));
  EXPECT_ERROR(ValueError, "at least one block", dense_blocks(ones({0, n, n}, DType::f64, cpu)));
  const auto gap = batch::Matrix::csr(asarray<int>({0, 1, 2}, cpu), asarray<int>({0, 0}, cpu),
                                      ones({cells, 2}, DType::f64, cpu));
  EXPECT_ERROR(ValueError, "row 1 of the pattern", block_diagonal_matrix(gap, context()));
  EXPECT_ERROR(ValueError, "context is null", block_diagonal_matrix(gap, nullptr));
  const auto foreign = owned(SUNDenseMatrix(length, length, context()));
  EXPECT_ERROR(ValueError, "must come from block_diagonal_matrix", blocks_of(foreign.get()));

  // These have values of one shape.
  const auto dense = dominant_blocks(cpu);
  const auto banded = owned(block_diagonal_matrix(every_format(cpu).back(), context()));
  EXPECT_TRUE(has_failed(SUNMatCopy(dense.get(), banded.get()), "the same pattern"));
  EXPECT_TRUE(has_failed(SUNMatScaleAdd(1, dense.get(), foreign.get()), "must come from"));
  EXPECT_EQ(SUNMatCopy(dominant_blocks(cpu).get(), dense.get()), 0);
}

TEST(SundialsMatrix, RefusesVectorsThatDoNotFit) {
  const auto matrix = dominant_blocks(Device::cpu());
  const auto x = vector_of(drawn(length, 1));
  const auto y = vector_of(drawn(length - 1, 1));
  EXPECT_TRUE(has_failed(SUNMatMatvec(matrix.get(), x.get(), y.get()), "15 elements, not 14"));
  x->ops->nvgetdevicearraypointer = N_VGetArrayPointer;
  EXPECT_TRUE(has_failed(SUNMatMatvec(matrix.get(), x.get(), x.get()), "host memory"));
}

TEST(SundialsSolver, RefusesOptionsThatItCannotHonour) {
  const auto matrix = dominant_blocks(Device::cpu());
  const auto make = [&](const batch::Options& options) {
    return owned(block_diagonal_solver(matrix.get(), options));
  };
  EXPECT_ERROR(ValueError, "use cholesky", make({.method = Method::cg}));
  EXPECT_ERROR(ValueError, "gives the tolerance", make({.tolerance = 1e-6}));
  EXPECT_ERROR(ValueError, "needs the method",
               make({.preconditioner = batch::Preconditioner::ilu0}));
  EXPECT_ERROR(ValueError, "restart", make({.method = Method::gmres, .restart = 0}));
}

TEST(SundialsSolver, DirectKeepsTheFactorsOfItsSetup) {
  const auto matrix = dominant_blocks(Device::cpu());
  const auto solver = owned(block_diagonal_solver(matrix.get()));
  EXPECT_EQ(SUNLinSolGetType(solver.get()), SUNLINEARSOLVER_DIRECT);
  const std::vector<double> wanted = drawn(length, 2);
  const auto x = vector_of(product(matrix, wanted));
  const auto solve = [&] {
    return SUNLinSolSolve(solver.get(), matrix.get(), x.get(), x.get(), 0);
  };
  EXPECT_TRUE(has_failed(solve(), "call SUNLinSolSetup first"));
  ASSERT_EQ(SUNLinSolSetup(solver.get(), matrix.get()), 0);
  ASSERT_EQ(SUNMatZero(matrix.get()), 0);
  ASSERT_EQ(solve(), 0);
  for (int i = 0; i < length; ++i) EXPECT_NEAR(values_of(x)[i], wanted[i], 1e-14);
}

TEST(SundialsSolver, ABadBlockIsRecoverableAndNamed) {
  const auto matrix = dominant_blocks(Device::cpu());
  assign(blocks_of(matrix.get()).values()[3], 1);
  const auto direct = owned(block_diagonal_solver(matrix.get()));
  EXPECT_TRUE(
      has_failed(SUNLinSolSetup(direct.get(), matrix.get()), "block 3 has the status sing"));
  EXPECT_EQ(SUNLinSolLastFlag(direct.get()), SUNLS_LUFACT_FAIL);

  const auto iterative = owned(block_diagonal_solver(matrix.get(), {.method = Method::bicgstab}));
  const auto b = vector_of(drawn(length, 3)), x = vector_of(drawn(length, 4));
  for (const auto& solver : {direct, iterative}) {
    EXPECT_TRUE(
        has_failed(SUNLinSolSolve(solver.get(), matrix.get(), x.get(), b.get(), 1e-9), "block 3"));
    EXPECT_EQ(SUNLinSolLastFlag(solver.get()), SUNLS_CONV_FAIL);
  }
}

TEST(SundialsSolver, IterationsMeetTheToleranceInTheWeightedNorm) {
  // Blocks so large that an iteration stops short of the exact solution.
  constexpr int rows = 40, size = cells * rows;
  const Device cpu = Device::cpu();
  std::vector<double> weights = drawn(size, 5), rhs = drawn(size, 6);
  for (int i = 0; i < size; ++i) rhs[i] /= weights[i] = std::pow(1e8, weights[i]);
  const Array scales = asarray(weights, {cells, rows}, cpu);
  const auto blocks = batch::Matrix::dense(drawn_values({cells, rows, rows}, 7, cpu));
  const auto matrix =
      dense_blocks(batch::scale_columns(batch::scale_rows(blocks, 1 / scales), scales).values());
  ASSERT_EQ(SUNMatScaleAddI(0.1, matrix.get()), 0);
  const auto s = vector_of(weights), b = vector_of(rhs);

  for (const Method method : {Method::bicgstab, Method::gmres}) {
    const auto solver = owned(block_diagonal_solver(matrix.get(), {.method = method}));
    const auto x = vector_of(std::vector<double>(size, NAN));
    const auto solve = [&](double tolerance) {
      return SUNLinSolSolve(solver.get(), matrix.get(), x.get(), b.get(), tolerance);
    };
    SUNLinSolSetScalingVectors(solver.get(), s.get(), s.get());
    SUNLinSolSetZeroGuess(solver.get(), SUNTRUE);
    for (const double tolerance : {1e-2, 1e-9}) {
      ASSERT_EQ(solve(tolerance), 0) << last_error();
      EXPECT_GT(SUNLinSolNumIters(solver.get()), 0);
      const auto residual = vector_of(product(matrix, values_of(x)));
      N_VLinearSum(1, b.get(), -1, residual.get(), residual.get());
      EXPECT_LE(N_VWL2Norm(residual.get(), s.get()), tolerance);
      EXPECT_GT(N_VWL2Norm(residual.get(), s.get()), tolerance * 1e-3);
    }
    ASSERT_EQ(solve(1e-8), 0);
    EXPECT_EQ(SUNLinSolNumIters(solver.get()), 0) << "it starts from x";
    EXPECT_TRUE(has_failed(solve(0), "positive tolerance"));
  }
}

// A stiff chain in each cell: y0' = -k y0, y1' = k y0 - 1000 y1^2, y2' = 1000 y1^2, with k = cell
// + 1.
int chain_change(double /*time*/, N_Vector y, N_Vector dy, void* /*data*/) {
  for (int i = 0; i < N_VGetLength(y); i += n) {
    const int k = i / n + 1;
    NV_Ith_S(dy, i) = -k * NV_Ith_S(y, i);
    NV_Ith_S(dy, i + 2) = 1000 * NV_Ith_S(y, i + 1) * NV_Ith_S(y, i + 1);
    NV_Ith_S(dy, i + 1) = -NV_Ith_S(dy, i) - NV_Ith_S(dy, i + 2);
  }
  return 0;
}

int chain_jacobian(double /*time*/, N_Vector y, N_Vector /*dy*/, SUNMatrix matrix, void* /*data*/,
                   N_Vector /*scratch*/, N_Vector /*scratch*/, N_Vector /*scratch*/) {
  std::vector<double> all;
  for (int cell = 0; cell < cells; ++cell) {
    const double k = cell + 1, slope = 2000 * NV_Ith_S(y, n * cell + 1);
    all.insert(all.end(), {-k, 0, 0, k, -slope, 0, 0, slope, 0});
  }
  if (SUNMatGetID(matrix) == SUNMATRIX_DENSE) {
    for (int i = 0; i < std::ssize(all); ++i)
      SM_ELEMENT_D(matrix, i / n, i / (n * n) * n + i % n) = all[i];
  } else {
    const Array values = blocks_of(matrix).values();
    assign(values, asarray(all, values.shape(), values.device()));
  }
  return 0;
}

struct Integration {
  int code = 0;
  long steps = 0;
  std::vector<double> y;
};

Integration integrate(const Owned<SUNLinearSolver>& solver, const Owned<SUNMatrix>& matrix,
                      int size = length) {
  const auto y = vector_of(std::vector<double>(size, 1));
  void* cvode = CVodeCreate(CV_BDF, context());
  double time = 0;
  CVodeInit(cvode, chain_change, time, y.get());
  CVodeSStolerances(cvode, 1e-6, 1e-12);
  CVodeSetMaxNumSteps(cvode, 5000);
  EXPECT_EQ(CVodeSetLinearSolver(cvode, solver.get(), matrix.get()), 0);
  CVodeSetJacFn(cvode, chain_jacobian);
  Integration result{CVode(cvode, 1, y.get(), &time, CV_NORMAL), 0, values_of(y)};
  CVodeGetNumSteps(cvode, &result.steps);
  CVodeFree(&cvode);
  return result;
}

WARPLOOM_SUITE_ON(SundialsDevices, "cpu", "opencl", "cuda");

TEST_P(SundialsDevices, OperationsHold) { check_operations(every_format(device()).front()); }

TEST_P(SundialsDevices, CvodeAgreesWithItsDenseSolver) {
  const auto whole = owned(SUNDenseMatrix(length, length, context()));
  const auto dense = SUNLinSol_Dense(vector_of(drawn(length, 1)).get(), whole.get(), context());
  const Integration wanted = integrate(owned(dense), whole);
  ASSERT_EQ(wanted.code, CV_SUCCESS);

  const auto matrix = dense_blocks(zeros({cells, n, n}, DType::f64, device()));
  for (const Method method : {Method::automatic, Method::bicgstab}) {
    const Integration own =
        integrate(owned(block_diagonal_solver(matrix.get(), {.method = method})), matrix);
    ASSERT_EQ(own.code, CV_SUCCESS) << last_error();
    // A direct solver differs only by rounding, so CVODE takes the same steps.
    const bool is_direct = method == Method::automatic;
    EXPECT_NEAR(own.steps, wanted.steps, is_direct ? 0 : wanted.steps / 4);
    for (int i = 0; i < length; ++i)
      EXPECT_NEAR(own.y[i] / wanted.y[i], 1, is_direct ? 1e-9 : 1e-4) << i;
  }
}

TEST(SundialsSolver, CvodeStopsAtAnError) {
  const auto matrix = dominant_blocks(Device::cpu());
  const auto solver = owned(block_diagonal_solver(matrix.get()));
  EXPECT_EQ(integrate(solver, matrix, length + n).code, CV_LSOLVE_FAIL);
  EXPECT_TRUE(has_failed(SUNLinSolLastFlag(solver.get()), "15 elements, not 18"));
}

}  // namespace
}  // namespace warploom::sundials
