// The inverses of the incomplete beta function, solved for the odds x / (1 - x).

// The logarithm of the odds' limit as they near 0, where ibeta(a, b, x) is x^a / (a beta(a, b)).
// It is a lower bound everywhere.
WL_MATH_LARGE wl_real WL_FN(beta_log_limit)(wl_real a, wl_real b, wl_goal_t goal) {
  const wl_scaled_t norm = WL_FN(gamma_norm)(a);
  const wl_rise_t rise = WL_FN(gamma_rise)(b, a);
  const wl_real rest = WL_FN(log_lower)(goal) + WL_FN(gamma_log_rest)(a, norm) - rise.excess;
  return rest / a - WL_FN(log_quotient)(rise.base, WL_MAX(a, 1));
}

// An estimate of the odds away from both ends, for a <= b and b >= 1.
WL_MATH_SMALL wl_real WL_FN(beta_central_odds)(wl_real a, wl_real b, wl_goal_t goal) {
  const wl_mask lopsided = a < 2 || (a < 10000 && b * b > a * a * sqrt(a));
  wl_real odds = 0;
  if (WL_ANY(lopsided)) {
    // -(b + (a - 1) / 2) log(1 - x) is close to a gamma variate (DLMF 8.18.3).
    const wl_real variate = WL_FN(gamma_start)(a, goal, WL_FN(gamma_norm)(a)).estimate;
    odds = expm1(variate / (b + WL_R(0.5) * (a - 1)));
  }
  if (WL_ANY(!lopsided)) {
    // Abramowitz and Stegun 26.5.22.
    const wl_real z = WL_FN(normal_quantile)(goal);
    const wl_real per_a = WL_R(0.5) / (a - WL_R(0.5));
    const wl_real per_b = WL_R(0.5) / (b - WL_R(0.5));
    const wl_real spread = WL_R(0.5) * (per_a + per_b);
    const wl_real bend = WL_MAD(z, z, -3) * (WL_R(1.0) / 6);
    const wl_real shift = z * sqrt(spread * WL_MAD(spread, bend, 1)) +
                          (per_b - per_a) * (bend + WL_R(5.0) / 6 - WL_R(2.0) / 3 * spread);
    odds = WL_PICK(lopsided, odds, a / b * exp(2 * shift));
  }
  return odds;
}

// The quantile of the beta distribution for a <= b and a goal inside (0, 1).
WL_MATH_SMALL wl_split_t WL_FN(ordered_beta_inverse)(wl_real a, wl_real b, wl_goal_t goal) {
  const wl_real log_least = WL_FN(beta_log_limit)(a, b, goal);
  const wl_real log_most = -WL_FN(beta_log_limit)(b, a, WL_FN(mirrored_goal)(goal));
  const wl_real least = exp(log_least);
  const wl_real inverse_most = exp(-log_most);
  // The next terms at the two ends, which tell how good each limit is.
  const wl_real left_error = least * ((a + b) / (a + 1));
  const wl_real right_error = inverse_most * ((a + b) / (b + 1));
  const wl_mask left = left_error < right_error;
  const wl_real error = WL_MIN(left_error, right_error);

  // The odds are held as top / bottom, so that neither end overflows.
  wl_real top = WL_PICK(left, least * (1 + WL_MIN(error, 1)), 1);
  wl_real bottom = WL_PICK(left, 1, inverse_most * (1 + WL_MIN(error, 1)));
  const wl_mask central = !(error < WL_R(0.1)) && b >= 1;
  if (WL_ANY(central)) {
    const wl_real odds =
        WL_MIN(WL_MAX(WL_FN(beta_central_odds)(a, b, goal), least), 1 / inverse_most);
    top = WL_PICK(central, odds, top);
    bottom = WL_PICK(central, 1, bottom);
  }

  wl_split_t point = {{top / (top + bottom), log_least}, {bottom / (top + bottom), -log_most}};
  const wl_scaled_t norm = WL_FN(beta_norm)(a, b);
  // At either end, and for a very narrow distribution, the start is already exact.
  wl_mask active =
      WL_FN(is_inner)(goal) && WL_MIN(top, bottom) >= WL_TINIEST && a > 0 && a < 2 / WL_EPSILON;
  for (int iteration = 0; iteration < 32 && WL_ANY(active); ++iteration) {
    const wl_real x = point.x.value;
    const wl_real y = point.y.value;
    const wl_real second = -(a + b) * x * y;
    const wl_tail_t tail =
        WL_FN(incomplete_beta)(a, b, point, WL_FN(beta_offset)(a, b, point), norm);
    const wl_step_t step =
        WL_FN(inversion_step)(tail, goal, a * y - b * x, second, second * (y - x));
    const wl_real moved = x * step.growth;
    point.x.value = WL_PICK(active, moved / (moved + y), x);
    point.y.value = WL_PICK(active, y / (moved + y), y);
    active = active && step.unsettled && WL_MIN(point.x.value, point.y.value) >= WL_TINIEST;
  }
  return point;
}

