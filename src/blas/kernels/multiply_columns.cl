// c = alpha a b + beta c for a matrix of any form. A block takes 16 rows of one column, and 16
// threads share each sum. The stored triangle and its mirror image lie in memory in opposite
// directions, so each has its own pass, with adjacent threads on adjacent elements. In a block of
// fewer than 256, each thread stands for several.
#include "blas/kernels/matrix_view.h"

#define TURNS (256 / THREADS)

WL_KERNEL(THREADS) multiply_columns(TASK_PARAMETERS) {
  WL_SHARED number sums[2][16][17];
  const wl_u32 item = (wl_u32)wl_block() / (wl_u32)tiles;
  SELECT_ITEM(item);
  wl_await_previous();
  const wl_u32 tile = (wl_u32)(wl_block() - item * tiles), down = (wl_u32)((c.rows + 15) / 16);
  const wl_i64 first_row = (wl_i64)(tile % down) * 16;
  b_data += tile / down * b.column_stride;
  c_data += tile / down * c.column_stride;

  UNROLLED for (int pass = 0; pass < 2 * TURNS; ++pass) {
    const int mirror = pass % 2, thread = pass / 2 * THREADS + wl_thread();
    const int fast = thread % 16, slow = thread / 16;
    const int row = a.by_rows != mirror ? slow : fast, share = a.by_rows != mirror ? fast : slow;
    const wl_i64 i = first_row + row;
    const wl_i64 begin = i - (mirror ? a.above : a.below), last = i + (mirror ? a.below : a.above);
    const wl_i64 end = last < a.columns ? last + 1 : a.columns;
    number sum = zero_number();
    if (i < a.rows && (!mirror || is_mirrored(a))) {
#ifdef WL_CUDA
#pragma unroll 4
#endif
      for (wl_i64 j = (begin > 0 ? begin : 0) + share; j < end; j += 16) {
        const number value =
            mirror ? mirrored(a, stored_value(a_data, a, j, i)) : stored_value(a_data, a, i, j);
        const number x = to_number(b_data[b.offset + j * b.row_stride]);
        if (!mirror || i != j) sum = multiply_add(value, b.conjugate ? conjugated(x) : x, sum);
      }
    }
    sums[mirror][row][share] = sum;
  }
  wl_barrier();

  for (int turn = 0; turn * THREADS < 16; ++turn) {
    const int row = turn * THREADS + wl_thread();
    const wl_i64 i = first_row + row;
    if (row >= 16 || i >= a.rows) continue;
    number sum = zero_number();
    for (int share = 0; share < 16; ++share) {
      sum = plus(sum, plus(sums[0][row][share], sums[1][row][share]));
    }
    sum = times_factor(alpha, sum);
    if (!is_zero(beta)) sum = plus(sum, times_factor(beta, stored_value(c_data, c, i, 0)));
    c_data[place(c, i, 0)] = to_element(sum);
  }
}
