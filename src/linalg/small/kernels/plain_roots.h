// The quotient and the roots of team.h, by the usual operations.

WL_INLINE real divided(real a, real b) { return a / b; }

WL_INLINE real root_of(real x, real* inverse) {
  const real root = square_root(x);
  *inverse = R(1) / root;
  return root;
}

WL_INLINE real divide_by_root(real* f, real* g, real squares) {
  const real root = square_root(squares);
  *f /= root;
  *g /= root;
  return root;
}
