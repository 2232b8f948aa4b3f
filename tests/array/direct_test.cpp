// The CPU's programs that go without the interpreter, against it and against plain loops. Every
// other element of an array is no contiguous run, so the interpreter takes that.

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>

#include "core/dtypes.hpp"
#include "core/integer.hpp"
#include "helpers.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/summaries.hpp"

namespace warploom::test {
namespace {

/// The same values in every other element of a new array.
Array spaced_out(const Array& x) {
  Shape shape = x.shape();
  shape.push_back(2);
  const Array spaced = empty(shape, x.dtype(), x.device())[{ellipsis, 0}];
  assign(spaced, x);
  return spaced;
}

Array random_bytes(unsigned seed, Index count, DType dtype) {
  std::mt19937_64 bits(seed);
  std::vector<std::uint64_t> words(ceil_div(count * static_cast<Index>(item_size(dtype)), 8));
  std::ranges::generate(words, bits);
  return asarray(words.data(), count, dtype, {count}, Device::cpu());
}

constexpr DType integer_dtypes[] = {DType::i8,  DType::u8,  DType::i16, DType::u16,
                                    DType::i32, DType::u32, DType::i64, DType::u64};

TEST(DirectChains, HaveTheBitsOfTheInterpreter) {
  using Expression = std::function<Array(const Array&, const Array&)>;
  const Expression expressions[] = {
      [](const Array& x, const Array& y) { return (x + y) * abs(x) - 3; },
      [](const Array& x, const Array& y) { return clip(x, 5, 100) + y[0]; },
      [](const Array& x, const Array& y) { return where((x != 7) & !(x > y), x, -y); },
      [](const Array& x, const Array& y) { return (x + y < x) | (y == 0); },
      [](const Array& x, const Array& y) { return (x >> 3) ^ (y << 2) ^ (x >> (y & 63)); },
      [](const Array& x, const Array& y) { return floor_divide(x, y & 15) + x % y; },
      [](const Array& x, const Array& y) { return x / (y | 1); },
      // The sum is wanted both wrapped and whole.
      [](const Array& x, const Array& y) {
        const DType wide = is_signed_integer(x.dtype()) ? DType::i32 : DType::u32;
        return astype(x + y, wide) == astype(x, wide) + astype(y, wide);
      },
  };
  for (const DType dtype : integer_dtypes) {
    for (const Index count : {1, 15, 16, 4099, 20000}) {
      const Array x = random_bytes(1, count, dtype), y = random_bytes(2, count, dtype);
      for (const Expression& expression : expressions) {
        ASSERT_EQ(stored_bytes(expression(x, y)),
                  stored_bytes(expression(spaced_out(x), spaced_out(y))))
            << to_string(dtype) << " " << count << " " << &expression - expressions;
      }
    }
  }
}

TEST(DirectChains, DivisionByOneNumberIsExact) {
  for (const DType dtype : integer_dtypes) {
    const int bits = 8 * static_cast<int>(item_size(dtype)) - (is_signed_integer(dtype) ? 1 : 0);
    const std::uint64_t most = ~std::uint64_t{0} >> (64 - bits);
    const Array x = random_bytes(3, 1024, dtype);
    assign(x[0], most);
    assign(x[1], ~x[0]);
    for (const std::uint64_t divisor : {most, most - 1, most / 2, most / 2 + 1, most / 2 + 2,
                                        most / 3, 2UL, 3UL, 7UL, 64UL, 101UL}) {
      const Integers quotients = integers(floor_divide(x, divisor)), rests = integers(x % divisor);
      const Integers values = integers(x);
      for (std::size_t i = 0; i < values.size(); ++i) {
        const auto wide = [&](Index n) {
          return is_signed_integer(dtype) ? __int128_t{n} : static_cast<std::uint64_t>(n);
        };
        ASSERT_TRUE(wide(quotients[i]) * divisor + wide(rests[i]) == wide(values[i]) &&
                    static_cast<std::uint64_t>(rests[i]) < divisor)
            << to_string(dtype) << " " << values[i] << " " << divisor;
      }
    }
  }
}

TEST(DirectChains, WriteNothingPastTheirTarget) {
  const Array x = whole_numbers(1, {40}, DType::f32, Device::cpu());
  Doubles wanted = doubles(x);
  x[Slice{.start = 2, .stop = 21}] += 100;
  for (int i = 2; i < 21; ++i) wanted[i] += 100;
  EXPECT_EQ(doubles(x), wanted);
}

TEST(DirectFolds, AgreeWithTheInterpreter) {
  using Reduction = std::function<Array(const Array&, int)>;
  const Reduction of_all[] = {
      [](const Array& x, int axis) { return sum(x, {.axis = axis}); },
      [](const Array& x, int axis) { return mean(x, {.axis = axis}); },
      [](const Array& x, int axis) { return count_nonzero(x, {.axis = axis}); },
      [](const Array& x, int axis) { return any(x, {.axis = axis}); },
      [](const Array& x, int axis) { return all(x, {.axis = axis}); },
      // These need an order.
      [](const Array& x, int axis) { return min(x, {.axis = axis}); },
      [](const Array& x, int axis) { return max(x, {.axis = axis}); },
      [](const Array& x, int axis) { return argmin(x, {.axis = axis}); },
      [](const Array& x, int axis) { return argmax(x, {.axis = axis}); },
  };
  for (const DTypeInfo& row : dtype_table) {
    if (is_narrow_float(row.dtype)) continue;
    for (const Shape& shape : {Shape{3, 2}, {9, 31}, {130, 67}, {1, 33001}, {2, 1100}, {9001, 3}}) {
      const Array whole = whole_numbers(4, shape, DType::i32, Device::cpu(), 120);
      const Array x = astype(whole, row.dtype);
      if (row.is_complex()) assign(x, x * std::complex(1.0, 2.0));
      const Array spaced = spaced_out(x);
      eval(x);
      for (const Reduction& reduce : std::span(of_all).first(row.is_complex() ? 5 : 9)) {
        for (const int axis : {0, 1}) {
          ASSERT_EQ(stored_bytes(reduce(x, axis)), stored_bytes(reduce(spaced, axis)))
              << row.name << " " << shape[1] << " " << axis << " " << &reduce - of_all;
        }
      }
    }
  }
}

TEST(DirectFolds, FindOneElementWhereverItLies) {
  const double nan = std::nan("");
  for (const Index length : {7, 45, 8193, 300000}) {
    for (const Index place : {Index{0}, length / 3, length - 2}) {
      const Array x = zeros({length}, DType::f32, Device::cpu());
      assign(x[Slice{.start = place, .stop = length, .step = length - 1 - place}], 5);
      EXPECT_EQ(argmax(x).item<Index>(), place);
      EXPECT_EQ(sum(x).item<double>(), 10);
      assign(x[place], nan);
      EXPECT_EQ(argmin(x).item<Index>(), place);
      EXPECT_TRUE(std::isnan(max(x).item<double>()) && std::isnan(min(x).item<double>()));
      EXPECT_EQ(nanmax(x).item<double>(), 5);
      assign(x, nan);
      EXPECT_TRUE(std::isnan(nanmin(x).item<double>()));
      assign(x[place], infinity);
      EXPECT_EQ(nanmin(x).item<double>(), infinity);
    }
  }
}

TEST(DirectFolds, NarrowTotalsDoNotOverflow) {
  constexpr Index count = 1 << 17;
  for (const auto& [dtype, value] :
       {std::pair{DType::u8, 255}, {DType::u16, 65535}, {DType::i16, -32768}}) {
    const Array x = full({count}, value, dtype, Device::cpu());
    eval(x);
    EXPECT_EQ(sum(x).item<Index>(), count * value);
    EXPECT_EQ(count_nonzero(x).item<Index>(), count);
    EXPECT_EQ(sum(reshape(x, {-1, 64}), {.axis = 0})[63].item<Index>(), count / 64 * value);
  }
}

TEST(DirectMoves, AgreeWithTheInterpreter) {
  using Move = std::function<Array(const Array&, const Array&)>;
  const Move moves[] = {
      [](const Array& x, const Array&) { return roll(x, {3, -2}, {0, 1}); },
      [](const Array& x, const Array&) { return stack({x, flip(x), zeros_like(x)}, -1); },
      [](const Array& x, const Array&) { return pad(x, {{1, 2}, {3, 0}}, {.constant_value = 7}); },
      [](const Array& x, const Array&) { return copy(flip(concat({x, x[Slice{.step = 2}]}))); },
      [](const Array& x, const Array&) { return tile(x, {2, 3}); },
      [](const Array& x, const Array& i) { return take(x, i[{ellipsis, 0}], 0); },
      [](const Array& x, const Array& i) { return take(x, i[0], 1); },
      [](const Array& x, const Array& i) { return take_along_axis(x, i, 1); },
      [](const Array& x, const Array& i) { return concat({take(x, i[{ellipsis, 0}], 0), x}); },
  };
  for (const DType dtype : {DType::i8, DType::f16, DType::f32, DType::i64, DType::c128}) {
    for (const Shape& shape : {Shape{5, 5}, {700, 6}, {60, 11}, {5, 4500}}) {
      const Array x = whole_numbers(5, shape, dtype, Device::cpu());
      const Array indices = whole_numbers(6, shape, DType::i64, Device::cpu(), 4);
      for (const Move& move : moves) {
        // A conversion leaves the program to the interpreter.
        const DType other = dtype == DType::c128 ? DType::c64 : DType::f64;
        ASSERT_EQ(move(x, indices).to_vector<std::complex<double>>(),
                  astype(move(x, indices), other).to_vector<std::complex<double>>())
            << to_string(dtype) << " " << shape[1] << " " << &move - moves;
      }
    }
  }
}

TEST(ChunkPlans, ServeOtherArraysAndNumbers) {
  for (const int shift : {0, 1, 2}) {
    // The last chunk of rows is shorter than the others.
    const Array whole = whole_numbers(shift, {902, 100}, DType::f64, Device::cpu());
    const Array x = whole[Slice{.start = shift, .stop = 900 + shift}];
    const Doubles got = doubles((x + shift) - max(x * (shift + 1), {.axis = 1, .keepdims = true}));
    const Doubles values = doubles(x);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto row = values.begin() + i / 100 * 100;
      ASSERT_EQ(got[i], values[i] + shift - *std::max_element(row, row + 100) * (shift + 1)) << i;
    }
  }
}

}  // namespace
}  // namespace warploom::test
