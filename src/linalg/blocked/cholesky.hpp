#pragma once

#include "linalg/blocked/matrices.hpp"

namespace warploom::linalg::blocked {

/// Factors the lower triangle of `a`, which it overwrites, into `l`. A member's `status`, an i32,
/// is set only if it is indefinite. Call it inside `for_members`.
void factor_cholesky(const Batch& batch, const MatrixView& a, const MatrixView& l,
                     const MatrixView& status);

}  // namespace warploom::linalg::blocked
