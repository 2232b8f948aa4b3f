// Lists of products of unequal sizes.

#include "gemm/listed.hpp"
#include "gemm/whole_products.hpp"
#include "runtime/cuda/compiler.hpp"
#include "support/devices.hpp"
#include "support/errors.hpp"
#include "support/gpus.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/recording.hpp"

namespace warploom::test {
namespace {

/// Pairs of drawn sizes, each operand by rows, by columns, or backwards.
struct PairList {
  std::vector<Array> a, b;
  std::vector<HostValues> exact;

  PairList(int count, Index largest, DType a_dtype, DType b_dtype, const Device& device) {
    std::mt19937 random(count);
    const auto size = [&] { return static_cast<Index>(random() % largest) + 1; };
    const auto placed = [&](HostValues values, DType dtype) {
      const auto way = random() % 3;
      if (way == 2) std::ranges::reverse(values.values);
      const Array x = values.on(device, dtype, way == 1);
      eval(x);
      return way == 2 ? slice(x, {Slice{.step = -1}, Slice{.step = -1}}) : x;
    };
    for (int i = 0; i < count; ++i) {
      const Index m = size(), n = size(), k = i == 3 ? 0 : size();
      const HostValues left = whole_numbers({m, k}, a_dtype, random),
                       right = whole_numbers({k, n}, b_dtype, random);
      a.push_back(placed(left, a_dtype));
      b.push_back(placed(right, b_dtype));
      exact.push_back(plain_product(left, right));
    }
  }

  void expect_right(const MatmulOptions& options, DType dtype) const {
    const std::vector<Array> results = matmul_each(a, b, options);
    ASSERT_EQ(results.size(), exact.size());
    for (std::size_t i = 0; i < exact.size(); ++i)
      ASSERT_TRUE(is_exactly(results[i], exact[i], dtype))
          << "pair " << i << " of " << to_string(a[i].dtype());
  }
};

WARPLOOM_SUITE_ON(MatmulEach, "cpu", "opencl", "cuda");

TEST_P(MatmulEach, TakesAnySizesAndStrides) {
  PairList(12, 150, DType::f32, DType::f32, device()).expect_right({}, DType::f32);
  PairList(200, 9, DType::f32, DType::f32, device()).expect_right({}, DType::f32);
  PairList(8, 80, DType::i8, DType::u8, device()).expect_right({.dtype = DType::i32}, DType::i32);
}

TEST_P(MatmulEach, TakesOneLaunch) {
  const PairList list(40, 20, DType::f32, DType::f32, device());
  const Index before = device().counters().launches;
  matmul_each(list.a, list.b);
  EXPECT_EQ(device().counters().launches - before, 1);
}

TEST_P(MatmulEach, IsRecorded) {
  const Array x = ones({3, 2}, DType::f32, device()), y = ones({2}, DType::f32, device());
  eval(x), eval(y);
  Recording step = record([&] { assign(y, matmul_each({x, y}, {y, y})[1] + y); }, device());
  step.run(2);
  EXPECT_EQ(y.to_vector<int>(), (std::vector{903, 903}));  // after 3 and 21
}

WARPLOOM_SUITE_ON(MatmulEachDtypes, "cpu", "cuda");

TEST_P(MatmulEachDtypes, AreAllThoseOfMatmul) {
  for (const DType dtype :
       {DType::f16, DType::bf16, DType::f64, DType::c64, DType::c128, DType::i64})
    PairList(10, 140, dtype, dtype, device()).expect_right({}, dtype);
  PairList(6, 100, DType::f32, DType::f32, device()).expect_right({Precision::strict}, DType::f32);
  PairList(6, 100, DType::bf16, DType::bf16, device())
      .expect_right({.dtype = DType::f32}, DType::f32);
  PairList(6, 100, DType::float8_e4m3fn, DType::float8_e5m2, device())
      .expect_right({.dtype = DType::f16}, DType::f16);
}

TEST_P(MatmulEachDtypes, MayBeMixedWithOtherRanksAndLargeProducts) {
  const auto twos = [&](const Shape& shape, DType dtype = DType::f32) {
    return full(shape, 2, dtype, device());
  };
  const Array z = full({2, 2}, std::complex<double>(1, 2), DType::c64, device());
  const std::vector a{twos({3}),    twos({2, 3}, DType::i8), twos({4, 2, 3}),
                      twos({0, 3}), twos({2, 200000}),       conj(z)};
  const std::vector b{twos({3}),    twos({3}, DType::f16), twos({3, 5}),
                      twos({3, 2}), twos({200000, 2}),     z};
  const std::vector<Array> results = matmul_each(a, b);
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Array wanted = matmul(a[i], b[i]);
    EXPECT_EQ(results[i].shape(), wanted.shape());
    EXPECT_EQ(results[i].dtype(), wanted.dtype());
    EXPECT_EQ(results[i].to_vector<std::complex<double>>(),
              wanted.to_vector<std::complex<double>>());
  }
}

TEST(MatmulEachErrors, NameThePair) {
  const Array x = ones({2, 3}, DType::f32, Device::cpu());
  EXPECT_TRUE(matmul_each({}, {}).empty());
  EXPECT_ERROR(ValueError, "the lists have 2 and 1", matmul_each({x, x}, {x}));
  EXPECT_ERROR(ValueError, "pair 1: inner dimensions differ",
               matmul_each({x, x}, {matrix_transpose(x), x}));
}

TEST(MatmulEachKernels, CompileWithoutSpills) {
  if (!has_nvrtc()) GTEST_SKIP() << "NVRTC is not installed";
  for (const auto& [dtype, level] :
       {std::pair{DType::f16, 75}, {DType::f64, 80}, {DType::bf16, 90}, {DType::f32, 120}}) {
    const runtime::cuda::Compiled compiled =
        runtime::cuda::compile(product::listed_spec({dtype, dtype}, described_gpu(level)), level);
    EXPECT_EQ(compiled.spill_bytes + compiled.stack_bytes, 0)
        << to_string(dtype) << " on " << level;
  }
}

}  // namespace
}  // namespace warploom::test
