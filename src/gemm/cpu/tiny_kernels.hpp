#pragma once

#include "gemm/cpu/micro_kernels.hpp"

// Kernels for products so small that packing an operand, or covering the result with tiles, would
// take longer than the arithmetic. They read complex numbers where they lie. All strides count
// lanes, and an element has the same bits wherever it is in the batch.

namespace warploom::product::cpu {

/// `count` whole products, of any number of rows. `depth` counts elements.
struct TinyProducts : Tiles {
  Index rows = 1;
  bool conjugates_a = false, conjugates_b = false;
  /// If it is not 0, B's columns lie along memory, this far apart, and `by_rows` turns each B.
  Index b_column_stride = 0;
};

using TinyKernel = void (*)(const TinyProducts&);

/// The kernels for one dtype on this processor. Any of them may be missing.
struct TinyKernels {
  static constexpr int most_columns = 8;
  static constexpr int most_depth = 16;  ///< for `by_rows`
  /// `by_rows` can turn a B whose rows are wider than this, and that is at least so deep.
  static constexpr int narrow_row_bytes = 32, least_turned_depth = 4;
  /// Up to this depth, real dot products are summed in the order of k, as by the other kernels.
  static constexpr int longest_serial_dot = 3;

  /// By the columns of C, a row of which stays in registers.
  TinyKernel by_rows[most_columns + 1]{};
  /// By the depth, or 0 for any that is longer. C has one column, and both depth strides are one
  /// element.
  TinyKernel by_dots[most_columns + 1]{};
  /// Copies each B, whose columns are `column_stride` apart, into a row-major one without gaps.
  void (*pack_b)(const TinyProducts&, Index columns, Index column_stride, void* packed) = nullptr;
};

const TinyKernels& tiny_kernels(DType dtype);

}  // namespace warploom::product::cpu
