// The singular value decomposition by one-sided Jacobi rotations (Hestenes, 1958), within a warp.
// It has no serial recurrence, so it is quicker than svd.h. It declines, as UNCONVERGED, a matrix
// whose rank may be short, which svd.h then does.
//
// A thread has two columns of a and of V in its registers: every SPLIT-th row of them. After each
// rotation it trades the second for another thread's. Columns beyond N are zero. The rotations are
// fast ones (Anda and Park, 1994): their cosines are left out, and noted in a weight for each
// column.

#define SPLIT (TEAM / PAIRS)
#define A_ROWS ((M + SPLIT - 1) / SPLIT)
#define OWN_ROWS (A_ROWS + (K > 0 ? (N + SPLIT - 1) / SPLIT : 0))
#define BOTH(c) UNROLLED for (int c = 0; c < 2; ++c)
// The norms' fourth powers must be in range.
#define JACOBI_LIFT 16
#define MOST_JACOBI_SWEEPS 15
// Columns whose cosine is below this are orthogonal.
#define TOLERANCE (R(2) * EPSILON)

typedef struct {
  number rows[OWN_ROWS];  // those of a, and then those of V
  real weight;            // the true column is these rows times the root of this
  real squares;           // of the true column of a
  place index;
} Column;

WL_INLINE number other_number(number z, int bits) {
#if IS_COMPLEX
  return make_number(other_real(z.x, bits), other_real(z.y, bits));
#else
  return other_real(z, bits);
#endif
}

// conj(x) . y over the rows [from, to) of the threads that share the columns.
WL_INLINE number column_dot(const Column* x, const Column* y, int from, int to) {
  number sums[2] = {ZERO, ZERO};
  LOOP(r, from, to) sums[r % 2] = plus_product(sums[r % 2], conjugate(x->rows[r]), y->rows[r]);
  number sum = plus(sums[0], sums[1]);
  UNROLLED for (int bits = PAIRS; bits < TEAM; bits *= 2) sum = plus(sum, other_number(sum, bits));
  return sum;
}

// It notes the largest squares of a rotation's sine, and of a cosine between columns.
WL_INLINE void orthogonalize(Column* x, Column* y, bool is_wanted, real* sines, real* cosines) {
  const number overlap = column_dot(x, y, 0, A_ROWS);
  const number for_x = weighted(conjugate(overlap), y->weight),
               for_y = weighted(overlap, x->weight);
  const real squared = real_part(times(for_x, for_y)), both = x->squares * y->squares;
  const bool turns = is_wanted && squared > larger(TOLERANCE * TOLERANCE * both, LEAST_SQUARES);
  // The tangent is the true overlap over `adjacent`.
  const real gap = (y->squares - x->squares) * R(0.5f);
  const real radicand = turns ? mul_add(gap, gap, squared) : R(1), inverse = inverse_root(radicand);
  const real over_adjacent =
      turns ? reciprocal_of(mul_add(radicand, inverse, absolute(gap))) : R(0);
  const real slope = gap < R(0) ? -over_adjacent : over_adjacent, moved = slope * squared;
  const real sine_squared = absolute(moved) * inverse * R(0.5f);
  const real rough = guess_inverse_root(absolute(both));
  *sines = larger(*sines, sine_squared);
  *cosines = larger(*cosines, turns ? squared * rough * rough : R(0));
  x->squares -= moved;
  y->squares += moved;
  // Two shears, of which the second takes the result of the first, and so needs no copy.
  x->weight = mul_add(x->weight, moved * slope, x->weight);
  y->weight = mul_add(y->weight, -sine_squared, y->weight);
  const number into_y = weighted(for_y, slope);
  const number into_x = weighted(for_x, mul_add(slope, sine_squared, -slope));
  LOOP(r, 0, OWN_ROWS) {
    y->rows[r] = plus_product(y->rows[r], into_y, x->rows[r]);
    x->rows[r] = plus_product(x->rows[r], into_x, y->rows[r]);
  }
}

#define SWAP_IF(type, is_wanted, x, y) \
  {                                    \
    const type former = x;             \
    x = is_wanted ? y : x;             \
    y = is_wanted ? former : y;        \
  }

WL_INLINE void swap_columns_if(bool is_wanted, Column* x, Column* y) {
  LOOP(r, 0, OWN_ROWS) SWAP_IF(number, is_wanted, x->rows[r], y->rows[r]);
  SWAP_IF(real, is_wanted, x->weight, y->weight);
  SWAP_IF(real, is_wanted, x->squares, y->squares);
  SWAP_IF(place, is_wanted, x->index, y->index);
}

// Takes the weight into the rows, and measures the column anew.
WL_INLINE void settle(Column* x) {
  real inverse;
  const real factor = root_of(x->weight, &inverse);
  LOOP(r, 0, OWN_ROWS) x->rows[r] = weighted(x->rows[r], factor);
  x->weight = R(1);
  x->squares = real_part(column_dot(x, x, 0, A_ROWS));
}

