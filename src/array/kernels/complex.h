// The functions of the complex type WL_Z, whose parts are WL_T, named by WL_C. Special values are
// those of the array API standard, which follows Annex G of ISO C.

#define WL_Z WL_PASTE(wl_, WL_COMPLEX_TYPE)
#define WL_C(name) WL_PASTE(wl_##name##_, WL_COMPLEX_TYPE)
// Squares of numbers between the reciprocal of this and itself neither overflow nor underflow.
#define WL_LARGE WL_LITERAL(1152921504606846976.0)

WL_INLINE WL_Z WL_C(make)(WL_T x, WL_T y) {
  WL_Z z;
  z.x = x;
  z.y = y;
  return z;
}

WL_INLINE WL_Z WL_F(to_complex)(WL_T x) { return WL_C(make)(x, 0); }
WL_INLINE WL_T WL_C(real)(WL_Z z) { return z.x; }
WL_INLINE WL_T WL_C(imag)(WL_Z z) { return z.y; }
WL_INLINE WL_T WL_C(abs)(WL_Z z) { return hypot(z.x, z.y); }
WL_INLINE WL_Z WL_C(conj)(WL_Z z) { return WL_C(make)(z.x, -z.y); }
WL_INLINE WL_Z WL_C(negative)(WL_Z z) { return WL_C(make)(-z.x, -z.y); }
WL_INLINE WL_Z WL_C(round)(WL_Z z) { return WL_C(make)(rint(z.x), rint(z.y)); }
WL_INLINE WL_Z WL_C(scale)(WL_Z z, WL_T by) { return WL_C(make)(z.x * by, z.y * by); }
WL_INLINE WL_T WL_C(larger_part)(WL_Z z) { return fmax(fabs(z.x), fabs(z.y)); }

WL_INLINE wl_u32 WL_C(equal)(WL_Z a, WL_Z b) { return (a.x == b.x) & (a.y == b.y); }
WL_INLINE wl_u32 WL_C(not_equal)(WL_Z a, WL_Z b) { return (a.x != b.x) | (a.y != b.y); }
WL_INLINE wl_u32 WL_C(to_bool)(WL_Z z) { return z.x != 0 || z.y != 0; }
WL_INLINE wl_u32 WL_C(isnan)(WL_Z z) { return (z.x != z.x) | (z.y != z.y); }
WL_INLINE wl_u32 WL_C(isinf)(WL_Z z) { return WL_F(isinf)(z.x) | WL_F(isinf)(z.y); }
WL_INLINE wl_u32 WL_C(isfinite)(WL_Z z) { return WL_F(isfinite)(z.x) & WL_F(isfinite)(z.y); }
WL_INLINE WL_Z WL_C(where)(wl_u32 condition, WL_Z a, WL_Z b) {
  return WL_C(make)(condition ? a.x : b.x, condition ? a.y : b.y);
}

WL_INLINE WL_Z WL_C(add)(WL_Z a, WL_Z b) { return WL_C(make)(a.x + b.x, a.y + b.y); }
WL_INLINE WL_Z WL_C(subtract)(WL_Z a, WL_Z b) { return WL_C(make)(a.x - b.x, a.y - b.y); }
WL_INLINE WL_Z WL_C(multiply)(WL_Z a, WL_Z b) {
  return WL_C(make)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// 1/2 for a huge number, else 1.
WL_INLINE WL_T WL_C(shrinking)(WL_Z z) {
  return (fabs(z.x) > WL_LARGE) | (fabs(z.y) > WL_LARGE) ? (WL_T)0.5f : (WL_T)1;
}

// Smith's method (CACM algorithm 116), with huge operands halved so that its sums cannot overflow.
// It has no branch, so the CPU's loops vectorise.
WL_INLINE WL_Z WL_C(divide)(WL_Z a, WL_Z b) {
  const WL_T shrink_a = WL_C(shrinking)(a);
  const WL_T shrink_b = WL_C(shrinking)(b);
  const wl_u32 turns = fabs(b.x) < fabs(b.y);  // both are then multiplied by -i
  const WL_Z p = WL_C(scale)(WL_C(where)(turns, WL_C(make)(a.y, -a.x), a), shrink_a);
  const WL_Z q = WL_C(scale)(WL_C(where)(turns, WL_C(make)(b.y, -b.x), b), shrink_b);
  const WL_T ratio = q.y / q.x;
  const wl_u32 is_real = b.y == 0;
  const WL_Z top = WL_C(where)(is_real, a, WL_C(make)(p.x + p.y * ratio, p.y - p.x * ratio));
  const WL_T divisor = is_real ? b.x : q.x + q.y * ratio;
  return WL_C(scale)(WL_C(make)(top.x / divisor, top.y / divisor),
                     is_real ? (WL_T)1 : shrink_b * (3 - 2 * shrink_a));
}

// An even power of two that brings z away from overflow and from the subnormals.
WL_INLINE WL_T WL_C(safe_scale)(WL_Z z) {
  const WL_T larger = WL_C(larger_part)(z);
  return larger > WL_LARGE ? (WL_T)0.25f : larger < 1 / WL_LARGE ? WL_LARGE : (WL_T)1;
}

WL_INLINE WL_Z WL_C(sign)(WL_Z z) {
  if (!WL_C(to_bool)(z)) return WL_C(make)(0, 0);
  z = WL_C(scale)(z, WL_C(safe_scale)(z));
  const WL_T length = WL_C(isnan)(z) ? WL_NAN : hypot(z.x, z.y);
  return WL_C(make)(z.x / length, z.y / length);
}

WL_INLINE WL_Z WL_C(sqrt)(WL_Z z) {
  if (WL_F(isinf)(z.y)) return WL_C(make)(WL_INFINITY, z.y);
  if (!WL_C(to_bool)(z)) return WL_C(make)(0, z.y);
  const WL_T by = WL_C(safe_scale)(z);
  const WL_T larger = sqrt((fabs(z.x * by) + hypot(z.x * by, z.y * by)) / 2) / sqrt(by);
  const WL_T smaller = fabs(z.y) / (2 * larger);
  return z.x >= 0 ? WL_C(make)(larger, copysign(smaller, z.y))
                  : WL_C(make)(smaller, copysign(larger, z.y));
}

#include "array/kernels/complex_transcendental.h"
