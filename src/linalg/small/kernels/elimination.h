// Gaussian elimination with partial pivoting, and what follows from it.

// Factors the M by N matrix, and takes the columns up to `updated` along. Rows are exchanged in the
// columns up to `exchanged`, and in L only if `keeps_l`. It returns the permutation's sign.
WL_INLINE real eliminate(MATRIX number* a, int updated, int exchanged, bool keeps_l) {
  real sign = R(1);
  LOOP(k, 0, LEAST(M - 1, N)) {
    real best = R(-1);
    place p = P(k);
    SHARE(i, k, M) {
      const real size = magnitude(AT(a, i, k));
      p = size > best ? P(i) : p;
      best = size > best ? size : best;
    }
    AMONG_SHARERS(bits) {
      const real size = other_real(best, bits);
      const place row = other_place(p, bits);
      p = size > best || (size == best && row < p) ? row : p;
      best = larger(size, best);
    }
    sign = p == P(k) ? sign : -sign;
    SYNC();
    exchange(a, 1, LD, keeps_l ? 0 : k, exchanged, k, p, k + 1, M);
    SYNC();
    // A true division, so that equal rows leave an exact zero.
    const number pivot = pick(best > R(0), AT(a, k, k), ONE);
    EACH(i, k + 1, M) AT(a, i, k) = quotient(AT(a, i, k), pivot);
    SYNC();
    EACH_HELD(j, k + 1, updated) {
      number factors[HELD];
      HOLDING(h) factors[h] = HOLDS(j, h, updated) ? AT(a, k, LINE(j, h)) : ZERO;
      subtract_multiples(factors, &AT(a, 0, k), 1, a, 1, LD, j, updated, k + 1, M);
    }
    SYNC();
  }
  return sign;
}

// Outputs: L and U in one matrix, the order of the rows, and its sign.
WL_INLINE place run_lu(const Io* io, MATRIX number* a, VECTOR real* vectors) {
  EACH(i, 0, M) AT(a, i, N) = from_real(R(i));
  const real largest = load(io, 0, a, M, N, N, WHOLE);
  const place status = status_of(largest), e = mild_exponent(largest);
  rescale(a, M, N, e, status);
  const real sign = eliminate(a, N, N + 1, true);
  const Scale of_u = scale_of(-e, status);
  const real of_l = scale_of(P(0), status).first;
  ELEMENTS(i, j, M, N) {
    put(io, 0, M * N, i * N + j, i > j ? weighted(AT(a, i, j), of_l) : scaled(AT(a, i, j), &of_u));
  }
  EACH(i, 0, M) put_integer(io, 1, M, i, as_place(real_part(AT(a, i, N))));
  if (IS_LEADER) put_integer(io, 2, 1, 0, as_place(sign));
  return status;
}

// Outputs: the determinant, and the same as a number near 1 and an exponent of two.
WL_INLINE place run_determinant(const Io* io, MATRIX number* a, VECTOR real* vectors) {
  const real largest = load(io, 0, a, N, N, N, WHOLE);
  const place status = status_of(largest), e = mild_exponent(largest);
  rescale(a, N, N, e, status);
  number product = from_real(eliminate(a, N, N, false));
  place exponent = -e * P(N);
  LOOP(k, 0, N) {
    const place of_pivot = normal_exponent(-exponent_of(largest_part(AT(a, k, k))));
    product = times(product, weighted(AT(a, k, k), power_of_two(of_pivot)));
    const place of_product = normal_exponent(-exponent_of(largest_part(product)));
    product = weighted(product, power_of_two(of_product));
    exponent -= of_pivot + of_product;
  }
  if (IS_LEADER) {
    const Scale scale = scale_of(exponent, status);
    put(io, 0, 1, 0, scaled(product, &scale));
    put(io, 1, 1, 0, weighted(product, scale_of(P(0), status).first));
    put_real(io, 2, 1, P(0), as_real(exponent));
  }
  return status;
}

// Solves U x = b for K columns. A team shares out the rows if there are too few columns.
WL_INLINE void substitute_back(MATRIX number* u, MATRIX number* b) {
  if (TEAM == 1) {
    // The divisions of a step do not wait for each other.
    LOOP_DOWN(k, 0, N) {
      LOOP(j, 0, K) {
        const number x = quotient(AT(b, k, j), AT(u, k, k));
        AT(b, k, j) = x;
        LOOP(i, 0, k) AT(b, i, j) = minus_product(AT(b, i, j), AT(u, i, k), x);
      }
    }
  } else if (K <= 4 && 4 * K <= TEAM) {
    LOOP_DOWN(k, 1, N) {
      LOOP(j, 0, K) {
        const number x = quotient(AT(b, k, j), AT(u, k, k));
        EACH(i, 0, k) AT(b, i, j) = minus_product(AT(b, i, j), AT(u, i, k), x);
      }
      SYNC();
    }
    ELEMENTS(i, j, N, K) AT(b, i, j) = quotient(AT(b, i, j), AT(u, i, i));
  } else {
    EACH_HELD(j, 0, K) {
      LOOP_DOWN(k, 0, N) {
        number xs[HELD];
        HOLDING(h) xs[h] = quotient(HOLDS(j, h, K) ? AT(b, k, LINE(j, h)) : ONE, AT(u, k, k));
        HOLDING(h) {
          if (HOLDS(j, h, K)) AT(b, k, LINE(j, h)) = xs[h];
        }
        subtract_multiples(xs, &AT(u, 0, k), 1, b, 1, LD, j, K, 0, k);
      }
    }
  }
  SYNC();
}

// Solves for up to K right-hand sides. job.h has the bits of FLAG.
WL_INLINE place run_solve(const Io* io, MATRIX number* a, VECTOR real* vectors) {
  MATRIX number* const b = &AT(a, 0, N);
  const real largest =
      (FLAG & IS_TRIANGULAR) == 0
          ? load(io, 0, a, N, N, N, WHOLE)
          : load(io, 0, a, N, N, N, (FLAG & HAS_UNIT_DIAGONAL) != 0 ? UNIT_UPPER : UPPER);
  const place e = mild_exponent(largest);
  place status = status_of(largest), e_of_b = P(0);
  if ((FLAG & FOR_IDENTITY) != 0) {
    ELEMENTS(i, j, N, K) AT(b, i, j) = i == j + (int)io->first_side ? ONE : ZERO;
  } else {
    e_of_b = mild_exponent(load(io, 1, b, N, K, io->sides, WHOLE));
    rescale(b, N, K, e_of_b, P(DONE));
  }
  rescale(a, N, N, e, status);
  if ((FLAG & IS_TRIANGULAR) == 0) eliminate(a, N + K, N + K, false);
  real zeros = R(0);
  SHARE(k, 0, N) zeros = magnitude(AT(a, k, k)) > R(0) ? zeros : R(1);
  status = failing(status, shared_max(zeros) > R(0), SINGULAR);
  substitute_back(a, b);
  const real factor = scale_of(e - e_of_b, status).first;
  ELEMENTS(i, j, N, K) {
    if (j >= io->sides) continue;
    const int row = (FLAG & IS_REVERSED) != 0 ? N - 1 - i : i;
    put(io, 0, N * io->right_sides, row * io->right_sides + io->first_side + j,
        weighted(AT(b, i, j), factor));
  }
  return status;
}
