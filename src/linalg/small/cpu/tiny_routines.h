// Members of Worker for tiny matrices, which are stored by rows. Some stand in for a routine of
// kernels/, and have its outputs. The others finish a function that would spend most of its time in
// array operations on short rows. A member that has failed goes through every step as NaN.

struct Factored {
  real order[greatest_tiny_order];  ///< of the rows, if L is kept
  real sign;                        ///< of that order
  place exponent;                   ///< the factors are of 2 to this times the matrix
  place status;
};

WL_INLINE void factor(number* a, Factored* lu, bool keeps_l) {
  const real largest = largest_of(a, M * N);
  lu->exponent = mild_exponent(largest);
  lu->status = status_of(largest);
  scale_if_needed(a, M * N, lu->exponent, lu->status);
  LOOP(i, 0, M) lu->order[i] = P(i);
  lu->sign = R(1);
  if (M > 1) eliminate_all(a, lu, keeps_l);
}

HWY_NOINLINE void eliminate_all(number* a, Factored* lu, bool keeps_l) {
  LOOP(k, 0, LEAST(M - 1, N)) {
    prefetcher_.advance();
    with_fixed<2>(M - k, [&](auto rows) {
      const mask has_stayed = eliminate_column<rows>(a + k * N, N, k, lu->order + k, keeps_l);
      lu->sign = has_stayed ? lu->sign : -lu->sign;
    });
  }
}

/// Solves for the columns of the identity or of the second operand. x is (N, sides).
HWY_NOINLINE place solve_into(const Io* io, number* a, number* x, int sides, bool is_identity) {
  Factored lu;
  factor(a, &lu, true);
  Divisor pivots[greatest_tiny_order];
  place status = lu.status;
  LOOP(i, 0, N) {
    pivots[i] = Divisor(a[i * N + i]);
    status = failing(status, !(magnitude(a[i * N + i]) > R(0)), SINGULAR);
    if (is_identity) {
      LOOP(j, 0, sides) x[i * sides + j] = pick(lu.order[i] == P(j), ONE, ZERO);
      continue;
    }
    const part* row[lanes];
    EACH_LANE(lane) {
      const auto given = static_cast<Index>(lane_of(lu.order[i], lane));
      row[lane] = io->operands[1][lane] + given * io->row_steps[1];
    }
    fetch_run(row, io->column_steps[1], x + i * sides, sides);
  }
  place of_sides[most_tiny_sides];
  LOOP(j, 0, sides) {
    of_sides[j] = is_identity ? P(0) : mild_exponent(largest_of(x + j, N, sides));
    scale_if_needed(x + j, N, of_sides[j], P(DONE), sides);
  }
  substitute(a, pivots, x, N, sides, &prefetcher_);
  LOOP(j, 0, sides) scale_if_needed(x + j, N, lu.exponent - of_sides[j], status, sides);
  return status;
}

HWY_NOINLINE place solve_tiny(const Io* io, number* a) {
  number* const x = a + N * N;
  fetch_all(io, a, N, N);
  const place status = solve_into(io, a, x, io->sides, (FLAG & FOR_IDENTITY) != 0);
  if (io->sides == io->right_sides) {
    put_all(io, 0, x, N * io->sides);
    return status;
  }
  ELEMENTS(i, j, N, io->sides) {
    put(io, 0, N * io->right_sides, i * io->right_sides + io->first_side + j, x[i * io->sides + j]);
  }
  return status;
}

HWY_NOINLINE place cholesky_tiny(const Io* io) {
#if !HAS_FIXED_CHOLESKY
  number a[greatest_tiny_order * greatest_tiny_order];  // the workspace is for a triangle
  fetch_all(io, a, N, N);
  real largest = R(0);
  LOOP(i, 0, N) {
    number* const row = a + i * N;
    row[i] = from_real(real_part(row[i]));
    largest = larger(largest, largest_of(row, i + 1));
  }
  const place e = mild_exponent(largest);
  place status = status_of(largest);
  scale_if_needed(a, N * N, e, status);
  LOOP(k, 0, N) {
    prefetcher_.advance();
    with_fixed(k + 1, [&](auto columns) {
      status = failing(status, !(finish_cholesky_column<columns>(a, N) > R(0)), INDEFINITE);
    });
  }
  scale_if_needed(a, N * N, -e / P(2), status);
  put_all(io, 0, a, N * N);
#else
  place status;
  with_fixed(N, [&](auto order) { status = FixedCholesky<order>::run(*io); });
#endif
  return status;
}

