// eigh and the SVD: reflectors bring a matrix to a real tridiagonal or bidiagonal form, divide and
// conquer decomposes that, and the reflectors take its vectors back, in blocks.

#include <array>

#include "core/dtypes.hpp"
#include "linalg/blocked/divide_and_conquer.hpp"
#include "linalg/blocked/leaves.hpp"
#include "linalg/blocked/qr.hpp"
#include "linalg/methods.hpp"
#include "runtime/backlog.hpp"
#include "warploom/indexing.hpp"

namespace warploom::linalg::blocked {
namespace {

/// The reflectors from one side of a reduction, each a row of `vectors` from the diagonal on.
struct Side {
  Side(const Batch& batch, Index order)
      : vectors(batch, order, order), inverse_taus(batch, 1, order) {
    clear_matrix(batch, vectors);
  }

  /// c = Q c
  void apply(const Batch& batch, const MatrixView& c) const {
    if (c.is_empty()) return;
    const Workspace s(batch, c.rows, reflector_block(batch, c.rows));
    const Reflectors q{vectors.transposed().block(0, 0, c.rows, c.rows), s};
    join_reflectors(batch, q, inverse_taus);
    apply_q(batch, q, c);
  }

  Workspace vectors, inverse_taus;
};

/// Runs the steps of a reduction, and hands each the update of the one before.
class Reduction {
 public:
  Reduction(const Batch& batch, Index order, bool hermitian)
      : band(batch.with_dtype(real_dtype(batch.dtype)), 2, order),
        batch_(batch),
        updates_(batch, 2, order + 2) {
    clear_matrix(batch, updates_);
    step_ = {.hermitian = hermitian, .order = order};
    step_.v = step_.q = updates_.row_range(1, 1);
  }

  /// Reflector k of a side, whose beta goes to a row of the band.
  void reflect(const MatrixView& m, const Side& side, Index k, Index band_row) {
    step_.m = m;
    step_.last_v = std::exchange(step_.v, corner(side.vectors, k, k));
    step_.last_q = std::exchange(step_.q, updates_.row_range(step_.number % 2, 1));
    step_.inverse_tau = corner(side.inverse_taus, 0, k);
    step_.beta = corner(band, band_row, k);
    step_.diagonal = corner(band, 0, k);
    leaves_of(batch_).reduction_step(batch_, step_);
    ++step_.number;
  }

  Workspace band;

 private:
  Batch batch_;
  Workspace updates_;
  ReductionStep step_;
};

/// The views are a, whose columns are contiguous, the values, the status, and the vectors, which
/// may be empty or take the place of a.
void decompose_hermitian(const Batch& batch, const Views& views) {
  const MatrixView &a = views[0], &vectors = views[3];
  const Index n = a.rows;
  const Side side(batch, n);
  Reduction reduction(batch, n, true);
  for (Index k = 0; k < n; ++k) reduction.reflect(corner(a, k + 1, k), side, k, 1);
  tridiagonal_eigh(batch, reduction.band, views[1], vectors, views[2]);
  if (!vectors.is_empty()) side.apply(batch, corner(vectors, 1, 0));
}

/// The same, with U and the transpose of V^H last. A reflector from the right is made from a column
/// of the transpose, so it acts on that transpose without a conjugate.
void decompose_square(const Batch& batch, const Views& views) {
  const MatrixView &a = views[0], &u = views[3], &conjugate_v = views[4];
  const Index n = a.rows;
  const Side left(batch, n), right(batch, n);
  Reduction reduction(batch, n, false);
  for (Index k = 0; k < n; ++k) {
    reduction.reflect(corner(a, k, k), left, k, 0);
    if (k + 1 < n) reduction.reflect(corner(a, k, k + 1).transposed(), right, k, 1);
  }
  bidiagonal_svd(batch, reduction.band, views[1], u, conjugate_v, views[2]);
  if (u.is_empty()) return;
  left.apply(batch, u);
  right.apply(batch, corner(conjugate_v, 1, 0));
}

Array new_values(const Array& a) {
  return empty({a.shape()[0], a.shape()[2]}, real_dtype(a.dtype()), a.device());
}

SingularFactors square_svd(Array a, bool with_vectors) {
  // The steps want contiguous columns. The transpose has them, and its factors are those of a,
  // transposed and in the other order.
  const Array work = working_copy(std::move(a));
  const Batch batch = batch_of(work);
  SingularFactors result{.s = new_values(work),
                         .status = empty({batch.count}, DType::i32, work.device())};
  Views views{view_of(work).transposed(), view_of(result.s), view_of(result.status), {}, {}};
  if (with_vectors) {
    result.u = work;
    result.vh = new_matrices(batch, work.device(), work.shape()[1], work.shape()[1]);
    views[3] = view_of(*result.vh).transposed();
    views[4] = view_of(work);
  }
  for_members(batch, decompose_square, std::move(views));
  return result;
}

}  // namespace

Spectrum eigh(Array a, bool with_vectors) {
  const runtime::Deferral deferral("eigh");
  // The conjugate of a Hermitian matrix is its transpose.
  const Array work = working_copy(is_complex(a.dtype()) ? conj(std::move(a)) : std::move(a));
  const Batch batch = batch_of(work);
  Spectrum result{.values = new_values(work),
                  .status = empty({batch.count}, DType::i32, work.device())};
  if (with_vectors) result.vectors = work;
  const MatrixView matrix = view_of(work);
  for_members(batch, decompose_hermitian,
              {matrix.transposed(), view_of(result.values), view_of(result.status),
               with_vectors ? matrix : MatrixView{}});
  return result;
}

SingularFactors svd(Array a, Vectors vectors) {
  const runtime::Deferral deferral("svd");
  const Index columns = a.shape()[2];
  if (a.shape()[1] == columns) return square_svd(std::move(a), vectors != Vectors::none);

  const QRFactors factors(std::move(a), vectors != Vectors::complete);
  SingularFactors result = chosen::svd(factors.r(), vectors);
  if (vectors == Vectors::reduced) result.u = factors.expand(*result.u);
  if (vectors == Vectors::complete) {
    const Array u = factors.complete_q();
    assign(u[{ellipsis, Slice{0, columns}}], factors.expand(*result.u));
    result.u = u;
  }
  return result;
}

}  // namespace warploom::linalg::blocked
