#pragma once

#include <optional>

#include "array/operation.hpp"

// What the seeded functions and the generator share.

namespace warploom::random {

/// The counter and the key of an array's first element.
struct Origin {
  std::uint64_t offset;
  Operand stream;
  std::uint64_t seed;
};

/// An operation of the position, the stream, the seed and perhaps a parameter, which is converted
/// to the dtype that the operation works in.
Array draw(const array::Operation& operation, Origin origin, const Shape& shape, DType dtype,
           const Device& device, std::optional<Operand> parameter = {});

/// Throws unless the device can hold such an array, of a real floating or else an integer dtype.
void check_draw(std::string_view name, const Shape& shape, DType dtype, const Device& device,
                bool floating);

/// Values in [0, 1) of the compute dtype as `dtype`, still below 1.
Array narrow_uniform(Array values, DType dtype);

/// How many integers lie from `low` up to `high`; 0 for 2^64. Throws unless `dtype` holds them all.
std::uint64_t checked_range(Scalar low, Scalar high, DType dtype);

/// Uniform on the u64 below a range, from a whole block each.
extern const array::Operation below_operation;

}  // namespace warploom::random
