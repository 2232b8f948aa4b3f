// The regularised incomplete beta function. It is a continued fraction, but for a uniform
// expansion at the centre of a narrow distribution and a series where a small shape would leave
// the upper tail to cancellation.

// A point x of [0, 1] together with y = 1 - x. The smaller of the two is taken to be exact.
typedef struct {
  wl_wide_t x;
  wl_wide_t y;
} wl_split_t;

WL_MATH_SMALL wl_split_t WL_FN(split)(wl_real x) {
  // 1 - x is under WL_TINIEST only where it is 0.
  const wl_split_t result = {WL_FN(wide)(x), {1 - x, -WL_INF}};
  return result;
}

// a y - b x, which is (a + b) times the distance of x below the mean.
WL_MATH_SMALL wl_real WL_FN(beta_offset)(wl_real a, wl_real b, wl_split_t point) {
  const wl_real x = point.x.value;
  const wl_real y = point.y.value;
  const wl_real product = b * x;
  const wl_real rounding = WL_PICK(x < y, a * (1 - y - x), b * (y - (1 - x)));
  return fma(a, y, -product) - fma(b, x, -product) + rounding;
}

// The kernel x^a y^b gamma(a + b + 1) / (gamma(a + 1) gamma(b + 1)) is the product of the gamma
// kernels of a and b at r x and r y, over that of a + b at r, where r = max(a + b, 1).
WL_MATH_SMALL wl_scaled_t WL_FN(beta_norm)(wl_real a, wl_real b) {
  const wl_scaled_t left = WL_FN(gamma_norm)(a);
  const wl_scaled_t right = WL_FN(gamma_norm)(b);
  const wl_scaled_t whole = WL_FN(gamma_norm)(a + b);
  return WL_FN(scaled)(left.exponent + right.exponent - whole.exponent,
                       left.factor * (right.factor / whole.factor));
}

WL_MATH_SMALL wl_real WL_FN(beta_exponent)(wl_real a, wl_real b, wl_split_t point, wl_real offset) {
  const wl_real r = WL_MAX(a + b, 1);
  return WL_FN(gamma_exponent)(a, point.x, r,
                               WL_PICK(a < 1, WL_MAD(r, point.x.value, -1), -offset)) +
         WL_FN(gamma_exponent)(b, point.y, r, WL_PICK(b < 1, WL_MAD(r, point.y.value, -1), offset));
}

// For a, b >= 0.
WL_MATH_LARGE wl_scaled_t WL_FN(beta_kernel)(wl_real a, wl_real b, wl_split_t point,
                                             wl_real offset) {
  wl_scaled_t result = WL_FN(beta_norm)(a, b);
  result.exponent = result.exponent + WL_FN(beta_exponent)(a, b, point, offset);
  return result;
}

// a b / (a + b), which plays the part of the gamma distribution's shape.
WL_MATH_SMALL wl_real WL_FN(beta_size)(wl_real a, wl_real b) {
  return WL_MIN(a, b) * (WL_MAX(a, b) / (a + b));
}

// x^a y^b / (beta(a, b) ibeta(a, b, x)), by the even part of DLMF 8.17.22 in the form of DiDonato
// and Morris (1992), which does not cancel for large a. Its terms are cleared of their divisions.
WL_MATH_SMALL wl_real WL_FN(beta_fraction)(wl_real a, wl_real b, wl_real x, wl_real y,
                                           wl_real offset, wl_mask active) {
  const wl_real per_a = 1 / (a + 1);
  const wl_real unit = 1 / (offset + 2);
  const wl_real head = (offset + 1) * unit;
  const wl_real head_step = (1 + y) * unit;
  const wl_real x_unit = x * unit;
  const wl_real total = (a + b - 1) * per_a * x_unit;
  wl_fraction_t fraction = WL_FN(fraction)(head);
  wl_real n = 0;
  wl_real odd = 1;  // (a + 2 n - 1) / (a + 1)
  wl_real lead = 1;
  for (int block = 0; block < 48 && WL_ANY(active); ++block) {
    WL_MATH_UNROLL
    for (int step = 0; step < 4; ++step) {
      n = n + 1;
      const wl_real next_odd = WL_MAD(n, 2 * per_a, 1);
      const wl_real weight = n * ((b - n) * x_unit);
      const wl_real next_lead = WL_MAD(n, per_a, a * per_a) * odd;
      const wl_real top = lead * WL_MAD(n, per_a * x_unit, total) * (weight * next_odd);
      const wl_real bottom = WL_MAD(next_odd, WL_MAD(weight, per_a, n * unit * odd),
                                    next_lead * WL_MAD(n, head_step, head));
      fraction = WL_FN(fraction_step)(fraction, top, bottom);
      odd = next_odd;
      lead = next_lead;
    }
    fraction = WL_FN(fraction_settle)(fraction, active);
    active = active && WL_FN(fraction_moves)(fraction);
  }
  return a * per_a * (offset + 2) * fraction.sum;
}

