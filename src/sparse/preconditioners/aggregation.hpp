#pragma once

#include "sparse/pattern.hpp"

// How one level of multigrid is coarsened: see kernels/preconditioners/aggregation.h.

namespace warploom::sparse {

struct RowMeasures {
  explicit RowMeasures(const Csr& a);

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

Csr prolongator_of(const Csr& a, const Array& inverse, const Aggregates& aggregates, bool smooths);

/// The inverse of a small matrix, with every entry stored. `fine_rows` is the order of the matrix
/// whose rounding errors it inherits.
Csr dense_inverse_of(const Csr& a, Index fine_rows);

}  // namespace warploom::sparse
