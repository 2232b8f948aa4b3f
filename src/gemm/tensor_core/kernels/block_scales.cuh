// Factors for blocks of 128 of k. A warp sums one block on the tensor cores, and adds that to its
// totals with the factors of its rows and columns.
#ifndef WL_GEMM_BLOCK_SCALES_CUH
#define WL_GEMM_BLOCK_SCALES_CUH

#include "warp_tiles.cuh"

#if A_SCALE_LINES || B_SCALE_LINES

struct ScaledTotals {
  static constexpr int BLOCK_STEPS = 128 / TILE_K;

  Sums totals[A_FRAGMENTS][WARP_N / 8];
  float of_rows[A_FRAGMENTS][2], of_columns[WARP_N / 8][2];

  // Loads a block's factors as it starts, so that they are there when it ends.
  __device__ __forceinline__ void start_step(const WarpTile& tile, const TileGrid& grid,
                                             const Work& work, const OperandScales& scales,
                                             int step) {
    if (step > 0 && (work.first_step + step) % BLOCK_STEPS != 0) return;
    const int k = (work.first_step + step) * TILE_K;
    const int row = work.row + tile.row + threadIdx.x % 32 / 4,
              column = work.column + tile.column + threadIdx.x % 4 * 2;
    WL_UNROLL for (int i = 0; i < WARP_M / 8; ++i) {
      of_rows[i / 2][i % 2] =
          block_scale<A_SCALE_LINES>(scales.a, work.item, min(row + 8 * i, grid.m - 1), k);
    }
    WL_UNROLL for (int j = 0; j < WARP_N / 4; ++j) {
      of_columns[j / 2][j % 2] = block_scale<B_SCALE_LINES>(
          scales.b, work.item, min(column + j / 2 * 8 + j % 2, grid.n - 1), k);
    }
  }

  __device__ __forceinline__ void end_step(WarpTile& tile, const Work& work, int step) {
    if (step + 1 < work.steps && (work.first_step + step + 1) % BLOCK_STEPS != 0) return;
    WL_UNROLL for (int i = 0; i < A_FRAGMENTS; ++i) {
      WL_UNROLL for (int j = 0; j < WARP_N / 8; ++j) {
        WL_UNROLL for (int at = 0; at < 4; ++at) {
          totals[i][j].s[at] = fmaf(tile.sums[i][j][at] * of_rows[i][at / 2], of_columns[j][at % 2],
                                    totals[i][j][at]);
        }
        tile.sums[i][j] = Sums();
      }
    }
  }

  __device__ __forceinline__ void finish(WarpTile& tile) const {
    WL_UNROLL for (int i = 0; i < A_FRAGMENTS; ++i) {
      WL_UNROLL for (int j = 0; j < WARP_N / 8; ++j) tile.sums[i][j] = totals[i][j];
    }
  }
};

#else

struct ScaledTotals {
  __device__ void start_step(const WarpTile&, const TileGrid&, const Work&, const OperandScales&,
                             int) {}
  __device__ void end_step(WarpTile&, const Work&, int) {}
  __device__ void finish(WarpTile&) const {}
};

#endif

#endif
