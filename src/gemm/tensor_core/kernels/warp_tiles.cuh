// What the two mma.sync kernels share: a Copier brings the operands' tiles to shared memory, and
// each warp multiplies WARP_M x WARP_N of the result.
#ifndef WL_GEMM_WARP_TILES_CUH
#define WL_GEMM_WARP_TILES_CUH

#define WARPS (TILE_M / WARP_M * (TILE_N / WARP_N))

#include "fragments.cuh"
#include "scales.cuh"
#include "strip.cuh"
#if TMA
#include "tma_copier.cuh"
#else
#include "thread_copier.cuh"
#endif

#define A_FRAGMENTS (WARP_M / 16)
#define B_FRAGMENTS ((WARP_N + 8) / 16)  // in f64 the last may have only 8 lines
#define SLABS (TILE_K / MMA_K)
#define STAGE_ELEMENTS (Left::ELEMENTS + Right::ELEMENTS)

// A warp's fragments for MMA_K of k.
struct Slab {
  Fragment a[A_FRAGMENTS], b[B_FRAGMENTS];
};

template <class Tile, bool CONJUGATE, bool IS_A>
WL_INLINE void read_fragment(Fragment& fragment, const element* tile, int first, int i, int slab) {
  fragment.template load<Tile::ACROSS, CONJUGATE, IS_A>(
      [&](int line, int k) { return Tile::place(tile, first, 16 * i + line, slab * MMA_K + k); },
      (IS_A ? WARP_M : WARP_N) - 16 * i);
}

struct WarpTile {
  int row, column;  // in the block's tile
  Sums sums[A_FRAGMENTS][WARP_N / 8];

  __device__ explicit WarpTile(unsigned warp)
      : row(warp % (TILE_M / WARP_M) * WARP_M), column(warp / (TILE_M / WARP_M) * WARP_N) {}

  __device__ __forceinline__ void read_a(Slab& slab, int i, const element* stage, int index) const {
    read_fragment<Left, CONJUGATE_A, true>(slab.a[i], stage, row, i, index);
  }
  __device__ __forceinline__ void read_b(Slab& slab, int j, const element* stage, int index) const {
    read_fragment<Right, CONJUGATE_B, false>(slab.b[j], stage + Left::ELEMENTS, column, j, index);
  }
  __device__ __forceinline__ void read(Slab& slab, const element* stage, int index) const {
    WL_UNROLL for (int i = 0; i < A_FRAGMENTS; ++i) read_a(slab, i, stage, index);
    WL_UNROLL for (int j = 0; j < B_FRAGMENTS; ++j) read_b(slab, j, stage, index);
  }

  __device__ __forceinline__ void add(const Slab& slab, int i, int j) {
    WL_UNROLL for (int block = 2 * j; block < min(2 * j + 2, WARP_N / 8); ++block) sums[i][block]
        .add(slab.a[i], slab.b[j], block % 2);
  }

