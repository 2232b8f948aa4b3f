// Brings the operands' tiles to shared memory, from any strides. The first COPIERS threads of a
// block share the copies.
#ifndef WL_GEMM_THREAD_COPIER_CUH
#define WL_GEMM_THREAD_COPIER_CUH

#include "fragments.cuh"
#include "gemm/kernels/output.h"
#if B_GATHERS
#include "generated/gather.h"
#endif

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

// The 16 bytes that start `bytes` into the first of two runs.
WL_INLINE uint4 shifted_run(uint4 first, uint4 second, unsigned bytes) {
  unsigned w[8] = {first.x, first.y, first.z, first.w, second.x, second.y, second.z, second.w};
  WL_UNROLL for (int i = 0; i < 6; ++i) w[i] = bytes & 8 ? w[i + 2] : w[i];
  WL_UNROLL for (int i = 0; i < 5; ++i) w[i] = bytes & 4 ? w[i + 1] : w[i];
  WL_UNROLL for (int i = 0; i < 4; ++i) w[i] = __funnelshift_r(w[i], w[i + 1], bytes * 8);
  return make_uint4(w[0], w[1], w[2], w[3]);
}

constexpr int power_of_two_from(int x) { return x <= 1 ? 1 : 2 * power_of_two_from((x + 1) / 2); }

// One operand's tile. In shared memory it lies as it does in global memory: ACROSS if adjacent
// lines are closer than adjacent k. The PITCH keeps a fragment's reads in different banks.
//
// With SHIFTS its rows are contiguous, but start anywhere. The aligned runs that cover a row are
// copied, which are one more than it fills, and the same warp then shifts the row into place.
template <int LINES, bool IS_ACROSS, int PITCH, int COPY_BYTES, bool SHIFTS>
struct PaddedTile {
  static constexpr bool ACROSS = IS_ACROSS;
  static constexpr int OUTER = ACROSS ? TILE_K : LINES, INNER = ACROSS ? LINES : TILE_K;
  static constexpr int ELEMENTS = OUTER * PITCH;
  static constexpr int RUN = COPY_BYTES / ELEMENT_BYTES;
  static constexpr int RUNS = INNER / RUN;
  static constexpr int LANES = SHIFTS ? power_of_two_from(RUNS) : RUNS;  // the threads of a row
  static constexpr int PASS = COPIERS / LANES;  // rows that the block copies at once
  static_assert(!SHIFTS || (LANES <= 32 && PASS % RUN == 0 && OUTER <= PASS * RUNS));

  const element* source;
  wl_i64 pass_stride, step_stride;
  int lines_left;
  int skew = 0;  // the elements by which each of this thread's rows is past an aligned address

  static __device__ int inner() { return threadIdx.x % LANES * RUN; }
  static __device__ int outer() { return threadIdx.x / LANES; }
  static __device__ element* own_run(element* tile, int first) {
    return tile + (outer() * PITCH + inner()) + first * PITCH;
  }
  // Whether this thread has a run in the pass that starts at row `first`.
  static __device__ bool takes_part(int first) {
    return (COPIERS % LANES == 0 || outer() < PASS) && (LANES == RUNS || inner() < INNER) &&
           (first + PASS <= OUTER || (first < OUTER && first + outer() < OUTER));
  }

  __device__ PaddedTile(const element* matrix, wl_i64 line_stride, wl_i64 k_stride, int line,
                        int lines, int k)
      : source(matrix + (line + (ACROSS ? inner() : outer())) * line_stride +
               (k + (ACROSS ? outer() : inner())) * k_stride),
        pass_stride(PASS * (ACROSS ? k_stride : line_stride)),
        step_stride(TILE_K * k_stride),
        lines_left(lines - line) {
    if (SHIFTS) skew = (wl_u64)source / ELEMENT_BYTES % RUN, source -= skew;
  }

  template <bool WHOLE>
  __device__ __forceinline__ void copy_passes(element* tile, int count, int outer_left) {
    WL_UNROLL for (int first = 0; first < OUTER; first += PASS) {
      if (!takes_part(first)) break;
      copy_run<COPY_BYTES>(own_run(tile, first), source + first / PASS * pass_stride,
                           WHOLE                ? RUN
                           : first < outer_left ? count
                                                : 0);
    }
  }

  __device__ __forceinline__ void copy_next(element* tile, int k_left) {
    const int inner_left = (ACROSS ? lines_left : k_left) + skew,
              outer_left = (ACROSS ? k_left : lines_left) - outer();
    if (lines_left >= LINES && k_left >= TILE_K) {
      copy_passes<true>(tile, 0, 0);
    } else {
      copy_passes<false>(tile, max(0, min(RUN, inner_left - inner())), outer_left);
    }
    // A row's thread p copies the further run of pass p.
    const int pass = threadIdx.x % LANES;
    if (SHIFTS && pass * PASS + outer() < OUTER) {
      copy_run<COPY_BYTES>(tile + (pass * PASS + outer()) * PITCH + INNER,
                           source + (pass * pass_stride + (INNER - inner())),
                           pass * PASS < outer_left ? max(0, min(skew, inner_left - INNER)) : 0);
    }
    source += step_stride;
  }

