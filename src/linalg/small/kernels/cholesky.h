// Cholesky's factorisation by columns, each from the dot products of the rows before it, so that an
// element is written twice in all.

// Output: L.
WL_INLINE place run_cholesky(const Io* io, MATRIX number* a, VECTOR real* roots) {
  const real largest = load(io, 0, a, N, N, N, true);
  const place e = mild_exponent(largest);
  place status = status_of(largest);
  rescale(a, N, N, e, status);
  LOOP(j, 0, N) {
    EACH_HELD(i, j, N) {
      number sums[HELD];
      dots(sums, &AT(a, j, 0), LD, a, LD, 1, i, N, 0, j);
      HOLDING(h) {
        if (HOLDS(i, h, N)) AT(a, LINE(i, h), j) = minus(AT(a, LINE(i, h), j), sums[h]);
      }
    }
    SYNC();
    const real pivot = real_part(AT(a, j, j));
    status = failing(status, !(pivot > R(0)), INDEFINITE);
    const real root = square_root(pivot), inverse = R(1) / root;
    EACH(i, j + 1, N) AT(a, i, j) = weighted(AT(a, i, j), inverse);
    if (IS_LEADER) roots[j] = root;
    SYNC();
  }
  const real factor = scale_of(-e / P(2), status).first;
  ELEMENTS(i, j, N, N) {
    const number below = i > j ? AT(a, i, j) : ZERO;
    put(io, 0, N * N, i * N + j, weighted(i == j ? from_real(roots[i]) : below, factor));
  }
  return status;
}
