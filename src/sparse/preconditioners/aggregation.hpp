#pragma once

#include "sparse/pattern.hpp"

// How one level of multigrid is coarsened: see kernels/preconditioners/aggregation.h.

namespace warploom::sparse {

struct RowMeasures {
  /// Only a matrix that the user gave `may_be_scaled` on both sides.
  RowMeasures(const Csr& a, bool may_be_scaled);

  bool has_shape() const { return shape.size() > 1; }

  Array shape;    ///< of the smooth error; one element if that is constant
  Array inverse;  ///< of a diagonal D for which the eigenvalues of D^-1 A are at most 2
  Array weight;
};

struct Aggregates {
  Array strong;  ///< for each entry
  Array of_row;  ///< i32; -1 for a row that is in none
  Index count;
};

/// `depth` counts the levels above this one.
Aggregates aggregates_of(const Csr& a, const RowMeasures& measures, int depth);

Csr prolongator_of(const Csr& a, const RowMeasures& measures, const Aggregates& aggregates,
                   bool smooths);

/// The inverse of a small matrix, with every entry stored. `fine_rows` is the order of the matrix
/// whose rounding errors it inherits.
Csr dense_inverse_of(const Csr& a, Index fine_rows);

}  // namespace warploom::sparse
