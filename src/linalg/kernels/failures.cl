// Fills the members that failed with NaN. `parts` blocks share a member, and usually do nothing.

#include "array/kernels/number.h"

WL_KERNEL(THREADS)
fill_failed(WL_GLOBAL number* x, wl_i64 offset, wl_i64 member_step, wl_i64 row_step,
            wl_i64 column_step, wl_i64 rows, wl_i64 columns, const WL_GLOBAL int* status,
            wl_i64 status_offset, wl_i64 status_step, wl_i64 parts) {
  const wl_i64 member = wl_block() / parts;
  if (status[status_offset + member * status_step] == 0) return;
  const real nan = wl_f32_from_bits(0x7fc00000u);
  for (wl_i64 e = wl_block() % parts * THREADS + wl_thread(); e < rows * columns;
       e += parts * THREADS) {
    x[offset + member * member_step + e / columns * row_step + e % columns * column_step] =
        make_number(nan, nan);
  }
}
