#pragma once

#include <vector>

#include "array/view.hpp"
#include "gemm/arguments.hpp"
#include "gemm/problem.hpp"
#include "runtime/queue.hpp"

// Products of unequal sizes that share a launch.

namespace warploom::product {

/// An operand by its lines, which are A's rows or B's columns. Unlike a view, it allocates nothing.
struct ListedMatrix {
  runtime::BufferPtr buffer;
  Index offset, lines, line_stride, k_stride;
};

struct ListedPair {
  ListedMatrix a, b;
  Index k;
  Index c_offset;  ///< where their product goes, dense and by rows
};

/// See runtime/host_pass.hpp.
void keep_for_replay(ListedPair& pair, runtime::Capture& capture);

/// Whether a product that is not empty is better in a list than by a plan of its own.
bool is_worth_listing(Index m, Index n, Index k, const runtime::Capabilities& device);

/// Queues products that are worth listing, into `c`. On OpenCL it takes one launch for as many
/// operands' buffers as a kernel can be given.
void multiply_listed(runtime::Queue& queue, const std::vector<ListedPair>& pairs,
                     const ProductTypes& types, const array::View& c, Precision precision);

/// The kernel for the dtypes and the precision of `problem`.
runtime::KernelSpec listed_spec(const Problem& problem, const runtime::Capabilities& device);

}  // namespace warploom::product
