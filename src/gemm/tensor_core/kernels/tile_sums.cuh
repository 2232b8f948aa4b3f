// The three ways in which a warpgroup of the wgmma kernel sums its rows of a tile. Each has
//   start(work, row)             before a tile, with this lane's first row
//   step(a, b, stage, is_first)  multiplies a full stage, whose empty barrier is `stage`
//   finish()                     after which `values[i]` are the sums of its i-th 64 rows
// and releases each stage as soon as the tensor cores have read it.
#ifndef WL_GEMM_TILE_SUMS_CUH
#define WL_GEMM_TILE_SUMS_CUH

#include "feeder.cuh"
#include "warpgroup.cuh"

// Queues one step of sums += a b.
WL_INLINE void multiply_step(accumulator (&sums)[PRODUCT_N / 2], unsigned a, unsigned b,
                             bool accumulate) {
  const wl_u64 a_operand = describe_operand(a), b_operand = describe_operand(b);
  WL_UNROLL for (int i = 0; i < 4; ++i) {
    warpgroup_product(sums, a_operand + i * (A_ACROSS ? 128 : 2),
                      b_operand + i * (B_ACROSS ? 128 : 2), accumulate || i > 0);
  }
}

// The warpgroup clears one of the eight pieces of k in some lines of a stage.
template <int LINES, bool ACROSS>
WL_INLINE void clear_piece(unsigned tile, unsigned piece) {
  constexpr int count = ACROSS ? (LINES + 63) / 64 * 64 : LINES;
  WL_UNROLL for (int first = 0; first < count; first += 128) {
    const unsigned i = first + threadIdx.x % 128;
    const unsigned place =
        ACROSS ? i / 64 * 8192 + piece * 1024 + i % 64 * 16 : i * 128 + (piece ^ i % 8) * 16;
    if (i < count)
      asm volatile("st.shared.v4.b32 [%0], {0, 0, 0, 0};" ::"r"(tile + place) : "memory");
  }
}

// The whole sum stays in the tensor cores, which work on one step while the next is queued.
struct WholeSums {
  Releaser release;
  accumulator values[ROW_BLOCKS][PRODUCT_N / 2];
  unsigned in_use;  // the stage that queued products still read

  __device__ explicit WholeSums(const Releaser& release) : release(release) {}

  __device__ __forceinline__ void step(unsigned a, unsigned b, unsigned stage, bool is_first) {
    products_begin();
    WL_UNROLL for (int i = 0; i < ROW_BLOCKS; ++i)
        multiply_step(values[i], a + i * 64 * 128, b, !is_first);
    products_commit();
    hand_over(stage, is_first);
  }

  // Both operands' stale pieces are cleared, as either may hold an infinity.
  __device__ __forceinline__ void short_step(unsigned a, unsigned b, unsigned stage, bool is_first,
                                             const ShortStep& part) {
    if (part.stale >= 0) {
      clear_piece<64 * ROW_BLOCKS, A_ACROSS>(a, part.stale);
      clear_piece<TILE_N, B_ACROSS>(b, part.stale);
      asm volatile("fence.proxy.async.shared::cta;\n bar.sync %0, 128;" ::"r"(1 + threadIdx.x / 128)
                   : "memory");
    }
    WL_NO_UNROLL for (int i = part.first; i < part.end; ++i) {
      products_begin();
      WL_UNROLL for (int block = 0; block < ROW_BLOCKS; ++block) {
        warpgroup_product(
            values[block], describe_operand(a + block * 64 * 128) + i * (A_ACROSS ? 128 : 2),
            describe_operand(b) + i * (B_ACROSS ? 128 : 2), !is_first || i > part.first);
      }
      products_commit();
    }
    hand_over(stage, is_first);
  }

  __device__ __forceinline__ void hand_over(unsigned stage, bool is_first) {
    products_await<1>();
    if (!is_first) release(in_use);
    in_use = stage;
  }

  __device__ __forceinline__ void finish() {
    products_await<0>();
    release(in_use);
    WL_UNROLL for (int i = 0; i < ROW_BLOCKS; ++i) pin(values[i]);
  }
};

#if SPLIT

// The operands are the f16 pairs of split.cu, with the low parts a plane after the high. The tensor
// cores truncate as they add, so the product of the high parts is taken out after each step.
struct TileSums {
  WholeSums low;
  float values[1][TILE_N / 2], high[TILE_N / 2];

  __device__ TileSums(const Releaser& release, const TileGrid&, const OperandScales&)
      : low(release) {}

  __device__ __forceinline__ void start(const Work&, int) {
    WL_UNROLL for (int i = 0; i < TILE_N / 2; ++i) values[0][i] = 0;
  }

