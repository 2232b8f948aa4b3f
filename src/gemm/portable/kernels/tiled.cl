// The general product, for any dtype, sizes and strides. A block owns a TILE_M x TILE_N tile of C
// and walks k through two shared panels of each operand: while one pair is multiplied, the next is
// on its way through registers. A thread owns THREAD_M x THREAD_N sums, in groups of 16 bytes
// spread across the tile. A small tile is owned SLICES times over: each set of threads takes its
// own part of every panel, and the sets' sums are added at the end, in order. Where k is short, a
// block takes TILES tiles one below the other, and starts to read each before it stores the last.
// With block scales, each SCALE_DEPTH of k is summed on its own, and then scaled and added.

#include "gemm/kernels/group_tile.h"
#include "gemm/portable/kernels/pack.h"
#if B_GATHERS
#include "generated/gather.h"
#endif

#define GROUP (16 / NUMBER_BYTES)
#define THREADS_M (TILE_M / THREAD_M)
#define THREADS_N (TILE_N / THREAD_N)
#define THREADS (THREADS_M * THREADS_N * SLICES)
#define STEPS (TILE_K / SLICES)
#define STAGE (A_NUMBERS + B_NUMBERS)
#define C_WIDTH (C_BYTES / OUTPUT_BYTES)
// Blocks run down this many tiles before moving right, so those in flight share cached panels.
#define BAND 8
#define HAS_BLOCK_SCALES (A_SCALE_LINES != 0 || B_SCALE_LINES != 0)

typedef PACK(number, 16) group;

#define A_LINES TILE_M
#define PANEL(name) A_##name
#include "gemm/portable/kernels/panel.h"

#define B_LINES TILE_N
#define PANEL(name) B_##name
#include "gemm/portable/kernels/panel.h"

// What a thread multiplies at one k.
typedef struct {
  group a[THREAD_M / GROUP];
  group b[THREAD_N / GROUP];
} factors;

WL_INLINE void read_factors(factors* target, const WL_LOCAL number* a, const WL_LOCAL number* b) {
  WL_UNROLL for (int i = 0; i < THREAD_M / GROUP; ++i) {
    target->a[i].bits = *(const WL_LOCAL bits_16*)(a + i * THREADS_M * GROUP);
  }
  WL_UNROLL for (int j = 0; j < THREAD_N / GROUP; ++j) {
    target->b[j].bits = *(const WL_LOCAL bits_16*)(b + j * THREADS_N * GROUP);
  }
}

// Not an assignment, because Mesa 25 loses a store that only the copy of a struct reads.
WL_INLINE void copy_factors(factors* target, const factors* source) {
  WL_UNROLL for (int i = 0; i < THREAD_M / GROUP; ++i) target->a[i].bits = source->a[i].bits;
  WL_UNROLL for (int j = 0; j < THREAD_N / GROUP; ++j) target->b[j].bits = source->b[j].bits;
}

// Rows are walked to and fro, so that each multiplication shares an operand with the one before.
WL_INLINE void accumulate(number* sums, const factors* now) {
  WL_UNROLL for (int i = 0; i < THREAD_M; ++i) {
    WL_UNROLL for (int turn = 0; turn < THREAD_N; ++turn) {
      const int j = i % 2 ? THREAD_N - 1 - turn : turn;
      sums[i * THREAD_N + j] =
          multiply_add(now->a[i / GROUP].values[i % GROUP], now->b[j / GROUP].values[j % GROUP],
                       sums[i * THREAD_N + j]);
    }
  }
}

// The short panel goes first, which leaves the loop without a test of k.
WL_INLINE int first_panel_depth(wl_i64 depth) {
  return depth == 0 ? 0 : (int)((wl_u64)(depth - 1) % TILE_K) + 1;
}

