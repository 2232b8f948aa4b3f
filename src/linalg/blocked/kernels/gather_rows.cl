// Row i of the target is row order[i] of the source, or of the identity. Neighbouring threads take
// neighbouring elements of the target, and each takes four, THREADS apart.
#include "common.h"

WL_KERNEL(THREADS)
gather_rows(MATRICES(number, target), MATRICES(const int, order), MATRICES(const number, source),
            GatherJob job) {
  const wl_i64 item = (wl_u32)wl_block() / job.blocks;
  const wl_i64 first = (wl_i64)((wl_u32)wl_block() % job.blocks) * (4 * THREADS);
  const wl_i64 first_row = first / job.columns;
  const wl_u32 first_column = (wl_u32)(first - first_row * job.columns);
  wl_await_previous();

  number values[4];
  wl_i64 places[4];
  WL_UNROLL for (int q = 0; q < 4; ++q) {
    const wl_u32 along = first_column + q * THREADS + wl_thread(), column = along % job.columns;
    const wl_i64 row = first_row + along / job.columns;
    places[q] = row < job.rows ? row * target.row + column : -1;
    const wl_u32 origin = row < job.rows ? ITEM_OF(order, item)[row] : 0;
    values[q] = job.of_identity
                    ? real_number((real)(origin == column))
                    : ITEM_OF(source, item)[origin * source.row + column * source.column];
  }
  WL_UNROLL for (int q = 0; q < 4; ++q) {
    if (places[q] >= 0) ITEM_OF(target, item)[places[q]] = values[q];
  }
}
