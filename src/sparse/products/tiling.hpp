#pragma once

#include <string>

#include "array/view.hpp"
#include "sparse/kernels/sizes.h"

namespace warploom::sparse {

class Pattern;

/// What products need of a pattern. It does not depend on the values, which stay in compressed
/// rows.
struct Tiling {
  Index rows = 0, entries = 0, longest_row = 0;
  array::View starts, columns;

  // If the entries lie on a few diagonals: see kernels/tiles/diagonals.h.
  int diagonal_count = 0;
  WlDiagonals diagonals{};
  array::View masks, low_starts;

  // Otherwise, on a device: see kernels/tiles/rows.h.
  Index tiles = 0;
  array::View tile_rows, tile_bounds;

  // The pieces of long rows, on a device: their numbers, and their ranges of entries.
  Index piece_count = 0;
  array::View pieces, piece_begins, piece_ends;

  int mask_bytes() const { return diagonal_count <= 8 ? 1 : diagonal_count <= 16 ? 2 : 4; }
  /// A phrase for `explain`.
  std::string describe() const;
};

/// Waits for the device.
Tiling tiling_of(const Pattern& pattern);

}  // namespace warploom::sparse
