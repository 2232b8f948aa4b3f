// The functions of one real type. See functions.h.

#include "array/kernels/ordered.h"

#define WL_INFINITY ((WL_T)wl_f32_from_bits(0x7f800000u))
#define WL_NAN ((WL_T)wl_f32_from_bits(0x7fc00000u))
#define WL_LN2 WL_LITERAL(0.69314718055994531)

WL_INLINE WL_T WL_F(add)(WL_T x, WL_T y) { return x + y; }
WL_INLINE WL_T WL_F(subtract)(WL_T x, WL_T y) { return x - y; }
WL_INLINE WL_T WL_F(multiply)(WL_T x, WL_T y) { return x * y; }
WL_INLINE WL_T WL_F(divide)(WL_T x, WL_T y) { return x / y; }
WL_INLINE WL_T WL_F(negative)(WL_T x) { return -x; }
WL_INLINE WL_T WL_F(abs)(WL_T x) { return fabs(x); }
WL_INLINE WL_T WL_F(round)(WL_T x) { return rint(x); }
WL_INLINE WL_T WL_F(sign)(WL_T x) { return x > 0 ? (WL_T)1 : x < 0 ? (WL_T)-1 : fabs(x); }
WL_INLINE WL_T WL_F(maximum)(WL_T x, WL_T y) { return (x > y) | (x != x) ? x : y; }
WL_INLINE WL_T WL_F(minimum)(WL_T x, WL_T y) { return (x < y) | (x != x) ? x : y; }
// These pass over a NaN.
WL_INLINE WL_T WL_F(maximum_number)(WL_T x, WL_T y) { return (x > y) | (y != y) ? x : y; }
WL_INLINE WL_T WL_F(minimum_number)(WL_T x, WL_T y) { return (x < y) | (y != y) ? x : y; }

WL_INLINE wl_u32 WL_F(isnan)(WL_T x) { return x != x; }
WL_INLINE wl_u32 WL_F(isinf)(WL_T x) { return fabs(x) == WL_INFINITY; }
WL_INLINE wl_u32 WL_F(isfinite)(WL_T x) { return fabs(x) < WL_INFINITY; }
WL_INLINE wl_u32 WL_F(signbit)(WL_T x) {
  return (wl_u32)(WL_PASTE(WL_T, _bits)(x) >> (8 * sizeof(WL_T) - 1));
}

WL_INLINE WL_T WL_F(ceil)(WL_T x) { return ceil(x); }
WL_INLINE WL_T WL_F(floor)(WL_T x) { return floor(x); }
WL_INLINE WL_T WL_F(trunc)(WL_T x) { return trunc(x); }
WL_INLINE WL_T WL_F(sqrt)(WL_T x) { return sqrt(x); }
WL_INLINE WL_T WL_F(exp)(WL_T x) { return exp(x); }
WL_INLINE WL_T WL_F(expm1)(WL_T x) { return expm1(x); }
WL_INLINE WL_T WL_F(log)(WL_T x) { return log(x); }
WL_INLINE WL_T WL_F(log1p)(WL_T x) { return log1p(x); }
WL_INLINE WL_T WL_F(log2)(WL_T x) { return log2(x); }
WL_INLINE WL_T WL_F(log10)(WL_T x) { return log10(x); }
WL_INLINE WL_T WL_F(sin)(WL_T x) { return sin(x); }
WL_INLINE WL_T WL_F(cos)(WL_T x) { return cos(x); }
WL_INLINE WL_T WL_F(tan)(WL_T x) { return tan(x); }
WL_INLINE WL_T WL_F(asin)(WL_T x) { return asin(x); }
WL_INLINE WL_T WL_F(acos)(WL_T x) { return acos(x); }
WL_INLINE WL_T WL_F(atan)(WL_T x) { return atan(x); }
WL_INLINE WL_T WL_F(sinh)(WL_T x) { return sinh(x); }
WL_INLINE WL_T WL_F(cosh)(WL_T x) { return cosh(x); }
WL_INLINE WL_T WL_F(tanh)(WL_T x) { return tanh(x); }
WL_INLINE WL_T WL_F(asinh)(WL_T x) { return asinh(x); }
WL_INLINE WL_T WL_F(acosh)(WL_T x) { return acosh(x); }
WL_INLINE WL_T WL_F(atanh)(WL_T x) { return atanh(x); }
WL_INLINE WL_T WL_F(erf)(WL_T x) { return erf(x); }
WL_INLINE WL_T WL_F(erfc)(WL_T x) { return erfc(x); }
WL_INLINE WL_T WL_F(atan2)(WL_T x, WL_T y) { return atan2(x, y); }
WL_INLINE WL_T WL_F(copysign)(WL_T x, WL_T y) { return copysign(x, y); }
WL_INLINE WL_T WL_F(hypot)(WL_T x, WL_T y) { return hypot(x, y); }
WL_INLINE WL_T WL_F(nextafter)(WL_T x, WL_T y) { return nextafter(x, y); }

