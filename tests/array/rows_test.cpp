// Reductions that fuse with each other, and with the work around them.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/integer.hpp"
#include "helpers.hpp"

namespace warploom::test {
namespace {

WARPLOOM_DEVICE_SUITE(FusedRows);

const ReduceOptions each_row{.axis = -1, .keepdims = true};

Array plain_softmax(const Array& x) {
  Array weights = exp(x - max(x, each_row));
  return weights / sum(weights, {.axis = -1, .keepdims = true});
}

Array standardised(const Array& x, int axis) {
  return (x - mean(x, {.axis = axis, .keepdims = true})) /
         warploom::std(x, {.axis = axis, .keepdims = true});
}

/// Applies `change` to each row of a matrix.
Doubles by_rows(const Array& x, const auto& change) {
  Doubles values = doubles(x);
  const Index length = x.shape().back();
  for (Index start = 0; start < x.size(); start += length)
    change(std::span(values).subspan(start, length));
  return values;
}

void softmax_row(std::span<double> row) {
  const double top = std::ranges::max(row);
  for (double& value : row) value = std::exp(value - top);
  const double total = std::accumulate(row.begin(), row.end(), 0.0);
  for (double& value : row) value /= total;
}

void standardise_row(std::span<double> row) {
  const auto count = static_cast<double>(row.size());
  const double centre = std::accumulate(row.begin(), row.end(), 0.0) / count;
  for (double& value : row) value -= centre;
  const double spread =
      std::sqrt(std::inner_product(row.begin(), row.end(), row.begin(), 0.0) / count);
  for (double& value : row) value /= spread;
}

void expect_close(const Array& got, const Doubles& wanted, double tolerance) {
  const Doubles values = doubles(got);
  ASSERT_EQ(values.size(), wanted.size());
  for (std::size_t i = 0; i < values.size(); ++i) ASSERT_NEAR(values[i], wanted[i], tolerance) << i;
}

/// The lengths of rows to try. Each is a kernel, which is slow to compile for a CPU.
Integers lengths_for(const Device& device) {
  if (device.info().backend == Backend::opencl && !device.info().is_gpu) return {70, 3001};
  return {2, 8, 10, 33, 70, 768, 1023, 3001, 16384, 40001};
}

TEST_P(FusedRows, SoftmaxOfPlainOperationsIsOneLaunchWithNoTemporary) {
  for (const Index length : lengths_for(device())) {
    SCOPED_TRACE(length);
    const Array x = whole_numbers(1, {length > 20000 ? 140 : 37, length}, DType::f32, device());
    const Meter meter(device());
    const Array y = plain_softmax(x);
    eval(y);
    EXPECT_EQ(meter.launches(), 1);
    EXPECT_LE(meter.allocations(), 1);
    expect_close(y, by_rows(x, softmax_row), 1e-6);
  }
}

TEST_P(FusedRows, ALoneRowMayEndWithinAPack) {
  for (const Index length : {11, 45}) {
    const Array x = whole_numbers(1, {1, length}, DType::f32, device());
    expect_close(plain_softmax(x), by_rows(x, softmax_row), 1e-6);
  }
}

TEST_P(FusedRows, TakeNothingFromBeyondTheirEnd) {
  const Array sizes = abs(array_of(Doubles(66, -2), DType::f32, device(), {6, 11}));
  const Array largest = max(sizes, each_row);
  const Array factor = where(largest > 1e9, 0.5, where(largest < 1e-9, 2, ones_like(largest)));
  expect_close(sum(square(sizes * factor), {.axis = -1}), Doubles(6, 44), 0);
}

TEST_P(FusedRows, MayStartAnywhereInMemory) {
  // An input and an output that lie alike share a window. Others have one each.
  for (Index from = 3; const Index length : lengths_for(device())) {
    SCOPED_TRACE(length);
    constexpr Index to = 3, margin = 9;
    const Index rows = length > 20000 ? 140 : 37, size = rows * length;
    const auto rows_of = [&](const Array& flat, Index start) {
      return reshape(slice(flat, {Slice{start, start + size}}), {rows, length});
    };
    const Array x = rows_of(whole_numbers(1, {from + size}, DType::f16, device(), 4), from);
    const Array target = array_of(Doubles(size + margin, 7), DType::f16, device());
    assign(rows_of(target, to), plain_softmax(x));
    Doubles wanted = by_rows(x, softmax_row);
    wanted.insert(wanted.begin(), to, 7);
    wanted.resize(size + margin, 7);
    const Doubles got = doubles(target);
    for (Index i = 0; i < size + margin; ++i)
      ASSERT_NEAR(got[i], wanted[i], 2e-3 * wanted[i] + 6e-8) << i;
    from = 3 - from;
  }
}

TEST_P(FusedRows, StandardisingWorksAlongEitherAxisAtAnyScale) {
  const Array x = whole_numbers(2, {20, 24}, DType::f32, device());
  const Doubles wanted = by_rows(x, standardise_row);
  const Array columns = array_of(doubles(matrix_transpose(x)), DType::f32, device(), {24, 20});
  for (const double scale : {1.0, 3e37, 1e-30}) {
    const Meter meter(device());
    const Array across = standardised(x * scale, 1);
    const Array down = standardised(columns * scale, 0);
    eval({across, down});
    EXPECT_EQ(meter.launches(), 2);
    expect_close(across, wanted, 2e-6);
    expect_close(matrix_transpose(down), wanted, 2e-6);
  }
}

TEST_P(FusedRows, FewLongRowsRunInPassesThatShareTheMean) {
  const Array x = whole_numbers(3, {1, 1 << 20}, DType::f32, device());
  const Meter meter(device());
  const Array y = standardised(x, 1);
  eval(y);
  EXPECT_LE(meter.launches(), 5);
  expect_close(y, by_rows(x, standardise_row), 2e-6);
}

TEST_P(FusedRows, TheVarianceOfLongColumnsHoldsAtAnyMeanAndScale) {
  // Of each column: the mean, the step to either side of it, and how far its first element strays.
  constexpr double huge = 0x1p127, tiny = 0x1p-120,
                   infinity = std::numeric_limits<double>::infinity();
  const Array centres = array_of({0, 0x1p23, 0, 0, 0.75, 0, 0, 0}, DType::f32, device());
  const Array steps = array_of({1, 1, huge, tiny, 0, 0, 1, 1}, DType::f32, device());
  const Array strays = array_of({0, 0, 0, 0, 0, 1, infinity, infinity * 0}, DType::f32, device());
  constexpr Index rows = 1 << 19;
  const Array row = counting({rows, 1}, device());
  const Array x = centres + where(row % 2 == 0, steps, -steps) + where(row == 0, strays, 0);
  eval(x);
  const Doubles got = doubles(warploom::std(x, {.axis = 0}));
  const Doubles wanted{1, 1, huge, tiny, 0, std::sqrt(rows - 1.0) / rows};
  for (std::size_t i = 0; i < wanted.size(); ++i)
    EXPECT_NEAR(got[i], wanted[i], 1e-6 * wanted[i]) << i;
  EXPECT_TRUE(std::isnan(got[6]) && std::isnan(got[7]));
}

TEST_P(FusedRows, SeveralReductionsOfOneInputShareAPass) {
  const Array x = whole_numbers(4, {1 << 20}, DType::i32, device(), 100000);
  const Integers values = integers(x);
  const Meter meter(device());
  const std::vector<Array> results{sum(x), min(x), argmax(x)};
  eval(results);
  EXPECT_LE(meter.launches(), 2);  // the second merges the blocks' results
  EXPECT_EQ(results[0].item<Index>(), std::accumulate(values.begin(), values.end(), Index{0}));
  EXPECT_EQ(results[1].item<Index>(), std::ranges::min(values));
  EXPECT_EQ(results[2].item<Index>(), std::ranges::max_element(values) - values.begin());
}

TEST_P(FusedRows, AReductionThatTheUserHoldsIsStoredOnTheWay) {
  const Array x = counting({3, 40}, device());
  const Array top = max(x, each_row);
  const Meter meter(device());
  EXPECT_EQ(integers(x - top)[40], -39);
  EXPECT_EQ(integers(top), (Integers{39, 79, 119}));
  EXPECT_EQ(meter.launches(), 1);
}

TEST_P(FusedRows, AShortAxisFusesIntoAnOuterReduction) {
  const Array points = whole_numbers(5, {50, 1, 3}, DType::f32, device());
  const Array centres = whole_numbers(6, {1, 40, 3}, DType::f32, device());
  const Meter meter(device());
  const Array nearest = argmin(mean(square(points - centres), {.axis = -1}), {.axis = 1});
  eval(nearest);
  EXPECT_EQ(meter.launches(), 1);
  EXPECT_LE(meter.allocations(), 1);
  const Doubles p = doubles(points);
  const Doubles c = doubles(centres);
  Integers wanted;
  for (Index i = 0; i < 50; ++i) {
    Doubles distances(40);
    for (Index j = 0; j < 120; ++j) distances[j / 3] += std::pow(p[3 * i + j % 3] - c[j], 2);
    wanted.push_back(std::ranges::min_element(distances) - distances.begin());
  }
  EXPECT_EQ(integers(nearest), wanted);
}

TEST_P(FusedRows, AShortAxisKeepsTheRulesForNanAndOverflow) {
  const double nan = std::nan("");
  const Array x = array_of({1, nan, nan, 2, 5, 5, 3e38, 3e38, 3e38}, DType::f32, device(), {3, 3});
  const Array weights = array_of({1, 10, 100}, DType::i64, device());
  EXPECT_EQ(sum(argmax(x, {.axis = 1}) * weights).item<Index>(), 11);
  EXPECT_FLOAT_EQ(max(mean(x[Slice{.start = 1}], {.axis = 1})).item<float>(), 3e38F);
}

TEST_P(FusedRows, SoftmaxAndItsKinHoldAtTheEndsOfTheRange) {
  const Array x = array_of({1000, 1000, -infinity, 0, 0, -40, -infinity, -infinity}, DType::f32,
                           device(), {4, 2});
  const Array finite = x[Slice{.stop = 3}];
  expect_close(softmax(finite, 1), {0.5, 0.5, 0, 1, 1, 0}, 1e-7);
  EXPECT_EQ(doubles(log_softmax(finite, 1))[5], -40);
  const Doubles sums = doubles(logsumexp(x, {.axis = 1}));
  EXPECT_FLOAT_EQ(sums[0], 1000 + std::log(2.0));
  EXPECT_EQ(sums[1], 0);
  EXPECT_FLOAT_EQ(sums[2], std::exp(-40.0));
  EXPECT_EQ(sums[3], -infinity);
}

TEST(FusedRowsOnTheCpu, SoftmaxAndItsKinCheckTheirArguments) {
  const Device cpu("cpu");
  EXPECT_EQ(doubles(logsumexp(zeros({2, 0}, DType::f32, cpu), {.axis = 1})), Doubles(2, -infinity));
  EXPECT_EQ(softmax(zeros({0, 3}, DType::i32, cpu)).dtype(), DType::f64);
  EXPECT_EQ(softmax(zeros({3}, DType::bf16, cpu)).dtype(), DType::bf16);
  EXPECT_THROW(softmax(zeros({3}, DType::c64, cpu)), DTypeError);
  EXPECT_THROW(log_softmax(zeros({3}, DType::f32, cpu), 1), Error);
}

TEST(FusedRowsOnTheCpu, ALargeTemporaryIsNotTradedForALargerOne) {
  Array widened = astype(empty({1 << 14, 1 << 14}, DType::i16, Device::cpu()), DType::i64);
  const Meter meter(Device::cpu());
  const Array top = max(std::move(widened), each_row);
  EXPECT_EQ(meter.allocations(), 0);
}

TEST_P(FusedRows, MayBeAssignedInPlace) {
  const Array x = whole_numbers(7, {1001, 70}, DType::f32, device());
  const Doubles wanted = by_rows(x, softmax_row);
  const Meter meter(x.device());
  assign(x, plain_softmax(x));
  EXPECT_EQ(meter.launches(), 1);
  EXPECT_EQ(meter.allocations(), 0);
  expect_close(x, wanted, 1e-6);
}

TEST(FusedRowsOnTheCpu, AnAxisIsSplitToNormaliseGroupsOfChannels) {
  const Array x = whole_numbers(8, {3, 4, 30}, DType::f32, Device("cpu"));
  const Meter meter(x.device());
  const Array y = reshape(standardised(reshape(x, {3, 2, -1}), -1), x.shape()) *
                  ones({4, 1}, DType::f32, x.device());
  eval(y);
  EXPECT_EQ(meter.launches(), 1);
  expect_close(y, by_rows(reshape(x, {6, 60}), standardise_row), 2e-6);
}

}  // namespace
}  // namespace warploom::test
