// The secular equation 1 + sum z[i]^2 / (p[i] - x) = 0, whose roots are the eigenvalues of
// diag(p) + z z^T. For singular values, the poles and the root are squared.
//
// A root is kept as a shift from the pole that is nearest, its origin, so that its distance to
// every pole is accurate to a few ulps. The problem is scaled to size 1, and weights and gaps are
// above the rounding error; each formula is arranged so that nothing then overflows in single
// precision. It needs `real` and EPSILON, and also runs on the CPU.

WL_INLINE real pole_distance(real pole, real origin, int singular) {
  return (pole - origin) * (singular ? pole + origin : (real)1);
}

// The terms on one side of a root: their sum, and the weight that a single term at the nearest of
// their poles would need to have their slope.
typedef struct {
  real sum, weight;
} SecularSide;

// Takes `count` terms that end at `nearest`, the smallest first.
WL_INLINE void sum_side(SecularSide* side, const WL_GLOBAL real* poles, const WL_GLOBAL real* z,
                        int nearest, int count, int step, real origin, real shift, int singular) {
  const real reach = pole_distance(poles[nearest], origin, singular) - shift;
  real sum = (real)0, weight = (real)0;
  for (int left = count - 1; left >= 0; --left) {
    const int i = nearest - left * step;
    const real ratio = z[i] / (pole_distance(poles[i], origin, singular) - shift);
    sum += z[i] * ratio;
    weight += (ratio * reach) * (ratio * reach);
  }
  side->sum = sum;
  side->weight = weight;
}

// The zero of the function with two poles, at 0 and at `gap`, that has the same value and slope on
// each side: the "middle way" of Li (1994). It lies between them, or for the last root beyond 0.
WL_INLINE real next_shift(const SecularSide* own, const SecularSide* other, real gap, real shift,
                          int is_last) {
  const real b = own->weight, far_b = other->weight;
  const real c = gap * ((real)1 + (own->sum + b / shift) + (other->sum - far_b / (gap - shift)));
  const real a = c + b + far_b, skew = c - b + far_b;
  const real radical = sqrt(skew * skew + (real)4 * b * far_b), root = is_last ? -radical : radical;
  return gap * ((a > (real)0) != (is_last != 0) ? (real)2 * b / (a + root) : (a - root) / (c + c));
}

// Finds the root above pole k. Returns whether it converged.
WL_INLINE int find_root(const WL_GLOBAL real* poles, const WL_GLOBAL real* z, int count, int k,
                        int singular, real* found_origin, real* found_shift) {
  const int is_last = k == count - 1;
  real origin = poles[k], gap = (real)0, shift = (real)0;
  if (is_last) {
    for (int i = 0; i < count; ++i) shift += z[i] * z[i];
  } else {
    gap = pole_distance(poles[k + 1], origin, singular);
    shift = gap / (real)2;
  }
  if (is_last && k > 0) gap = pole_distance(poles[k - 1], origin, singular);

  // The bracket holds |shift|. The sides are split after pole `cut`.
  real low = (real)0, high = is_last ? (real)2 * shift : shift;
  const int cut = is_last ? k - 1 : k;
  int converged = count == 1;
  for (int iteration = 0; iteration < 120 && !converged; ++iteration) {
    SecularSide below, above;
    sum_side(&below, poles, z, cut, cut + 1, 1, origin, shift, singular);
    sum_side(&above, poles, z, cut + 1, count - 1 - cut, -1, origin, shift, singular);
    const real value = (real)1 + below.sum + above.sum;
    if (iteration == 0 && !is_last && value < (real)0) {
      origin = poles[k + 1];
      gap = -gap;
      shift = -shift;
    }
    // The rounding errors of a long sum can keep the value above the usual bound.
    const real slack = iteration < 6 ? (real)1 : (real)2 + sqrt((real)count) / (real)4;
    converged = fabs(value) <= slack * EPSILON * ((real)1 + fabs(below.sum) + fabs(above.sum));
    if (converged) break;

    const real size = fabs(shift), sign = shift < (real)0 ? (real)-1 : (real)1;
    if (sign * value < (real)0) {
      low = size;
    } else {
      high = size;
    }
    const int origin_is_above = is_last || shift < (real)0;
    real next = sign * (origin_is_above ? next_shift(&above, &below, gap, shift, is_last)
                                        : next_shift(&below, &above, gap, shift, is_last));
    converged = fabs(next - size) <= EPSILON * size || high - low <= (real)2 * EPSILON * high;
    if (converged) break;
    // Bisection takes over where the model fails, and has every other turn if it is slow.
    if (!(next > low && next < high) || (iteration > 24 && iteration % 2 == 1)) {
      next = low == (real)0         ? high / (real)16
             : high > (real)4 * low ? sqrt(low) * sqrt(high)
                                    : (low + high) / (real)2;
    }
    shift = sign * next;
  }
  *found_origin = origin;
  *found_shift = shift;
  return converged;
}

// The size of the weight at pole i for which the computed roots are exact. Vectors made from these
// weights are orthogonal (Gu and Eisenstat, 1995).
WL_INLINE real exact_weight(const WL_GLOBAL real* poles, const WL_GLOBAL real* origins,
                            const WL_GLOBAL real* shifts, int count, int i, int singular) {
  const real pole = poles[i];
  real square = shifts[count - 1] - pole_distance(pole, origins[count - 1], singular);
  for (int k = 0; k < count - 1; ++k) {
    square *= (shifts[k] - pole_distance(pole, origins[k], singular)) /
              pole_distance(poles[k < i ? k : k + 1], pole, singular);
  }
  return sqrt(fabs(square));
}

// Element i of a root's eigenvector or right singular vector, or of its left one, before it is
// normalised. For singular values the first pole is zero.
WL_INLINE real vector_element(const WL_GLOBAL real* poles, const WL_GLOBAL real* z, int i,
                              real origin, real shift, int singular, int left) {
  const real factor = !left ? shift : origin == (real)0 ? (real)1 : shift / origin;
  const real element = z[i] * (factor / (pole_distance(poles[i], origin, singular) - shift));
  return !left ? element : i == 0 ? -factor : poles[i] * element;
}
