// Between stored dtypes and register types. wl_load_DTYPE and wl_store_DTYPE convert an element;
// the others bring a register's value into a narrower dtype's range, as storing it would.
#ifndef WL_ARRAY_FORMATS_H
#define WL_ARRAY_FORMATS_H

#define WL_FORMAT(dtype, type)                                               \
  WL_INLINE wl_##type wl_load_##dtype(wl_##dtype x) { return (wl_##type)x; } \
  WL_INLINE wl_##dtype wl_store_##dtype(wl_##type x) { return (wl_##dtype)x; }
WL_FORMAT(i8, i32)
WL_FORMAT(i16, i32)
WL_FORMAT(i32, i32)
WL_FORMAT(i64, i64)
WL_FORMAT(u8, u32)
WL_FORMAT(u16, u32)
WL_FORMAT(u32, u32)
WL_FORMAT(u64, u64)
WL_FORMAT(f32, f32)
WL_FORMAT(c64, c64)

WL_INLINE wl_u32 wl_load_bool(wl_bool x) { return x != 0; }
WL_INLINE wl_bool wl_store_bool(wl_u32 x) { return x != 0; }
WL_INLINE float wl_load_f16(wl_f16 x) { return wl_f16_to_f32(x); }
WL_INLINE wl_f16 wl_store_f16(float x) { return wl_f32_to_f16(x); }
WL_INLINE float wl_load_bf16(wl_bf16 x) { return wl_bf16_to_f32(x); }
WL_INLINE wl_bf16 wl_store_bf16(float x) { return wl_f32_to_bf16(x); }

WL_INLINE wl_i32 wl_wrap_i8_i32(wl_i32 x) { return wl_load_i8(wl_store_i8(x)); }
WL_INLINE wl_i32 wl_wrap_i16_i32(wl_i32 x) { return wl_load_i16(wl_store_i16(x)); }
WL_INLINE wl_u32 wl_wrap_u8_u32(wl_u32 x) { return x & 0xffu; }
WL_INLINE wl_u32 wl_wrap_u16_u32(wl_u32 x) { return x & 0xffffu; }
WL_INLINE float wl_round_f16_f32(float x) { return wl_f16_to_f32(wl_f32_to_f16(x)); }

WL_INLINE float wl_round_bf16_f32(float x) {
#if WL_PTX >= 80
  wl_u32 bits;  // a pair with zero in its lower half is the f32 already
  asm("cvt.rn.bf16x2.f32 %0, %1, 0f00000000;" : "=r"(bits) : "f"(x));
  return wl_f32_from_bits(bits);
#else
  return wl_bf16_to_f32(wl_f32_to_bf16(x));
#endif
}

#include "array/kernels/float8.h"

// The next value after x toward y in a narrow floating dtype, whose sign is the bit `sign`.
#define WL_NEXTAFTER_FOR(dtype, sign)                                             \
  WL_INLINE float wl_nextafter_for_##dtype##_f32(float x, float y) {              \
    if (!(x < y || x > y)) return x == y ? y : x + y;                             \
    const int next = wl_store_##dtype(x) + ((x < y) == (x > 0) ? 1 : -1);         \
    return wl_load_##dtype((wl_##dtype)(x != 0 ? next : y > 0 ? 1 : (sign) + 1)); \
  }
WL_NEXTAFTER_FOR(f16, 0x8000)
WL_NEXTAFTER_FOR(bf16, 0x8000)
WL_NEXTAFTER_FOR(float8_e4m3fn, 0x80)
WL_NEXTAFTER_FOR(float8_e5m2, 0x80)

#ifdef WL_NEEDS_F64
WL_FORMAT(f64, f64)
WL_FORMAT(c128, c128)

// Rounds to odd, so that a second rounding, to fewer bits, gives what one rounding would.
WL_INLINE float wl_to_odd_f32_f64(double x) {
  const float nearest = (float)x;
  const wl_u32 toward_zero = wl_f32_bits(nearest) - (wl_u32)(fabs((double)nearest) > fabs(x));
  return wl_f32_from_bits(toward_zero | (wl_u32)((double)nearest != x));
}

#ifdef WL_NEEDS_COMPLEX
WL_INLINE wl_c128 wl_to_c128_c64(wl_c64 z) { return wl_make_c128(z.x, z.y); }
WL_INLINE wl_c64 wl_to_c64_c128(wl_c128 z) { return wl_make_c64((float)z.x, (float)z.y); }
#endif
#endif

#endif
