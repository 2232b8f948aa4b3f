// Every method with every preconditioner, and how quickly multigrid converges.

#include <algorithm>
#include <random>

#include "sparse/samples.hpp"

namespace warploom::test {
namespace {

using sparse::Method;
using sparse::Preconditioner;
using sparse::Status;

constexpr Method named_methods[] = {Method::cg, Method::bicgstab, Method::gmres, Method::minres};

/// Returns the iterations.
int expect_solved(const Entries& a, DType dtype, const Device& device, sparse::Options options) {
  options.tolerance =
      options.tolerance.value_or(dtype == DType::f64 || dtype == DType::c128 ? 1e-8 : 1e-4);
  const Numbers b = whole_numbers(a.rows, dtype);
  const sparse::Matrix matrix = a.on(Device::cpu(), dtype);
  const sparse::Result result =
      sparse::solve(matrix.to(device), array_of(b, dtype, device), options);
  Entries rounded = a;
  rounded.values = numbers_of(matrix.values());
  const double residual = true_residual(rounded, b, result.x);
  EXPECT_EQ(status_of(result), Status::solved);
  EXPECT_LE(residual, *options.tolerance);
  EXPECT_NEAR(result.residual.item<double>(), residual, 0.1 * *options.tolerance);
  return result.iterations.item<int>();
}

WARPLOOM_SUITE_ON(SparseSteps, "cpu", "opencl", "cuda");

TEST_P(SparseSteps, OfEachMethodAndPreconditionerRun) {
  using enum Preconditioner;
  const auto iterations = [&](Index side, Method method, Preconditioner kind) {
    return expect_solved(grid_matrix({.side = side}), DType::f64, device(), {method, kind, 1e-4});
  };
  EXPECT_LE(iterations(5, Method::minres, jacobi), 13);
  // PoCL takes a minute over the hundred kernels of the rest, which Oclgrind runs in its place.
  if (device().info().vendor == "pocl") return;
  EXPECT_LE(iterations(12, Method::cg, amg), 5);
  EXPECT_LE(iterations(5, Method::gmres, block_jacobi), 12);
  EXPECT_LE(iterations(5, Method::bicgstab, ilu0), 5);
}

WARPLOOM_SUITE_ON(SparseSolvers, "cpu", "cuda");

TEST_P(SparseSolvers, TakeFewerIterationsWithBetterPreconditioners) {
  using enum Preconditioner;
  for (const DType dtype : sparse_dtypes(device())) {
    const Entries a = grid_matrix({.side = 24, .twist = dtype_info(dtype).is_complex() ? 0.01 : 0});
    for (const Method method : named_methods) {
      SCOPED_TRACE(std::string(to_string(dtype)) + " " + std::string(to_string(method)));
      std::map<Preconditioner, int> steps;
      for (const Preconditioner kind : {none, jacobi, block_jacobi, ilu0, ic0, amg}) {
        steps[kind] = expect_solved(a, dtype, device(),
                                    {.method = method, .preconditioner = kind, .block_size = 12});
      }
      EXPECT_LT(steps[block_jacobi], steps[jacobi]);
      EXPECT_LT(steps[ilu0], 0.7 * steps[none]);
      EXPECT_NEAR(steps[ic0], steps[ilu0], 1);
      EXPECT_LT(steps[amg], steps[ic0]);
    }
  }
}

TEST_P(SparseSolvers, SolveWhatIsNotHermitianOrNotDefinite) {
  using enum Preconditioner;
  Entries windy = grid_matrix({.side = 34, .wind = 3}), shifted = grid_matrix({.side = 12});
  Entries negative = grid_matrix({.side = 34});
  for (Index i = 0; i < windy.rows; ++i) windy.add(i, i, {0, 0.1});
  for (Index i = 0; i < shifted.rows; ++i) shifted.add(i, i, -1.3);
  for (std::complex<double>& value : negative.values) value = -value;
  for (const Preconditioner kind : {automatic, jacobi, ilu0, amg}) {
    SCOPED_TRACE(to_string(kind));
    for (const Method method : {Method::automatic, Method::bicgstab, Method::gmres}) {
      expect_solved(windy, DType::c128, device(), {method, kind});
    }
    for (const Method method : named_methods)
      expect_solved(negative, DType::f64, device(), {method, kind});
    expect_solved(shifted, DType::f64, device(), {Method::automatic, kind});
  }
  expect_solved(shifted, DType::f64, device(), {Method::minres});
}

TEST_P(SparseSolvers, AreExactWhereThePreconditionerIs) {
  // Each block needs a pivot from below.
  Entries blocks{7, 7};
  for (Index i = 0; i < 7; ++i) blocks.add(i, i == 6 ? 6 : i / 3 * 3 + (i + 1) % 3, 1.0 + i);
  EXPECT_EQ(expect_solved(blocks, DType::f64, device(),
                          {.method = Method::gmres,
                           .preconditioner = Preconditioner::block_jacobi,
                           .block_size = 3}),
            1);
  Entries full{40, 40};
  for (Index at = 0; at < 1600; ++at)
    full.add(at / 40, at % 40, at % 41 == 0 ? 9 : std::sin(at * at));
  for (const Preconditioner kind : {Preconditioner::ilu0, Preconditioner::amg}) {
    EXPECT_EQ(expect_solved(full, DType::f64, device(), {Method::bicgstab, kind}), 1);
  }
}

TEST_P(SparseSolvers, WithMultigridTakeFewIterationsAtAnySize) {
  for (const Diffusion& problem :
       std::initializer_list<Diffusion>{{.side = 50},
                                        {.side = 200},
                                        {.side = 120, .anisotropy = 1000},
                                        {.side = 120, .jump = 1e4}}) {
    EXPECT_LE(expect_solved(grid_matrix(problem), DType::f64, device(),
                            {Method::cg, Preconditioner::amg}),
              22)
        << problem.side;
  }
}

TEST_P(SparseSolvers, WithMultigridSeeThroughAScalingOfBothSides) {
  Entries a = grid_matrix({.side = 60});
  const auto scale = [](Index i) { return std::pow(10, 2 * std::sin(i * i)); };
  for (std::size_t at = 0; at < a.values.size(); ++at)
    a.values[at] *= scale(a.row[at]) * scale(a.column[at]);
  EXPECT_LE(expect_solved(a, DType::f64, device(), {Method::cg, Preconditioner::amg}), 22);
}

TEST_P(SparseSolvers, WithMultigridSolveAConsistentNeumannProblem) {
  for (const DType dtype : {DType::f64, DType::f32}) {
    for (const Index side : {8, 100}) {
      const Entries a = grid_matrix({.side = side, .is_neumann = true});
      const Numbers b = a.times(whole_numbers(a.rows, dtype));
      const sparse::Result result = sparse::solve(
          a.on(device(), dtype), array_of(b, dtype, device()), {Method::cg, Preconditioner::amg});
      EXPECT_EQ(status_of(result), Status::solved);
      EXPECT_LE(result.iterations.item<int>(), 20);
      EXPECT_LE(true_residual(a, b, result.x), dtype == DType::f64 ? 1e-8 : 1e-5);
    }
  }
}

TEST_P(SparseSolvers, WithMultigridStaySparseOnARandomGraph) {
  std::minstd_rand bits(1);
  Entries a{30000, 30000};
  for (Index link = 0; link < 3 * a.rows; ++link) {
    const Index i = link % a.rows, j = static_cast<Index>(bits() % a.rows);
    for (const auto& [from, to] : {std::pair(i, j), {j, i}}) {
      a.add(from, to, -1);
      a.add(from, from, 1.001);
    }
  }
  const std::string text = sparse::Solver(a.on(device(), DType::f64)).explain();
  EXPECT_NE(text.find("rows, with 1."), std::string::npos) << text;
  EXPECT_LE(expect_solved(a, DType::f64, device(), {}), 20);
}

TEST_P(SparseSolvers, TakeNewValuesOnTheirPattern) {
  const Entries first = grid_matrix({.side = 30}), second = grid_matrix({.side = 30, .jump = 3});
  const Numbers b = whole_numbers(first.rows, DType::f64);
  const Array rhs = array_of(b, DType::f64, device());
  const sparse::Matrix matrix = first.on(device(), DType::f64);
  const sparse::Matrix later = matrix.with_values(array_of(second.values, DType::f64, device()));
  using enum Preconditioner;
  for (const Preconditioner kind : {jacobi, block_jacobi, ic0, amg}) {
    sparse::Solver solver(matrix, {Method::cg, kind});
    EXPECT_LE(true_residual(first, b, solver.solve(rhs).x), 1e-8);
    solver.update(later);
    const sparse::Result result = solver.solve(rhs);
    EXPECT_LE(true_residual(second, b, result.x), 1e-8);
    EXPECT_NEAR(result.iterations.item<int>(),
                sparse::solve(later, rhs, {Method::cg, kind}).iterations.item<int>(),
                kind == amg ? 2 : 0);
    EXPECT_EQ(numbers_of(solver.solve(rhs).x), numbers_of(result.x));
    EXPECT_EQ(solver.solve(rhs, result.x).iterations.item<int>(), 0);
    EXPECT_ERROR(ValueError, "another pattern", solver.update(matmul(matrix, matrix)));
  }
}

TEST_P(SparseSolvers, TakeFunctionsForTheMatrixAndThePreconditioner) {
  const Entries a = grid_matrix({.side = 20, .jump = 10});
  const sparse::Matrix matrix = a.on(device(), DType::f64);
  const Numbers b = whole_numbers(a.rows, DType::f64);
  const Array rhs = array_of(b, DType::f64, device()), diagonal = matrix.diagonal();
  sparse::Operator product{[&](const Array& x) { return matmul(matrix, x); }, a.rows, DType::f64,
                           device()};
  const sparse::Function jacobi = [&](const Array& r) { return r /= diagonal; };
  for (const Method method : named_methods) {
    const sparse::Result result = sparse::solve(product, rhs, {method, jacobi});
    EXPECT_LE(true_residual(a, b, result.x), 1e-8);
    const int expected =
        sparse::solve(matrix, rhs, {method, Preconditioner::jacobi}).iterations.item<int>();
    EXPECT_NEAR(result.iterations.item<int>(), expected, 0.15 * expected);
  }
  // A second part that mirrors this one doubles every sum, which changes no step.
  sparse::Operator part = product;
  part.all_gather = [](std::vector<double> own) {
    own.resize(2 * own.size());
    std::copy_n(own.begin(), own.size() / 2, own.begin() + std::ssize(own) / 2);
    return own;
  };
  for (const Method method : named_methods) {
    EXPECT_LE(true_residual(a, b, sparse::solve(part, rhs, {method, jacobi}).x), 1e-8);
  }
  EXPECT_ERROR(ValueError, "give the operator an approximation",
               sparse::solve(product, rhs, {Method::cg, Preconditioner::amg}));
  product.approximation = matrix;
  EXPECT_LE(sparse::solve(product, rhs, {Method::cg, Preconditioner::amg}).iterations.item<int>(),
            20);
  product.multiply = [](const Array& x) { return x[Slice{1}]; };
  EXPECT_ERROR(ValueError, "must return the shape (400,), not (399,)", sparse::solve(product, rhs));
}

TEST_P(SparseSolvers, ReportProgressAndStopWhenTold) {
  const Entries a = grid_matrix({.side = 60});
  const sparse::Matrix matrix = a.on(device(), DType::f64);
  const Numbers b = whole_numbers(a.rows, DType::f64);
  const Array rhs = array_of(b, DType::f64, device());
  for (const Method method : named_methods) {
    sparse::Progress last{};
    sparse::Options options{.method = method, .preconditioner = Preconditioner::jacobi};
    options.progress = [&](const sparse::Progress& now) { return (last = now).iterations < 35; };
    const sparse::Result stopped = sparse::solve(matrix, rhs, options);
    EXPECT_EQ(status_of(stopped), Status::max_iterations);
    EXPECT_EQ(stopped.iterations.item<int>(), last.iterations);
    EXPECT_LE(last.iterations, 64);
    EXPECT_NEAR(last.residual, true_residual(a, b, stopped.x), 1e-6 * last.residual);
    // How far the host ran ahead leaves no trace.
    options.progress = nullptr;
    options.max_iterations = last.iterations;
    EXPECT_EQ(numbers_of(sparse::solve(matrix, rhs, options).x), numbers_of(stopped.x));
  }
}

}  // namespace
}  // namespace warploom::test
