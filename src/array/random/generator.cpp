#include <mutex>

#include "array/cpu/random.hpp"
#include "array/graph/captures.hpp"
#include "array/random/draws.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "runtime/queue.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/random.hpp"

namespace warploom::random {
namespace {

using array::generator_blocks;

constexpr std::uint64_t first_generator_stream = std::uint64_t{1} << 63;

constexpr array::Operation part_operation(std::string_view name,
                                          array::BlockFunction (*on_cpu)(DType)) {
  return {
      .name = name, .on_cpu = on_cpu, .header = "array/kernels/generator.h", .shares_work = true};
}

template <auto Pair>
array::BlockFunction real_block(DType type) {
  return (generator_blocks().*Pair)[type == DType::f64 ? 1 : 0];
}

constexpr auto draw_bits =
    part_operation("draw_bits", [](DType) { return generator_blocks().bits; });
constexpr auto draw_below =
    part_operation("draw_below", [](DType) { return generator_blocks().below; });
constexpr auto draw_uniform =
    part_operation("draw_uniform", real_block<&array::GeneratorBlocks::uniform>);
constexpr auto draw_normal =
    part_operation("draw_normal", real_block<&array::GeneratorBlocks::normal>);
constexpr auto draw_exponential =
    part_operation("draw_exponential", real_block<&array::GeneratorBlocks::exponential>);
constexpr array::Operation draw_gamma{.name = "draw_gamma",
                                      .on_cpu = real_block<&array::GeneratorBlocks::gamma>,
                                      .header = draw_bits.header,
                                      .heavy = true};

}  // namespace

/// A replay cannot count on the host. So from the first draw that is captured, the count goes on in
/// an array, and the draws are those that they would have been without the capture.
struct Generator::State {
  State(std::uint64_t key, const Device& on, std::uint64_t taken)
      : seed(key),
        device(on),
        host_draws(taken),
        device_draws(asarray<std::uint64_t>({0}, {}, on)) {}

  /// Checks a draw, and then takes its stream.
  Origin next(std::string_view name, const Shape& shape, DType dtype, bool floating) {
    check_draw(name, shape, dtype, device, floating);
    const std::scoped_lock lock(mutex);
    counts_on_device |= array::capture_id(device) != 0;
    if (!counts_on_device) return {0, first_generator_stream + host_draws++, seed};
    Array stream = device_draws + (first_generator_stream + host_draws);
    device_draws += 1;
    return {0, std::move(stream), seed};
  }

  const std::uint64_t seed;
  const Device device;
  std::mutex mutex;
  std::uint64_t host_draws;
  const Array device_draws;
  bool counts_on_device = false;
};

Generator default_rng(std::uint64_t seed, const Device& device, std::uint64_t draws) {
  return Generator(std::make_shared<Generator::State>(seed, device, draws));
}

Array Generator::random(const Shape& shape, DType dtype) {
  return narrow_uniform(draw(draw_uniform, state_->next("random", shape, dtype, true), shape,
                             compute_dtype(dtype), device()),
                        dtype);
}

Array Generator::standard_normal(const Shape& shape, DType dtype) {
  return draw(draw_normal, state_->next("standard_normal", shape, dtype, true), shape, dtype,
              device());
}

Array Generator::standard_exponential(const Shape& shape, DType dtype) {
  return draw(draw_exponential, state_->next("standard_exponential", shape, dtype, true), shape,
              dtype, device());
}

Array Generator::standard_gamma(Operand a, const Shape& shape, DType dtype) {
  constexpr std::string_view name = "standard_gamma";
  if (is_complex(a.is_array() ? a.array().dtype() : a.scalar().dtype())) {
    fail<DTypeError>("{}: the parameter must be real, not complex", name);
  }
  if (a.is_array()) {
    runtime::require_same_device(name, device(), a.array().device());
    if (broadcast_together(name, a.array().shape(), shape) != shape) {
      fail("{}: a parameter of shape {} does not fit the shape {}", name,
           format_shape(a.array().shape()), format_shape(shape));
    }
  } else if (a.scalar().real() < 0) {
    fail("{}: the parameter must be at least 0, not {}", name, a.scalar().real());
  }
  return draw(draw_gamma, state_->next(name, shape, dtype, true), shape, dtype, device(),
              std::move(a));
}

Array Generator::integers(Scalar low, Scalar high, const Shape& shape, DType dtype) {
  check_draw("integers", shape, dtype, device(), false);
  const std::uint64_t range = checked_range(low, high, dtype);
  Array steps = range == 0 ? bits(shape, DType::u64)
                           : draw(range >> 32 == 0 ? draw_below : below_operation,
                                  state_->next("integers", shape, dtype, false), shape, DType::u64,
                                  device(), range);
  return astype(std::move(steps) + static_cast<std::uint64_t>(low.integer()), dtype);
}

Array Generator::bits(const Shape& shape, DType dtype) {
  return astype(
      draw(draw_bits, state_->next("bits", shape, dtype, false), shape, DType::u64, device()),
      dtype);
}

Array Generator::permutation(std::int64_t n) {
  if (n < 0) fail("permutation: the length must be at least 0, not {}", n);
  return argsort(bits({n}, DType::u64));
}

const Device& Generator::device() const noexcept { return state_->device; }

std::uint64_t Generator::seed() const noexcept { return state_->seed; }

std::uint64_t Generator::draws() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->host_draws +
         (state_->counts_on_device ? state_->device_draws.item<std::uint64_t>() : 0);
}

}  // namespace warploom::random
