// Input that is hard for f32 on tensor cores. Every element must stay within a plain sum's bound.

#include <algorithm>
#include <cmath>
#include <functional>

#include "gemm/forced_plans.hpp"
#include "support/devices.hpp"

namespace warploom {
namespace {

/// Gives an element's part from a normal value, its line, and its place along k.
using Reshaper = std::function<double(double normal, Index line, Index at)>;

test::ProductCase hard_case(DType dtype, Index k, const Reshaper& left, const Reshaper& right,
                            Precision precision = Precision::full) {
  std::mt19937_64 random(k);
  test::ProductCase product(
      {.dtype = dtype, .m = 70, .n = 45, .k = k, .options = {.precision = precision}}, random);
  const auto reshaped = [](const Reshaper& reshape, const Scalar& x, Index line, Index at) {
    return std::complex(reshape(x.real(), line, at), reshape(x.complex().imag(), line, at));
  };
  for (Index at = 0; at < k; ++at) {
    for (Index row = 0; row < 70; ++row)
      product.a.set(0, row, at, reshaped(left, product.a.get(0, row, at), row, at));
    for (Index j = 0; j < 45; ++j)
      product.b.set(0, at, j, reshaped(right, product.b.get(0, at, j), j, at));
  }
  return product;
}

bool is_split(const product::Plan& plan) { return plan.family->name() == "wgmma_split"; }

/// The plans that are tested: one that splits both operands first, and for f32, those that split
/// the one or the other in registers. It is a failure if any is missing.
std::vector<product::Plan> split_plans(const test::ForcedPlans& forced, DType dtype) {
  const std::vector<product::Plan> ranked = forced.ranked();
  std::vector<product::Plan> plans;
  const auto add = [&](std::string_view family, bool transposed) {
    const auto found = std::ranges::find_if(ranked, [&](const product::Plan& plan) {
      return plan.family->name() == family && plan.transposed == transposed && plan.is_direct() &&
             plan.config.split == 1 && plan.config.parameters.contains("cluster_k") == transposed;
    });
    ASSERT_NE(found, ranked.end()) << family << " is not offered";
    plans.push_back(*found);
  };
  add("wgmma_split", false);
  if (dtype == DType::f32) {
    for (const bool transposed : {false, true}) add("wgmma_thin", transposed);
  }
  return plans;
}

/// Checks the usual plan, then on Hopper the split ones; gives the largest error of those.
double check_hard_case(const Device& device, test::ProductCase product) {
  EXPECT_TRUE(product.check_gemm(device));
  const runtime::Capabilities& gpu = runtime::queue_of(device).capabilities();
  double error = 0;
  if (test::is_hopper(gpu)) {
    const test::ForcedPlans forced(product, device, gpu);
    for (const product::Plan& plan : split_plans(forced, product.setting.dtype)) {
      EXPECT_TRUE(forced.check(plan));
      error = std::max(error, product.error_in_norm());
    }
  }
  return error;
}

void check_both_dtypes(const Device& device, const Reshaper& left, const Reshaper& right) {
  for (const DType dtype : {DType::f32, DType::c64})
    check_hard_case(device, hard_case(dtype, 640, left, right));
}

double as_drawn(double x, Index /*line*/, Index /*at*/) { return x; }
double made_positive(double x, Index /*line*/, Index /*at*/) { return std::abs(x); }

WARPLOOM_DEVICE_SUITE(HardInput);

TEST_P(HardInput, AllPositive) { check_both_dtypes(device(), made_positive, made_positive); }

TEST_P(HardInput, Cancellation) {
  check_both_dtypes(
      device(), [](double x, Index, Index at) { return (at % 2 == 0 ? 1e3 : -1e3) + 1e-3 * x; },
      [](double x, Index, Index) { return 1 + 1e-6 * x; });
}

TEST_P(HardInput, LinesOfVeryDifferentSizes) {
  const auto by_line = [](double x, Index line, Index) {
    return x * std::pow(10.0, line % 31 - 15);
  };
  check_both_dtypes(device(), by_line, by_line);
}

// The small values of A meet the large ones of B, so none of them may be lost.
TEST_P(HardInput, LinesThatSpanManyOrdersOfMagnitude) {
  for (const double orders : {6.0, 9.0, 30.0}) {
    const auto scale = [=](Index line, Index at) {
      return line % 3 == 0 ? 1 : std::pow(10.0, orders * (static_cast<double>(at % 16) / 15 - 0.5));
    };
    check_both_dtypes(
        device(), [&](double x, Index line, Index at) { return x * scale(line, at); },
        [&](double x, Index line, Index at) { return x / scale(line, at); });
  }
}

// Each line has one large value, which meets a zero, so the result comes from the smallest alone.
TEST_P(HardInput, ValuesOnBothSidesOfTheLeastThatIsSplit) {
  const auto with_peak_at = [](Index peak) {
    return [=](double x, Index line, Index at) {
      return at == peak ? 1.0
             : at < 2   ? 0.0
                        : std::ldexp(1.4 + 0.1 * std::tanh(x), -static_cast<int>(24 + line % 16));
    };
  };
  check_both_dtypes(device(), with_peak_at(0), with_peak_at(1));
}

TEST_P(HardInput, SubnormalsAndTheLargestValues) {
  if (GetParam() == "opencl_no_f64") GTEST_SKIP() << "OpenCL lets such a device flush subnormals";
  check_both_dtypes(
      device(), [](double x, Index line, Index) { return x * (line % 2 == 0 ? 1e-41 : 1e-33); },
      [](double x, Index line, Index) { return line % 2 == 0 ? 3.4e38 * std::tanh(9 * x) : x; });
}

TEST_P(HardInput, InfinityAndNanStayInTheirOwnLines) {
  check_hard_case(device(), hard_case(
                                DType::f32, 640,
                                [](double x, Index line, Index at) {
                                  return at != 99 ? x : line == 3 ? INFINITY : line == 68 ? NAN : x;
                                },
                                [](double x, Index line, Index at) {
                                  return line == 7 ? 0.0 : line == 40 && at == 639 ? -INFINITY : x;
                                }));
}

// TF32 pairs are scaled up, so their values overflow from 2^92 on, and their sums from 2^82.
TEST_P(HardInput, ValuesAndSumsAroundWhatPairsHold) {
  if (GetParam() == "opencl_no_f64") GTEST_SKIP() << "OpenCL lets such a device flush subnormals";
  const auto around = [](int exponent) {
    return [=](double x, Index line, Index) {
      return std::ldexp(x, exponent + static_cast<int>(line % 12) - 6);
    };
  };
  for (const auto& [left, right] :
       {std::pair{39, 39}, {91, -60}, {-60, 91}, {-140, 70}, {70, -140}, {-68, -68}}) {
    check_hard_case(device(), hard_case(DType::f32, 650, around(left), around(right)));
  }
  // Large terms that cancel, some within one instruction and some far apart.
  const auto cancelling = [](double x, Index line, Index at) {
    return at == 0 ? 0x1p44 : at == 1 + 9 * line ? -0x1p44 : x;
  };
  check_hard_case(device(), hard_case(DType::f32, 650, cancelling, [](double, Index line, Index) {
                    return std::ldexp(1, 30 + static_cast<int>(line % 16));
                  }));
}

TEST_P(HardInput, NothingButNan) {
  const auto nan = [](double, Index, Index) { return NAN; };
  check_hard_case(device(), hard_case(DType::f32, 650, nan, as_drawn));
}

TEST(DescribedHopper, OffersTheSplitPlansForEachHardCase) {
  for (const DType dtype : {DType::f32, DType::c64}) {
    for (const Index k : {512, 640, 4096}) {
      test::ProductCase product = hard_case(dtype, k, as_drawn, as_drawn);
      EXPECT_EQ(split_plans({product, Device::cpu(), test::described_gpu(90)}, dtype).size(),
                dtype == DType::f32 ? 3 : 1)
          << "k = " << k;
    }
  }
}

constexpr Index identity_order = 1536;

// Otherwise the test of Precision::strict below would pass with the option ignored.
TEST(DescribedHopper, SplitsTheProductWithTheIdentityUnlessItIsStrict) {
  constexpr Index n = identity_order;
  const product::MatrixStrides rows{0, n, 1};
  product::Problem problem{DType::f32, DType::f32, 1, n, n, n, rows, rows, rows, Precision::full};
  EXPECT_TRUE(is_split(product::rank_plans(problem, test::described_gpu(90)).at(0)));
  problem.precision = Precision::strict;
  EXPECT_TRUE(
      std::ranges::none_of(product::rank_plans(problem, test::described_gpu(90)), is_split));
}

WARPLOOM_SUITE_ON(SplitPrecision, "cuda");

TEST_P(SplitPrecision, ErrorInNormIsNoLargerThanAPlainSums) {
  if (!test::is_hopper(runtime::queue_of(device()).capabilities()))
    GTEST_SKIP() << "the GPU has no wgmma";
  for (const Index k : {512, 4096}) {
    for (const auto reshape : {as_drawn, made_positive}) {
      test::ProductCase product = hard_case(DType::f32, k, reshape, reshape);
      double error = 0, norm = 0;
      for (Index at = 0; at < 70 * 45; ++at) {
        float plain = 0;
        double exact = 0;
        for (Index i = 0; i < k; ++i) {
          const double term =
              product.a.get(0, at / 45, i).real() * product.b.get(0, i, at % 45).real();
          plain = static_cast<float>(plain + term);
          exact += term;
        }
        error += (plain - exact) * (plain - exact);
        norm += exact * exact;
      }
      EXPECT_LE(check_hard_case(device(), product), std::sqrt(error / norm)) << "k = " << k;
    }
  }
}

// A plain kernel's sums are short in a narrow product, so there truncation must cost less.
TEST_P(SplitPrecision, NarrowTilesLoseUnderOneUlpOfPositiveTerms) {
  const runtime::Capabilities& gpu = runtime::queue_of(device()).capabilities();
  if (!test::is_hopper(gpu)) GTEST_SKIP() << "the GPU has no wgmma";
  test::ProductCase product = hard_case(DType::f32, 512, made_positive, made_positive);
  const test::ForcedPlans forced(product, device(), gpu);
  EXPECT_TRUE(forced.check(split_plans(forced, DType::f32).at(1)));
  EXPECT_LE(product.error_in_norm(), 0x1p-23);
}

TEST_P(SplitPrecision, StrictKeepsEveryBitOfAProductWithTheIdentity) {
  constexpr Index n = identity_order;
  std::mt19937 random(1);
  std::vector<float> values(n * n), identity(n * n);
  std::ranges::generate(values, [&] { return std::generate_canonical<float, 24>(random); });
  for (Index i = 0; i < n; ++i) identity[i * n + i] = 1;
  const Array product =
      matmul(asarray(values, {n, n}, device()), asarray(identity, {n, n}, device()),
             {.precision = Precision::strict});
  EXPECT_TRUE(product.to_vector<float>() == values);
}

}  // namespace
}  // namespace warploom
