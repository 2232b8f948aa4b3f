// Philox4x32-10: Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3"
// (2011). For kernels, and for C++ that has defined WL_INLINE, wl_u32 and wl_u64.
#ifndef WL_ARRAY_PHILOX_H
#define WL_ARRAY_PHILOX_H

typedef struct {
  wl_u32 word[4];
} wl_philox_block;

WL_INLINE wl_u64 wl_wide_product(wl_u32 a, wl_u32 b) {
#ifdef WL_CUDA
  // From the plain form, ptxas 13.0 makes an addition of zero after each product.
  wl_u64 product;
  asm("mul.wide.u32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
  return product;
#else
  return (wl_u64)a * b;
#endif
}

// The words of the counter and of the key are in order of significance, lowest first.
WL_INLINE wl_philox_block wl_philox(wl_u64 counter_low, wl_u64 counter_high, wl_u64 key) {
  wl_u32 a = (wl_u32)counter_low, b = (wl_u32)(counter_low >> 32);
  wl_u32 c = (wl_u32)counter_high, d = (wl_u32)(counter_high >> 32);
  wl_u32 key_low = (wl_u32)key, key_high = (wl_u32)(key >> 32);
#ifdef WL_UNROLL
  WL_UNROLL
#endif
  for (int step = 0; step < 10; ++step) {
    const wl_u64 first = wl_wide_product(a, 0xD2511F53u);
    const wl_u64 second = wl_wide_product(c, 0xCD9E8D57u);
    a = (wl_u32)(second >> 32) ^ b ^ key_low;
    b = (wl_u32)second;
    c = (wl_u32)(first >> 32) ^ d ^ key_high;
    d = (wl_u32)first;
    key_low += 0x9E3779B9u;
    key_high += 0xBB67AE85u;
  }
  const wl_philox_block block = {{a, b, c, d}};
  return block;
}

#endif
