#pragma once

#include <cstdint>
#include <memory>

#include "warploom/array.hpp"
#include "warploom/operand.hpp"
#include "warploom/scalar.hpp"

// Counter-based random numbers (Philox4x32-10). They are lazy, and fuse. An element depends only on
// the seed and its row-major index, and has the same bits on every device.

namespace warploom::random {

/// Names a sequence. The streams of one value are independent of each other.
struct Seed {
  Seed(std::uint64_t seed_value, std::uint64_t seed_stream = 0,
       std::uint64_t first_index = 0) noexcept
      : value(seed_value), stream(seed_stream), offset(first_index) {}

  std::uint64_t value;
  std::uint64_t stream;
  /// Added to each element's index, to make a part of a larger array. It must be below 2^62.
  std::uint64_t offset;
};

/// Uniform on [0, 1), in a real floating dtype.
WARPLOOM_API Array uniform(Seed seed, const Shape& shape, DType dtype, const Device& device);

/// Normal with mean 0 and variance 1, in a real floating dtype.
WARPLOOM_API Array normal(Seed seed, const Shape& shape, DType dtype, const Device& device);

/// Uniform on the integers from `low` up to but not including `high`, in an integer dtype.
WARPLOOM_API Array integers(Seed seed, Scalar low, Scalar high, const Shape& shape, DType dtype,
                            const Device& device);

/// Uniform on every value of an integer dtype.
WARPLOOM_API Array bits(Seed seed, const Shape& shape, DType dtype, const Device& device);

/// A source of random arrays on one device, made by `default_rng`. Each call takes the next stream
/// of the seed, whatever its shape. In a recording, each run draws afresh. Copies of the handle
/// share their state, and threads may share one.
class WARPLOOM_API Generator {
 public:
  /// Uniform on [0, 1), in a real floating dtype.
  Array random(const Shape& shape, DType dtype);
  /// Normal with mean 0 and variance 1.
  Array standard_normal(const Shape& shape, DType dtype);
  /// Exponential with mean 1.
  Array standard_exponential(const Shape& shape, DType dtype);
  /// Gamma with scale 1 and the shape parameter `a`, which broadcasts to `shape`. A negative number
  /// throws ValueError, and a negative element gives NaN.
  Array standard_gamma(Operand a, const Shape& shape, DType dtype);
  /// Uniform on the integers from `low` up to but not including `high`, in an integer dtype.
  Array integers(Scalar low, Scalar high, const Shape& shape, DType dtype);
  /// Uniform on every value of an integer dtype.
  Array bits(const Shape& shape, DType dtype);
  /// 0 to n - 1 in a random order, as i64.
  Array permutation(std::int64_t n);

  const Device& device() const noexcept;
  std::uint64_t seed() const noexcept;
  /// The streams taken so far. Once a draw has been recorded, this waits for the device.
  std::uint64_t draws() const;

 private:
  struct State;
  friend Generator default_rng(std::uint64_t seed, const Device& device, std::uint64_t draws);
  explicit Generator(std::shared_ptr<State> state) noexcept : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

/// A generator that goes on as one with this seed would after `draws` draws. Its numbers are
/// independent of those of the functions above, for their streams below 2^63.
WARPLOOM_API Generator default_rng(std::uint64_t seed, const Device& device = Device::best(),
                                   std::uint64_t draws = 0);

}  // namespace warploom::random
