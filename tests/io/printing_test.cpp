// What a program that is written by habit needs: lists in, selections, and text out.
#include <sstream>

#include "support/errors.hpp"
#include "warploom/warploom.hpp"

namespace warploom::test {
namespace {

template <class T>
concept IsWritable = requires(T&& x) { std::forward<T>(x) += 1; } ||
                     requires(T&& x) { assign(std::forward<T>(x), 1); };
static_assert(IsWritable<Array> && IsWritable<Selection&> && !IsWritable<Selection>);

TEST(Printing, FollowsTheLayoutOfNumPy) {
  const Device cpu = Device::cpu();
  const Array x = asarray({{1.5, -2.}, {30., 0.1}}, cpu);
  std::ostringstream text;
  text << x << x.shape() << x.dtype() << x.device();
  EXPECT_EQ(text.str(), "[[1.5  -2]\n [ 30 0.1]](2, 2)f64cpu");
  EXPECT_EQ(to_string(x[0] > 0), "[ true false]");
  EXPECT_EQ(to_string(x[{1, 0}]), "30");
  EXPECT_EQ(to_string(zeros({0, 3}, DType::f32, cpu)), "[]");
  EXPECT_EQ(to_string(asarray({1, 2}, {2, 1, 1}, cpu)), "[[[1]]\n\n [[2]]]");
  EXPECT_EQ(to_string(arange(Scalar(1LL << 40), DType::i64, cpu)[Slice{.stop = 2000}]),
            "[   0    1    2 ... 1997 1998 1999]");
  const std::string row = "[1 1 1 ... 1 1 1]";
  const std::string rows = row + "\n " + row + "\n " + row;
  EXPECT_EQ(to_string(ones({1 << 20, 1 << 20}, DType::i8, cpu)),
            "[" + rows + "\n ...\n " + rows + "]");
  EXPECT_EQ(to_string(arange(30, DType::i32, cpu)).find('\n'), 72U);
}

TEST(Selections, TakeByAMaskOrByIndices) {
  const Array x = asarray({{1, 2}, {3, 4}}, Device::cpu());
  EXPECT_EQ(to_string(x[x > 1]), "[2 3 4]");
  auto picked = x[asarray({-1, 0}, x.device())];
  picked += 10;
  EXPECT_EQ(to_string(picked), "[[13 14]\n [11 12]]");
  EXPECT_EQ(to_string(x), "[[1 2]\n [3 4]]");
  EXPECT_ERROR(IndexError, "2", x[asarray({2}, x.device())]);
  // With its type named, a list still stands for a vector.
  EXPECT_EQ(asarray<std::complex<float>>({{1, 2}, {3, 4}}, x.device()).shape(), Shape{2});
}

}  // namespace
}  // namespace warploom::test