// A tail of the beta distribution, with its slope in log(x / y).
WL_MATH_LARGE wl_tail_t WL_FN(incomplete_beta)(wl_real a, wl_real b, wl_split_t point,
                                               wl_real offset, wl_scaled_t norm) {
  const wl_real exponent = WL_FN(beta_exponent)(a, b, point, offset);
  const wl_real size = WL_FN(beta_size)(a, b);
  const wl_real density = norm.factor * size;
  const wl_mask central =
      size >= WL_BY_TYPE(30, 100) && exponent > -WL_BY_TYPE(0.125f, 0.04) * size;
  const wl_mask upper =
      WL_PICK(a < 1 || b < 1, WL_MAX(a, 1) * point.y.value - WL_MAX(b, 1) * point.x.value, offset) <
      0;
  wl_tail_t tail = WL_FN(tail)(exponent + norm.exponent, 1, upper);

  if (WL_ANY(central)) {
    const wl_real inverse = 1 / size;
    const wl_real eta = sqrt(-2 * exponent * inverse);
    const wl_expansion_t start = {WL_PICK(upper, eta, -eta), inverse, 0, 0, 0};
    const wl_expansion_t series = WL_FN(beta_expansion)(start, (b - a) / (a + b));
    tail.mass.factor = WL_FN(uniform_factor)(series, -exponent, norm.factor);
    tail.slope = density / tail.mass.factor;
  }
  if (!WL_ANY(!central)) return tail;

  // The upper tail is the lower one with the two ends exchanged (DLMF 8.17.4).
  const wl_real own = WL_PICK(upper, b, a);
  const wl_real other = WL_PICK(upper, a, b);
  const wl_wide_t x = WL_FN(pick_wide)(upper, point.y, point.x);
  const wl_real y = WL_PICK(upper, point.x.value, point.y.value);
  const wl_real slope =
      WL_FN(beta_fraction)(own, other, x.value, y, WL_PICK(upper, -offset, offset), !central);
  const wl_tail_t direct = {WL_FN(divided_mass)(WL_FN(scaled)(tail.mass.exponent, density), slope),
                            slope, upper};
  tail = WL_FN(pick_tail)(central, tail, direct);

  if (WL_ANY(own < 1)) {
    const wl_real mass = WL_FN(value_of)(tail.mass);
    const wl_mask nearly_all = own < 1 && mass > WL_R(0.8);
    if (WL_ANY(nearly_all)) {
      const wl_rise_t rise = WL_FN(gamma_rise)(other, own);
      wl_real logarithm = log(x.value * rise.base);
      if (WL_ANY(x.value < WL_TINIEST)) {
        logarithm = WL_PICK(x.value < WL_TINIEST, x.logarithm + log(rise.base), logarithm);
      }
      const wl_real leading = WL_MAD(own, logarithm, rise.excess - WL_FN(lgamma1p)(own));
      const wl_real rest =
          WL_FN(small_shape_tail)(own, x.value, other * x.value, leading, nearly_all);
      const wl_tail_t complement = {{0, rest}, slope * mass / rest, !upper};
      tail = WL_FN(pick_tail)(nearly_all, complement, tail);
    }
  }
  return tail;
}
