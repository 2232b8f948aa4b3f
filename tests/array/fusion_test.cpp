#include <thread>

#include "helpers.hpp"
#include "warploom/interop.hpp"

namespace warploom::test {
namespace {

WARPLOOM_SUITE_ON(Fusion, "cpu", "opencl", "cuda");

TEST_P(Fusion, ChainsBroadcastsCastsAndViewsAreOneLaunch) {
  const Array x = counting({3, 4}, device());
  const Array row = array_of({1, 2, 3}, DType::f16, device());
  const Meter meter(device());
  const Array y = flip(matrix_transpose(astype(x * 2, DType::f32)), 0)[Slice{.step = 2}] + row;
  EXPECT_EQ(meter.launches(), 0);
  EXPECT_EQ(doubles(y), (Doubles{7, 16, 25, 3, 12, 21}));
  EXPECT_EQ(meter.launches(), 1);
  EXPECT_EQ(meter.allocations(), 1);
}

TEST_P(Fusion, AReductionWritesNoTemporary) {
  const Array a = counting({1000}, device());
  const Meter meter(device());
  EXPECT_EQ(sum(a * a).item<std::int64_t>(), 332833500);
  EXPECT_EQ(meter.launches(), 1);
  EXPECT_EQ(meter.allocations(), 1);
}

TEST_P(Fusion, SeveralOutputsShareOnePassAndTheirSubexpressions) {
  const Array x = array_of({0, 9, 16}, DType::f32, device());
  const Array root = sqrt(x);
  const Array a = root + 1;
  const Array b = root * sqrt(x) > 5;
  const std::string source = generated_source(b);
  EXPECT_NE(source.find("wl_sqrt_f32("), std::string::npos);
  EXPECT_EQ(source.find("wl_sqrt_f32("), source.rfind("wl_sqrt_f32("));
  const Meter meter(device());
  eval(a, b, a);
  EXPECT_EQ(doubles(a), (Doubles{1, 4, 5}));
  EXPECT_EQ(doubles(b), (Doubles{0, 1, 1}));
  EXPECT_EQ(meter.launches(), 1);
  EXPECT_EQ(generated_source(a), "");
}

TEST_P(Fusion, ScalarsAreArguments) {
  const Array x = array_of({1, 2}, DType::f32, device());
  const Meter meter(device());
  for (int i = 0; i < 1000; ++i) ASSERT_EQ(doubles(x * i + 1), (Doubles{i + 1.0, 2 * i + 1.0}));
  EXPECT_LE(meter.compilations(), 1);
}

TEST_P(Fusion, ALongChainStaysBounded) {
  Array x = zeros({}, DType::f32, device());
  for (int i = 0; i < 200000; ++i) x = x + 1;
  EXPECT_EQ(x.item<float>(), 200000);
}

TEST_P(Fusion, ManyInputsStayBounded) {
  Array total = zeros({2}, DType::f32, device());
  const Meter meter(device());
  for (int i = 1; i <= 600; ++i) total = total + array_of(Doubles(2, i), DType::f32, device());
  EXPECT_LT(meter.bytes_gained(), 64 << 10);
  EXPECT_EQ(doubles(total), Doubles(2, 180300));
}

TEST_P(Fusion, ALoopThatReadsAsItGoesSettlesOnAFewKernels) {
  Array x = array_of({0}, DType::i32, device());
  const Meter meter(device());
  for (int i = 1; i <= 100; ++i) {
    x = x + 1;
    ASSERT_EQ((-x).item<int>(), -i);
  }
  EXPECT_LE(meter.compilations(), 6);
}

TEST_P(Fusion, ALazyLoopThatUsesItsStateTwiceComputesEachTurnOnce) {
  Array x = array_of({1}, DType::u32, device());
  std::uint32_t wanted = 1;
  const Meter meter(device());
  for (int i = 0; i < 400; ++i) {
    x = (x + 3) * (x ^ 4);
    wanted = (wanted + 3) * (wanted ^ 4);
  }
  EXPECT_EQ(x.item<std::uint32_t>(), wanted);
  EXPECT_LE(meter.launches(), 13);  // 1,200 operations, of which a kernel takes about 100
  EXPECT_LE(meter.compilations(), 3);
}

TEST_P(Fusion, FusedAndUnfusedResultsHaveTheSameBits) {
  for (const DType dtype : {DType::bf16, DType::f32}) {
    const Array x = astype(whole_numbers(1, {500}, DType::f32, device(), 999) / 37, dtype);
    eval(x);
    Array product = x * x;
    const Array fused = product - x;
    eval(fused);
    eval(product);
    EXPECT_EQ(stored_bytes(fused), stored_bytes(product - x)) << to_string(dtype);
  }
}

TEST_P(Fusion, FastMathIsCloseAndKeepsPow) {
  const Array base = array_of({-3, -2, -2, 0.5}, DType::f32, device());
  const Array power = pow(base, array_of({2, 3, 0.5, -1}, DType::f32, device()));
  const Array mixed = log(exp(base)) / sqrt(abs(base)) + sin(base) * cos(base);
  EXPECT_EQ(generated_source(mixed).find("wl_fast_"), std::string::npos);
  EXPECT_NE(generated_source(mixed, {.fast_math = true}).find("wl_fast_exp"), std::string::npos);
  eval({power, mixed}, {.fast_math = true});
  EXPECT_EQ(doubles(power)[0], 9);
  EXPECT_EQ(doubles(power)[1], -8);
  EXPECT_TRUE(std::isnan(doubles(power)[2]));
  EXPECT_NEAR(doubles(mixed)[3], std::sqrt(0.5) + std::sin(1.0) / 2, 1e-5);
}

TEST_P(Fusion, AWriteComesAfterPendingReads) {
  const Array x = array_of({1, 2}, DType::f32, device());
  const Array before = x * 2 + 1;
  const Array total = sum(x);
  const Meter meter(device());
  assign(x[0], 10);
  EXPECT_EQ(meter.allocations(), 2);  // x * 2 was not stored
  EXPECT_EQ(doubles(before), (Doubles{3, 5}));
  EXPECT_EQ(total.item<float>(), 3);

  const Array later = x * 2 + 1;
  native_memory(x);
  EXPECT_EQ(generated_source(later), "");
}

TEST_P(Fusion, AnUpdateInPlaceNeedsNoMemory) {
  const Array x = array_of({1, 2, 3, 4}, DType::f32, device());
  const Meter meter(device());
  x += 2 * x + 1;
  EXPECT_EQ(meter.allocations(), 0);
  EXPECT_EQ(meter.launches(), 1);
  EXPECT_EQ(doubles(x), (Doubles{4, 7, 10, 13}));
}

TEST_P(Fusion, AnAssignmentActsAsIfItsValueCameFirst) {
  const Array v = array_of({1, 2, 3, 4}, DType::f32, device());
  v[Slice{.start = 1}] += v[Slice{.stop = -1}];
  EXPECT_EQ(doubles(v), (Doubles{1, 3, 5, 7}));
  const Array held = v * 2;
  assign(v, held);
  EXPECT_EQ(doubles(v), (Doubles{2, 6, 10, 14}));
  EXPECT_EQ(doubles(held), doubles(v));
}

TEST_P(Fusion, NewThreadsShareAPendingArray) {
  const Array pending = array_of({1, 2}, DType::f32, device()) * 2;
  std::vector<Doubles> results(8);
  std::vector<std::thread> threads;
  threads.reserve(8);
  for (int t = 0; t < 8; ++t) threads.emplace_back([&, t] { results[t] = doubles(pending + t); });
  for (std::thread& thread : threads) thread.join();
  for (int t = 0; t < 8; ++t) EXPECT_EQ(results[t], (Doubles{2.0 + t, 4.0 + t}));
}

TEST(FusionOnTheCpu, AThreadMayWriteWhatAnotherThreadsPendingArrayReads) {
  for (int round = 0; round < 200; ++round) {
    const Array source = array_of(Doubles(20000, 1), DType::f32, Device::cpu());
    const Array pending = source * 2;
    std::thread writer([&] { assign(source, 5); });
    const Doubles result = doubles(pending + 1);
    writer.join();
    ASSERT_EQ(result, Doubles(20000, 3));
  }
}

TEST(FusionOnTheCpu, ASlowFunctionIsNotRepeatedAcrossALargeBroadcast) {
  const Array row = array_of(Doubles(1024, 0), DType::f32, Device::cpu());
  const Array column = expand_dims(row, 1);
  EXPECT_EQ(generated_source(exp(row) + column).find("wl_exp"), std::string::npos);
  EXPECT_NE(generated_source(abs(row) + column).find("wl_abs"), std::string::npos);
  EXPECT_EQ(min(exp(row) + column).item<float>(), 1);
}

TEST(FusionOnTheCpu, RepeatedStencilsStayBounded) {
  Array u = astype(counting({40, 40, 40}, Device::cpu()), DType::f64);
  const Slice low{.stop = -1};
  const Slice high{.start = 1};
  for (int step = 0; step < 16; ++step) {
    u = (u[{high, low, low}] + u[{low, high, low}] + u[{low, low, high}] + u[{low, low, low}]) / 4;
  }
  EXPECT_EQ((u[{0, 0, 1}].item<double>()), 1 + 16 * (1600 + 40 + 1) / 4.0);
}

TEST(FusionOnTheCpu, TheGraphLetsGoOfLargeArraysThatOnlyItHolds) {
  const Device cpu = Device::cpu();
  Array total = zeros({}, DType::u8, cpu);
  const Meter meter(cpu);
  for (int i = 0; i < 20; ++i) {
    const Array large = empty({64 << 20}, DType::u8, cpu);
    assign(large[0], 1);
    total = total + large[0];
    ASSERT_LT(meter.bytes_gained(), 480 << 20);
  }
  EXPECT_EQ(total.item<int>(), 20);
}

}  // namespace
}  // namespace warploom::test
