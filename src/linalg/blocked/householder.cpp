#include "linalg/blocked/householder.hpp"

#include <bit>

#include "core/dtypes.hpp"
#include "linalg/blocked/leaves.hpp"

namespace warploom::linalg::blocked {
namespace {

/// The block that starts with reflector `first`, without the zero rows above it.
Reflectors block_at(const Reflectors& q, Index first) {
  const Index width = std::min(q.s.columns, q.v.columns - first);
  return {q.v.block(first, first, q.v.rows - first, width), q.s.block(first, 0, width, width)};
}

Index last_block(const Reflectors& q) { return (q.v.columns - 1) / q.s.columns * q.s.columns; }

/// Applies one block, or its adjoint, to c.
void reflect(const Batch& batch, const Reflectors& block, bool by_adjoint, const MatrixView& c) {
  if (c.is_empty()) return;
  const Workspace w(batch, block.v.columns, c.columns);
  const MatrixView s = upper_triangle(block.s);
  multiply(batch, 1, adjoint(block.v), c, 0, w);
  solve_triangle(batch, by_adjoint ? adjoint(s) : s, w);
  multiply(batch, -1, block.v, w, 1, c);
}

/// One block of reflectors, by halves (Elmroth and Gustavson, 2000).
void factor_block(const Batch& batch, const MatrixView& a, const Reflectors& block, Index leaf,
                  Mailbox& mailbox) {
  if (a.columns <= leaf) return leaves_of(batch).qr_panel(batch, a, block.v, block.s, mailbox);
  const Index left = first_half(a.columns, leaf), right = a.columns - left;
  const Reflectors first{block.v.column_range(0, left), block.s.block(0, 0, left, left)};
  const Reflectors second{corner(block.v, left, left), corner(block.s, left, left)};
  factor_block(batch, a.column_range(0, left), first, leaf, mailbox);
  reflect(batch, first, true, corner(a, 0, left));
  factor_block(batch, corner(a, left, left), second, leaf, mailbox);
  multiply(batch, 1, adjoint(corner(first.v, left, 0)), second.v, 0,
           block.s.block(0, left, left, right));
}

}  // namespace

Index reflector_block(const Batch& batch, Index k) {
  const auto share = static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(k / 8)));
  if (batch.on_cpu()) return std::min(k, std::clamp<Index>(share, 32, 128));
  // The fastest f32 products need a long sum.
  const Index most = real_dtype(batch.dtype) == DType::f32 ? 1024 : 512;
  return std::min(k, std::clamp<Index>(share, 128, most));
}

void factor_qr(const Batch& batch, const MatrixView& a, const Reflectors& q) {
  const Index k = q.v.columns, leaf = panel_sizes(batch).qr;
  if (k > leaf) {
    MatrixView above = upper_part(q.v.row_range(0, k));
    above.above = q.s.columns;
    clear_matrix(batch, above);
  }
  Mailbox mailbox;
  for (Index first = 0; first < k; first += q.s.columns) {
    const Reflectors block = block_at(q, first);
    const MatrixView rest = corner(a, first, first);
    factor_block(batch, rest.column_range(0, block.v.columns), block, leaf, mailbox);
    reflect(batch, block, true, corner(rest, 0, block.v.columns));
  }
}

void join_reflectors(const Batch& batch, const Reflectors& q, const MatrixView& inverse_taus) {
  for (Index first = 0; first < q.v.columns; first += q.s.columns) {
    const Reflectors block = block_at(q, first);
    multiply(batch, 1, adjoint(block.v), block.v, 0, block.s);
    copy_matrix(batch, inverse_taus.column_range(first, block.s.rows), diagonal_of(block.s));
  }
}

void apply_q(const Batch& batch, const Reflectors& q, const MatrixView& c) {
  for (Index first = last_block(q); first >= 0; first -= q.s.columns)
    reflect(batch, block_at(q, first), false, corner(c, first, 0));
}

void apply_adjoint_of_q(const Batch& batch, const Reflectors& q, const MatrixView& c) {
  for (Index first = 0; first < q.v.columns; first += q.s.columns)
    reflect(batch, block_at(q, first), true, corner(c, first, 0));
}

void expand_by_q(const Batch& batch, const Reflectors& q, const MatrixView& x,
                 const MatrixView& c) {
  // The last block meets the zeros below x, which need be neither stored nor read.
  const Index k = q.v.columns, first = last_block(q), width = k - first;
  const Reflectors block = block_at(q, first);
  const MatrixView top = block.v.row_range(0, width);
  const Workspace w(batch, width, c.columns);
  copy_matrix(batch, x, c.row_range(0, k));
  multiply(batch, 1, adjoint(top), corner(x, first, 0), 0, w);
  solve_triangle(batch, upper_triangle(block.s), w);
  multiply(batch, -1, top, w, 1, c.row_range(first, width));
  multiply(batch, -1, corner(block.v, width, 0), w, 0, corner(c, k, 0));
  if (first > 0) apply_q(batch, {q.v.column_range(0, first), q.s}, c);
}

void form_q(const Batch& batch, const Reflectors& q, const MatrixView& c) {
  set_identity(batch, c);
  for (Index first = last_block(q); first >= 0; first -= q.s.columns)
    reflect(batch, block_at(q, first), false, corner(c, first, first));
}

}  // namespace warploom::linalg::blocked
