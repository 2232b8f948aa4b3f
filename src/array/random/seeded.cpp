// The functions that take a seed.
#include "array/cpu/random.hpp"
#include "array/random/draws.hpp"
#include "core/fail.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/random.hpp"

namespace warploom::random {
namespace {

using array::Operation;
using array::random_blocks;

constexpr std::string_view random_header = "array/kernels/random.h";

constexpr Operation bits_operation{"random_bits", [](DType) { return random_blocks().bits; },
                                   random_header};
constexpr Operation uniform_operation{"random_uniform",
                                      [](DType type) {
                                        return type == DType::f32 ? random_blocks().uniform_f32
                                                                  : random_blocks().uniform_f64;
                                      },
                                      random_header};
constexpr Operation normal_operation{"random_normal",
                                     [](DType type) {
                                       return type == DType::f32 ? random_blocks().normal_f32
                                                                 : random_blocks().normal_f64;
                                     },
                                     random_header};

Origin origin_of(Seed seed) {
  if (seed.offset >> 62 != 0) fail("random: the offset {} is not below 2^62", seed.offset);
  return {seed.offset, seed.stream, seed.value};
}

}  // namespace

constinit const Operation below_operation{
    "random_below", [](DType) { return random_blocks().below; }, random_header};

Array uniform(Seed seed, const Shape& shape, DType dtype, const Device& device) {
  check_draw("uniform", shape, dtype, device, true);
  return narrow_uniform(
      draw(uniform_operation, origin_of(seed), shape, compute_dtype(dtype), device), dtype);
}

Array normal(Seed seed, const Shape& shape, DType dtype, const Device& device) {
  check_draw("normal", shape, dtype, device, true);
  return draw(normal_operation, origin_of(seed), shape, dtype, device);
}

Array integers(Seed seed, Scalar low, Scalar high, const Shape& shape, DType dtype,
               const Device& device) {
  check_draw("integers", shape, dtype, device, false);
  const std::uint64_t range = checked_range(low, high, dtype);
  Array steps = range == 0
                    ? draw(bits_operation, origin_of(seed), shape, DType::u64, device)
                    : draw(below_operation, origin_of(seed), shape, DType::u64, device, range);
  return astype(std::move(steps) + static_cast<std::uint64_t>(low.integer()), dtype);
}

Array bits(Seed seed, const Shape& shape, DType dtype, const Device& device) {
  check_draw("bits", shape, dtype, device, false);
  return astype(draw(bits_operation, origin_of(seed), shape, DType::u64, device), dtype);
}

}  // namespace warploom::random
