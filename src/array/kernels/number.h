// Arithmetic for a kernel that works in one dtype, given as DTYPE (the value of a warploom::DType).
// An `element` is how a value is stored, a `number` is what it is computed in, and a `real` is one
// part of a number. Integers are computed unsigned and at least 32 bits wide, so that they wrap.
#ifndef WL_ARRAY_NUMBER_H
#define WL_ARRAY_NUMBER_H

#define IS_COMPLEX (DTYPE == WL_C64 || DTYPE == WL_C128)
#define IS_FLOAT8 (DTYPE == WL_FLOAT8_E4M3FN || DTYPE == WL_FLOAT8_E5M2)
#define IS_INTEGER                                                                              \
  (DTYPE == WL_I8 || DTYPE == WL_I16 || DTYPE == WL_I32 || DTYPE == WL_I64 || DTYPE == WL_U8 || \
   DTYPE == WL_U16 || DTYPE == WL_U32 || DTYPE == WL_U64)

#if DTYPE == WL_C128
#define ELEMENT_BYTES 16
typedef double real;
typedef double2 number;
typedef double2 element;
#elif DTYPE == WL_C64
#define ELEMENT_BYTES 8
typedef float real;
typedef float2 number;
typedef float2 element;
#elif DTYPE == WL_F64
#define ELEMENT_BYTES 8
typedef double real;
typedef double number;
typedef double element;
#elif DTYPE == WL_F32
#define ELEMENT_BYTES 4
typedef float real;
typedef float number;
typedef float element;
#elif DTYPE == WL_F16 || DTYPE == WL_BF16
#define ELEMENT_BYTES 2
typedef float real;
typedef float number;
typedef wl_u16 element;
#elif IS_FLOAT8
#define ELEMENT_BYTES 1
typedef float real;
typedef float number;
typedef wl_u8 element;
#elif DTYPE == WL_I64 || DTYPE == WL_U64
#define ELEMENT_BYTES 8
typedef wl_u64 real;
typedef wl_u64 number;
typedef wl_u64 element;
#elif IS_INTEGER
typedef wl_u32 real;
typedef wl_u32 number;
#if DTYPE == WL_I32 || DTYPE == WL_U32
#define ELEMENT_BYTES 4
typedef wl_u32 element;
#elif DTYPE == WL_I16 || DTYPE == WL_U16
#define ELEMENT_BYTES 2
typedef wl_u16 element;
#else
#define ELEMENT_BYTES 1
typedef wl_u8 element;
#endif
#else
#error there is no arithmetic in this DTYPE
#endif

#if DTYPE == WL_F16
WL_INLINE number to_number(element x) { return wl_f16_to_f32(x); }
WL_INLINE element to_element(number x) { return wl_f32_to_f16(x); }
#elif DTYPE == WL_BF16
WL_INLINE number to_number(element x) { return wl_bf16_to_f32(x); }
WL_INLINE element to_element(number x) { return wl_f32_to_bf16(x); }
#elif DTYPE == WL_FLOAT8_E4M3FN
#include "array/kernels/float8.h"
WL_INLINE number to_number(element x) { return wl_load_float8_e4m3fn(x); }
WL_INLINE element to_element(number x) { return wl_store_float8_e4m3fn(x); }
#elif DTYPE == WL_FLOAT8_E5M2
#include "array/kernels/float8.h"
WL_INLINE number to_number(element x) { return wl_load_float8_e5m2(x); }
WL_INLINE element to_element(number x) { return wl_store_float8_e5m2(x); }
#elif DTYPE == WL_I8 || DTYPE == WL_I16
WL_INLINE number to_number(element x) {
  return (number)(DTYPE == WL_I8 ? (wl_i32)(wl_i8)x : (wl_i32)(wl_i16)x);
}
WL_INLINE element to_element(number x) { return (element)x; }
#else
WL_INLINE number to_number(element x) { return x; }
WL_INLINE element to_element(number x) { return (element)x; }
#endif

#if IS_COMPLEX

WL_INLINE number make_number(real re, real im) {
  number z;
  z.x = re;
  z.y = im;
  return z;
}
WL_INLINE real real_part(number a) { return a.x; }
WL_INLINE real imaginary_part(number a) { return a.y; }
WL_INLINE number conjugated(number a) { return make_number(a.x, -a.y); }
WL_INLINE number negated(number a) { return make_number(-a.x, -a.y); }
WL_INLINE number plus(number a, number b) { return make_number(a.x + b.x, a.y + b.y); }
WL_INLINE number minus(number a, number b) { return make_number(a.x - b.x, a.y - b.y); }
WL_INLINE number scaled(number a, real s) { return make_number(a.x * s, a.y * s); }
WL_INLINE number times(number a, number b) {
  return make_number(fma(a.x, b.x, -a.y * b.y), fma(a.x, b.y, a.y * b.x));
}
// a * b + c
WL_INLINE number multiply_add(number a, number b, number c) {
  return make_number(fma(-a.y, b.y, fma(a.x, b.x, c.x)), fma(a.y, b.x, fma(a.x, b.y, c.y)));
}

#else

WL_INLINE number make_number(real re, real im) { return re; }
WL_INLINE real real_part(number a) { return a; }
WL_INLINE real imaginary_part(number a) { return (real)0; }
WL_INLINE number conjugated(number a) { return a; }
WL_INLINE number negated(number a) { return -a; }
WL_INLINE number plus(number a, number b) { return a + b; }
WL_INLINE number minus(number a, number b) { return a - b; }
WL_INLINE number scaled(number a, real s) { return a * s; }
WL_INLINE number times(number a, number b) { return a * b; }
WL_INLINE number multiply_add(number a, number b, number c) {
#if IS_INTEGER
  return a * b + c;
#else
  return fma(a, b, c);
#endif
}

#endif

WL_INLINE number zero_number(void) { return make_number((real)0, (real)0); }

#endif
