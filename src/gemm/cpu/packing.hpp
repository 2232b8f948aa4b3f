#pragma once

#include "core/integer.hpp"
#include "warploom/dtype.hpp"
#include "warploom/scalar.hpp"

// Moves values between a caller's matrices and the layouts that the micro-kernels work on.

namespace warploom::product::cpu {

/// A rectangle of a caller's matrix. Strides count elements.
struct Patch {
  void* data;
  Index rows, columns, row_stride, column_stride;
};

/// Row-major panels of `width` columns each. Sizes count values of the accumulator's dtype.
struct Panels {
  void* data;
  Index width, panel_stride;
};

/// The conversions for one dtype on this processor.
struct PanelConversions {
  /// Copies a patch into panels, in the accumulator's dtype.
  void (*pack)(const Patch& source, const Panels& target);
  /// For a complex dtype: makes each row two, in which x + iy becomes (x, signs[0] y) and
  /// (signs[1] y, signs[2] x). A real product with these rows is the complex one: the 1m method.
  void (*expand)(const Patch& source, const Panels& target, const int (&signs)[3]);
  /// target = alpha * sums + beta * target, where the target is not read if beta is 0. No result is
  /// an 8-bit float.
  void (*finish)(const void* sums, Index row_stride, const Patch& target, const Scalar& alpha,
                 const Scalar& beta);
};

const PanelConversions& packing(DType dtype);

/// totals[j] += terms[j] * (of_row * of_columns[j]), for each j below `count`.
void add_scaled(const float* terms, float of_row, const float* of_columns, Index count,
                float* totals);

}  // namespace warploom::product::cpu
