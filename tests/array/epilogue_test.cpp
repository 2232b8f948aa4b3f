#include <functional>

#include "helpers.hpp"
#include "warploom/gemm.hpp"

namespace warploom::test {
namespace {

WARPLOOM_SUITE_ON(Epilogues, "cpu", "opencl", "cuda");

/// Checks that `after(matmul(x, w))` takes no more launches than the product alone, and has the
/// bits that it has when the product is stored first.
void check_epilogue(const Array& x, const Array& w, const std::function<Array(Array)>& after) {
  eval(x, w);
  const Meter alone(x.device());
  const Array product = matmul(x, w);
  eval(product);
  const std::int64_t launches = alone.launches();
  const Array expected = after(product);
  eval(expected);

  const Meter meter(x.device());
  const Array fused = after(matmul(x, w));
  eval(fused);
  EXPECT_EQ(meter.launches(), launches);
  EXPECT_TRUE(stored_bytes(fused) == stored_bytes(expected));
}

TEST_P(Epilogues, BiasAndGelu) {
  for (const DType dtype : {DType::bf16, DType::f32}) {
    if (dtype == DType::f32 && device().info().backend == Backend::opencl) continue;
    const Array bias = whole_numbers(3, {136}, dtype, device(), 2);
    check_epilogue(whole_numbers(1, {150, 24}, dtype, device(), 1),
                   whole_numbers(2, {24, 136}, dtype, device(), 1),
                   [&](Array product) { return gelu(std::move(product) * 0.3 + bias); });
  }
}

TEST_P(Epilogues, OperandsAlongEveryAxisAndACast) {
  const Array by_row = whole_numbers(3, {5, 1}, DType::i8, device());
  const Array by_batch = whole_numbers(4, {2, 1, 1, 1}, DType::f32, device());
  const Array across = matrix_transpose(whole_numbers(5, {3, 7, 5}, DType::f32, device()));
  check_epilogue(whole_numbers(1, {2, 3, 5, 4}, DType::f32, device()),
                 whole_numbers(2, {4, 7}, DType::f32, device()), [&](Array product) {
                   return astype(tril(std::move(product) * by_row - by_batch + across), DType::i16);
                 });
}

TEST_P(Epilogues, AreStoredStraightIntoWhatIsAssigned) {
  for (const DType dtype : {DType::bf16, DType::f32}) {
    if (dtype == DType::bf16 && device().info().backend == Backend::opencl) continue;
    const Array x = whole_numbers(1, {2, 40, 24}, dtype, device(), 2);
    const Array w = whole_numbers(2, {24, 72}, dtype, device(), 2);
    const Array product = matmul(x, w);
    const Doubles plain = doubles(product), rectified = doubles(relu(product));
    const Array whole = whole_numbers(3, {2, 48, 80}, dtype, device());
    const Array part = whole[{Slice{}, Slice{.start = 8}, Slice{.start = 8}}];
    const Doubles margin = doubles(whole[{1, 3}]);
    for (const Array& c : {empty({2, 40, 72}, dtype, device()), part}) {
      const Meter meter(device());
      assign(c, relu(matmul(x, w)));
      EXPECT_EQ(meter.launches(), 1);
      EXPECT_EQ(meter.allocations(), 0);
      EXPECT_EQ(doubles(c), rectified);
      assign(c, matmul(x, w));
      EXPECT_EQ(doubles(c), plain);
    }
    EXPECT_EQ(doubles(whole[{1, 3}]), margin);
  }
}

TEST(EpiloguesOnTheCpu, AnAssignmentIsAsIfItsValueCameFirst) {
  const Device cpu = Device::cpu();
  const Array w = whole_numbers(1, {40, 40}, DType::f64, cpu);
  const Array bias = whole_numbers(2, {3, 5, 1}, DType::f64, cpu);
  const std::function<Array(const Array&)> values[] = {
      [&](const Array& c) { return matmul(c, w); },
      [&](const Array& c) { return matmul(copy(c), w) + bias; },
      [&](const Array& c) { return flip(c) + matmul(w[Slice{.stop = 5}] + bias, w); },
      [&](const Array&) { return relu(matmul(w[Slice{.stop = 5}] + bias, w)) + bias; },
      [&](const Array&) { return reshape(matmul(w[Slice{.stop = 15}], w), {3, 5, 40}) * bias; },
      [&](const Array&) { return matmul(w[Slice{.stop = 5}], w); }};
  const Array store = whole_numbers(3, {5, 3, 80}, DType::f64, cpu);
  const Array swapped = permute_dims(store[{ellipsis, Slice{.stop = 40}}], {1, 0, 2});
  for (const Array& c : {whole_numbers(4, {3, 5, 40}, DType::f64, cpu), swapped,
                         swapped[{Slice{.step = -1}}], flip(swapped)}) {
    for (const auto& value : values) {
      const Doubles expected = doubles(broadcast_to(value(c), c.shape()));
      assign(c, value(c));
      EXPECT_EQ(doubles(c), expected);
    }
  }
  const Array held = relu(matmul(w, w)), c = empty({40, 40}, DType::f64, cpu);
  const Meter meter(cpu);
  assign(c, held, {.is_last_use = true});
  EXPECT_EQ(meter.launches(), 1);
  EXPECT_EQ(doubles(held), doubles(c));
}

TEST(EpiloguesOnTheCpu, ManySmallItemsAreStoredFirst) {
  const Array x = array_of(Doubles(400, 2), DType::f32, Device::cpu(), {100, 2, 2});
  const Meter meter(x.device());
  const Array y = matmul(x, x) + 1;
  EXPECT_EQ(doubles(y), Doubles(400, 9));
  EXPECT_EQ(meter.launches(), 2);
}

TEST(EpiloguesOnTheCpu, AValueAtItsLastUseOverwritesWhatItReads) {
  const Array x = array_of({1, 2, 3, 4}, DType::f32, Device::cpu());
  const Array doubled = x * 2 + 1;
  const Meter meter(x.device());
  assign(x, doubled, {.is_last_use = true});
  EXPECT_EQ(meter.launches(), 1);
  EXPECT_EQ(meter.allocations(), 0);

  // Values that are read after all are as they were, whatever becomes of the target.
  const Array shifted = roll(x, {1}, 0) * 2, widened = astype(x, DType::f64) + 0.1;
  assign(x, shifted, {.is_last_use = true});
  const Array rounded = astype(x, DType::f64) / 3;
  assign(x, rounded, {.is_last_use = true});
  assign(x, 0);
  EXPECT_EQ(doubles(doubled), (Doubles{3, 5, 7, 9}));
  EXPECT_EQ(doubles(shifted), (Doubles{18, 6, 10, 14}));
  EXPECT_EQ(doubles(widened), (Doubles{3.1, 5.1, 7.1, 9.1}));
  EXPECT_EQ(doubles(rounded), (Doubles{6, 2, 10.0 / 3, 14.0 / 3}));
}

TEST(EpiloguesOnTheCpu, AProductThatIsNeededElsewhereIsComputedOnce) {
  const Array x = array_of({1, 2, 3, 4}, DType::f32, Device::cpu(), {2, 2});
  const Array product = matmul(x, x);
  const Meter meter(Device::cpu());
  EXPECT_EQ(doubles(product + 1), (Doubles{8, 11, 16, 23}));
  EXPECT_EQ(doubles(product), (Doubles{7, 10, 15, 22}));
  EXPECT_EQ(meter.launches(), 2);

  const auto symmetric = [](const Array& y) { return y + matrix_transpose(y); };
  const Array both_ways = symmetric(matmul(x, x));
  EXPECT_EQ(doubles(both_ways), (Doubles{14, 25, 25, 44}));
  EXPECT_EQ(meter.launches(), 4);

  const Array held = matmul(x, x) - 7;
  EXPECT_EQ(doubles(held * held), (Doubles{0, 9, 64, 225}));
  EXPECT_EQ(doubles(held), (Doubles{0, 3, 8, 15}));
  EXPECT_EQ(meter.launches(), 6);
}

}  // namespace
}  // namespace warploom::test
