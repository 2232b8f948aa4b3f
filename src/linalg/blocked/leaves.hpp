#pragma once

#include "linalg/blocked/matrices.hpp"

// What each kind of device provides. The blocked methods build all else from these and products.

namespace warploom::linalg::blocked {

using wl_i64 = std::int64_t;
using wl_u32 = std::uint32_t;
#include "linalg/blocked/kernels/jobs.h"

/// Memory through which the blocks of a GPU's panels talk, for the length of one factorization.
struct Mailbox {
  runtime::BufferPtr slots;
  Index cleared_bytes = 0;
  wl_u32 next_tag = 1;
};

/// An LU factorization in place. Row i of L U is row `order[i]` of the matrix. `order` is a row of
/// i32, and `sign` and `status` are one i32 for each member.
struct Elimination {
  MatrixView a, order, sign, status;
};

/// One step of the reduction to a tridiagonal or a bidiagonal form. Vectors are contiguous rows.
///
/// It first applies the update that the step before left in `last_v` and `last_q`. Then it makes
/// the reflector (v, tau) that takes the first column of m to beta e1, and leaves q[0] = tau and
/// q[j] = conj(tau) v^H m[:, j]. That first column is not written.
///
/// For a bidiagonal form, m is the transpose of the last m without its first column, and the update
/// is m(i, j) -= last_q[i + 1] last_v[j]. For a tridiagonal form, m is a Hermitian matrix without
/// its first row. The update of that matrix is v w^H + w v^H, with p = conj(last_q[1:]) and
/// w = p - tau (p^H v) v / 2, as in LAPACK's xHETD2, and its first element goes to `diagonal`.
struct ReductionStep {
  bool hermitian = false;
  Index number = 0;
  Index order = 0;  ///< of the whole matrix
  MatrixView m, last_v, last_q, v, q, inverse_tau, beta, diagonal;
};

/// A phase of divide and conquer; kernels/merge.h says what these are. `band` has the diagonal as
/// its first row, and the elements beside it as its second.
struct MergePhase {
  MergeJob job{};
  MatrixView band, reals, integers, status, vectors, mixing, product;
};

/// The most columns that each kind of panel takes, and the rows that a QR panel is fastest with.
struct PanelSizes {
  Index lu, cholesky, qr, qr_rows;
};

/// A panel's matrices are row-major.
struct Leaves {
  PanelSizes (*panel_sizes)(const Batch&);
  /// Factors `width` columns from the diagonal element `first` down, and exchanges whole rows. The
  /// panel at 0 also starts the order, the sign and the status.
  void (*lu_panel)(const Batch&, const Elimination&, Index first, Index width, Mailbox&);
  /// target(i, :) = source(order[i], :), where `source` has any strides, or is empty for the
  /// identity.
  void (*gather_rows)(const Batch&, const MatrixView& source, const MatrixView& order,
                      const MatrixView& target);
  /// The largest order that `substitute` takes, for this many columns.
  Index (*triangle_order)(const Batch&, Index columns);
  /// c = inverse(a) c, where `a` has the form of a triangle.
  void (*substitute)(const Batch&, const MatrixView& a, const MatrixView& c);
  /// Factors the columns of `a` into those of `l`, and clears their mirror image, to the right of
  /// l. It sets a member's status only if it fails.
  void (*cholesky_panel)(const Batch&, const MatrixView& a, const MatrixView& l,
                         const MatrixView& status);
  /// Leaves R in the top of `a`, and the reflectors in v and s; see householder.hpp.
  void (*qr_panel)(const Batch&, const MatrixView& a, const MatrixView& v, const MatrixView& s,
                   Mailbox&);
  void (*reduction_step)(const Batch&, const ReductionStep&);
  void (*merge_phase)(const Batch&, const MergePhase&);
};

const Leaves& host_leaves();
const Leaves& kernel_leaves();

inline const Leaves& leaves_of(const Batch& batch) {
  return batch.on_cpu() ? host_leaves() : kernel_leaves();
}

inline PanelSizes panel_sizes(const Batch& batch) { return leaves_of(batch).panel_sizes(batch); }

}  // namespace warploom::linalg::blocked