// Sums a tile whose first panels the readers hold.
WL_INLINE void sum_tile(number* sums, A_reader* a_reader, B_reader* b_reader, wl_i64 panels,
                        WL_LOCAL number* shared, const WL_LOCAL number* own_a,
                        const WL_LOCAL number* own_b) {
  WL_UNROLL for (int i = 0; i < THREAD_M * THREAD_N; ++i) sums[i] = zero_number();
  A_stash(a_reader, shared);
  B_stash(b_reader, shared + A_NUMBERS);
  if (panels > 1) {
    A_fetch(a_reader, TILE_K);
    B_fetch(b_reader, TILE_K);
  }
  wl_barrier();

  factors now, next;
  read_factors(&now, own_a, own_b);
  int stage = 0;
  WL_NO_UNROLL for (wl_i64 left = panels; left > 0; --left) {
#if UNROLLS
    WL_UNROLL
#else
    WL_NO_UNROLL
#endif
    for (int step = 1; step < STEPS; ++step) {
      read_factors(&next, own_a + stage + A_offset(step), own_b + stage + B_offset(step));
      accumulate(sums, &now);
      copy_factors(&now, &next);
    }
    // A long loop is quicker without this branch, at the price of one idle turn at its end.
    const int goes_on = (TILES == 1 && !HAS_BLOCK_SCALES) || left > 1;
    stage = STAGE - stage;
    if (goes_on) {
      A_stash(a_reader, shared + stage);
      B_stash(b_reader, shared + stage + A_NUMBERS);
    }
    // These loads are for the next round's stores. Within one round, ptxas moves the two together.
    if (left > 2) {
      A_fetch(a_reader, TILE_K);
      B_fetch(b_reader, TILE_K);
    }
    wl_barrier();
    if (goes_on) read_factors(&next, own_a + stage, own_b + stage);
    accumulate(sums, &now);
    copy_factors(&now, &next);
  }
}

#if HAS_BLOCK_SCALES
#define SCALE_PARAMETERS(name)                                                               \
  WL_GLOBAL const float *WL_RESTRICT name, wl_i64 name##_offset, wl_i64 name##_batch_stride, \
      wl_i64 name##_line_stride, wl_i64 name##_k_stride

// The factors of a thread's `count` lines, whose groups are `threads` groups apart. A line past the
// edge has the last one's.
WL_INLINE void read_scales(float* factors, int count, int threads, int block_lines,
                           const WL_GLOBAL float* scales, wl_i64 line_stride, wl_i64 first,
                           wl_i64 lines) {
  WL_UNROLL for (int i = 0; i < count; ++i) {
    const wl_u64 line = SMALLER(first + i / GROUP * threads * GROUP + i % GROUP, lines - 1);
    factors[i] =
        block_lines == 0 ? 1.0f : scales[(wl_i64)(line / max(block_lines, 1)) * line_stride];
  }
}
#endif

// Stores the sums of C_WIDTH adjacent columns.
WL_INLINE void store_pack(WL_GLOBAL output* target, const number* sums, wl_i64 batch, wl_i64 row,
                          wl_i64 column, OUTPUT_PARAMETERS) {
  PACK(output, C_BYTES) results;
  WL_UNROLL for (int v = 0; v < C_WIDTH; ++v) {
    results.values[v] = finish_output(sums[v], batch, row, column + v, OUTPUT_ARGUMENTS);
  }
  STORE_BITS(C_BYTES, target, results.bits);
}

// Stores a tile from the sums in registers, of which this thread's start at (own_row, own_column).
WL_INLINE void store_tile(const number* sums, WL_LOCAL number* shared, int slice, int own_row,
                          int own_column, wl_i64 batch, wl_i64 first_row, wl_i64 first_column,
                          int rows, int columns, OUTPUT_PARAMETERS) {
  if (C_WIDTH > 1) c_column_stride = 1;
  WL_GLOBAL output* const corner = output_address(batch, first_row, first_column, OUTPUT_ARGUMENTS);
#if STAGES_OUTPUT
  // A round passes one group of each thread's rows through shared memory.
#define ROUND_ROWS (THREADS_M * GROUP)
#define ROUND_NUMBERS (ROUND_ROWS * TILE_N)
  WL_UNROLL for (int round = 0; round < THREAD_M / GROUP; ++round) {
    wl_barrier();
    WL_UNROLL for (int i = 0; i < GROUP; ++i) {
      WL_UNROLL for (int j = 0; j < THREAD_N; j += GROUP) {
        group numbers;
        WL_UNROLL for (int v = 0; v < GROUP; ++v) {
          numbers.values[v] = sums[(round * GROUP + i) * THREAD_N + j + v];
        }
        *(WL_LOCAL bits_16*)(shared + slice * ROUND_NUMBERS + (own_row + i) * TILE_N + own_column +
                             j * THREADS_N) = numbers.bits;
      }
    }
    wl_barrier();
    for (wl_u32 at = wl_thread() * C_WIDTH; at < ROUND_NUMBERS; at += THREADS * C_WIDTH) {
      const int row = round * ROUND_ROWS + at / TILE_N, column = at % TILE_N;
      number totals[C_WIDTH];
      WL_UNROLL for (int v = 0; v < C_WIDTH; ++v) {
        totals[v] = shared[at + v];
        WL_UNROLL for (int s = 1; s < SLICES; ++s) {
          totals[v] = plus(totals[v], shared[s * ROUND_NUMBERS + at + v]);
        }
      }
      if (row < rows && column < columns) {
        store_pack(corner + (row * c_row_stride + column * c_column_stride), totals, batch,
                   first_row + row, first_column + column, OUTPUT_ARGUMENTS);
      }
    }
  }
#else
  WL_GLOBAL output* line = corner + (own_row * c_row_stride + own_column * c_column_stride);
  WL_UNROLL for (int i = 0; i < THREAD_M; ++i) {
    const int row = own_row + i / GROUP * THREADS_M * GROUP + i % GROUP;
    WL_UNROLL for (int j = 0; j < THREAD_N; j += C_WIDTH) {
      const int across = j / GROUP * THREADS_N * GROUP + j % GROUP, column = own_column + across;
      if (row < rows && column < columns) {
        store_pack(line + across * c_column_stride, sums + i * THREAD_N + j, batch, first_row + row,
                   first_column + column, OUTPUT_ARGUMENTS);
      }
    }
    line += (i % GROUP == GROUP - 1 ? (THREADS_M - 1) * GROUP + 1 : 1) * c_row_stride;
  }
#endif
}

