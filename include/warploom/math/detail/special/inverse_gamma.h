// The inverses of the incomplete gamma functions.

// lgamma(1 + a) - a log(max(a, 1)), which stays finite, and is accurate for a small a.
WL_MATH_LARGE wl_real WL_FN(gamma_log_rest)(wl_real a, wl_scaled_t norm) {
  wl_real result = -WL_FN(log_of)(norm) - a;
  if (WL_ANY(a < 1)) result = WL_PICK(a < 1, WL_FN(lgamma1p)(a), result);
  return result;
}

// The logarithm of the quantile's limit as it nears 0, where P(a, x) is x^a / gamma(a + 1). It is
// a lower bound everywhere.
typedef struct {
  wl_real log_limit;
  wl_real estimate;
} wl_gamma_start_t;

WL_MATH_LARGE wl_gamma_start_t WL_FN(gamma_start)(wl_real a, wl_goal_t goal, wl_scaled_t norm) {
  const wl_real c = WL_MAX(a, 1);
  const wl_real rest = WL_FN(gamma_log_rest)(a, norm);
  const wl_real log_ratio = (WL_FN(log_lower)(goal) + rest) / a;
  const wl_real limit = c * exp(log_ratio);
  const wl_real share = limit / (a + 1);
  wl_real estimate = 0;
  if (WL_ANY(a >= 1)) {
    // Wilson and Hilferty (1931).
    const wl_real spread = WL_R(0.83554275821033350080) * norm.factor;  // 1 / (3 sqrt(a))
    const wl_real root = spread * (WL_FN(normal_quantile)(goal) - spread);
    estimate = WL_MAD(a * root, WL_MAD(root, root + 3, 3), a);
  }
  if (WL_ANY(a < 1)) {
    // The leading term of DLMF 8.11.2.
    const wl_real depth = WL_MAX(-WL_FN(log_quotient)(goal.upper, a) - rest, 0);
    estimate = WL_PICK(a < 1, WL_MAD(a - 1, log(1 + depth), depth), estimate);
  }
  const wl_real refined = limit * WL_MAD(share, WL_MAD(share, WL_R(1.25), 1), 1);
  wl_gamma_start_t start = {log_ratio, WL_MAX(estimate, refined)};
  if (WL_ANY(limit < WL_TINIEST)) start.log_limit = log_ratio + log(c);
  start.estimate = WL_PICK(share < WL_R(0.1), refined, start.estimate);
  return start;
}

// The quantile of the gamma distribution, for a shape that needs no lift and a goal inside (0, 1).
WL_MATH_LARGE wl_wide_t WL_FN(ordinary_gamma_inverse)(wl_real a, wl_goal_t goal) {
  const wl_scaled_t norm = WL_FN(gamma_norm)(a);
  const wl_gamma_start_t start = WL_FN(gamma_start)(a, goal, norm);
  wl_wide_t x = {start.estimate, start.log_limit};
  // At either extreme the start is already exact.
  wl_mask active = WL_FN(is_inner)(goal) && x.value > WL_EPSILON / 4 && a > 0 && a < 1 / WL_EPSILON;
  for (int iteration = 0; iteration < 32 && WL_ANY(active); ++iteration) {
    const wl_tail_t tail = WL_FN(incomplete_gamma)(a, x, norm);
    const wl_step_t step = WL_FN(inversion_step)(tail, goal, a - x.value, -x.value, -x.value);
    x.value = WL_PICK(active, x.value * step.growth, x.value);
    active = active && step.unsettled;
  }
  // A power is more accurate than the exponential of a large logarithm.
  const wl_mask tiny = start.estimate <= WL_EPSILON / 4 && a < 3 && goal.lower < WL_R(0.5);
  if (WL_ANY(tiny)) {
    const wl_real lgamma1p =
        WL_FN(lgamma1p)(a - floor(a)) + WL_PICK(a < 1, 0, log(WL_PICK(a < 2, a, a * (a - 1))));
    x.value = WL_PICK(tiny, pow(goal.lower, 1 / a) * exp(lgamma1p / a), x.value);
  }
  return x;
}

// The same for the shape `share` times `size`, of any size. The share is 1 or 1/2.
WL_MATH_SMALL wl_wide_t WL_FN(incomplete_gamma_inverse)(wl_real size, wl_real share,
                                                        wl_goal_t goal) {
  if (WL_RARELY(WL_FN(is_tiny_shape)(size))) {
    goal = WL_FN(lifted_goal)(goal, WL_FN(shape_lift)(size));
    size = WL_FN(shape_lift)(size) * size;
  }
  return WL_FN(ordinary_gamma_inverse)(share * size, goal);
}

// The lifted arguments are the ones that are checked, so that a GPU need not keep both in
// registers.
WL_MATH_LARGE wl_real WL_FN(checked_incomplete_gamma_inverse)(wl_real a, wl_goal_t goal) {
  if (WL_RARELY(WL_FN(is_tiny_shape)(a))) {
    goal = WL_FN(lifted_goal)(goal, WL_FN(shape_lift)(a));
    a = WL_FN(shape_lift)(a) * a;
  }
  const wl_real x = WL_FN(ordinary_gamma_inverse)(a, goal).value;
  return WL_FN(quantile_or_end)(goal, WL_FN(is_positive)(a), x, 0, WL_INF);
}

WL_MATH_SMALL wl_real WL_API(gamma_p_inv)(wl_real a, wl_real p) {
  return WL_FN(checked_incomplete_gamma_inverse)(a, WL_FN(goal)(p, 1 - p));
}

WL_MATH_SMALL wl_real WL_API(gamma_q_inv)(wl_real a, wl_real q) {
  return WL_FN(checked_incomplete_gamma_inverse)(a, WL_FN(goal)(1 - q, q));
}
