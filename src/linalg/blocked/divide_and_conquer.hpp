#pragma once

#include "linalg/blocked/matrices.hpp"

// The values and vectors of a real matrix that is tridiagonal or bidiagonal. `band` has the
// diagonal as its first row and the elements beside it as its second; `values` is a row. The
// vectors are columns, in the batch's dtype, and are not computed if their matrix is empty. Call
// these inside `for_members`.

namespace warploom::linalg::blocked {

/// The values ascend.
void tridiagonal_eigh(const Batch& batch, const MatrixView& band, const MatrixView& values,
                      const MatrixView& vectors, const MatrixView& status);

/// For an upper bidiagonal matrix. The values descend.
void bidiagonal_svd(const Batch& batch, const MatrixView& band, const MatrixView& values,
                    const MatrixView& left, const MatrixView& right, const MatrixView& status);

}  // namespace warploom::linalg::blocked
