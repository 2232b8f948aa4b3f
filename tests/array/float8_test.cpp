// The 8-bit floats, against a search through their values as the formats define them.

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "array/helpers.hpp"
#include "warploom/warploom.hpp"

namespace warploom::test {
namespace {

WARPLOOM_DEVICE_SUITE(Float8);

struct Float8Format {
  DType dtype;
  int fraction_bits;
  int bias;
  int overflow;  ///< the first bits that are no finite number
  double beyond;

  /// By the formula alone, so that it goes on past the greatest value.
  double magnitude(int bits) const {
    const int exponent = bits >> fraction_bits;
    const int fraction = bits % (1 << fraction_bits);
    return std::ldexp(fraction + (exponent > 0 ? 1 << fraction_bits : 0),
                      std::max(exponent, 1) - bias - fraction_bits);
  }

  double value(int bits) const {
    const int rest = bits % 128;
    const double size = rest < overflow ? magnitude(rest) : rest == overflow ? beyond : NAN;
    return bits < 128 ? size : -size;
  }

  double rounded(double x) const {
    if (std::isnan(x)) return x;
    int bits = 0;
    for (; bits < overflow; ++bits) {
      const double middle = (magnitude(bits) + magnitude(bits + 1)) / 2;
      if (std::abs(x) < middle || (std::abs(x) == middle && bits % 2 == 0)) break;
    }
    return std::copysign(value(bits), x);
  }

  Array every_value(const Device& device) const {
    std::vector<std::uint8_t> bits(256);
    std::iota(bits.begin(), bits.end(), 0);
    return asarray(bits.data(), bits.size(), dtype, {256}, device);
  }

