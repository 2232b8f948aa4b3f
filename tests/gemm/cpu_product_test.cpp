#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <limits>
#include <random>
#include <vector>

#include "gemm/cpu/host_product.hpp"
#include "gemm/cpu/plan.hpp"

namespace warploom::product::cpu {
namespace {

using HostValue = std::complex<double>;

// Small whole numbers, so that every sum is exact in every dtype's accumulator.
struct HostMatrix {
  DType dtype;
  MatrixStrides layout;
  Index first = 0;
  std::vector<std::byte> bytes;
  std::vector<HostValue> values;

  HostMatrix(DType type, Index batch, Index rows, Index columns, std::mt19937& random)
      : dtype(type) {
    const Index inner = random() % 6 == 0 ? 2 : 1;
    const bool row_major = random() % 2 == 0;
    const Index outer = (row_major ? columns : rows) * inner + random() % 3;
    layout.row_stride = row_major ? outer : inner;
    layout.column_stride = row_major ? inner : outer;
    layout.batch_stride = outer * (row_major ? rows : columns);
    if (random() % 6 == 0 && rows > 0) {
      first = (rows - 1) * layout.row_stride;
      layout.row_stride = -layout.row_stride;
    }
    values.resize(batch * layout.batch_stride + 1);
    bytes.resize(values.size() * item_size(dtype));
    for (std::size_t i = 0; i < values.size(); ++i) {
      const unsigned bits = random();
      set(i, HostValue(bits % 7 - 3.0, is_complex(dtype) ? bits / 7 % 7 - 3.0 : 0));
    }
  }

  void set(Index i, HostValue value) {
    values[i] = value;
    store_scalar(is_integer(dtype) ? Scalar(static_cast<Index>(value.real())) : Scalar(value),
                 dtype, &bytes[i * item_size(dtype)]);
  }
  Index place(Index item, Index row, Index column) const {
    return first + item * layout.batch_stride + row * layout.row_stride +
           column * layout.column_stride;
  }
  void* data() { return &bytes[first * item_size(dtype)]; }
};

class CopyingEpilogue : public array::Epilogue {
 public:
  explicit CopyingEpilogue(HostMatrix& output) : output_(output) {}
  void add_to_key(runtime::KernelKey&) const override {}
  std::string macros() const override { return {}; }
  std::string source() const override { return {}; }
  void add_arguments(runtime::Arguments&) const override {}
  void apply(const Block& block) const override {
    const std::size_t size = item_size(output_.dtype);
    for (Index i = 0; i < block.rows; ++i) {
      for (Index j = 0; j < block.columns; ++j) {
        const Index place = output_.place(block.batch, block.first_row + i, block.first_column + j);
        std::memcpy(&output_.bytes[place * size],
                    static_cast<const char*>(block.values) + (i * block.row_stride + j) * size,
                    size);
      }
    }
  }

