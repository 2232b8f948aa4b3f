// The rest of complex.h. The inverse functions and tanh are those of Kahan, "Branch cuts for
// complex elementary functions" (1987).

#define WL_HALF_PI WL_LITERAL(1.5707963267948966)

// (c + i s) e^x, which may be finite where e^x is not.
WL_INLINE WL_Z WL_C(times_exp)(WL_T c, WL_T s, WL_T x) {
  if (x < 80) return WL_C(scale)(WL_C(make)(c, s), exp(x));
  const WL_T root = exp(x / 2);
  return WL_C(make)(c * root * root, s * root * root);
}

WL_INLINE WL_Z WL_C(exp)(WL_Z z) {
  if (z.y == 0) return WL_C(make)(exp(z.x), z.y);
  if (WL_F(isinf)(z.x) && !WL_F(isfinite)(z.y)) {
    return z.x < 0 ? WL_C(make)(0, 0) : WL_C(make)(z.x, WL_NAN);
  }
  return WL_C(times_exp)(cos(z.y), sin(z.y), z.x);
}

WL_INLINE WL_Z WL_C(expm1)(WL_Z z) {
  if (z.y == 0) return WL_C(make)(z.x == 0 ? 0 : expm1(z.x), z.y);  // +0 for -0 too
  const WL_Z power = WL_C(exp)(z);
  if (!(fabs(z.x) < 1)) return WL_C(make)(power.x - 1, power.y);
  const WL_T sine = sin(z.y / 2);
  return WL_C(make)(expm1(z.x) * cos(z.y) - 2 * sine * sine, power.y);
}

WL_INLINE WL_T WL_C(log_abs)(WL_Z z) {
  const WL_T larger = WL_C(larger_part)(z);
  if (larger > 0.5f && larger < 2 && !WL_C(isnan)(z)) {
    const WL_T smaller = fmin(fabs(z.x), fabs(z.y));
    return log1p(fma(smaller, smaller, (larger - 1) * (larger + 1))) / 2;
  }
  const WL_T by = WL_C(safe_scale)(z);
  return log(hypot(z.x * by, z.y * by)) - (by < 1 ? -2 : by > 1 ? 60 : 0) * WL_LN2;
}

WL_INLINE WL_Z WL_C(log)(WL_Z z) { return WL_C(make)(WL_C(log_abs)(z), atan2(z.y, z.x)); }
WL_INLINE WL_Z WL_C(log2)(WL_Z z) {
  return WL_C(scale)(WL_C(log)(z), WL_LITERAL(1.4426950408889634));
}
WL_INLINE WL_Z WL_C(log10)(WL_Z z) {
  return WL_C(scale)(WL_C(log)(z), WL_LITERAL(0.43429448190325183));
}

WL_INLINE WL_Z WL_C(log1p)(WL_Z z) {
  const WL_Z sum = WL_C(make)(1 + z.x, z.y);
  const wl_u32 is_small = fabs(z.x) < 0.5f && fabs(z.y) < 0.5f;
  return WL_C(make)(is_small ? log1p(fma(z.x, 2 + z.x, z.y * z.y)) / 2 : WL_C(log_abs)(sum),
                    atan2(sum.y, sum.x));
}

// Small whole powers are taken by squaring, which is exact for Gaussian integers.
WL_INLINE WL_Z WL_C(pow)(WL_Z base, WL_Z exponent) {
  if (exponent.y == 0 && exponent.x == 2) return WL_C(multiply)(base, base);
  if (exponent.y == 0 && exponent.x == -1) return WL_C(divide)(WL_C(make)(1, 0), base);
  if (exponent.y == 0 && exponent.x == 0.5f) return WL_C(sqrt)(base);
  if (exponent.y == 0 && fabs(exponent.x) <= 64 && exponent.x == rint(exponent.x)) {
    WL_Z result = WL_C(make)(1, 0);
    if (exponent.x < 0) base = WL_C(divide)(result, base);
    for (int rest = (int)fabs(exponent.x); rest != 0; rest >>= 1) {
      if (rest & 1) result = WL_C(multiply)(result, base);
      base = WL_C(multiply)(base, base);
    }
    return result;
  }
  if (!WL_C(to_bool)(base) && exponent.x > 0) return WL_C(make)(0, 0);
  return WL_C(exp)(WL_C(multiply)(exponent, WL_C(log)(base)));
}

WL_INLINE WL_Z WL_C(sinh)(WL_Z z) {
  if (z.y == 0) return WL_C(make)(sinh(z.x), z.y);
  if (!WL_F(isfinite)(z.y) && (z.x == 0 || WL_F(isinf)(z.x))) return WL_C(make)(z.x, WL_NAN);
  const WL_T c = cos(z.y);
  const WL_T s = sin(z.y);
  if (fabs(z.x) > 80) return WL_C(times_exp)((z.x < 0 ? -c : c) / 2, s / 2, fabs(z.x));
  return WL_C(make)(sinh(z.x) * c, cosh(z.x) * s);
}

