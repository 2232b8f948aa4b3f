#include <algorithm>

#include "core/fail.hpp"
#include "core/shapes.hpp"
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
  broadcast_together("cross", a.shape(), b.shape());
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
