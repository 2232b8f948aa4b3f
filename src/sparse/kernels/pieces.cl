// The sums of the pieces of long rows in A x: a block for each piece.

#include "device.h"
#include "sums.h"

WL_KERNEL(THREADS)
sum_pieces(IN(wl_i64) pieces, IN(wl_i64) begins, IN(wl_i64) ends, IN(wl_i32) columns,
           IN(number) values, IN(number) x, wl_i64 x_offset, OUT(number) piece_sums) {
  WL_SHARED number shared[SUM_SPACE(1)];
  wl_await_previous();
  const wl_i64 begin = begins[wl_block()], end = ends[wl_block()];
  number sum = zero_number();
  _Pragma("unroll 4") for (wl_i64 entry = begin + wl_thread(); entry < end; entry += THREADS) {
    sum = ADD_TERM(STREAMED(values + entry), x[x_offset + STREAMED(columns + entry)], sum);
  }
  sum_over_block(&sum, 1, shared);
  if (wl_thread() == 0) piece_sums[pieces[wl_block()]] = sum;
}
