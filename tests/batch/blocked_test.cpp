// Large dense systems, whose first try is a blocked factorization.

#include "batch/systems.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/recording.hpp"
#include "warploom/reductions.hpp"

namespace warploom::test {
namespace {

using batch::Matrix, batch::Method;

// Too large for any device's registers, and odd.
constexpr int blocked_order = 257;

WARPLOOM_SUITE_ON(LargeSystems, "cpu", "cuda");

Array dense_values(const HostSystems& systems, const Device& device) {
  return upload(systems.values, {systems.count, systems.n, systems.n}, systems.dtype, device);
}

bool have_same_values(const Array& left, const Array& right) {
  return all(left.to(Device::cpu()) == right.to(Device::cpu())).item<bool>();
}

TEST_P(LargeSystems, AreSolvedByTheBlockedMethodsAlone) {
  for (const DType dtype : solver_dtypes) {
    for (const Method method : {Method::automatic, Method::cholesky}) {
      const Kind kind = method == Method::cholesky ? Kind::definite : Kind::pivoting;
      const HostSystems systems = random_systems(blocked_order, 3, dtype, dense_structure(), kind);
      const Matrix matrix = systems.matrix(device());
      const batch::Solver solver(matrix, {.method = method});
      EXPECT_NE(solver.explain().find("blocked"), std::string::npos) << solver.explain();
      const batch::Result result = solver.solve(matrix, systems.right_sides(device()));
      expect_solved(systems, result);
      // The kernels that follow would hide a wrong first try, but they round differently.
      const batch::Factorization unblocked(matrix, {.method = method});
      EXPECT_FALSE(have_same_values(result.x, unblocked.solve(systems.right_sides(device())).x));
    }
  }
}

TEST_P(LargeSystems, HaveTheSameBitsInAnyBatch) {
  const bool is_gpu = device().info().is_gpu;
  for (const auto& [n, count, dtype, method] :
       {std::tuple{blocked_order, is_gpu ? 300 : 3, DType::f64, Method::lu},
        {blocked_order, is_gpu ? 300 : 3, DType::c64, Method::cholesky},
        {is_gpu ? 1100 : 400, is_gpu ? 40 : 2, DType::f32, Method::lu}}) {
    const HostSystems systems = random_systems(n, 1, dtype, dense_structure(), Kind::definite);
    const Array one = dense_values(systems, device()), b = systems.right_sides(device());
    const Array many = tile(one, {count, 1, 1});
    for (const Array& rhs : {b, stack({b, b + 1, b * b}, 2)}) {
      const Array alone = batch::solve(Matrix::dense(one), rhs, {.method = method}).x;
      EXPECT_TRUE(
          have_same_values(alone, batch::solve(Matrix::dense(many), rhs, {.method = method}).x));
      const Array copies = repeat(rhs, count, 0);
      EXPECT_TRUE(have_same_values(
          alone, batch::solve(Matrix::dense(one[0]), copies, {.method = method}).x));
    }
  }
}

TEST_P(LargeSystems, GetASecondTryWhereTheFirstFails) {
  using enum batch::Status;
  const HostSystems systems =
      random_systems(blocked_order, 4, DType::f64, dense_structure(), Kind::pivoting);
  const Array a = dense_values(systems, device()), b = systems.right_sides(device());
  const Array wanted = batch::solve(Matrix::dense(a), b).x;
  eval(wanted);
  assign(a[{1, 7}], a[{1, 200}]);
  assign(a[{2, Slice{0, {}, 2}}], a[{2, Slice{0, {}, 2}}] * 1e100);
  assign(b[{2, Slice{0, {}, 2}}], b[{2, Slice{0, {}, 2}}] * 1e100);
  assign(a[{3, 5, 5}], NAN);

  const batch::Result result = batch::solve(Matrix::dense(a), b);
  EXPECT_EQ(statuses_of(result.status), (Statuses{solved, singular, solved, not_finite}));
  EXPECT_TRUE(have_same_values(result.x[0], wanted[0]));
  expect_close(result.x[2], wanted[2].to_vector<Value>(), 1e-12);

  const batch::Result twice = batch::solve(Matrix::dense(a), stack({b, b}, 2));
  EXPECT_EQ(statuses_of(twice.status[{ellipsis, 1}]), statuses_of(result.status));
  expect_close(twice.x[{2, ellipsis, 1}], wanted[2].to_vector<Value>(), 1e-12);
}

TEST_P(LargeSystems, AreReplayedOnNewValues) {
  const HostSystems systems =
      random_systems(blocked_order, 2, DType::f64, dense_structure(), Kind::pivoting);
  const Array a = dense_values(systems, device()) * 3, b = systems.right_sides(device());
  const Matrix matrix = Matrix::dense(a);
  const batch::Solver solver(matrix);
  const batch::Result result = solver.solve(matrix, b);
  const Recording recording = record([&] { solver.solve_into(result, matrix, b); }, device());
  assign(a, dense_values(systems, device()));
  recording.run();
  expect_solved(systems, result);
}

}  // namespace
}  // namespace warploom::test
