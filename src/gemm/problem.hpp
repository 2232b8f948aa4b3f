#pragma once

#include "array/hooks.hpp"
#include "core/dtypes.hpp"
#include "core/integer.hpp"
#include "runtime/buffer.hpp"
#include "warploom/gemm.hpp"

namespace warploom::product {

/// How a batch of matrices lies in memory. Strides are in elements, of any sign, and zero for a
/// repeated operand. Along an extent of 1 the stride is 0 between batch items and 1 otherwise.
struct MatrixStrides {
  Index batch_stride = 0;
  Index row_stride = 0;
  Index column_stride = 0;
  int alignment = 16;  ///< a power of two, at most 16, that divides the first element's address
  bool conjugate = false;

  friend bool operator==(const MatrixStrides&, const MatrixStrides&) = default;
};

/// The length along k of the blocks that `BlockScales` apply to.
constexpr Index scale_depth = 128;
/// The rows of A, or columns of B, in such a block if it has more than one.
constexpr int scale_lines = 128;

/// Factors in f32 for the blocks of one operand: `lines` rows of A or columns of B, by
/// `scale_depth` of k. Factors that do not change along k are an epilogue's work instead.
struct BlockScales {
  int lines = 0;  ///< 1 or 128; 0 if the operand has no scales
  Index batch_stride = 0, line_stride = 0, k_stride = 0;  ///< from one block's factor to the next

  friend bool operator==(const BlockScales&, const BlockScales&) = default;
};

/// A and C are cut into `count` runs of rows, each with an item of B to itself. `batch` is 1, and
/// B's batch stride is that between groups.
struct Groups {
  Index count = 0;               ///< 0 for a product without groups
  DType end_dtype = DType::i32;  ///< or i64

  friend bool operator==(const Groups&, const Groups&) = default;
};

/// What is known of a product whose B is the transpose of its A, or the conjugate transpose.
enum class Symmetry : std::uint8_t { none, symmetric, hermitian };

/// C (m x n) = alpha A (m x k) B (k x n) + beta C, for each item of a batch: all that a plan
/// depends on. batch, m and n are at least 1. k is 0 where alpha is: then A and B are not read.
struct Problem {
  DType dtype = DType::f32;         ///< A's. The sums are in its `accumulator_dtype`.
  DType output_dtype = DType::f32;  ///< C's: the result's, but for an epilogue and partial sums
  Index batch = 1, m = 1, n = 1, k = 1;
  MatrixStrides a, b, c;
  Precision precision = Precision::full;
  bool scales = false;        ///< alpha is not 1
  bool reads_c = false;       ///< beta is not 0
  bool has_epilogue = false;  ///< then alpha is 1 and beta is 0
  bool transposed = false;    ///< this is the transpose of the product that the epilogue indexes
  bool partial = false;       ///< C takes the sums as they are, in the accumulator's dtype

  DType b_dtype = dtype;       ///< differs only for the other 8-bit float, or 8-bit integer
  DType result_dtype = dtype;  ///< what a sum is rounded to: `dtype`, or the accumulator's width
  BlockScales a_scales, b_scales;      ///< only where the sums are in f32
  Groups groups;                       ///< then there is no alpha, beta, epilogue or block scale
  Symmetry symmetry = Symmetry::none;  ///< C must have it to the last bit; beta is then 0
  bool lower_only = false;             ///< elements above the diagonal may be left unwritten

  bool has_block_scales() const { return a_scales.lines != 0 || b_scales.lines != 0; }
  /// Whether the result keeps the accumulator's width, and the operands are narrower.
  bool is_wide() const { return item_size(result_dtype) > item_size(dtype); }

  friend bool operator==(const Problem&, const Problem&) = default;
};

/// Where a matrix starts.
struct Address {
  const runtime::Buffer* buffer = nullptr;
  Index offset = 0;  ///< in elements
};

/// The data of one call. C overlaps neither A, B nor itself.
struct Operands {
  Address a, b, c;
  Scalar alpha = 1;
  Scalar beta = 0;
  const array::Epilogue* epilogue = nullptr;
  Address a_scales, b_scales;
  /// The caller gives each group's end, contiguous. A family is given kernels/group_tile.h's table.
  Address groups;
};

/// The dtype of the sums: `number` in array/kernels/number.h.
constexpr DType accumulator_dtype(DType dtype) {
  if (is_floating(dtype)) return compute_dtype(dtype);
  return item_size(dtype) == 8 ? DType::u64 : DType::u32;
}

/// Computes a problem on the CPU, for any dtype but bool. It is never `transposed` or `partial`.
void run_on_cpu(const Problem& problem, const Operands& operands);

/// A line for `explain_matmul` on how `run_on_cpu` would do it.
std::string explain_on_cpu(const Problem& problem);

}  // namespace warploom::product
