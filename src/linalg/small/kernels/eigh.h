// The Hermitian eigenproblem: reflections to a real tridiagonal matrix, and implicit QR steps with
// Wilkinson's shift (Golub and Van Loan, Matrix Computations, section 8.3).

// Leaves the reflectors in the columns of a. `w` is a column to work in.
WL_INLINE void tridiagonalize(MATRIX number* a, MATRIX number* w, MATRIX number* taus,
                              VECTOR real* d, VECTOR real* e) {
  LOOP(k, 0, N - 1) {
    MATRIX number* const v = &AT(a, 0, k);
    make_reflector(v, 1, k + 1, N, taus + k, e + k);
    // H^H a H = a - v w^H - w v^H, where w = p - (tau p^H v / 2) v and p = tau a v.
    const number tau = taus[k];
    EACH_HELD(j, k + 1, N) {
      number sums[HELD];
      dots(sums, v, 1, a, 1, LD, j, N, k + 1, N);
      HOLDING(h) {
        if (HOLDS(j, h, N)) w[LINE(j, h)] = times(tau, conjugate(sums[h]));
      }
    }
    SYNC();
    real overlap = R(0);
    SHARE(i, k + 1, N) overlap += real_part(times(times(tau, conjugate(w[i])), v[i]));
    overlap = shared_sum(overlap) * R(-0.5f);
    SYNC();
    EACH(i, k + 1, N) w[i] = plus_weighted(w[i], v[i], overlap);
    SYNC();
    EACH_HELD(j, k + 1, N) {
      number factors[HELD];
      HOLDING(h) factors[h] = HOLDS(j, h, N) ? conjugate(w[LINE(j, h)]) : ZERO;
      subtract_multiples(factors, v, 1, a, 1, LD, j, N, k + 1, N);
      HOLDING(h) factors[h] = HOLDS(j, h, N) ? conjugate(v[LINE(j, h)]) : ZERO;
      subtract_multiples(factors, w, 1, a, 1, LD, j, N, k + 1, N);
    }
    SYNC();
  }
  EACH(k, 0, N) d[k] = real_part(AT(a, k, k));
  SYNC();
}

WL_INLINE void chase_tridiagonal(VECTOR real* d, VECTOR real* e, VECTOR real* rotations, place low,
                                 place high) {
  const mask is_open = low < high;
  const place before = is_open ? high - P(1) : P(0);
  const real last = value_at(d, high, N), coupling = value_at(e, before, N - 1);
  const real half_gap = (value_at(d, before, N) - last) * R(0.5f), squared = coupling * coupling;
  real inverse;
  const real root = root_of(mul_add(half_gap, half_gap, squared), &inverse);
  const real shift = last - divided(squared, half_gap < R(0) ? half_gap - root : half_gap + root);
  // `moved` is what the last rotation took from the next element of the diagonal.
  real leading = value_at(d, low, N) - shift, c = R(1), s = R(1), moved = R(0);
  real d_here = d[FIRST(low)], e_here = e[FIRST(low)];
  CHASE(i, low, high) {
    const mask is_inside = IS_INSIDE(i, low, high);
    const real d_next = d[i + 1], e_next = e[i + 1], kept = c * e_here;
    real cosine = leading, sine = s * e_here;
    const real length = make_rotation(&cosine, &sine), diagonal = d_here - moved;
    const real mixed = mul_add(d_next - diagonal, sine, cosine * (kept + kept));
    if (i > 0) e[i - 1] = is_inside && P(i) > low ? length : e[i - 1];
    moved = is_inside ? sine * mixed : moved;
    d[i] = is_inside ? diagonal + moved : d_here;
    leading = is_inside ? mul_add(cosine, mixed, -kept) : leading;
    c = is_inside ? cosine : c;
    s = is_inside ? sine : s;
    if (K > 0) {
      rotations[2 * i] = is_inside ? cosine : R(1);
      rotations[2 * i + 1] = is_inside ? sine : R(0);
    }
    d_here = d_next;
    e_here = e_next;
  }
  set_at(d, high, N, is_open, last - moved);
  set_at(e, before, N - 1, is_open, leading);
}

// Outputs: the values, and the vectors unless K is 0.
WL_INLINE place run_eigh(const Io* io, MATRIX number* a, VECTOR real* d) {
  MATRIX number* const taus = &AT(a, 0, N);
  VECTOR real* const e = d + N;
  VECTOR real* const rotations = e + N;
  const real largest = load(io, 0, a, N, N, N, HERMITIAN);
  const place exponent = lifting_exponent(largest);
  place status = status_of(largest);
  rescale(a, N, N, exponent, status);
  if (IS_LEADER) e[N - 1] = R(0);
  tridiagonalize(a, &AT(a, 0, N + 1), taus, d, e);
  if (K > 0) form_product(a, N, N, a, 1, LD, taus, N - 1, 1);
  place low = P(0), high = P(N - 1);
  WL_NO_UNROLL for (int sweeps = 0; sweeps < MOST_SWEEPS * N; ++sweeps) {
    find_block(d, e, negligible_share(0.5f, sweeps), &low, &high);
    if (!ANY(high > P(0))) break;
    SYNC();
    if (IS_LEADER) chase_tridiagonal(d, e, rotations, low, high);
    SYNC();
    if (K > 0) rotate_columns(a, N, rotations, low, high);
  }
  SYNC();
  status = failing(status, high > P(0), UNCONVERGED);
  VECTOR real* const ranks = rotations;
  rank_values(ranks, d, true);
  const Scale scale = scale_of(-exponent, status);
  EACH(j, 0, N) put_real(io, 0, N, as_place(ranks[j]), d[j] * scale.first * scale.second);
  if (K == 0) return status;
  const real factor = scale_of(P(0), status).first;
  ELEMENTS(i, j, N, N) {
    put_ranked(io, 1, N * N, i * N, as_place(ranks[j]), 1, weighted(AT(a, i, j), factor));
  }
  return status;
}
