#include "array/random/draws.hpp"

#include "array/operations/promotion.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "runtime/queue.hpp"
#include "warploom/elementwise.hpp"

namespace warploom::random {

Array draw(const array::Operation& operation, Origin origin, const Shape& shape, DType dtype,
           const Device& device, std::optional<Operand> parameter) {
  const std::size_t count = parameter ? 4 : 3;
  array::Argument arguments[] = {{origin.offset, DType::u64, array::Argument::Kind::position},
                                 {std::move(origin.stream), DType::u64},
                                 {origin.seed, DType::u64},
                                 {std::move(parameter).value_or(0), compute_dtype(dtype)}};
  return array::make_operation(operation, dtype, std::span(arguments, count), shape, dtype, device);
}

void check_draw(std::string_view name, const Shape& shape, DType dtype, const Device& device,
                bool floating) {
  if (floating ? !is_real_floating(dtype) : !is_integer(dtype)) {
    fail<DTypeError>("{}: the dtype must be {}, not {}", name,
                     floating ? "real and floating" : "an integer one", to_string(dtype));
  }
  runtime::require_dtype(name, device, dtype);
  checked_bytes(name, shape, dtype);
}

Array narrow_uniform(Array values, DType dtype) {
  if (!is_narrow_float(dtype)) return values;
  // Rounding could reach 1, so the bits that do not fit are cut off.
  const double steps = 2 << dtype_info(dtype).fraction_bits;
  return astype(floor(std::move(values) * steps) * (1 / steps), dtype);
}

std::uint64_t checked_range(Scalar low, Scalar high, DType dtype) {
  if (!is_integer(low.dtype()) || !is_integer(high.dtype())) {
    fail<DTypeError>("integers: the bounds must be integers");
  }
  const auto first = static_cast<std::uint64_t>(low.integer());
  const auto end = static_cast<std::uint64_t>(high.integer());
  const bool same_sign = (low.real() < 0) == (high.real() < 0);
  if (same_sign ? first >= end : high.real() < 0) {
    fail("integers: the range from {} up to {} is empty", low.real(), high.real());
  }
  array::require_in_range("integers", low, dtype);
  array::require_in_range(
      "integers", high.real() <= 0 ? Scalar(static_cast<Index>(end - 1)) : Scalar(end - 1), dtype);
  return end - first;
}

}  // namespace warploom::random
