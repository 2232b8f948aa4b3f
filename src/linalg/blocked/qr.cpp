#include "linalg/blocked/qr.hpp"

#include "core/dtypes.hpp"
#include "linalg/blocked/leaves.hpp"
#include "linalg/methods.hpp"
#include "runtime/backlog.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"

namespace warploom::linalg::blocked {
namespace {

/// A matrix of size 1 is factored at this size, where its sums of squares are still far from
/// overflow, so that those of a column far smaller than the others do not underflow.
double headroom(DType dtype) { return real_dtype(dtype) == DType::f32 ? 0x1p40 : 0x1p400; }

std::vector<Index> chunks_of_levels(const Batch& batch, Index rows, Index columns) {
  // A chunk holds at least four R factors, so each level has at most a quarter of the last's work.
  const Index fan_in = std::max<Index>(4, panel_sizes(batch).qr_rows / columns);
  const Index chunk_rows = fan_in * columns;
  // The top level needs no tree where its panels can be shared among blocks.
  const bool shares_panels = batch.queue->capabilities().backend == Backend::cuda;
  const Index most_at_top = (shares_panels ? 32 : 2) * chunk_rows;
  if (rows <= most_at_top) return {1};
  Index chunks = ceil_div(rows, chunk_rows), depth = 1;
  for (; chunks * columns > most_at_top; ++depth) chunks = ceil_div(chunks, fan_in);
  std::vector<Index> levels{chunks, 1};
  for (; depth > 1; --depth) levels.insert(levels.begin(), levels.front() * fan_in);
  return levels;
}

/// Matrices that lie one below the other, as `chunks` times as many shorter ones.
MatrixView cut_into(MatrixView x, Index chunks) {
  if (chunks == 1) return x;
  x.rows /= chunks;
  x.batch_stride = x.rows * x.row_stride;
  return x;
}

Array first_rows(const Array& x, Index rows) { return x[{Slice{}, Slice{0, rows}}]; }

}  // namespace

QRFactors::QRFactors(Array a, bool allows_tree)
    : batch_(batch_of(a)),
      rows_(a.shape()[1]),
      chunks_(allows_tree ? chunks_of_levels(batch_, rows_, a.shape()[2]) : std::vector<Index>{1}),
      r_(new_matrices(batch_, a.device(), std::min(rows_, a.shape()[2]), a.shape()[2])) {
  const Index k = r_.shape()[1], columns = r_.shape()[2];
  const double scale = headroom(batch_.dtype);
  Array work = padded(std::move(a) * scale);
  for (const Index chunks : chunks_) {
    const Batch batch = batch_.with_count(batch_.count * chunks);
    const MatrixView pieces = cut_into(view_of(work), chunks);
    const Level& level = levels_.emplace_back(batch, Workspace(batch, pieces.rows, k),
                                              Workspace(batch, k, reflector_block(batch, k)));
    const Array next = chunks == 1 ? r_ : new_matrices(batch_, r_.device(), chunks * k, columns);
    const auto method = [](const Batch& members, const Views& views) {
      factor_qr(members, views[0], {views[1], views[2]});
    };
    for_members(batch, method, {pieces, level.v, level.s});
    copy_matrix(batch, upper_part(pieces.row_range(0, k)), cut_into(view_of(next), chunks),
                chunks == 1 ? 1 / scale : 1);
    work = next;
  }
}

Array QRFactors::padded(Array x) const {
  const Index rows = round_up(rows_, chunks_[0]);
  Array work = new_matrices(batch_, r_.device(), rows, x.shape()[2]);
  assign(first_rows(work, rows_), std::move(x));
  clear_matrix(batch_, corner(view_of(work), rows_, 0));
  return work;
}

Array QRFactors::explicit_q(Index columns) const {
  Array q = new_matrices(batch_, r_.device(), rows_, columns);
  const auto method = [](const Batch& members, const Views& views) {
    form_q(members, {views[0], views[1]}, views[2]);
  };
  for_members(batch_, method, {levels_[0].v, levels_[0].s, view_of(q)});
  return q;
}

Array QRFactors::complete_q() const { return explicit_q(rows_); }

Array QRFactors::reduced_q() const {
  const Index k = r_.shape()[1];
  if (levels_.size() == 1) return explicit_q(k);
  const Array identity = new_matrices(batch_, r_.device(), k, k);
  set_identity(batch_, view_of(identity));
  return expand(identity);
}

Array QRFactors::expand(const Array& x) const {
  Array upper = x;
  for (std::size_t index = levels_.size(); index-- > 0;) {
    const Level& level = levels_[index];
    const Index chunks = chunks_[index];
    const Array lower = new_matrices(batch_, r_.device(), chunks * level.v.rows, x.shape()[2]);
    const auto method = [](const Batch& members, const Views& views) {
      expand_by_q(members, {views[0], views[1]}, views[2], views[3]);
    };
    for_members(
        level.batch, method,
        {level.v, level.s, cut_into(view_of(upper), chunks), cut_into(view_of(lower), chunks)});
    upper = lower;
  }
  return first_rows(upper, rows_);
}

Array QRFactors::project(Array b) const {
  const Index k = r_.shape()[1];
  Array work = padded(std::move(b));
  for (std::size_t index = 0; index < levels_.size(); ++index) {
    const Level& level = levels_[index];
    const Index chunks = chunks_[index];
    const MatrixView pieces = cut_into(view_of(work), chunks);
    const Array next = new_matrices(batch_, r_.device(), chunks * k, pieces.columns);
    const auto method = [](const Batch& members, const Views& views) {
      apply_adjoint_of_q(members, {views[0], views[1]}, views[2]);
    };
    for_members(level.batch, method, {level.v, level.s, pieces});
    copy_matrix(level.batch, pieces.row_range(0, k), cut_into(view_of(next), chunks));
    work = next;
  }
  return work;
}

OrthogonalFactors qr(Array a, Vectors vectors) {
  const runtime::Deferral deferral("qr");
  const QRFactors factors(std::move(a), vectors != Vectors::complete);
  if (vectors == Vectors::none) return {std::nullopt, factors.r()};
  return {vectors == Vectors::reduced ? factors.reduced_q() : factors.complete_q(), factors.r()};
}

TriangularProblem triangularize(Array a, Array b) {
  const runtime::Deferral deferral("lstsq");
  const QRFactors factors(std::move(a), true);
  return {factors.r(), factors.project(std::move(b))};
}

}  // namespace warploom::linalg::blocked
