#include "gemm/arguments.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "array/graph/storage.hpp"
#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "runtime/queue.hpp"
#include "warploom/manipulation.hpp"

namespace warploom::product {
namespace {

/// Whether no sum of k products of these integers can leave 32 bits.
bool sums_fit_32_bits(DType a, DType b, Index k) {
  const auto greatest = [](DType dtype) {
    const double values = std::ldexp(1, 8 * static_cast<int>(item_size(dtype)));
    return is_signed_integer(dtype) ? values / 2 : values - 1;
  };
  return greatest(a) * greatest(b) * static_cast<double>(k) <=
         std::numeric_limits<std::int32_t>::max();
}

ProductTypes floating_types(DType a, DType b, DType output) {
  const DType common = result_type(a, b);
  if (needs_f64(output) && !needs_f64(common)) {
    const DType wide = is_complex(common) ? DType::c128 : DType::f64;
    return {wide, wide, wide, output};
  }
  if (is_float8(a) && is_float8(b)) return {a, b, DType::f32, output};
  if (is_float8(common)) return {common, common, DType::f32, output};
  return {common, common, output == common ? common : compute_dtype(common), output};
}

/// The low bits of a sum of products depend only on the operands' low bits, so an integer output
/// needs sums that are as wide as it is, or that cannot wrap.
ProductTypes integer_types(DType a, DType b, DType output, Index k) {
  const DType common = result_type(a, b);
  const bool wraps = is_integer(output) && item_size(output) <= 4;
  const std::size_t width = std::max(item_size(a), item_size(b));
  const bool is_wider = is_floating(output) || item_size(output) > width;
  if (is_wider && width < 4 && (wraps || sums_fit_32_bits(a, b, k))) {
    const DType sums = wraps && item_size(output) == 4 ? output : DType::i32;
    if (width == 1) return {a, b, sums, output};
    return item_size(common) < 4 ? ProductTypes{common, common, sums, output}
                                 : ProductTypes{sums, sums, sums, output};
  }
  const DType computed = compute_dtype(real_dtype(output));
  return {computed, computed, computed, output};
}

}  // namespace

Shape product_shape(std::string_view operation, const Array& a, const Array& b) {
  runtime::require_same_device(operation, a.device(), b.device());
  const Shape &left = a.shape(), &right = b.shape();
  const auto refuse = [&](std::string_view cause) {
    fail("{}: {}: {} and {}", operation, cause, format_shape(left), format_shape(right));
  };
  if (left.empty() || right.empty()) refuse("each operand needs at least one axis");
  if (left.back() != right[right.size() == 1 ? 0 : right.size() - 2])
    refuse("inner dimensions differ");
  if (left.size() == 2 && right.size() == 2) return {left[0], right[1]};

  const auto batch_of = [](const Shape& shape) {
    return Shape(shape.begin(), shape.end() - (shape.size() == 1 ? 1 : 2));
  };
  Shape shape;
  try {
    shape = broadcast_together(operation, batch_of(left), batch_of(right));
  } catch (const ValueError&) {
    refuse("batch dimensions do not broadcast");
  }
  if (left.size() > 1) shape.push_back(left[left.size() - 2]);
  if (right.size() > 1) shape.push_back(right.back());
  return shape;
}

ProductTypes product_types(std::string_view operation, const Array& a, const Array& b,
                           std::optional<DType> wanted) {
  const DType common = result_type(a.dtype(), b.dtype());
  const bool are_float8 = is_float8(common) || (is_float8(a.dtype()) && is_float8(b.dtype()));
  const DType output = wanted.value_or(are_float8 ? DType::f32 : common);
  if (wanted == DType::boolean)
    fail<DTypeError>("{}: the result cannot be bool; compare a numeric one with 0", operation);
  if (output == DType::boolean)
    fail<DTypeError>("{}: both operands are bool; convert one to a numeric dtype", operation);
  const bool are_floating = is_floating(a.dtype()) || is_floating(b.dtype());
  if ((are_floating && !is_floating(output)) || (is_complex(common) && !is_complex(output))) {
    fail<DTypeError>("{}: a product of {} and {} does not fit in {}; convert it with astype",
                     operation, to_string(a.dtype()), to_string(b.dtype()), to_string(output));
  }
  const auto counted = [](DType dtype) { return dtype == DType::boolean ? DType::u8 : dtype; };
  const ProductTypes types =
      are_floating ? floating_types(a.dtype(), b.dtype(), output)
      : wanted     ? integer_types(counted(a.dtype()), counted(b.dtype()), output, a.shape().back())
                   : ProductTypes{common, common, common, common};
  runtime::require_dtype(operation, a.device(), types.a);
  runtime::require_dtype(operation, a.device(), output);
  return types;
}

bool are_same_view(const Array& x, const Array& y) {
  const array::State &left = array::state_of(x), &right = array::state_of(y);
  return left.storage == right.storage && left.offset == right.offset &&
         left.shape == right.shape && left.strides == right.strides;
}

Array converted(Array x, DType dtype) {
  return x.dtype() == dtype ? std::move(x) : astype(std::move(x), dtype);
}

std::pair<Array, Array> converted_operands(const Array& a, const Array& b,
                                           const ProductTypes& types) {
  Array left = converted(a, types.a);
  const bool is_gram =
      a.dtype() != types.a && b.ndim() > 1 && are_same_view(a, matrix_transpose(b));
  Array right = is_gram ? matrix_transpose(left) : converted(b, types.b);
  return {std::move(left), std::move(right)};
}

}  // namespace warploom::product
