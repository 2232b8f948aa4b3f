#include "gemm/launch.hpp"

#include <span>

#include "core/shapes.hpp"
#include "gemm/execute.hpp"
#include "gemm/side.hpp"
#include "runtime/host_pass.hpp"
#include "warploom/error.hpp"

namespace warploom::product {
namespace {

void run_each(runtime::Queue& queue, const Problem& problem, Operands operands,
              std::span<const BatchAxis> axes) {
  if (axes.empty()) return run_problem(queue, problem, operands);
  for (Index i = 0; i < axes[0].extent; ++i) {
    run_each(queue, problem, operands, axes.subspan(1));
    operands.a.offset += axes[0].a;
    operands.b.offset += axes[0].b;
    operands.c.offset += axes[0].c;
    operands.a_scales.offset += axes[0].a_scales;
    operands.b_scales.offset += axes[0].b_scales;
  }
}

/// Whether the outer axes would take many launches, each shorter than a copy of its operands.
bool is_better_gathered(const Lowered& lowered) {
  Index launches = 1;
  for (const BatchAxis& axis : lowered.outer) launches *= axis.extent;
  const Problem& p = lowered.problem;
  const Index bytes =
      p.batch * (p.m + p.n) * p.k * static_cast<Index>(item_size(p.dtype)) + output_bytes(p);
  return launches > 4 && bytes < (Index{2} << 20) && bytes * launches < (Index{1} << 30);
}

array::View gathered(runtime::Queue& queue, const array::View& view, bool keep_values) {
  if (array::is_row_major(view)) return view;
  array::View copy = array::allocate_view(queue, view.shape, view.dtype);
  if (keep_values) array::copy_view(queue, copy, view);
  return copy;
}

/// Runs the product over row-major copies, whose batch axes all merge. False if they do not fit.
bool multiply_gathered(runtime::Queue& queue, const array::View& a, const array::View& b,
                       const array::View& c, const GemmOptions& options) {
  array::View dense_a, dense_b, dense_c;
  try {
    dense_a = gathered(queue, a, true);
    std::optional<array::View> same = transpose_within(a, b, dense_a);
    dense_b = same ? std::move(*same) : gathered(queue, b, true);
    dense_c = gathered(queue, c, options.beta.complex() != 0.0);
  } catch (const OutOfMemoryError&) {
    return false;
  }
  const Lowered lowered = lower(dense_a, dense_b, dense_c, options);
  run_problem(queue, lowered.problem, lowered.operands);
  if (dense_c.buffer != c.buffer) array::copy_view(queue, c, dense_c);
  return true;
}

void multiply_now(runtime::Queue& queue, const array::View& a, const array::View& b,
                  const array::View& c, const GemmOptions& options) {
  if (element_count(c.shape) == 0) return;
  const Lowered lowered = lower(a, b, c, options);
  if (lowered.problem.k == 0 && options.beta.complex() == 1.0) return;
  if (!queue.is_cpu() && is_better_gathered(lowered) && multiply_gathered(queue, a, b, c, options))
    return;
  run_lowered(queue, lowered);
}

}  // namespace

std::optional<array::View> transpose_within(const array::View& a, const array::View& b,
                                            array::View copy) {
  const auto transposed = [](array::View view) {
    std::swap(view.shape.back(), view.shape.end()[-2]);
    std::swap(view.strides.back(), view.strides.end()[-2]);
    return view;
  };
  if (a.shape.size() < 2 || !a.buffer || !b.buffer || a.buffer->handle != b.buffer->handle ||
      a.offset != b.offset || a.dtype != b.dtype)
    return {};
  const array::View turned = transposed(a);
  if (turned.shape != b.shape || turned.strides != b.strides) return {};
  copy.conjugate = copy.conjugate != (a.conjugate != b.conjugate);
  return transposed(std::move(copy));
}

void run_lowered(runtime::Queue& queue, const Lowered& lowered) {
  run_each(queue, lowered.problem, lowered.operands, lowered.outer);
}

void multiply_views(runtime::Queue& queue, const array::View& a, const array::View& b,
                    const array::View& c, const GemmOptions& options) {
  if (queue.is_cpu()) return runtime::run_host_pass(queue, multiply_now, a, b, c, options);
  multiply_now(queue, a, b, c, options);
}

}  // namespace warploom::product
