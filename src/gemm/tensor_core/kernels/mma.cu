// The mma.sync product for sm_75 and later, for any shape and strides. A block owns a TILE_M x
// TILE_N tile, and all its threads copy TILE_K of k at a time through STAGES buffers. Each warp
// reads its next fragments while it multiplies the last.
//
// With GROUPED, blocks past the tiles that the groups turn out to need do nothing.
// With REPAIRS it follows the split product, and computes only the rows and columns left UNSPLIT.

#define COPIERS (WARPS * 32)
#include "block_scales.cuh"
#include "warp_tiles.cuh"

WL_INLINE void commit_copies() {
  if constexpr (ARCHITECTURE >= 80) asm volatile("cp.async.commit_group;" ::: "memory");
}

// Waits for the oldest stage in flight, in every thread. After the last step it is empty.
WL_INLINE void await_stage(const Copier& copier, element* stage, bool is_empty) {
  if constexpr (ARCHITECTURE >= 80)
    asm volatile("cp.async.wait_group %0;" ::"n"(STAGES - 2) : "memory");
  if (!is_empty) copier.shift(stage);
  __syncthreads();
}

WL_INLINE bool needs_repair(const TileGrid& grid, const Scales& scales, int item, int row,
                            int column) {
  bool any = false;
  for (int i = threadIdx.x; i < max(TILE_M, TILE_N); i += COPIERS) {
    any |= is_unsplit(scales.of_row(item, min(row + i % TILE_M, grid.m - 1)) +
                      scales.of_column(item, min(column + i % TILE_N, grid.n - 1)));
  }
  return __syncthreads_or(any);
}

WL_KERNEL_RESIDENT(WARPS * 32, RESIDENT)
mma_product(OPERAND_PARAMETERS, const TileGrid all_tiles, const Scales scales,
            const OperandScales block_scales, unsigned first_blocks, OUTPUT_PARAMETERS) {
  WL_SHARED_BYTES(shared, 0);
  const auto stage = [&](int index) { return (element*)shared + index * STAGE_ELEMENTS; };
  if (GROUPED) wl_await_previous();
  TileGrid grid = counted(all_tiles);
  if (GROUPED && blockIdx.x >= grid.units) return;
  const Work work = locate(grid, blockIdx.x);
  grid = bounded(grid, work);
  Copier copier(grid, work, OPERAND_ARGUMENTS);
  if (!GROUPED) {
    // The blocks that the device holds first may be waiting for the previous kernel.
    if (!REPAIRS && blockIdx.x < first_blocks) copier.prefetch();
    wl_await_previous();
  }
  if (REPAIRS && !needs_repair(grid, scales, work.item, work.row, work.column)) return;

  const auto copy_next = [&](int index) {
    if (copier.k_left > 0) copier.copy_next(stage(index));
    commit_copies();
  };
  WL_NO_UNROLL for (int index = 0; index < STAGES - 1; ++index) copy_next(index);

  WarpTile tile(threadIdx.x / 32);
  ScaledTotals totals;
  Slab slab;
  int reading = 0, writing = STAGES - 1;
  await_stage(copier, stage(0), false);
  tile.read(slab, stage(0), 0);
  WL_NO_UNROLL for (int step = 0; step < work.steps; ++step) {
    totals.start_step(tile, grid, work, block_scales, step);
    copy_next(writing);
    WL_UNROLL for (int index = 1; index < SLABS; ++index)
        tile.add_and_read(slab, stage(reading), index);
    writing = reading;
    reading = reading == STAGES - 1 ? 0 : reading + 1;
    await_stage(copier, stage(reading), step + 1 == work.steps);
    tile.add_and_read(slab, stage(reading), 0);  // what it reads after the last step is not used
    totals.end_step(tile, work, step);
  }
  totals.finish(tile);
#if STORES_BY_ROWS
  tile.store_by_rows(grid, work, (output*)shared, OUTPUT_ARGUMENTS);
#else
  tile.store(grid, work, scales, OUTPUT_ARGUMENTS);
#endif
}
