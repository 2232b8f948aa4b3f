// The same as substitute.cl for few columns, and an order of up to THREADS. A block takes one
// column, and a thread one row, which it reads from the triangle WIDTH elements ahead of their use.
// In each step 8 threads publish their part of the diagonal, and every thread solves that for
// itself.
#include "strips.h"

WL_INLINE void load_ahead(number* values, const WL_GLOBAL number* row, wl_i64 step, int first,
                          int count) {
  row += first * step;
  WL_UNROLL for (int c = 0; c < WIDTH; ++c, row += step) {
    values[c] = first + c < count ? *row : zero_number();
  }
}

WL_KERNEL(THREADS)
substitute_vector(MATRICES(const number, a), MATRICES(number, c), SubstitutionJob job) {
  // A strip's triangle, then its right-hand side, and the reciprocals of its diagonal.
  WL_SHARED number strips[2][80] WL_ALIGNED(16);
  const wl_i64 item = (wl_u32)wl_block() / job.blocks;
  const int i = wl_thread(), has_row = i < job.order, before = has_row ? i : 0;
  const WL_GLOBAL number* row = ITEM_OF(a, item) + i * a.row;
  WL_GLOBAL number* own = ITEM_OF(c, item) + i * c.row + (wl_u32)wl_block() % job.blocks * c.column;
  wl_await_previous();

  number current[1][WIDTH], next[WIDTH];
  load_ahead(next, row, a.column, 0, before);
  number value = has_row ? *own : zero_number();
  number diagonal = has_row && !job.has_unit_diagonal ? row[i * a.column] : real_number((real)1);
  if (job.conjugates) diagonal = conjugated(diagonal);
  const number inverse = reciprocal(diagonal);

  int first = 0;
  do {
    WL_UNROLL for (int c = 0; c < WIDTH; ++c) current[0][c] =
        job.conjugates ? conjugated(next[c]) : next[c];
    load_ahead(next, row, a.column, first + WIDTH, before);
    do {
      WL_LOCAL number* strip = strips[first / 8 % 2];
      const int place = i - first;
      if (place >= 0 && place < 8) {
        WL_UNROLL for (int p = 0; p < 8; ++p) strip[8 * place + p] =
            p == place ? diagonal : current[0][p];
        strip[64 + place] = value;
        strip[72 + place] = inverse;
      }
      wl_barrier();
      if (place >= 0) {
        number x[8];
        WL_UNROLL for (int p = 0; p < 8; ++p) x[p] = strip[64 + p];
        solve_strip(x, strip, 8, 1, strip + 72, job.has_unit_diagonal);
        WL_UNROLL for (int p = 0; p < 8; ++p) {
          value = p < place    ? multiply_subtract(x[p], current[0][p], value)
                  : p == place ? x[p]
                               : value;
        }
      }
      rotate_strips(current);
      first += 8;
    } while (first % WIDTH != 0 && first < job.order);
  } while (first < job.order);
  if (has_row) *own = value;
}
