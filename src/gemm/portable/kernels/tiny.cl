// Many small products, whose sizes are constants. The work is little more than a copy: a block
// reads ITEMS whole items of A and B into shared memory, each thread computes a THREAD_M x THREAD_N
// part of one item of C, and a dense C leaves through the same shared memory in wide packs.

#include "gemm/portable/kernels/pack.h"

#define PARTS_N CEIL_DIV(SIZE_N, THREAD_N)
#define PARTS (CEIL_DIV(SIZE_M, THREAD_M) * PARTS_N)
#define C_SIZE (SIZE_M * SIZE_N)
#define C_WIDTH (C_BYTES / OUTPUT_BYTES)

#define A_ROWS SIZE_M
#define A_COLUMNS SIZE_K
#define OPERAND(name) A_##name
#include "gemm/portable/kernels/items.h"

#define B_ROWS SIZE_K
#define B_COLUMNS SIZE_N
#define OPERAND(name) B_##name
#include "gemm/portable/kernels/items.h"

// A part that hangs over the edge repeats the last row or column, and drops those sums.
#define ROW_INSIDE(row) (SIZE_M % THREAD_M == 0 || (row) < SIZE_M)
#define COLUMN_INSIDE(column) (SIZE_N % THREAD_N == 0 || (column) < SIZE_N)

WL_KERNEL(THREADS)
tiny_products(wl_i64 batches, MATRIX_PARAMETERS(const element, a),
              MATRIX_PARAMETERS(const element, b), OUTPUT_PARAMETERS) {
  WL_SHARED_BYTES(memory, SHARED_BYTES);
  WL_LOCAL element* const a_items = (WL_LOCAL element*)memory;
  WL_LOCAL element* const b_items = (WL_LOCAL element*)(memory + B_START);

  const wl_i64 first_item = wl_block() * ITEMS;
  const int items = (int)SMALLER(batches - first_item, ITEMS);
  const WL_GLOBAL element* const a_first = a + (a_offset + first_item * a_batch_stride);
  const WL_GLOBAL element* const b_first = b + (b_offset + first_item * b_batch_stride);
  A_held a_held;
  B_held b_held;
  wl_await_previous();
  A_fetch(&a_held, a_first, items, a_items, a_batch_stride, a_row_stride, a_column_stride);
  B_fetch(&b_held, b_first, items, b_items, b_batch_stride, b_row_stride, b_column_stride);
  A_stash(&a_held, a_first, items, a_items);
  B_stash(&b_held, b_first, items, b_items);
  wl_barrier();

  const int item = (wl_u32)wl_thread() / PARTS;
  const int first_row = (wl_u32)wl_thread() % PARTS / PARTS_N * THREAD_M;
  const int first_column = (wl_u32)wl_thread() % PARTS_N * THREAD_N;
  number sums[THREAD_M][THREAD_N];
  WL_UNROLL for (int i = 0; i < THREAD_M; ++i) {
    WL_UNROLL for (int j = 0; j < THREAD_N; ++j) sums[i][j] = zero_number();
  }
  if (item < items) {
    WL_NO_UNROLL for (int first_k = 0; first_k < SIZE_K; first_k += STEPS) {
      WL_UNROLL for (int step = 0; step < STEPS; ++step) {
        number left[THREAD_M], right[THREAD_N];
        WL_UNROLL for (int i = 0; i < THREAD_M; ++i) {
          const int row = ROW_INSIDE(first_row + i) ? first_row + i : SIZE_M - 1;
          left[i] = A_value(a_items[A_place(item, row, first_k + step)]);
        }
        WL_UNROLL for (int j = 0; j < THREAD_N; ++j) {
          const int column = COLUMN_INSIDE(first_column + j) ? first_column + j : SIZE_N - 1;
          right[j] = B_value(b_items[B_place(item, first_k + step, column)]);
        }
        WL_UNROLL for (int i = 0; i < THREAD_M; ++i) {
          WL_UNROLL for (int j = 0; j < THREAD_N; ++j) {
            sums[i][j] = multiply_add(left[i], right[j], sums[i][j]);
          }
        }
      }
    }
  }

#if C_DENSE
  WL_LOCAL output* const c_items = (WL_LOCAL output*)memory;
  wl_barrier();
#endif
  if (item < items) {
    WL_UNROLL for (int i = 0; i < THREAD_M; ++i) {
      WL_UNROLL for (int j = 0; j < THREAD_N; ++j) {
        const int row = first_row + i, column = first_column + j;
        if (!ROW_INSIDE(row) || !COLUMN_INSIDE(column)) continue;
#if C_DENSE
        c_items[item * C_SIZE + row * SIZE_N + column] =
            finish_output(sums[i][j], first_item + item, row, column, OUTPUT_ARGUMENTS);
#else
        store_output(sums[i][j], first_item + item, row, column, OUTPUT_ARGUMENTS);
#endif
      }
    }
  }
#if C_DENSE
  wl_global_barrier();  // beta's reads of C come before other threads' writes
  WL_GLOBAL output* const c_first = c + (c_offset + first_item * c_batch_stride);
  const wl_u32 count = items * C_SIZE;
  WL_UNROLL for (int i = 0; i < CEIL_DIV(ITEMS * C_SIZE / C_WIDTH, THREADS); ++i) {
    const wl_u32 at = (wl_thread() + i * THREADS) * C_WIDTH;
    if (at + C_WIDTH <= count) {
      STORE_BITS(C_BYTES, c_first + at, *(const WL_LOCAL BITS(C_BYTES)*)(c_items + at));
    }
  }
#if C_SIZE % C_WIDTH != 0
  const wl_u32 rest = count / C_WIDTH * C_WIDTH + wl_thread();
  if (rest < count) c_first[rest] = c_items[rest];
#endif
#endif
}
