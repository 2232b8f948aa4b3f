// What the two mma.sync kernels share: the first COPIERS threads of a block copy the operands'
// tiles to shared memory, from any strides, and each warp multiplies WARP_M x WARP_N of the result.
#ifndef WL_GEMM_WARP_TILES_CUH
#define WL_GEMM_WARP_TILES_CUH

#include "fragments.cuh"
#include "scales.cuh"
#include "strip.cuh"
#include "tiles.cuh"
#if B_GATHERS
#include "generated/gather.h"
#endif

#define WARPS (TILE_M / WARP_M * (TILE_N / WARP_N))
#define SLABS (TILE_K / MMA_K)

// Copies the first `count` elements of BYTES to shared memory, and makes the rest zero.
template <int BYTES>
WL_INLINE void copy_run(element* target, const element* source, int count) {
  constexpr int RUN = BYTES / ELEMENT_BYTES;
  if constexpr (ARCHITECTURE >= 80 && BYTES == 16) {
    asm volatile(
        "cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;" ::"r"(shared_address(target)),
        "l"(source), "r"(count * ELEMENT_BYTES)
        : "memory");
  } else if constexpr (ARCHITECTURE >= 80 && BYTES >= 4) {
    asm volatile("cp.async.ca.shared.global [%0], [%1], %3, %2;" ::"r"(shared_address(target)),
                 "l"(source), "r"(count * ELEMENT_BYTES), "n"(BYTES)
                 : "memory");
  } else if (BYTES == 16 && count == RUN) {
    *(uint4*)target = __ldg((const uint4*)source);
  } else {
    WL_UNROLL for (int i = 0; i < RUN; ++i) target[i] = i < count ? __ldg(source + i) : element{};
  }
}

// One operand's tile. In shared memory it lies as it does in global memory: ACROSS if adjacent
// lines are closer than adjacent k. The PITCH keeps a fragment's reads in different banks.
template <int LINES, bool ACROSS, int PITCH, int COPY_BYTES, bool CONJUGATE, bool IS_A>
struct Operand {
  static constexpr int OUTER = ACROSS ? TILE_K : LINES;
  static constexpr int ELEMENTS = OUTER * PITCH;
  static constexpr int RUN = COPY_BYTES / ELEMENT_BYTES;
  static constexpr int RUNS = (ACROSS ? LINES : TILE_K) / RUN;
  static constexpr int PASS = COPIERS / RUNS;  // outer indices that the block copies at once

  const element* source;
  wl_i64 pass_stride, step_stride;
  int lines_left;

  __device__ int inner() const { return threadIdx.x % RUNS * RUN; }
  __device__ int outer() const { return threadIdx.x / RUNS; }

  __device__ Operand(const element* matrix, wl_i64 line_stride, wl_i64 k_stride, int line,
                     int lines, int k)
      : source(matrix + (line + (ACROSS ? inner() : outer())) * line_stride +
               (k + (ACROSS ? outer() : inner())) * k_stride),
        pass_stride(PASS * (ACROSS ? k_stride : line_stride)),
        step_stride(TILE_K * k_stride),
        lines_left(lines - line) {}

  template <bool WHOLE>
  __device__ __forceinline__ void copy_passes(element* tile, int count, int outer_left) {
    WL_UNROLL for (int first = 0; first < OUTER; first += PASS) {
      if (OUTER % PASS != 0 && first + outer() >= OUTER) break;
      copy_run<COPY_BYTES>(tile + (first + outer()) * PITCH + inner(),
                           source + first / PASS * pass_stride,
                           WHOLE                ? RUN
                           : first < outer_left ? count
                                                : 0);
    }
  }

  __device__ __forceinline__ void copy_next(element* tile, int k_left) {
    if (COPIERS % RUNS != 0 && outer() >= PASS) return;
    if (lines_left >= LINES && k_left >= TILE_K) {
      copy_passes<true>(tile, 0, 0);
    } else {
      copy_passes<false>(tile, max(0, min(RUN, (ACROSS ? lines_left : k_left) - inner())),
                         (ACROSS ? k_left : lines_left) - outer());
    }
    source += step_stride;
  }