/// With FLAG the outputs are the sign, and the modulus as a number near 1 and an exponent of two.
HWY_NOINLINE place determinant_tiny(const Io* io, number* a) {
  Factored lu;
  fetch_all(io, a, N, N);
  factor(a, &lu, false);
  place exponent = -lu.exponent * P(N);
  const auto near_one = [&](number x) {
    const place e = normal_exponent(-exponent_of(largest_part(x)));
    exponent -= e;
    return weighted(x, power_of_two(e));
  };
  number product = from_real(lu.sign);
  LOOP(k, 0, N) product = near_one(times(product, near_one(a[k * N + k])));
  const Scale scale = scale_of(FLAG ? P(0) : exponent, lu.status);
  product = scaled(product, &scale);
  if (FLAG) {
    const real modulus = IS_COMPLEX ? square_root(plus_square(R(0), product)) : magnitude(product);
    const number sign =
        make_number(real_part(product) / modulus, imaginary_part(product) / modulus);
    product = pick(modulus == R(0), ZERO, sign);
    put_one(io, 1, modulus);
    put_one(io, 2, exponent);
  }
  put_all(io, 0, &product, 1);
  return lu.status;
}

/// Outputs: P, or with FLAG the row of L U for each row of the matrix; L; U.
HWY_NOINLINE place run_three_factors(const Io* io, number* a) {
  Factored lu;
  fetch_all(io, a, M, N);
  factor(a, &lu, true);
  const int inner = LEAST(M, N);
  number* const l = a + M * N;
  LOOP(i, 0, M) {
    LOOP(j, 0, LEAST(i, inner)) l[i * inner + j] = std::exchange(a[i * N + j], ZERO);
    LOOP(j, i, inner) l[i * inner + j] = i == j ? ONE : ZERO;
  }
  scale_if_needed(l, M * inner, P(0), lu.status);
  scale_if_needed(a, inner * N, -lu.exponent, lu.status);
  put_all(io, 1, l, M * inner);
  put_all(io, 2, a, inner * N);
  if (FLAG) {
    LOOP(i, 0, M) {
      place row = P(0);
      LOOP(j, 1, M) row = lu.order[j] == P(i) ? P(j) : row;
      put_integer(io, 0, M, i, row);
    }
    return lu.status;
  }
  real* const p = parts_of(a);
  const real one = scale_of(P(0), lu.status).first;
  ELEMENTS(i, j, M, M) p[i * M + j] = lu.order[j] == P(i) ? one : one * R(0);
  put_parts(io, 0, p, M * M);
  return lu.status;
}

place eigh_of_number(const Io* io) const {
  const real value = real_part(fetch(io, 0, 0, 0));
  const mask is_finite = absolute(value) < INFINITE;
  put_one(io, 0, is_finite ? value : NOT_A_NUMBER);
  number vector = weighted(ONE, is_finite ? R(1) : NOT_A_NUMBER);
  if (K > 0) put_all(io, 1, &vector, 1);
  return is_finite ? P(DONE) : P(NOT_FINITE);
}

void multiply_tiny(number* c, const number* a, const number* b, int rows, int inner, int columns) {
  const int most = columns > widest_strip ? (columns + 1) / 2 : columns;
  for (int j = 0; j < columns; j += most) {
    prefetcher_.advance();
    with_fixed<1, widest_strip>(std::min(most, columns - j), [&](auto width) {
      multiply_strip<width>(c + j, a, b + j, rows, inner, columns);
    });
  }
}

