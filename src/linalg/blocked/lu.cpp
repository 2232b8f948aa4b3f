// LU by halves of the columns (Toledo, 1997), so that most of the work is in a few long products.

#include "linalg/blocked/lu.hpp"

#include "array/access.hpp"
#include "linalg/methods.hpp"
#include "runtime/backlog.hpp"

namespace warploom::linalg::blocked {
namespace {

void eliminate_columns(const Batch& batch, const Elimination& work, Index first, Index width,
                       Index leaf, Mailbox& mailbox) {
  if (width <= leaf) return leaves_of(batch).lu_panel(batch, work, first, width, mailbox);
  const Index left = first_half(width, leaf), right = width - left, middle = first + left;
  const Index below = work.a.rows - middle;
  eliminate_columns(batch, work, first, left, leaf, mailbox);
  const MatrixView u = work.a.block(first, middle, left, right);
  solve_triangle(batch, unit_lower_triangle(work.a.block(first, first, left, left)), u);
  multiply(batch, -1, work.a.block(middle, first, below, left), u, 1,
           work.a.block(middle, middle, below, right));
  eliminate_columns(batch, work, middle, right, leaf, mailbox);
}

Checked<PackedLU> eliminated(Array a) {
  const Index count = a.shape()[0];
  const auto integers = [device = a.device()](const Shape& shape) {
    return empty(shape, DType::i32, device);
  };
  const Array order = integers({count, a.shape()[1]}), sign = integers({count}),
              status = integers({count});
  const Array work = working_copy(std::move(a));
  const auto method = [](const Batch& batch, const Views& views) {
    factor_lu(batch, {views[0], views[1], views[2], views[3]});
  };
  for_members(batch_of(work), method,
              {view_of(work), view_of(order), view_of(sign), view_of(status)});
  return {{work, order, sign}, status};
}

Outcome solution_with(const Checked<PackedLU>& packed, const MatrixView& b, Index columns) {
  const Batch batch = batch_of(packed.factors);
  const Array x = new_matrices(batch, packed.factors.device(), packed.factors.shape()[1], columns);
  const auto method = [](const Batch& members, const Views& views) {
    solve_with_lu(members, views[0], views[1], views[2], views[3]);
  };
  for_members(batch, method, {view_of(packed.factors), view_of(packed.rows), b, view_of(x)});
  return {x, packed.status};
}

}  // namespace

void factor_lu(const Batch& batch, const Elimination& work) {
  const Index order = std::min(work.a.rows, work.a.columns);
  Mailbox mailbox;
  eliminate_columns(batch, work, 0, order, panel_sizes(batch).lu, mailbox);
  solve_triangle(batch, unit_lower_triangle(work.a.block(0, 0, order, order)),
                 work.a.block(0, order, order, work.a.columns - order));
}

void solve_with_lu(const Batch& batch, const MatrixView& factors, const MatrixView& order,
                   const MatrixView& b, const MatrixView& x) {
  leaves_of(batch).gather_rows(batch, b, order, x);
  solve_triangle(batch, unit_lower_triangle(factors), x);
  solve_triangle(batch, upper_triangle(factors), x);
}

PackedLU lu(Array a) {
  const runtime::Deferral deferral("lu");
  return eliminated(std::move(a));
}

Outcome solve(Array a, const Array& b) {
  const runtime::Deferral deferral("solve");
  const Checked<PackedLU> packed = eliminated(std::move(a));
  return solution_with(packed, view_of(array::read(b)), b.shape()[2]);
}

Outcome inverse(Array a) {
  const runtime::Deferral deferral("inv");
  const Index order = a.shape()[1];
  return solution_with(eliminated(std::move(a)), {}, order);
}

}  // namespace warploom::linalg::blocked
