// Cholesky's method by halves of the columns. A panel reaches to the last row, so there is no
// triangular solve: all that is not in a panel is a product.

#include "linalg/blocked/cholesky.hpp"

#include "linalg/blocked/leaves.hpp"
#include "linalg/methods.hpp"
#include "runtime/backlog.hpp"
#include "warploom/creation.hpp"

namespace warploom::linalg::blocked {
namespace {

/// Whether to halve the columns of an update, which leaves out a quarter of its top square.
bool is_worth_halving(const Batch& batch, Index columns, Index depth) {
  if (batch.on_cpu()) return columns > 96;
  // A GPU makes about this many multiply-adds in the time of one more short product.
  constexpr Index launch_work = 400'000'000;
  return columns > std::max<Index>(64, depth / 8) &&
         columns * columns / 4 * depth > launch_work / batch.planned_count();
}

/// c -= l l^H, on and below the diagonal at least, where c has only the first of the columns.
void update_lower(const Batch& batch, const MatrixView& l, const MatrixView& c) {
  if (!is_worth_halving(batch, c.columns, l.columns))
    return multiply(batch, -1, l, adjoint(l.row_range(0, c.columns)), 1, c);
  const Index left = first_half(c.columns, 32);
  update_lower(batch, l, c.column_range(0, left));
  update_lower(batch, corner(l, left, 0), corner(c, left, left));
}

/// `a` and `l` start on the diagonal, and reach to the last row.
void factor_lower(const Batch& batch, const MatrixView& a, const MatrixView& l,
                  const MatrixView& status, Index leaf) {
  if (a.columns <= leaf) return leaves_of(batch).cholesky_panel(batch, a, l, status);
  const Index left = first_half(a.columns, leaf);
  factor_lower(batch, a.column_range(0, left), l.column_range(0, left), status, leaf);
  update_lower(batch, corner(l.column_range(0, left), left, 0), corner(a, left, left));
  factor_lower(batch, corner(a, left, left), corner(l, left, left), status, leaf);
}

}  // namespace

void factor_cholesky(const Batch& batch, const MatrixView& a, const MatrixView& l,
                     const MatrixView& status) {
  factor_lower(batch, a, l, status, panel_sizes(batch).cholesky);
}

Outcome cholesky(Array a) {
  const runtime::Deferral deferral("cholesky");
  const Array work = working_copy(std::move(a));
  const Batch batch = batch_of(work);
  const Array l = new_matrices(batch, work.device(), work.shape()[1], work.shape()[1]);
  const Array status = zeros({batch.count}, DType::i32, work.device());
  const auto method = [](const Batch& members, const Views& views) {
    factor_cholesky(members, views[0], views[1], views[2]);
  };
  for_members(batch, method, {view_of(work), view_of(l), view_of(status)});
  return {l, status};
}

}  // namespace warploom::linalg::blocked
