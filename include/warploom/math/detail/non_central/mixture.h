// Poisson mixtures of gamma or of beta distributions: the parts that are the same for both.
//
// Component j has the first shape a + j and the weight w_j = exp(-mean) mean^j / j!. Its lower tail
// is P_j = g_j + g_(j+1) + ... (DLMF 8.7.1, 8.17.20), where
//
//   g_(j+1) / g_j = (c + x j) / (a + j + 1),  c = (a + b) x.
//
// A gamma variate z is the limit in which b is infinite, x is 0, and c is z.
//
// Every sum over j is dominated by some square root of j terms around one peak. If that is near 0,
// recurrences visit them all. Beyond, the terms are so smooth in j that the trapezoidal rule gives
// their sum from a fixed number of them, however large the mean is.

// The rounding of component 0's exponent grows with this faster than the condition number does.
#define WL_LONGEST_RECURRENCE WL_BY_TYPE(64, 100)

// A mixture at one point.
typedef struct {
  wl_real a;
  wl_real b;
  wl_real mean;
  wl_split_t point;  // for a gamma variate, z and 1
  wl_real x;
  wl_real c;
  wl_real offset;       // the beta_offset of component 0, or a - z
  wl_real mean_offset;  // that of the component j = mean
} wl_mixture_t;

// A place on the axis of j. The last two are accurate where a difference from j would not be.
typedef struct {
  wl_real j;
  wl_real excess;  // j - mean
  wl_real offset;
} wl_place_t;

// Where w_j g_j is greatest: j (a + j) = mean (c + x j).
WL_MATH_LARGE wl_place_t WL_FN(mixture_peak)(wl_mixture_t m) {
  // Quarters keep the sums in range.
  const wl_real a = WL_R(0.25) * m.a;
  const wl_real mean = WL_R(0.25) * m.mean;
  const wl_real j =
      WL_FN(positive_root)(WL_R(0.5) * WL_MAD(mean, m.x, -a), sqrt(mean) * (WL_R(0.5) * sqrt(m.c)));
  const wl_real whole = WL_MAD(mean, m.point.y.value, a + j);
  const wl_place_t peak = {WL_MIN(WL_LARGEST, 4 * j), -m.mean_offset * (mean / whole),
                           m.mean_offset * ((a + j) / whole)};
  return peak;
}

WL_MATH_SMALL wl_place_t WL_FN(whole_place)(wl_mixture_t m, wl_real j) {
  const wl_place_t place = {j, j - m.mean, WL_MAD(j, m.point.y.value, m.offset)};
  return place;
}

WL_MATH_SMALL wl_place_t WL_FN(moved_place)(wl_mixture_t m, wl_place_t from, wl_real distance) {
  const wl_place_t place = {from.j + distance, from.excess + distance,
                            WL_MAD(distance, m.point.y.value, from.offset)};
  return place;
}

WL_MATH_SMALL wl_place_t WL_FN(pick_place)(wl_mask condition, wl_place_t yes, wl_place_t no) {
  const wl_place_t place = {WL_PICK(condition, yes.j, no.j),
                            WL_PICK(condition, yes.excess, no.excess),
                            WL_PICK(condition, yes.offset, no.offset)};
  return place;
}

// The terms have a variance of at least j / 2, so the rule's error is exp(-pi^2 j / stride^2).
WL_MATH_SMALL wl_real WL_FN(mixture_stride)(wl_real j) { return WL_BY_TYPE(0.74f, 0.5) * sqrt(j); }

// The nodes on each side of the peak. The last is still at j > 1.
#define WL_MIXTURE_NODES WL_BY_TYPE(10, 19)

// w_j, for a j of at least 1.
WL_MATH_LARGE WL_MATH_ONE_COPY wl_scaled_t WL_FN(poisson_weight)(wl_real mean, wl_real j,
                                                                 wl_real excess) {
  const wl_real inverse = 1 / j;
  return WL_FN(scaled)(WL_FN(gamma_exponent)(WL_MAX(j, 1), WL_FN(wide)(mean), 1, -excess) -
                           WL_FN(stirling_remainder)(inverse),
                       WL_R(0.39894228040143267794) * sqrt(inverse));
}

// A multiple of w_j (a + j) g_j at j = peak + distance. In the equation of the peak the point drops
// out, and with it the large exponents of a far tail, whose rounding errors would blur the shape.
WL_MATH_LARGE wl_real WL_FN(mixture_profile)(wl_mixture_t m, wl_real peak, wl_real distance) {
  // The terms go as gamma(a + b + j) / (gamma(a + j) j!).
  wl_scaled_t profile = {0, 1};
  WL_MATH_KEEP_ROLLED
  for (int part = 0; part < 3; ++part) {
    if (part == 2 && !WL_ANY(m.b < WL_INF)) break;
    wl_real n = peak;
    if (part > 0) n = n + m.a;
    if (part > 1) n = n + m.b;
    n = WL_MIN(n, WL_LARGEST);
    const wl_scaled_t weight = WL_FN(poisson_weight)(n, n + distance, distance);
    profile.exponent = profile.exponent + (part == 2 ? -weight.exponent : weight.exponent);
    profile.factor = part == 1 ? profile.factor / weight.factor : profile.factor * weight.factor;
  }
  return exp(profile.exponent) * profile.factor;
}

