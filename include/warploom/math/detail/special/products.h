// Products and quotients of several numbers of at least 0, whose partial results may be out of
// range when the whole is not.

// The number mantissa 2^exponent.
typedef struct {
  wl_real mantissa;
  wl_real exponent;
} wl_binary_t;

// a b / (c d), with a mantissa between 1/4 and 4.
WL_MATH_LARGE wl_binary_t WL_FN(binary_ratio)(wl_real a, wl_real b, wl_real c, wl_real d) {
  const wl_binary_t result = {
      (WL_FN(mantissa)(a) * WL_FN(mantissa)(b)) / (WL_FN(mantissa)(c) * WL_FN(mantissa)(d)),
      WL_FN(binade)(a) + WL_FN(binade)(b) - WL_FN(binade)(c) - WL_FN(binade)(d)};
  return result;
}

WL_MATH_SMALL wl_real WL_FN(binary_value)(wl_binary_t x) {
  return WL_FN(times_two_to)(x.mantissa, x.exponent);
}

WL_MATH_SMALL wl_real WL_FN(binary_log)(wl_binary_t x) {
  return WL_MAD(x.exponent, WL_R(0.69314718055994530942), log(x.mantissa));
}

// a b / (c d)
WL_MATH_SMALL wl_real WL_FN(product_ratio)(wl_real a, wl_real b, wl_real c, wl_real d) {
  const wl_real result = (a * b) / (c * d);
  const wl_mask in_range = WL_FN(is_normal)(a * b) && WL_FN(is_normal)(c * d);
  if (!WL_RARELY(!in_range)) return result;
  return WL_PICK(in_range, result, WL_FN(binary_value)(WL_FN(binary_ratio)(a, b, c, d)));
}

// x b / (c d) where `lost`, and else `plain`. The exponent takes only what the factor cannot hold,
// since a large logarithm has a large rounding error.
WL_MATH_LARGE wl_scaled_t WL_FN(recovered)(wl_mask lost, wl_scaled_t plain, wl_scaled_t x,
                                           wl_real b, wl_real c, wl_real d) {
#if defined(WL_MATH_VECTOR)
  // This runs a lane at a time, and a point outside a support has no use for it.
  lost = lost && c > 0 && d > 0 && ((x.factor > 0 && b > 0) || c * d == 0);
  if (!WL_ANY(lost)) return plain;
#endif
  const wl_binary_t ratio = WL_FN(binary_ratio)(x.factor, b, c, d);
  const wl_real kept =
      WL_MIN(WL_MAX(ratio.exponent, -WL_BY_TYPE(122, 1018)), WL_BY_TYPE(124, 1020));
  const wl_scaled_t result = {
      WL_MAD(ratio.exponent - kept, WL_R(0.69314718055994530942), x.exponent),
      WL_FN(times_two_to)(ratio.mantissa, kept)};
  return WL_FN(pick_scaled)(lost, result, plain);
}

// x / d
WL_MATH_SMALL wl_scaled_t WL_FN(divided)(wl_scaled_t x, wl_real d) {
  const wl_scaled_t result = {x.exponent, x.factor / d};
  const wl_mask lost = !WL_FN(is_normal)(result.factor);
  if (!WL_RARELY(lost)) return result;
  return WL_FN(recovered)(lost, result, x, 1, d, 1);
}

// The same in less code, for the mass of a tail. Where its factor is out of range, the mass is
// too, and only its logarithm can be used.
WL_MATH_SMALL wl_scaled_t WL_FN(divided_mass)(wl_scaled_t x, wl_real d) {
  const wl_scaled_t result = {x.exponent, x.factor / d};
  const wl_mask lost = !WL_FN(is_normal)(result.factor);
  if (!WL_RARELY(lost)) return result;
  return WL_FN(pick_scaled)(lost, WL_FN(scaled)(x.exponent - log(d), x.factor), result);
}

// x b / (c d)
WL_MATH_SMALL wl_scaled_t WL_FN(rescaled)(wl_scaled_t x, wl_real b, wl_real c, wl_real d) {
  const wl_scaled_t result = {x.exponent, (x.factor * b) / (c * d)};
  // Any overflow shows in the quotient.
  const wl_mask lost =
      !(x.factor * b >= WL_TINIEST && c * d >= WL_TINIEST && WL_FN(is_normal)(result.factor));
  if (!WL_RARELY(lost)) return result;
  return WL_FN(recovered)(lost, result, x, b, c, d);
}

// a b, which may be infinite.
WL_MATH_SMALL wl_wide_t WL_FN(wide_product)(wl_real a, wl_real b) {
  wl_wide_t result = {a * b, 0};
  if (WL_RARELY(result.value < WL_TINIEST)) result.logarithm = log(a) + log(b);
  return result;
}

// a n / (c d), for an n that may have underflowed, and such a d.
WL_MATH_LARGE wl_real WL_FN(wide_product_ratio)(wl_real a, wl_wide_t n, wl_real c, wl_wide_t d) {
  const wl_real logarithm = (log(a) - log(c)) + (WL_FN(wide_log)(n) - WL_FN(wide_log)(d));
  return WL_PICK(n.value < WL_TINIEST || d.value < WL_TINIEST, exp(logarithm),
                 WL_FN(binary_value)(WL_FN(binary_ratio)(a, n.value, c, d.value)));
}
