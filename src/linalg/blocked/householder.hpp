#pragma once

#include "linalg/blocked/matrices.hpp"

// Products of Householder reflectors. Call these inside `for_members`.

namespace warploom::linalg::blocked {

/// Q = H1 H2 ... Hk, in blocks of as many reflectors as `s` has columns. A block is
/// I - V inverse(S) V^H, where S is the upper triangle of V^H V with 1 / tau on its diagonal (the
/// UT transform of Joffrain and others, 2006).
struct Reflectors {
  MatrixView v;  ///< (m, k), with ones on the diagonal and zeros above, or a column of zeros
  MatrixView s;  ///< (k, block): each block's S, one below the other
};

/// How many of k reflectors make a block.
Index reflector_block(const Batch& batch, Index k);

/// Leaves R in the upper part of `a`, and k = min(m, n) reflectors in `q`.
void factor_qr(const Batch& batch, const MatrixView& a, const Reflectors& q);

/// Fills `q.s` from `q.v` and a row of the values of 1 / tau.
void join_reflectors(const Batch& batch, const Reflectors& q, const MatrixView& inverse_taus);

/// c = Q c
void apply_q(const Batch& batch, const Reflectors& q, const MatrixView& c);
/// c = Q^H c
void apply_adjoint_of_q(const Batch& batch, const Reflectors& q, const MatrixView& c);
/// c = the first k columns of Q times x.
void expand_by_q(const Batch& batch, const Reflectors& q, const MatrixView& x, const MatrixView& c);
/// c = as many columns of Q as it has, at least k.
void form_q(const Batch& batch, const Reflectors& q, const MatrixView& c);

}  // namespace warploom::linalg::blocked
