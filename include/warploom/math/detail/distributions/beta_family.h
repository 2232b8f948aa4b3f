// Distributions of a function of a beta variate: beta, Fisher's F and Student's t.

#define WL_NAME beta
#define WL_PARAMETERS wl_real a, wl_real b
#define WL_ARGUMENTS a, b
#define WL_OWN_HAZARD

WL_MATH_SMALL wl_domain_t WL_OWN(domain)(WL_PARAMETERS) {
  return WL_FN(domain)(WL_FN(are_beta_shapes)(a, b), 0, 1);
}

WL_MATH_SMALL wl_scaled_t WL_OWN(density)(wl_real x, WL_PARAMETERS) {
  return WL_FN(incomplete_beta_derivative)(a, b, x);
}

WL_MATH_SMALL wl_tail_t WL_OWN(tail)(wl_real x, WL_PARAMETERS) {
  return WL_FN(beta_point_tail)(WL_FN(beta_point_at)(a, b, x));
}

WL_MATH_SMALL wl_real WL_OWN(hazard)(wl_tail_t tail, wl_real x, WL_PARAMETERS) {
  (void)a, (void)b;
  return tail.slope / x / (1 - x);
}

WL_MATH_SMALL wl_real WL_OWN(invert)(wl_goal_t goal, WL_PARAMETERS) {
  return WL_FN(checked_incomplete_beta_inverse)(a, b, goal);
}

WL_MATH_SMALL wl_moments_t WL_OWN(moments)(WL_PARAMETERS) {
  // Where the sum overflows, only the ratio of the shapes matters to it.
  const wl_real unit = WL_PICK(a + b < WL_INF, 1, WL_R(0.5));
  const wl_real r = unit * a + unit * b;
  const wl_real most = unit * WL_MAX(a, b);
  const wl_real variance = (unit * a / r) * (unit * b / r) / (r + 1) * unit;
  const wl_real lean = unit * (b - a) / r;
  const wl_real skewness =
      2 * lean * (r / sqrt(most) * (sqrt(r + 1) / (r + 2))) / sqrt(WL_MIN(a, b));
  // Written whole, since it nears 1 as the shapes vanish.
  const wl_real spike = r / most * WL_FN(product_ratio)(r, 2, r + 3, WL_MIN(a, b));
  const wl_real kurtosis = 3 * ((r + 1) / (r + 2)) * (spike + (r - 6) / (r + 3));
  const wl_real edge = WL_PICK(a < b, 0, 1);
  const wl_mask single = (a >= 1 || b >= 1) && a != b;
  const wl_real mode = WL_PICK(a > 1 && b > 1, unit * (a - 1) / (unit * (a - 1) + unit * (b - 1)),
                               WL_PICK(single, edge, WL_UNDEFINED));
  return WL_FN(moments)(unit * a / r, variance, skewness, kurtosis - 3, mode);
}

#include "warploom/math/detail/distributions/methods.h"

// The degrees of freedom df, lowered to a size that still acts as infinite beside the `other`. The
// beta variate then stays in range.
WL_MATH_SMALL wl_real WL_FN(bounded_freedom)(wl_real df, wl_real other) {
  return WL_MIN(df, WL_LOPSIDED * WL_MAX(other, 1));
}

// The point df1 x : df2.
WL_MATH_SMALL wl_beta_point_t WL_FN(variance_point)(wl_real x, wl_real df1, wl_real df2) {
  if (WL_RARELY(df1 + df2 > WL_LOPSIDED)) {
    const wl_real first = WL_FN(bounded_freedom)(df1, WL_MAX(df2 / x, df2));
    df2 = WL_FN(bounded_freedom)(df2, WL_MAX(df1 * x, df1));
    df1 = first;
  }
  const wl_split_t split = WL_FN(split_as)(df1, x, df2);
  wl_real offset = WL_FN(beta_offset)(WL_R(0.5) * df1, WL_R(0.5) * df2, split);
  const wl_mask narrow = WL_FN(is_narrow)(WL_MIN(df1, df2));
  if (WL_RARELY(narrow))
    offset = WL_PICK(narrow && x < 2, WL_R(0.5) * df1 * split.y.value * (1 - x), offset);
  return WL_FN(beta_point)(df1, df2, WL_R(0.5), split, offset);
}

#define WL_NAME fisher_f
#define WL_PARAMETERS wl_real df1, wl_real df2
#define WL_ARGUMENTS df1, df2
#define WL_OWN_HAZARD

WL_MATH_SMALL wl_domain_t WL_OWN(domain)(WL_PARAMETERS) {
  return WL_FN(domain)(WL_FN(are_beta_shapes)(df1, df2), 0, WL_INF);
}

