#pragma once

#include <gtest/gtest.h>

#include "warploom/linalg.hpp"

// LAPACK's test ratios: an error in the 1-norm, over epsilon times the size and the norms. Each
// function takes a batch (count, rows, columns) on any device, and fails for the first member whose
// ratio is not below 30, or whose results lack their form. The arithmetic is the CPU's, in f64.

namespace warploom::test {

using Verdict = testing::AssertionResult;

Verdict has_orthonormal_columns(const Array& q);

Verdict is_lu_of(const Array& a, const linalg::LU& factors);
Verdict is_cholesky_of(const Array& a, const Array& l);
Verdict is_qr_of(const Array& a, const linalg::QR& factors);
Verdict is_eigh_of(const Array& a, const linalg::Eigensystem& system);
Verdict is_eig_of(const Array& a, const linalg::Eigensystem& system);
Verdict is_svd_of(const Array& a, const linalg::SVD& factors);
Verdict is_solution_of(const Array& a, const Array& b, const Array& x);
Verdict is_inverse_of(const Array& a, const Array& x);

/// Whether two batches (count, ...) differ by no more than the ratio allows, for this size.
Verdict agree(const Array& got, const Array& wanted, double size);

}  // namespace warploom::test
