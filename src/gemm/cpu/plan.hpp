#pragma once

#include "gemm/cpu/micro_kernels.hpp"
#include "gemm/cpu/tiny_kernels.hpp"
#include "gemm/problem.hpp"

namespace warploom::product::cpu {

/// How the CPU computes a problem. All that decides a result's bits comes from the problem alone;
/// the number of threads only sets how the output is cut into blocks.
struct BlockingPlan {
  Problem problem;  ///< as computed: if `transposed`, C' = B' A'
  const MicroKernels* kernels = nullptr;
  Index parts = 1;            ///< lanes in an element: 2 if complex
  TinyKernel tiny = nullptr;  ///< if set, it runs instead of the micro-kernels

  bool dots = false;     ///< vectors run along k, not along the rows of C
  bool packs_a = false;  ///< else the kernels read A where it is
  bool packs_b = false;
  bool buffered = false;  ///< sums gather in working memory, and are converted when finished
  Index depth = 1;        ///< the part of k that one pass over C covers
  Index slices = 1;       ///< parts of k that are summed apart, and then added in order

  Index chunk_columns = 1;  ///< of B, packed at a time, to stay in the second-level cache
  Index block_items = 1, block_rows = 1, block_columns = 1;  ///< one task
  int threads = 1;
};

/// C' = B' A'.
Problem transpose_of(Problem problem);

/// `plain_factors` says that the micro-kernels can apply alpha and beta.
BlockingPlan make_plan(const Problem& problem, bool plain_factors, int threads);

}  // namespace warploom::product::cpu
