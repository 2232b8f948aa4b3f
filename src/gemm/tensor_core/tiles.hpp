#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "gemm/caching.hpp"
#include "gemm/family.hpp"
#include "gemm/side.hpp"

// What the tensor-core families have in common.

namespace warploom::product::tensor_core {

#include "gemm/tensor_core/kernels/arguments.h"

/// The part of C, and of k, that one step of one unit of work covers.
struct TileShape {
  Index m, n, k;
};

/// Whether the kernels' 32-bit indices reach every element and tile.
bool fits_indices(const Problem& problem);

/// For a lower triangle, the tiles of the square cells that it touches. For groups, the most that
/// they may need.
Index count_tiles(const Problem& problem, const TileShape& tile);

TileGrid make_grid(const Problem& problem, const TileShape& tile, int split);

/// Adds a grid, with the table of its groups if it has any.
void add_grid(runtime::Arguments& arguments, TileGrid grid, const Operands& operands);

/// Adds an OperandScales.
void add_block_scales(runtime::Arguments& arguments, const Problem& problem,
                      const Operands& operands);

/// The slice counts worth trying, 1 first, where `slots` units run at once.
std::vector<int> slice_counts(Index tiles, Index steps, Index least_steps, Index slots);

/// The adjacent columns of C that kernels/strip.cuh stores as one value: 1, 2 or 4.
int store_width(const Problem& problem);

/// Whether C's rows, or its columns if those are contiguous, start inside sectors of 32 bytes.
bool breaks_sectors(const Problem& problem);

/// The cycles that a multiprocessor takes to store one element through kernels/strip.cuh.
double store_cycles(const Problem& problem, int split, const tuning::Costs& costs);

Caching caching_of(const Problem& problem, const runtime::Capabilities& device,
                   const tuning::Costs& costs);

/// The time that the three matrices take to pass through memory once.
double memory_seconds(const Problem& problem, int split, const runtime::Capabilities& device,
                      const tuning::Costs& costs);

inline double ratio_of(Index part, Index whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

/// A little more than the larger of two times that overlap, and most so where they are alike.
inline double overlap_times(double x, double y, const tuning::Costs& costs) {
  const double ratio = std::min(x, y) / std::max(x, y);
  return std::max(x, y) * (1 + costs["overlap.tie_penalty"] * ratio * ratio);
}

/// The device pointer of a byte in a CUDA buffer.
template <class T>
T* device_pointer(const runtime::Buffer& buffer, Index offset) {
  return reinterpret_cast<T*>(static_cast<std::byte*>(buffer.handle) + offset);
}

}  // namespace warploom::product::tensor_core
