#include "linalg/scaling.hpp"

#include <cmath>

#include "core/dtypes.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/evaluation.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/reductions.hpp"

namespace warploom::linalg {
namespace {

Array largest_parts(const Array& a) {
  return max(is_complex(a.dtype()) ? maximum(abs(real(a)), abs(imag(a))) : abs(a),
             {.axis = {1, 2}});
}

Array times_each(Array x, const Array& factors) {
  const Array spread = for_each_member(factors, x);
  return std::move(x) * spread;
}

}  // namespace

Scaling::Scaling(const Array& a, bool is_mild) : is_finite_(a), root_(a), unit_(a) {
  const int top = needs_f64(a.dtype()) ? 1024 : 128;
  const auto power = [](int exponent) { return std::ldexp(1.0, exponent); };
  Array largest = largest_parts(a);
  is_finite_ = isfinite(largest);
  largest = where(is_finite_ & (largest > 0), largest, 1);
  const Array raising = where(largest < power(-top / 2), power(top / 4), ones_like(largest));
  root_ = is_mild ? where(largest > power(top - 20), power(-10), raising)
                  : where(largest > power(top / 2), power(-top / 4), raising);
  // The gap to the next number is a power of two, and exactly epsilon times the one that is wanted.
  const Array nearer = largest * root_ * root_;
  unit_ = (nextafter(nearer, nearer * 2) - nearer) * power(needs_f64(a.dtype()) ? 52 : 23);
  if (is_mild) unit_ = minimum(unit_, 1);
  eval(is_finite_, root_, unit_);
}

Array Scaling::applied(Array x) const {
  return times_each(times_each(times_each(std::move(x), root_), root_), reciprocal(unit_));
}

Array Scaling::undone(Array x) const {
  const Array inverse = reciprocal(root_);
  return times_each(times_each(times_each(std::move(x), unit_), inverse), inverse);
}

Array Scaling::applied_over(Array x, const Scaling& other) const {
  const Array root = root_ / other.root_;
  x = times_each(times_each(std::move(x), other.unit_), reciprocal(unit_));
  return times_each(times_each(std::move(x), root), root);
}

Array Scaling::cleaned(Array a) const {
  const Array identity = eye(a.shape()[1], a.shape()[2], a.dtype(), a.device());
  const Array is_kept = for_each_member(is_finite_, a);
  return where(is_kept, applied(std::move(a)), identity);
}

Array Scaling::inverse_factors() const {
  return stack({unit_, reciprocal(root_), reciprocal(root_)}, 1);
}

Array Scaling::status() const { return status_where(!is_finite_, Status::not_finite); }

Array Scaling::status(Array later) const {
  return where(is_finite_, std::move(later), static_cast<int>(Status::not_finite));
}

Array for_each_member(const Array& values, const Array& x) {
  Shape shape(x.shape().size(), 1);
  shape[0] = x.shape()[0];
  return reshape(values, shape);
}

}  // namespace warploom::linalg
