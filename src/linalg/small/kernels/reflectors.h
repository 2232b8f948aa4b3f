// Householder reflectors in LAPACK's form: H = I - tau v v^H, where v starts with 1, and H^H takes
// a vector to (beta, 0, ...) with a real beta. The matrix is lifted.

typedef struct {
  number tau;
  number factor;  // takes the rest of the vector to the rest of v
  real beta;
} Reflector;

// `tail` is the sum of the squares after the first element.
WL_INLINE Reflector reflector_for(number first, real tail) {
  const real x = real_part(first), y = imaginary_part(first);
  const mask is_needed = (IS_COMPLEX ? mul_add(y, y, tail) : tail) > LEAST_SQUARES;
  real inverse;
  const real norm = root_of(plus_square(tail, first), &inverse);
  const real beta = x < R(0) ? norm : -norm;
  const number difference = make_number(x - beta, y);
  Reflector h;
  const number tau =
      make_number(mul_add(absolute(x), inverse, R(1)), (x < R(0) ? -y : y) * inverse);
  h.tau = pick(is_needed, tau, ZERO);
  h.factor = pick(is_needed, quotient(ONE, difference), ZERO);
  h.beta = is_needed ? beta : x;
  return h;
}

// Replaces the elements [from, to) of x by their reflector's v, and ends with a SYNC.
WL_INLINE void make_reflector(MATRIX number* x, int step, int from, int to, MATRIX number* tau,
                              VECTOR real* beta) {
  real tail = R(0);
  SHARE(i, from + 1, to) tail = plus_square(tail, x[i * step]);
  const Reflector h = reflector_for(x[from * step], shared_sum(tail));
  SYNC();
  EACH(i, from + 1, to) x[i * step] = times(x[i * step], h.factor);
  if (IS_LEADER) {
    x[from * step] = ONE;
    *tau = h.tau;
    *beta = h.beta;
  }
  SYNC();
}

// Applies I - tau v v^H to the elements [from, to) of the lines [first, end). It ends with a SYNC.
WL_INLINE void reflect(const MATRIX number* v, int step, number tau, MATRIX number* a, int along,
                       int across, int first, int end, int from, int to) {
  EACH_HELD(j, first, end) {
    number sums[HELD];
    dots(sums, v, step, a, along, across, j, end, from, to);
    HOLDING(h) sums[h] = times(sums[h], tau);
    subtract_multiples(sums, v, step, a, along, across, j, end, from, to);
  }
  COUNT_WORK((end - first) * (to - from));
  SYNC();
}

// Fills q with the first columns of the product of `count` reflectors. Reflector k is line k of v,
// from its element k + shift. q may be v, if those lines are its columns.
WL_INLINE void form_product(MATRIX number* q, int rows, int columns, const MATRIX number* v,
                            int along, int across, const MATRIX number* taus, int count,
                            int shift) {
  EACH(j, count + shift, columns) { LOOP(i, 0, rows) AT(q, i, j) = i == j ? ONE : ZERO; }
  SYNC();
  LOOP_DOWN(k, 0, count) {
    const int j = k + shift;
    const number tau = taus[k];
    reflect(v + k * across, along, tau, q, 1, LD, j + 1, columns, j, rows);
    EACH(i, 0, rows) {
      const number unit = i == j ? ONE : ZERO;
      AT(q, i, j) = i < j ? ZERO : minus_product(unit, tau, v[i * along + k * across]);
    }
    SYNC();
  }
  if (shift > 0) {
    EACH(i, 0, rows) AT(q, i, 0) = i == 0 ? ONE : ZERO;
  }
  SYNC();
}
