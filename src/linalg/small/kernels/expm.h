// The exponential by scaling and squaring, with a Taylor polynomial in Paterson and Stockmeyer's
// form. The result is held as D + E, where D has a 1 on the diagonal for as long as the result is
// not small there. So a slow mode beside a fast one is not rounded away against the identity.

// 1 / k!, but for the constant term. Kernels in f32 use none beyond their degree.
#define OVER(a, b) ((part)1 / ((part)(a) * (part)(b)))
// clang-format off
TABLE part taylor_terms[] = {
    0, 1, OVER(1, 2), OVER(2, 3), OVER(6, 4), OVER(24, 5), OVER(120, 6), OVER(720, 7),
    OVER(5040, 8), OVER(40320, 9), OVER(362880, 10), OVER(362880, 110), OVER(362880, 1320),
    OVER(362880, 17160), OVER(362880, 240240), OVER(362880, 3603600)};
// clang-format on

// What is added to a product.
enum { NOTHING, TERMS, DIAGONAL };

typedef struct {
  int kind;
  const MATRIX number *first, *second;  // TERMS: a and a^2
  real weights[3];                      // TERMS: those of the identity, a and a^2
  const VECTOR real* ones;              // DIAGONAL: D, so that the product is (D + E)^2 - D
  mask is_wanted;                       // DIAGONAL: else E is kept
} Addend;

WL_INLINE number plus_terms(number sum, const Addend* addend, int i, int j) {
  sum = plus_weighted(sum, AT(addend->second, i, j), addend->weights[2]);
  sum = plus_weighted(sum, AT(addend->first, i, j), addend->weights[1]);
  return i == j ? plus(sum, from_real(addend->weights[0])) : sum;
}

WL_INLINE void set_terms(Addend* addend, int degree) {
  UNROLLED for (int k = 0; k < 3; ++k) addend->weights[k] = R(taylor_terms[degree + k]);
}

// c = a b + addend. The team is a grid with GRID_ROWS rows, and a thread has a tile of TILE_SIDE by
// TILE_SIDE elements, which are a grid apart.
#define GRID_COLUMNS (TEAM / GRID_ROWS)
// NOLINTBEGIN(bugprone-macro-parentheses): arguments that name variables
#define TILE(u, v) \
  UNROLLED for (int u = 0; u < TILE_SIDE; ++u) UNROLLED for (int v = 0; v < TILE_SIDE; ++v)
// NOLINTEND(bugprone-macro-parentheses)

WL_INLINE void multiply_tile(MATRIX number* c, const MATRIX number* a, const MATRIX number* b,
                             const Addend* addend, int row, int column) {
  number sums[TILE_SIDE][TILE_SIDE];
  TILE(u, v) sums[u][v] = ZERO;
  STREAMED for (int k = 0; k < N; ++k) {
    TILE(u, v) {
      sums[u][v] = plus_product(sums[u][v], AT(a, LEAST(row + u * GRID_ROWS, N - 1), k),
                                AT(b, k, LEAST(column + v * GRID_COLUMNS, N - 1)));
    }
  }
  TILE(u, v) {
    const int i = row + u * GRID_ROWS, j = column + v * GRID_COLUMNS;
    if (i >= N || j >= N) continue;
    if (addend->kind == TERMS) sums[u][v] = plus_terms(sums[u][v], addend, i, j);
    if (addend->kind == DIAGONAL) {
      const number squared =
          plus_weighted(sums[u][v], AT(a, i, j), addend->ones[i] + addend->ones[j]);
      sums[u][v] = pick(addend->is_wanted, squared, AT(a, i, j));
    }
  }
  TILE(u, v) {
    const int i = row + u * GRID_ROWS, j = column + v * GRID_COLUMNS;
    if (i < N && j < N) AT(c, i, j) = sums[u][v];
  }
}

WL_INLINE void multiply(MATRIX number* c, const MATRIX number* a, const MATRIX number* b,
                        const Addend* addend) {
  PLAIN for (int column = 0; column < N; column += GRID_COLUMNS * TILE_SIDE) {
    PLAIN for (int row = 0; row < N; row += GRID_ROWS * TILE_SIDE) {
      multiply_tile(c, a, b, addend, row + LANE % GRID_ROWS, column + LANE / GRID_ROWS);
    }
  }
  COUNT_WORK(N * N * N);
}

