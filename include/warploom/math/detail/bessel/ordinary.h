// The Bessel functions J and Y, and the spherical ones.

// h J_(v+1) / J_v for x < v, by the continued fraction of DLMF 10.10.1.
WL_MATH_SMALL wl_real WL_FN(bessel_ratio)(wl_real v, wl_real z) {
  const int terms = WL_BY_TYPE(10, 24);
  wl_real order = v + (WL_BY_TYPE(float, double))terms;
  wl_real upper = 0;
  wl_real lower = 1;
  for (int term = 0; term < terms; ++term) {
    const wl_real following = WL_MAD(order, lower, z * upper);
    upper = lower;
    lower = following;
    order = order - 1;
  }
  return -z * upper / lower;
}

// J and Y for a low order and a moderate x. Y recurs upward, and so does J while it oscillates;
// otherwise J is its series, or follows from Y by the Wronskian (DLMF 10.5.2).
WL_MATH_LARGE wl_solutions_t WL_FN(low_order_jy)(wl_real v, wl_real x, wl_mask want_j,
                                                 wl_mask want_y) {
  const wl_real h = WL_R(0.5) * x;
  const wl_real z = -h * h;
  const wl_real fraction = v - floor(v);
  const wl_mask by_series = want_j && -z <= v + 1;
  const wl_mask by_wronskian = want_j && !by_series && x < v;
  const wl_mask by_recurrence = want_j && !by_series && !by_wronskian;
  const wl_mask need_y = want_y || by_wronskian;
  const wl_mask by_temme = need_y && WL_FN(needs_temme)(fraction, x);
  const wl_mask by_hankel = by_recurrence || (need_y && !by_temme);

  const wl_origin_t origin = WL_FN(origin)(by_series || by_temme, v, x);
  wl_solutions_t result = {0, 0, 0, origin.binade};
  if (WL_ANY(by_series))
    result.first = WL_FN(ascending)(by_series, origin, v, z, WL_BY_TYPE(11, 18));

  wl_couple_t start = {0, 0};
  if (WL_ANY(by_hankel)) {
    // J + i Y is (P + i Q) exp(i x - i pi (v / 2 + 1 / 4)) sqrt(2 / (pi x)) (DLMF 10.17.5).
    const wl_real inverse = 1 / sqrt(x);
    wl_couple_t p = {WL_R(0.79788456080286535588), WL_R(0.79788456080286535588)};
    wl_couple_t q = {0, 0};
    if (WL_ANY(by_hankel && fraction != WL_R(0.5))) {
      const wl_couple_t squares = WL_FN(starting_squares)(fraction);
      const wl_real t = inverse - WL_R(0.4375);
      p = WL_FN(pick_couple)(fraction == WL_R(0.5), p, WL_FN(hankel_p_surface)(t, squares));
      q = WL_FN(pick_couple)(fraction == WL_R(0.5), q, WL_FN(hankel_q_surface)(t, squares));
    }
    const wl_couple_t wave = WL_FN(couple_times)(
        WL_FN(phasor)(WL_FN(turns_of)(x) - WL_MAD(WL_R(0.25), fraction, WL_R(0.125))), inverse);
    const wl_couple_t lower = WL_FN(complex_product)(WL_FN(couple)(-q.first, p.first), wave);
    const wl_couple_t upper = WL_FN(complex_product)(WL_FN(couple)(p.second, q.second), wave);
    start = WL_FN(couple)(lower.second, h * upper.second);
    if (WL_ANY(by_recurrence)) {
      const wl_ladder_t j = WL_FN(raised)(
          by_recurrence, WL_FN(couple)(lower.first, h * upper.first), fraction, v, z, h);
      result.first = WL_PICK(by_recurrence, j.value / j.power, result.first);
    }
  }
  if (WL_ANY(by_temme)) start = WL_FN(pick_couple)(by_temme, WL_FN(temme)(origin, z, false), start);
  if (WL_ANY(need_y)) {
    const wl_real order = WL_PICK(by_temme, origin.fraction + 1, fraction);
    const wl_ladder_t y = WL_FN(raised)(need_y, start, order, v, z, origin.base);
    result.second = y.value / y.power;
    if (WL_ANY(by_wronskian)) {
      const wl_real cross = WL_MAD(WL_FN(bessel_ratio)(v, z), y.value, -y.next);
      result.first =
          WL_PICK(by_wronskian, WL_R(0.31830988618379067154) * y.power / cross, result.first);
    }
  }
  return result;
}

// J and Y for v >= 0. Each is right where it is wanted.
WL_MATH_LARGE wl_solutions_t WL_FN(bessel_jy)(wl_real v, wl_real x, wl_mask want_j,
                                              wl_mask want_y) {
  const wl_mask regular = v < WL_INF && WL_FN(is_positive)(x);
  const wl_mask low = regular && v < WL_LARGE_ORDER && x < WL_R(2.5) * WL_LARGE_ORDER;
  const wl_mask large = regular && v >= WL_LARGE_ORDER;
  const wl_mask turning = WL_ANY(large) ? large && WL_FN(is_near_turning_point)(v, x) : large;
  const wl_mask distant = regular && !low && !turning;
  wl_solutions_t result = WL_FN(limiting_solutions)(v, x, false);
  if (WL_ANY(low))
    result =
        WL_FN(pick_solutions)(low, WL_FN(low_order_jy)(v, x, low && want_j, low && want_y), result);
  if (WL_ANY(turning))
    result = WL_FN(pick_solutions)(
        turning, WL_FN(olver)(v, x, turning && want_j, turning && want_y), result);
  if (WL_ANY(distant))
    result = WL_FN(pick_solutions)(distant, WL_FN(debye)(distant, v, x, false), result);
  return result;
}

