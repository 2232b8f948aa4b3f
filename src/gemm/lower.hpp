#pragma once

#include <vector>

#include "array/view.hpp"
#include "gemm/problem.hpp"

namespace warploom::product {

/// A batch axis, with its stride in each of the three matrices and in any block scales.
struct BatchAxis {
  Index extent, a, b, c;
  Index a_scales = 0, b_scales = 0;
};

/// The f32 factors for the operands' blocks, with C's batch extents; null where there are none.
/// A's are (blocks of rows, blocks of k), and B's (blocks of k, blocks of columns). A block has one
/// line if there are as many as lines, and else 128. An extent of 1 serves all the blocks.
struct ScaleViews {
  const array::View *a = nullptr, *b = nullptr;
};

/// A product of views as one problem, to be run once for each index of the `outer` axes.
struct Lowered {
  Problem problem;
  Operands operands;
  std::vector<BatchAxis> outer;  ///< the batch axes that would not merge with the problem's own
};

/// Whether `Precision` means anything to products of this dtype.
constexpr bool has_precisions(DType dtype) {
  return real_dtype(dtype) == DType::f32 || is_float8(dtype);
}

/// For views as `multiply_views` takes them, where c is not empty. c's dtype is the result's.
Lowered lower(const array::View& a, const array::View& b, const array::View& c,
              const GemmOptions& options, const ScaleViews& scales = {});

/// The same for a grouped product: a is (rows, k), b is (groups, k, n), c is (rows, n), and `ends`
/// is contiguous.
Lowered lower_grouped(const array::View& a, const array::View& b, const array::View& c,
                      const array::View& ends, Precision precision);

}  // namespace warploom::product