  /// Reads the bits, so that no conversion of the library's takes part.
  Doubles values_of(const Array& x) const {
    EXPECT_EQ(x.dtype(), dtype);
    Doubles values;
    for (const unsigned char bits : stored_bytes(x)) values.push_back(value(bits));
    return values;
  }
};

const Float8Format float8_formats[] = {{DType::float8_e4m3fn, 3, 7, 0x7f, NAN},
                                       {DType::float8_e5m2, 2, 15, 0x7c, INFINITY}};

bool is_identical(double a, double b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

/// Each value and each tie of both formats, the neighbours of these in T, and the extremes.
template <class T>
std::vector<T> rounding_cases() {
  using Limits = std::numeric_limits<T>;
  std::vector<T> cases = {Limits::quiet_NaN(), Limits::infinity(), Limits::max(), 1e5, 1e-30};
  for (const Float8Format& format : float8_formats) {
    for (int bits = 0; bits <= format.overflow; ++bits) {
      const double low = format.magnitude(bits);
      for (const auto x :
           {static_cast<T>(low), static_cast<T>((low + format.magnitude(bits + 1)) / 2)}) {
        cases.insert(cases.end(), {x, std::nextafter(x, T{0}), std::nextafter(x, Limits::max())});
      }
    }
  }
  for (std::size_t i = cases.size(); i-- > 0;) cases.push_back(-cases[i]);
  return cases;
}

template <class T>
void expect_one_rounding(const std::vector<T>& cases, const Device& device) {
  const Array x = asarray(cases, device);
  std::vector<Array> results;
  for (const Float8Format& format : float8_formats) {
    results.push_back(astype(x, format.dtype));
    results.push_back(astype(astype(x, format.dtype), DType::f32));  // rounded in a register
  }
  eval(results);
  for (std::size_t i = 0; i < 2; ++i) {
    const Doubles stored = float8_formats[i].values_of(results[2 * i]);
    const std::vector<float> fused = results[2 * i + 1].to_vector<float>();
    for (std::size_t k = 0; k < cases.size(); ++k) {
      const double expected = float8_formats[i].rounded(static_cast<double>(cases[k]));
      ASSERT_TRUE(is_identical(stored[k], expected) && is_identical(fused[k], expected))
          << cases[k] << " became " << stored[k] << " and " << fused[k] << ", not " << expected;
    }
  }
}

TEST_P(Float8, IsRoundedOnceToNearestEven) {
  expect_one_rounding(rounding_cases<float>(), device());
  if (supports(DType::f64)) expect_one_rounding(rounding_cases<double>(), device());
  Integers whole = {INT64_MIN, INT64_MAX, 53248, 53249, 61439, 61440};
  for (std::int64_t i = -500; i <= 500; ++i) whole.push_back(i);
  expect_one_rounding(whole, device());
}

TEST_P(Float8, EveryValueIsReadAndComputedInF32) {
  for (const Float8Format& format : float8_formats) {
    const Array x = format.every_value(device());
    const std::vector<Array> results = {
        astype(x, DType::f32), x * x + x, x * 1e-4, astype(maximum(x, 0.3), DType::f32), x < 1e5,
        nextafter(x, INFINITY)};
    eval(results);
    const std::vector<float> read = results[0].to_vector<float>();
    const Doubles sums = format.values_of(results[1]);
    const Doubles scaled = format.values_of(results[2]);
    const std::vector<float> limited = results[3].to_vector<float>();
    const std::vector<bool> is_below = results[4].to_vector<bool>();
    const Doubles next = format.values_of(results[5]);
    for (int bits = 0; bits < 256; ++bits) {
      SCOPED_TRACE(bits);
      const double v = format.value(bits);
      EXPECT_TRUE(is_identical(read[bits], v));
      EXPECT_TRUE(is_identical(sums[bits], format.rounded(format.rounded(v * v) + v)));
      EXPECT_TRUE(is_identical(scaled[bits], format.rounded(static_cast<float>(v) * 1e-4F)));
      EXPECT_TRUE(is_identical(limited[bits], format.rounded(std::max(v, 0.3))));
      EXPECT_EQ(is_below[bits], v < 1e5);
      if (!std::isfinite(v)) continue;
      EXPECT_TRUE(is_identical(next[bits], format.value(v == 0 ? 1 : v > 0 ? bits + 1 : bits - 1)));
    }
  }
}

TEST_P(Float8, IsSummedInF32AndSortedWithNaNLast) {
  const Float8Format& format = float8_formats[0];
  const Array ones = array_of(Doubles(400, 1), format.dtype, device());
  EXPECT_EQ(format.values_of(sum(ones)), Doubles{384});  // added one by one, they would stop at 16
  const Doubles sorted = format.values_of(sort(format.every_value(device())));
  EXPECT_TRUE(std::is_sorted(sorted.begin(), sorted.end() - 2));
  EXPECT_EQ(sorted[0], -448);
  EXPECT_EQ(sorted[253], 448);
  EXPECT_TRUE(std::isnan(sorted[254]) && std::isnan(sorted[255]));
}

TEST_P(Float8, IsReadAndWrittenByAProductsEpilogue) {
  const Float8Format& format = float8_formats[0];
  const Array a = array_of({1, 2, 3, 40}, DType::f32, device());
  const Array bias = array_of({0.5, -16}, DType::float8_e5m2, device());
  const Array square = reshape(a, {2, 2});
  const Doubles stored = format.values_of(astype(matmul(square, square) + bias, format.dtype));
  EXPECT_EQ(Doubles(stored.begin(), stored.end() - 1), (Doubles{7.5, 64, 120}));
  EXPECT_TRUE(std::isnan(stored.back()));
}

TEST(Float8OnTheCpu, IsCreatedJoinedAndReduced) {
  const Device cpu = Device::cpu();
  for (const Float8Format& format : float8_formats) {
    const DType dtype = format.dtype;
    const Array x = arange(1, 5, 1, dtype, cpu);
    EXPECT_EQ(format.values_of(concat({x, linspace(0, 1, 3, dtype, cpu)})),
              (Doubles{1, 2, 3, 4, 0, 0.5, 1}));
    EXPECT_EQ(format.values_of(cumulative_sum(x)), (Doubles{1, 3, 6, 10}));
    EXPECT_EQ(format.values_of(mean(x)), Doubles{2.5});
    EXPECT_EQ(format.values_of(var(x)), Doubles{1.25});
    EXPECT_EQ(format.values_of(max(-x)), Doubles{-1});
    EXPECT_EQ(format.values_of(masked_select(x, x > 2)), (Doubles{3, 4}));
    EXPECT_EQ(integers(searchsorted(x, x[2])), Integers{2});
    EXPECT_EQ(format.values_of(tgamma(x)), (Doubles{1, 1, 2, 6}));
    const Array draws = random::uniform(1, {1000}, dtype, cpu);
    EXPECT_EQ(format.values_of(max(draws)), Doubles{1 - std::ldexp(0.5, -format.fraction_bits)});
  }
}

TEST(Float8OnTheCpu, TheBlasRefusesItAndProductsPromoteIt) {
  const Array a = ones({2, 2}, DType::float8_e5m2, Device::cpu());
  EXPECT_ERROR(DTypeError, "nrm2: not defined for float8_e5m2", blas::nrm2(a));
  EXPECT_EQ(doubles(matmul(a, astype(a, DType::bf16))), Doubles(4, 2));
}

}  // namespace
}  // namespace warploom::test
