// Cuts structured matrices into blocks, so that nearly all of level 3 is GEMM.

#include "blas/task.hpp"

#include <numeric>

#include "gemm/cpu/host_product.hpp"
#include "gemm/cpu/packing.hpp"
#include "gemm/execute.hpp"
#include "gemm/launch.hpp"
#include "runtime/cpu/parallel.hpp"
#include "runtime/host_pass.hpp"
#include "warploom/error.hpp"

namespace warploom::blas {
namespace {

// A plain matrix in pooled memory.
struct Workspace {
  Workspace(runtime::Queue& queue, const Task& task, Index rows, Index columns, bool by_rows) {
    const Index stride = round_up(by_rows ? columns : rows, 8);
    const Index size = stride * (by_rows ? rows : columns);
    memory = queue.allocate(task.batch * size * static_cast<Index>(item_size(task.dtype)));
    matrix = {.buffer = *memory,
              .rows = rows,
              .columns = columns,
              .row_stride = by_rows ? stride : 1,
              .column_stride = by_rows ? 1 : stride,
              .batch_stride = size};
  }

  runtime::BufferPtr memory;
  MatrixView matrix;
};

Task with_operands(Task task, const MatrixView& a, const MatrixView& b, const MatrixView& c) {
  task.a = a;
  task.b = b;
  task.c = c;
  return task;
}

Task with_factors(Task task, std::complex<double> alpha, std::complex<double> beta) {
  task.alpha = alpha;
  task.beta = beta;
  return task;
}

void* first_of(const MatrixView& m, DType dtype) {
  return static_cast<std::byte*>(m.buffer.handle) + m.offset * static_cast<Index>(item_size(dtype));
}

// Where to cut a matrix in two: near the middle, at a multiple of the smallest block, a leaf.
Index first_part(Index order, Index leaf) { return round_up(ceil_div(order, 2), leaf); }

// A triangle is leaves on the diagonal, and beside it blocks of one, two, four... leaves a side.
// Blocks of one size are evenly spaced, so they are a batch: `visit(start, order, count)`.
void for_each_diagonal_run(Index n, Index leaf, FunctionRef<void(Index, Index, Index)> visit) {
  visit(0, leaf, n / leaf);
  if (const Index rest = n % leaf; rest > 0) visit(n - rest, rest, 1);
}

// `visit(start, first, second, count)` takes the blocks that join diagonal ones of order `first` to
// the next, of order `second`.
void for_each_run_beside_diagonal(Index n, Index leaf,
                                  FunctionRef<void(Index, Index, Index, Index)> visit) {
  for (Index size = leaf; size < n; size *= 2) {
    const Index pairs = n / (2 * size), rest = n - pairs * 2 * size - size;
    if (pairs > 0) visit(0, size, size, pairs);
    if (rest > 0) visit(pairs * 2 * size, size, rest, 1);
  }
}

class Runner {
 public:
  explicit Runner(runtime::Queue& queue)
      : queue_(queue),
        on_cpu_(queue.is_cpu()),
        primitives_(on_cpu_ ? host_primitives() : kernel_primitives()) {}

  void scale(const Task& task, std::complex<double> factor) const {
    if (factor == 1.0) return;
    primitives_.combine(queue_, with_factors(with_operands(task, {}, {}, task.c), 0, factor));
  }

  void multiply(const Task& task) const {
    const MatrixView& a = task.a;
    if (a.is_plain()) return gemm(task);
    if (task.c.columns == 1 || a.is_banded() || is_small_on_device(task)) {
      primitives_.multiply_columns(queue_, task);
    } else if (a.is_mirrored() && a.rows > (on_cpu_ ? 512 : 8192)) {
      multiply_by_halves(task);
    } else {
      const Workspace whole = copy_of(task, a);
      gemm(with_operands(task, whole.matrix, task.b, task.c));
    }
  }

  void update(const Task& task) const {
    const MatrixView& c = task.c;
    if (task.a.columns == 1) return primitives_.combine(queue_, task);
    const Index n = c.rows, leaf = on_cpu_ ? 48 : 256;
    if (n <= leaf || c.is_packed() || c.is_banded()) return update_whole(task);
    for (Index item = 0; item < task.batch; ++item) {
      for_each_run_beside_diagonal(
          n, leaf, [&](Index start, Index first, Index second, Index count) {
            update_beside_diagonal(task, item, start, first, second, count);
          });
      for_each_diagonal_run(n, leaf, [&](Index start, Index order, Index count) {
        update_whole(blocks_of(task, item, start, start, order, order, count, leaf));
      });
    }
  }

