// An f32 value x as two TF32 values: 2^23 x = high + low. The factor keeps both parts of even a
// subnormal x normal. From about 2^92 on, as for Inf and NaN, the high part is not finite.
#ifndef WL_GEMM_TF32_PAIRS_CUH
#define WL_GEMM_TF32_PAIRS_CUH

#include "thin_arguments.h"

#define STEP_K 32
#define PAIR_SCALE 0x1p23f

// Veltkamp's splitting, by 2^13 + 1. `high` has 11 bits, and `low` is exact. The tensor cores
// ignore all but its first 11.
WL_INLINE void split_tf32(float x, float& high, float& low) {
  high = fmaf(x, -8192 * PAIR_SCALE, __fmul_rn(x, 8193 * PAIR_SCALE));
  low = fmaf(x, PAIR_SCALE, -high);
}

// Which k of a step a place in a plane stands for. Where A lies across, the even come before the
// odd in each eight, since its fragments can then be read without bank conflicts.
WL_INLINE int k_at_place(int place) {
  return A_ACROSS ? place / 8 * 8 + place % 4 * 2 + place / 4 % 2 : place;
}

// The index of a pair of planes.
WL_INLINE int planes_index(const PairPlanes& planes, int item, int tile, int step) {
  return (item * planes.is_batched * planes.tiles + tile) * planes.steps + step;
}

// The planes hold B exactly: a value that cannot be split stands for its own low part.
WL_INLINE void split_for_planes(float x, float& high, float& low) {
  split_tf32(x, high, low);
  if (!isfinite(high)) low = x;
}

WL_INLINE float value_in_planes(float high, float low) {
  return isfinite(high) ? __fmul_rn(high + low, 1 / PAIR_SCALE) : low;
}

#endif
