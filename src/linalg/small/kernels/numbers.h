// Arithmetic on a `number`, which is a `real` or has the parts x and y, and scaling by exponents.

#undef EPSILON
#undef LEAST_NORMAL
#undef TOP_EXPONENT
#undef LIFT
// The iterative routines scale the largest part of a matrix to 2^LIFT. A sum of squares then cannot
// overflow, and underflows only for elements far below the rounding errors.
#if IS_DOUBLE
#define EPSILON R(0x1p-52)
#define LEAST_NORMAL R(0x1p-1022)
#define TOP_EXPONENT 1023
#define LIFT 400
#else
#define EPSILON R(0x1p-23f)
#define LEAST_NORMAL R(0x1p-126f)
#define TOP_EXPONENT 127
#define LIFT 40
#endif
// A sum of squares above this has lost nothing to underflow.
#define LEAST_SQUARES (LEAST_NORMAL / EPSILON)
// An element of a lifted matrix below this is negligible, whatever its neighbours are.
#define FLOOR (power_of_two(P(LIFT)) * EPSILON * EPSILON * EPSILON)
#define INFINITE R(wl_f32_from_bits(0x7f800000u))
#define NOT_A_NUMBER R(wl_f32_from_bits(0x7fc00000u))
#define NEVER (P(0) > P(1))
#define ZERO from_real(R(0))
#define ONE from_real(R(1))

#if IS_COMPLEX

WL_INLINE number make_number(real x, real y) {
  number z;
  z.x = x;
  z.y = y;
  return z;
}
WL_INLINE real real_part(number z) { return z.x; }
WL_INLINE real imaginary_part(number z) { return z.y; }
WL_INLINE number plus(number a, number b) { return make_number(a.x + b.x, a.y + b.y); }
WL_INLINE number minus(number a, number b) { return make_number(a.x - b.x, a.y - b.y); }
WL_INLINE number weighted(number z, real w) { return make_number(z.x * w, z.y * w); }
WL_INLINE number times(number a, number b) {
  return make_number(mul_add(a.x, b.x, -a.y * b.y), mul_add(a.x, b.y, a.y * b.x));
}
WL_INLINE number plus_product(number c, number a, number b) {
  return make_number(mul_add(a.x, b.x, mul_add(-a.y, b.y, c.x)),
                     mul_add(a.x, b.y, mul_add(a.y, b.x, c.y)));
}
WL_INLINE number plus_weighted(number c, number z, real w) {
  return make_number(mul_add(z.x, w, c.x), mul_add(z.y, w, c.y));
}
WL_INLINE real plus_square(real sum, number z) { return mul_add(z.x, z.x, mul_add(z.y, z.y, sum)); }
WL_INLINE real magnitude(number z) { return absolute(z.x) + absolute(z.y); }
WL_INLINE real largest_part(number z) { return larger(absolute(z.x), absolute(z.y)); }
WL_INLINE number pick(mask m, number a, number b) {
  return make_number(m ? a.x : b.x, m ? a.y : b.y);
}

#else

WL_INLINE number make_number(real x, real y) { return x; }
WL_INLINE real real_part(number z) { return z; }
WL_INLINE real imaginary_part(number z) { return R(0); }
WL_INLINE number plus(number a, number b) { return a + b; }
WL_INLINE number minus(number a, number b) { return a - b; }
WL_INLINE number weighted(number z, real w) { return z * w; }
WL_INLINE number times(number a, number b) { return a * b; }
WL_INLINE number plus_product(number c, number a, number b) { return mul_add(a, b, c); }
WL_INLINE number plus_weighted(number c, number z, real w) { return mul_add(z, w, c); }
WL_INLINE real plus_square(real sum, number z) { return mul_add(z, z, sum); }
WL_INLINE real magnitude(number z) { return absolute(z); }
WL_INLINE real largest_part(number z) { return absolute(z); }
WL_INLINE number pick(mask m, number a, number b) { return m ? a : b; }

#endif

WL_INLINE number from_real(real x) { return make_number(x, R(0)); }
WL_INLINE number negated(number z) { return make_number(-real_part(z), -imaginary_part(z)); }
WL_INLINE number conjugate(number z) { return make_number(real_part(z), -imaginary_part(z)); }
WL_INLINE number minus_product(number c, number a, number b) {
  return plus_product(c, negated(a), b);
}

WL_INLINE place normal_exponent(place e) {
  const place raised = e < P(1 - TOP_EXPONENT) ? P(1 - TOP_EXPONENT) : e;
  return raised > P(TOP_EXPONENT) ? P(TOP_EXPONENT) : raised;
}

// The power of two that brings a finite size near to 1.
WL_INLINE real unit_for(real size) { return power_of_two(normal_exponent(-exponent_of(size))); }

WL_INLINE number quotient(number a, number b) {
#if IS_COMPLEX
  const real unit = unit_for(largest_part(b));
  const number divisor = weighted(b, unit), product = times(weighted(a, unit), conjugate(divisor));
  const real squares = times(divisor, conjugate(divisor)).x;
  return make_number(divided(product.x, squares), divided(product.y, squares));
#elif HAS_WARPS
  const real unit = unit_for(absolute(b));
  return divided(a * unit, b * unit);
#else
  return a / b;
#endif
}

// A power of two as two factors, as it may be beyond the range of one.
typedef struct {
  real first, second;
} Scale;

// 2^e, or NaN for a member that has failed.
WL_INLINE Scale scale_of(place e, place status) {
  const place first = normal_exponent(e);
  Scale scale;
  scale.first = status == P(DONE) ? power_of_two(first) : NOT_A_NUMBER;
  scale.second = power_of_two(normal_exponent(e - first));
  return scale;
}

WL_INLINE number scaled(number z, const Scale* scale) {
  return weighted(weighted(z, scale->first), scale->second);
}

// The exponent that takes a largest part to 2^LIFT.
WL_INLINE place lifting_exponent(real largest) { return P(LIFT) - exponent_of(largest); }

// An even exponent for the routines that square nothing. It is 0 but near the ends of the range, so
// that a matrix keeps elements of any ratio, and it leaves room for growth by 2^20.
WL_INLINE place mild_exponent(real largest) {
  const place e = exponent_of(largest);
  const place raising = e < P(-TOP_EXPONENT / 2) ? P((TOP_EXPONENT + 1) / 2) : P(0);
  return e > P(TOP_EXPONENT - 20) ? P(-20) : raising;
}

// The first of two failures.
WL_INLINE place failing(place status, mask has_failed, int failure) {
  return status == P(DONE) && has_failed ? P(failure) : status;
}
