// Finding the best candidate for a pivot among a block's threads.
#ifndef WL_BLOCKED_PIVOT_SEARCH_H
#define WL_BLOCKED_PIVOT_SEARCH_H

#include "common.h"

// Candidates compare as their words do, in order: the bits of |re| + |im|, and then a rank that is
// greater for an earlier row. All zeros is no candidate.
#define KEY_WORDS (IS_DOUBLE ? 3 : 2)

WL_INLINE void clear_key(wl_u32* key) { WL_UNROLL for (int i = 0; i < KEY_WORDS; ++i) key[i] = 0; }

WL_INLINE real pivot_size(number x) {
  return IS_COMPLEX ? fabs(real_part(x)) + fabs(imaginary_part(x)) : fabs(real_part(x));
}

WL_INLINE void make_key(wl_u32* key, number x, wl_u32 rank) {
  const real size = pivot_size(x);
#if IS_DOUBLE
  key[0] = (wl_u32)(wl_f64_bits(size) >> 32);
  key[1] = (wl_u32)wl_f64_bits(size);
#else
  key[0] = wl_f32_bits(size);
#endif
  key[KEY_WORDS - 1] = rank;
}

WL_INLINE void keep_better(wl_u32* best, const wl_u32* other, int counts) {
  int better = 0;
  WL_UNROLL for (int i = KEY_WORDS - 1; i >= 0; --i) {
    better = (other[i] > best[i]) | ((other[i] == best[i]) & better);
  }
  WL_UNROLL for (int i = 0; i < KEY_WORDS; ++i) best[i] = better & counts ? other[i] : best[i];
}

WL_INLINE void store_key(WL_LOCAL wl_u32* keys, int index, const wl_u32* key) {
  WL_UNROLL for (int i = 0; i < KEY_WORDS; ++i) keys[index * KEY_WORDS + i] = key[i];
}

WL_INLINE void load_key(wl_u32* key, WL_LOCAL const wl_u32* keys, int index) {
  WL_UNROLL for (int i = 0; i < KEY_WORDS; ++i) key[i] = keys[index * KEY_WORDS + i];
}

#if REDUCES_IN_WARPS

#define SEARCH_WORDS (THREADS / 32 * KEY_WORDS)

WL_INLINE void best_of_warp(wl_u32* key) {
  int leads = 1;
  WL_UNROLL for (int i = 0; i < KEY_WORDS; ++i) {
    const wl_u32 own = leads ? key[i] : 0;
    asm volatile("redux.sync.max.u32 %0, %1, 0xffffffff;" : "=r"(key[i]) : "r"(own));
    leads &= own == key[i];
  }
}

// Gives every thread the best key. A barrier must come between two calls.
WL_INLINE void best_of_block(wl_u32* key, WL_LOCAL wl_u32* keys) {
  best_of_warp(key);
  if (wl_thread() % 32 == 0) store_key(keys, wl_thread() / 32, key);
  wl_barrier();
  load_key(key, keys, wl_thread() % (THREADS / 32));
  best_of_warp(key);
}

#else

#define SEARCH_WORDS ((THREADS + 8) * KEY_WORDS)

WL_INLINE void best_of_stored(wl_u32* key, WL_LOCAL const wl_u32* keys, int first, int count,
                              int step) {
  for (int i = 0; i < count; ++i) {
    wl_u32 other[KEY_WORDS];
    load_key(other, keys, first + i * step);
    keep_better(key, other, 1);
  }
}

WL_INLINE void best_of_block(wl_u32* key, WL_LOCAL wl_u32* keys) {
  store_key(keys, wl_thread(), key);
  wl_barrier();
  if (wl_thread() < 8) {
    best_of_stored(key, keys, wl_thread(), THREADS / 8, 8);
    store_key(keys, THREADS + wl_thread(), key);
  }
  wl_barrier();
  best_of_stored(key, keys, THREADS, 8, 1);
}

#endif

#endif
