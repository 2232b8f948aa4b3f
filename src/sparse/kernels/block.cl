// A X for a row-major block X of `width` columns. A team of LANES threads owns a row of A and up to
// LANES * OWNED columns, so it reads whole lines of X. With OF_PIECES it owns a piece of a long row
// instead, and the launch for the rows then adds up the pieces' sums.

#include "device.h"
#include "generated/pass.h"

#define DEPTH 4

WL_KERNEL(THREADS)
multiply_block(wl_i64 count, wl_i64 width, wl_i64 groups, IN(wl_i64) pieces, IN(wl_i64) begins,
               IN(wl_i64) ends, IN(wl_i32) columns, IN(number) values, IN(number) x,
               wl_i64 x_offset, wl_i64 x_stride, OUT(number) piece_sums PASS_PARAMETERS) {
  const wl_i64 group = groups == 1 ? 0 : wl_block() % groups;
  const wl_i64 rank = groups == 1 ? wl_block() : wl_block() / groups;
  const wl_i64 row = rank * (THREADS / LANES) + wl_thread() / LANES;
  const wl_i64 first = group * LANES * OWNED + wl_thread() % LANES;
  if (row >= count || first >= width) return;
  const wl_i64 begin = begins[row], end = OF_PIECES ? ends[row] : begins[row + 1];
  IN(number) own_x = x + x_offset + first;
  number sums[OWNED];
  WL_UNROLL for (int c = 0; c < OWNED; ++c) sums[c] = zero_number();

  if (!OF_PIECES && end - begin > WL_PIECE_ENTRIES) {
    IN(number) own_sums = piece_sums + begin / WL_PIECE_ENTRIES * width + first;
    for (wl_i64 piece = 0; piece < (end - begin) / WL_PIECE_ENTRIES; ++piece) {
      WL_UNROLL for (int c = 0; c < OWNED; ++c) {
        if (first + c * LANES < width) sums[c] = plus(sums[c], own_sums[piece * width + c * LANES]);
      }
    }
  } else {
    IN(wl_i32) own_columns = columns + begin;
    IN(number) own_values = values + begin;
    const int length = (int)(end - begin);
    for (int base = 0; base < length; base += DEPTH) {
      number value[DEPTH], factor[DEPTH][OWNED];
      int column[DEPTH];
      WL_UNROLL for (int k = 0; k < DEPTH; ++k) {
        column[k] = base + k < length ? own_columns[base + k] : -1;
        value[k] = base + k < length ? own_values[base + k] : zero_number();
      }
      WL_UNROLL for (int k = 0; k < DEPTH; ++k) {
        WL_UNROLL for (int c = 0; c < OWNED; ++c) {
          factor[k][c] = column[k] >= 0 && first + c * LANES < width
                             ? own_x[column[k] * x_stride + c * LANES]
                             : zero_number();
        }
      }
      WL_UNROLL for (int k = 0; k < DEPTH; ++k) {
        WL_UNROLL for (int c = 0; c < OWNED; ++c) {
          sums[c] = multiply_add(value[k], factor[k][c], sums[c]);
        }
      }
    }
  }
  WL_UNROLL for (int c = 0; c < OWNED; ++c) {
    const wl_i64 column = first + c * LANES;
    if (column >= width) continue;
#if OF_PIECES
    piece_sums[pieces[row] * width + column] = sums[c];
#else
    STORE(sums[c], row, column, row * width + column);
#endif
  }
}
