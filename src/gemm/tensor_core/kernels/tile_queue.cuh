// Blocks take their next tile from a counter. Tiles that are dealt out beforehand let the blocks
// drift apart over a long output, and memory is slower when their writes scatter.
#ifndef WL_GEMM_TILE_QUEUE_CUH
#define WL_GEMM_TILE_QUEUE_CUH

#include "flags.cuh"
#include "ring.cuh"
#include "tiles.cuh"

// A turn is a unit's number, and a block's first is its own. The one thread that copies takes the
// next, and posts it with each stage for the warps that multiply.
struct Schedule : TileCounter {
  __device__ Work work(const TileGrid& grid, unsigned turn) const { return locate(grid, turn); }
  __device__ unsigned turns(const TileGrid& grid) const { return grid.units; }
  static __device__ unsigned first_turn() { return blockIdx.x; }

  // Once the previous kernel has ended, as the memory may have been that one's.
  __device__ void open() const {
    if (blockIdx.x > 0) return;
    *next = gridDim.x;
    raise_flag(flag, ticket);
  }

  __device__ unsigned turn_after(const TileGrid& grid, unsigned turn) const {
    if (turn < gridDim.x) await_flag(flag, ticket);
    const unsigned taken = atomicAdd(next, 1);
    // Each block ends by taking a number past the units, so this is the last of all.
    if (taken == grid.units + gridDim.x - 1) clear_flag(flag, ticket);
    return taken;
  }

  // A word for each stage lies after the ring.
  template <class Ring>
  static __device__ volatile unsigned& note(const Ring& ring) {
    return ((unsigned*)__cvta_shared_to_generic(ring.end()))[ring.stage];
  }
  template <class Ring>
  static __device__ void post(const Ring& ring, unsigned turn) {
    note(ring) = turn;
  }
  template <class Ring>
  static __device__ unsigned posted(const Ring& ring, unsigned /*counted*/) {
    ring.await_full();
    return note(ring);
  }

  // A last stage has no operands.
  template <class Ring>
  static __device__ void close(const TileGrid& grid, const Ring& ring) {
    ring.await_empty();
    post(ring, grid.units);
    barrier_arrive(ring.full(), 0);
  }
};

#endif
