// Each method and layout against the definitions. A kernel takes a software OpenCL device most of a
// second to compile, so those run one case of each, and real GPUs and the CPU many.

#include <hwy/targets.h>

#include "array/access.hpp"
#include "definitions.hpp"
#include "fft/gpu/launch.hpp"
#include "support/devices.hpp"
#include "warploom/evaluation.hpp"

namespace warploom::test {
namespace {

void check(const std::vector<Case>& cases, const Device& device) {
  std::vector<Array> inputs, results;
  for (const Case& which : cases) {
    results.push_back(transformed(which, inputs.emplace_back(input_of(which, device))));
  }
  eval(results);  // which compiles them together
  for (std::size_t i = 0; i < cases.size(); ++i) {
    EXPECT_LT(error_of(cases[i], inputs[i], results[i]), most_error) << cases[i].description();
  }
}

WARPLOOM_SUITE_ON(Methods, "cpu", "opencl", "cuda");
WARPLOOM_DEVICE_SUITE(SinglePrecision);
WARPLOOM_SUITE_ON(Tiles, "opencl", "cuda");

TEST_P(SinglePrecision, ButterfliesRaderAndPairs) {
  check({{Function::fft, 60, 37}, {Function::rfft, 74}}, device());
}

TEST_P(Methods, OfOneLineOnTheChip) {
  check({{Function::ifft, 47, 9, 1, DType::f64},
         {Function::irfft, 15, 2, 19},
         {Function::dct2, 12, 17},
         {Function::dst3, 9},
         {Function::dst4, 10},
         {Function::dct4, 7}},
        device());
}

TEST_P(Methods, ManyOfEach) {
  if (device().info().backend == Backend::opencl && !device().info().is_gpu)
    GTEST_SKIP() << "too many kernels";
  std::vector<Case> cases;
  for (const Function function : all_functions) {
    // By butterflies, even and odd; by Rader; by Bluestein, padded; and long lines, even and odd.
    cases.insert(cases.end(), {{function, 120, 19},
                               {function, 35, 2, 21, DType::f64},
                               {function, 202, 5, 3},
                               {function, 94, 17, 1, DType::f32, 30},
                               {function, 30030, 1},
                               {function, 32805, 1}});
  }
  cases.insert(cases.end(), {{Function::fft, 17 * 19, 9},
                             {Function::ifft, 23 * 29, 9},
                             {Function::fft, 31 * 32, 9},
                             {Function::fft, 16384, 5},
                             {Function::ifft, 4096, 1, 17},
                             {Function::rfft, 60000, 1},
                             {Function::irfft, 60000, 1},
                             {Function::rfft, 30011, 1},
                             {Function::irfft, 32805, 3},
                             {Function::rfft, 32805, 1, 37},
                             {Function::ifft, 4099, 2},
                             {Function::rfft, 20000, 2}});
  check(cases, device());
}

TEST(MethodsOnTheCpu, EveryShortLength) {
  std::vector<Case> cases;
  for (Index n = 1; n <= 40; ++n) {
    for (const Function function : all_functions) {
      cases.push_back({function, n, 17, 1, n % 3 == 0 ? DType::f64 : DType::f32});
    }
  }
  check(cases, Device::cpu());
}

TEST(MethodsOnTheCpu, BundlesOfEachLayout) {
  std::vector<Case> cases;
  for (const Function function : all_functions) {
    for (const Index n : {2, 3, 6, 15, 37}) {
      // Whole lines, lines that alternate, small sets, and parts of a wide one; and those padded.
      for (const auto& [outer, inner] : {std::pair{301, 1}, {43, 3}, {11, 13}, {1, 531}}) {
        cases.push_back({function, n, outer, inner, n % 2 == 0 ? DType::f64 : DType::f32});
        if (n == 6) cases.push_back({function, n, outer, inner, DType::f32, 3});
      }
    }
  }
  check(cases, Device::cpu());
}

TEST(MethodsOnTheCpu, LargePrimeFactors) {
  std::vector<Case> cases;
  for (const Function function : all_functions) {
    // By butterflies, short and long; and by Bluestein, short, and long with a stride or padding.
    cases.insert(cases.end(), {{function, 47 * 6, 9},
                               {function, 41 * 43, 17, 1, DType::f64},
                               {function, 743 * 16, 1},
                               {function, 107 * 45, 1, 2},
                               {function, 2 * 263, 17},
                               {function, 4 * 197, 1},
                               {function, 2 * 1019, 1, 2, DType::f64},
                               {function, 4 * 1019, 2, 1, DType::f32, 1500}});
  }
  check(cases, Device::cpu());
}

TEST(MethodsOnTheCpu, WithEachInstructionSet) {
  // Highway gives a worse target a higher bit, so each turn drops the best that is left.
  for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
    SCOPED_TRACE(hwy::TargetName(targets & -targets));
    hwy::SetSupportedTargetsForTest(targets);
    hwy::GetChosenTarget().DeInit();
    check({{Function::fft, 66, 35},
           {Function::ifft, 67 * 2, 35},
           {Function::irfft, 45, 1, 35, DType::f64},
           {Function::rfft, 3, 35},
           {Function::dct3, 6, 35, 3},
           {Function::dct2, 1100, 1},
           {Function::rfft, 1100, 1},
           {Function::irfft, 33000, 1}},
          Device::cpu());
  }
  hwy::SetSupportedTargetsForTest(0);
  hwy::GetChosenTarget().DeInit();
}

/// A device with a tiny tile makes three passes of a short real line.
auto plan_for_tiny_tiles(const runtime::Queue& queue, const Case& which) {
  runtime::Capabilities tiny = queue.capabilities();
  tiny.shared_bytes_per_block = tiny.shared_bytes_per_unit = 1200;
  tiny.registers_per_unit = 0;
  return fft::plan_for(tiny, {.kind = fft::Kind::real, .length = which.n, .outer = which.outer});
}

// Its mirrored parts meet in one pass.
TEST_P(Tiles, ThatHoldOnlyAPartOfALine) {
  runtime::Queue& queue = runtime::queue_of(device());
  const Case which{Function::rfft, 3600, 2};
  const auto plan = plan_for_tiny_tiles(queue, which);
  ASSERT_EQ(plan->factors.size(), 3);
  const Array x = input_of(which, device()), result = empty({2, 1801, 1}, DType::c64, device());
  fft::gpu::launch(queue, {.first = {.plan = plan, .given = which.n},
                           .outer = which.outer,
                           .has_other_axes = true,  // so one line has the workspace at a time
                           .source = {array::read(x).buffer, DType::f32, 0, 3600},
                           .target = {array::write(result).buffer, DType::c64, 0, 1801}});
  EXPECT_LT(error_of(which, x, result), most_error);
}

TEST_P(Tiles, ThatKeepHalfOfAnOddRealLine) {
  runtime::Queue& queue = runtime::queue_of(device());
  const Case which{Function::rfft, 1575, 2};
  const auto plan = plan_for_tiny_tiles(queue, which);
  ASSERT_EQ(plan->factors.size(), 3);
  const Array x = input_of(which, device()), back = empty_like(x);
  const Array result = empty({2, 788, 1}, DType::c64, device());
  const fft::Lines bins{array::write(result).buffer, DType::c64, 0, 788};
  fft::gpu::launch(queue, {.first = {.plan = plan, .given = which.n},
                           .outer = which.outer,
                           .source = {array::read(x).buffer, DType::f32, 0, which.n},
                           .target = bins});
  EXPECT_LT(error_of(which, x, result), most_error);
  fft::gpu::launch(queue,
                   {.first = {.plan = plan, .is_backward = true, .given = 788, .scale = 1.0 / 1575},
                    .outer = which.outer,
                    .source = bins,
                    .target = {array::write(back).buffer, DType::f32, 0, which.n}});
  EXPECT_LT(distance(back, x), most_error);
}

TEST_P(Tiles, ThatALineInRegistersPassesThrough) {
  runtime::Queue& queue = runtime::queue_of(device());
  runtime::Capabilities narrow = queue.capabilities();
  narrow.shared_bytes_per_block = narrow.shared_bytes_per_unit = 48 << 10;
  narrow.registers_per_unit = 65536;
  narrow.max_threads_per_block = 1024;
  const Case which{Function::fft, 13824, 2};
  const auto plan = fft::plan_for(narrow, {.length = which.n, .outer = which.outer});
  ASSERT_GT(plan->holders, 0);
  const Array x = input_of(which, device()), result = empty(x.shape(), DType::c64, device());
  fft::gpu::launch(queue, {.first = {.plan = plan, .given = which.n},
                           .outer = which.outer,
                           .source = {array::read(x).buffer, DType::c64, 0, which.n},
                           .target = {array::write(result).buffer, DType::c64, 0, which.n}});
  EXPECT_LT(error_of(which, x, result), most_error);
}

}  // namespace
}  // namespace warploom::test