  void triangular(const Task& task) const {
    const MatrixView &a = task.a, &c = task.c;
    if (!on_cpu_ && c.columns == 1 && task.operation == Operation::triangular_multiply) {
      const Workspace x = copy_of(task, c);
      return primitives_.multiply_columns(
          queue_, with_factors(with_operands(task, a, x.matrix, c), task.alpha, 0));
    }
    if (on_cpu_ && !task.serial && a.rows <= 384 && (c.columns >= 16 || task.batch > 1)) {
      return triangular_by_panels(task);
    }
    const Index leaf = primitives_.triangle_order(queue_, task);
    if (a.rows <= leaf) return primitives_.triangle(queue_, task);
    if (!on_cpu_ && task.operation == Operation::triangular_multiply && task.batch == 1 &&
        a.rows > 2 * leaf && !a.is_packed() && !a.is_banded() && multiply_from_copy(task, leaf)) {
      return;
    }

    // The rows of the `target` half depend on those of the `source` half, and not the reverse.
    const Index n = a.rows, cut = first_part(n, leaf);
    const bool lower = a.is_lower();
    const auto half = [&](bool first, std::complex<double> alpha) {
      const Index start = first ? 0 : cut, order = first ? cut : n - cut;
      triangular(with_factors(
          with_operands(task, a.block(start, start, order, order), {}, c.row_range(start, order)),
          alpha, 0));
    };
    const Index reach = lower ? a.below : a.above;
    const Index before = std::min(cut, reach), after = std::min(n - cut, reach);
    const MatrixView early = c.row_range(cut - before, before), late = c.row_range(cut, after);
    const Task across =
        lower ? with_operands(task, a.block(cut, cut - before, after, before), early, late)
              : with_operands(task, a.block(cut - before, cut, before, after), late, early);
    if (task.operation == Operation::triangular_multiply) {
      half(!lower, task.alpha);
      if (reach > 0) multiply(with_factors(across, task.alpha, 1));
      half(lower, task.alpha);
    } else if (a.is_banded()) {
      scale(task, task.alpha);
      half(lower, 1);
      if (reach > 0) multiply(with_factors(across, -1, 1));
      half(!lower, 1);
    } else {
      half(lower, task.alpha);
      multiply(with_factors(across, -1, task.alpha));
      half(!lower, 1);
    }
  }

 private:
  static constexpr Index panel_columns = 96;

  // A launch costs more than such a product, so a kernel tuned to its shape would never pay for
  // its compilation.
  bool is_small_on_device(const Task& task) const {
    return !on_cpu_ && task.aim != product::Aim::batch_invariance && task.a.columns <= 1024 &&
           static_cast<double>(round_up(task.c.rows, 16) * round_up(task.a.columns, 16)) *
                   static_cast<double>(task.c.columns * task.batch) <=
               1 << 19;
  }

  void gemm(const Task& task) const {
    if (is_small_on_device(task)) return primitives_.multiply_columns(queue_, task);
    const bool complex = is_complex(task.dtype);
    const auto factor = [&](std::complex<double> value) {
      return complex ? Scalar(value) : Scalar(value.real());
    };
    const MatrixView &a = task.a, &b = task.b, &c = task.c;
    if (on_cpu_) {
      const auto layout = [&](const MatrixView& x) {
        return product::MatrixStrides{x.batch_stride, x.row_stride, x.column_stride, 1,
                                      complex && x.conjugate};
      };
      return product::cpu::multiply(
          {task.dtype, task.dtype, task.batch, c.rows, c.columns, a.columns, layout(a), layout(b),
           layout(c)},
          {first_of(a, task.dtype), first_of(b, task.dtype), first_of(c, task.dtype),
           factor(task.alpha), factor(task.beta)},
          task.serial ? 1 : runtime::thread_count());
    }
    if (task.aim != product::Aim::speed)
      return gemm_with_aim(task, factor(task.alpha), factor(task.beta));
    const auto view = [&](const MatrixView& x) {
      return array::View{std::make_shared<runtime::Buffer>(x.buffer),
                         x.offset,
                         {task.batch, x.rows, x.columns},
                         {x.batch_stride, x.row_stride, x.column_stride},
                         task.dtype,
                         complex && x.conjugate};
    };
    product::multiply_views(queue_, view(a), view(b), view(c),
                            {factor(task.alpha), factor(task.beta), task.precision});
  }

