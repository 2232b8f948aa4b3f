#include "warploom/contraction.hpp"

#include <algorithm>
#include <numeric>

#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "gemm/arguments.hpp"
#include "runtime/queue.hpp"
#include "warploom/gemm.hpp"
#include "warploom/manipulation.hpp"

namespace warploom {
namespace {

/// An operand of tensordot, with its axes parted into those summed over and those kept.
struct Contracted {
  std::vector<int> summed, kept;
  Shape summed_shape, kept_shape;

  Contracted(const Array& x, const std::vector<int>& axes) {
    for (const int given : axes) {
      const int axis = normalize_axis("tensordot", given, x.ndim());
      if (std::ranges::count(summed, axis) != 0) fail("tensordot: axis {} is repeated", given);
      summed.push_back(axis);
      summed_shape.push_back(x.shape()[axis]);
    }
    for (int axis = 0; axis < x.ndim(); ++axis) {
      if (std::ranges::count(summed, axis) != 0) continue;
      kept.push_back(axis);
      kept_shape.push_back(x.shape()[axis]);
    }
  }

  /// x with the summed axes last.
  Array arranged(const Array& x) const {
    std::vector<int> order = kept;
    order.insert(order.end(), summed.begin(), summed.end());
    return permute_dims(x, order);
  }

  Shape matrix_shape() const { return {element_count(kept_shape), element_count(summed_shape)}; }
};

}  // namespace

Array vecdot(const Array& a, const Array& b, int axis) {
  runtime::require_same_device("vecdot", a.device(), b.device());
  const int from_end = axis < 0 ? axis : axis - std::max(a.ndim(), b.ndim());
  if (from_end >= 0 || -from_end > std::min(a.ndim(), b.ndim())) {
    fail("vecdot: axis {} is not in both {} and {}", axis, format_shape(a.shape()),
         format_shape(b.shape()));
  }
  if (a.shape().end()[from_end] != b.shape().end()[from_end]) {
    fail("vecdot: {} and {} differ along axis {}", format_shape(a.shape()), format_shape(b.shape()),
         axis);
  }
  Shape shape = broadcast_together("vecdot", a.shape(), b.shape());
  shape.erase(shape.end() + from_end);
  const Array rows = expand_dims(moveaxis(a, from_end, -1), -2);
  const Array columns = expand_dims(moveaxis(b, from_end, -1), -1);
  return reshape(matmul(is_complex(a.dtype()) ? conj(rows) : rows, columns), shape);
}

Array tensordot(const Array& a, const Array& b, int count) {
  if (count < 0 || count > std::min(a.ndim(), b.ndim())) {
    fail("tensordot: cannot sum over {} axes of {} and {}", count, format_shape(a.shape()),
         format_shape(b.shape()));
  }
  std::vector<int> a_axes(count), b_axes(count);
  std::iota(a_axes.begin(), a_axes.end(), a.ndim() - count);
  std::iota(b_axes.begin(), b_axes.end(), 0);
  return tensordot(a, b, a_axes, b_axes);
}

Array tensordot(const Array& a, const Array& b, const std::vector<int>& a_axes,
                const std::vector<int>& b_axes) {
  runtime::require_same_device("tensordot", a.device(), b.device());
  const Contracted left(a, a_axes), right(b, b_axes);
  if (left.summed_shape != right.summed_shape) {
    fail("tensordot: the summed axes differ: {} and {}", format_shape(left.summed_shape),
         format_shape(right.summed_shape));
  }
  Shape shape = left.kept_shape;
  shape.insert(shape.end(), right.kept_shape.begin(), right.kept_shape.end());
  const Array x = left.arranged(a), y = right.arranged(b);
  const Array rows = reshape(x, left.matrix_shape());
  const Array columns = product::are_same_view(x, y) ? rows : reshape(y, right.matrix_shape());
  return reshape(matmul(rows, matrix_transpose(columns)), shape);
}

}  // namespace warploom
