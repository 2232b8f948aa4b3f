// The mma.sync product for sm_90a with specialised warps, for any shape and strides. A block takes
// tile after tile. Its first four warps only copy, and run ahead through a ring of STAGES buffers,
// into the next tile too. The others only multiply, and never wait for one another.
// Each reads its next fragments while it multiplies the last.

#define COPIERS 128
#include "ring.cuh"
#include "warp_tiles.cuh"
#if STREAMS
#include "stream.cuh"
#else
// Every tile, or slice of one, goes whole to one block.
struct Stream : StreamShares {
  __device__ Work work(const TileGrid& grid, unsigned turn) const {
    return locate(grid, blockIdx.x + turn * gridDim.x);
  }
  __device__ unsigned turns(const TileGrid& grid) const {
    return (grid.units + gridDim.x - 1 - blockIdx.x) / gridDim.x;
  }
};
#endif

WL_KERNEL_RESIDENT(COPIERS + WARPS * 32, 1)
mma_persistent_product(MATRIX_PARAMETERS(const element, a), MATRIX_PARAMETERS(const element, b),
                       const TileGrid grid, const Stream stream, OUTPUT_PARAMETERS) {
  WL_SHARED_BYTES(shared, 0);
  Ring<STAGE_ELEMENTS * ELEMENT_BYTES> ring{shared_address(shared), STAGES};
  const auto stage = [&] { return (element*)shared + ring.stage * STAGE_ELEMENTS; };
  const int warp = __shfl_sync(~0u, threadIdx.x / 32, 0);
  ring.open(COPIERS, WARPS);

  if (warp < COPIERS / 32) {
    if constexpr (WARPS == 8) asm volatile("setmaxnreg.dec.sync.aligned.u32 56;");
    wl_await_previous();
    for (unsigned turn = 0, turns = stream.turns(grid); turn < turns; ++turn) {
      Copier copier(grid, stream.work(grid, turn), MATRIX_ARGUMENTS(a), MATRIX_ARGUMENTS(b));
      WL_NO_UNROLL for (; copier.k_left > 0; ring.advance()) {
        ring.await_empty();
        copier.copy_next(stage());
        asm volatile("cp.async.mbarrier.arrive.noinc.shared::cta.b64 [%0];" ::"r"(ring.full())
                     : "memory");
      }
    }
    asm volatile("cp.async.wait_all;" ::: "memory");
  } else {
    if constexpr (WARPS == 8) asm volatile("setmaxnreg.inc.sync.aligned.u32 224;");
    wl_await_previous();
    for (unsigned turn = 0; turn < stream.turns(grid); ++turn) {
      const int steps = stream.work(grid, turn).steps;
      if (steps <= 0) continue;
      WarpTile tile(warp - COPIERS / 32);
      Slab next;
      ring.await_full();
      tile.read(next, stage(), 0);
      WL_NO_UNROLL for (int left = steps; left > 0; --left) {
        WL_UNROLL for (int index = 1; index <= SLABS; ++index) {
          const Slab slab = next;
          if (index == SLABS) {
            __syncwarp();
            barrier_arrive(ring.empty(), threadIdx.x % 32);
            ring.advance();
            if (left > 1) ring.await_full();
          }
          if (index < SLABS || left > 1) tile.read(next, stage(), index % SLABS);
          tile.add(slab);
        }
      }
      // Found again, through a shuffle that the compiler cannot see past, to spare registers above.
      const Work work = stream.work(grid, __shfl_sync(~0u, turn, 0));
#if STREAMS
      if (work.first_step + work.steps < grid.slice_steps) {
        stream.publish(tile, warp - COPIERS / 32);
        continue;
      }
      stream.collect(tile, warp - COPIERS / 32, work.first_step);
#endif
      tile.store(grid, work, Scales{}, OUTPUT_ARGUMENTS);
    }
  }
}