  __device__ __forceinline__ void step(unsigned a, unsigned b, unsigned stage, bool is_first) {
    products_begin();
    multiply_step(high, a, b, false);
    products_commit();
    multiply_step(low.values[0], a, b + PLANE_BYTES, !is_first);
    multiply_step(low.values[0], a + PLANE_BYTES, b, true);
    products_commit();
    low.hand_over(stage, is_first);
    pin(high);
    WL_UNROLL for (int i = 0; i < TILE_N / 2; ++i) values[0][i] += high[i];
    pin(values[0]);
  }

  __device__ __forceinline__ void finish() {
    low.finish();
    WL_UNROLL for (int i = 0; i < TILE_N / 2; ++i) values[0][i] =
        fmaf(low.values[0][i], 0x1p-11f, values[0][i]);
  }
};

#elif PROMOTES

// Each step's product is added in f32, times any block scales: the tensor cores keep only about 14
// bits of a sum of FP8 products. Other warpgroups use them meanwhile. A wide tile goes in pieces.
struct TileSums {
  static constexpr int PIECES = TILE_N / PRODUCT_N;
  // B has a factor for each column, or one for all of a piece.
  static constexpr int COLUMN_SCALE_LINES = B_SCALE_LINES == 1;
  static constexpr int PIECE_SCALE_LINES = B_SCALE_LINES > 1 ? B_SCALE_LINES : 0;

  Releaser release;
  const TileGrid& grid;
  const OperandScales& scales;
  float values[1][TILE_N / 2], part[PRODUCT_N / 2];
  int item, row, column, k;
  float row_factors[2], piece_factors[PIECES];  // of the coming step

  __device__ TileSums(const Releaser& release, const TileGrid& grid, const OperandScales& scales)
      : release(release), grid(grid), scales(scales) {}

  __device__ __forceinline__ void load_factors() {
    // Memory takes longer than a step. Each lane asks for one of its warp's rows and columns.
    const int safe_k = min(k, grid.k - 1), later_k = min(k + 3 * STEP_K, grid.k - 1);
    prefetch_block_scale<A_SCALE_LINES>(scales.a, item,
                                        min(row + 8 * (int)(threadIdx.x % 2), grid.m - 1), later_k);
    prefetch_block_scale<B_SCALE_LINES>(
        scales.b, item, min(column + (int)(threadIdx.x % 32) * TILE_N / 32, grid.n - 1), later_k);
    WL_UNROLL for (int i = 0; i < 2; ++i) row_factors[i] =
        block_scale<A_SCALE_LINES>(scales.a, item, min(row + 8 * i, grid.m - 1), safe_k);
    WL_UNROLL for (int i = 0; i < PIECES; ++i) {
      piece_factors[i] = block_scale<PIECE_SCALE_LINES>(
          scales.b, item, min(column + i * PRODUCT_N, grid.n - 1), safe_k);
    }
  }

  __device__ __forceinline__ void start(const Work& work, int first_row) {
    WL_UNROLL for (int i = 0; i < TILE_N / 2; ++i) values[0][i] = 0;
    item = work.item, row = first_row, column = work.column, k = work.first_step * STEP_K;
    load_factors();
  }

  __device__ __forceinline__ void step(unsigned a, unsigned b, unsigned stage, bool) {
    WL_UNROLL for (int piece = 0; piece < PIECES; ++piece) {
      products_begin();
      multiply_step(part, a, b + piece * PRODUCT_N * 128, false);
      products_commit();
      const float of_rows[2] = {row_factors[0], row_factors[1]}, of_piece = piece_factors[piece];
      const int own_k = k;
      if (piece == PIECES - 1) k += STEP_K, load_factors();
      products_await<0>();
      if (piece == PIECES - 1) release(stage);
      pin(part);
      WL_UNROLL for (int i = 0; i < PRODUCT_N / 2; ++i) {
        const int j = column + piece * PRODUCT_N + i / 4 * 8 + threadIdx.x % 4 * 2 + i % 2;
        const float of_row = of_rows[i / 2 % 2];
        const float of_column =
            of_piece * block_scale<COLUMN_SCALE_LINES>(scales.b, item, min(j, grid.n - 1), own_k);
        float& sum = values[0][piece * PRODUCT_N / 2 + i];
        // FP8 has no time for a second multiplication of each sum.
        sum = IS_FLOAT8 ? fmaf(part[i], of_row * of_column, sum)
                        : fmaf(part[i] * of_row, of_column, sum);
      }
      pin(values[0]);
    }
  }

  __device__ __forceinline__ void finish() {}
};

#else

struct TileSums : WholeSums {
  __device__ TileSums(const Releaser& release, const TileGrid&, const OperandScales&)
      : WholeSums(release) {}

  __device__ __forceinline__ void start(const Work&, int) {}
};

#endif

#endif
