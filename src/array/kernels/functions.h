// The built-in element-wise functions, wl_NAME_TYPE, for devices and for the CPU. Those of f64 and
// of the complex types are defined only under WL_NEEDS_F64 and WL_NEEDS_COMPLEX. Compile them
// without contraction. The files below are written once for a type WL_T, and name their functions
// by WL_F.
#ifndef WL_ARRAY_FUNCTIONS_H
#define WL_ARRAY_FUNCTIONS_H

#define WL_PASTE_NOW(a, b) a##b
#define WL_PASTE(a, b) WL_PASTE_NOW(a, b)
#define WL_ZERO_WORD(n) ((wl_u64)0)  // for generated code, as the bits of a number
#define WL_T WL_PASTE(wl_, WL_TYPE)
#define WL_F(name) WL_PASTE(wl_##name##_, WL_TYPE)

#define WL_TYPE i32
#define WL_UNSIGNED wl_u32
#define WL_SIGNED 1
#include "array/kernels/integer.h"

#define WL_TYPE u32
#define WL_UNSIGNED wl_u32
#define WL_SIGNED 0
#include "array/kernels/integer.h"

#define WL_TYPE i64
#define WL_UNSIGNED wl_u64
#define WL_SIGNED 1
#include "array/kernels/integer.h"

#define WL_TYPE u64
#define WL_UNSIGNED wl_u64
#define WL_SIGNED 0
#include "array/kernels/integer.h"

#define WL_TYPE f32
#define WL_COMPLEX_TYPE c64
#define WL_LITERAL(digits) digits##f
#include "array/kernels/real.h"

#ifdef WL_NEEDS_F64
#define WL_TYPE f64
#define WL_COMPLEX_TYPE c128
#define WL_LITERAL(digits) digits
#include "array/kernels/real.h"

WL_INLINE double wl_relu_f64(double x) { return x <= 0.0 ? 0.0 : x; }
WL_INLINE double wl_gelu_f64(double x) {
  return x < -40.0 ? 0.0 : 0.5 * x * erfc(x * -0.70710678118654752);
}
#endif

WL_INLINE float wl_relu_f32(float x) {
#if WL_PTX >= 80
  asm("max.NaN.f32 %0, %0, 0f00000000;" : "+f"(x));
  return x;
#else
  return x <= 0.0f ? 0.0f : x;
#endif
}

// Rounded to bf16, this is the quotient: one of two 8-bit numbers is a tie, or far from one. Unlike
// a division, it leaves only two products for each element where the divisor is a row's.
WL_INLINE float wl_divide_for_bf16_f32(float x, float y) {
  const float scale = fabs(y) < 0x1p-100f ? 0x1p8f : fabs(y) > 0x1p100f ? 0x1p-8f : 1.0f;
  return x * scale * (1.0f / (y * scale));
}

// An index along an axis of this length counts from the end if it is negative. One that is outside
// the axis stands for the first position.
WL_INLINE wl_u32 wl_is_outside_i64(wl_i64 index, wl_i64 length) {
  return (index < -length) | (index >= length);
}
WL_INLINE wl_i64 wl_position_of_i64(wl_i64 index, wl_i64 length) {
  return wl_is_outside_i64(index, length) ? 0 : index < 0 ? index + length : index;
}

// What fast math calls instead.
#ifdef WL_CUDA
WL_INLINE float wl_fast_exp_f32(float x) { return __expf(x); }
WL_INLINE float wl_fast_log_f32(float x) { return __logf(x); }
WL_INLINE float wl_fast_sin_f32(float x) { return __sinf(x); }
WL_INLINE float wl_fast_cos_f32(float x) { return __cosf(x); }
WL_INLINE float wl_fast_divide_f32(float x, float y) {
  asm("div.full.f32 %0, %0, %1;" : "+f"(x) : "f"(y));
  return x;
}
WL_INLINE float wl_fast_sqrt_f32(float x) {
  asm("sqrt.approx.f32 %0, %0;" : "+f"(x));
  return x;
}
#elif defined(WL_OPENCL)
WL_INLINE float wl_fast_exp_f32(float x) { return native_exp(x); }
WL_INLINE float wl_fast_log_f32(float x) { return native_log(x); }
WL_INLINE float wl_fast_sin_f32(float x) { return native_sin(x); }
WL_INLINE float wl_fast_cos_f32(float x) { return native_cos(x); }
WL_INLINE float wl_fast_divide_f32(float x, float y) { return native_divide(x, y); }
WL_INLINE float wl_fast_sqrt_f32(float x) { return native_sqrt(x); }
#endif

#include "array/kernels/formats.h"
#include "array/kernels/gelu.h"

#endif