// Makes the matrix that was just written the current one. It ends with a SYNC.
WL_INLINE void take_turn(MATRIX number** current, MATRIX number** written) {
#if HAS_FIXED_ARRAYS
  ELEMENTS(i, j, N, N) AT(*current, i, j) = AT(*written, i, j);
#else
  MATRIX number* const former = *current;
  *current = *written;
  *written = former;
#endif
  SYNC();
}

// Scales a by the number of squarings, which it returns, and sets `square`.
WL_INLINE place scale_for_taylor(const Io* io, MATRIX number* a, MATRIX number* square,
                                 real largest, place status) {
  Addend nothing;
  nothing.kind = NOTHING;
  // The square of a huge matrix is found twice: first scaled down, only for its norm.
  const place excess = exponent_of(largest) - P(TOP_EXPONENT / 2 - 16);
  const place lowered = excess > P(0) && status == P(DONE) ? excess : P(0);
  rescale(a, N, N, -lowered, status);
  multiply(square, a, a, &nothing);
  SYNC();
  real norm = LEAST_NORMAL;
  EACH(j, 0, N) {
    real sum = R(0);
    STREAMED for (int i = 0; i < N; ++i) sum += magnitude(AT(square, i, j));
    norm = larger(norm, sum);
  }
  norm = square_root(team_max(io, norm)) / R(WL_TAYLOR_REACH(IS_DOUBLE));
  const place needed = exponent_of(norm) + lowered + P(1);
  const place squarings = needed > P(0) ? needed : P(0);
  rescale(a, N, N, lowered - squarings, P(DONE));
  if (MAYBE(lowered > P(0))) {
    multiply(square, a, a, &nothing);
  } else {
    const Scale scale = scale_of(-squarings - squarings, P(DONE));
    ELEMENTS(i, j, N, N) AT(square, i, j) = scaled(AT(square, i, j), &scale);
  }
  SYNC();
  return squarings;
}

WL_INLINE place run_expm(const Io* io, MATRIX number* a, VECTOR real* ones) {
  MATRIX number* const square = &AT(a, 0, N);
  MATRIX number* const cube = &AT(a, 0, 2 * N);
  MATRIX number* current = &AT(a, 0, 3 * N);
  MATRIX number* next = &AT(a, 0, 4 * N);
  const real largest = load(io, 0, a, N, N, N, WHOLE);
  const place status = status_of(largest);
  const place squarings = scale_for_taylor(io, a, square, largest, status);
  Addend addend;
  addend.kind = NOTHING;
  multiply(cube, square, a, &addend);
  SYNC();

  const int degree = WL_TAYLOR_DEGREE(IS_DOUBLE);
  addend.kind = TERMS;
  addend.first = a;
  addend.second = square;
  set_terms(&addend, degree - 3);
  ELEMENTS(i, j, N, N) {
    AT(current, i, j) =
        plus_terms(weighted(AT(cube, i, j), R(taylor_terms[degree])), &addend, i, j);
  }
  EACH(i, 0, N) ones[i] = R(1);
  SYNC();
  WL_NO_UNROLL for (int k = degree - 6; k >= 0; k -= 3) {
    set_terms(&addend, k);
    multiply(next, cube, current, &addend);
    take_turn(&current, &next);
  }

  addend.kind = DIAGONAL;
  addend.ones = ones;
  WL_NO_UNROLL for (int k = 0; ANY(P(k) < squarings); ++k) {
    addend.is_wanted = P(k) < squarings;
    EACH(i, 0, N) {
      const number whole = plus(AT(current, i, i), from_real(ones[i]));
      const mask is_small = addend.is_wanted && magnitude(whole) < R(0.5f);
      AT(current, i, i) = pick(is_small, whole, AT(current, i, i));
      ones[i] = is_small ? R(0) : ones[i];
    }
    SYNC();
    multiply(next, current, current, &addend);
    take_turn(&current, &next);
  }
  const real factor = scale_of(P(0), status).first;
  ELEMENTS(i, j, N, N) {
    const number whole = plus(AT(current, i, j), from_real(i == j ? ones[i] : R(0)));
    put(io, 0, N * N, i * N + j, weighted(whole, factor));
  }
  return status;
}
