// The first half of the general eigenproblem: balancing, reflections to a Hessenberg matrix, and
// Francis's double steps (Golub and Van Loan, Matrix Computations, section 7.5), until no block on
// the diagonal is larger than 2 by 2. A real matrix stays real.

WL_INLINE number element_at(const MATRIX number* h, place i, place j) {
#if IS_DIRECT
  return AT(h, (int)i, (int)j);
#else
  return gather(h, i + j * P(LD));
#endif
}

// Moves to the end each row that has nothing beside its diagonal, which is then an exact
// eigenvalue. Column N holds the rows' original places.
WL_INLINE void isolate_values(MATRIX number* a) {
  mask is_going = !NEVER;
  LOOP_DOWN(last, 1, N) {
    place found = P(-1);
    SHARE(i, 0, last + 1) {
      real sum = R(0);
      LOOP(j, 0, last + 1) sum += i == j ? R(0) : magnitude(AT(a, i, j));
      found = sum == R(0) ? P(i) : found;
    }
    COUNT_WORK(last * last);
    found = shared_last(found);
    is_going = is_going && found >= P(0);
    if (!ANY(is_going)) break;
    found = is_going ? found : P(last);
    SYNC();
    exchange(a, 1, LD, 0, N + 1, last, found, 0, last);
    SYNC();
    exchange(a, LD, 1, 0, N, last, found, 0, last);
    SYNC();
  }
  SYNC();
}

// Makes each row about as large as its column, by a diagonal similarity. The norms include the
// diagonal, which keeps the vectors accurate (James, Langou and Lowery, 2014).
WL_INLINE void balance(MATRIX number* a, VECTOR real* weights) {
  EACH(i, 0, N) weights[i] = R(1);
  SYNC();
  LOOP(pass, 0, 16) {
    mask has_changed = NEVER;
    LOOP(k, 0, N) {
      real column = R(0), row = R(0);
      SHARE(i, 0, N) {
        column = plus_square(column, AT(a, i, k));
        row = plus_square(row, AT(a, k, i));
      }
      column = square_root(shared_sum(column));
      row = square_root(shared_sum(row));
      const real factor = R(1) / unit_for(square_root(R(2) * row) / square_root(column));
      const real weight = weights[k] * factor, limit = power_of_two(P(TOP_EXPONENT / 2));
      const mask helps = column > R(0) && row > R(0) && weight < limit && weight * limit > R(1) &&
                         column * factor + row / factor < R(0.95f) * (column + row);
      has_changed = has_changed || helps;
      SYNC();
      if (MAYBE(helps)) {
        const real up = helps ? factor : R(1), down = R(1) / up;
        EACH(i, 0, N) {
          if (i == k) continue;
          AT(a, i, k) = weighted(AT(a, i, k), up);
          AT(a, k, i) = weighted(AT(a, k, i), down);
        }
        if (IS_LEADER) weights[k] *= up;
      }
      SYNC();
    }
    if (!ANY(has_changed)) break;
  }
}

// Leaves zeros below the subdiagonal, and the transformation in z unless K is 0.
WL_INLINE void reduce_to_hessenberg(MATRIX number* a, MATRIX number* z, MATRIX number* taus,
                                    MATRIX number* work, VECTOR real* betas) {
  LOOP(k, 0, N - 1) {
    MATRIX number* const v = &AT(a, 0, k);
    make_reflector(v, 1, k + 1, N, taus + k, betas + k);
    EACH(i, k + 1, N) work[i] = conjugate(v[i]);
    reflect(v, 1, conjugate(taus[k]), a, 1, LD, k + 1, N, k + 1, N);
    reflect(work, 1, taus[k], a, LD, 1, 0, N, k + 1, N);
  }
  if (K > 0) form_product(z, N, N, a, 1, LD, taus, N - 1, 1);
  EACH(j, 0, N - 1) { LOOP(i, j + 1, N) AT(a, i, j) = from_real(i == j + 1 ? betas[j] : R(0)); }
  SYNC();
}

