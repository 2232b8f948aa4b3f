// Incomplete factors L U on the pattern of a matrix that is renumbered by colours. An item is a run
// of rows, from runs[first + i] on. L has a unit diagonal, and U's is stored as its inverse.

// Subtracts `factor` times the entries from `from` up to `from_end` from those with the same
// columns from `to` up to `to_end`. It walks the shorter range, and searches the other.
WL_INLINE void subtract_matching(IN(wl_i32) columns, OUT(number) factors, number factor,
                                 wl_i64 from, wl_i64 from_end, wl_i64 to, wl_i64 to_end) {
  const bool walks_source = from_end - from < to_end - to;
  for (wl_i64 at = walks_source ? from : to; at < (walks_source ? from_end : to_end); ++at) {
    const wl_i64 source = walks_source ? at : find_entry(columns, from, from_end, columns[at]);
    const wl_i64 target = walks_source ? find_entry(columns, to, to_end, columns[at]) : at;
    if (source >= 0 && target >= 0)
      factors[target] = multiply_subtract(factor, factors[source], factors[target]);
  }
}

// For a Hermitian matrix U is D L^H, so with `is_cholesky` this is IC(0). A pivot that loses its
// sign is then replaced by the matrix's diagonal, which keeps the preconditioner definite.
WL_INLINE void factor_runs(wl_i64 i, wl_i64 first, IN(wl_i64) runs, IN(wl_i64) starts,
                           IN(wl_i32) columns, wl_i64 is_cholesky, OUT(wl_i64) diagonals,
                           OUT(number) factors) {
  for (wl_i64 row = runs[first + i]; row < runs[first + i + 1]; ++row) {
    const wl_i64 end = starts[row + 1], diagonal = find_entry(columns, starts[row], end, row);
    const number given = factors[diagonal];
    for (wl_i64 entry = starts[row]; entry < diagonal; ++entry) {
      const wl_i64 k = columns[entry];
      const number factor = times(factors[entry], factors[diagonals[k]]);
      factors[entry] = factor;
      subtract_matching(columns, factors, factor, diagonals[k] + 1, starts[k + 1], entry + 1, end);
    }
    number pivot = factors[diagonal];
    if (is_cholesky) {
      const bool is_sound = real_part(pivot) / real_part(given) > (real)16 * epsilon();
      pivot = from_real(real_part(is_sound ? pivot : given));
    } else if (magnitude(pivot) <= (real)16 * epsilon() * magnitude(given)) {
      pivot = given;
    }
    factors[diagonal] = inverse_or_one(pivot);
    diagonals[row] = diagonal;
  }
}

// y = L^-1 r, where row k of the factors is row order[k] of r and z.
WL_INLINE void solve_lower(Item* item, wl_i64 first, IN(wl_i64) runs, IN(wl_i64) starts,
                           IN(wl_i64) diagonals, IN(wl_i32) columns, IN(number) factors,
                           IN(wl_i64) order, IN(number) r, OUT(number) y) {
  for (wl_i64 row = runs[first + item->i]; row < runs[first + item->i + 1]; ++row) {
    number sum = r[order[row]];
    for (wl_i64 entry = starts[row]; entry < diagonals[row]; ++entry)
      sum = multiply_subtract(factors[entry], y[columns[entry]], sum);
    y[row] = sum;
  }
}

// z = y = U^-1 y
WL_INLINE void solve_upper(Item* item, wl_i64 first, IN(wl_i64) runs, IN(wl_i64) starts,
                           IN(wl_i64) diagonals, IN(wl_i32) columns, IN(number) factors,
                           IN(wl_i64) order, OUT(number) y, OUT(number) z) {
  for (wl_i64 row = runs[first + item->i + 1] - 1; row >= runs[first + item->i]; --row) {
    number sum = y[row];
    for (wl_i64 entry = starts[row + 1] - 1; entry > diagonals[row]; --entry)
      sum = multiply_subtract(factors[entry], y[columns[entry]], sum);
    sum = times(sum, factors[diagonals[row]]);
    y[row] = sum;
    z[order[row]] = sum;
  }
}
