// The sums over the components of the mixture WL_NAME (see mixture.h), which defines:
//
//   Mixture WL_OWN(at)(a, b, mean, top, bottom)     at the variate top, or the odds top : bottom
//   Tail    WL_OWN(component_tail)(mixture, place)
//   Scaled  WL_OWN(component_height)(mixture, place)    (a + j) g_j / min(a + j, 1)

WL_MATH_SMALL wl_tail_t WL_OWN(side)(wl_mixture_t m, wl_mask upper, wl_mask wanted) {
  const wl_place_t peak = WL_FN(mixture_peak)(m);
  const wl_mask strided = wanted && peak.j > WL_LONGEST_RECURRENCE;
  const wl_sweep_t sweep = WL_FN(mixture_sweep)(m, peak.j, upper, wanted && !strided);
  const wl_real stride = WL_FN(mixture_stride)(peak.j);

  // One loop visits the rule's nodes, or else the components 0 and n, since each is much code.
  wl_tail_t first = WL_FN(tail)(0, 1, upper);
  wl_tail_t base = first;
  wl_real central = 1;
  wl_real heights = 0;
  wl_real masses = 0;
  wl_walk_t walk = {0, wanted};
  for (int visit = 0; visit <= 2 * WL_MIXTURE_NODES && WL_ANY(walk.active); ++visit) {
    const wl_place_t place =
        WL_FN(pick_place)(strided, WL_FN(moved_place)(m, peak, walk.node * stride),
                          WL_FN(whole_place)(m, walk.node * sweep.end));
    const wl_tail_t component = WL_OWN(component_tail)(m, place);
    const wl_tail_t side = WL_FN(tail_on_side)(component, upper);
    if (visit == 0) first = WL_FN(pick_tail)(strided, side, component);
    base = WL_FN(pick_tail)(walk.active, side, base);
    wl_mask onward = sweep.closes && walk.node == 0;
    if (WL_ANY(strided)) {
      const wl_real profile = WL_FN(mixture_profile)(m, peak.j, walk.node * stride);
      if (visit == 0) central = profile;
      const wl_real height = profile / central;
      const wl_real mass = height * WL_PICK(first.slope == side.slope, 1, first.slope / side.slope);
      heights = WL_PICK(walk.active, heights + height, heights);
      masses = WL_PICK(walk.active, masses + mass, masses);
      onward = onward ||
               (strided && mass > WL_EPSILON / 2 * masses && fabs(walk.node) < WL_MIXTURE_NODES);
    }
    walk.active = walk.active && (strided || onward);
    walk = WL_FN(walk_step)(walk, onward);
  }

  wl_tail_t tail = first;
  if (WL_ANY(!strided)) tail = WL_FN(swept_tail)(m, sweep, first, base);
  if (!WL_ANY(strided)) return tail;
  const wl_scaled_t weight = WL_FN(poisson_weight)(m.mean, peak.j, peak.excess);
  wl_tail_t ruled = {
      {weight.exponent + first.mass.exponent, weight.factor * stride * masses * first.mass.factor},
      first.slope * (heights / masses),
      upper};
  // With two tiny shapes, component 0 stands far above the trend of the others.
  const wl_mask lone = strided && !upper && m.a + m.b < WL_EPSILON;
  if (WL_RARELY(lone)) {
    const wl_scaled_t term = {-m.mean, m.b / (m.a + m.b)};
    const wl_scaled_t total = WL_FN(scaled_sum)(ruled.mass, term);
    const wl_scaled_t share = {ruled.mass.exponent - total.exponent,
                               ruled.mass.factor / total.factor};
    ruled.slope = ruled.slope * WL_PICK(lone, WL_FN(value_of)(share), 1);
    ruled.mass = WL_FN(pick_scaled)(lone, total, ruled.mass);
  }
  return WL_FN(pick_tail)(strided, ruled, tail);
}