// The first column of (h - s1)(h - s2) for the block [low, high], to some scale. The shifts are the
// values of its last 2 by 2 block, or the nearer one twice if both are real.
WL_INLINE void start_bulge(number* bulge, const MATRIX number* h, place low, place high,
                           mask is_exceptional) {
  const place one = P(1);
  number a = element_at(h, high - one, high - one), d = element_at(h, high, high);
  const number below = element_at(h, high, high - one);
  number product = times(element_at(h, high - one, high), below);
  const real kick = magnitude(below) + magnitude(element_at(h, high - one, high - P(2)));
  d = pick(is_exceptional, plus(d, from_real(R(0.75f) * kick)), d);
  a = pick(is_exceptional, d, a);
  product = pick(is_exceptional, from_real(R(-0.4375f) * kick * kick), product);
#if !IS_COMPLEX
  const real half_gap = (a - d) * R(0.5f), discriminant = mul_add(half_gap, half_gap, product);
  const real root = square_root(absolute(discriminant));
  const mask are_real = discriminant > R(0);
  d = are_real ? d - product / (half_gap < R(0) ? half_gap - root : half_gap + root) : d;
  a = are_real ? d : a;
  product = are_real ? R(0) : product;
#endif
  const number corner = element_at(h, low, low), under = element_at(h, low + one, low);
  const number from_a = minus(corner, a), from_d = minus(corner, d);
  const number next_from_d = minus(element_at(h, low + one, low + one), d);
  bulge[0] =
      plus_product(minus(times(from_a, from_d), product), element_at(h, low, low + one), under);
  bulge[1] = times(under, plus(from_a, next_from_d));
  bulge[2] = times(under, element_at(h, low + P(2), low + one));
}

// Applies I - tau v v^H, for v = (1, v1, v2), to three elements of the lines [from, to).
WL_INLINE void reflect_three(MATRIX number* x, MATRIX number* y, MATRIX number* z, int across,
                             int from, int to, number tau, number v1, number v2) {
  EACH(j, from, to) {
    const number p = x[j * across], q = y[j * across], r = z[j * across];
    const number sum =
        times(tau, plus_product(plus_product(p, conjugate(v1), q), conjugate(v2), r));
    z[j * across] = minus_product(r, v2, sum);  // before y, which it is in the last step
    y[j * across] = minus_product(q, v1, sum);
    x[j * across] = minus(p, sum);
  }
}

WL_INLINE void chase_bulge(MATRIX number* h, MATRIX number* z, const number* start, place low,
                           place high) {
  const int first = -greatest_of_all(low < high ? -low : P(-N)), end = greatest_of_all(high);
  LOOP(k, first, end) {
    const int third = LEAST(k + 2, N - 1), before = k > 0 ? k - 1 : 0;
    const mask is_inside = low <= P(k) && P(k) < high, is_start = low == P(k);
    number x = pick(is_start, start[0], AT(h, k, before));
    number y = pick(is_inside, pick(is_start, start[1], AT(h, k + 1, before)), ZERO);
    number w =
        pick(is_inside && P(k + 1) < high, pick(is_start, start[2], AT(h, third, before)), ZERO);
    const real unit = unit_for(magnitude(x) + magnitude(y) + magnitude(w));
    x = pick(is_inside, weighted(x, unit), ZERO);
    y = weighted(y, unit);
    w = weighted(w, unit);
    const Reflector r = reflector_for(x, plus_square(plus_square(R(0), y), w));
    const number v1 = times(y, r.factor), v2 = times(w, r.factor);
    SYNC();
    if (IS_LEADER && k > 0) {
      const mask moves = is_inside && !is_start;
      AT(h, k, before) = pick(moves, from_real(r.beta / unit), AT(h, k, before));
      AT(h, k + 1, before) = pick(moves, ZERO, AT(h, k + 1, before));
      AT(h, third, before) = pick(moves, ZERO, AT(h, third, before));
    }
    reflect_three(&AT(h, k, 0), &AT(h, k + 1, 0), &AT(h, third, 0), LD, k, K > 0 ? N : end + 1,
                  conjugate(r.tau), v1, v2);
    SYNC();
    reflect_three(&AT(h, 0, k), &AT(h, 0, k + 1), &AT(h, 0, third), 1, K > 0 ? 0 : first,
                  LEAST(k + 4, N), r.tau, conjugate(v1), conjugate(v2));
    if (K > 0) {
      reflect_three(&AT(z, 0, k), &AT(z, 0, k + 1), &AT(z, 0, third), 1, 0, N, r.tau, conjugate(v1),
                    conjugate(v2));
    }
    SYNC();
  }
  COUNT_WORK((end - first) * N);
}