// Summed by parts, both tails are series of positive terms with stable recurrences:
//
//   Q = Q_0 + the sum of w_j (g_0 + ... + g_(j-1))
//   P = P_n + the sum over j < n of g_j (w_0 + ... + w_j)
//
// where n is past the weights that matter, or P_n is negligible. The sums are in the unit
// g_0 unit.factor exp(unit.exponent), and the first lacks a factor of the mean.
typedef struct {
  wl_scaled_t unit;
  wl_real sum;
  wl_real height;  // the sum of w_j g_j
  wl_real moment;  // and of j w_j g_j
  wl_real end;     // n
  wl_mask closes;  // whether P_n matters
} wl_sweep_t;

WL_MATH_SMALL wl_sweep_t WL_FN(mixture_sweep)(wl_mixture_t m, wl_real peak, wl_mask upper,
                                              wl_mask active) {
  // The terms grow by up to exp(2 peak), and tiny shapes put a factor a + b into all but the first.
  const wl_real shift = floor(WL_MIN(peak, WL_LONGEST_RECURRENCE));
  const wl_real scale = WL_MIN((m.a + m.b) * (1 / WL_EPSILON), 1);
  wl_sweep_t sweep = {{shift - m.mean, scale}, 0, 0, 0, 0, shift < -WL_INF};
  wl_real product = exp(-shift) / scale;  // w_j g_j
  wl_real term = WL_PICK(upper, 0, product);
  const wl_real y = m.point.y.value;
  const wl_real small = WL_R(0x1p-20);  // keeps a huge shape's multiples in range
  const wl_real small_a = small * m.a;
  wl_real j = 0;
  for (int block = 0; block < 160 && WL_ANY(active); ++block) {
    wl_real sum = sweep.sum;
    wl_real height = sweep.height;
    wl_real moment = sweep.moment;
    wl_real ratio = 0;
    WL_MATH_UNROLL
    for (int step = 0; step < 4; ++step) {
      sum = sum + term;
      height = height + product;
      moment = WL_MAD(product, j, moment);
      const wl_real next = j + 1;
      const wl_real shape = WL_MAD(small, next, small_a);
      const wl_real inverse = 1 / (shape * next);
      const wl_real per_next = inverse * shape;
      const wl_real per_shape = inverse * (small * next);
      ratio = WL_MAD(m.x, j, m.c) * per_shape;
      wl_real next_product = product * (m.mean * per_next * ratio);
      if (WL_ANY(m.x > WL_R(0.5))) {
        // Here the condition number need not grow with j, and a ratio close to 1 would be rounded
        // the same way at every step.
        const wl_real drop = WL_MAD(y, j, m.offset + 1) * per_shape;
        const wl_real rise = m.mean / next;
        const wl_mask close = m.x > WL_R(0.5) && drop < WL_R(0.5);
        ratio = WL_PICK(close, 1 - drop, ratio);
        next_product = WL_PICK(close, fma(product, rise, -(product * rise) * drop), next_product);
      }
      term = WL_PICK(upper, WL_MAD(m.mean, term, product) * per_next,
                     WL_MAD(ratio, term, next_product));
      product = next_product;
      j = next;
    }
    sweep.sum = WL_PICK(active, sum, sweep.sum);
    sweep.height = WL_PICK(active, height, sweep.height);
    sweep.moment = WL_PICK(active, moment, sweep.moment);
    sweep.end = WL_PICK(active, j, sweep.end);
    // P_n costs as much as some dozens of terms.
    const wl_mask closes =
        !upper && j >= 64 && ratio > WL_R(0.7) && product < WL_EPSILON / 8 * term;
    sweep.closes = sweep.closes || (active && closes);
    const wl_real decay = WL_PICK(upper, WL_R(0.5), WL_MIN(1 - ratio, y));
    active = active && !closes && (j <= peak + 1 || term > WL_EPSILON / 4 * decay * sum);
  }
  return sweep;
}