WL_MATH_SMALL wl_scaled_t WL_OWN(density)(wl_real x, WL_PARAMETERS) {
  const wl_scaled_t inside = WL_FN(beta_point_density)(WL_FN(variance_point)(x, df1, df2), x);
  return WL_FN(pick_scaled)(x > 0, inside, WL_FN(edge_density)(df1 - 2, 1));
}

WL_MATH_SMALL wl_tail_t WL_OWN(tail)(wl_real x, WL_PARAMETERS) {
  return WL_FN(beta_point_tail)(WL_FN(variance_point)(x, df1, df2));
}

WL_MATH_SMALL wl_real WL_OWN(hazard)(wl_tail_t tail, wl_real x, WL_PARAMETERS) {
  (void)df1, (void)df2;
  return tail.slope / x;
}

WL_MATH_SMALL wl_real WL_OWN(invert)(wl_goal_t goal, WL_PARAMETERS) {
  const wl_real first = WL_FN(bounded_freedom)(df1, df2);
  const wl_real second = WL_FN(bounded_freedom)(df2, df1);
  const wl_split_t point = WL_FN(incomplete_beta_inverse)(first, second, WL_R(0.5), goal);
  const wl_real x = WL_FN(wide_ratio)(second / first, point.x, point.y);
  const wl_mask in_range = WL_FN(is_normal)(second / first);
  if (!WL_RARELY(!in_range)) return x;
  return WL_PICK(in_range, x, WL_FN(wide_product_ratio)(second, point.x, first, point.y));
}

WL_MATH_SMALL wl_moments_t WL_OWN(moments)(WL_PARAMETERS) {
  const wl_real mean = df2 / (df2 - 2);
  // The terms are multiplied by a small df1, whose inverse may overflow.
  const wl_real unit = WL_MIN(df1, 1);
  const wl_real per_df1 = unit / df1;
  const wl_real spread = unit / (df2 - 4) + (df2 - 2) / (df2 - 4) * per_df1;
  const wl_real lean = 2 * unit / (df2 - 6) + (df2 - 2) / (df2 - 6) * per_df1;
  const wl_real skewness = WL_R(2.8284271247461900976) * (lean / sqrt(spread)) / sqrt(unit);
  const wl_real spike = (df2 - 2) / (df2 - 6) * ((df2 - 4) / (df2 - 8)) / (1 + df1 / (df2 - 2));
  const wl_real excess = 12 * ((5 + 8 / (df2 - 6)) / (df2 - 8) + spike / df1);
  return WL_FN(moments)(
      WL_PICK(df2 > 2, mean, WL_INF), WL_PICK(df2 > 4, 2 * mean * mean * spread / unit, WL_INF),
      WL_PICK(df2 > 6, skewness, WL_UNDEFINED), WL_PICK(df2 > 8, excess, WL_UNDEFINED),
      WL_MAX(df1 - 2, 0) / df1 * (df2 / (df2 + 2)));
}

#include "warploom/math/detail/distributions/methods.h"

#define WL_NAME students_t
#define WL_PARAMETERS wl_real df
#define WL_ARGUMENTS df
#define WL_OWN_HAZARD

// Whether the distribution is normal to within rounding, as far out as x.
WL_MATH_SMALL wl_mask WL_FN(is_nearly_normal)(wl_real x, wl_real df) {
  return WL_EPSILON * WL_EPSILON * df >= WL_MAX(x * x, 1);
}

WL_MATH_SMALL wl_domain_t WL_OWN(domain)(WL_PARAMETERS) {
  return WL_FN(domain)(df > 0, -WL_INF, WL_INF);
}

WL_MATH_LARGE wl_scaled_t WL_OWN(extreme_density)(wl_real x, WL_PARAMETERS) {
  const wl_mask normal = WL_FN(is_nearly_normal)(x, df);
  if (!WL_ANY(!normal)) return WL_FN(standard_normal_density)(x);
  const wl_real a = WL_R(0.5) * df;
  // A small shape is raised by 1, and leaves a factor that would be a large term of the exponent.
  const wl_rise_t rise = WL_FN(gamma_rise)(WL_PICK(a < 1, a + 1, a), WL_R(0.5));
  const wl_real longer = WL_MAX(fabs(x), sqrt(df));
  const wl_real ratio = WL_MIN(fabs(x), sqrt(df)) / longer;
  const wl_real logarithm = log1p(ratio * ratio) + 2 * WL_FN(log_quotient)(longer, sqrt(df));
  const wl_scaled_t front = {
      WL_MAD(-a, logarithm, rise.excess),
      WL_R(0.56418958354775628695) * sqrt(rise.base / WL_MAD(ratio, ratio, 1))};
  const wl_scaled_t density =
      WL_FN(rescaled)(front, WL_PICK(a < 1, df, 1), WL_PICK(a < 1, df + 1, 1), longer);
  return WL_FN(pick_scaled)(normal, WL_FN(standard_normal_density)(x), density);
}

