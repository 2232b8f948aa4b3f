// Where each unit of a TileGrid lies.
#ifndef WL_GEMM_TILES_CUH
#define WL_GEMM_TILES_CUH

#include "arguments.h"
#include "gemm/kernels/triangle.h"

struct Work {
  int item;         // of A
  int b_item;       // the same, or the group
  int output_item;  // of C, which has an item for each slice
  int tile_m, tile_n;
  int row, column;  // of the tile's corner
  int row_end;      // the rows from here on are another group's, or outside C
  int first_step, steps;
};

// Tiles are taken down the columns of a band of `group` rows, so that those in flight together
// share their operands in the L2 cache. Every other band runs backwards, and so starts on the
// columns that the one before left there.
WL_INLINE void locate_in_rectangle(const TileGrid& grid, unsigned tile, Work& work) {
  const unsigned band = tile / (grid.group * grid.tiles_n);
  const unsigned in_band = tile - band * grid.group * grid.tiles_n;
  const unsigned height = min(grid.group, grid.tiles_m - band * grid.group);
  const unsigned column = in_band / height;
  work.tile_m = band * grid.group + in_band - column * height;
  work.tile_n = band % 2 ? grid.tiles_n - 1 - column : column;
}

// For the lower triangle, tiles make up square cells, and `tiles_m` and `group` count rows of
// those. A band's cells are taken down its whole columns, and then along the rows of its corner.
WL_INLINE void locate_in_triangle(const TileGrid& grid, unsigned tile, Work& work) {
  const unsigned cell = tile / (grid.cell_m * grid.cell_n);
  const unsigned in_cell = tile - cell * grid.cell_m * grid.cell_n;
  const unsigned top = triangle_row(cell) / grid.group * grid.group;
  const unsigned height = min(grid.group, grid.tiles_m - top);
  const unsigned in_band = cell - triangle_places(top);
  unsigned column = in_band / height, row = in_band - column * height;
  if (column >= top) {
    row = triangle_row(in_band - top * height);
    column = top + in_band - top * height - triangle_places(row);
  }
  work.tile_m = (top + row) * grid.cell_m + in_cell % grid.cell_m;
  work.tile_n = column * grid.cell_n + in_cell / grid.cell_m;
}

// With groups, this must follow the wait for the previous kernel, and a tile may have no rows.
WL_INLINE Work locate(const TileGrid& grid, unsigned unit) {
  const unsigned tiles = LOWER_ONLY ? triangle_places(grid.tiles_m) * grid.cell_m * grid.cell_n
                                    : grid.tiles_m * grid.tiles_n;
  const unsigned output_item = unit / tiles;
  const int slice = PARTIAL ? output_item / grid.batch : 0;
  Work work;
  work.item = output_item - slice * grid.batch;
  work.output_item = output_item;
  if (LOWER_ONLY) {
    locate_in_triangle(grid, unit - output_item * tiles, work);
  } else {
    locate_in_rectangle(grid, unit - output_item * tiles, work);
  }
  work.b_item = work.item, work.row_end = grid.m;
  work.row = work.tile_m * TILE_M, work.column = work.tile_n * TILE_N;
  if (GROUPED) {
    const GroupTile group = grid.groups[work.tile_m];
    work.b_item = group.group, work.row = group.row, work.row_end = group.end;
  }
  work.first_step = slice * grid.slice_steps + min(slice, grid.longer_slices);
  work.steps = grid.slice_steps + (slice < grid.longer_slices);
  return work;
}

// The grid without the empty tiles that follow those of its groups.
WL_INLINE TileGrid counted(TileGrid grid) {
  if (GROUPED) grid.tiles_m = grid.groups->tiles, grid.units = grid.tiles_m * grid.tiles_n;
  return grid;
}

// The grid as it bounds the stores of one unit.
WL_INLINE TileGrid bounded(TileGrid grid, const Work& work) {
  grid.m = work.row_end;
  return grid;
}

template <int LINES>
WL_INLINE const float* block_scale_address(const BlockFactors& factors, int item, unsigned line,
                                           unsigned k) {
  return factors.values + (item * factors.batch_stride + line / LINES * factors.line_stride +
                           k / 128 * factors.k_stride);
}

// The factor of the block that has this element, where a block is LINES by 128 of k; 1 if LINES is
// 0. The indices must be in range.
template <int LINES>
WL_INLINE float block_scale(const BlockFactors& factors, int item, unsigned line, unsigned k) {
  if constexpr (LINES == 0) {
    return 1;
  } else {
    return __ldg(block_scale_address<LINES>(factors, item, line, k));
  }
}

template <int LINES>
WL_INLINE void prefetch_block_scale(const BlockFactors& factors, int item, unsigned line,
                                    unsigned k) {
  if constexpr (LINES != 0)
    asm volatile("prefetch.global.L1 [%0];" ::"l"(
        __cvta_generic_to_global(block_scale_address<LINES>(factors, item, line, k))));
}

WL_INLINE unsigned shared_address(const void* pointer) {
  return (unsigned)__cvta_generic_to_shared(pointer);
}

#endif
