// The singular value decomposition for M >= N: reflections to a real bidiagonal matrix, and
// implicit QR steps (Golub and Kahan, 1965). It finds a = U S W^T, so W is the conjugate of V.

WL_INLINE void bidiagonalize(MATRIX number* a, MATRIX number* left_taus, MATRIX number* right_taus,
                             VECTOR real* d, VECTOR real* e) {
  LOOP(k, 0, N) {
    make_reflector(&AT(a, 0, k), 1, k, M, left_taus + k, d + k);
    if (k == N - 1) break;
    reflect(&AT(a, 0, k), 1, conjugate(left_taus[k]), a, 1, LD, k + 1, N, k, M);
    make_reflector(&AT(a, k, 0), LD, k + 1, N, right_taus + k, e + k);
    reflect(&AT(a, k, 0), LD, conjugate(right_taus[k]), a, LD, 1, k + 1, M, k + 1, N);
  }
}

// The shift is the lesser singular value of the last 2 by 2 block. `size` is the largest element.
WL_INLINE void chase_with_shift(VECTOR real* d, VECTOR real* e, VECTOR real* left,
                                VECTOR real* right, place low, place high, mask is_wanted,
                                real size) {
  const place before = is_wanted ? high - P(1) : P(0), end = is_wanted ? high : low;
  const real p = absolute(value_at(d, before, N)), q = absolute(value_at(d, high, N));
  const real coupling = value_at(e, before, N - 1), squared = coupling * coupling;
  real inverse;
  const real twice_greater = root_of(mul_add(p + q, p + q, squared), &inverse) +
                             root_of(mul_add(p - q, p - q, squared), &inverse);
  const real shift = divided((p + p) * q, twice_greater), unit = unit_for(size);
  real d_here = value_at(d, low, N), e_here = value_at(e, low, N);
  real f = (absolute(d_here) - shift) * ((absolute(d_here) + shift) * unit);
  real g = d_here * unit * e_here;
  CHASE(i, low, IS_DIRECT ? end : high) {
    const mask is_inside = IS_INSIDE(i, low, end);
    const real d_next = d[i + 1], e_next = e[i + 1];
    real right_c = f, right_s = g;
    const real e_before = make_rotation(&right_c, &right_s);
    real left_c = mul_add(right_c, d_here, right_s * e_here), left_s = right_s * d_next;
    const real upper = mul_add(right_c, e_here, -right_s * d_here), lower = right_c * d_next;
    const real diagonal = make_rotation(&left_c, &left_s);
    if (i > 0) e[i - 1] = is_inside && P(i) > low ? e_before : e[i - 1];
    d[i] = is_inside ? diagonal : d[i];
    f = is_inside ? mul_add(left_c, upper, left_s * lower) : f;
    g = is_inside ? left_s * e_next : g;
    d_here = is_inside ? mul_add(left_c, lower, -left_s * upper) : d_here;
    e_here = is_inside ? left_c * e_next : e_here;
    if (K == 0) continue;
    left[2 * i] = is_inside ? left_c : R(1);
    left[2 * i + 1] = is_inside ? left_s : R(0);
    right[2 * i] = is_inside ? right_c : R(1);
    right[2 * i + 1] = is_inside ? right_s : R(0);
  }
  set_at(d, high, N, is_wanted, d_here);
  set_at(e, before, N - 1, is_wanted, f);
}

// A shift cannot pass a zero on the diagonal. This step of Demmel and Kahan (1990) has none, and
// moves the zero to the end.
WL_INLINE void chase_without_shift(VECTOR real* d, VECTOR real* e, VECTOR real* left,
                                   VECTOR real* right, place low, place high, mask is_wanted) {
  real last_right_c = R(1), last_left_c = R(1), last_left_s = R(0);
  CHASE(i, low, high) {
    const mask is_inside = is_wanted && IS_INSIDE(i, low, high);
    real right_c = d[i] * last_right_c, right_s = e[i];
    const real length = make_rotation(&right_c, &right_s);
    real left_c = last_left_c * length, left_s = d[i + 1] * right_s;
    const real diagonal = make_rotation(&left_c, &left_s);
    if (i > 0) e[i - 1] = is_inside && P(i) > low ? last_left_s * length : e[i - 1];
    d[i] = is_inside ? diagonal : d[i];
    last_right_c = is_inside ? right_c : last_right_c;
    last_left_c = is_inside ? left_c : last_left_c;
    last_left_s = is_inside ? left_s : last_left_s;
    if (K == 0) continue;
    left[2 * i] = is_inside ? left_c : left[2 * i];
    left[2 * i + 1] = is_inside ? left_s : left[2 * i + 1];
    right[2 * i] = is_inside ? right_c : right[2 * i];
    right[2 * i + 1] = is_inside ? right_s : right[2 * i + 1];
  }
  const real last = value_at(d, high, N) * last_right_c;
  set_at(d, high, N, is_wanted, last * last_left_c);
  set_at(e, high - P(1), N - 1, is_wanted, last * last_left_s);
}

