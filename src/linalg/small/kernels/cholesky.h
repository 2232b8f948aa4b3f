// Cholesky's factorisation, PANEL columns at a time, each from the dot products of the rows before
// it. The lower triangle is packed by rows, so that twice as many matrices fit on the chip.

#define PANEL LEAST(BATCH, 4)
// NOLINTBEGIN(bugprone-macro-parentheses): arguments that name variables
#define IN_PANEL(c, end) UNROLLED for (int c = 0; c < (end); ++c)
// NOLINTEND(bugprone-macro-parentheses)

// The rows of the last panel that lie beyond the matrix repeat its last row.
WL_INLINE int panel_row(int first, int c) { return c == 0 ? first : LEAST(first + c, N - 1); }

WL_INLINE void subtract_earlier_columns(MATRIX number* a, int first) {
  EACH(i, first, N) {
    number sums[PANEL];
    IN_PANEL(c, PANEL) sums[c] = ZERO;
    PLAIN for (int k = 0; k < first; k += PANEL) {
      IN_PANEL(u, PANEL) IN_PANEL(c, PANEL) {
        sums[c] = plus_product(sums[c], PACKED_AT(a, i, k + u),
                               conjugate(PACKED_AT(a, panel_row(first, c), k + u)));
      }
    }
    IN_PANEL(c, PANEL) {
      if (first + c <= i) PACKED_AT(a, i, first + c) = minus(PACKED_AT(a, i, first + c), sums[c]);
    }
  }
  SYNC();
}

// With warps, root_of takes no subnormal number.
WL_INLINE real root_of_pivot(real pivot, real* inverse) {
  if (!HAS_WARPS) return root_of(pivot, inverse);
  const real lift = pivot < LEAST_SQUARES ? R(0x1p32f) : R(1);
  const real root = root_of(pivot * lift * lift, inverse);
  *inverse *= lift;
  return root * (pivot < LEAST_SQUARES ? R(0x1p-32f) : R(1));
}

// Every thread factors the panel's top, and then solves for its own rows. It returns whether a
// pivot was not positive.
WL_INLINE mask factor_panel(MATRIX number* a, int first) {
  number top[PANEL][PANEL];
  real roots[PANEL], inverses[PANEL];
  mask has_failed = NEVER;
  IN_PANEL(r, PANEL) IN_PANEL(c, PANEL) {
    if (c > r) continue;
    number x = PACKED_AT(a, panel_row(first, r), panel_row(first, c));
    IN_PANEL(k, PANEL) x = k < c ? minus_product(x, top[r][k], conjugate(top[c][k])) : x;
    if (c < r) {
      top[r][c] = weighted(x, inverses[c]);
    } else {
      roots[c] = root_of_pivot(real_part(x), inverses + c);
      if (first + c < N) has_failed = has_failed || !(real_part(x) > R(0));
    }
  }
  SYNC();
  EACH(i, first, N) {
    number row[PANEL];
    IN_PANEL(c, PANEL) row[c] = PACKED_AT(a, i, LEAST(first + c, i));
    IN_PANEL(c, PANEL) {
      IN_PANEL(k, PANEL)
      row[c] = k < c ? minus_product(row[c], row[k], conjugate(top[c][k])) : row[c];
      row[c] = first + c == i ? from_real(roots[c]) : weighted(row[c], inverses[c]);
      if (first + c <= i) PACKED_AT(a, i, first + c) = row[c];
    }
  }
  SYNC();
  return has_failed;
}

// Output: L.
WL_INLINE place run_cholesky(const Io* io, MATRIX number* a, VECTOR real* vectors) {
  const real largest = load(io, 0, a, N, N, N, PACKED);
  const place e = mild_exponent(largest);
  place status = status_of(largest);
  rescale(a, N * (N + 1) / 2, 1, e, status);
  PLAIN for (int first = 0; first < N; first += PANEL) {
    subtract_earlier_columns(a, first);
    status = failing(status, factor_panel(a, first), INDEFINITE);
  }
  const real factor = scale_of(-e / P(2), status).first;
  ELEMENTS(i, j, N, N) {
    put(io, 0, N * N, i * N + j, weighted(j <= i ? PACKED_AT(a, i, j) : ZERO, factor));
  }
  return status;
}