/// Output: the matrix to the power K, which is positive.
HWY_NOINLINE place run_power(const Io* io, number* a) {
  number *result = a, *next = a + N * N, *spare = next + N * N;
  const auto multiply_by = [&](const number* factor) {
    multiply_tiny(next, result, factor, N, N, N);
    result = next;
    std::swap(next, spare);
  };
  fetch_all(io, a, N, N);
  for (auto bit = std::bit_floor(static_cast<unsigned>(K)) / 2; bit > 0; bit /= 2) {
    multiply_by(result);
    if ((K & bit) != 0) multiply_by(a);
  }
  put_all(io, 0, result, N * N);
  return P(DONE);
}

/// Output: the Norm that FLAG is. The matrix need not be tiny.
HWY_NOINLINE place run_norm(const Io* io, number* a) const {
  fetch_all(io, a, M, N);
  put_one(io, 0, norm_of(a, M, N, static_cast<Norm>(FLAG)));
  return P(DONE);
}

/// Output: the condition number in the Norm that FLAG is.
HWY_NOINLINE place run_condition(const Io* io, number* a) {
  number* const inverse = a + N * N;
  fetch_all(io, a, N, N);
  const real largest = largest_of(a, N * N);
  const place status = status_of(largest);
  scale_all(a, N * N, 1, -exponent_of(largest), status);
  real product = norm_of(a, N, N, static_cast<Norm>(FLAG));
  solve_into(io, a, inverse, N, true);
  product *= norm_of(inverse, N, N, static_cast<Norm>(FLAG));
  put_one(io, 0, status != P(DONE) ? NOT_A_NUMBER : product >= R(0) ? product : INFINITE);
  return status;
}

/// For M >= N. The second operand is the tolerance. Outputs: the rank; the greatest and the least
/// singular value, at some scale; unless K is 0 the pseudo-inverse, or with FLAG its transpose.
HWY_NOINLINE place run_truncated_svd(const Io* io, number* a, real* d) {
  constexpr int most = greatest_tiny_order * greatest_tiny_order;
  number left[most], right[most], inverse[most];
  // run_svd leaves what is needed in the workspace, and lifted, so its outputs are thrown away.
  Io discarding = *io;
  EACH_LANE(lane) discarding.members[lane] = 0;
  for (void*& output : discarding.outputs) output = inverse;
  const place status = run_svd(&discarding, a, d);
  real extremes[2] = {R(0), INFINITE};
  LOOP(k, 0, N) {
    extremes[0] = larger(extremes[0], absolute(d[k]));
    extremes[1] = smaller(extremes[1], absolute(d[k]));
  }
  const real bound = extremes[0] * real_part(fetch(io, 1, 0, 0));
  const auto is_kept = [&](int k) { return absolute(d[k]) > bound && d[k] != R(0); };
  place rank = P(0);
  LOOP(k, 0, N) rank += is_kept(k) ? P(1) : P(0);
  put_integer(io, 0, 1, 0, status == P(DONE) ? rank : P(-1));
  put_parts(io, 1, extremes, 2);
  if (K == 0) return status;

  // The matrix is U S W^T, so the result is conj(W) S^-1 U^H.
  const number* const w = &AT(a, 0, N) + 2 * N;
  LOOP(k, 0, N) {
    const real weight = is_kept(k) ? power_of_two(P(LIFT)) / d[k] : R(0);
    LOOP(j, 0, N) {
      (FLAG ? right[k * N + j] : left[j * N + k]) = weighted(conjugate(AT(w, j, k)), weight);
    }
    LOOP(i, 0, M)(FLAG ? left[i * N + k] : right[k * M + i]) = conjugate(AT(a, i, k));
  }
  multiply_tiny(inverse, left, right, FLAG ? M : N, N, FLAG ? N : M);
  fetch_all(io, left, M, N);
  scale_all(inverse, M * N, 1, -exponent_of(largest_of(left, M * N)), status);
  put_all(io, 2, inverse, M * N);
  return status;
}