// Outputs: the values, and unless K is 0, K columns of U, and W^T. With FLAG both are transposed,
// which gives V^H and U of the transposed matrix.
WL_INLINE place run_svd(const Io* io, MATRIX number* a, VECTOR real* d) {
  MATRIX number* const left_taus = &AT(a, 0, K > N ? K : N);
  MATRIX number* const right_taus = left_taus + N;
  MATRIX number* const w = right_taus + N;
  VECTOR real* const e = d + N;
  VECTOR real* const left = e + N;
  VECTOR real* const right = left + 2 * N;
  const real largest = load(io, 0, a, M, N, N, WHOLE);
  const place exponent = lifting_exponent(largest);
  place status = status_of(largest);
  if (IS_LEADER) e[N - 1] = R(0);
  rescale(a, M, N, exponent, status);
  bidiagonalize(a, left_taus, right_taus, d, e);
  if (K > 0) {
    form_product(w, N, N, a, LD, 1, right_taus, N - 1, 1);
    form_product(a, M, K, a, 1, LD, left_taus, N, 0);
  }
  place low = P(0), high = P(N - 1);
  WL_NO_UNROLL for (int sweeps = 0; sweeps < MOST_SWEEPS * N; ++sweeps) {
    find_block(d, e, negligible_share(2, sweeps), &low, &high);
    if (!ANY(high > P(0))) break;
    real size = R(0), least = INFINITE;
    SHARE(i, FIRST(low), END(high, N - 1)) {
      const mask is_inside = IS_INSIDE(i, low, high);
      const real here = absolute(d[i]), next = absolute(d[i + 1]);
      size = is_inside ? larger(larger(size, absolute(e[i])), larger(here, next)) : size;
      least = is_inside ? smaller(least, smaller(here, next)) : least;
    }
    size = shared_max(size);
    const mask has_zero = -shared_max(-least) <= EPSILON * size;
    SYNC();
    if (IS_LEADER) {
      chase_with_shift(d, e, left, right, low, high, low < high && !has_zero, size);
      if (MAYBE(has_zero)) chase_without_shift(d, e, left, right, low, high, has_zero);
    }
    SYNC();
    if (K > 0) {
      rotate_columns(a, M, left, low, high);
      rotate_columns(w, N, right, low, high);
    }
  }
  SYNC();
  status = failing(status, high > P(0), UNCONVERGED);
  VECTOR real* const ranks = left;
  rank_values(ranks, d, false);
  const Scale scale = scale_of(-exponent, status);
  EACH(j, 0, N) put_real(io, 0, N, as_place(ranks[j]), absolute(d[j]) * scale.first * scale.second);
  if (K == 0) return status;
  const real factor = scale_of(P(0), status).first;
  if (FLAG) {
    ELEMENTS(j, i, K, M) {
      const place rank = j < N ? as_place(ranks[j]) : P(j);
      put_ranked(io, 1, M * K, i, rank, M, weighted(AT(a, i, j), factor));
    }
  } else {
    ELEMENTS(i, j, M, K) {
      const place rank = j < N ? as_place(ranks[j]) : P(j);
      put_ranked(io, 1, M * K, i * K, rank, 1, weighted(AT(a, i, j), factor));
    }
  }
  ELEMENTS(row, column, N, N) {
    const int i = FLAG ? row : column, j = FLAG ? column : row;
    put_ranked(io, 2, N * N, FLAG ? i * N : i, as_place(ranks[j]), FLAG ? 1 : N,
               weighted(AT(w, i, j), d[j] < R(0) ? -factor : factor));
  }
  return status;
}
