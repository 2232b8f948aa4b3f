// c = alpha t + beta c on what c stores, where t is the outer product of a and b, or a itself.
// 256 threads, of one block or of several, take a 32 x 32 tile, with adjacent threads along c's
// memory.
#include "blas/kernels/matrix_view.h"

WL_INLINE number term(const WL_GLOBAL element* a_data, matrix_view a,
                      const WL_GLOBAL element* b_data, matrix_view b, wl_i64 i, wl_i64 j) {
  if (b.rows > 0) return times(stored_value(a_data, a, i, 0), stored_value(b_data, b, 0, j));
  if (is_stored(a, i, j)) return stored_value(a_data, a, i, j);
  if (is_mirrored(a) && is_stored(a, j, i)) return mirrored(a, stored_value(a_data, a, j, i));
  return zero_number();
}

WL_KERNEL(THREADS) combine(TASK_PARAMETERS) {
  const wl_u32 block = (wl_u32)wl_block() / (256 / THREADS);
  const int thread = (wl_u32)wl_block() % (256 / THREADS) * THREADS + wl_thread();
  const wl_u32 item = block / (wl_u32)tiles, tile = block % (wl_u32)tiles;
  SELECT_ITEM(item);
  wl_await_previous();
  const wl_u32 across = (wl_u32)(((c.by_rows ? c.columns : c.rows) + 31) / 32);
  const wl_i64 along = (wl_i64)(tile % across) * 32 + thread % 32;
  const wl_i64 first_line = (wl_i64)(tile / across) * 32 + thread / 32;

  // All loads come before any store, so that they are in flight together.
  number values[4];
  UNROLLED for (int q = 0; q < 4; ++q) {
    const wl_i64 i = c.by_rows ? first_line + 8 * q : along,
                 j = c.by_rows ? along : first_line + 8 * q;
    number value = zero_number();
    if (is_stored(c, i, j)) {
      if (!is_zero(alpha)) {
        value = times_factor(alpha, term(a_data, a, b_data, b, i, j));
        if (adds_mirror) {
          value = plus(value, mirrored(c, times_factor(alpha, term(a_data, a, b_data, b, j, i))));
        }
      }
      if (!is_zero(beta)) value = plus(value, times_factor(beta, stored_value(c_data, c, i, j)));
      if (c.structure == HERMITIAN && i == j) value = real_number(real_part(value));
    }
    values[q] = value;
  }
  UNROLLED for (int q = 0; q < 4; ++q) {
    const wl_i64 i = c.by_rows ? first_line + 8 * q : along,
                 j = c.by_rows ? along : first_line + 8 * q;
    if (is_stored(c, i, j)) c_data[place(c, i, j)] = to_element(values[q]);
  }
}
