#include <algorithm>

#include "array/operations/promotion.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "linalg/operands.hpp"
#include "linalg/small/methods.hpp"
#include "runtime/queue.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/linalg.hpp"

namespace warploom::linalg {

Array cross(const Array& a, const Array& b, int axis) {
  const int ndim = std::max(a.ndim(), b.ndim());
  const int from_end = normalize_axis("cross", axis, ndim) - ndim;
  for (const Array* x : {&a, &b}) {
    if (x->ndim() >= -from_end && x->shape()[x->ndim() + from_end] == 3) continue;
    fail("cross: needs 3 elements along axis {}, but the shapes are {} and {}", axis,
         format_shape(a.shape()), format_shape(b.shape()));
  }
  runtime::require_same_device("cross", a.device(), b.device());
  const Shape shape = broadcast_together("cross", a.shape(), b.shape());
  const DType dtype = array::promote(a.dtype(), b.dtype(), a.device());
  const Index count = element_count(shape) / 3;
  // The CPU's element-wise loops would run along the axis of 3.
  if (runtime::queue_of(a.device()).is_cpu() && from_end == -1 && count > 0 &&
      dtype == working_dtype(dtype, a.device())) {
    const auto rows = [&](const Array& x) {
      return reshape(broadcast_to(in_dtype(x, dtype), shape), {count, 1, 3});
    };
    return reshape(small::cross(rows(a), rows(b)), shape);
  }
  const auto ahead = [&](const Array& x, int steps) { return roll(x, {-steps}, from_end); };
  return ahead(a, 1) * ahead(b, 2) - ahead(a, 2) * ahead(b, 1);
}

Array outer(const Array& a, const Array& b) {
  if (a.ndim() != 1 || b.ndim() != 1) {
    fail("outer: needs two vectors, but the shapes are {} and {}; reshape them first",
         format_shape(a.shape()), format_shape(b.shape()));
  }
  return expand_dims(a, 1) * b;
}

}  // namespace warploom::linalg
