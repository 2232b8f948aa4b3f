// Adjacent values that move in one load or store, and what else the portable kernels share.
#ifndef WL_GEMM_PACK_H
#define WL_GEMM_PACK_H

#include "gemm/kernels/bits.h"
#include "gemm/kernels/output.h"

#define PACK(type, bytes)                \
  union {                                \
    BITS(bytes) bits;                    \
    type values[(bytes) / sizeof(type)]; \
  }

// NVRTC would split the store of a pack whose alignment it cannot trace.
#ifdef WL_CUDA
#define STORE_BITS(bytes, address, bits) __stwb((BITS(bytes)*)(address), bits)
#else
#define STORE_BITS(bytes, address, bits) (*(WL_GLOBAL BITS(bytes)*)(address) = (bits))
#endif

#define SMALLER(x, y) ((x) < (y) ? (x) : (y))
#define CEIL_DIV(x, y) (((x) + (y) - 1) / (y))

WL_INLINE element zero_element(void) { return to_element(zero_number()); }

WL_INLINE number A_value(element x) {
  return CONJUGATE_A ? conjugated(to_number(x)) : to_number(x);
}

// B may have the other 8-bit dtype of A's kind.
WL_INLINE number B_value(element x) {
#if B_DTYPE == WL_FLOAT8_E4M3FN
  return wl_load_float8_e4m3fn(x);
#elif B_DTYPE == WL_FLOAT8_E5M2
  return wl_load_float8_e5m2(x);
#elif B_DTYPE == WL_I8
  return (number)(wl_i32)(wl_i8)x;
#elif B_DTYPE == WL_U8
  return x;
#else
  return CONJUGATE_B ? conjugated(to_number(x)) : to_number(x);
#endif
}

#endif
