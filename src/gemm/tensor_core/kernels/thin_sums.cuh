// How a warpgroup of thin.cu sums its 64 rows of a tile.
#ifndef WL_GEMM_THIN_SUMS_CUH
#define WL_GEMM_THIN_SUMS_CUH

#include "tf32_pairs.cuh"
#include "tiles.cuh"
#include "warpgroup.cuh"

#define PLANE_BYTES (TILE_N * 128)

WL_INLINE wl_u64 packed_floats(float first, float second) {
  wl_u64 both;
  asm("mov.b64 %0, {%1, %2};" : "=l"(both) : "f"(first), "f"(second));
  return both;
}

// sums = a b, plus themselves if `accumulate`, over 8 of k. `a` is this lane's fragment. It goes in
// as two operands, and B's descriptor as one half, so that the sums have their usual numbers.
WL_INLINE void fragment_product(float (&sums)[TILE_N / 2], const float* a, unsigned b,
                                bool accumulate) {
  wl_u64 front = packed_floats(a[0], a[1]), back = packed_floats(a[2], a[3]);
#define FRAGMENT_PRODUCT(accumulates)                                               \
  asm volatile(                                                                     \
      "{ .reg .b32 a<4>; .reg .b64 b; mov.b64 {a0, a1}, %0; mov.b64 {a2, a3}, %1;"  \
      "  mov.b64 b, {%2, 0x40000040};"                                              \
      "  wgmma.mma_async.sync.aligned.m64n" TEXT(TILE_N) "k8.f32.tf32.tf32 {" JOIN( \
          NAMES_, TILE_N) "}, {a0, a1, a2, a3}, b, " accumulates ", 1, 1; }"        \
      : "+l"(front), "+l"(back), "+r"(b), JOIN(SUMS_, TILE_N))
  if (accumulate) {
    FRAGMENT_PRODUCT("1");
  } else {
    FRAGMENT_PRODUCT("0");
  }
}

// Reads a lane's four fragments of a step. Fragment i has the places 8 i + l % 4 (values 0 and 1)
// and 4 further on (2 and 3), of the strip's rows l / 4 (even values) and 8 further down (odd).
// A's tile is swizzled rows of 128 bytes: its own, or if it lies across, those of k in a box for
// each 32 of its own.
struct FragmentReader {
  unsigned offset;

  __device__ explicit FragmentReader(unsigned strip) {
    const unsigned lane = threadIdx.x % 32;
    const unsigned row = A_ACROSS ? strip / 2 * STEP_K + lane % 4 * 2 : strip * 16 + lane % 16;
    const unsigned byte = A_ACROSS ? strip % 2 * 64 + lane / 4 * 4 : lane / 16 * 16;
    offset = row * 128 + (byte ^ row % 8 * 16);
  }

  __device__ __forceinline__ void read(float (&x)[16], unsigned tile) const {
    WL_UNROLL for (int i = 0; i < 16; i += A_ACROSS ? 1 : 4) {
      if constexpr (A_ACROSS) {
        const unsigned own = offset ^ i % 2 * 32 ^ i / 2 % 2 * (128 + 16);
        asm volatile("ld.shared.f32 %0, [%1];" : "=f"(x[i]) : "r"(tile + own + i / 4 * 1024));
      } else {
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=f"(x[i]), "=f"(x[i + 1]), "=f"(x[i + 2]), "=f"(x[i + 3])
                     : "r"(tile + (offset ^ i * 8)));
      }
    }
  }
};

// Splits a lane's fragments, and queues the products of their step. The tensor cores truncate as
// they add, so each step starts new sums, STEP_SUMS of them, and the small products come first.
WL_INLINE void multiply_pairs(float (&parts)[STEP_SUMS][TILE_N / 2], const float (&a)[16],
                              unsigned planes) {
  float high[16], low[16];
  WL_UNROLL for (int i = 0; i < 16; ++i) split_tf32(a[i], high[i], low[i]);
  pin(high);
  pin(low);
  const auto multiply = [&](const float* fragments, unsigned plane, bool is_first) {
    WL_UNROLL for (int i = 0; i < 4; ++i) {
      fragment_product(parts[i % STEP_SUMS], fragments + 4 * i, plane + 2 * i,
                       !is_first || i >= STEP_SUMS);
    }
  };
  const unsigned b_high = (unsigned)describe_operand(planes), b_low = b_high + PLANE_BYTES / 16;
  products_begin();
  multiply(low, b_high, true);
  multiply(high, b_low, false);
  multiply(high, b_high, false);
  products_commit();
}

WL_INLINE void add_parts(float (&sums)[TILE_N / 2], float (&parts)[STEP_SUMS][TILE_N / 2]) {
  WL_UNROLL for (int part = 0; part < STEP_SUMS; ++part) pin(parts[part]);
  WL_UNROLL for (int i = 0; i < TILE_N / 2; ++i) {
    float step_sum = parts[0][i];
    WL_UNROLL for (int part = 1; part < STEP_SUMS; ++part) step_sum += parts[part][i];
    sums[i] += step_sum;
  }
}

// A lane's four sums in one block of 8 columns, by f32 multiply-adds from global memory.
WL_INLINE void plain_sums(float (&sums)[4], const StridedLines& a, const PairPlanes& planes,
                          const TileGrid& grid, const Work& work, int row, int block) {
  const float* rows[2];
  WL_UNROLL for (int i = 0; i < 2; ++i) rows[i] =
      a.values + (work.item * a.batch_stride + min(row + 8 * i, grid.m - 1) * a.line_stride);
  const wl_i64 index = planes_index(planes, work.item, work.tile_n, work.first_step);
  const float* columns =
      planes.values + (index * 2 * TILE_N + block * 8 + threadIdx.x % 4 * 2) * STEP_K;
  WL_NO_UNROLL for (int step = 0; step < work.steps; ++step, columns += 2 * TILE_N * STEP_K) {
    WL_NO_UNROLL for (int first = 0; first < STEP_K; first += 8) {
      WL_UNROLL for (int place = 0; place < 8; ++place) {
        const int k = (work.first_step + step) * STEP_K + first + k_at_place(place);
        WL_UNROLL for (int i = 0; i < 4; ++i) {
          const float* high = (const float*)__builtin_assume_aligned(columns + first, 32) +
                              (i % 2 * STEP_K + place);
          sums[i] = fmaf(k < grid.k ? rows[i / 2][k * a.k_stride] : 0,
                         value_in_planes(high[0], high[TILE_N * STEP_K]), sums[i]);
        }
      }
    }
  }
}

// Removes the pairs' factors. A sum that is not finite has met Inf or NaN, or only overflowed with
// those factors, so it is computed again without them. `row` is this lane's first.
WL_INLINE void finish_sums(float (&sums)[TILE_N / 2], const StridedLines& a,
                           const PairPlanes& planes, const TileGrid& grid, const Work& work,
                           int row) {
  unsigned blocks = 0;
  WL_UNROLL for (int i = 0; i < TILE_N / 2; ++i) {
    sums[i] = __fmul_rn(sums[i], 1 / (PAIR_SCALE * PAIR_SCALE));
    if (!isfinite(sums[i])) blocks |= 1u << i / 4;
  }
  for (; blocks != 0 && row < grid.m; blocks &= blocks - 1) {
    const int block = __ffs(blocks) - 1;
    float plain[4] = {};
    plain_sums(plain, a, planes, grid, work, row, block);
    WL_UNROLL for (int i = 0; i < TILE_N / 2; ++i) sums[i] =
        i / 4 == block && !isfinite(sums[i]) ? plain[i % 4] : sums[i];
  }
  __syncwarp();
}

#endif
