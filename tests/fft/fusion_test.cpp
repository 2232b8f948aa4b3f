// What runs inside a transform, and what memory it takes.

#include <cmath>

#include "core/function_ref.hpp"
#include "definitions.hpp"
#include "runtime/cpu/parallel.hpp"
#include "runtime/queue.hpp"
#include "support/devices.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/evaluation.hpp"
#include "warploom/indexing.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/recording.hpp"

namespace warploom::test {
namespace {

using Values = std::vector<std::complex<double>>;

Values values(const Array& x) { return x.to_vector<std::complex<double>>(); }

Array stored(const Array& x) {
  eval(x);
  return x;
}

Index bytes_of(const Array& x) { return x.size() * static_cast<Index>(item_size(x.dtype())); }

Index launches_of(const Array& x) {
  const Index before = x.device().counters().launches;
  eval(x);
  return x.device().counters().launches - before;
}

bool is_simulated(const Device& device) {
  return device.info().backend == Backend::opencl && !device.info().is_gpu;
}

/// Filters along the middle axis, joined and step by step. Returns the launches of the first.
Index filter_launches(const Device& device, const Shape& shape, bool is_real) {
  const Index n = shape[1];
  const fft::Options along{.n = n, .axis = 1};
  const auto forward = is_real ? fft::rfft : fft::fft, backward = is_real ? fft::irfft : fft::ifft;
  const Array x = noise(1, shape, is_real ? DType::f32 : DType::c64, device);
  const Array h = noise(2, {is_real ? n / 2 + 1 : n, 1}, DType::c64, device);
  const Array joined = backward(forward(x, along) * h, along);
  const Index launches = launches_of(joined);
  EXPECT_EQ(values(joined), values(backward(stored(stored(forward(x, along)) * h), along))) << n;
  return launches;
}

WARPLOOM_SUITE_ON(FusedTransforms, "cpu", "opencl", "cuda");

TEST_P(FusedTransforms, AFilterIsOneLaunchWithTheBitsOfThree) {
  EXPECT_EQ(filter_launches(device(), {5, 36, 1}, true), 1);
  EXPECT_EQ(filter_launches(device(), {5, 103, 1}, false), 1);  // its convolutions are a loop
  if (is_simulated(device())) return;
  EXPECT_EQ(filter_launches(device(), {5, 1024, 1}, false), 1);
  EXPECT_EQ(filter_launches(device(), {2, 101, 20}, false), 1);
  EXPECT_EQ(filter_launches(device(), {5, 47, 1}, true), 1);
  // Where these fit on the chip, their ends are in the loop too.
  filter_launches(device(), {2, 13499, 1}, false);
  filter_launches(device(), {2, 20014, 1}, true);
  const Index passes = device() == Device::cpu() ? 1 : 3;
  EXPECT_EQ(filter_launches(device(), {1, 32768, 1}, false), passes);
  EXPECT_EQ(filter_launches(device(), {1, 60000, 1}, true), passes);
}

TEST_P(FusedTransforms, AWindowAndAPowerSpectrumGoStraightToTheirDestination) {
  const Array x = noise(1, {4, 12}, DType::f32, device()),
              window = noise(2, {12}, DType::f32, device());
  const Array expected = abs(stored(fft::rfft(stored(x * window), {.n = 16})));
  eval(expected);
  const Array target = noise(3, {9, 4}, DType::f32, device());
  Array power = abs(fft::rfft(x * window, {.n = 16}));
  const Index before = device().counters().launches;
  assign(matrix_transpose(target), std::move(power));
  EXPECT_EQ(device().counters().launches - before, 1);
  EXPECT_EQ(values(matrix_transpose(target.to(Device::cpu()))), values(expected));
}

TEST_P(FusedTransforms, BothAxesOfASmallMatrixAreOneLaunch) {
  const Array x = noise(1, {3, 6, 20}, DType::c64, device());
  const Array spectrum = fft::fft2(x);
  EXPECT_EQ(launches_of(spectrum), device() == Device::cpu() ? 2 : 1);
  EXPECT_LT(distance(spectrum, fft::fft2(astype(x.to(Device::cpu()), DType::c128))), most_error);
}

TEST_P(FusedTransforms, ARecordingFollowsItsInput) {
  const Array x = noise(1, {37, 60, 1}, DType::c64, device()), y = empty_like(x);
  const Array next = noise(2, x.shape(), DType::c64, device());
  const Recording step = record([&] { assign(y, fft::fft(x, {.axis = 1})); }, device());
  device().release_memory();  // which drops the table, but not from the recording
  assign(x, next);
  step.run();
  EXPECT_LT(error_of({Function::fft, 60, 37}, next, y), most_error);
}

TEST_P(FusedTransforms, ALongLineWorksInItsResult) {
  if (is_simulated(device())) GTEST_SKIP() << "too many kernels";
  const Array x = noise(1, {1, 32768, 1}, DType::c64, device());
  eval(fft::fft(x, {.axis = 1}));  // which makes the table
  const Index before = device().counters().allocations;
  eval(fft::fft(x, {.axis = 1}));
  EXPECT_EQ(device().counters().allocations - before, 1);
}

TEST_P(FusedTransforms, LaterAxesWorkInTheResult) {
  const Array x = noise(1, {6, 20, 37}, DType::c64, device());
  const Array wanted = stored(fft::fft(stored(fft::fft(x, {.axis = 1})), {.axis = 0}));
  const Index before = device().counters().allocations;
  const Array result = stored(fft::fftn(x, {.axes = {0, 1}}));
  EXPECT_EQ(device().counters().allocations - before, 1);
  EXPECT_EQ(values(result), values(wanted));
}

/// The most memory that some work holds at once.
Index peak_of(const Device& device, FunctionRef<void()> work) {
  const DeviceCounters before = device.counters();
  // With this in use, any more is a new peak.
  const runtime::BufferPtr ballast =
      runtime::queue_of(device).allocate(before.peak_bytes_in_use - before.bytes_in_use + 1);
  const Index held = device.counters().bytes_in_use;
  work();
  return device.counters().peak_bytes_in_use - held;
}

/// What evaluating x holds beyond its elements.
Index workspace_of(const Array& x) {
  return peak_of(x.device(), [&] { eval(x); }) - bytes_of(x);
}

Index workspace_of_assigning(const Array& target, Array value) {
  return peak_of(target.device(), [&] { assign(target, std::move(value)); });
}

TEST_P(FusedTransforms, ALongRealAxisAfterAnotherHoldsNoMoreThanTheData) {
  for (const Index n : {32805, 60000}) {
    const fft::Options real{.n = n};
    const fft::AxesOptions both{Shape{5, n}};
    const Array x = noise(1, {5, n / 2 + 1}, DType::c64, device());
    const Array wanted = stored(fft::irfft(stored(fft::ifft(x, {.axis = 0})), real));
    EXPECT_EQ(values(fft::irfftn(x, both)), values(wanted)) << n;
    EXPECT_LE(workspace_of(fft::irfftn(x, both)), bytes_of(x)) << n;
    if (is_simulated(device())) return;
    EXPECT_EQ(values(-fft::irfftn(x, both)), values(-wanted)) << n;
  }
}

TEST_P(FusedTransforms, ALongPaddedAxisAfterAnotherHoldsNoMoreThanTheData) {
  if (is_simulated(device())) GTEST_SKIP() << "too many kernels";
  constexpr Index n = 65536, given = 64000;
  for (const Index outer : {1, 5}) {
    const Array x = noise(1, {outer, given, 3}, DType::f32, device());
    const Array wanted = stored(fft::dct(stored(fft::dct(x)), {.n = n, .axis = 1}));
    const auto padded = [&] { return fft::dctn(x, {.s = Shape{n, 3}}); };
    EXPECT_EQ(values(padded()), values(wanted)) << outer;
    EXPECT_LE(workspace_of(padded()), bytes_of(wanted)) << outer;
  }
}

TEST_P(FusedTransforms, ADestinationStandsBetweenTheAxes) {
  const Array x = noise(1, {3, 65536}, DType::f32, device()), wanted = stored(fft::dctn(x));
  const Array target = noise(2, x.shape(), DType::f32, device());
  EXPECT_LE(workspace_of_assigning(target, fft::dctn(x)), bytes_of(x));
  EXPECT_EQ(values(target), values(wanted));
  if (is_simulated(device())) return;
  const Array restored = stored(fft::idctn(wanted));
  const Array turned = matrix_transpose(noise(3, {65536, 3}, DType::f32, device()));
  EXPECT_LE(workspace_of_assigning(turned, fft::idctn(wanted)), bytes_of(x));
  EXPECT_EQ(values(turned), values(restored));
  assign(target, -fft::idctn(wanted));
  EXPECT_EQ(values(target), values(-restored));
  EXPECT_LE(workspace_of_assigning(x, fft::dctn(x)), bytes_of(x));
  EXPECT_EQ(values(x), values(wanted));
  const Array z = noise(4, {2, 32768, 2}, DType::c64, device()), signal = empty_like(z);
  const Array inverse = stored(fft::ifftn(z));
  eval(signal);
  EXPECT_LE(workspace_of_assigning(signal, fft::ifftn(z)), bytes_of(z));
  EXPECT_EQ(values(signal), values(inverse));
}

TEST_P(FusedTransforms, AnArrayIsTransformedWhereItIs) {
  for (const Index n : {60, 32768}) {
    const Array x = noise(1, {1, n, 1}, DType::c64, device());
    const Array wanted = stored(fft::fft(x, {.axis = 1}));
    EXPECT_LE(workspace_of_assigning(x, fft::fft(x, {.axis = 1})), n == 60 ? 0 : bytes_of(x));
    EXPECT_EQ(values(x), values(wanted)) << n;
    if (is_simulated(device())) return;
  }
}

TEST_P(FusedTransforms, ALongFilterWorksWhereItIs) {
  if (device() == Device::cpu()) GTEST_SKIP() << "its threads hold copies of their lines";
  const Array x = noise(1, {2, 32768}, DType::c64, device());
  const Array wanted = stored(fft::ifft(fft::fft(x) * 2));
  EXPECT_EQ(workspace_of_assigning(x, fft::ifft(fft::fft(x) * 2)), 0);
  EXPECT_EQ(values(x), values(wanted));
}

TEST_P(FusedTransforms, TheLastAxisWorksInWhatTheOthersLeft) {
  constexpr Index n = 65536;
  const Array x = noise(1, {3, n / 2 + 1}, DType::c64, device()), wanted = stored(fft::irfftn(x));
  // No two of its numbers make an aligned complex one.
  const Array target = noise(2, {3, n + 1}, DType::f32, device())[{Slice{}, Slice{.start = 1}}];
  EXPECT_LE(workspace_of_assigning(target, fft::irfftn(x)), bytes_of(x));
  EXPECT_EQ(values(target), values(wanted));
  if (device() == Device::cpu() || is_simulated(device())) return;
  EXPECT_LE(workspace_of(astype(fft::irfftn(x), DType::f16)), bytes_of(x));
  const Array z = noise(3, {n, 3}, DType::c64, device());
  const Array power = stored(abs(stored(fft::fftn(z))));
  EXPECT_EQ(values(abs(fft::fftn(z))), values(power));
  EXPECT_LE(workspace_of(abs(fft::fftn(z))), bytes_of(z));
}

/// An odd number of images, with enough rows among them for all the threads of the CPU.
Index images_for(const Device& device) {
  return device == Device::cpu() ? runtime::thread_count() / 2 * 2 + 3 : 3;
}

TEST_P(FusedTransforms, ABatchThatIsAssignedGoesInHalves) {
  constexpr Index n = 65625;
  const fft::AxesOptions both{Shape{2, n}};
  const Array x = noise(1, {images_for(device()), 2, n / 2 + 1}, DType::c64, device());
  const Array gains = noise(2, {x.shape()[0], 1, 1}, DType::f32, device());
  const auto scaled = [&] { return fft::irfftn(x * gains, both); };
  const Array wanted = stored(stored(scaled()) * gains);
  const Array target = noise(3, wanted.shape(), DType::f32, device());
  assign(target, scaled() * gains);  // which makes the tables
  EXPECT_EQ(values(target), values(wanted));
  // With hooks, the CPU's threads hold copies of their lines.
  const bool is_cpu = device() == Device::cpu();
  EXPECT_LE(workspace_of_assigning(target, is_cpu ? fft::irfftn(x, both) : scaled() * gains),
            bytes_of(x));
  if (is_simulated(device())) return;
  const auto narrowed = [&] { return astype(scaled() * gains, DType::f16); };
  EXPECT_EQ(values(narrowed()), values(astype(wanted, DType::f16)));
  if (is_cpu) return;
  EXPECT_LE(workspace_of(narrowed()), bytes_of(x));
}

TEST_P(FusedTransforms, HalvesGoToRowsThatDoNotStepEvenly) {
  if (is_simulated(device())) GTEST_SKIP() << "too many kernels";
  constexpr Index n = 81920;
  const Index images = images_for(device());
  const Array x = noise(1, {images, 2, n}, DType::f32, device());
  const fft::CosineAxesOptions both{.axes = {1, 2}};
  const Array wanted = stored(fft::dctn(x, both));
  const Array target = noise(2, {images, 3, n}, DType::f32, device())[{Slice{}, Slice{.start = 1}}];
  assign(target, fft::dctn(x, both));
  EXPECT_EQ(values(target), values(wanted));
  EXPECT_LE(workspace_of_assigning(target, fft::dctn(x, both)), bytes_of(x));
  // The first half would overwrite what the last one reads.
  const Array turned = stored(fft::dctn(stored(copy(flip(target))), both));
  assign(target, fft::dctn(flip(target), both));
  EXPECT_EQ(values(target), values(turned));
}

TEST(FusedTransformsOnTheCpu, WorkOnTheDestinationIsLoadedBeforeItIsOverwritten) {
  const Array x = noise(1, {1024 * Index{runtime::thread_count()}, 64}, DType::c64, Device::cpu());
  const Array window = noise(2, {64}, DType::f32, Device::cpu());
  const Array wanted = stored(fft::fft(x * window));
  EXPECT_LE(workspace_of_assigning(x, fft::fft(x * window)), bytes_of(x) / 4);
  EXPECT_EQ(values(x), values(wanted));
  const Array held = x * window, before = stored(x * window);
  assign(x, fft::fft(held));
  EXPECT_EQ(values(held), values(before));
}

TEST(FusedTransformsOnTheCpu, OnlyTheVeryViewThatIsReadIsOverwritten) {
  const auto check = [](const Shape& shape, DType dtype, const auto& target_in, const auto& work) {
    const Array x = noise(1, shape, dtype, Device::cpu());
    const Array wanted = stored(work(x));
    assign(target_in(x), work(x));
    EXPECT_EQ(values(target_in(x)), values(wanted));
  };
  const auto whole = [](const Array& x) { return x; };
  const auto turned = [](const Array& x) { return matrix_transpose(x); };
  check({40, 40}, DType::c64, turned, [](const Array& x) { return fft::fft(x); });
  check({200, 200}, DType::c64, turned, [](const Array& x) { return fft::fft(x * 2); });
  check({200, 200}, DType::c64, whole, [](const Array& x) { return fft::fft(x + flip(x)); });
  check({200, 200}, DType::c64, whole, [](const Array& x) { return fft::fft(x * x[0]); });
  check({600, 2}, DType::f32, whole, [](const Array& x) { return fft::dctn(x) + x; });
  check({2, 600}, DType::f32, whole, [](const Array& x) { return fft::dctn(flip(x)); });
  check({2, 601}, DType::f32, whole, [](const Array& x) { return abs(fft::rfft(x, {.n = 1200})); });
}

TEST(FusedTransformsOnTheCpu, AnAxisThatIsHeldIsNotOverwritten) {
  const Array x = noise(1, {16, 16}, DType::c64, Device::cpu()), rows = fft::fft(x);
  eval(fft::fft(rows, {.axis = 0}));
  EXPECT_EQ(values(rows), values(fft::fft(x)));
  EXPECT_EQ(values(fft::fft(matrix_transpose(fft::fft(x)))),
            values(fft::fft(matrix_transpose(rows))));
}

TEST(FusedTransformsOnTheCpu, ASpectrumThatIsHeldIsComputedOnce) {
  const Array x = noise(1, {4, 32}, DType::c64, Device::cpu());
  const Array spectrum = fft::fft(x);
  EXPECT_EQ(launches_of(fft::ifft(spectrum * 2)), 2);
  EXPECT_EQ(launches_of(spectrum), 0);
}

TEST(FusedTransformsOnTheCpu, OnlyTheSameAxisAndOrderAreJoined) {
  const Array x = noise(1, {16, 16}, DType::c64, Device::cpu());
  const Array spectrum = stored(fft::fft(x));
  EXPECT_EQ(values(fft::ifft(fft::fft(x), {.axis = 0})), values(fft::ifft(spectrum, {.axis = 0})));
  EXPECT_EQ(values(fft::ifft(matrix_transpose(fft::fft(x)))),
            values(fft::ifft(matrix_transpose(spectrum))));
  EXPECT_EQ(values(fft::ifft(matrix_transpose(fft::fft(x)) * x)),
            values(fft::ifft(matrix_transpose(spectrum) * x)));
  EXPECT_EQ(values(fft::ifft(fft::fft(x), {.n = 20})), values(fft::ifft(spectrum, {.n = 20})));
  EXPECT_EQ(values(fft::ifft(fft::fft(x) * fft::fft(x))), values(fft::ifft(spectrum * spectrum)));
}

TEST(FusedTransformsOnTheCpu, AWriteDoesNotReachAPendingFilter) {
  Array x = noise(1, {4, 32}, DType::c64, Device::cpu()),
        h = noise(2, {32}, DType::c64, Device::cpu());
  const Values expected = values(fft::ifft(fft::fft(x) * h));
  const Array pending = fft::ifft(fft::fft(x) * h), in_place = stored(copy(x));
  assign(in_place, fft::ifft(fft::fft(in_place) * h));
  h += 1;
  x += 1;
  EXPECT_EQ(values(pending), expected);
  EXPECT_EQ(values(in_place), expected);
}

TEST(TransformMemory, TablesAreBoundedAndCanBeReleased) {
  const Device cpu = Device::cpu();
  const Array x = noise(1, {8}, DType::c64, cpu);
  cpu.release_memory();
  const Index before = cpu.counters().bytes_in_use;
  const auto kept_after = [&](Index first) {
    for (Index n = first; n < first + 64; ++n) eval(fft::fft(x, {.n = n}));
    return cpu.counters().bytes_in_use - before;
  };
  const Index longer = kept_after(130);
  EXPECT_GT(longer, 0);
  EXPECT_LT(kept_after(2), longer);
  cpu.release_memory();
  EXPECT_EQ(cpu.counters().bytes_in_use, before);
}

}  // namespace
}  // namespace warploom::test