  // Adds `slab`, and replaces it by slab `index` of the stage. On the longer side each fragment is
  // read when the one that it replaces has been used, which takes fewer registers than two slabs.
  __device__ __forceinline__ void add_and_read(Slab& slab, const element* stage, int index) {
    const Slab used = slab;
    if constexpr (WARP_M >= WARP_N) {
      WL_UNROLL for (int j = 0; j < B_FRAGMENTS; ++j) read_b(slab, j, stage, index);
      WL_UNROLL for (int i = 0; i < A_FRAGMENTS; ++i) {
        WL_UNROLL for (int j = 0; j < B_FRAGMENTS; ++j) add(used, i, j);
        read_a(slab, i, stage, index);
      }
    } else {
      WL_UNROLL for (int i = 0; i < A_FRAGMENTS; ++i) read_a(slab, i, stage, index);
      WL_UNROLL for (int j = 0; j < B_FRAGMENTS; ++j) {
        WL_UNROLL for (int i = 0; i < A_FRAGMENTS; ++i) add(used, i, j);
        read_b(slab, j, stage, index);
      }
    }
  }

#if FILLS_SECTORS
  // For a C whose lines do not start on sectors: its rows with a STORE_WIDTH of 2, or else its
  // columns. Nothing is read to finish a sum, so its indices may be out of range.
  __device__ __forceinline__ void store(const TileGrid& grid, const Work& work, const Scales&,
                                        OUTPUT_PARAMETERS) const {
    const unsigned lane = threadIdx.x % 32;
    const int top = work.row + row + lane / 4, left = work.column + column + lane % 4 * 2;
    const auto result = [&](int eighth, int block, int side) {
      return finish_output(sums[eighth / 2][block][eighth % 2 * 2 + side], 0, 0, 0,
                           OUTPUT_ARGUMENTS);
    };
    output* corner = output_address(work.output_item, top, left, OUTPUT_ARGUMENTS);
    if constexpr (STORE_WIDTH == 2) {
      WL_UNROLL for (int i = 0; i < WARP_M / 8; ++i) {
        store_in_sectors<4, WARP_N / 8>(
            (OutputPair*)(corner + 8 * i * c_row_stride), lane % 4,
            top + 8 * i < grid.m ? (grid.n - left) / 2 : 0,
            [&](int block) { return OutputPair{result(i, block, 0), result(i, block, 1)}; });
      }
    } else {
      WL_UNROLL for (int j = 0; j < WARP_N / 4; ++j) {
        const int further = j / 2 * 8 + j % 2;
        store_in_sectors<8, WARP_M / 8>(corner + further * c_column_stride, lane / 4,
                                        left + further < grid.n ? grid.m - top : 0,
                                        [&](int i) { return result(i, j / 2, j % 2); });
      }
    }
  }
#else
  // With REPAIRS, only the rows and columns that were not split are stored.
  __device__ __forceinline__ void store(const TileGrid& grid, const Work& work,
                                        const Scales& scales, OUTPUT_PARAMETERS) const {
    const int lane = threadIdx.x % 32;
    WL_UNROLL for (int i = 0; i < WARP_M / 16; ++i) {
      const auto value = [&](int block, int index, int r, int j, bool* keep) {
        if (REPAIRS)
          *keep &= is_unsplit(scales.of_row(work.item, r) + scales.of_column(work.item, j));
        return sums[i][block][index];
      };
      store_strip<WARP_N / 8>(grid, work.output_item, work.row + row + 16 * i + lane / 4,
                              work.column + column + lane % 4 * 2, value, OUTPUT_ARGUMENTS);
    }
  }
#endif

#if STORES_BY_ROWS
  // For 16-bit results in unaligned rows, which `store` would write in crumbs of sectors. Each
  // strip passes through the warp's part of `buffer`, so that adjacent lanes store adjacent values.
  __device__ __forceinline__ void store_by_rows(const TileGrid& grid, const Work& work,
                                                output* buffer, OUTPUT_PARAMETERS) const {
    constexpr int PITCH = WARP_N + 8, LANES = WARP_N / STORE_WIDTH > 16 ? 32 : 16;  // to a row
    struct __align__(2 * STORE_WIDTH) Piece {
      output values[STORE_WIDTH];
    };
    const int lane = threadIdx.x % 32;
    buffer += threadIdx.x / 32 * 16 * PITCH;
    const int left = work.column + column;
    WL_UNROLL for (int i = 0; i < WARP_M / 16; ++i) {
      const int top = work.row + row + 16 * i;
      if (top >= grid.m || left >= grid.n) return;
      WL_UNROLL for (int pair = 0; pair < WARP_N / 4; ++pair) {
        const int r = lane / 4 + pair % 2 * 8, j = lane % 4 * 2 + pair / 2 * 8;
        const auto result = [&](int side) {
          return finish_output(sums[i][pair / 2][pair % 2 * 2 + side], work.output_item,
                               min(top + r, grid.m - 1), min(left + j + side, grid.n - 1),
                               OUTPUT_ARGUMENTS);
        };
        *(OutputPair*)(buffer + r * PITCH + j) = OutputPair{result(0), result(1)};
      }
      __syncwarp();
      WL_UNROLL for (int first = 0; first < WARP_N; first += LANES * STORE_WIDTH) {
        const int j = first + lane % LANES * STORE_WIDTH;
        const int rows_left = j < min(grid.n - left, WARP_N) ? grid.m - top - lane / LANES : 0;
        const Piece* source = (const Piece*)(buffer + lane / LANES * PITCH + j);
        output* target =
            output_address(work.output_item, top + lane / LANES, left + j, OUTPUT_ARGUMENTS);
        WL_UNROLL for (int r = 0; r < 16; r += 32 / LANES, target += 32 / LANES * c_row_stride) {
          if (r < rows_left) *(Piece*)target = source[r * PITCH / STORE_WIDTH];
        }
      }
      __syncwarp();
    }
  }
#endif
};

#endif
