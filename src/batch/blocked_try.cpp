#include "batch/blocked_try.hpp"

#include "linalg/blocked/cholesky.hpp"
#include "linalg/blocked/lu.hpp"

namespace warploom::batch {
namespace {

namespace blocked = linalg::blocked;

blas::MatrixView vectors_in(const runtime::BufferPtr& buffer, const kernel::Strided& at, Index rows,
                            Index columns) {
  return {.buffer = *buffer,
          .offset = at.offset,
          .rows = rows,
          .columns = columns,
          .row_stride = at.row,
          .column_stride = at.column,
          .batch_stride = at.system};
}

}  // namespace

runtime::BufferPtr BlockedTry::run(Call call, Index matrices) {
  runtime::Queue& queue = runtime::queue_of(setting_.device);
  const kernel::Job& job = call.job;
  const Index n = setting_.pattern->n;
  const blocked::Batch of_matrices{&queue, setting_.dtype, matrices, true};
  const blocked::Batch of_systems = of_matrices.with_count(job.items / job.columns);
  const auto shared = [&](blas::MatrixView view) {
    if (matrices == 1) view.batch_stride = 0;
    return view;
  };

  const blocked::Workspace factors(of_matrices, n, n);
  // The extra rows align each system's start.
  const blocked::Workspace padded(of_systems, round_up(n, 4), job.columns);
  const blas::MatrixView x = padded.row_range(0, n);
  const blas::MatrixView values =
      vectors_in(call.values, {job.values_offset, job.values_stride, n, 1}, n, n);
  const blas::MatrixView rhs = vectors_in(call.rhs, job.rhs, n, job.columns);
  const blocked::Workspace unread(of_matrices.with_dtype(DType::i32), 1, 2);
  if (method_ == Method::cholesky) {
    const blocked::Workspace work(of_matrices, n, n);
    blocked::copy_matrix(of_matrices, values, work);
    const auto factor = [](const blocked::Batch& batch, const blocked::Views& views) {
      blocked::factor_cholesky(batch, views[0], views[1], views[2]);
    };
    blocked::for_members(of_matrices, factor, {work, factors, unread});
    blocked::copy_matrix(of_systems, rhs, x);
    const auto substitute = [](const blocked::Batch& batch, const blocked::Views& views) {
      const blas::MatrixView upper = blocked::upper_triangle(blocked::adjoint(views[0]));
      blocked::solve_triangle(batch, blocked::adjoint(upper), views[1]);
      blocked::solve_triangle(batch, upper, views[1]);
    };
    blocked::for_members(of_systems, substitute, {shared(factors), x});
  } else {
    const blocked::Workspace order(of_matrices.with_dtype(DType::i32), 1, n);
    blocked::copy_matrix(of_matrices, values, factors);
    const auto factor = [](const blocked::Batch& batch, const blocked::Views& views) {
      blocked::factor_lu(batch, {views[0], views[1], views[2], blocked::corner(views[2], 0, 1)});
    };
    blocked::for_members(of_matrices, factor, {factors, order, unread});
    const auto substitute = [](const blocked::Batch& batch, const blocked::Views& views) {
      blocked::solve_with_lu(batch, views[0], views[1], views[2], views[3]);
    };
    blocked::for_members(of_systems, substitute, {shared(factors), shared(order), rhs, x});
  }
  blocked::copy_matrix(of_systems, x, vectors_in(call.x, job.x, n, job.columns));

  if (!verify_) {
    verify_ = make_program(setting_.device, [&](const runtime::Capabilities& limits) {
      return plan_verification(setting_.request(limits, Routine::verify, method_),
                               factors.row_stride);
    });
  }
  static_assert(kernel::SOLVED == 0);
  call.factor_status = queue.allocate(matrices);
  queue.clear(*call.factor_status, 0, matrices);
  call.factors = factors.memory;
  call.job.factors_step = matrices > 1 ? 1 : 0;
  verify_->run(call);
  verify_->release();
  return call.factor_status;
}

}  // namespace warploom::batch
