#include "gemm/lower.hpp"

#include <algorithm>
#include <numeric>

namespace warploom::product {
namespace {

/// The batch axes longer than 1, with neighbours merged where all the strides allow.
std::vector<BatchAxis> merged_batch_axes(const array::View& a, const array::View& b,
                                         const array::View& c, const ScaleViews& scales) {
  std::vector<BatchAxis> axes;
  for (std::size_t i = 0; i + 2 < c.shape.size(); ++i) {
    BatchAxis axis{c.shape[i], a.strides[i], b.strides[i], c.strides[i]};
    if (axis.extent == 1) continue;
    if (scales.a != nullptr) axis.a_scales = scales.a->strides[i];
    if (scales.b != nullptr) axis.b_scales = scales.b->strides[i];
    const auto continues = [&](Index BatchAxis::* stride) {
      return axes.back().*stride == axis.*stride * axis.extent;
    };
    if (!axes.empty() && continues(&BatchAxis::a) && continues(&BatchAxis::b) &&
        continues(&BatchAxis::c) && continues(&BatchAxis::a_scales) &&
        continues(&BatchAxis::b_scales)) {
      axis.extent *= axes.back().extent;
      axes.pop_back();
    }
    axes.push_back(axis);
  }
  return axes;
}

MatrixStrides matrix_layout(const array::View& view) {
  const std::size_t rows = view.shape.size() - 2;
  return {.row_stride = view.shape[rows] > 1 ? view.strides[rows] : 1,
          .column_stride = view.shape[rows + 1] > 1 ? view.strides[rows + 1] : 1,
          .conjugate = view.conjugate && is_complex(view.dtype)};
}

/// `line_axis` is 0 for A's scales and 1 for B's.
BlockScales scale_layout(const array::View& view, std::size_t line_axis, Index lines) {
  const std::size_t along_lines = view.shape.size() - 2 + line_axis;
  const std::size_t along_k = view.shape.size() - 1 - line_axis;
  const auto stride = [&](std::size_t axis) {
    return view.shape[axis] > 1 ? view.strides[axis] : 0;
  };
  return {.lines = view.shape[along_lines] == lines ? 1 : scale_lines,
          .line_stride = stride(along_lines),
          .k_stride = stride(along_k)};
}

/// Where one B serves a stack of matrices, they are one taller matrix.
bool fold_into_rows(Problem& problem, const BatchAxis& axis) {
  BlockScales& scales = problem.a_scales;
  if (axis.b != 0 || axis.b_scales != 0 || scales.lines > 1) return false;
  if (problem.m == 1) {
    problem.a.row_stride = axis.a;
    problem.c.row_stride = axis.c;
    scales.line_stride = axis.a_scales;
  } else if (axis.a != problem.m * problem.a.row_stride ||
             axis.c != problem.m * problem.c.row_stride ||
             axis.a_scales != problem.m * scales.line_stride) {
    return false;
  }
  problem.m *= axis.extent;
  return true;
}

int alignment_of(const array::View& view, const std::vector<BatchAxis>& outer,
                 Index BatchAxis::* stride) {
  Index step = view.offset;
  for (const BatchAxis& axis : outer) step = std::gcd(step, axis.*stride);
  const Index base = std::min(view.buffer->alignment, 16);
  return static_cast<int>(std::gcd(base, step * static_cast<Index>(item_size(view.dtype))));
}

/// Whether B is the transpose of A, in the same memory.
Symmetry symmetry_of(const Lowered& lowered) {
  const Problem& p = lowered.problem;
  const Address &a = lowered.operands.a, &b = lowered.operands.b;
  const bool is_transpose =
      a.buffer->handle == b.buffer->handle && a.offset == b.offset && p.m == p.n &&
      p.dtype == p.b_dtype && p.a.batch_stride == p.b.batch_stride &&
      p.a.row_stride == p.b.column_stride && p.a.column_stride == p.b.row_stride &&
      std::ranges::all_of(lowered.outer, [](const BatchAxis& axis) { return axis.a == axis.b; });
  // A buffer that only describes a problem has no handle.
  if (!is_transpose || a.buffer->handle == nullptr || p.k == 0 || p.reads_c ||
      p.has_block_scales()) {
    return Symmetry::none;
  }
  if (p.a.conjugate == p.b.conjugate) return p.m == 1 ? Symmetry::none : Symmetry::symmetric;
  return lowered.operands.alpha.complex().imag() == 0 ? Symmetry::hermitian : Symmetry::none;
}

}  // namespace

Lowered lower(const array::View& a, const array::View& b, const array::View& c,
              const GemmOptions& options, const ScaleViews& scales) {
  const std::size_t rows = c.shape.size() - 2;
  Lowered lowered{
      .problem = {.dtype = a.dtype,
                  .output_dtype = c.dtype,
                  .m = c.shape[rows],
                  .n = c.shape[rows + 1],
                  .k = options.alpha.complex() == 0.0 ? 0 : a.shape[rows + 1],
                  .a = matrix_layout(a),
                  .b = matrix_layout(b),
                  .c = matrix_layout(c),
                  .precision = has_precisions(a.dtype) ? options.precision : Precision::full,
                  .scales = options.alpha.complex() != 1.0,
                  .reads_c = options.beta.complex() != 0.0,
                  .b_dtype = b.dtype,
                  .result_dtype = c.dtype},
      .operands = {.a = {a.buffer.get(), a.offset},
                   .b = {b.buffer.get(), b.offset},
                   .c = {c.buffer.get(), c.offset},
                   .alpha = options.alpha,
                   .beta = options.beta},
      .outer = merged_batch_axes(a, b, c, scales)};
  Problem& problem = lowered.problem;
  if (scales.a != nullptr) {
    problem.a_scales = scale_layout(*scales.a, 0, problem.m);
    lowered.operands.a_scales = {scales.a->buffer.get(), scales.a->offset};
  }
  if (scales.b != nullptr) {
    problem.b_scales = scale_layout(*scales.b, 1, problem.n);
    lowered.operands.b_scales = {scales.b->buffer.get(), scales.b->offset};
  }
  std::vector<BatchAxis>& axes = lowered.outer;
  for (std::size_t i = axes.size(); i-- > 0;) {
    if (fold_into_rows(problem, axes[i])) axes.erase(axes.begin() + static_cast<std::ptrdiff_t>(i));
  }
  if (const auto longest = std::ranges::max_element(axes, {}, &BatchAxis::extent);
      longest != axes.end()) {
    problem.batch = longest->extent;
    problem.a.batch_stride = longest->a;
    problem.b.batch_stride = longest->b;
    problem.c.batch_stride = longest->c;
    problem.a_scales.batch_stride = longest->a_scales;
    problem.b_scales.batch_stride = longest->b_scales;
    axes.erase(longest);
  }
  problem.a.alignment = alignment_of(a, axes, &BatchAxis::a);
  problem.b.alignment = alignment_of(b, axes, &BatchAxis::b);
  problem.c.alignment = alignment_of(c, axes, &BatchAxis::c);
  problem.symmetry = symmetry_of(lowered);
  return lowered;
}

Lowered lower_grouped(const array::View& a, const array::View& b, const array::View& c,
                      const array::View& ends, Precision precision) {
  Lowered lowered = lower(a, b, c, {.precision = precision});
  Problem& problem = lowered.problem;
  problem.b.batch_stride = b.shape[0] > 1 ? b.strides[0] : 0;
  problem.groups = {b.shape[0], ends.dtype};
  problem.symmetry = Symmetry::none;
  lowered.operands.groups = {ends.buffer.get(), ends.offset};
  return lowered;
}

}  // namespace warploom::product