// The mixture's tail from the sweep, the tail of component 0, and that of component 0 or n on the
// side that is asked for. The exponent of the first stays apart, since the slope must not see it.
WL_MATH_SMALL wl_tail_t WL_FN(swept_tail)(wl_mixture_t m, wl_sweep_t sweep, wl_tail_t first,
                                          wl_tail_t base) {
  const wl_scaled_t unit =
      WL_FN(rescaled_once)(WL_FN(scaled)(sweep.unit.exponent, first.mass.factor), first.slope, m.a,
                           1 / sweep.unit.factor);
  const wl_scaled_t series =
      WL_FN(rescaled_once)(unit, WL_PICK(base.upper, m.mean, 1), 1 / sweep.sum, 1);
  const wl_scaled_t rest = {base.mass.exponent - first.mass.exponent,
                            WL_PICK(base.upper || sweep.closes, base.mass.factor, 0)};
  const wl_scaled_t total = WL_FN(scaled_sum)(rest, series);
  const wl_scaled_t slope =
      WL_FN(rescaled_once)(WL_FN(scaled)(unit.exponent - total.exponent, unit.factor),
                           m.a + sweep.moment / sweep.height, total.factor, 1 / sweep.height);
  const wl_tail_t tail = {
      {first.mass.exponent + total.exponent, total.factor}, WL_FN(value_of)(slope), base.upper};
  return WL_FN(pick_tail)(first.mass.exponent > -WL_INF, tail, first);
}

// The density of the logarithm of a mixture's variate (or of its odds), and the mean of j there.
typedef struct {
  wl_scaled_t value;
  wl_real mean_j;
} wl_height_t;

// The sum of w_j (a + j) g_j, in the unit of its term at `start` over min(a + start, 1).
typedef struct {
  wl_real sum;
  wl_real mean_j;
} wl_spread_t;

// From a whole number.
WL_MATH_SMALL wl_spread_t WL_FN(recurred_spread)(wl_mixture_t m, wl_real start, wl_mask active) {
  wl_real sum = WL_MIN(m.a + start, 1);
  wl_real moment = 0;
  wl_real above = 1;
  wl_real below = WL_PICK(start > 0, 1, 0);
  wl_real k = 0;
  for (int step = 0; step < 160 && WL_ANY(active); ++step) {
    const wl_real up = start + k;
    k = k + 1;
    const wl_real down = start - k;
    above = above * (m.mean / (up + 1) * (WL_MAD(m.x, up, m.c) / WL_MAX(m.a + up, 1)));
    below = WL_PICK(down < 0, 0,
                    below * ((down + 1) / m.mean * ((m.a + down) / WL_MAD(m.x, down, m.c))));
    sum = WL_PICK(active, sum + (above + below), sum);
    moment = WL_PICK(active, WL_MAD(above - below, k, moment), moment);
    // A tiny first shape can leave the term at j = 1 far under those that follow it.
    active = active && (k < 3 || above + below > WL_EPSILON / 16 * WL_MIN(sum, start + moment));
  }
  const wl_spread_t result = {sum, start + moment / sum};
  return result;
}

// From the peak where `strided`.
WL_MATH_LARGE wl_spread_t WL_FN(mixture_spread)(wl_mixture_t m, wl_real start, wl_mask strided) {
  const wl_spread_t recurred = WL_FN(recurred_spread)(m, start, !strided);
  if (!WL_ANY(strided)) return recurred;
  const wl_real stride = WL_FN(mixture_stride)(start);
  wl_real central = 1;
  wl_real sum = 0;
  wl_real moment = 0;
  wl_walk_t walk = {0, strided};
  for (int visit = 0; visit <= 2 * WL_MIXTURE_NODES && WL_ANY(walk.active); ++visit) {
    const wl_real profile = WL_FN(mixture_profile)(m, start, walk.node * stride);
    if (visit == 0) central = profile;
    const wl_real term = WL_PICK(walk.active, profile / central, 0);
    sum = sum + term;
    moment = WL_MAD(term, walk.node, moment);
    walk =
        WL_FN(walk_step)(walk, term > WL_EPSILON / 2 * sum && fabs(walk.node) < WL_MIXTURE_NODES);
  }
  const wl_spread_t result = {
      WL_PICK(strided, stride * sum, recurred.sum),
      WL_PICK(strided, WL_MAD(moment / sum, stride, start), recurred.mean_j)};
  return result;
}

// The mean and the variance of a gamma mixture are those of a gamma distribution of this shape.
WL_MATH_SMALL wl_real WL_FN(mixture_shape)(wl_real a, wl_real mean) {
  return (a + mean) / (1 + mean / (a + mean));
}

WL_MATH_SMALL wl_mask WL_FN(is_non_centrality)(wl_real x) { return x >= 0 && x < WL_INF; }

// Half of a parameter, but not 0.
WL_MATH_SMALL wl_real WL_FN(shape_of_freedom)(wl_real df) {
  return WL_MAX(WL_R(0.5) * df, WL_MIN(df, WL_TINIEST * WL_EPSILON));
}

// The density at 0, where only component 0 counts, and behaves as coefficient x^power.
WL_MATH_SMALL wl_scaled_t WL_FN(mixture_edge)(wl_real power, wl_real coefficient,
                                              wl_real non_centrality) {
  return WL_FN(scaled)(WL_PICK(power == 0, -WL_R(0.5) * non_centrality, 0),
                       WL_FN(edge_density)(power, coefficient).factor);
}
