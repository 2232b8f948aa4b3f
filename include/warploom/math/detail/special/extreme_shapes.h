// Shapes at the ends of the type's range are exchanged for others that give the same result, up to
// a known scaling.
//
// A tiny shape is multiplied by a power of two, its lift: the density and the smaller tail are
// proportional to it. Huge shapes whose sum overflows are divided by 4: the
// logarithms of the density and of the smaller tail are proportional to them.

WL_MATH_SMALL wl_mask WL_FN(is_tiny_shape)(wl_real a) { return a < 16 * WL_TINIEST; }

WL_MATH_SMALL wl_real WL_FN(shape_lift)(wl_real a) {
  return WL_PICK(WL_FN(is_tiny_shape)(a), 4 / WL_EPSILON, 1);
}

// Undoes the exchange. A scaling above 1 multiplies the logarithm, and one below 1 the value.
WL_MATH_SMALL wl_scaled_t WL_FN(restored)(wl_scaled_t x, wl_real scaling) {
  if (!WL_RARELY(scaling != 1)) return x;
  const wl_scaled_t raised = {x.exponent * scaling, x.factor};
  return WL_FN(pick_scaled)(scaling < 1, WL_FN(divided)(x, 1 / scaling), raised);
}

// The goal for a distribution whose upper tail is `lift` times as large. One that is not inside
// (0, 1) stays as it is.
WL_MATH_SMALL wl_goal_t WL_FN(lifted_goal)(wl_goal_t goal, wl_real lift) {
  const wl_mask moves = lift > 1 && WL_FN(is_inner)(goal);
  const wl_real upper = WL_MIN(WL_R(0.5), goal.upper * lift);
  return WL_FN(goal)(WL_PICK(moves, 1 - upper, goal.lower), WL_PICK(moves, upper, goal.upper));
}

// From this size on, a distribution is so narrow that the rounding of a variate is no longer a
// small perturbation. Its distance from the peak must then come from the unrounded arguments.
WL_MATH_SMALL wl_mask WL_FN(is_narrow)(wl_real size) { return size > WL_R(0.125) / WL_EPSILON; }
