// A fused expression. Each thread computes ITEMS packs along the last axis, a block's width apart.

#include "array/kernels/elements.h"

#define LANE_AXIS (RANK - 1)
#define SPAN(axis) ((axis) == LANE_AXIS ? LANES : 1)
#define PACKS ((count)SETTING(0))
// With HAS_INTERIOR, most of the space is one box, in which no guard changes and all packs are
// whole.
#define IN_INTERIOR(axis, at) \
  ((count)((at) - (place)SETTING(1 + 2 * (axis))) < (count)SETTING(2 + 2 * (axis)))

// Left alone, the compiler spends over 128 registers on the constants of a long iteration.
#ifdef HEAVY
#define ENTRY WL_KERNEL_RESIDENT(THREADS, 1024 / THREADS)
#else
#define ENTRY WL_KERNEL(THREADS)
#endif

ENTRY elementwise(PARAMETERS) {
  INPUTS(DECLARE_PACKS)
  GATHERED(DECLARE_PACKS)
  OUTPUTS(DECLARE_PACKS)
  place at[ITEMS][PORTS] = {{0}};
  place lanes[ITEMS];
  int all_in_interior = HAS_INTERIOR;

  WL_UNROLL for (int item = 0; item < ITEMS; ++item) {
    const count pack = ((count)wl_block() * ITEMS + item) * THREADS + wl_thread();
    place coordinate[RANK];
    LOCATE(pack < PACKS ? pack : 0, 0, RANK, coordinate, at[item])
    lanes[item] = pack >= PACKS ? 0 : LANES_FROM(coordinate);
    WL_UNROLL for (int axis = 0; HAS_INTERIOR && axis < RANK; ++axis) {
      all_in_interior &= pack < PACKS && IN_INTERIOR(axis, coordinate[axis]);
    }
    LOAD_PACKS(INPUTS, TOGETHER)
  }

#if HAS_INTERIOR
  if (all_in_interior) {
    const int is_interior = 1;
    WL_UNROLL for (int item = 0; item < ITEMS; ++item) {
      WL_UNROLL for (int lane = 0; lane < LANES; ++lane) {
#include "generated/body.h"
      }
    }
  } else
#endif
  {
    // With TOGETHER, no branch or store comes between the items, so that their gathers are in
    // flight at once, and their random numbers share the round keys.
    const int is_interior = 0;
    WL_UNROLL for (int item = 0; item < ITEMS; ++item) {
      if (TOGETHER || lanes[item] > 0) {
        WL_UNROLL for (int lane = 0; lane < LANES; ++lane) {
#include "generated/body.h"
        }
        if (!TOGETHER) {
          OUTPUTS(STORE_PACK)
        }
      }
    }
  }
  WL_UNROLL for (int item = 0; TOGETHER && item < ITEMS; ++item) { OUTPUTS(STORE_PACK) }
}
