// The second half of the general eigenproblem, in complex numbers: from T and Z of schur.h to the
// values and the vectors. With FLAG the matrix was real, so that they are real or conjugate pairs.

WL_INLINE number complex_root(number z) {
  const real unit = unit_for(largest_part(z));
  const real modulus = square_root(plus_square(R(0), weighted(z, unit))) / unit;
  const real major = square_root((modulus + absolute(z.x)) * R(0.5f));
  const real minor = major > R(0) ? absolute(z.y) / (major + major) : R(0);
  const real y = z.x < R(0) ? major : minor;
  return make_number(z.x < R(0) ? minor : major, z.y < R(0) ? -y : y);
}

// (x, y) = (x c + y s, y conj(c) - x conj(s)) on the lines [from, to).
WL_INLINE void rotate_pair(MATRIX number* x, MATRIX number* y, int across, int from, int to,
                           number c, number s) {
  EACH(j, from, to) {
    const number p = x[j * across], q = y[j * across];
    x[j * across] = plus_product(times(p, c), q, s);
    y[j * across] = minus_product(times(q, conjugate(c)), p, conjugate(s));
  }
}

// Makes each 2 by 2 block triangular, by the rotation whose first column is a vector of it.
WL_INLINE void split_blocks(MATRIX number* t, MATRIX number* z) {
  LOOP(k, 0, N - 1) {
    const number a = AT(t, k, k), d = AT(t, k + 1, k + 1), below = AT(t, k + 1, k);
    const mask is_block = magnitude(below) > R(0);
    if (!ANY(is_block)) continue;
    const number half_gap = weighted(minus(a, d), R(0.5f)), product = times(AT(t, k, k + 1), below);
    number root = complex_root(plus_product(product, half_gap, half_gap));
    root = pick(times(conjugate(half_gap), root).x < R(0), negated(root), root);
    const number offset = plus(half_gap, root), first = plus(d, offset);
    number second = pick(magnitude(offset) > R(0), minus(d, quotient(product, offset)), d);
    if (FLAG) second = pick(root.y != R(0), conjugate(first), second);
    const real inverse = R(1) / square_root(plus_square(plus_square(R(0), offset), below));
    const number c = pick(is_block, weighted(offset, inverse), ONE);
    const number s = pick(is_block, weighted(below, inverse), ZERO);
    SYNC();
    if (K > 0) rotate_pair(&AT(t, k, 0), &AT(t, k + 1, 0), LD, k, N, conjugate(c), conjugate(s));
    SYNC();
    if (K > 0) rotate_pair(&AT(t, 0, k), &AT(t, 0, k + 1), 1, 0, k + 2, c, s);
    if (K > 0) rotate_pair(&AT(z, 0, k), &AT(z, 0, k + 1), 1, 0, N, c, s);
    SYNC();
    if (IS_LEADER) {
      AT(t, k, k) = pick(is_block, first, a);
      AT(t, k + 1, k + 1) = pick(is_block, second, d);
    }
    SYNC();
  }
  SYNC();
}

// The vector of a triangular matrix for its value j, with no element much above 1.
WL_INLINE void substitute_for_vector(MATRIX number* x, const MATRIX number* t, int j) {
  const number value = AT(t, j, j);
  const real least = larger(EPSILON * magnitude(value), FLOOR);
  LOOP(i, 0, j) x[i] = negated(AT(t, i, j));
  x[j] = ONE;
  LOOP_DOWN(k, 0, j) {
    number gap = minus(AT(t, k, k), value);
    gap = pick(magnitude(gap) < least, from_real(least), gap);
    const mask grows = magnitude(x[k]) > R(16) * magnitude(gap);
    if (MAYBE(grows)) {
      const real factor = grows ? magnitude(gap) / magnitude(x[k]) : R(1);
      LOOP(i, 0, j + 1) x[i] = weighted(x[i], factor);
    }
    const number solved = quotient(x[k], gap);
    x[k] = solved;
    LOOP(i, 0, k) x[i] = minus_product(x[i], AT(t, i, k), solved);
  }
  COUNT_WORK(j * N);
}

// To length 1, with its largest element real and positive.
WL_INLINE void normalize_vector(MATRIX number* v, mask is_real) {
  real largest = R(0), best = R(0), squares = R(0);
  LOOP(i, 0, N) largest = larger(largest, largest_part(v[i]));
  const real unit = unit_for(largest);
  number leading = ONE;
  place where = P(0);
  LOOP(i, 0, N) {
    v[i] = weighted(v[i], unit);
    const real size = plus_square(R(0), v[i]);
    leading = pick(size > best, v[i], leading);
    where = size > best ? P(i) : where;
    best = larger(best, size);
  }
  LOOP(i, 0, N) {
    v[i] = times(v[i], conjugate(leading));
    v[i].y = is_real || where == P(i) ? R(0) : v[i].y;
    squares = plus_square(squares, v[i]);
  }
  const real norm = square_root(squares);
  LOOP(i, 0, N) v[i] = make_number(v[i].x / norm, v[i].y / norm);
}

// Outputs: the values, and the vectors unless K is 0.
WL_INLINE place run_eigenvectors(const Io* io, MATRIX number* t, VECTOR real* is_second) {
  MATRIX number* const values = &AT(t, 0, N);
  MATRIX number* const z = &AT(t, 0, N + 1);
  const place status = status_of(load(io, 0, t, N, N, N, WHOLE));
  if (K > 0) load(io, 1, z, N, N, N, WHOLE);
  split_blocks(t, z);
  if (IS_LEADER) {
    // Of a pair, the value with the positive imaginary part is put first, as in LAPACK.
    mask follows = NEVER;
    LOOP(j, 0, N) {
      values[j] = AT(t, j, j);
      is_second[j] = follows ? R(1) : R(0);
      if (FLAG) follows = !follows && values[j].y != R(0);
    }
  }
  SYNC();
  const Scale scale = scale_of(as_place(fetch(io, 0, N, 0).x), status);
  EACH(j, 0, N) {
    const real height = is_second[j] > R(0) ? -absolute(values[j].y) : absolute(values[j].y);
    put(io, 0, N, j, scaled(make_number(values[j].x, FLAG ? height : values[j].y), &scale));
  }
  if (K == 0) return status;
  MATRIX number* const x = &AT(z, 0, N);
  EACH(j, 0, N) substitute_for_vector(&AT(x, 0, j), t, j);
  SYNC();
  EACH(j, 0, N) {
    LOOP(i, 0, N) AT(t, i, j) = ZERO;
    LOOP(k, 0, j + 1) {
      const number weight = AT(x, k, j);
      LOOP(i, 0, N) AT(t, i, j) = plus_product(AT(t, i, j), AT(z, i, k), weight);
    }
    COUNT_WORK(j * N);
    normalize_vector(&AT(t, 0, j), P(FLAG) != P(0) && values[j].y == R(0));
  }
  SYNC();
  const real factor = scale_of(P(0), status).first;
  ELEMENTS(i, j, N, N) {
    const int before = j > 0 ? j - 1 : 0;
    const mask follows = is_second[j] > R(0);
    number element = pick(follows, AT(t, i, before), AT(t, i, j));
    if (FLAG) {
      const mask is_turned = follows ? values[before].y > R(0) : values[j].y < R(0);
      element = pick(is_turned, conjugate(element), element);
    }
    put(io, 1, N * N, i * N + j, weighted(element, factor));
  }
  return status;
}
