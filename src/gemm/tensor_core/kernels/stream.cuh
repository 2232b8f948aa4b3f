// Stream-K (Osama and others, 2023). The tiles that would leave the last round part empty come
// first, and their steps of k are dealt out evenly, so a block's share spans at most two of them.
// The block with a tile's last step finishes it: it adds, in a fixed order, the sums that the
// blocks before it have published. Those publish before they wait, so no block waits on a later.
//
// Blocks that are at different k share nothing in the cache. So neighbouring blocks may form a
// gang, which takes one share of as many neighbouring tiles, and reads their common operand once.
#ifndef WL_GEMM_STREAM_CUH
#define WL_GEMM_STREAM_CUH

#include "flags.cuh"
#include "turns.cuh"
#include "warp_tiles.cuh"

#define LANE_PAIRS (WARP_M * WARP_N / 64 * PARTS)

struct Schedule : StreamShares, CountedTurns {
  __device__ unsigned start(unsigned own_gang) const {
    return own_gang * share + min(own_gang, longer_shares);
  }

  // The work of this block's turn: 0 and 1 are its share, the rest whole tiles. It may be empty.
  __device__ Work work(const TileGrid& grid, unsigned turn) const {
    const unsigned own_gang = blockIdx.x / gang, steps = grid.slice_steps;
    const unsigned begin = start(own_gang), end = start(own_gang + 1);
    const unsigned set = begin / steps + 1 - turn;  // of `gang` tiles
    const unsigned unit =
        blockIdx.x + (turn < 2 ? (set - own_gang) * gang : tiles + (turn - 2) * gridDim.x);
    Work work = locate(grid, min(unit, grid.units - 1));
    if (turn < 2) {
      work.first_step = turn == 0 ? 0 : begin - set * steps;
      work.steps = own_gang < gangs && unit < tiles
                       ? min((int)(end - set * steps), (int)steps) - work.first_step
                       : 0;
    }
    return work;
  }

  __device__ unsigned turns(const TileGrid& grid) const {
    return 2 + (grid.units - tiles + gridDim.x - 1 - blockIdx.x) / gridDim.x;
  }

  // The i-th pair of a lane's sums, in its registers and in memory.
  static __device__ __forceinline__ double* pair(WarpTile& tile, int i) {
    const int block = i / (2 * PARTS);
    Sums& four = tile.sums[block / (WARP_N / 8)][block % (WARP_N / 8)];
    return (i / 2 % PARTS ? four.im : four.re) + i % 2 * 2;
  }
  __device__ double2* place(unsigned slot, int i) const {
    return (double2*)sums + (slot * LANE_PAIRS + i) * 32 + threadIdx.x % 32;
  }

  __device__ __forceinline__ void publish(WarpTile& tile, int warp) const {
    const unsigned slot = blockIdx.x * WARPS + warp;
    WL_UNROLL for (int i = 0; i < LANE_PAIRS; ++i)
        __stcg(place(slot, 0) + 32 * i, make_double2(pair(tile, i)[0], pair(tile, i)[1]));
    __syncwarp();
    if (threadIdx.x % 32 == 0) raise_flag(flags + slot, ticket);
  }

  // Adds pairs FIRST to LAST of the blocks that have the tile's steps before `first_step`.
  template <int FIRST, int LAST>
  __device__ __forceinline__ void collect_pairs(WarpTile& tile, int warp, int first_step) const {
    const unsigned tile_start = start(blockIdx.x / gang) - first_step;
    WL_NO_UNROLL for (unsigned block = blockIdx.x; start(block / gang) > tile_start;) {
      block -= gang;
      const unsigned slot = block * WARPS + warp;
      if (FIRST == 0) await_flag(flags + slot, ticket);
      WL_UNROLL for (int i = FIRST; i < LAST; ++i) {
        const double2 terms = __ldcg(place(slot, 0) + 32 * i);
        pair(tile, i)[0] += terms.x, pair(tile, i)[1] += terms.y;
      }
      __syncwarp();
      if (FIRST == 0 && threadIdx.x % 32 == 0) clear_flag(flags + slot, ticket);
    }
  }

  // In two parts where all the loads at once would spill.
  __device__ __forceinline__ void collect(WarpTile& tile, int warp, int first_step) const {
    constexpr int PART = LANE_PAIRS > 18 ? LANE_PAIRS / 2 : LANE_PAIRS;
    collect_pairs<0, PART>(tile, warp, first_step);
    if constexpr (PART < LANE_PAIRS) collect_pairs<PART, LANE_PAIRS>(tile, warp, first_step);
  }
};

#endif
