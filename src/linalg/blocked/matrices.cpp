#include "linalg/blocked/matrices.hpp"

#include <bit>

#include "array/access.hpp"
#include "blas/task.hpp"
#include "core/dtypes.hpp"
#include "core/shapes.hpp"
#include "linalg/blocked/leaves.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"
#include "runtime/host_pass.hpp"
#include "warploom/indexing.hpp"

namespace warploom::linalg::blocked {

/// The arguments of `for_members`, as those of a pass; see runtime/host_pass.hpp.
struct MemberCall {
  Batch batch;
  void (*method)(const Batch&, const Views&);
  Views views;
};

void keep_for_replay(MemberCall& call, runtime::Capture& capture) {
  for (MatrixView& view : call.views) runtime::keep_for_replay(view.buffer, capture);
}

namespace {

Index row_pitch(const Batch& batch, Index columns) {
  const auto size = static_cast<Index>(item_size(batch.dtype));
  if (columns == 1) return 1;
  const Index bytes = round_up(columns * size, 16);
  // Rows that are a multiple of 1 KiB apart would share a few sets of a CPU's cache.
  return (batch.on_cpu() && bytes % 1024 == 0 ? bytes + 64 : bytes) / size;
}

void run_members_on_cpu(runtime::Queue& /*queue*/, const MemberCall& call) {
  const Batch one = call.batch.with_count(1);
  const auto run_range = [&](Index begin, Index end) {
    for (Index member = begin; member < end; ++member) {
      runtime::check_interrupt();
      Views views = call.views;
      for (MatrixView& view : views) view.offset += member * view.batch_stride;
      call.method(one, views);
    }
  };
  if (call.batch.count == 1) return run_range(0, 1);
  runtime::parallel_for(call.batch.count, 1, run_range);
}

blas::Task task_for(const Batch& batch, blas::Operation operation) {
  return {.operation = operation,
          .dtype = batch.dtype,
          .batch = batch.count,
          .precision = Precision::full,
          .aim = batch.invariant ? product::Aim::batch_invariance : product::Aim::few_kernels};
}

}  // namespace

Batch Batch::with_dtype(DType other) const {
  Batch result = *this;
  result.dtype = other;
  return result;
}

Batch Batch::with_count(Index other) const {
  Batch result = *this;
  result.count = other;
  return result;
}

Batch batch_of(const Array& a) { return {&runtime::queue_of(a.device()), a.dtype(), a.shape()[0]}; }

Workspace::Workspace(const Batch& batch, Index height, Index width) {
  rows = height;
  columns = width;
  row_stride = row_pitch(batch, width);
  batch_stride = height * row_stride;
  memory = batch.queue->allocate(checked_bytes("linalg", {batch.count, batch_stride}, batch.dtype));
  buffer = *memory;
}

Array new_matrices(const Batch& batch, const Device& device, Index rows, Index columns) {
  const Workspace space(batch, rows, columns);
  return array::adopt({space.memory,
                       0,
                       {batch.count, rows, columns},
                       {space.batch_stride, space.row_stride, 1},
                       batch.dtype},
                      device);
}

Array working_copy(Array a) {
  Array work = new_matrices(batch_of(a), a.device(), a.shape()[1], a.shape()[2]);
  assign(work, std::move(a));
  return work;
}

MatrixView view_of(const Array& x) { return view_of(array::write(x)); }

MatrixView view_of(const array::View& view) {
  const std::size_t axes = view.shape.size();
  return {.buffer = *view.buffer,
          .offset = view.offset,
          .rows = axes == 3 ? view.shape[1] : 1,
          .columns = axes > 1 ? view.shape.back() : 1,
          .row_stride = axes == 3 ? view.strides[1] : view.strides[0],
          .column_stride = axes > 1 ? view.strides.back() : 1,
          .batch_stride = view.strides[0]};
}

MatrixView diagonal_of(const MatrixView& a) {
  MatrixView line = a.block(0, 0, 1, std::min(a.rows, a.columns));
  line.column_stride += a.row_stride;
  return line;
}

void for_members(const Batch& batch, void (*method)(const Batch&, const Views&), Views views) {
  if (!batch.on_cpu()) return method(batch, views);
  runtime::run_host_pass(*batch.queue, run_members_on_cpu,
                         MemberCall{batch, method, std::move(views)});
}

void multiply(const Batch& batch, double alpha, const MatrixView& a, const MatrixView& b,
              double beta, const MatrixView& c) {
  blas::Task task = task_for(batch, blas::Operation::multiply);
  task.a = a;
  task.b = b;
  task.c = c;
  task.alpha = alpha;
  task.beta = beta;
  blas::run(*batch.queue, task);
}

void solve_triangle(const Batch& batch, const MatrixView& a, const MatrixView& c) {
  if (c.is_empty()) return;
  const Index leaf = leaves_of(batch).triangle_order(batch, c.columns);
  if (a.rows <= leaf) return leaves_of(batch).substitute(batch, a, c);
  // The half that is solved first is the top of a lower triangle, and the bottom of an upper one.
  const Index cut = first_half(a.rows, leaf), rest = a.rows - cut;
  const bool lower = a.is_lower();
  const MatrixView top = c.row_range(0, cut), bottom = c.row_range(cut, rest);
  const MatrixView first = a.block(0, 0, cut, cut), second = corner(a, cut, cut);
  solve_triangle(batch, lower ? first : second, lower ? top : bottom);
  multiply(batch, -1, lower ? a.block(cut, 0, rest, cut) : a.block(0, cut, cut, rest),
           lower ? top : bottom, 1, lower ? bottom : top);
  solve_triangle(batch, lower ? second : first, lower ? bottom : top);
}

void copy_matrix(const Batch& batch, const MatrixView& source, const MatrixView& target,
                 double factor) {
  if (target.is_empty()) return;
  blas::Task task = task_for(batch, blas::Operation::update);
  task.a = source;
  task.c = target;
  task.alpha = factor;
  if (!batch.on_cpu()) return blas::kernel_primitives().combine(*batch.queue, task);
  runtime::run_host_pass(*batch.queue, blas::host_primitives().combine, task);
}

void clear_matrix(const Batch& batch, const MatrixView& target) {
  copy_matrix(batch, {}, target, 0);
}

void set_identity(const Batch& batch, const MatrixView& target) {
  // A unit triangle with nothing below its diagonal reads no memory.
  MatrixView identity = unit_lower_triangle(target);
  identity.below = 0;
  const Index order = std::min(target.rows, target.columns);
  copy_matrix(batch, identity.row_range(0, order), target.row_range(0, order));
  clear_matrix(batch, corner(target, order, 0));
}

MatrixView upper_part(MatrixView a) {
  a.below = 0;
  return a;
}

MatrixView upper_triangle(const MatrixView& a) {
  return with_form(a, {blas::Structure::triangular, blas::Triangle::upper});
}

MatrixView unit_lower_triangle(const MatrixView& a) {
  return with_form(a, {blas::Structure::triangular, blas::Triangle::lower, true});
}

MatrixView corner(const MatrixView& a, Index row, Index column) {
  return a.block(row, column, a.rows - row, a.columns - column);
}

Index first_half(Index order, Index leaf) {
  return leaf * static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>((order - 1) / leaf)));
}

}  // namespace warploom::linalg::blocked
