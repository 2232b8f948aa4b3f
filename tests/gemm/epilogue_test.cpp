// Element-wise work on a product runs inside its kernel, and gives the bits that it would apart.

#include <fmt/format.h>

#include <random>

#include "core/shapes.hpp"
#include "support/devices.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/gemm.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/random.hpp"

namespace warploom {
namespace {

/// Small multiples of a quarter, whose products sum exactly in any order.
Array quarters(const Shape& shape, DType dtype, const Device& device, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<float> values(element_count(shape));
  for (float& value : values) value = static_cast<float>(random() % 5) / 4 - 0.5F;
  Array x = astype(asarray(values, shape, device), dtype);
  eval(x);
  return x;
}

/// Compares `finish(matmul(a, b))` in one go with the same over an evaluated product.
template <class Finish>
void check_epilogue(const Device& device, DType dtype, const Shape& a_shape, const Shape& b_shape,
                    const Finish& finish) {
  SCOPED_TRACE(
      fmt::format("{} {} {}", to_string(dtype), format_shape(a_shape), format_shape(b_shape)));
  const Array a = quarters(a_shape, dtype, device, 1), b = quarters(b_shape, dtype, device, 2);
  const auto launches_of = [&](const Array& x) {
    const Index before = device.counters().launches;
    eval(x);
    return device.counters().launches - before;
  };
  const Array product = matmul(a, b);
  const Index alone = launches_of(product);
  const Array fused = finish(matmul(a, b));
  EXPECT_LE(launches_of(fused), alone);
  EXPECT_TRUE(fused.to_vector<std::complex<double>>() ==
              finish(product).template to_vector<std::complex<double>>());
}

WARPLOOM_DEVICE_SUITE(Epilogues);

// Unlike quarters, these show the order of a sum.
TEST_P(Epilogues, LeaveTheBitsOfLongSums) {
  if (!device().info().is_gpu) GTEST_SKIP() << "a GPU's choices do not arise";
  for (const Shape& sizes :
       {Shape{24, 3000, 4104}, Shape{392, 648, 5000}, Shape{2200, 2200, 520}}) {
    const Array a = random::normal(1, {sizes[0], sizes[2]}, DType::bf16, device());
    const Array b = random::normal(2, {sizes[2], sizes[1]}, DType::bf16, device());
    const Array product = matmul(a, b);
    eval(product);
    EXPECT_TRUE((matmul(a, b) * 3).to_vector<float>() == (product * 3).to_vector<float>())
        << format_shape(sizes);
  }
}

TEST(EpiloguesOnTheCpu, LeaveTheBitsOfComplexSums) {
  const auto draw = [](unsigned seed, const Shape& shape) {
    const Array parts = random::normal(seed, shape, DType::f64, Device::cpu());
    Array z = parts * std::complex(1.0, 0.5) + square(parts);
    eval(z);
    return z;
  };
  const auto expect_same = [](const Array& a, const Array& b) {
    const Array product = matmul(a, b);
    eval(product);
    EXPECT_TRUE((matmul(a, b) * 2).to_vector<std::complex<double>>() ==
                (product * 2).to_vector<std::complex<double>>())
        << format_shape(a.shape()) << format_shape(b.shape());
  };
  for (Index m = 1; m <= 16; ++m) {
    for (Index n = 1; n <= 16; ++n)
      expect_same(matrix_transpose(draw(1, {m, n})), matrix_transpose(draw(2, {m, m})));
  }
  expect_same(draw(1, {1, 20}), draw(2, {20, 40}));
  expect_same(matrix_transpose(draw(1, {20, 40})), draw(2, {20, 1}));
}

TEST_P(Epilogues, BiasAndGeluAreOneLaunch) {
  const Array x = quarters({200, 64}, DType::bf16, device(), 1),
              w = quarters({64, 136}, DType::bf16, device(), 2);
  const Array bias = quarters({136}, DType::bf16, device(), 3);
  const Index before = device().counters().launches;
  const Array y = gelu(matmul(x, w) + bias);
  eval(y);
  EXPECT_EQ(device().counters().launches - before, 1);
  const Array product = matmul(x, w);
  eval(product);
  EXPECT_TRUE(y.to_vector<float>() == gelu(product + bias).to_vector<float>());
}

TEST_P(Epilogues, TakeBroadcastOperandsAndACast) {
  const Array per_row = quarters({3, 70, 1}, DType::f32, device(), 3);
  const Array whole = matrix_transpose(quarters({45, 70}, DType::f16, device(), 4));
  const auto finish = [&](Array x) {
    return astype(std::move(x) * per_row - whole + 0.5, DType::f16);
  };
  check_epilogue(device(), DType::f32, {3, 70, 33}, {3, 33, 45}, finish);
  check_epilogue(device(), DType::f32, {3, 70, 33}, {33, 45}, finish);
}

TEST_P(Epilogues, RunAfterEveryKindOfKernel) {
  if (!device().info().is_gpu && device() != Device::cpu())
    GTEST_SKIP() << "a GPU's choices do not arise";
  struct Row {
    DType dtype;
    Index batch, m, n, k;
  };
  const Index large = device().info().is_gpu ? 2304 : 160;
  const Index tiny_items = device().info().is_gpu ? 5000 : 31;  // the CPU stores more of them first
  for (const Row& row : {Row{DType::bf16, 1, large, large + 8, 192},
                         {DType::f16, 1, large - 3, large + 1, 131},
                         {DType::bf16, 1, 9, 2 * large, 512},
                         {DType::f16, 1, 24, 40, 60000},
                         {DType::f32, 1, large / 2, large / 2, 640},
                         {DType::f32, 1, 56, 4 * large, 1024},
                         {DType::c64, 1, large / 3, large / 3, 640},
                         {DType::f64, 2, large / 3, large / 4, 99},
                         {DType::f32, tiny_items, 3, 4, 5},
                         {DType::f32, 1, 5, 7, 0}}) {
    const Array bias = quarters({row.n}, row.dtype, device(), 3),
                scale = quarters({row.batch, row.m, 1}, row.dtype, device(), 4);
    check_epilogue(device(), row.dtype, {row.batch, row.m, row.k}, {row.batch, row.k, row.n},
                   [&](Array x) { return (std::move(x) + bias) * scale; });
  }
}

}  // namespace
}  // namespace warploom
