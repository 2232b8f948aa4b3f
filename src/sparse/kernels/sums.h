// Sums over a block of THREADS, in a fixed order.

#if HAS_WARPS
#include "runtime/kernels/shuffle.h"

// The numbers of shared memory that `count` sums need.
#define SUM_SPACE(count) ((count) * (THREADS / 32))

WL_INLINE real real_across(real x, int mask) {
#if DTYPE == WL_F64 || DTYPE == WL_C128
  const wl_u64 bits = wl_f64_bits(x), high = wl_shuffle_xor((wl_u32)(bits >> 32), mask);
  return wl_f64_from_bits(high << 32 | wl_shuffle_xor((wl_u32)bits, mask));
#else
  return wl_f32_from_bits(wl_shuffle_xor(wl_f32_bits(x), mask));
#endif
}

WL_INLINE number sum_over_warp(number x) {
  WL_UNROLL for (int mask = 16; mask > 0; mask /= 2) {
    x = plus(x, make_number(real_across(real_part(x), mask),
                            IS_COMPLEX ? real_across(imaginary_part(x), mask) : (real)0));
  }
  return x;
}

// Thread 0 gets the totals. A barrier must come before `shared` is used again.
WL_INLINE void sum_over_block(number* sums, const int count, WL_LOCAL number* shared) {
  const int thread = wl_thread(), warps = THREADS / 32;
  WL_UNROLL for (int k = 0; k < count; ++k) {
    const number sum = sum_over_warp(sums[k]);
    if (thread % 32 == 0) shared[k * warps + thread / 32] = sum;
  }
  wl_barrier();
  if (thread >= 32) return;
  WL_UNROLL for (int k = 0; k < count; ++k) {
    sums[k] = sum_over_warp(thread < warps ? shared[k * warps + thread] : zero_number());
  }
}

#else

#define SUM_SPACE(count) ((count) * THREADS)

WL_INLINE void sum_over_block(number* sums, const int count, WL_LOCAL number* shared) {
  const int thread = wl_thread();
  WL_UNROLL for (int k = 0; k < count; ++k) shared[k * THREADS + thread] = sums[k];
  wl_global_barrier();  // what a finish writes has then been read
  WL_NO_UNROLL for (int left = THREADS / 2; left > 0; left /= 2) {
    WL_UNROLL for (int k = 0; k < count; ++k) {
      WL_LOCAL number* own = shared + k * THREADS + thread;
      if (thread < left) *own = plus(*own, own[left]);
    }
    wl_barrier();
  }
  WL_UNROLL for (int k = 0; k < count; ++k) sums[k] = shared[k * THREADS];
}

#endif
