// c = inverse(a) c for a lower triangle of order up to WIDTH, by plain substitution. The triangle
// is in shared memory, and a thread keeps a whole column of c in registers, so none waits for
// another.
#include "strips.h"

// A column of the triangle is contiguous. The padding spreads the stores over the banks.
#define PITCH (WIDTH + 16 / ELEMENT_BYTES)
#define LINES (THREADS / WIDTH)
#define LOADS (WIDTH / LINES)

WL_KERNEL(THREADS) substitute(MATRICES(const number, a), MATRICES(number, c), SubstitutionJob job) {
  WL_SHARED number triangle[WIDTH * PITCH] WL_ALIGNED(16);
  WL_SHARED number inverses[WIDTH];
  const wl_i64 item = (wl_u32)wl_block() / job.blocks;
  const int column = (int)((wl_u32)wl_block() % job.blocks) * THREADS + wl_thread();
  const int rows = column < job.columns ? job.order : 0;
  WL_GLOBAL number* own = ITEM_OF(c, item) + column * c.column;
  // Neighbouring threads read along a's memory, and lines of it go to threads in turn.
  const int along = wl_thread() % WIDTH, first_line = wl_thread() / WIDTH;
  const wl_i64 line_step = job.by_rows ? a.row : a.column;
  const WL_GLOBAL number* source =
      ITEM_OF(a, item) + along * (job.by_rows ? a.column : a.row) + first_line * line_step;
  wl_await_previous();

  // All loads come before any store, so that they are in flight together.
  number values[LOADS], x[1][WIDTH];
  WL_UNROLL for (int q = 0; q < LOADS; ++q, source += LINES * line_step) {
    const int line = first_line + q * LINES;
    const int i = job.by_rows ? line : along, j = job.by_rows ? along : line;
    values[q] =
        i < job.order && j + job.has_unit_diagonal <= i ? *source : real_number((real)(i == j));
  }
  const WL_GLOBAL number* given = own;
  WL_UNROLL for (int i = 0; i < WIDTH; ++i, given += c.row) x[0][i] =
      i < rows ? *given : zero_number();
  WL_LOCAL number* target =
      triangle + (job.by_rows ? along * PITCH + first_line : first_line * PITCH + along);
  WL_UNROLL for (int q = 0; q < LOADS; ++q, target += job.by_rows ? LINES : LINES * PITCH) {
    *target = job.conjugates ? conjugated(values[q]) : values[q];
  }
  wl_barrier();
  if (wl_thread() < WIDTH) inverses[wl_thread()] = reciprocal(triangle[wl_thread() * (PITCH + 1)]);
  wl_barrier();
  if (rows == 0) return;

  WL_NO_UNROLL for (int first = 0; first < job.order; first += 8) {
    WL_LOCAL const number* factors = triangle + first * (PITCH + 1);
    solve_strip(x[0], factors, 1, PITCH, inverses + first, job.has_unit_diagonal);
    WL_UNROLL for (int p = 0; p < 8; ++p, own += c.row) {
      if (first + p < job.order) *own = x[0][p];
    }
    subtract_first_strip(x[0], factors, PITCH, job.order - first);
    rotate_strips(x);
  }
}
