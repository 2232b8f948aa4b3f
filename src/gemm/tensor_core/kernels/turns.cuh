// The work of a block of mma_persistent.cu, turn by turn, where it is all dealt out beforehand.
#ifndef WL_GEMM_TURNS_CUH
#define WL_GEMM_TURNS_CUH

#include "tiles.cuh"

// Each warp counts its own turns, so those that copy have nothing to tell those that multiply.
struct CountedTurns {
  static __device__ unsigned first_turn() { return 0; }
  static __device__ unsigned turn_after(const TileGrid&, unsigned turn) { return turn + 1; }
  static __device__ void open() {}
  template <class Ring>
  static __device__ void post(const Ring&, unsigned) {}
  template <class Ring>
  static __device__ unsigned posted(const Ring&, unsigned counted) {
    return counted;
  }
  template <class Ring>
  static __device__ void close(const TileGrid&, const Ring&) {}
};

// Every tile, or slice of one, goes whole to one block. Each turn moves the blocks one place on:
// one that always had a matrix's narrow last tile would run ahead of those that share its operands.
struct WholeTiles : StreamShares, CountedTurns {
  static __device__ unsigned unit(unsigned turn) {
    return turn * gridDim.x + (blockIdx.x + turn) % gridDim.x;
  }
  __device__ Work work(const TileGrid& grid, unsigned turn) const {
    return locate(grid, unit(turn));
  }
  __device__ unsigned turns(const TileGrid& grid) const {
    const unsigned whole = grid.units / gridDim.x;
    return whole + (unit(whole) < grid.units);
  }
};

#endif