WL_MATH_SMALL wl_scaled_t WL_OWN(density)(wl_real x, WL_PARAMETERS) {
  const wl_mask extreme = !(df > WL_R(0.01) && WL_MAD(x, x, df) < WL_EPSILON * WL_LARGEST);
  wl_scaled_t density = {0, 1};
  if (WL_ANY(!extreme)) {
    const wl_rise_t rise = WL_FN(gamma_rise)(WL_R(0.5) * df, WL_R(0.5));
    // The power 1/2 stays out of the exponent, whose rounding would dominate for a small df.
    density.exponent = WL_MAD(-WL_R(0.5) * df, log1p(x * x / df), rise.excess);
    density.factor = WL_R(0.56418958354775628695) * sqrt(rise.base / WL_MAD(x, x, df));
  }
  if (!WL_RARELY(extreme)) return density;
  return WL_FN(pick_scaled)(extreme, WL_OWN(extreme_density)(x, df), density);
}

WL_MATH_SMALL wl_tail_t WL_OWN(tail)(wl_real x, WL_PARAMETERS) {
  const wl_mask normal = WL_FN(is_nearly_normal)(x, df);
  wl_tail_t tail = WL_FN(tail)(0, 1, x > 0);
  if (WL_ANY(!normal)) {
    // The point x^2 : df of a beta distribution, whose upper tail is both of ours together.
    const wl_real a = WL_MAX(WL_R(0.5) * df, WL_TINIEST);
    const wl_split_t point = WL_FN(split_as)(fabs(x), fabs(x), df);
    const wl_tail_t both =
        WL_FN(incomplete_beta)(WL_R(0.5), a, point, WL_FN(beta_offset)(WL_R(0.5), a, point),
                               WL_FN(beta_norm)(WL_R(0.5), a));
    tail.mass = both.mass;
    tail.slope = WL_PICK(both.upper, both.slope, 0);
    if (WL_ANY(!both.upper))
      tail.mass =
          WL_FN(pick_scaled)(both.upper, both.mass, WL_FN(scaled)(0, WL_FN(upper_tail)(both)));
    tail.mass.factor = WL_R(0.5) * tail.mass.factor;
  }
  if (WL_RARELY(normal)) tail = WL_FN(pick_tail)(normal, WL_FN(standard_normal_tail)(x), tail);
  return tail;
}

WL_MATH_SMALL wl_real WL_OWN(hazard)(wl_tail_t tail, wl_real x, WL_PARAMETERS) {
  return WL_PICK(WL_FN(is_nearly_normal)(x, df), WL_FN(standard_normal_hazard)(tail),
                 WL_PICK(tail.slope > 0, 2 * (tail.slope / x), WL_UNDEFINED));
}

WL_MATH_SMALL wl_real WL_OWN(invert)(wl_goal_t goal, WL_PARAMETERS) {
  // Beyond either bound, the quantile no longer depends on df.
  const wl_real a = WL_R(0.5) * WL_MIN(WL_MAX(df, 64 * WL_TINIEST), 1 / (WL_EPSILON * WL_EPSILON));
  const wl_real both = 2 * WL_MIN(goal.lower, goal.upper);
  const wl_split_t point =
      WL_FN(incomplete_beta_inverse)(a, WL_R(0.5), 1, WL_FN(goal)(both, 1 - both));
  wl_real size = sqrt(2 * a * point.y.value) / sqrt(point.x.value);
  const wl_mask lost = point.x.value < WL_TINIEST;
  if (WL_ANY(lost))
    size = WL_PICK(lost, WL_FN(scaled_exp)(sqrt(2 * a), -WL_R(0.5) * point.x.logarithm), size);
  return WL_PICK(both < 1, WL_FN(signed_by)(goal, size), 0);
}

WL_MATH_SMALL wl_moments_t WL_OWN(moments)(WL_PARAMETERS) {
  return WL_FN(moments)(WL_PICK(df > 1, 0, WL_UNDEFINED),
                        WL_PICK(df > 2, 1 + 2 / (df - 2), WL_PICK(df > 1, WL_INF, WL_UNDEFINED)),
                        WL_PICK(df > 3, 0, WL_UNDEFINED),
                        WL_PICK(df > 4, 6 / (df - 4), WL_PICK(df > 2, WL_INF, WL_UNDEFINED)), 0);
}

#include "warploom/math/detail/distributions/methods.h"
