// Dividing many numbers by one.
#ifndef WL_BLAS_DIVISION_H
#define WL_BLAS_DIVISION_H

#include "blas/kernels/matrix_view.h"

WL_INLINE number reciprocal(number d) {
#if IS_COMPLEX
  // Smith's method, which squares nothing.
  const int flat = fabs(d.x) >= fabs(d.y);
  const real ratio = flat ? d.y / d.x : d.x / d.y;
  const real scale = (real)1 / (flat ? d.x + d.y * ratio : d.y + d.x * ratio);
  return flat ? make_number(scale, -ratio * scale) : make_number(ratio * scale, -scale);
#else
  return (real)1 / d;
#endif
}

// Divisions lie on the critical path, so they go by a reciprocal, and one step corrects them.
WL_INLINE number quotient(number x, number d, number inverse) {
#if IS_COMPLEX
  if (isfinite(inverse.x) && isfinite(inverse.y)) return times_factor(inverse, x);
  const real lift = (real)0x1p60f;  // which makes a subnormal number normal
  return times_factor(reciprocal(scaled(d, lift)), scaled(x, lift));
#else
  const real rough = x * inverse, exact = fma(fma(-rough, d, x), inverse, rough);
  return isfinite(exact) ? exact : x / d;
#endif
}

#endif
