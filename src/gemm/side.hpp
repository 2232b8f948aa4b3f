#pragma once

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "gemm/problem.hpp"

namespace warploom::product {

/// A or B, seen as `lines` (A's rows or B's columns) of length k, so that code can serve both.
struct Side {
  Index items;  ///< 1 if one matrix serves the whole batch
  Index lines, k;
  Index batch_stride, line_stride, k_stride;
  int alignment;
  int element_bytes;
  bool conjugate;

  /// Whether adjacent lines are closer in memory than adjacent k.
  bool across() const {
    if (lines == 1 || k == 1) return k == 1 && lines > 1;
    return line_stride != 0 && (k_stride == 0 || std::abs(line_stride) < std::abs(k_stride));
  }
  Index inner() const { return across() ? lines : k; }
  Index outer() const { return across() ? k : lines; }
  Index inner_stride() const { return across() ? line_stride : k_stride; }
  Index outer_stride() const { return outer() == 1 ? 0 : across() ? k_stride : line_stride; }

  /// The widest access, up to 16 bytes, at which every run along the inner axis starts aligned.
  int run_bytes() const {
    if (inner_stride() != 1) return element_bytes;
    const Index pitch = std::gcd(outer_stride(), batch_stride) * element_bytes;
    return static_cast<int>(std::gcd(pitch, Index{alignment}));
  }

  Index bytes() const { return items * lines * k * element_bytes; }
};

inline Side left_side(const Problem& p) {
  return {p.a.batch_stride == 0 ? 1 : p.batch,
          p.m,
          p.k,
          p.a.batch_stride,
          p.a.row_stride,
          p.a.column_stride,
          p.a.alignment,
          static_cast<int>(item_size(p.dtype)),
          p.a.conjugate};
}

inline Side right_side(const Problem& p) {
  return {p.b.batch_stride == 0 ? 1 : std::max(p.batch, p.groups.count),
          p.n,
          p.k,
          p.b.batch_stride,
          p.b.column_stride,
          p.b.row_stride,
          p.b.alignment,
          static_cast<int>(item_size(p.dtype)),
          p.b.conjugate};
}

/// The bytes of C.
inline Index output_bytes(const Problem& p) {
  return p.batch * p.m * p.n * static_cast<Index>(item_size(p.output_dtype));
}

}  // namespace warploom::product