// An exponent is data, not part of the kernel, so the commonest one is caught here.
WL_INLINE WL_T WL_F(pow)(WL_T x, WL_T y) { return y == 2 ? x * x : pow(x, y); }

WL_INLINE WL_T WL_F(remainder)(WL_T x, WL_T y) {
  const WL_T rest = fmod(x, y);
  if (rest == 0) return copysign((WL_T)0, y);
  return (rest < 0) != (y < 0) ? rest + y : rest;
}

// It goes by the exact remainder, as x / y may round up to a whole number.
WL_INLINE WL_T WL_F(floor_divide)(WL_T x, WL_T y) {
  if (y == 0 || !WL_F(isfinite)(x) || !WL_F(isfinite)(y)) return x / y;
  const WL_T rest = fmod(x, y);
  const WL_T whole = rint((x - rest) / y) - (WL_T)(rest != 0 && (rest < 0) != (y < 0));
  return whole == 0 ? copysign((WL_T)0, x / y) : whole;
}

WL_INLINE WL_T WL_F(logaddexp)(WL_T x, WL_T y) {
  return x == y ? x + WL_LN2 : WL_F(maximum)(x, y) + log1p(exp(-fabs(x - y)));
}

WL_INLINE WL_T WL_F(sigmoid)(WL_T x) {
  const WL_T small = exp(-fabs(x));
  return (x < 0 ? small : (WL_T)1) / (1 + small);
}

// Conversions to integers saturate, and take NaN to 0.
WL_INLINE wl_i32 WL_F(to_i32)(WL_T x) {
  const WL_T limit = WL_LITERAL(2147483648.0);
  return x >= limit ? 0x7fffffff : (wl_i32)(x > -limit ? x : x == x ? -limit : (WL_T)0);
}
WL_INLINE wl_u32 WL_F(to_u32)(WL_T x) {
  return x >= WL_LITERAL(4294967296.0) ? ~(wl_u32)0 : (wl_u32)(x > 0 ? x : (WL_T)0);
}
WL_INLINE wl_i64 WL_F(to_i64)(WL_T x) {
  const WL_T limit = WL_LITERAL(9223372036854775808.0);
  if (x >= limit) return (wl_i64)(~(wl_u64)0 >> 1);
  return (wl_i64)(x > -limit ? x : x == x ? -limit : (WL_T)0);
}
WL_INLINE wl_u64 WL_F(to_u64)(WL_T x) {
  return x >= WL_LITERAL(18446744073709551616.0) ? ~(wl_u64)0 : (wl_u64)(x > 0 ? x : (WL_T)0);
}

#ifdef WL_NEEDS_COMPLEX
#include "array/kernels/complex.h"
#endif

#undef WL_TYPE
#undef WL_COMPLEX_TYPE
#undef WL_LITERAL
