// Norms of matrices that are stored by rows. They are NaN for a matrix that has a NaN.

WL_INLINE mask is_out_of_range(real squares) {
  return squares < LEAST_SQUARES || squares == INFINITE;
}

/// What to multiply numbers by, so that their squares and sums of those are in range.
WL_INLINE real factor_for(real squares) {
  const place shift = P(IS_DOUBLE ? 600 : 88);
  return power_of_two(squares < LEAST_SQUARES ? shift : squares == INFINITE ? -shift : P(0));
}

WL_INLINE real sum_of_squares(const real* x, int size, real factor) {
  // Short runs keep both the rounding errors and the chain of dependent sums short.
  constexpr int run = 8;
  real sum = R(0);
  int i = 0;
  for (; i + run <= size; i += run) {
    real of_run = R(0);
    UNROLLED for (int j = 0; j < run; ++j) {
      of_run = mul_add(x[i + j] * factor, x[i + j] * factor, of_run);
    }
    sum += of_run;
  }
  for (; i < size; ++i) sum = mul_add(x[i] * factor, x[i] * factor, sum);
  return sum;
}

HWY_NOINLINE real rescaled_length(const real* x, int size, const real& squares) {
  const real factor = factor_for(squares);
  return square_root(sum_of_squares(x, size, factor)) / factor;
}

WL_INLINE real length_of(const real* x, int size) {
  const real squares = sum_of_squares(x, size, R(1));
  return MAYBE(is_out_of_range(squares)) ? rescaled_length(x, size, squares) : square_root(squares);
}

WL_INLINE real modulus_of(number x) {
  if (!IS_COMPLEX) return magnitude(x);
  const real squares = plus_square(R(0), x);
  if (HWY_LIKELY(!MAYBE(is_out_of_range(squares)))) return square_root(squares);
  const real factor = factor_for(squares);
  return square_root(plus_square(R(0), weighted(x, factor))) / factor;
}

/// Any norm but Frobenius's, of the elements at(offset).
template <class At>
WL_INLINE real extreme_sum(const At& at, int rows, int columns, Index row_step, Index column_step,
                           Norm norm) {
  const bool by_rows = norm == Norm::greatest_row || norm == Norm::least_row;
  const bool is_least = norm == Norm::least_column || norm == Norm::least_row;
  const Index along = by_rows ? column_step : row_step, across = by_rows ? row_step : column_step;
  real extreme = is_least ? INFINITE : R(0), total = R(0);
  LOOP(line, 0, by_rows ? rows : columns) {
    real sum = R(0);
    LOOP(i, 0, by_rows ? columns : rows) sum += modulus_of(at(line * across + i * along));
    extreme = is_least ? smaller(extreme, sum) : larger(extreme, sum);
    total += sum;
  }
  return total >= R(0) ? extreme : NOT_A_NUMBER;
}

HWY_NOINLINE real norm_of(number* a, int rows, int columns, Norm norm) {
  if (norm == Norm::frobenius) return length_of(parts_of(a), rows * columns * parts);
  const auto at = [&](Index offset) __attribute__((always_inline)) { return a[offset]; };
  return extreme_sum(at, rows, columns, columns, 1, norm);
}
