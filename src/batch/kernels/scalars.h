// Scalar arithmetic that the solvers need beyond array/kernels/number.h.

#if DTYPE == WL_F64 || DTYPE == WL_C128
WL_INLINE real epsilon(void) { return 0x1p-52; }
WL_INLINE int precision_bits(void) { return 52; }
WL_INLINE int max_exponent(void) { return 1022; }
// Bits that order magnitudes, with NaN as the largest.
WL_INLINE wl_u32 leading_bits(real x) { return (wl_u32)(wl_f64_bits(x) >> 32) & 0x7fffffffu; }
WL_INLINE real from_leading_bits(wl_u32 bits) { return wl_f64_from_bits((wl_u64)bits << 32); }
// What multiplying a number by 2^count adds to its leading bits.
WL_INLINE wl_u32 octave_bits(int count) { return (wl_u32)count << 20; }
// floor(log2 x), clamped so that both 2^e and 2^-e are normal.
WL_INLINE int exponent_of(real x) { return min(max((int)(leading_bits(x) >> 20), 1), 2045) - 1023; }
WL_INLINE real power_of_two(int e) { return wl_f64_from_bits((wl_u64)(e + 1023) << 52); }
WL_INLINE bool is_finite(real x) { return leading_bits(x) < 0x7ff00000u; }
// A relative residual past which a direct solution says nothing about the system.
WL_INLINE real meaningless_residual(void) { return 0x1p-10; }
#else
WL_INLINE real epsilon(void) { return 0x1p-23f; }
WL_INLINE int precision_bits(void) { return 23; }
WL_INLINE int max_exponent(void) { return 126; }
WL_INLINE wl_u32 leading_bits(real x) { return wl_f32_bits(x) & 0x7fffffffu; }
WL_INLINE real from_leading_bits(wl_u32 bits) { return wl_f32_from_bits(bits); }
WL_INLINE wl_u32 octave_bits(int count) { return (wl_u32)count << 23; }
WL_INLINE int exponent_of(real x) { return min(max((int)(leading_bits(x) >> 23), 1), 253) - 127; }
WL_INLINE real power_of_two(int e) { return wl_f32_from_bits((wl_u32)(e + 127) << 23); }
WL_INLINE bool is_finite(real x) { return leading_bits(x) < 0x7f800000u; }
WL_INLINE real meaningless_residual(void) { return 0x1p-5f; }
#endif

WL_INLINE real not_a_number(void) { return (real)wl_f32_from_bits(0x7fc00000u); }
WL_INLINE number nan_number(void) { return make_number(not_a_number(), not_a_number()); }
WL_INLINE number from_real(real x) { return make_number(x, (real)0); }
WL_INLINE real square(real x) { return x * x; }
WL_INLINE real smallest_normal(void) { return power_of_two(-max_exponent()); }

// 2^e, or the nearest power of two that is normal and has a normal inverse.
WL_INLINE real nearest_power(int e) {
  return power_of_two(min(max(e, -max_exponent()), max_exponent()));
}

// 2^e a, for exponents of up to twice the dtype's range.
WL_INLINE number shifted(number a, int e) {
  return scaled(scaled(a, nearest_power(e / 2)), nearest_power(e - e / 2));
}

// 1 / x to about an ulp, without the branch that full division takes for zeros and NaNs, which
// finished systems would send their whole warp down.
WL_INLINE real quick_inverse(real x) {
#if HAS_WARPS && (DTYPE == WL_F64 || DTYPE == WL_C128)
  real y;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(y) : "d"(x));
  const real error = fma(-x, y, 1.0);
  return fma(y, fma(error, error, error), y);
#elif HAS_WARPS
  real y;
  asm("rcp.approx.f32 %0, %1;" : "=f"(y) : "f"(x));
  return fma(y, fma(-x, y, 1.0f), y);
#else
  return (real)1 / x;
#endif
}

WL_INLINE real quick_inverse_root(real x) {
#if HAS_WARPS && (DTYPE == WL_F64 || DTYPE == WL_C128)
  real y;
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(y) : "d"(x));
  const real error = fma(-x * y, y, 1.0);
  return fma(y * error, fma(error, 0.375, 0.5), y);
#else
  return quick_inverse(sqrt(x));
#endif
}

#if IS_COMPLEX
// |re| + |im|, which cannot underflow.
WL_INLINE real magnitude(number a) { return fabs(a.x) + fabs(a.y); }
// In the order of memory: without FMA, GCC 12 vectorises a loop of the other order wrongly.
WL_INLINE real add_square(number a, real sum) { return fma(a.y, a.y, fma(a.x, a.x, sum)); }
WL_INLINE number reciprocal(number a) {
  const real scale = (real)1 / magnitude(a);
  const number unit = scaled(a, scale);
  return scaled(conjugated(unit), scale / add_square(unit, (real)0));
}
WL_INLINE number quick_reciprocal(number a) {
  const real scale = power_of_two(-exponent_of(magnitude(a)));
  const number unit = scaled(a, scale);
  return scaled(scaled(conjugated(unit), quick_inverse(add_square(unit, (real)0))), scale);
}
#else
WL_INLINE real magnitude(number a) { return fabs(a); }
WL_INLINE real add_square(number a, real sum) { return fma(a, a, sum); }
WL_INLINE number reciprocal(number a) { return (real)1 / a; }
WL_INLINE number quick_reciprocal(number a) { return quick_inverse(a); }
#endif

// c - a * b
WL_INLINE number multiply_subtract(number a, number b, number c) {
  return multiply_add(negated(a), b, c);
}

// a * x + sum, or |a| |x| + sum.
WL_INLINE number add_term(number a, number x, number sum, const bool magnitudes) {
  return magnitudes ? from_real(fma(magnitude(a), magnitude(x), real_part(sum)))
                    : multiply_add(a, x, sum);
}