typedef struct {
  wl_real a;
  wl_real b;
  wl_goal_t goal;
} WL_FN(BetaProblem);

// One with the same solution as that for `share` times a and b, and shapes that are not extreme.
WL_MATH_SMALL WL_FN(BetaProblem)
    WL_FN(beta_problem)(wl_real a, wl_real b, wl_real share, wl_goal_t goal) {
  WL_FN(BetaProblem) problem = {share * a, share * b, goal};
  if (WL_RARELY(WL_FN(are_extreme_shapes)(a, b))) {
    const wl_real lift = WL_PICK(WL_FN(are_both_small)(a, b), 1, WL_FN(shape_lift)(WL_MIN(a, b)));
    goal = WL_FN(mirrored_goal)(WL_FN(lifted_goal)(goal, WL_PICK(a > b, 1, lift)));
    problem.goal = WL_FN(mirrored_goal)(WL_FN(lifted_goal)(goal, WL_PICK(a > b, lift, 1)));
    problem.a = WL_FN(exchanged_shape)(a, b, share);
    problem.b = WL_FN(exchanged_shape)(b, a, share);
  }
  return problem;
}

WL_MATH_LARGE wl_split_t WL_FN(ordinary_beta_inverse)(wl_real a, wl_real b, wl_goal_t goal) {
  const wl_mask swap = a > b;
  const wl_goal_t ordered = {WL_PICK(swap, goal.upper, goal.lower),
                             WL_PICK(swap, goal.lower, goal.upper)};
  const wl_split_t point = WL_FN(ordered_beta_inverse)(WL_MIN(a, b), WL_MAX(a, b), ordered);
  const wl_mask middle = a == b && goal.lower == goal.upper;
  wl_split_t result = {WL_FN(pick_wide)(swap, point.y, point.x),
                       WL_FN(pick_wide)(swap, point.x, point.y)};
  result.x.value = WL_PICK(middle, WL_R(0.5), result.x.value);
  result.y.value = WL_PICK(middle, WL_R(0.5), result.y.value);
  return result;
}

// The shapes are `share` times a and b, where the share is 1 or 1/2.
WL_MATH_SMALL wl_split_t WL_FN(incomplete_beta_inverse)(wl_real a, wl_real b, wl_real share,
                                                        wl_goal_t goal) {
  const WL_FN(BetaProblem) problem = WL_FN(beta_problem)(a, b, share, goal);
  return WL_FN(ordinary_beta_inverse)(problem.a, problem.b, problem.goal);
}

// The exchanged arguments are the ones that are checked, so that a GPU need not keep both in
// registers.
WL_MATH_LARGE wl_real WL_FN(checked_incomplete_beta_inverse)(wl_real a, wl_real b, wl_goal_t goal) {
  // Beside a huge b only b x matters, and the iteration needs an x that is well within range.
  const wl_mask huge = b > WL_EPSILON * WL_LARGEST && b > WL_LOPSIDED * a;
  const wl_real unit = WL_PICK(huge, WL_EPSILON, 1);
  const WL_FN(BetaProblem) problem = WL_FN(beta_problem)(a, unit * b, 1, goal);
  const wl_split_t point = WL_FN(ordinary_beta_inverse)(problem.a, problem.b, problem.goal);
  // The smaller of x and 1 - x is the more accurate.
  const wl_real x = WL_PICK(point.x.value < point.y.value, unit * point.x.value, 1 - point.y.value);
  return WL_FN(quantile_or_end)(problem.goal, WL_FN(are_beta_shapes)(problem.a, problem.b), x, 0,
                                1);
}

WL_MATH_SMALL wl_real WL_API(ibeta_inv)(wl_real a, wl_real b, wl_real p) {
  return WL_FN(checked_incomplete_beta_inverse)(a, b, WL_FN(goal)(p, 1 - p));
}

WL_MATH_SMALL wl_real WL_API(ibetac_inv)(wl_real a, wl_real b, wl_real q) {
  return WL_FN(checked_incomplete_beta_inverse)(a, b, WL_FN(goal)(1 - q, q));
}