// weights.first J + weights.second Y
WL_MATH_SMALL wl_real WL_FN(cylinder)(wl_real v, wl_real x, wl_couple_t weights) {
  return WL_FN(combination)(WL_FN(bessel_jy)(v, x, weights.first != 0, weights.second != 0),
                            weights);
}

// Negative orders follow from DLMF 10.4.7 and 10.4.8.
WL_MATH_LARGE wl_real WL_API(cyl_bessel_j)(wl_real v, wl_real x) {
  return WL_FN(parity)(v, x) * WL_FN(cylinder)(fabs(v), fabs(x), WL_FN(reflection)(v < 0, v));
}

WL_MATH_LARGE wl_real WL_API(cyl_neumann)(wl_real v, wl_real x) {
  const wl_couple_t turn = WL_FN(reflection)(v < 0, v);
  return WL_FN(cylinder)(fabs(v), x, WL_FN(couple)(-turn.second, turn.first));
}

// sqrt(pi / (2 |x|)), by which the spherical functions differ (DLMF 10.47.3).
WL_MATH_SMALL wl_real WL_FN(spherical_weight)(wl_real x) {
  return WL_R(1.2533141373155002512) / sqrt(fabs(x));
}

// Whether the spherical functions can recur upward from the sine and cosine without overflow.
WL_MATH_SMALL wl_mask WL_FN(is_elementary)(wl_real n, wl_real x) {
  return n < WL_LARGE_ORDER && x > WL_BY_TYPE(1e-3f, 1e-9) && x < 1 / WL_EPSILON;
}

// The spherical j or y of order n, from x times it at the orders -1 and 0 (DLMF 10.49.3, 10.51.1).
WL_MATH_LARGE wl_real WL_FN(spherical_recurrence)(wl_mask wanted, wl_real n, wl_real x,
                                                  bool second_kind) {
  const wl_couple_t wave = WL_FN(phasor)(WL_FN(turns_of)(x));
  const wl_real inverse = 1 / x;
  wl_real before = second_kind ? wave.second : wave.first;
  wl_real value = second_kind ? -wave.first : wave.second;
  wl_real result = value;
  wl_real order = 1;
  for (int step = 0; step < WL_DEBYE_REACH && WL_ANY(wanted && order <= n); ++step) {
    const wl_real following = WL_MAD(WL_MAD(2, order, -1) * inverse, value, -before);
    before = value;
    value = following;
    result = WL_PICK(order <= n, value, result);
    order = order + 1;
  }
  return result * inverse;
}

// Negative x follow from DLMF 10.47.14.
WL_MATH_LARGE wl_real WL_API(sph_bessel)(wl_real n, wl_real x) {
  // The recurrence is stable only while j oscillates.
  const wl_mask recurs = WL_FN(is_elementary)(n, fabs(x)) && fabs(x) >= n + WL_MIN(n, 1);
  wl_real result = 0;
  if (WL_ANY(!recurs)) {
    const wl_real v = WL_PICK(recurs, WL_INF, fabs(n) + WL_R(0.5));
    const wl_solutions_t both =
        WL_FN(bessel_jy)(v, fabs(x), WL_FN(every_lane)(true), WL_FN(every_lane)(false));
    const wl_real weight = WL_PICK(x == 0, 0, WL_FN(spherical_weight)(x));
    result = WL_PICK(n == 0 && x * x < WL_EPSILON, 1, WL_FN(first_solution)(both, weight));
  }
  if (WL_ANY(recurs))
    result = WL_PICK(recurs, WL_FN(spherical_recurrence)(recurs, n, fabs(x), false), result);
  return WL_PICK(n >= 0 && WL_FN(is_whole)(n), WL_FN(parity)(n, x) * result, WL_UNDEFINED);
}

WL_MATH_LARGE wl_real WL_API(sph_neumann)(wl_real n, wl_real x) {
  const wl_mask recurs = WL_FN(is_elementary)(n, fabs(x));
  wl_real result = 0;
  if (WL_ANY(!recurs)) {
    const wl_real v = WL_PICK(recurs, WL_INF, fabs(n) + WL_R(0.5));
    const wl_solutions_t both =
        WL_FN(bessel_jy)(v, fabs(x), WL_FN(every_lane)(false), WL_FN(every_lane)(true));
    result = WL_FN(second_solution)(both, WL_FN(spherical_weight)(x));
  }
  if (WL_ANY(recurs))
    result = WL_PICK(recurs, WL_FN(spherical_recurrence)(recurs, n, fabs(x), true), result);
  const wl_real sign = WL_PICK(x < 0, -WL_FN(parity)(n, x), 1);
  return WL_PICK(n >= 0 && WL_FN(is_whole)(n), sign * result, WL_UNDEFINED);
}
