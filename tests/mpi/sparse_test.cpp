#include "mpi/ranks.hpp"
#include "sparse/samples.hpp"

namespace warploom::test {
namespace {

using sparse::Method;
using sparse::Preconditioner;

WARPLOOM_RANKS_SUITE(SplitSparse);

/// Uneven shares, of which the second rank of three or more has none.
mpi::Range uneven_share(const mpi::Context& context, Index rows) {
  const auto start = [&](Index rank) {
    if (rank == 2 && context.size() > 2) rank = 1;
    return rows * rank * rank / (Index{context.size()} * context.size());
  };
  return {start(context.rank()), start(context.rank() + 1) - start(context.rank())};
}

mpi::SplitMatrix split(const mpi::Context& context, const Entries& a, DType dtype) {
  const auto [first, count] = uneven_share(context, a.rows);
  Entries own{count, a.columns};
  for (std::size_t at = 0; at < a.values.size(); ++at) {
    if (a.row[at] >= first && a.row[at] < first + count)
      own.add(a.row[at] - first, a.column[at], a.values[at]);
  }
  return {context, own.on(Device::cpu(), dtype).to(context.device())};
}

mpi::SplitArray split(const mpi::Context& context, const Numbers& x, DType dtype) {
  const auto [first, count] = uneven_share(context, std::ssize(x));
  return {context,
          array_of({x.begin() + first, x.begin() + first + count}, dtype, context.device())};
}

bool compiles_slowly(const Device& device) { return sparse_dtypes(device).size() == 1; }

TEST_P(SplitSparse, MultipliesAndSolves) {
  if (compiles_slowly(device())) GTEST_SKIP() << "its kernels are tested on one rank";
  const mpi::Context context = world();
  for (const DType dtype : {DType::f64, DType::c64}) {
    // Some ranks send to one that sends them nothing.
    Entries lopsided = grid_matrix({.side = 9});
    lopsided.add(0, 80, 2);
    const Numbers x = whole_numbers(81, dtype);
    EXPECT_EQ(
        numbers_of(all_gather(matmul(split(context, lopsided, dtype), split(context, x, dtype)))),
        lopsided.times(x));

    const Entries a = grid_matrix({.side = 34});
    const Numbers b = whole_numbers(a.rows, dtype);
    const mpi::SplitMatrix matrix = split(context, a, dtype);
    const double tolerance = dtype == DType::f64 ? 1e-9 : 1e-4;
    using enum Preconditioner;
    for (const auto& [method, kind] : {std::pair(Method::cg, jacobi),
                                       {Method::cg, amg},
                                       {Method::minres, ic0},
                                       {Method::gmres, ilu0},
                                       {Method::bicgstab, block_jacobi},
                                       {Method::automatic, automatic}}) {
      const sparse::Options options{method, kind, tolerance};
      const sparse::Result result =
          mpi::SplitSolver(matrix, options).solve(split(context, b, dtype));
      EXPECT_EQ(status_of(result), sparse::Status::solved) << to_string(method);
      EXPECT_LE(true_residual(a, b, mpi::all_gather({context, result.x})), 1.01 * tolerance);
      const int alone = sparse::solve(a.on(device(), dtype), array_of(b, dtype, device()),
                                      {Method::cg, jacobi, tolerance})
                            .iterations.item<int>();
      if (kind == jacobi) {
        EXPECT_NEAR(result.iterations.item<int>(), alone, 2);
      } else if (kind == amg) {
        EXPECT_LT(result.iterations.item<int>(), alone / 2);
      }
    }
  }
}

TEST_P(SplitSparse, AutoSeesPastALargeRowOnOneRank) {
  if (compiles_slowly(device())) GTEST_SKIP() << "its kernels are tested on one rank";
  const mpi::Context context = world();
  Entries a = grid_matrix({.side = 30});
  Numbers b(a.rows, 1);
  a.add(0, 0, 1e30);
  b[0] = 1e30;
  const sparse::Result result = solve(split(context, a, DType::f64), split(context, b, DType::f64));
  EXPECT_EQ(status_of(result), sparse::Status::solved);
  EXPECT_NEAR(mpi::max(mpi::SplitArray(context, result.x)).item<double>(), 70.612, 1e-3);
}

TEST_P(SplitSparse, EndsOnAllRanksWhenOneStopsOrFails) {
  if (compiles_slowly(device())) GTEST_SKIP() << "its kernels are tested on one rank";
  const mpi::Context context = world();
  const bool is_last = context.rank() == context.size() - 1;
  const mpi::SplitMatrix a = split(context, grid_matrix({.side = 20}), DType::f64);
  const mpi::SplitArray b = split(context, Numbers(400, 1), DType::f64);
  sparse::Options options{Method::cg, Preconditioner::none};
  if (is_last) options.progress = [](const sparse::Progress& now) { return now.iterations < 5; };
  EXPECT_EQ(solve(a, b, options).iterations.item<int>(), 5);

  // The next message is a sum in CG, and a halo in BiCGSTAB.
  for (const Method method : {Method::cg, Method::bicgstab}) {
    int calls = 0;
    const sparse::Function failing = [&](const Array& r) {
      if (++calls == 3 && is_last) throw IndexError("a fault of the user's");
      return r;
    };
    EXPECT_ERROR(IndexError, "a fault of the user's", solve(a, b, {method, failing}));
  }
  EXPECT_ERROR(ValueError, "the right-hand side must be",
               solve(a, split(context, Numbers(401, 1), DType::f64)));
  EXPECT_ERROR(ValueError, "must be square", split(context, Entries{3, 4}, DType::f64));
  if (context.size() > 1) {
    EXPECT_ERROR(ValueError, "the ranks disagree",
                 solve(a, b, {is_last ? Method::cg : Method::gmres}));
  }
  EXPECT_EQ(status_of(solve(a, b)), sparse::Status::solved);
}

}  // namespace
}  // namespace warploom::test