  template <int COUNT>
  static __device__ __forceinline__ void read(Fragment (&fragments)[COUNT], const element* tile,
                                              int line, int k) {
    WL_UNROLL for (int i = 0; i < COUNT; ++i, line += 16) {
      fragments[i].template load<PITCH, ACROSS, CONJUGATE, IS_A>(
          tile + (ACROSS ? k * PITCH + line : line * PITCH + k), (IS_A ? WARP_M : WARP_N) - 16 * i);
    }
  }
};

typedef Operand<TILE_M, A_ACROSS, A_PITCH, A_COPY_BYTES, CONJUGATE_A, true> Left;
typedef Operand<TILE_N, B_ACROSS, B_PITCH, B_COPY_BYTES, CONJUGATE_B, false> StoredRight;

#if B_GATHERS
// A copy is one element, and `gathered` says where it is.
struct Right : StoredRight {
  int line, k;

  __device__ Right(const element* matrix, wl_i64, wl_i64, int line, int lines, int k)
      : StoredRight(matrix, 0, 0, line, lines, k), line(line), k(k) {}

  __device__ __forceinline__ void copy_next(element* tile, int k_left) {
    if (COPIERS % RUNS != 0 && outer() >= PASS) return;
    WL_UNROLL for (int first = 0; first < OUTER; first += PASS) {
      if (OUTER % PASS != 0 && first + outer() >= OUTER) break;
      const int own_line = B_ACROSS ? inner() : first + outer();
      const int step = B_ACROSS ? first + outer() : inner();
      int is_zero;
      const element* found = gathered(source, line + own_line, k, step, &is_zero);
      copy_run<B_COPY_BYTES>(tile + (first + outer()) * B_PITCH + inner(), found,
                             !is_zero && own_line < lines_left && step < k_left);
    }
    k += TILE_K;
  }
};
#else
typedef StoredRight Right;
#endif

#define STAGE_ELEMENTS (Left::ELEMENTS + Right::ELEMENTS)

// Copies one unit of work's operands, a step of k at a time.
struct Copier {
  Left left;
  Right right;
  int k_left;

  __device__ Copier(const TileGrid& grid, const Work& work, MATRIX_PARAMETERS(const element, a),
                    MATRIX_PARAMETERS(const element, b))
      : left(a + (a_offset + work.item * a_batch_stride), a_row_stride, a_column_stride,
             work.tile_m * TILE_M, grid.m, work.first_step * TILE_K),
        right(b + (b_offset + work.item * b_batch_stride), b_column_stride, b_row_stride,
              work.tile_n * TILE_N, grid.n, work.first_step * TILE_K),
        k_left(min(grid.k - work.first_step * TILE_K, max(work.steps, 0) * TILE_K)) {}

  __device__ __forceinline__ void copy_next(element* stage) {
    left.copy_next(stage, k_left);
    right.copy_next(stage + Left::ELEMENTS, k_left);
    k_left -= TILE_K;
  }
};

#define MATRIX_ARGUMENTS(name) \
  name, name##_offset, name##_batch_stride, name##_row_stride, name##_column_stride

// A warp's fragments for MMA_K of k.
struct Slab {
  Fragment a[WARP_M / 16], b[(WARP_N + 8) / 16];  // in f64 the last may have only 8 lines
};

struct WarpTile {
  int row, column;  // in the block's tile
  Sums sums[WARP_M / 16][WARP_N / 8];

  __device__ explicit WarpTile(int warp)
      : row(warp % (TILE_M / WARP_M) * WARP_M), column(warp / (TILE_M / WARP_M) * WARP_N) {}

  __device__ __forceinline__ void read(Slab& slab, const element* stage, int index) const {
    Left::read(slab.a, stage, row, index * MMA_K);
    Right::read(slab.b, stage + Left::ELEMENTS, column, index * MMA_K);
  }

  __device__ __forceinline__ void add(const Slab& slab) {
    WL_UNROLL for (int i = 0; i < WARP_M / 16; ++i) {
      WL_UNROLL for (int j = 0; j < WARP_N / 8; ++j) sums[i][j].add(slab.a[i], slab.b[j / 2],
                                                                    j % 2);
    }
  }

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
      store_strip<WARP_N / 8>(
          grid, work.output_item, work.tile_m * TILE_M + row + 16 * i + lane / 4,
          work.tile_n * TILE_N + column + lane % 4 * 2, value, OUTPUT_ARGUMENTS);
    }
  }
};

#endif
