// Solving tail(u) = goal, for a variable u whose density is log-concave. The logarithm of either
// tail is then concave, so Newton's method on it converges from any start.

// The two tail probabilities at the point sought. The smaller is exact.
typedef struct {
  wl_real lower;
  wl_real upper;
} wl_goal_t;

WL_MATH_SMALL wl_goal_t WL_FN(goal)(wl_real lower, wl_real upper) {
  const wl_goal_t result = {lower, upper};
  return result;
}

WL_MATH_SMALL wl_goal_t WL_FN(mirrored_goal)(wl_goal_t goal) {
  return WL_FN(goal)(goal.upper, goal.lower);
}

WL_MATH_SMALL wl_mask WL_FN(is_inner)(wl_goal_t goal) { return goal.lower > 0 && goal.upper > 0; }

// `inner` where the goal is inside (0, 1), the ends of the support at 0 and 1, and else NaN.
WL_MATH_SMALL wl_real WL_FN(quantile_or_end)(wl_goal_t goal, wl_mask valid, wl_real inner,
                                             wl_real lowest, wl_real highest) {
  const wl_real end =
      WL_PICK(goal.lower == 0, lowest, WL_PICK(goal.upper == 0, highest, WL_UNDEFINED));
  return WL_PICK(valid, WL_PICK(WL_FN(is_inner)(goal), inner, end), WL_UNDEFINED);
}

// log(goal.lower), corrected for the rounding of 1 - goal.upper.
WL_MATH_LARGE wl_real WL_FN(log_lower)(wl_goal_t goal) {
  const wl_real rounding = WL_PICK(goal.upper < goal.lower, 1 - goal.lower - goal.upper, 0);
  return log(goal.lower) + rounding / WL_MAX(goal.lower, WL_R(0.5));
}

WL_MATH_SMALL wl_real WL_FN(log_upper)(wl_goal_t goal) {
  return WL_FN(log_lower)(WL_FN(mirrored_goal)(goal));
}

WL_MATH_LARGE wl_real WL_FN(normal_quantile)(wl_goal_t goal) {
  const wl_real twice = 2 * WL_MIN(goal.lower, goal.upper);
  const wl_real size = WL_R(1.4142135623730950488) * WL_FN(erf_inverse)(1 - twice, twice);
  return WL_PICK(goal.lower < goal.upper, -size, size);
}

typedef struct {
  wl_real growth;     // exp of the change to u
  wl_mask unsettled;  // whether the result needs another step
} wl_step_t;

// A step of fifth order towards the goal, by reversion of the Taylor series of log(tail).
// `first` to `third` are the derivatives in u of the logarithm of the density.
WL_MATH_LARGE wl_step_t WL_FN(inversion_step)(wl_tail_t tail, wl_goal_t goal, wl_real first,
                                              wl_real second, wl_real third) {
  const wl_real excess =
      WL_FN(log_of)(WL_FN(divided_mass)(tail.mass, WL_PICK(tail.upper, goal.upper, goal.lower)));
  const wl_real slope = WL_PICK(tail.upper, -tail.slope, tail.slope);
  const wl_real newton = -excess / slope;
  const wl_real square = newton * newton;

  // The ratio of the second derivative of log(tail) to its first, and two derivatives of that
  // ratio, each times the power of Newton's step that makes it a pure number.
  const wl_real bend = (first - slope) * newton;
  const wl_real bend1 = WL_MAD(second, square, excess * bend);
  const wl_real bend2 = WL_MAD(third, square * newton, excess * WL_MAD(bend, bend, bend1));
  const wl_real size = WL_MAD(bend, bend, fabs(bend1) + fabs(bend2));

  const wl_real series =
      WL_MAD(bend, WL_MAD(bend, WL_MAD(bend, -WL_R(0.25), WL_R(1.0) / 3), -WL_R(0.5)), 1) +
      WL_MAD(bend1, WL_MAD(bend, 7, -4), -bend2) * (WL_R(1.0) / 24);
  wl_real factor = series;
  if (WL_ANY(!(size < WL_R(0.5)))) {
    const wl_real halley = 1 / WL_MIN(WL_MAX(WL_MAD(bend, WL_R(0.5), 1), WL_R(0.7)), 4);
    factor = WL_PICK(size < WL_R(0.5), series, halley);
  }
  const wl_real error =
      fabs(newton) * size * WL_MAD(WL_MAD(excess, excess, square), WL_R(0.0625), size);
  const wl_step_t step = {exp(WL_MIN(WL_MAX(newton * factor, -8), 8)), error > WL_EPSILON};
  return step;
}