WL_KERNEL_RESIDENT(THREADS, RESIDENT)
tiled_product(wl_i64 batches, wl_i64 m, wl_i64 n, wl_i64 k, wl_i64 split_depth,
              MATRIX_PARAMETERS(const element, a), MATRIX_PARAMETERS(const element, b),
#if GROUPED
              WL_GLOBAL const GroupTile* table, wl_u32 tiles_m,
#elif HAS_BLOCK_SCALES
              SCALE_PARAMETERS(a_scales), SCALE_PARAMETERS(b_scales),
#endif
              OUTPUT_PARAMETERS) {
  WL_SHARED_BYTES(memory, SHARED_BYTES);
  WL_LOCAL number* const shared = (WL_LOCAL number*)memory;

#if !GROUPED
  const wl_u32 tiles_m = (wl_u32)CEIL_DIV((wl_u64)m, TILES * TILE_M);
#endif
  const wl_u32 tiles_n = (wl_u32)CEIL_DIV((wl_u64)n, TILE_N);
  const wl_u32 item = (wl_u32)wl_block() / (tiles_m * tiles_n);
  const wl_u32 tile = (wl_u32)wl_block() - item * tiles_m * tiles_n;
  const wl_u32 band_start = tile / tiles_n / BAND * BAND;
  const wl_u32 band_height = SMALLER(tiles_m - band_start, BAND);
  const wl_u32 in_band = tile - band_start * tiles_n;
  const wl_u32 tile_row = band_start + in_band % band_height;
  const wl_i64 first_column = (wl_i64)(in_band / band_height) * TILE_N;
#if GROUPED
  wl_await_previous();
  wl_i64 first_row = table[tile_row].row;
  m = table[tile_row].end;
  if (m == 0) return;
  b_offset += table[tile_row].group * b_batch_stride;
#else
  wl_i64 first_row = (wl_i64)tile_row * (TILES * TILE_M);
#endif
#if LOWER_ONLY
  if (first_column >= first_row + TILES * TILE_M) return;
#endif
  const wl_i64 first_k = SMALLER(wl_block_y() * split_depth, k);
  const wl_i64 depth = SMALLER(k - first_k, split_depth);

  // Each four threads make a square. Shared memory then serves a wide read in half the cycles.
  const wl_u32 slice = SLICES == 1 ? 0 : (wl_u32)wl_thread() / (THREADS_M * THREADS_N);
  const wl_u32 place = (wl_u32)wl_thread() % (THREADS_M * THREADS_N);
  const int own_row = (place / 4 / (THREADS_N / 2) * 2 + place / 2 % 2) * GROUP;
  const int own_column = (place / 4 % (THREADS_N / 2) * 2 + place % 2) * GROUP;
  const WL_LOCAL number* const own_a = shared + A_offset(slice * STEPS) + own_row;
  const WL_LOCAL number* const own_b = shared + A_NUMBERS + B_offset(slice * STEPS) + own_column;

  const WL_GLOBAL element* a_corner =
      a + (a_offset + item * a_batch_stride + first_row * a_row_stride + first_k * a_column_stride);
  const WL_GLOBAL element* const b_corner =
      b +
      (b_offset + item * b_batch_stride + first_column * b_column_stride + first_k * b_row_stride);
  A_reader a_reader;
  B_reader b_reader;
  A_start(&a_reader, a_corner, first_row, first_k, a_row_stride, a_column_stride, m - first_row);
  B_start(&b_reader, b_corner, first_column, first_k, b_column_stride, b_row_stride,
          n - first_column);

#if HAS_BLOCK_SCALES
  number totals[THREAD_M * THREAD_N];
  WL_UNROLL for (int i = 0; i < THREAD_M * THREAD_N; ++i) totals[i] = zero_number();
  a_scales +=
      a_scales_offset + item * a_scales_batch_stride + first_k / SCALE_DEPTH * a_scales_k_stride;
  b_scales +=
      b_scales_offset + item * b_scales_batch_stride + first_k / SCALE_DEPTH * b_scales_k_stride;
  wl_await_previous();
  A_fetch(&a_reader, first_panel_depth(SMALLER(depth, SCALE_DEPTH)));
  B_fetch(&b_reader, first_panel_depth(SMALLER(depth, SCALE_DEPTH)));
  WL_NO_UNROLL for (wl_i64 left = depth; left > 0; left -= SCALE_DEPTH) {
    number sums[THREAD_M * THREAD_N];
    sum_tile(sums, &a_reader, &b_reader, CEIL_DIV(SMALLER(left, SCALE_DEPTH), TILE_K), shared,
             own_a, own_b);
    if (left > SCALE_DEPTH) {
      A_clear(&a_reader);
      B_clear(&b_reader);
      A_fetch(&a_reader, first_panel_depth(SMALLER(left - SCALE_DEPTH, SCALE_DEPTH)));
      B_fetch(&b_reader, first_panel_depth(SMALLER(left - SCALE_DEPTH, SCALE_DEPTH)));
    }
    float of_rows[THREAD_M], of_columns[THREAD_N];
    read_scales(of_rows, THREAD_M, THREADS_M, A_SCALE_LINES, a_scales, a_scales_line_stride,
                first_row + own_row, m);
    read_scales(of_columns, THREAD_N, THREADS_N, B_SCALE_LINES, b_scales, b_scales_line_stride,
                first_column + own_column, n);
    WL_UNROLL for (int i = 0; i < THREAD_M * THREAD_N; ++i) {
      totals[i] = fma(sums[i] * of_rows[i / THREAD_N], of_columns[i % THREAD_N], totals[i]);
    }
    a_scales += a_scales_k_stride;
    b_scales += b_scales_k_stride;
  }
  store_tile(totals, shared, slice, own_row, own_column, wl_block_y() * batches + item, first_row,
             first_column, (int)SMALLER(m - first_row, TILE_M),
             (int)SMALLER(n - first_column, TILE_N), OUTPUT_ARGUMENTS);
#else
  const wl_i64 panels = CEIL_DIV(depth, TILE_K);
  const int first_depth = first_panel_depth(depth);
  wl_await_previous();
  A_fetch(&a_reader, first_depth);
  B_fetch(&b_reader, first_depth);

  const int tiles = TILES == 1 ? 1 : (int)SMALLER(CEIL_DIV(m - first_row, TILE_M), TILES);
  WL_NO_UNROLL for (int tiles_left = tiles; tiles_left > 0; --tiles_left) {
    number sums[THREAD_M * THREAD_N];
    sum_tile(sums, &a_reader, &b_reader, panels, shared, own_a, own_b);
    if (tiles_left > 1) {
      a_corner += TILE_M * a_row_stride;
      A_start(&a_reader, a_corner, first_row + TILE_M, first_k, a_row_stride, a_column_stride,
              m - first_row - TILE_M);
      B_start(&b_reader, b_corner, first_column, first_k, b_column_stride, b_row_stride,
              n - first_column);
      A_fetch(&a_reader, first_depth);
      B_fetch(&b_reader, first_depth);
    }
    store_tile(sums, shared, slice, own_row, own_column, wl_block_y() * batches + item, first_row,
               first_column, (int)SMALLER(m - first_row, TILE_M),
               (int)SMALLER(n - first_column, TILE_N), OUTPUT_ARGUMENTS);
    first_row += TILE_M;
#if TILES > 1 && STAGES_OUTPUT
    wl_barrier();
#endif
  }
#endif
}