// Returns whether the iteration has failed.
WL_INLINE mask iterate_to_schur(MATRIX number* h, MATRIX number* z) {
  place high = P(0), stalled = P(0), until_kick = P(0);
  LOOP(sweeps, 0, 30 * (N > 10 ? N : 10)) {
    // A block that makes no progress is held only to the norm of the whole matrix.
    const real least = stalled >= P(30) ? power_of_two(P(LIFT)) * EPSILON : FLOOR;
    EACH(k, 1, N) {
      const real beside = magnitude(AT(h, k - 1, k - 1)) + magnitude(AT(h, k, k));
      const mask is_negligible = magnitude(AT(h, k, k - 1)) <= mul_add(beside, EPSILON, least);
      AT(h, k, k - 1) = pick(is_negligible, ZERO, AT(h, k, k - 1));
    }
    SYNC();
    place last = P(0), low = P(0);
    SHARE(k, 2, N) {
      last =
          magnitude(AT(h, k, k - 1)) > R(0) && magnitude(AT(h, k - 1, k - 2)) > R(0) ? P(k) : last;
    }
    last = shared_last(last);
    SHARE(k, 1, N) low = P(k) < last && magnitude(AT(h, k, k - 1)) == R(0) ? P(k) : low;
    low = shared_last(low);
    stalled = last == high ? stalled + P(1) : P(0);
    until_kick = last == high && until_kick > P(0) ? until_kick - P(1) : P(10);
    high = last;
    if (!ANY(high > P(0))) break;
    number start[3];
    start_bulge(start, h, low, high > P(0) ? high : P(2), until_kick == P(0));
    chase_bulge(h, z, start, low, high);
  }
  SYNC();
  return high > P(0);
}

// Outputs: T, lifted, with one more row that holds the exponent which scales it back; and unless K
// is 0, a matrix Z with a Z = Z T.
WL_INLINE place run_schur(const Io* io, MATRIX number* a, VECTOR real* weights) {
  MATRIX number* const z = &AT(a, 0, N + 3);
  EACH(i, 0, N) AT(a, i, N) = from_real(R(i));
  real largest = load(io, 0, a, N, N, N, WHOLE);
  place exponent = lifting_exponent(largest), status = status_of(largest);
  rescale(a, N, N, exponent, status);
  isolate_values(a);
  balance(a, weights);
  // Balancing may have shrunk the matrix.
  largest = R(0);
  ELEMENTS(i, j, N, N) largest = larger(largest, largest_part(AT(a, i, j)));
  const place again = lifting_exponent(team_max(io, largest));
  rescale(a, N, N, again, status);
  reduce_to_hessenberg(a, z, &AT(a, 0, N + 1), &AT(a, 0, N + 2), weights + N);
  status = failing(status, iterate_to_schur(a, z), UNCONVERGED);
  const real factor = scale_of(P(0), status).first;
  ELEMENTS(i, j, N, N) {
    put(io, 0, (N + 1) * N, i * N + j, weighted(AT(a, i, j), factor));
    if (K == 0) continue;
    put_ranked(io, 1, N * N, j, as_place(real_part(AT(a, i, N))), N,
               weighted(AT(z, i, j), weights[i] * factor));
  }
  EACH(j, 0, N) put(io, 0, (N + 1) * N, N * N + j, from_real(as_real(-exponent - again)));
  return status;
}