  __device__ __forceinline__ void prefetch(int k_left) const {
    if (inner() * ELEMENT_BYTES % 64 == 0 && inner() < (ACROSS ? lines_left : k_left)) {
      const element* run = source;
      WL_NO_UNROLL for (int left = min(ACROSS ? k_left : lines_left, OUTER) - outer(); left > 0;
                        left -= PASS, run += pass_stride) {
        asm volatile("prefetch.global.L2 [%0];" ::"l"(run));
      }
    }
  }

  // Once this thread's copies have arrived.
  __device__ __forceinline__ void shift(element* tile) const {
    if (!SHIFTS) return;
    __syncwarp();
    // Two passes at a time, so that their reads are in flight together.
    WL_UNROLL for (int first = 0; first < OUTER; first += 2 * PASS) {
      uint4 runs[2][2];
      WL_UNROLL for (int i = 0; i < 2; ++i) {
        const uint4* own = (const uint4*)own_run(tile, first + i * PASS);
        if (takes_part(first + i * PASS)) runs[i][0] = own[0], runs[i][1] = own[1];
      }
      __syncwarp();
      WL_UNROLL for (int i = 0; i < 2; ++i) {
        if (takes_part(first + i * PASS))
          *(uint4*)own_run(tile, first + i * PASS) =
              shifted_run(runs[i][0], runs[i][1], skew * ELEMENT_BYTES);
      }
    }
  }

  static __device__ __forceinline__ const element* place(const element* tile, int first, int line,
                                                         int k) {
    return padded_place<PITCH, ACROSS>(tile, first, line, k);
  }
};

typedef PaddedTile<TILE_M, A_ACROSS, A_PITCH, A_COPY_BYTES, A_SHIFTS> Left;
typedef PaddedTile<TILE_N, B_ACROSS, B_PITCH, B_COPY_BYTES, B_SHIFTS> StoredRight;

#if B_GATHERS
// A copy is one element, and `gathered` says where it is.
struct Right : StoredRight {
  int line, k;

  __device__ Right(const element* matrix, wl_i64, wl_i64, int line, int lines, int k)
      : StoredRight(matrix, 0, 0, line, lines, k), line(line), k(k) {}

  __device__ void prefetch(int) const {}

  __device__ __forceinline__ void copy_next(element* tile, int k_left) {
    WL_UNROLL for (int first = 0; first < OUTER; first += PASS) {
      if (!takes_part(first)) break;
      const int own_line = B_ACROSS ? inner() : first + outer();
      const int step = B_ACROSS ? first + outer() : inner();
      int is_zero;
      const element* found = gathered(source, line + own_line, k, step, &is_zero);
      copy_run<B_COPY_BYTES>(own_run(tile, first), found,
                             !is_zero && own_line < lines_left && step < k_left);
    }
    k += TILE_K;
  }
};
#else
typedef StoredRight Right;
#endif

#define MATRIX_ARGUMENTS(name) \
  name, name##_offset, name##_batch_stride, name##_row_stride, name##_column_stride
#define OPERAND_PARAMETERS MATRIX_PARAMETERS(const element, a), MATRIX_PARAMETERS(const element, b)
#define OPERAND_ARGUMENTS MATRIX_ARGUMENTS(a), MATRIX_ARGUMENTS(b)

// Copies one unit of work's operands, a step of k at a time.
struct Copier {
  Left left;
  Right right;
  int k_left;

  __device__ Copier(const TileGrid& grid, const Work& work, OPERAND_PARAMETERS)
      : left(a + (a_offset + work.item * a_batch_stride), a_row_stride, a_column_stride, work.row,
             work.row_end, work.first_step * TILE_K),
        right(b + (b_offset + work.b_item * b_batch_stride), b_column_stride, b_row_stride,
              work.column, grid.n, work.first_step * TILE_K),
        k_left(min(grid.k - work.first_step * TILE_K, max(work.steps, 0) * TILE_K)) {}

  // Asks the cache for the next step. That is safe while the previous kernel still runs.
  __device__ __forceinline__ void prefetch() const {
    left.prefetch(k_left);
    right.prefetch(k_left);
  }

  __device__ __forceinline__ void copy_next(element* stage) {
    left.copy_next(stage, k_left);
    right.copy_next(stage + Left::ELEMENTS, k_left);
    k_left -= TILE_K;
  }

  // The barrier is told when this thread's copies have arrived.
  __device__ __forceinline__ void copy_next(element* stage, unsigned barrier) {
    copy_next(stage);
    asm volatile("cp.async.mbarrier.arrive.noinc.shared::cta.b64 [%0];" ::"r"(barrier) : "memory");
  }

  __device__ __forceinline__ void shift(element* stage) const {
    left.shift(stage);
    right.shift(stage + Left::ELEMENTS);
  }
};

#endif
