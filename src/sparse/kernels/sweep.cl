// Visits every row of a vector or of a product A x. Blocks take tiles of rows in turn; SOURCE names
// the header that says what a tile is. With MONITORED it is a step of an iteration, whose SUMS go
// from each block to `partials`. On NVIDIA's GPUs the block that ends last adds those up and runs
// the step's finish. Elsewhere no block may read what another wrote, so a second launch does.

#include "device.h"
#include "generated/pass.h"
#include "sums.h"

#if MONITORED
#define MONITOR_PARAMETERS                                                               \
  , OUT(Scalars) scalars, OUT(number) table, OUT(number) partials, OUT(wl_u32) arrivals, \
      int gathers, int finishes
#else
#define MONITOR_PARAMETERS
#endif

#if SOURCE == 0
#include "tiles/vector.h"
#elif SOURCE == 1
#include "tiles/diagonals.h"
#else
#include "tiles/rows.h"
#endif

#if HAS_WARPS && HAS_FINISH
// Counts this block, after its partial sums. The last one sets the count back to zero.
WL_INLINE int ends_last(OUT(wl_u32) arrivals) {
  const wl_u32 last = (wl_u32)wl_blocks() - 1;
  wl_u32 before;
  asm volatile("atom.acq_rel.gpu.global.inc.u32 %0, [%1], %2;"
               : "=r"(before)
               : "l"(arrivals), "r"(last)
               : "memory");
  return before == last;
}
#endif

WL_KERNEL(THREADS)
sweep(wl_i64 count, wl_i64 tiles SOURCE_PARAMETERS MONITOR_PARAMETERS PASS_PARAMETERS) {
  SOURCE_MEMORY
  const int thread = wl_thread();
  Item item;
  wl_await_previous();
#if MONITORED
  item.s = *scalars;
  item.table = table;
#if HAS_WARPS
  if (!item.s.control.active) return;
#else
  // PoCL miscompiles a return that comes before a barrier.
  if (!item.s.control.active) tiles = 0, finishes = 0;
#endif
#endif
  WL_UNROLL for (int k = 0; k < SUMS; ++k) item.sums[k] = zero_number();
  WL_NO_UNROLL for (wl_i64 tile = wl_block(); tile < tiles; tile += wl_blocks()) {
#define SOURCE_BODY
#if SOURCE == 0
#include "tiles/vector.h"
#elif SOURCE == 1
#include "tiles/diagonals.h"
#else
#include "tiles/rows.h"
#endif
  }

#if HAS_FINISH
  WL_SHARED number shared[SUM_SPACE(SUMS)];
  int blocks = gathers;
#if HAS_WARPS
  WL_SHARED int is_last;
  if (gathers == 0) {
    sum_over_block(item.sums, SUMS, shared);
    if (thread == 0) {
      WL_UNROLL for (int k = 0; k < SUMS; ++k) partials[wl_block() * SUMS + k] = item.sums[k];
      is_last = ends_last(arrivals);
    }
    wl_global_barrier();
    if (!is_last) return;
    blocks = (int)wl_blocks();
    WL_UNROLL for (int k = 0; k < SUMS; ++k) item.sums[k] = zero_number();
  }
#endif
  _Pragma("unroll 4") for (int block = thread; block < blocks; block += THREADS) {
    WL_UNROLL for (int k = 0; k < SUMS; ++k) {
      item.sums[k] = plus(item.sums[k], partials[block * SUMS + k]);
    }
  }
  sum_over_block(item.sums, SUMS, shared);
  if (thread == 0) {
    // The totals take the place of the first block's sums.
    OUT(number) own = partials + (blocks == 0 ? wl_block() * SUMS : 0);
    WL_UNROLL for (int k = 0; k < SUMS; ++k) own[k] = item.sums[k];
    if (blocks > 0 && finishes) {
      Finish finish = {item.sums, scalars, table};
      FINISH(&finish);
    }
  }
#endif
}
