// A few rows of A times a matrix B, which is read once, straight into registers, in packs that lie
// along k or across it. A block is K_LANES x N_LANES threads. A thread sums every K_LANES-th piece
// of k for all ROWS rows and its own COLUMNS columns; the lanes' sums meet in shared memory.

#include "gemm/portable/kernels/pack.h"

#define N_LANES (THREADS / K_LANES)
#define B_WIDTH (B_BYTES / ELEMENT_BYTES)
#define A_WIDTH (A_BYTES / ELEMENT_BYTES)
// A piece is PIECE_K x COLUMNS elements of B.
#define PIECE_K (B_ALONG_K ? B_WIDTH : 1)
#define PIECE_PACKS (PIECE_K * COLUMNS / B_WIDTH)
#define STRIDE_K (K_LANES * PIECE_K)
#define FAN_IN 8

typedef struct {
  PACK(element, A_BYTES) a[ROWS][PIECE_K / A_WIDTH];
  PACK(element, B_BYTES) b[PIECE_PACKS];
} piece;

// `a` and `b` have a pointer for each row and pack, and the piece is `depth` further along k.
WL_INLINE void read_piece(piece* target, const WL_GLOBAL element** a, wl_i64 a_step,
                          const WL_GLOBAL element** b, wl_i64 b_step, int depth) {
  WL_UNROLL for (int p = 0; p < PIECE_PACKS; ++p) {
    target->b[p].bits = *(const WL_GLOBAL BITS(B_BYTES)*)(b[p] + depth * b_step);
  }
  WL_UNROLL for (int i = 0; i < ROWS; ++i) {
    WL_UNROLL for (int p = 0; p < PIECE_K / A_WIDTH; ++p) {
      target->a[i][p].bits =
          *(const WL_GLOBAL BITS(A_BYTES)*)(a[i] + (depth + p * A_WIDTH) * a_step);
    }
  }
}

WL_INLINE void add_piece(number* sums, const piece* source) {
  WL_UNROLL for (int step = 0; step < PIECE_K; ++step) {
    WL_UNROLL for (int j = 0; j < COLUMNS; ++j) {
      const int at = j * PIECE_K + step;
      const number right = B_value(source->b[at / B_WIDTH].values[at % B_WIDTH]);
      WL_UNROLL for (int i = 0; i < ROWS; ++i) {
        const number left = A_value(source->a[i][step / A_WIDTH].values[step % A_WIDTH]);
        sums[i * COLUMNS + j] = multiply_add(left, right, sums[i * COLUMNS + j]);
      }
    }
  }
}

