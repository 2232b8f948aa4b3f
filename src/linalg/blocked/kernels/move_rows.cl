// Moves the rows that the pivots of a panel displaced, in the matrix's other columns. A block takes
// LANES columns, and reads all that moves in them before it writes any.
#include "common.h"

#define TURNS (2 * WIDTH / 8)

WL_KERNEL(THREADS)
move_rows(MATRICES(number, a), MATRICES(int, moves), MoveJob job) {
  const wl_i64 item = (wl_u32)wl_block() / job.blocks;
  const int column = (int)((wl_u32)wl_block() % job.blocks) * LANES + wl_thread() % LANES;
  const int has_column = column < job.columns - job.width;
  WL_GLOBAL number* top =
      ITEM_OF(a, item) + job.first * a.row + (column < job.first ? column : column + job.width);
  wl_await_previous();

  int sources[TURNS], targets[TURNS];
  number values[TURNS];
  WL_UNROLL for (int turn = 0; turn < TURNS; ++turn) {
    const int entry = 8 * turn + wl_thread() / LANES, row = entry % WIDTH;
    const int other = row < job.width ? ITEM_OF(moves, item)[entry] : row;
    const int arrives = turn < TURNS / 2, travels = other != row && (arrives || other >= job.width);
    sources[turn] = arrives ? other : row;
    targets[turn] = !travels ? -1 : arrives ? row : other;
  }
  WL_UNROLL for (int turn = 0; turn < TURNS; ++turn) {
    values[turn] = has_column && targets[turn] >= 0 ? top[sources[turn] * a.row] : zero_number();
  }
  wl_global_barrier();
  WL_UNROLL for (int turn = 0; turn < TURNS; ++turn) {
    if (has_column && targets[turn] >= 0) top[targets[turn] * a.row] = values[turn];
  }
}