 private:
  HostMatrix& output_;
};

void check_host_product(DType dtype, Index batch, Index m, Index n, Index k, std::mt19937& random) {
  HostMatrix a(dtype, batch, m, k, random), b(dtype, batch, k, n, random);
  HostMatrix c(dtype, batch, m, n, random);
  a.layout.conjugate = is_complex(dtype) && random() % 2 == 0;
  b.layout.conjugate = is_complex(dtype) && random() % 2 == 0;
  if (random() % 4 == 0) b.layout.batch_stride = 0;
  const unsigned mode = random() % 4;  // an epilogue, no factors, real ones, complex ones
  const double imaginary = mode == 3 && is_complex(dtype) ? 1 : 0;
  const HostValue alpha(mode < 2 ? 1 : -2, imaginary), beta(mode < 2 ? 0 : 3, imaginary);

  HostMatrix expected = c;
  const double a_sign = a.layout.conjugate ? -1 : 1, b_sign = b.layout.conjugate ? -1 : 1;
  for (Index item = 0; item < batch; ++item) {
    for (Index i = 0; i < m * n; ++i) {
      const auto* x =
          reinterpret_cast<const double*>(a.values.data()) + 2 * a.place(item, i / n, 0);
      const auto* y =
          reinterpret_cast<const double*>(b.values.data()) + 2 * b.place(item, 0, i % n);
      double re = 0, im = 0;
      for (Index p = 0; p < k; ++p) {
        const double* u = x + 2 * p * a.layout.column_stride;
        const double* v = y + 2 * p * b.layout.row_stride;
        re += u[0] * v[0] - a_sign * b_sign * u[1] * v[1];
        im += b_sign * u[0] * v[1] + a_sign * u[1] * v[0];
      }
      const Index place = c.place(item, i / n, i % n);
      expected.set(place, alpha * HostValue(re, im) + beta * c.values[place]);
      if (mode < 2 && is_floating(dtype)) c.set(place, std::numeric_limits<double>::quiet_NaN());
    }
  }

  const CopyingEpilogue epilogue(c);
  const Problem problem{dtype,     dtype,     batch,    m,        n,
                        k,         a.layout,  b.layout, c.layout, Precision::full,
                        mode >= 2, mode >= 2, mode == 0};
  const auto factor = [&](HostValue value) {
    return is_integer(dtype) ? Scalar(static_cast<Index>(value.real())) : Scalar(value);
  };
  multiply(problem,
           {a.data(), b.data(), mode == 0 ? nullptr : c.data(), factor(alpha), factor(beta),
            mode == 0 ? &epilogue : nullptr},
           1 + static_cast<int>(random() % 5));
  for (std::size_t i = 0; i < c.bytes.size(); i += item_size(dtype)) {
    const Scalar got = load_scalar(&c.bytes[i], dtype),
                 wanted = load_scalar(&expected.bytes[i], dtype);
    if (got.complex() == wanted.complex() && got.integer() == wanted.integer()) continue;
    FAIL() << to_string(dtype) << " " << batch << "x" << m << "x" << n << "x" << k << ", mode "
           << mode << ": " << got.complex() << " for " << wanted.complex() << "; "
           << explain_on_cpu(problem);
  }
}

constexpr DType host_dtypes[] = {DType::f32,  DType::f64, DType::c64, DType::c128, DType::f16,
                                 DType::bf16, DType::i8,  DType::u16, DType::i32,  DType::i64};

TEST(CpuProduct, SmallShapesAreExactOnEveryInstructionSet) {
  std::mt19937 random(1);
  const std::int64_t supported = hwy::SupportedTargets();
  for (const std::int64_t target : {HWY_AVX3, HWY_AVX2, HWY_STATIC_TARGET}) {
    if ((supported & target) == 0) continue;
    hwy::SetSupportedTargetsForTest(target);
    hwy::GetChosenTarget().DeInit();
    for (const DType dtype : host_dtypes) {
      for (int round = 0; round < 12; ++round) {
        check_host_product(dtype, 1 + random() % 40, 1 + random() % 5, 1 + random() % 5,
                           random() % 5, random);
        check_host_product(dtype, 1 + random() % 2, 1 + random() % 20, 1 + random() % 110,
                           random() % 20, random);
        check_host_product(dtype, 1, 1 + random() % 11, 1 + random() % 3, 60 + random() % 150,
                           random);
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
  hwy::GetChosenTarget().DeInit();
}

TEST(CpuProduct, EveryTinyKernelIsExact) {
  std::mt19937 random(4);
  for (const DType dtype : {DType::f32, DType::f64, DType::c64, DType::c128}) {
    for (Index n = 1; n <= 8; ++n) {
      for (Index m = 1; m <= 17; ++m)
        check_host_product(dtype, 1 + random() % 3, m, n, 1 + random() % 16, random);
    }
    // The layouts are drawn, and only some make dot products.
    for (Index k = 1; k <= 19; ++k) {
      for (int round = 0; round < 12; ++round)
        check_host_product(dtype, 1 + random() % 19, round % 2 == 0 ? 1 : round + k % 3, 1, k,
                           random);
    }
    // And only some have a B that the kernel turns.
    for (Index round = 0; round < 52; ++round)
      check_host_product(dtype, 5, 2 + round % 7, 5 + round % 4, 4 + round % 13, random);
    check_host_product(dtype, 700, 3, 5, 4, random);
    for (int round = 0; round < 6; ++round)
      check_host_product(dtype, 2, 1500, 1 + round % 2, 6, random);
  }
}

TEST(CpuProduct, ABatchOfNumbersWithoutGapsIsExact) {
  std::vector<std::complex<float>> a, c(11);
  a.reserve(12);
  for (int i = 0; i < 12; ++i) a.emplace_back(i, 3 - i * i);
  multiply({DType::c64, DType::c64, 11, 1, 1, 1, {1, 1, 1, 8, true}, {1, 1, 1}, {1, 1, 1}},
           {a.data(), a.data() + 1, c.data()}, 1);
  for (int i = 0; i < 11; ++i) EXPECT_EQ(c[i], std::conj(a[i]) * a[i + 1]) << i;
}

TEST(CpuProduct, ShapesThatCrossEveryBlockAreExact) {
  constexpr Index shapes[][4] = {{1, 70, 67, 401}, {1, 1130, 9, 12}, {1, 14, 1100, 130},
                                 {1, 1, 700, 90},  {1, 301, 1, 200}, {2, 3, 2, 20011},
                                 {1, 1, 1, 70001}, {1, 90, 70, 0},   {1, 3, 4500, 5}};
  std::mt19937 random(2);
  for (const DType dtype : host_dtypes) {
    for (const auto& [batch, m, n, k] : shapes) check_host_product(dtype, batch, m, n, k, random);
  }
}

TEST(CpuProduct, BitsDoNotDependOnTheNumberOfThreads) {
  std::mt19937 random(3);
  std::vector<float> a(400000);
  for (float& value : a) value = static_cast<float>(random()) * 1e-9F - 2;
  constexpr Index shapes[][3] = {{301, 203, 555}, {1, 500, 700}, {503, 1, 700}, {5, 6, 50000}};
  for (const auto& [m, n, k] : shapes) {
    const Problem problem{.m = m, .n = n, .k = k, .a = {0, k, 1}, .b = {0, n, 1}, .c = {0, n, 1}};
    EXPECT_GT(make_plan(problem, true, 7).threads, 1);
    std::vector<float> alone(m * n, 0.7F);
    multiply(problem, {a.data(), a.data(), alone.data(), 0.3, 1.1}, 1);
    for (const int threads : {2, 7, 64}) {
      std::vector<float> shared(m * n, 0.7F);
      multiply(problem, {a.data(), a.data(), shared.data(), 0.3, 1.1}, threads);
      EXPECT_TRUE(shared == alone) << m << "x" << n << "x" << k << " on " << threads;
    }
  }
}

TEST(CpuProduct, ALongBatchThatBypassesTheCacheIsStored) {
  const Index batch = 70000;
  const std::vector<double> a(64, 2);
  std::vector<double> storage(batch * 64 + 8);
  double* c = storage.data() + (64 - reinterpret_cast<std::uintptr_t>(storage.data()) % 64) / 8;
  multiply({DType::f64, DType::f64, batch, 8, 8, 8, {0, 8, 1}, {0, 8, 1}, {64, 8, 1}},
           {a.data(), a.data(), c, 0.5}, 2);
  EXPECT_EQ(std::count(c, c + batch * 64, 16), batch * 64);
}

TEST(CpuProduct, WideIntegersWrap) {
  const std::uint64_t big = 0x9e3779b97f4a7c15;
  const std::vector<std::uint64_t> a(11 * 11, big);
  std::vector<std::uint64_t> c(11 * 11, 5);
  const MatrixStrides square{0, 11, 1};
  multiply({DType::u64, DType::u64, 1, 11, 11, 11, square, square, square},
           {a.data(), a.data(), c.data(), big, big}, 1);
  EXPECT_EQ(std::ranges::count(c, 11 * big * big * big + 5 * big), 121);
}

}  // namespace
}  // namespace warploom::product::cpu