  void gemm_with_aim(const Task& task, const Scalar& alpha, const Scalar& beta) const {
    const auto layout = [&](const MatrixView& x) {
      const Index start = x.offset * static_cast<Index>(item_size(task.dtype));
      return product::MatrixStrides{
          task.batch > 1 ? x.batch_stride : 0, x.rows > 1 ? x.row_stride : 1,
          x.columns > 1 ? x.column_stride : 1,
          static_cast<int>(std::gcd(start, std::min(x.buffer.alignment, 16))),
          is_complex(task.dtype) && x.conjugate};
    };
    const MatrixView &a = task.a, &b = task.b, &c = task.c;
    product::run_problem(
        queue_,
        {task.dtype, task.dtype, task.batch, c.rows, c.columns, a.columns, layout(a), layout(b),
         layout(c), real_dtype(task.dtype) == DType::f32 ? task.precision : Precision::full,
         task.alpha != 1.0, task.beta != 0.0},
        {{&a.buffer, a.offset}, {&b.buffer, b.offset}, {&c.buffer, c.offset}, alpha, beta},
        task.aim);
  }

  Workspace copy_of(Task task, const MatrixView& source) const {
    if (source.batch_stride == 0) task.batch = 1;
    Workspace copy(queue_, task, source.rows, source.columns, source.lies_by_rows());
    primitives_.combine(queue_, with_factors(with_operands(task, source, {}, copy.matrix), 1, 0));
    if (source.batch_stride == 0) copy.matrix.batch_stride = 0;
    return copy;
  }

  // Only blocks on the diagonal need a copy with both triangles.
  void multiply_by_halves(const Task& task) const {
    const MatrixView& a = task.a;
    const Index cut = first_part(a.rows, 48), rest = a.rows - cut;
    const MatrixView b0 = task.b.row_range(0, cut), b1 = task.b.row_range(cut, rest);
    const MatrixView c0 = task.c.row_range(0, cut), c1 = task.c.row_range(cut, rest);
    const bool hermitian = a.structure == Structure::hermitian;
    const MatrixView corner = a.is_lower() ? a.block(cut, 0, rest, cut)
                                           : a.block(0, cut, cut, rest).transposed(hermitian);
    multiply(with_operands(task, a.block(0, 0, cut, cut), b0, c0));
    multiply(with_operands(task, a.block(cut, cut, rest, rest), b1, c1));
    multiply(with_factors(with_operands(task, corner, b0, c1), task.alpha, 1));
    multiply(
        with_factors(with_operands(task, corner.transposed(hermitian), b1, c0), task.alpha, 1));
  }

  // One item's update for `count` blocks of c, `step` apart along the diagonal.
  static Task blocks_of(const Task& task, Index item, Index row, Index column, Index rows,
                        Index columns, Index count, Index step) {
    Task blocks =
        with_operands(task, task.a.row_range(row, rows), task.b.column_range(column, columns),
                      task.c.block(row, column, rows, columns));
    for (MatrixView* x : {&blocks.a, &blocks.b, &blocks.c}) x->offset += item * x->batch_stride;
    blocks.a.batch_stride = step * task.a.row_stride;
    blocks.b.batch_stride = step * task.b.column_stride;
    blocks.c.batch_stride = step * (task.c.row_stride + task.c.column_stride);
    blocks.batch = count;
    return blocks;
  }

  void update_beside_diagonal(const Task& task, Index item, Index start, Index first, Index second,
                              Index count) const {
    Task stored = blocks_of(task, item, start + first, start, second, first, count, 2 * first);
    Task mirror = blocks_of(task, item, start, start + first, first, second, count, 2 * first);
    if (!task.c.is_lower()) std::swap(stored, mirror);
    gemm(stored);
    if (!task.adds_mirror) return;
    const bool hermitian = task.c.structure == Structure::hermitian;
    gemm(with_factors(with_operands(stored, mirror.b.transposed(hermitian),
                                    mirror.a.transposed(hermitian), stored.c),
                      hermitian ? std::conj(task.alpha) : task.alpha, 1));
  }