WL_MATH_LARGE wl_tail_t WL_OWN(tail)(wl_mixture_t m) {
  // The side of the mean, as incomplete_beta takes it. With a small shape that may hold nearly all.
  const wl_real offset =
      m.mean_offset + WL_MAX(1 - (m.a + m.mean), 0) * m.point.y.value - WL_MAX(1 - m.b, 0) * m.x;
  wl_tail_t tail = WL_FN(tail)(0, 1, offset >= 0);
  wl_mask wanted = !(offset < -WL_INF);  // in every lane
  WL_MATH_KEEP_ROLLED
  for (int attempt = 0; attempt < 2 && WL_ANY(wanted); ++attempt) {
    tail = WL_FN(pick_tail)(wanted, WL_OWN(side)(m, !tail.upper, wanted), tail);
    wanted = WL_MIN(m.a + m.mean, m.b) < 1;
    if (WL_ANY(wanted)) wanted = wanted && !(WL_FN(value_of)(tail.mass) <= WL_R(0.8));
  }
  return tail;
}

WL_MATH_LARGE wl_height_t WL_OWN(height)(wl_mixture_t m) {
  const wl_place_t peak = WL_FN(mixture_peak)(m);
  const wl_mask strided = peak.j > WL_LONGEST_RECURRENCE;
  // Close to 0, the weight's exponent would be large for no reason if the mean is tiny.
  const wl_place_t start = WL_FN(pick_place)(
      strided, peak, WL_FN(whole_place)(m, WL_PICK(peak.j < 4, 0, floor(peak.j))));
  wl_scaled_t weight = {-m.mean, 1};
  if (WL_ANY(start.j > 0))
    weight = WL_FN(pick_scaled)(start.j > 0, WL_FN(poisson_weight)(m.mean, start.j, start.excess),
                                weight);
  const wl_spread_t spread = WL_FN(mixture_spread)(m, start.j, strided);
  const wl_scaled_t component = WL_OWN(component_height)(m, start);
  const wl_height_t result = {
      WL_FN(rescaled_once)(WL_FN(scaled)(weight.exponent + component.exponent, component.factor),
                           weight.factor * spread.sum, 1, 1),
      spread.mean_j};
  return result;
}

// The density has a peak where top = a - 1 + E[j], for a `bottom` that depends on the variable. The
// right side is concave in top, so the secant method falls to the greatest root, or shows that
// there is none. The result is 0 then, and NaN if the density also has a pole at 0.
WL_MATH_LARGE wl_real WL_OWN(peak)(wl_real a, wl_real b, wl_real mean, wl_real bottom) {
  wl_secant_t search = WL_FN(secant)(WL_MIN(a + mean + 2, WL_LARGEST));
  wl_real top = 0;
  wl_mask active = a > 0 && mean >= 0 && bottom > 0;
  for (int step = 0; step < 96 && WL_ANY(active); ++step) {
    const wl_real mean_j = WL_OWN(height)(WL_OWN(at)(a, b, mean, search.next, bottom)).mean_j;
    search = WL_FN(secant_step)(search, (a - 1 - search.next) + mean_j);
    // Beside a pole it is enough to know that there is a root, and the steps aim past it.
    const wl_mask found = WL_PICK(a < 1, -search.residual,
                                  fabs(search.residual) - 4 * WL_EPSILON * (mean_j + (a - 1))) <= 0;
    search.next = search.next * WL_PICK(a < 1, WL_R(0.999), 1);
    // A root beside 0 would be the work of rounding.
    const wl_mask small =
        search.last < WL_PICK(a < 1, WL_BY_TYPE(1e-3f, 1e-7), WL_EPSILON * WL_EPSILON);
    const wl_mask none = small || (a < 1 && !found && (search.slope >= 0 || !(search.next > 0)));
    search.next = WL_MAX(search.next, WL_MAX(a - 1, search.last / 64));
    const wl_real root = WL_PICK(found, search.last + search.residual, search.next);
    top = WL_PICK(active, WL_PICK(none, 0, WL_PICK(a < 1, WL_UNDEFINED, root)), top);
    active = active && !found && !none;
  }
  return top;
}

#undef WL_NAME
