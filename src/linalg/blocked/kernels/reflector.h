// A Householder reflector H = I - tau v v^H, with v[0] = 1, such that H^H x = beta e1 for a real
// beta, as LAPACK's xLARFG defines it. Where H is the identity, v is zero and 1 / tau is kept as 1.
#ifndef WL_BLOCKED_REFLECTOR_H
#define WL_BLOCKED_REFLECTOR_H

#include "common.h"

// Below this a sum of squares may have lost digits to underflow. The matrix is scaled so that such
// a vector is far under its rounding errors, so its tail is dropped.
#if IS_DOUBLE
#define NEGLIGIBLE_SQUARE 0x1p-960
#else
#define NEGLIGIBLE_SQUARE 0x1p-96f
#endif

typedef struct {
  real beta;
  number head;   // x[0] - beta: x with this first element is a multiple of v
  number scale;  // v = scale x below the first element
  number tau, inverse_tau;
} Reflector;

// From x[0] and the sum of the squares of the other elements.
WL_INLINE void make_reflector(Reflector* h, number alpha, real tail) {
  const real square = squared_magnitude(alpha) + tail;
  const int reflects =
      square >= NEGLIGIBLE_SQUARE && (tail > (real)0 || imaginary_part(alpha) != (real)0);
  const real beta = -copysign(sqrt(reflects ? square : (real)1), real_part(alpha));
  const number head = minus(alpha, real_number(beta)), scale = reciprocal(head);
  h->beta = reflects ? beta : real_part(alpha);
  h->head = head;
  h->scale = reflects ? scale : zero_number();
  h->tau = reflects ? scaled(head, (real)-1 / beta) : zero_number();
  // As a choice between two complex numbers, this makes PoCL 6 abort, in LLVM 18.
  h->inverse_tau = plus(scaled(h->scale, -beta), real_number((real)!reflects));
}

WL_INLINE number first_of_vector(number scale) { return real_number((real)!is_zero(scale)); }

// v^H y, from y[0] and the sum of conj(x) y over the other elements.
WL_INLINE number projection(const Reflector* h, number first, number tail_product) {
  return multiply_add(conjugated(h->scale), tail_product, times(first_of_vector(h->scale), first));
}

#endif
