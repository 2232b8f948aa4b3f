// Passes over a matrix with its values.

WL_INLINE void pick_diagonal(wl_i64 i, IN(wl_i64) starts, IN(wl_i32) columns, IN(number) values,
                             wl_i64 first_row, wl_i64 first_column, OUT(number) diagonal) {
  const wl_i64 row = first_row + i;
  const wl_i64 entry = find_entry(columns, starts[row], starts[row + 1], first_column + i);
  diagonal[i] = entry < 0 ? zero_number() : values[entry];
}

// `dense` starts as zeros.
WL_INLINE void spread_entries(wl_i64 entry, IN(wl_i32) rows, IN(wl_i32) columns, IN(number) values,
                              wl_i64 width, OUT(number) dense) {
  dense[rows[entry] * width + columns[entry]] = values[entry];
}

// One term a_ik b_kj of a product of matrices, under the key (i - first_row) * width + j. The terms
// of A's entry e are numbered from term_starts[e] on.
WL_INLINE void expand_terms(wl_i64 i, wl_i64 first_term, wl_i64 first_entry, wl_i64 end_entry,
                            wl_i64 first_row, wl_i64 width, IN(wl_i64) term_starts,
                            IN(wl_i32) a_rows, IN(wl_i32) a_columns, IN(number) a_values,
                            IN(wl_i64) b_starts, IN(wl_i32) b_columns, IN(number) b_values,
                            OUT(wl_i64) keys, OUT(number) terms) {
  const wl_i64 left = last_at_most(term_starts, first_entry, end_entry, first_term + i);
  const wl_i64 right = b_starts[a_columns[left]] + first_term + i - term_starts[left];
  const wl_i64 key = (a_rows[left] - first_row) * width + b_columns[right];
  terms[i] = times(a_values[left], b_values[right]);
  keys[i] = key;
}

// high + low += a b, with the rounding errors of the product and of the sum kept in `low`.
WL_INLINE void add_exactly(real* high, real* low, real a, real b) {
  const real product = exact_fma(a, b, (real)0), sum = *high + product, added = sum - *high;
  *low += exact_fma(a, b, -product) + ((*high - (sum - added)) + (product - added));
  *high = sum;
}

// A row of b - A x as if in twice the precision (Ogita, Rump and Oishi, 2005, Dot2).
WL_INLINE void exact_residual(wl_i64 row, IN(wl_i64) starts, IN(wl_i32) columns, IN(number) values,
                              IN(number) x, IN(number) b, OUT(number) r) {
  real re = real_part(b[row]), im = imaginary_part(b[row]), re_low = (real)0, im_low = (real)0;
  for (wl_i64 entry = starts[row]; entry < starts[row + 1]; ++entry) {
    const number a = negated(values[entry]), factor = x[columns[entry]];
    add_exactly(&re, &re_low, real_part(a), real_part(factor));
#if IS_COMPLEX
    add_exactly(&re, &re_low, -a.y, factor.y);
    add_exactly(&im, &im_low, a.x, factor.y);
    add_exactly(&im, &im_low, a.y, factor.x);
#endif
  }
  r[row] = make_number(re + re_low, im + im_low);
}

// The power of two that brings a row's size to between 1 and 2.
WL_INLINE void find_row_scales(wl_i64 row, IN(real) sizes, OUT(real) scales) {
  scales[row] = power_of_two(-exponent_of(sizes[row]));
}
