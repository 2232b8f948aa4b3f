// Where each unit of a TileGrid lies.
#ifndef WL_GEMM_TILES_CUH
#define WL_GEMM_TILES_CUH

#include "arguments.h"
#include "gemm/kernels/triangle.h"

struct Work {
  int item;         // of A and B
  int output_item;  // of C, which has an item for each slice
  int tile_m, tile_n;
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
  work.first_step = slice * grid.slice_steps + min(slice, grid.longer_slices);
  work.steps = grid.slice_steps + (slice < grid.longer_slices);
  return work;
}

WL_INLINE unsigned shared_address(const void* pointer) {
  return (unsigned)__cvta_generic_to_shared(pointer);
}

#endif