WL_INLINE WL_Z WL_C(cosh)(WL_Z z) {
  if (z.y == 0) return WL_C(make)(cosh(z.x), copysign((WL_T)0, z.x) * z.y);
  if (!WL_F(isfinite)(z.y) && z.x == 0) return WL_C(make)(WL_NAN, 0);
  if (!WL_F(isfinite)(z.y) && WL_F(isinf)(z.x)) return WL_C(make)(WL_INFINITY, WL_NAN);
  const WL_T c = cos(z.y);
  const WL_T s = sin(z.y);
  if (fabs(z.x) > 80) return WL_C(times_exp)(c / 2, (z.x < 0 ? -s : s) / 2, fabs(z.x));
  return WL_C(make)(cosh(z.x) * c, sinh(z.x) * s);
}

WL_INLINE WL_Z WL_C(tanh)(WL_Z z) {
  if (z.y == 0) return WL_C(make)(tanh(z.x), z.y);
  if (WL_F(isinf)(z.x)) return WL_C(make)(copysign((WL_T)1, z.x), copysign((WL_T)0, z.y));
  if (!WL_F(isfinite)(z.y)) return WL_C(make)(z.x == 0 ? z.x : WL_NAN, WL_NAN);
  const WL_T t = tan(z.y);
  const WL_T secant_squared = 1 + t * t;
  if (fabs(z.x) > 20) {
    return WL_C(make)(copysign((WL_T)1, z.x), 4 * t / secant_squared * exp(-2 * fabs(z.x)));
  }
  const WL_T s = sinh(z.x);
  const WL_T divisor = 1 + secant_squared * s * s;
  return WL_C(make)(secant_squared * sqrt(1 + s * s) * s / divisor, t / divisor);
}

WL_INLINE WL_Z WL_C(asin)(WL_Z z) {
  if (z.x == 0) return WL_C(make)(z.x, asinh(z.y));
  if (WL_C(larger_part)(z) > WL_LARGE) {
    return WL_C(make)(atan2(z.x, fabs(z.y)), copysign(WL_C(log_abs)(z) + WL_LN2, z.y));
  }
  const WL_Z a = WL_C(sqrt)(WL_C(make)(1 - z.x, -z.y));
  const WL_Z b = WL_C(sqrt)(WL_C(make)(1 + z.x, z.y));
  return WL_C(make)(atan2(z.x, a.x * b.x - a.y * b.y), asinh(a.x * b.y - a.y * b.x));
}

WL_INLINE WL_Z WL_C(acos)(WL_Z z) {
  if (z.x == 0) return WL_C(make)(WL_HALF_PI, -asinh(z.y));
  if (WL_C(larger_part)(z) > WL_LARGE) {
    return WL_C(make)(atan2(fabs(z.y), z.x), -copysign(WL_C(log_abs)(z) + WL_LN2, z.y));
  }
  const WL_Z a = WL_C(sqrt)(WL_C(make)(1 - z.x, -z.y));
  const WL_Z b = WL_C(sqrt)(WL_C(make)(1 + z.x, z.y));
  return WL_C(make)(2 * atan2(a.x, b.x), asinh(b.x * a.y - b.y * a.x));
}

WL_INLINE WL_Z WL_C(acosh)(WL_Z z) {
  const WL_Z angle = WL_C(acos)(z);
  return WL_C(make)(fabs(angle.y), copysign(angle.x, z.y));
}

WL_INLINE WL_Z WL_C(atanh)(WL_Z z) {
  if (z.x == 0) return WL_C(make)(z.x, atan(z.y));
  if (WL_C(isnan)(z) && !WL_C(isinf)(z)) return WL_C(make)(WL_NAN, WL_NAN);
  if (WL_C(larger_part)(z) > WL_LARGE) {
    const WL_T x = WL_C(isinf)(z) ? (WL_T)0 : WL_C(divide)(WL_C(make)(1, 0), z).x;
    return WL_C(make)(copysign(x, z.x), z.y != z.y ? z.y : copysign(WL_HALF_PI, z.y));
  }
  const WL_T a = fabs(z.x);
  const WL_T x = a == 1 && fabs(z.y) < 1 ? (log(hypot((WL_T)2, z.y)) - log(fabs(z.y))) / 2
                                         : log1p(4 * a / ((1 - a) * (1 - a) + z.y * z.y)) / 4;
  return WL_C(make)(copysign(x, z.x), atan2(2 * z.y, (1 - a) * (1 + a) - z.y * z.y) / 2);
}

// For an odd f that is real on the real axis, -i f(i z) is f with the parts swapped on both sides.
WL_INLINE WL_Z WL_C(swap)(WL_Z z) { return WL_C(make)(z.y, z.x); }
WL_INLINE WL_Z WL_C(sin)(WL_Z z) { return WL_C(swap)(WL_C(sinh)(WL_C(swap)(z))); }
WL_INLINE WL_Z WL_C(tan)(WL_Z z) { return WL_C(swap)(WL_C(tanh)(WL_C(swap)(z))); }
WL_INLINE WL_Z WL_C(asinh)(WL_Z z) { return WL_C(swap)(WL_C(asin)(WL_C(swap)(z))); }
WL_INLINE WL_Z WL_C(atan)(WL_Z z) { return WL_C(swap)(WL_C(atanh)(WL_C(swap)(z))); }
WL_INLINE WL_Z WL_C(cos)(WL_Z z) { return WL_C(cosh)(WL_C(make)(-z.y, z.x)); }
