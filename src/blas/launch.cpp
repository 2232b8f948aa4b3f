// The primitives as kernels, for CUDA and OpenCL.

#include "blas/launch.hpp"

#include <fmt/format.h>

#include "blas/task.hpp"
#include "core/dtypes.hpp"
#include "core/fail.hpp"

namespace warploom::blas {
namespace {

using wl_i64 = std::int64_t;
#include "blas/kernels/matrix_argument.h"

static_assert(SYMMETRIC == static_cast<int>(Structure::symmetric) &&
              HERMITIAN == static_cast<int>(Structure::hermitian) &&
              TRIANGULAR == static_cast<int>(Structure::triangular));

matrix_view as_argument(const MatrixView& x) {
  return {.offset = x.offset,
          .rows = x.rows,
          .columns = x.columns,
          .row_stride = x.row_stride,
          .column_stride = x.column_stride,
          .batch_stride = x.batch_stride,
          .row_curve = x.row_curve,
          .column_curve = x.column_curve,
          .below = x.below,
          .above = x.above,
          .structure = static_cast<int>(x.structure),
          .unit_diagonal = x.unit_diagonal,
          .conjugate = x.conjugate,
          .by_rows = x.lies_by_rows()};
}

void launch_task(runtime::Queue& queue, const KernelChoice& choice, const Task& task, Index tiles,
                 int blocks_per_tile = 1) {
  runtime::Arguments arguments;
  for (const MatrixView* x : {&task.a, &task.b, &task.c}) {
    arguments.add(x->is_empty() ? task.c.buffer : x->buffer).add(as_argument(*x));
  }
  const DType number = compute_dtype(task.dtype);
  for (const std::complex<double> factor : {task.alpha, task.beta}) {
    std::complex<double> bytes;
    store_scalar(factor, number, &bytes);
    arguments.add_bytes(&bytes, item_size(number));
  }
  arguments.add(static_cast<int>(task.adds_mirror)).add(tiles);
  queue.launch(choice.on(queue),
               {.blocks = {tiles * task.batch * blocks_per_tile, 1, 1},
                .threads = {choice.threads, 1, 1},
                .overlaps_previous = true},
               arguments);
}

void launch_multiply_columns(runtime::Queue& queue, const Task& task) {
  runtime::within_block_limits(queue.capabilities(), [&](const runtime::Capabilities& device) {
    const int threads = runtime::block_threads(device);
    // Sixteen threads share a row, in two passes, and one then adds up their sums.
    const Index longest = std::min(task.a.columns, task.a.below + task.a.above + 1);
    const Index turns = 2 * ceil_div(longest, 16) * (256 / threads) + 64;
    if (device.max_loop_turns > 0 && turns > device.max_loop_turns) {
      fail<DeviceError>("gemv: {} cannot sum a row of {} elements; use another device",
                        device.model, longest);
    }
    launch_task(queue,
                {.file = "multiply_columns",
                 .entry = "multiply_columns",
                 .dtype = task.dtype,
                 .threads = threads},
                task, ceil_div(task.c.rows, 16) * task.c.columns);
  });
}

void launch_combine(runtime::Queue& queue, const Task& task) {
  runtime::within_block_limits(queue.capabilities(), [&](const runtime::Capabilities& device) {
    const int threads = runtime::block_threads(device);
    launch_task(queue,
                {.file = "combine", .entry = "combine", .dtype = task.dtype, .threads = threads},
                task, ceil_div(task.c.rows, 32) * ceil_div(task.c.columns, 32), 256 / threads);
  });
}

void launch_triangle(runtime::Queue& queue, const Task& task) {
  Task lower = task;
  if (!task.a.is_lower()) {
    lower.a = task.a.reversed();
    lower.c = task.c.upside_down();
  }
  // Small triangles come in large batches, where idle threads would cost the most.
  const int most = triangle_groups(queue.capabilities(), task.dtype);
  const int groups = task.a.rows <= 32 && task.batch > 64 ? std::min(most, 4) : most;
  const bool solves = task.operation == Operation::triangular_solve;
  // The groups decide the order that a task may have, so a smaller block takes fewer columns.
  runtime::within_block_limits(queue.capabilities(), [&](const runtime::Capabilities& device) {
    const int columns = std::clamp(device.max_threads_per_block / groups, 1, 32);
    launch_task(queue, {"triangle", "triangle", task.dtype, groups, solves, columns * groups},
                lower, ceil_div(task.c.columns, columns));
  });
}

Index kernel_triangle_order(const runtime::Queue& queue, const Task& task) {
  return 8 * triangle_groups(queue.capabilities(), task.dtype);
}

}  // namespace

runtime::KernelSpec KernelChoice::spec(bool for_gpu) const {
  runtime::KernelSpec spec{.file = fmt::format("blas/kernels/{}.cl", file),
                           .entry = std::string(entry)};
  spec.define("DTYPE", static_cast<Index>(dtype));
  // Compilers that emulate a GPU take seconds over unrolled loops.
  spec.define("UNROLLED", for_gpu ? "WL_UNROLL" : "WL_NO_UNROLL");
  spec.define("THREADS", threads);
  if (groups > 0) spec.define("GROUPS", groups).define("SOLVE", solves ? 1 : 0);
  return spec;
}

const runtime::Kernel& KernelChoice::on(runtime::Queue& queue) const {
  return queue.kernel(
      runtime::KernelKey("blas").add(file).add(dtype).add(groups).add(solves).add(threads),
      [&] { return spec(queue.capabilities().is_gpu); });
}

int triangle_groups(const runtime::Capabilities& device, DType dtype) {
  const auto size = static_cast<Index>(item_size(compute_dtype(dtype)));
  const Index room = std::min<Index>(device.shared_bytes_per_block, 40 << 10);
  // Only CUDA promises that a kernel can be launched with as many threads as it was compiled for.
  int groups = device.backend == Backend::cuda ? 16 : 8;
  while (groups > 1 &&
         (32 * groups > device.max_threads_per_block || (200 * groups + 512) * size > room)) {
    groups /= 2;
  }
  return groups;
}

const Primitives& kernel_primitives() {
  static constexpr Primitives primitives{launch_multiply_columns, launch_combine, launch_triangle,
                                         kernel_triangle_order};
  return primitives;
}

}  // namespace warploom::blas
