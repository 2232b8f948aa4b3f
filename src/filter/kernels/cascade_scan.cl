// One step of the scan of a recursive filter's chunks, whose states lie as in cascade.cl. Each end
// takes account of `reach` chunks before the step, and of RADIX times as many after it. `matrix`
// carries a state over `reach` chunks. A thread has one chunk.

#include "array/kernels/number.h"

WL_KERNEL(THREADS)
scan_ends(WL_GLOBAL const number* WL_RESTRICT ends, WL_GLOBAL number* WL_RESTRICT further,
          WL_GLOBAL const number* WL_RESTRICT matrix, wl_i64 matrix_offset, wl_i64 lanes,
          wl_i64 chunks, wl_i64 inner_count, wl_i64 reach) {
  const wl_i64 lane = wl_block() * THREADS + wl_thread();
  if (lane >= lanes) return;
  const int furthest = (int)min(lane / inner_count % chunks / reach, (wl_i64)(RADIX - 1));
  number state[STATES], next[STATES];
  WL_UNROLL for (int i = 0; i < STATES; ++i) {
    state[i] = ends[i * lanes + lane - furthest * reach * inner_count];
  }
  WL_NO_UNROLL for (int back = furthest - 1; back >= 0; --back) {
    ROW_LOOP for (int i = 0; i < STATES; ++i) {
      number sum = zero_number();
      // A section's state depends on none after it, even if that is not finite.
      WL_UNROLL for (int j = 0; j < STATES; ++j) {
        if (j / ORDER > i / ORDER) break;
        sum = multiply_add(matrix[matrix_offset + i * STATES + j], state[j], sum);
      }
      next[i] = plus(sum, ends[i * lanes + lane - back * reach * inner_count]);
    }
    WL_UNROLL for (int i = 0; i < STATES; ++i) state[i] = next[i];
  }
  WL_UNROLL for (int i = 0; i < STATES; ++i) further[i * lanes + lane] = state[i];
}
