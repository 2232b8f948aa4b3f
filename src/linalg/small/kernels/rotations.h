// What the QR iterations on a tridiagonal and on a bidiagonal matrix share. The diagonal is d, and
// e[i] couples i with i + 1. A team's leader chases the bulge and notes its rotations, as pairs of
// a cosine and a sine, and then each thread applies them to its rows of the vectors.

// LAPACK's limit, for each value.
#define MOST_SWEEPS 30

// The rotations [low, high) of a sweep. Those outside it that the loop meets are the identity.
#define CHASE(i, low, high) LOOP(i, FIRST(low), END(high, N - 1))
#undef IS_INSIDE
#if IS_DIRECT
#define IS_INSIDE(i, low, high) true
#else
#define IS_INSIDE(i, low, high) ((low) <= P(i) && P(i) < (high))
#endif

// Turns (f, g) into the cosine and the sine that take it to (r, 0), and returns r.
WL_INLINE real make_rotation(real* f, real* g) {
  const real first = *f, squares = mul_add(*f, *f, *g * *g);
  const mask is_needed = squares > LEAST_SQUARES;
  const real root = divide_by_root(f, g, squares);
  *f = is_needed ? *f : R(1);
  *g = is_needed ? *g : R(0);
  return is_needed ? root : first;
}

// The share of its two neighbours below which a coupling is dropped. In a tight cluster, one that
// is within the rounding error of the shift may never shrink, so a slow iteration drops more.
WL_INLINE real negligible_share(float epsilons, int sweeps) {
  return EPSILON * (sweeps < 5 * N ? R(epsilons) : R(8));
}

WL_INLINE mask is_coupled(const VECTOR real* d, const VECTOR real* e, int i, real share) {
  return absolute(e[i]) > mul_add(absolute(d[i]) + absolute(d[i + 1]), share, FLOOR);
}

// The last block [low, high] up to the former `high` that is still coupled; [0, 0] if none is.
WL_INLINE void find_block(const VECTOR real* d, const VECTOR real* e, real share, place* low,
                          place* high) {
  place last = P(0), first = P(0);
#if SHARERS > 1
  bool is_split[(N + SHARERS - 1) / SHARERS];
  UNROLLED for (int base = 0; base < N - 1; base += SHARERS) {
    const int i = base + LANE % SHARERS;
    is_split[base / SHARERS] = !is_coupled(d, e, LEAST(i, N - 2), share);
    const int end = end_of_sharers_with(i < *high && !is_split[base / SHARERS]);
    last = end > 0 ? base + end : last;
  }
  UNROLLED for (int base = 0; base < N - 1; base += SHARERS) {
    const int end = end_of_sharers_with(base + LANE % SHARERS < last && is_split[base / SHARERS]);
    first = end > 0 ? base + end : first;
  }
#else
  LOOP(i, 0, END(*high, N - 1)) last = P(i) < *high && is_coupled(d, e, i, share) ? P(i + 1) : last;
  LOOP(i, 0, END(last, N - 1))
  first = P(i) < last && !is_coupled(d, e, i, share) ? P(i + 1) : first;
#endif
  *low = first;
  *high = last;
}

// Applies `count` rotations from i on to the rows from r that a thread holds. `carried` has their
// elements of column i, and is left with those of column i + count.
WL_INLINE void rotate_batch(int count, number* carried, const VECTOR real* rotations,
                            MATRIX number* q, int r, int rows, int i) {
  real c[BATCH], s[BATCH];
  number next[BATCH][HELD];
  UNROLLED for (int u = 0; u < BATCH; ++u) {
    if (u >= count) continue;
    c[u] = rotations[2 * (i + u)];
    s[u] = rotations[2 * (i + u) + 1];
    HOLDING(h) next[u][h] = HOLDS(r, h, rows) ? AT(q, LINE(r, h), i + u + 1) : ZERO;
  }
  UNROLLED for (int u = 0; u < BATCH; ++u) {
    if (u >= count) continue;
    HOLDING(h) {
      const number settled = plus_weighted(weighted(next[u][h], s[u]), carried[h], c[u]);
      if (HOLDS(r, h, rows)) AT(q, LINE(r, h), i + u) = settled;
      carried[h] = plus_weighted(weighted(next[u][h], c[u]), carried[h], -s[u]);
    }
  }
}

WL_INLINE void rotate_columns(MATRIX number* q, int rows, const VECTOR real* rotations, place low,
                              place high) {
  const int from = FIRST(low), to = END(high, N - 1);
  if (from >= to) return;
  const int rest = to - (int)((unsigned)(to - from) % BATCH);
  EACH_HELD(r, 0, rows) {
    number carried[HELD];
    HOLDING(h) carried[h] = HOLDS(r, h, rows) ? AT(q, LINE(r, h), from) : ZERO;
    PLAIN for (int i = from; i < rest; i += BATCH) {
      rotate_batch(BATCH, carried, rotations, q, r, rows, i);
    }
    LOOP(i, rest, to) rotate_batch(1, carried, rotations, q, r, rows, i);
    HOLDING(h) {
      if (HOLDS(r, h, rows)) AT(q, LINE(r, h), to) = carried[h];
    }
  }
}

// Sets each value's position in ascending order, or else in descending order of magnitude. It ends
// with a SYNC.
WL_INLINE void rank_values(VECTOR real* ranks, const VECTOR real* d, bool is_ascending) {
  EACH(j, 0, N) {
    const real own = is_ascending ? d[j] : -absolute(d[j]);
    real rank = R(0);
    STREAMED for (int i = 0; i < N; ++i) {
      const real other = is_ascending ? d[i] : -absolute(d[i]);
      rank += (i < j ? other <= own : other < own) ? R(1) : R(0);
    }
    ranks[j] = rank;
  }
  SYNC();
}
