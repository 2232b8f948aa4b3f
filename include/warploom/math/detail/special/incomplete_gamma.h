// The regularised incomplete gamma functions, by the methods of Gil, Segura and Temme (2012).

// The sum of x^n / ((a + 1) ... (a + n)) (DLMF 8.7.1), over a common denominator.
WL_MATH_SMALL wl_real WL_FN(gamma_series)(wl_real a, wl_real x, wl_mask active) {
  // Every factor is divided by a + 8, which keeps the products in range.
  const wl_real unit = 1 / (a + 8);
  const wl_real ratio = x * unit;
  const wl_real start = a * unit;
  wl_real power = 1;
  wl_real top = 1;
  wl_real bottom = 1;
  wl_real n = 0;
  for (int block = 0; block < 16 && WL_ANY(active); ++block) {
    wl_real next_top = top;
    wl_real next_bottom = bottom;
    WL_MATH_UNROLL
    for (int step = 0; step < 4; ++step) {
      n = n + 1;
      const wl_real factor = WL_MAD(n, unit, start);
      power = power * ratio;
      next_top = WL_MAD(next_top, factor, power);
      next_bottom = next_bottom * factor;
    }
    top = WL_PICK(active, next_top, top);
    bottom = WL_PICK(active, next_bottom, bottom);
    active = active && power > WL_EPSILON * top;
  }
  return top / bottom;
}

// x + 1 - a + 1 (a - 1) / (x + 3 - a + 2 (a - 2) / (x + 5 - a + ...)), the even part of DLMF 8.9.2.
WL_MATH_SMALL wl_real WL_FN(gamma_fraction)(wl_real a, wl_real x, wl_mask active) {
  const wl_real head = x - a + 1;
  const wl_real unit = 1 / head;
  const wl_real start = a * unit;
  wl_fraction_t fraction = WL_FN(fraction)(1);
  wl_real n = 0;
  for (int block = 0; block < 32 && WL_ANY(active); ++block) {
    WL_MATH_UNROLL
    for (int step = 0; step < 4; ++step) {
      n = n + unit;
      fraction = WL_FN(fraction_step)(fraction, n * (start - n), WL_MAD(n, 2, 1));
    }
    fraction = WL_FN(fraction_settle)(fraction, active);
    active = active && WL_FN(fraction_moves)(fraction);
  }
  return head * fraction.sum;
}

// A tail of the gamma distribution of shape a at x, with its slope in log(x). `distance` is
// x - max(a, 1), and may be more accurate than x.
WL_MATH_LARGE wl_tail_t WL_FN(incomplete_gamma_at)(wl_real a, wl_wide_t wide_x, wl_real distance,
                                                   wl_scaled_t norm) {
  const wl_real x = wide_x.value;
  const wl_real exponent = WL_FN(gamma_exponent)(a, wide_x, 1, distance);
  const wl_mask central = a >= WL_BY_TYPE(7, 12) && x > WL_R(0.3) * a && x < WL_R(2.35) * a;
  const wl_mask upper = WL_PICK(central, distance, x - (WL_MAX(a, 1) + WL_R(0.5))) > 0;
  const wl_mask series = !central && !upper;
  const wl_real density = norm.factor * a;
  wl_tail_t tail = WL_FN(tail)(exponent + norm.exponent, 1, upper);

  if (WL_ANY(central)) {
    const wl_real inverse = 1 / a;
    const wl_real eta = sqrt(-2 * (exponent * inverse));
    const wl_expansion_t start = {WL_PICK(upper, eta, -eta), inverse, 0, 0, 0};
    tail.mass.factor = WL_FN(uniform_factor)(WL_FN(gamma_expansion)(start), -exponent, norm.factor);
  }
  if (WL_ANY(series)) {
    const wl_real sum = WL_FN(gamma_series)(a, x, series);
    tail.mass.factor = WL_PICK(series, norm.factor * sum, tail.mass.factor);
  }
  tail.slope = density / tail.mass.factor;
  if (WL_ANY(!central && upper)) {
    const wl_mask active = !central && upper;
    tail.slope = WL_PICK(active, WL_FN(gamma_fraction)(a, x, active), tail.slope);
    tail.mass = WL_FN(pick_scaled)(
        active, WL_FN(divided_mass)(WL_FN(scaled)(tail.mass.exponent, density), tail.slope),
        tail.mass);
  }
  if (WL_ANY(series && a < 1)) {
    const wl_real lower = WL_FN(value_of)(tail.mass);
    const wl_mask nearly_all = series && a < 1 && lower > WL_R(0.8);
    if (WL_ANY(nearly_all)) {
      const wl_real leading = WL_MAD(a, WL_FN(wide_log)(wide_x), -WL_FN(lgamma1p)(a));
      const wl_real rest = WL_FN(small_shape_tail)(a, 0, x, leading, nearly_all);
      const wl_tail_t other = {{0, rest}, tail.slope * lower / rest, nearly_all};
      tail = WL_FN(pick_tail)(nearly_all, other, tail);
    }
  }
  return tail;
}

WL_MATH_SMALL wl_tail_t WL_FN(incomplete_gamma)(wl_real a, wl_wide_t x, wl_scaled_t norm) {
  return WL_FN(incomplete_gamma_at)(a, x, x.value - WL_MAX(a, 1), norm);
}

// x^a exp(-x) / gamma(a + 1), for a >= 0.
WL_MATH_LARGE wl_scaled_t WL_FN(gamma_kernel)(wl_real a, wl_wide_t x, wl_real distance) {
  wl_scaled_t result = WL_FN(gamma_norm)(a);
  result.exponent = result.exponent + WL_FN(gamma_exponent)(a, x, 1, distance);
  return result;
}

WL_MATH_LARGE wl_tail_t WL_FN(checked_incomplete_gamma)(wl_real a, wl_real x) {
  // An infinite a or x is beyond every finite value of the other.
  const wl_real shape = WL_MIN(a, WL_PICK(x < WL_INF, WL_LARGEST, 1));
  const wl_wide_t point = WL_FN(wide)(WL_PICK(a < WL_INF, x, 1));
  const wl_tail_t tail = WL_FN(incomplete_gamma)(shape, point, WL_FN(gamma_norm)(shape));
  return WL_FN(tail_if)(a > 0 && x >= 0 && (a < WL_INF || x < WL_INF), tail);
}

WL_MATH_SMALL wl_real WL_API(gamma_p)(wl_real a, wl_real x) {
  return WL_FN(lower_tail)(WL_FN(checked_incomplete_gamma)(a, x));
}
WL_MATH_SMALL wl_real WL_API(gamma_q)(wl_real a, wl_real x) {
  return WL_FN(upper_tail)(WL_FN(checked_incomplete_gamma)(a, x));
}

WL_MATH_LARGE wl_real WL_API(gamma_p_derivative)(wl_real a, wl_real x) {
  const wl_wide_t point = WL_FN(wide)(x);
  const wl_scaled_t front = WL_FN(gamma_kernel)(a, point, point.value - WL_MAX(a, 1));
  const wl_scaled_t inside = WL_FN(divided)(WL_FN(scaled)(front.exponent, front.factor * a), x);
  const wl_real density =
      WL_FN(value_of)(WL_FN(pick_scaled)(x > 0, inside, WL_FN(edge_density)(a - 1, 1)));
  return WL_PICK(WL_FN(is_positive)(a) && x >= 0, WL_PICK(x < WL_INF, density, 0), WL_UNDEFINED);
}
