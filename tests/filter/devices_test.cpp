// Small cases whose results are known, and larger ones beside the CPU's results, which the Python
// tests compare with SciPy's. A case that only varies a GPU's tile runs only on a GPU.

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <functional>

#include "core/dtypes.hpp"
#include "support/devices.hpp"
#include "support/errors.hpp"
#include "warploom/warploom.hpp"

namespace warploom::test {
namespace {

using ndimage::Mode;
using Integers = std::vector<int>;
using Work = std::function<Array(const Array&)>;

/// The same on every device, from -100 to 100.
Array noise(const Shape& shape, DType dtype, const Device& device) {
  const Array values = random::uniform(7, shape, DType::f32, Device::cpu()) * 200 - 100;
  return astype(is_complex(dtype) ? values + flip(values) * std::complex(0.0, 1.0) : values, dtype)
      .to(device);
}

void expect_as_on_cpu(const Device& device, const Shape& shape, DType dtype, const Work& work,
                      double tolerance = 0) {
  const Array got = work(noise(shape, dtype, device)).to(Device::cpu());
  const Array wanted = work(noise(shape, dtype, Device::cpu()));
  ASSERT_EQ(got.shape(), wanted.shape());
  const Array wide = astype(wanted, DType::c128);
  EXPECT_LE(max(abs(got - wide)).item<double>(), tolerance * max(abs(wide)).item<double>());
}

Array on_host(const std::vector<float>& values, const Shape& shape) {
  return asarray(values, shape, Device::cpu());
}

WARPLOOM_DEVICE_SUITE(Filters);

TEST_P(Filters, AnEvenWindowLargerThanTheImageSeesEachMode) {
  const Array x = asarray(std::vector<float>{1, 2, 3}, device());
  const Array digits = asarray(std::vector<float>{1e5, 1e4, 1e3, 100, 10, 1}, device());
  const auto seen = [&](Mode mode) {
    return ndimage::correlate(x, digits, {.mode = mode, .cval = 9, .origin = 2}).to_vector<int>();
  };
  EXPECT_EQ(seen(Mode::reflect), (Integers{233211, 332112, 321123}));
  if (GetParam() != "cpu" && !device().info().is_gpu) return;
  EXPECT_EQ(seen(Mode::constant), (Integers{999991, 999912, 999123}));
  EXPECT_EQ(seen(Mode::nearest), (Integers{111111, 111112, 111123}));
  EXPECT_EQ(seen(Mode::mirror), (Integers{212321, 123212, 232123}));
  EXPECT_EQ(seen(Mode::wrap), (Integers{231231, 312312, 123123}));
}

TEST_P(Filters, BothPassesAndTheWorkAroundThemAreOneLaunchThatCanBeRecorded) {
  const Array x = noise({70, 300}, DType::f32, device()), y = empty_like(x);
  eval(x);
  const auto work = [](const Array& image) {
    return abs(ndimage::sobel(image * 2, {.mode = {Mode::constant, Mode::wrap}, .cval = 5}));
  };
  const std::int64_t before = device().counters().launches;
  const Recording step = record([&] { assign(y, work(x)); }, device());
  EXPECT_EQ(device().counters().launches - before, 1);
  assign(x, noise(x.shape(), DType::i32, device()));
  step.run();
  EXPECT_EQ(y.to_vector<float>(), work(x.to(Device::cpu())).to_vector<float>());
}

TEST_P(Filters, Labels) {
  const Array x = asarray(Integers{0, 1, 0, 1, 1, 0, 0, 1, 1, 1, 0, 1}, {3, 4}, device());
  const auto [labels, count] = ndimage::label(x);
  EXPECT_EQ(labels.to_vector<int>(), (Integers{0, 1, 0, 2, 3, 0, 0, 2, 3, 3, 0, 2}));
  EXPECT_EQ(count.item<int>(), 3);
}

WARPLOOM_SUITE_ON(FilterDevices, "opencl", "cuda");

TEST_P(FilterDevices, WindowsOnIntegersAreExact) {
  expect_as_on_cpu(device(), {50, 45, 3}, DType::u8, [](const Array& x) {
    return ndimage::gaussian_filter(x, {1.5, 2, 0}, {.mode = Mode::constant, .cval = 7});
  });
  expect_as_on_cpu(device(), {5, 20, 37}, DType::i16, [](const Array& x) {
    return ndimage::median_filter(x, {2, 3, 3}, {.mode = Mode::mirror});
  });
  expect_as_on_cpu(device(), {3, 9}, DType::i64, [](const Array& x) {
    return ndimage::uniform_filter(x, {1, 9000}, {.mode = Mode::wrap});  // no tile holds it
  });
}

TEST_P(FilterDevices, WindowsThatPick) {
  const Array ring = on_host({1, 1, 1, 1, 0, 1, 1, 1, 0}, {3, 3});
  expect_as_on_cpu(device(), {40, 70}, DType::f32,
                   [&](const Array& x) { return ndimage::minimum_filter(x, ring); });
  expect_as_on_cpu(device(), {20, 30}, DType::f64,
                   [](const Array& x) { return ndimage::median_filter(x, 9); });
}

TEST_P(FilterDevices, LargeImages) {
  if (!device().info().is_gpu) GTEST_SKIP() << "only a GPU has these tiles";
  for (const Shape& shape : {Shape{2100, 2050}, Shape{3, 1500000}, Shape{400000, 7}}) {
    SCOPED_TRACE(shape[0]);
    expect_as_on_cpu(
        device(), shape, DType::f32,
        [](const Array& x) { return ndimage::correlate(x, noise({7, 7}, DType::f32, x.device())); },
        1e-6);
    expect_as_on_cpu(device(), shape, DType::u8,
                     [](const Array& x) { return ndimage::gaussian_filter(x, 2); });
    expect_as_on_cpu(device(), shape, DType::f32, [](const Array& x) {
      return ndimage::median_filter(ndimage::maximum_filter(x, 5), 5);
    });
    expect_as_on_cpu(device(), shape, DType::f32,
                     [](const Array& x) { return ndimage::label(x > -19).labels; });
  }
}

TEST_P(FilterDevices, Splines) {
  expect_as_on_cpu(
      device(), {31, 45, 2}, DType::f32,
      [](const Array& x) {
        return ndimage::rotate(x, 33, {.spline = {.mode = Mode::grid_constant, .cval = 4}});
      },
      1e-6);
  expect_as_on_cpu(device(), {9, 11}, DType::i16, [](const Array& x) {
    return ndimage::map_coordinates(x, noise({2, 500}, DType::f64, x.device()),
                                    {.order = 1, .mode = Mode::reflect});
  });
}

TEST_P(FilterDevices, RecursionsAreCutIntoChunks) {
  const Array sos = on_host({1, 2, 1, 1, -1.5, 0.7, 1, 0, -1, 1, -0.9, 0}, {2, 6});
  expect_as_on_cpu(
      device(), {2, 70001}, DType::f64,
      [&](const Array& x) {
        const auto [y, zf] = signal::sosfilt(sos, x, noise({2, 2, 2}, DType::f64, x.device()));
        return concat({y.to(Device::cpu()), zf.to(Device::cpu())}, std::nullopt);
      },
      1e-14);
  // Its state is too large for registers.
  std::vector<float> comb(41);
  comb.front() = 1, comb.back() = 0.5;
  expect_as_on_cpu(
      device(), {100, 9}, DType::c64,
      [&](const Array& x) {
        return signal::lfilter(on_host({1, 2}, {2}), on_host(comb, {41}), x, {.axis = 0});
      },
      1e-6);
}

TEST_P(FilterDevices, Conv2d) {
  const auto check = [&](const Shape& images, const Shape& filters, DType dtype,
                         const Conv2dOptions& options, double tolerance) {
    expect_as_on_cpu(
        device(), images, dtype,
        [&](const Array& x) {
          return conv2d(x / 4096, noise(filters, dtype, x.device()), options) +
                 noise({filters[0], 1, 1}, dtype, x.device());
        },
        tolerance);
  };
  check({2, 3, 17, 20}, {5, 3, 3, 2}, DType::f32, {{2, 1}, {1, 2}, {1, 3}}, 1e-6);
  if (!device().info().is_gpu) return;
  for (const DType dtype : {DType::f16, DType::f32, DType::c128}) {
    const double tolerance = dtype == DType::f16 ? 2e-3 : dtype == DType::f32 ? 3e-6 : 1e-14;
    check({8, 64, 56, 56}, {128, 64, 3, 3}, dtype, {.padding = {1, 1}}, tolerance);
    check({300, 4, 4}, {7, 300, 4, 4}, dtype, {}, tolerance);
  }
}

TEST(FiltersOnTheCpu, AgreeWithEachInstructionSet) {
  const auto results = [] {
    const Array x = noise({40, 300}, DType::f64, Device::cpu());
    const Array sos = on_host({1, 2, 1, 1, -1.5, 0.7}, {1, 6});
    const Array z = x * std::complex{0.6, 0.8} + 1, wide = astype(x * 1e15, DType::i64);
    const auto direct = [](const Array& a) {
      return signal::convolve(a, a[{Slice{.stop = 2}, Slice{.stop = 37}}],
                              {signal::Mode::same, signal::Method::direct});
    };
    const Array all =
        concat({direct(x) / 1e4, imag(direct(z)) / 1e4, direct(wide) % 1009,
                ndimage::gaussian_filter(astype(x, DType::i8), 2), ndimage::uniform_filter(x, 37),
                ndimage::median_filter(astype(x, DType::f32), 3),
                ndimage::median_filter(x, {1, 20}), ndimage::label(x > 0).labels,
                ndimage::zoom(astype(x, DType::i16), 1, {.spline = {.prefilter = false}}),
                ndimage::rotate(x, 3, {.reshape = false}), signal::sosfilt(sos, x),
                signal::sosfilt(sos, astype(x, DType::f32)) / 1e6});
    eval(all);
    return all;
  };
  const Array best = results();
  // Highway gives a worse target a higher bit, so each turn drops the best that is left.
  for (std::int64_t targets = hwy::SupportedTargets(); (targets &= targets - 1) != 0;) {
    hwy::SetSupportedTargetsForTest(targets);
    hwy::GetChosenTarget().DeInit();
    EXPECT_LT(max(abs(results() - best)).item<double>(), 1e-8)
        << hwy::TargetName(targets & -targets);
  }
  hwy::SetSupportedTargetsForTest(0);
  hwy::GetChosenTarget().DeInit();
}

TEST(FilterArguments, AreChecked) {
  const Array x = ones({3, 3}, DType::f32, Device::cpu());
  EXPECT_ERROR(ValueError, "given twice", ndimage::uniform_filter(x, 3, {.axes = {0, -2}}));
  EXPECT_ERROR(DTypeError, "no order", ndimage::median_filter(astype(x, DType::c64), 3));
  EXPECT_ERROR(DTypeError, "cval is complex", ndimage::sobel(x, {.cval = std::complex(0.0, 1.0)}));
  EXPECT_ERROR(ValueError, "a plane has 2", ndimage::rotate(x, 1, {.axes = 0}));
}

}  // namespace
}  // namespace warploom::test
