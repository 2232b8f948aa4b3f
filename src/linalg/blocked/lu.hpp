#pragma once

#include "linalg/blocked/leaves.hpp"

namespace warploom::linalg::blocked {

// Call these inside `for_members`.

/// LU with partial pivoting, for any shape.
void factor_lu(const Batch& batch, const Elimination& work);

/// x = inverse(a) b, from the factors of a. An empty b stands for the identity.
void solve_with_lu(const Batch& batch, const MatrixView& factors, const MatrixView& order,
                   const MatrixView& b, const MatrixView& x);

}  // namespace warploom::linalg::blocked