  void update_whole(const Task& task) const {
    const Workspace whole(queue_, task, task.c.rows, task.c.columns, task.c.lies_by_rows());
    gemm(with_factors(with_operands(task, task.a, task.b, whole.matrix), task.alpha, 0));
    primitives_.combine(queue_,
                        with_factors(with_operands(task, whole.matrix, {}, task.c), 1, task.beta));
  }

  // With a copy of c to read from, no block of a triangular product waits for another, and those of
  // one size are one launch. False if there is no memory for the copy.
  bool multiply_from_copy(const Task& task, Index leaf) const {
    std::optional<Workspace> old;
    try {
      old = copy_of(task, task.c);
    } catch (const OutOfMemoryError&) {
      return false;
    }
    const auto blocks = [&](Index row, Index column, Index rows, Index columns, Index count,
                            Index step) {
      Task part =
          with_operands(task, task.a.block(row, column, rows, columns),
                        old->matrix.row_range(column, columns), task.c.row_range(row, rows));
      part.a.batch_stride = step * (part.a.row_stride + part.a.column_stride);
      part.b.batch_stride = step * part.b.row_stride;
      part.c.batch_stride = step * part.c.row_stride;
      part.batch = count;
      part.beta = 1;
      return part;
    };
    for_each_diagonal_run(task.a.rows, leaf, [&](Index start, Index order, Index count) {
      primitives_.triangle(queue_, blocks(start, start, order, order, count, leaf));
    });
    for_each_run_beside_diagonal(
        task.a.rows, leaf, [&](Index start, Index first, Index second, Index count) {
          gemm(task.a.is_lower() ? blocks(start + first, start, second, first, count, 2 * first)
                                 : blocks(start, start + first, first, second, count, 2 * first));
        });
    return true;
  }

  // Columns are independent, so each thread takes a panel that stays in its cache throughout. The
  // loops want adjacent columns, so a panel with adjacent rows is worked on in a transposed copy.
  void triangular_by_panels(Task task) const {
    const MatrixView c = task.c;
    const Index items = std::exchange(task.batch, 1), panels = ceil_div(c.columns, panel_columns);
    const Index work = c.rows * c.rows * std::min(c.columns, panel_columns);
    const bool copies = c.row_stride == 1 && c.column_stride > 1 && c.rows >= 32 && c.columns >= 16;
    const auto pack = product::cpu::packing(task.dtype).pack;
    task.serial = true;
    const auto run_panels = [&](Index begin, Index end) {
      std::optional<Workspace> copy;
      if (copies) copy.emplace(queue_, task, c.rows, panel_columns, true);
      for (Index index = begin; index < end; ++index) {
        const Index item = index / panels, column = index % panels * panel_columns;
        const Index columns = std::min(panel_columns, c.columns - column);
        MatrixView place = c.column_range(column, columns);
        place.offset += item * c.batch_stride;
        Task panel =
            with_operands(task, task.a, {}, copies ? copy->matrix.column_range(0, columns) : place);
        panel.a.offset += item * task.a.batch_stride;
        void *own = first_of(place, task.dtype), *working = first_of(panel.c, task.dtype);
        if (copies) pack({own, c.rows, columns, 1, c.column_stride}, {working, panel_columns, 0});
        triangular(panel);
        if (copies) pack({working, columns, c.rows, 1, panel_columns}, {own, c.column_stride, 0});
      }
    };
    runtime::parallel_for(items * panels, ceil_div(100000, work + 500), run_panels);
  }

  runtime::Queue& queue_;
  bool on_cpu_;
  const Primitives& primitives_;
};

void run_now(runtime::Queue& queue, const Task& task) {
  const Runner runner(queue);
  const bool in_place = task.operation >= Operation::triangular_multiply;
  if (task.alpha == 0.0 || task.a.columns == 0) return runner.scale(task, in_place ? 0 : task.beta);
  if (in_place) return runner.triangular(task);
  return task.operation == Operation::multiply ? runner.multiply(task) : runner.update(task);
}

}  // namespace

void keep_for_replay(Task& task, runtime::Capture& capture) {
  for (MatrixView* matrix : {&task.a, &task.b, &task.c}) keep_for_replay(matrix->buffer, capture);
}

void run(runtime::Queue& queue, const Task& task) {
  if (task.batch == 0 || task.c.is_empty()) return;
  if (queue.is_cpu()) return runtime::run_host_pass(queue, run_now, task);
  run_now(queue, task);
}

}  // namespace warploom::blas
