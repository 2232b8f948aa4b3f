// One pass of a transform. A block has SLOTS lines, or parts of lines, in a tile of shared memory.
// It works on them in place, in sweeps with a barrier between each two: in a sweep, every element
// belongs to one thread, which holds it in a register. gpu/sweeps.cpp writes the list of sweeps.
// A line that is too long for the tile stays in the registers, and only passes through it.

#include "generated/hooks.h"
#include "job.h"
#include "kinds.h"

typedef REAL Real;
typedef COMPLEX Complex;
typedef POSITION_TYPE Position;  // within one line
typedef COUNT_TYPE Count;        // of lines

#define real_of(number) ((Real)(number))
#define multiply_add fma
#define multiply_subtract(a, b, c) fma(a, b, -(c))
#define RADIX_ROOT(R, e) complex_of(radix_roots##R[2 * (e)], radix_roots##R[2 * (e) + 1])

// clang-format off
#include "arithmetic.h"
#include "butterflies.h"
#include "generated/radices.h"
#include "line.h"
#include "ends.h"
#include "steps.h"
// clang-format on

WL_KERNEL_RESIDENT(THREADS, RESIDENT_BLOCKS)
transform(WL_GLOBAL const Source* SOURCE_QUALIFIER source, WL_GLOBAL Complex* work,
          WL_GLOBAL Target* target, WL_GLOBAL const Complex* WL_RESTRICT tables,
          WL_GLOBAL const wl_u16* WL_RESTRICT orders, Job job, Real scale, Real bridge_scale,
          Real first_weight HOOK_PARAMETERS) {
  WL_SHARED_BYTES(tile_bytes, TILE_BYTES);
  WL_LOCAL Complex* const tile = (WL_LOCAL Complex*)tile_bytes;
  Line located;
  Line* const line = &located;
  line->source = source;
  line->work = work;
  line->target = target;
  line->tables = tables;
  line->source_step = SOURCE_IS_DENSE ? 1 : job.source.along;
  line->work_step = WORK_IS_DENSE ? 1 : job.work.along;
  line->target_step = TARGET_IS_DENSE ? 1 : job.target.along;
  line->given = (Position)job.given;
  line->scale = SCALES_RESULT ? scale : 1;
  line->bridge_scale = SCALES_BRIDGE ? bridge_scale : 1;
  line->first_weight = first_weight;
#if HELD > 0
  Complex held[HELD];
  WL_UNROLL for (int i = 0; i < HELD; ++i) held[i] = complex_zero();
#endif
#include "generated/sweeps.h"
}
