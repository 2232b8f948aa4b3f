// One pass of reduce.cl's teams over their rows. It loads STAGE_INPUTS, runs STAGE_BODY on each
// element, stores STAGE_OUTPUTS, and leaves every member with the totals of STAGE_REDUCERS.
//
// Rounds (round.h) are combined in runs, apart from the
// total, which bounds the rounding error of a sum.

STAGE_REDUCERS(START_TOTAL)
if (MERGES) {
  for (count split = member; active && split < SPLITS; split += team) {
    STAGE_REDUCERS(MERGE_PARTIAL)
  }
} else if (active STAGE_REDUCERS(OR_RESIDENT)) {
  const count end = REDUCED_PACKS;
  count first = (MAY_SPLIT ? (count)wl_block_y() * ITEMS * team : 0) + member;
#if !RESIDENT && !WINDOW_BYTES
  while (first < end)
#endif
  {
    STAGE_REDUCERS(START_RUN)
#if !RESIDENT && WINDOW_BYTES
    // A window is near, so whole rounds need test no bounds, and the rest can go pack by pack.
#define ROUND_ITEMS ITEMS
#define ROUND_FULL_ITEMS ITEMS
    WL_NO_UNROLL while (first + (ITEMS - 1) * team < end) {
#include "array/kernels/round.h"
    }
#define ROUND_ITEMS 1
#define ROUND_FULL_ITEMS 1
    WL_NO_UNROLL while (first < end)
#else
#define ROUND_ITEMS ITEMS
#define ROUND_FULL_ITEMS FULL_ITEMS
#if !RESIDENT
    WL_NO_UNROLL for (int step = 0; step < 32 && first < end; ++step)
#endif
#endif
    {
#include "array/kernels/round.h"
    }
    STAGE_REDUCERS(END_RUN)
  }
}
STAGE_REDUCERS(JOIN_TEAM)
if (SPLITS > 1 && !MERGES) {
  if (active && member == 0) {
    STAGE_REDUCERS(LEAVE_PARTIAL)
  }
  return;
}

#undef STAGE_INPUTS
#undef STAGE_OUTPUTS
#undef STAGE_REDUCERS
#undef STAGE_BODY
