#pragma once

#include "linalg/failures.hpp"

// The guards around work that is written in array operations. The kernels of small/ have their own.

namespace warploom::linalg {

/// A power of two for each member of (count, rows, columns), from its largest part.
class Scaling {
 public:
  /// Takes that part to [1, 2].
  static Scaling to_one(const Array& a) { return {a, false}; }
  /// Takes it there only from below. Near overflow it makes room for growth by 2^20.
  static Scaling mild(const Array& a) { return {a, true}; }

  // x is (count, ...), and the results are pending.
  Array applied(Array x) const;
  Array undone(Array x) const;
  /// `applied` and `other.undone`, without overflow between them.
  Array applied_over(Array x, const Scaling& other) const;
  /// `applied`, with the identity for a member that is not finite.
  Array cleaned(Array a) const;
  /// (count, 3): numbers whose product `undone` multiplies by.
  Array inverse_factors() const;

  /// `not_finite` or `done`.
  Array status() const;
  /// The same, but a finite member has the status that it got later.
  Array status(Array later) const;

 private:
  Scaling(const Array& a, bool is_mild);

  // Each is (count). The power is root^2 / unit, which may be beyond the dtype's range.
  Array is_finite_, root_, unit_;
};

/// A value (count) for each member, with axes added so that it broadcasts against x (count, ...).
Array for_each_member(const Array& values, const Array& x);

}  // namespace warploom::linalg
