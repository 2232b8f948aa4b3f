// Householder's QR factorisation. Each column has a scale of its own, which changes no rounding.

// Outputs: R, and K columns of Q.
WL_INLINE place run_qr(const Io* io, MATRIX number* a, VECTOR real* diagonal) {
  const int count = LEAST(M, N);
  MATRIX number* const taus = &AT(a, 0, K > N ? K : N);
  VECTOR real* const exponents = diagonal + N;
  const place status = status_of(load(io, 0, a, M, N, N, WHOLE));
  EACH(j, 0, N) {
    real largest = R(0);
    STREAMED for (int i = 0; i < M; ++i) largest = larger(largest, largest_part(AT(a, i, j)));
    const place e = lifting_exponent(largest);
    const Scale scale = scale_of(e, P(DONE));
    STREAMED for (int i = 0; i < M; ++i) AT(a, i, j) = scaled(AT(a, i, j), &scale);
    exponents[j] = as_real(e);
  }
  SYNC();
  LOOP(k, 0, count) {
    make_reflector(&AT(a, 0, k), 1, k, M, taus + k, diagonal + k);
    reflect(&AT(a, 0, k), 1, conjugate(taus[k]), a, 1, LD, k + 1, N, k, M);
  }
  EACH(j, 0, N) {
    const Scale scale = scale_of(-as_place(exponents[j]), status);
    STREAMED for (int i = 0; i < count; ++i) {
      const number above = i < j ? AT(a, i, j) : ZERO;
      put(io, 0, count * N, i * N + j, scaled(i == j ? from_real(diagonal[i]) : above, &scale));
    }
  }
  if (K == 0) return status;
  SYNC();
  form_product(a, M, K, a, 1, LD, taus, count, 0);
  const real factor = scale_of(P(0), status).first;
  ELEMENTS(i, j, M, K) put(io, 1, M * K, i * K + j, weighted(AT(a, i, j), factor));
  return status;
}