// Left to itself, ptxas would squeeze wide elements into registers for three blocks, and spill.
#if ELEMENT_BYTES >= 8 && B_ALONG_K && COLUMNS > 1 && ROWS == 1
WL_KERNEL_RESIDENT(THREADS, 2)
#else
WL_KERNEL(THREADS)
#endif
vector_product(wl_i64 batches, wl_i64 n, wl_i64 k, wl_i64 split_depth,
               MATRIX_PARAMETERS(const element, a), MATRIX_PARAMETERS(const element, b),
               OUTPUT_PARAMETERS) {
  if (A_ADJACENT) a_column_stride = 1;
  if (B_ADJACENT && B_ALONG_K) b_row_stride = 1;
  const wl_u32 thread = wl_thread();
  const wl_u32 k_lane = B_ALONG_K ? thread % K_LANES : thread / N_LANES;
  const wl_u32 n_lane = B_ALONG_K ? thread / K_LANES : thread % N_LANES;
  const wl_u32 tiles = (wl_u32)CEIL_DIV((wl_u64)n, N_LANES * COLUMNS);
  const wl_u32 item = (wl_u32)wl_block() / tiles;
  const wl_i64 tile_column = (wl_i64)((wl_u32)wl_block() % tiles) * (N_LANES * COLUMNS);
  const wl_i64 first_column = tile_column + n_lane * COLUMNS;
  const wl_i64 first_k = wl_block_y() * split_depth + k_lane * PIECE_K;
  wl_i64 left = first_column < n ? SMALLER(k, (wl_block_y() + 1) * split_depth) - first_k : 0;

  const WL_GLOBAL element* a_next[ROWS];
  WL_UNROLL for (int i = 0; i < ROWS; ++i) {
    a_next[i] =
        a + (a_offset + item * a_batch_stride + i * a_row_stride + first_k * a_column_stride);
  }
  // A column past the edge repeats the last, and its sums are dropped.
  const WL_GLOBAL element* b_next[PIECE_PACKS];
  WL_UNROLL for (int p = 0; p < PIECE_PACKS; ++p) {
    b_next[p] = b + (b_offset + item * b_batch_stride + first_k * b_row_stride +
                     SMALLER(first_column + p, n - 1) * b_column_stride);
  }
  number sums[ROWS * COLUMNS];
  WL_UNROLL for (int i = 0; i < ROWS * COLUMNS; ++i) sums[i] = zero_number();

  wl_await_previous();
  // A round's loads are used in the next, which keeps a compiler from spacing them out.
  piece pieces[PIECES];
  int held = 0;
  WL_NO_UNROLL while (held > 0 || left > 0) {
    WL_UNROLL for (int p = 0; p < PIECES; ++p) {
      if (p * STRIDE_K < held) add_piece(sums, pieces + p);
    }
    held = left > 0 ? (int)SMALLER(left, PIECES * STRIDE_K) : 0;
    WL_UNROLL for (int p = 0; p < PIECES; ++p) {
      if (p * STRIDE_K >= held) continue;
      read_piece(pieces + p, a_next, a_column_stride, b_next, b_row_stride, p * STRIDE_K);
    }
    WL_UNROLL for (int i = 0; i < ROWS; ++i) a_next[i] += PIECES * STRIDE_K * a_column_stride;
    WL_UNROLL for (int p = 0; p < PIECE_PACKS; ++p) b_next[p] += PIECES * STRIDE_K * b_row_stride;
    left -= held;
  }

  // One row of shared memory for each lane along k; the odd pitch spreads them over the banks.
#define TILE_COLUMNS (N_LANES * COLUMNS)
#define OUTPUTS (ROWS * TILE_COLUMNS)
#define PITCH (OUTPUTS | 1)
  WL_SHARED number shared[K_LANES * PITCH];
  WL_UNROLL for (int i = 0; i < ROWS; ++i) {
    WL_UNROLL for (int j = 0; j < COLUMNS; ++j) {
      shared[k_lane * PITCH + i * TILE_COLUMNS + n_lane * COLUMNS + j] = sums[i * COLUMNS + j];
    }
  }
  wl_barrier();
  // Many lanes are first folded into FAN_IN, by FAN_IN threads for each output.
#if K_LANES > 2 * FAN_IN
  for (wl_u32 task = thread; task < FAN_IN * OUTPUTS; task += THREADS) {
    const wl_u32 at = task / OUTPUTS * PITCH + task % OUTPUTS;
    number total = shared[at];
    for (int lane = FAN_IN; lane < K_LANES; lane += FAN_IN) {
      total = plus(total, shared[at + lane * PITCH]);
    }
    shared[at] = total;
  }
  wl_barrier();
#define LAST_LANES FAN_IN
#else
#define LAST_LANES K_LANES
#endif
  for (wl_u32 at = thread; at < OUTPUTS; at += THREADS) {
    number total = shared[at];
    for (int lane = 1; lane < LAST_LANES; ++lane) total = plus(total, shared[at + lane * PITCH]);
    const wl_i64 column = tile_column + at % TILE_COLUMNS;
    if (column < n) {
      store_output(total, wl_block_y() * batches + item, at / TILE_COLUMNS, column,
                   OUTPUT_ARGUMENTS);
    }
  }
}
