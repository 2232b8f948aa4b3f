#pragma once

#include <functional>
#include <string>

#include "core/function_ref.hpp"
#include "runtime/queue.hpp"
#include "sparse/products/tiling.hpp"

// The launches of kernels/sweep.cl and block.cl, and their twins on the CPU.

namespace warploom::sparse {

/// The rows that a sweep visits: those of A x; without a matrix, those of x; or with neither,
/// `count` items that are given no product.
struct Rows {
  Index count = 0;
  DType dtype = DType::f32;
  const Tiling* matrix = nullptr;
  array::View values;       ///< the matrix's, from the start of their buffer
  array::View x;            ///< its last axis is contiguous
  bool magnitudes = false;  ///< |A| |x| in place of A x
};

/// What a kernel does with each row.
struct Visitor {
  const runtime::KernelKey& key;      ///< all that determines the rest
  FunctionRef<std::string()> header;  ///< generated/pass.h
  FunctionRef<void(runtime::Arguments&)> add_arguments;
  bool is_monitored = false;
  int sums = 0;
};

/// The most blocks of a sweep that is monitored.
Index most_sweep_blocks(const runtime::Capabilities& device, Index rows);

struct SweepShape {
  Index blocks = 0;
  bool has_gathered = false;  ///< the launch adds up its blocks' sums itself
};

runtime::KernelSpec sweep_spec(const runtime::Capabilities& device, const Rows& rows,
                               const Visitor& visitor);

/// Without `visits`, it launches one block of the same kernel and gives it no rows.
SweepShape launch_sweep(runtime::Queue& queue, const Rows& rows, const Visitor& visitor,
                        bool visits = true);

/// A X for a block, where the visitor's header defines STORE(value, row, column, place).
void launch_block_product(runtime::Queue& queue, const Rows& rows, const Visitor& visitor);

/// On the CPU: writes the rows from `begin` up to `end` of A x, or of A X in row-major order.
void multiply_on_host(const Rows& rows, Index begin, Index end, void* products);

}  // namespace warploom::sparse
