#include <algorithm>
#include <cmath>

#include "helpers.hpp"
#include "warploom/random.hpp"
#include "warploom/recording.hpp"

namespace warploom::test {
namespace {

WARPLOOM_SUITE_ON(GeneratorBits, "opencl", "opencl_no_f64", "cuda");
WARPLOOM_SUITE_ON(GeneratorDraws, "cpu", "opencl", "cuda");

TEST_P(GeneratorBits, AreThoseOfTheCpu) {
  const auto draw = [&](const Device& on) {
    random::Generator rng = random::default_rng(0x123456789abcdef, on);
    const Shape shape{20001};
    std::vector<float> shapes{0, 1e-30F, 1e-3F, 0.5, 1, 2.5, 30, 1e4F, 1e30F, -1, INFINITY, NAN};
    for (std::size_t i = 0; std::ssize(shapes) < shape[0]; ++i) shapes.push_back(shapes[i]);
    std::vector<Array> arrays{rng.integers(-3, 1000, shape, DType::i32),
                              rng.bits(shape, DType::u64), rng.random(shape, DType::f16)};
    std::vector<Array> gammas;
    for (const DType dtype : {DType::f32, DType::f64}) {
      if (!supports(dtype)) continue;
      arrays.push_back(rng.random(shape, dtype));
      arrays.push_back(rng.standard_normal(shape, dtype));
      arrays.push_back(rng.standard_exponential(shape, dtype));
      gammas.push_back(rng.standard_gamma(asarray(shapes, on), shape, dtype));
    }
    eval(arrays);
    eval(gammas);
    arrays.insert(arrays.end(), gammas.begin(), gammas.end());
    return arrays;
  };
  const std::vector<Array> expected = draw(Device::cpu());
  const std::vector<Array> got = draw(device());
  for (std::size_t i = 0; i < got.size(); ++i)
    EXPECT_TRUE(stored_bytes(got[i]) == stored_bytes(expected[i])) << i;
}

// Neighbours share a block only where a pack is aligned, so each way of reading must agree.
TEST_P(GeneratorDraws, AreTheSameThroughAnyView) {
  const auto draw = [](const Device& on) {
    return random::default_rng(3, on).standard_normal({40, 36}, DType::f32);
  };
  const std::function<Array(Array)> readers[] = {
      [](const Array& x) { return copy(x[{Slice{.start = 1}, Slice{.start = 3, .stop = 35}}]); },
      [](const Array& x) { return copy(x[{Slice{.step = -1}, Slice{.start = 4}}]); },
      [](Array x) { return max(std::move(x), {.axis = 0}); },
      [](Array x) { return max(std::move(x), {.axis = 1}); },
      [](const Array& x) { return argmax(x[{Slice{}, Slice{.stop = 33}}], {.axis = 1}); }};
  const Array stored = draw(Device::cpu());
  eval(stored);
  for (const auto& read : readers) {
    const std::int64_t launches = device().counters().launches;
    const Doubles fused = doubles(read(draw(device())));
    EXPECT_EQ(device().counters().launches, launches + 1);
    EXPECT_EQ(fused, doubles(read(stored)));
  }
}

TEST_P(GeneratorDraws, InARecordingAreThoseOfALoop) {
  const auto walk = [&](bool is_recorded) {
    random::Generator rng = random::default_rng(5, device());
    const Array x = rng.random({64}, DType::f32);
    const auto step = [&] { x += rng.random({64}, DType::f32) - rng.random({64}, DType::f32); };
    if (is_recorded) {
      const Recording loop = record(step, device());
      loop.run(2);
      step();
      loop.run();
    } else {
      for (int i = 0; i < 5; ++i) step();
    }
    EXPECT_EQ(rng.draws(), 11U);
    return doubles(x);
  };
  EXPECT_EQ(walk(true), walk(false));
}

TEST(GeneratorOnTheCpu, UsesEveryWordOfABlockAndGoesOnFromItsCount) {
  const Device cpu = Device::cpu();
  random::Generator rng = random::default_rng(7, cpu);
  const auto words = rng.bits({4}, DType::u64).to_vector<std::uint64_t>();
  const auto seeded = random::bits({7, 1ULL << 63}, {2}, DType::u64, cpu);
  EXPECT_EQ(seeded.to_vector<std::uint64_t>(), (std::vector{words[0], words[2]}));
  const auto parts = random::default_rng(7, cpu).random({4}, DType::f32).to_vector<double>();
  for (int i = 0; i < 4; ++i)
    EXPECT_EQ(parts[i] * 0x1p24, static_cast<std::uint32_t>(words[i / 2] >> 32 * (i % 2)) >> 8);

  EXPECT_ERROR(ValueError, "at least 0, not -1", rng.standard_gamma(-1, {}, DType::f32));
  EXPECT_ERROR(ValueError, "does not fit", rng.standard_gamma(seeded, {}, DType::f32));
  EXPECT_ERROR(ValueError, "is empty", rng.integers(2, 2, {}, DType::i32));
  EXPECT_ERROR(DTypeError, "real and floating", rng.random({}, DType::i32));
  EXPECT_EQ(doubles(rng.permutation(50)), doubles(random::default_rng(7, cpu, 1).permutation(50)));
}

}  // namespace
}  // namespace warploom::test
