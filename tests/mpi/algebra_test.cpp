#include "mpi/ranks.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"

namespace warploom::test {
namespace {

WARPLOOM_RANKS_SUITE(SplitAlgebra);

void expect_product(const mpi::Context& context, std::int64_t m, std::int64_t n, std::int64_t k,
                    DType dtype) {
  SCOPED_TRACE(std::to_string(m) + " x " + std::to_string(n) + " x " + std::to_string(k));
  const Array a = small_numbers({m, k}, dtype, Device::cpu());
  const Array b = small_numbers({k, n}, dtype, Device::cpu());
  expect_same(mpi::all_gather(mpi::matmul(mpi::scatter(context, a), mpi::scatter(context, b))),
              matmul(a, b));
}

TEST_P(SplitAlgebra, MultipliesRaggedSizes) {
  const mpi::Context context = world();
  expect_product(context, 37, 41, 43, DType::f32);
  expect_product(context, 1, 50, 1, DType::f32);
  expect_product(context, 3, 2, 0, DType::f32);
  expect_product(context, 0, 2, 3, DType::f32);
  EXPECT_ERROR(ValueError, "(2, 3) and (2, 3)",
               mpi::matmul(mpi::uniform(1, {2, 3}, DType::f32, context),
                           mpi::uniform(1, {2, 3}, DType::f32, context)));
}

TEST_P(SplitAlgebra, MultipliesOverManyPanels) {
  expect_product(world(), 30, 34, 250001, DType::f32);
}

TEST_P(SplitAlgebra, SumsHalvesInSinglePrecision) {
  const mpi::Context context = world();
  const Array a =
      astype(asarray(std::vector<float>{2048, 1, -2048, 0}, {1, 4}, Device::cpu()), DType::f16);
  const Array b = ones({4, 1}, DType::f16, Device::cpu());
  expect_same(mpi::all_gather(mpi::matmul(mpi::scatter(context, a), mpi::scatter(context, b))),
              ones({1, 1}, DType::f16, Device::cpu()));
}

TEST(Alone, GivesAProductTheDtypeThatIsAskedFor) {
  const mpi::Context context(MPI_COMM_WORLD, {Device::cpu()});
  const auto product = [&](DType dtype, const MatmulOptions& options) {
    const Array x = full({3, 257}, 96, dtype, Device::cpu());
    return mpi::all_gather(
        mpi::matmul(mpi::scatter(context, x), mpi::scatter(context, matrix_transpose(x)), options));
  };
  const auto sums = [](DType dtype) { return full({3, 3}, 257 * 96 * 96, dtype, Device::cpu()); };
  expect_same(product(DType::i8, {.dtype = DType::i32}), sums(DType::i32));
  expect_same(product(DType::bf16, {.dtype = DType::f32}), sums(DType::f32));
  expect_same(product(DType::float8_e4m3fn, {}), sums(DType::f32));
  EXPECT_ERROR(DTypeError, "does not fit in i32", product(DType::f32, {.dtype = DType::i32}));
}

TEST(Alone, MultipliesEveryKindOfDtype) {
  const mpi::Context context(MPI_COMM_WORLD, {Device::cpu()});
  for (const DType dtype : {DType::i16, DType::i64, DType::bf16, DType::f64, DType::c64}) {
    expect_product(context, 1100, 2, 9, dtype);
    expect_product(context, 5, 7, 3, dtype);
  }
}

TEST_P(SplitAlgebra, SolvesAsOneProcessDoes) {
  const mpi::Context context = world();
  for (const std::int64_t count : {3, 38}) {
    const Device cpu = Device::cpu();
    const Array values =
        random::uniform(1, {count, 4, 4}, DType::f64, cpu) + eye(4, 4, DType::f64, cpu) * 4;
    assign(values[count - 1], 0);
    const Array matrices = values.to(device());
    const Array rhs = random::normal(2, {count, 4}, DType::f64, cpu).to(device());
    const mpi::Range range = context.share(count);
    const Slice own{range.first, range.first + range.count};

    const mpi::SolveResult result = mpi::solve(context, batch::Matrix::dense(matrices[own]),
                                               rhs[own], {.method = batch::Method::lu});
    const batch::Result serial =
        batch::solve(batch::Matrix::dense(matrices), rhs, {.method = batch::Method::lu});
    expect_same(mpi::all_gather(mpi::SplitArray(context, result.local.x))[Slice{.stop = -1}],
                serial.x[Slice{.stop = -1}]);
    EXPECT_EQ(result.summary.total, count);
    EXPECT_EQ(result.summary.by_status[static_cast<int>(batch::Status::singular)], 1);
    EXPECT_FALSE(result.summary.all_solved());
    EXPECT_EQ(result.summary.largest_residual,
              max(serial.residual.to(cpu)[Slice{.stop = -1}]).item<double>());
  }
}

}  // namespace
}  // namespace warploom::test
