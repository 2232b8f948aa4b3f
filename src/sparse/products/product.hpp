#pragma once

#include <vector>

#include "sparse/pattern.hpp"

// Operands have been checked, and have one dtype and device.

namespace warploom::sparse {

/// A x for a vector or a block, as a pending array.
Array product(const Csr& a, Array x);

/// |A| |x| for a vector, in the real dtype. The magnitude of a complex number is |re| + |im|.
Array product_of_magnitudes(const Csr& a, Array x);

/// A B. It waits for the device.
Csr product(const Csr& a, const Csr& b);

/// R A P, which never holds all of R A.
Csr triple_product(const Csr& r, const Csr& a, const Csr& p);

/// An estimate of its entries, from a few of its rows.
double entries_of_triple_product(const Csr& r, const Csr& a, const Csr& p);

/// Some whole rows of a matrix that is being made. `starts` has no element for the end.
struct RowBlock {
  Array starts, columns, values;
};

/// On the CPU: the rows from `begin` up to `end` of A B, or of A B C if there is a `c`. It needs
/// memory for a dense row of each product.
RowBlock multiply_rows_on_host(const Csr& a, const Csr& b, const Csr* c, Index begin, Index end);

}  // namespace warploom::sparse