// Every two columns meet once. The second columns of a group of threads visit each of its first, in
// the order of a Gray code. Half the group then takes the first columns and half the second.
// It returns whether what the rotations did to each other's columns is below the tolerance.
WL_INLINE bool jacobi_sweep(Column* x, Column* y, bool is_wanted) {
  real sines = R(0);
  real cosines = R(0);
  WL_NO_UNROLL for (int group = PAIRS; group > 0; group /= 2) {
    if (group < PAIRS) swap_columns_if((LANE & group) != 0, x, y);
    WL_NO_UNROLL for (int step = 0; step < group; ++step) {
      const int bits = step == 0 ? group % PAIRS : step & -step;
      y->weight = other_real(y->weight, bits);
      y->squares = other_real(y->squares, bits);
      y->index = other_place(y->index, bits);
      LOOP(r, 0, OWN_ROWS) y->rows[r] = other_number(y->rows[r], bits);
      orthogonalize(x, y, is_wanted, &sines, &cosines);
    }
  }
  const real largest = shared_max(cosines);
  return largest * larger(largest, shared_max(sines)) <= TOLERANCE * TOLERANCE * R(0.25f);
}

// Returns the exponent that the matrix was scaled by, and whether it is finite.
WL_INLINE bool load_columns(const Io* io, Column* columns, place* exponent) {
  real largest = R(0);
  number poison = ZERO;
  BOTH(c) {
    const int j = LANE % PAIRS + c * PAIRS;
    columns[c].index = j;
    columns[c].weight = R(1);
    LOOP(r, 0, A_ROWS) {
      const int i = r * SPLIT + LANE / PAIRS;
      const number value = fetch(io, 0, LEAST(i, M - 1), LEAST(j, N - 1));
      largest = larger(largest, largest_part(value));
      poison = plus_weighted(poison, value, R(0));
      columns[c].rows[r] = pick(i < M && j < N, value, ZERO);
    }
    LOOP(r, A_ROWS, OWN_ROWS) {
      columns[c].rows[r] = pick((r - A_ROWS) * SPLIT + LANE / PAIRS == j, ONE, ZERO);
    }
  }
  largest = shared_max(magnitude(poison) == R(0) ? largest : INFINITE);
  *exponent = JACOBI_LIFT - exponent_of(largest);
  const Scale scale = scale_of(*exponent, DONE);
  BOTH(c) LOOP(r, 0, A_ROWS) columns[c].rows[r] = scaled(columns[c].rows[r], &scale);
  return largest < INFINITE;
}

// The outputs are those of run_svd, for a K of 0 or N.
WL_INLINE place run_jacobi(const Io* io, number* unused, real* also_unused) {
  Column columns[2];
  place exponent;
  bool is_declined = !load_columns(io, columns, &exponent), is_done = false;
  WL_NO_UNROLL for (int sweeps = 0;; ++sweeps) {
    BOTH(c) settle(columns + c);
    real least = INFINITE;
    BOTH(c) least = columns[c].index < N ? smaller(least, columns[c].squares) : least;
    const real most = shared_max(larger(columns[0].squares, columns[1].squares));
    least = -shared_max(-least);
    is_declined = is_declined || !(least > EPSILON * EPSILON * most) ||
                  (!is_done && sweeps == MOST_JACOBI_SWEEPS);
    if (!ANY(!is_done && !is_declined)) break;
    is_done = jacobi_sweep(columns, columns + 1, !is_done) || is_done;
  }

  // The rotations' errors in length are the same in a and in V, whose columns measure them.
  real values[2], of_u[2], of_v[2];
  place ranks[2] = {0, 0};
  BOTH(c) {
    const real drift = real_part(column_dot(columns + c, columns + c, A_ROWS, OWN_ROWS));
    of_v[c] = K > 0 ? inverse_root(drift) : R(1);
    const real norm = root_of(columns[c].squares, of_u + c);
    values[c] = columns[c].index < N ? norm * of_v[c] : R(-1);
  }
  WL_NO_UNROLL for (int bits = 0; bits < PAIRS; ++bits) BOTH(other) {
    const real value = other_real(values[other], bits);
    const place index = other_place(columns[other].index, bits);
    BOTH(c) ranks[c] += value > values[c] || (value == values[c] && index < columns[c].index);
  }
  const Scale scale = scale_of(-exponent, DONE);
  BOTH(c) {
    if (is_declined || columns[c].index >= N) continue;
    if (LANE < PAIRS) put_real(io, 0, N, ranks[c], values[c] * scale.first * scale.second);
    if (K == 0) continue;
    LOOP(r, 0, A_ROWS) {
      const int i = r * SPLIT + LANE / PAIRS;
      const number u = weighted(columns[c].rows[r], of_u[c]);
      if (i < M) put_ranked(io, 1, M * N, FLAG ? i : i * N, ranks[c], FLAG ? M : 1, u);
    }
    LOOP(r, A_ROWS, OWN_ROWS) {
      const int i = (r - A_ROWS) * SPLIT + LANE / PAIRS;
      const number w = weighted(conjugate(columns[c].rows[r]), of_v[c]);
      if (i < N) put_ranked(io, 2, N * N, FLAG ? i * N : i, ranks[c], FLAG ? 1 : N, w);
    }
  }
  return is_declined ? UNCONVERGED : DONE;
}
