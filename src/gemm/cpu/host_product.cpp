#include "gemm/cpu/host_product.hpp"

#include <fmt/format.h>
#include <hwy/cache_control.h>

#include <algorithm>
#include <utility>

#include "gemm/cpu/block.hpp"
#include "gemm/cpu/many_products.hpp"
#include "gemm/cpu/scratch.hpp"
#include "gemm/cpu/symmetric.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"

namespace warploom::product {
namespace cpu {
namespace {

bool is_plain_factor(DType dtype, const Scalar& factor) {
  return is_floating(dtype) ? factor.complex().imag() == 0
                            : factor.real() == 0 || factor.real() == 1;
}

// Calls `body(block, slice, scratch)` for each block of C and each of `slices` parts of k.
void for_each_block(const BlockingPlan& plan, Index slices, Index scratch_bytes,
                    FunctionRef<void(const Block&, Index, std::byte*)> body) {
  const Problem& p = plan.problem;
  if (slices == 1 && plan.block_items == p.batch && plan.block_rows == p.m &&
      plan.block_columns == p.n) {
    return body({0, p.batch, 0, p.m, 0, p.n, 0, p.k}, 0, Scratch(scratch_bytes).data());
  }
  const Index down = ceil_div(p.m, plan.block_rows), across = ceil_div(p.n, plan.block_columns);
  const Index groups = ceil_div(p.batch, plan.block_items);
  const Index slice_depth = round_up(ceil_div(p.k, slices), 64);
  const auto run_tasks = [&](Index begin, Index end) {
    const Scratch scratch(scratch_bytes);
    Index row = begin % down * plan.block_rows, column = begin / down % across * plan.block_columns;
    Index item = begin / (down * across) % groups * plan.block_items;
    Index slice = begin / (down * across * groups);
    const auto wraps = [](Index& place, Index step, Index extent) {
      place = place + step < extent ? place + step : 0;
      return place == 0;
    };
    runtime::InterruptPacer pacer;
    for (Index task = begin; task < end; ++task) {
      pacer.advance(plan.block_items * plan.block_rows * plan.block_columns * plan.depth);
      body(
          {item, std::min(plan.block_items, p.batch - item), row,
           std::min(plan.block_rows, p.m - row), column, std::min(plan.block_columns, p.n - column),
           std::min(slice * slice_depth, p.k), std::min((slice + 1) * slice_depth, p.k)},
          slice, scratch.data());
      slice += wraps(row, plan.block_rows, p.m) && wraps(column, plan.block_columns, p.n) &&
               wraps(item, plan.block_items, p.batch);
    }
    hwy::FlushStream();
  };
  const Index tasks = down * across * groups * slices;
  if (plan.threads == 1) return run_tasks(0, tasks);
  runtime::parallel_for(tasks, std::max<Index>(1, tasks / (16 * plan.threads)), run_tasks);
}

void multiply_in_slices(const BlockingPlan& plan, const BlockProduct& product) {
  const Problem& p = plan.problem;
  const Index count = p.batch * p.m * p.n;
  const Index sum_bytes = plan.kernels->lane_bytes * plan.parts;
  const Scratch partial(plan.slices * count * sum_bytes);
  const auto sums_of = [&](const Block& block, Index slice) {
    const Index offset = slice * count + (block.item * p.m + block.row) * p.n + block.column;
    return Sums{partial.data() + offset * sum_bytes, p.m * p.n, p.n};
  };
  for_each_block(plan, plan.slices, product.scratch_bytes(),
                 [&](const Block& block, Index slice, std::byte* scratch) {
                   product.accumulate(block, sums_of(block, slice), scratch);
                 });

  // The total is a row of ones times the slices, and replaces the first.
  double one = 0;
  store_scalar(1, real_dtype(accumulator_dtype(p.dtype)), &one);
  const Tiles total{.depth = plan.slices,
                    .a = &one,
                    .b = partial.data(),
                    .b_depth_stride = count * plan.parts,
                    .c = partial.data()};
  cover_with_tiles(*plan.kernels, total, 1, count * plan.parts, plan.kernels->widths[0]);

  BlockingPlan serial = plan;
  serial.threads = 1;
  for_each_block(serial, 1, product.scratch_bytes(),
                 [&](const Block& block, Index, std::byte* scratch) {
                   product.store(block, sums_of(block, 0), scratch);
                 });
}

// A complex row times a large matrix whose rows lie along memory. Expanding the matrix would cost
// more than the product, so the row's two parts multiply it as it is, as a real matrix.
template <class Real>
void multiply_complex_row(const Problem& p, const HostOperands& operands, int threads) {
  const Index width = 2 * p.n;
  const Scratch scratch(2 * width * Index{sizeof(Real)});
  auto* by_real = reinterpret_cast<Real*>(scratch.data());
  const Real* by_imaginary = by_real + width;
  multiply({dtype_of<Real>,
            dtype_of<Real>,
            1,
            2,
            width,
            p.k,
            {0, 1, 2 * p.a.column_stride},
            {0, 2 * p.b.row_stride, 1},
            {0, width, 1}},
           {operands.a, operands.b, by_real}, threads);
  const Real a_sign = p.a.conjugate ? -1 : 1, b_sign = p.b.conjugate ? -1 : 1;
  for (Index j = 0; j < width; j += 2) {
    by_real[j] -= a_sign * b_sign * by_imaginary[j + 1];
    by_real[j + 1] = b_sign * by_real[j + 1] + a_sign * by_imaginary[j];
  }
  if (operands.epilogue != nullptr) {
    return operands.epilogue->apply(p.transposed
                                        ? array::Epilogue::Block{by_real, 1, 0, 0, 0, p.n, 1}
                                        : array::Epilogue::Block{by_real, p.n, 0, 0, 0, 1, p.n});
  }
  packing(p.dtype).finish(by_real, 0, {operands.c, 1, p.n, 0, p.c.column_stride}, operands.alpha,
                          operands.beta);
}

}  // namespace

void multiply(const Problem& problem, const HostOperands& operands, int threads) {
  const bool is_row = problem.m == 1 && problem.n >= 32 && problem.b.column_stride == 1;
  const bool is_column = problem.n == 1 && problem.m >= 32 && problem.a.row_stride == 1;
  if (is_complex(problem.dtype) && (is_row || is_column) && problem.k >= 8 && problem.batch == 1) {
    HostOperands swapped = operands;
    std::swap(swapped.a, swapped.b);
    const auto run =
        problem.dtype == DType::c64 ? multiply_complex_row<float> : multiply_complex_row<double>;
    return run(is_row ? problem : transpose_of(problem), is_row ? operands : swapped, threads);
  }

  HostOperands ordered = operands;
  if (problem.k == 0) ordered.alpha = 1;
  BlockingPlan plan = make_plan(
      problem,
      is_plain_factor(problem.dtype, ordered.alpha) && is_plain_factor(problem.dtype, ordered.beta),
      threads);
  if (problem.k == 0) plan.problem.a = plan.problem.b = {};
  if (is_mirrored(plan)) return multiply_and_mirror(problem, operands, threads);
  if (plan.problem.transposed) {
    std::swap(ordered.a, ordered.b);
    std::swap(ordered.a_scales, ordered.b_scales);
  }

  const BlockProduct product(plan, ordered);
  if (plan.slices > 1) return multiply_in_slices(plan, product);
  for_each_block(
      plan, 1, product.scratch_bytes(),
      [&](const Block& block, Index, std::byte* scratch) { product.run(block, scratch); });
}

HostOperands host_operands(const Problem& problem, const Operands& operands) {
  const auto first = [](const Address& address, DType dtype) -> void* {
    if (address.buffer == nullptr || address.buffer->handle == nullptr) return nullptr;
    return static_cast<std::byte*>(address.buffer->handle) +
           address.offset * static_cast<Index>(item_size(dtype));
  };
  return {first(operands.a, problem.dtype),
          first(operands.b, problem.b_dtype),
          operands.epilogue != nullptr ? nullptr : first(operands.c, problem.result_dtype),
          operands.alpha,
          operands.beta,
          operands.epilogue,
          static_cast<const float*>(first(operands.a_scales, DType::f32)),
          static_cast<const float*>(first(operands.b_scales, DType::f32))};
}

}  // namespace cpu

void run_on_cpu(const Problem& problem, const Operands& operands) {
  if (problem.groups.count > 0) return cpu::multiply_groups(problem, operands);
  cpu::multiply(problem, cpu::host_operands(problem, operands), runtime::thread_count());
}

std::string explain_on_cpu(const Problem& problem) {
  const cpu::BlockingPlan plan = cpu::make_plan(problem, true, runtime::thread_count());
  const cpu::MicroKernels& kernels = *plan.kernels;
  const auto treatment = [&](bool is_a) {
    return (is_a != plan.problem.transposed ? plan.packs_a : plan.packs_b) ? "packed"
                                                                           : "read in place";
  };
  std::string text = plan.dots              ? "dot-product SIMD kernels"
                     : plan.tiny != nullptr ? "whole-row SIMD kernels"
                                            : fmt::format("{}x{} SIMD micro-kernels", kernels.rows,
                                                          kernels.widths[0] / plan.parts);
  text +=
      fmt::format(" on {}-bit vectors{}; A {}, B {}; blocks of {}x{}x{}",
                  8 * kernels.lanes * kernels.lane_bytes,
                  plan.problem.transposed ? ", for the transposed product" : "", treatment(true),
                  treatment(false), plan.block_rows, plan.block_columns, plan.depth);
  if (plan.block_items > 1) text += fmt::format(", {} items at a time", plan.block_items);
  if (cpu::is_mirrored(plan)) text += "; one triangle is computed, and then mirrored";
  if (plan.slices > 1) text += fmt::format("; k in {} slices", plan.slices);
  return text + fmt::format("; {} thread{}", plan.threads, plan.threads == 1 ? "" : "s");
}

}  // namespace warploom::product
