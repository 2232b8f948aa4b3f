// The CPU's matrix placement, with the contracts of kernels/placements/memory.h. An iterative
// method works on a scaled copy, which follows the vectors in scratch: TILE_COLUMNS whole diagonals
// or, if there are none, the entries.

struct Operator {
  Vector inverse_diagonal;
  number* values;
  Index size;
};

// Sums term(i, sum) over [0, count) in a fixed number of chains, which the compiler puts in SIMD.
template <class Sum, class Term>
static Sum chained_sum(Index count, const Term& term) {
  constexpr int chains = 64 / sizeof(Sum);
  Sum sums[chains] = {}, total = {};
  Index i = 0;
  if (count >= chains) {
    for (; i + chains <= count; i += chains) {
      WARPLOOM_UNROLL for (int j = 0; j < chains; ++j) sums[j] = term(i + j, sums[j]);
    }
    WARPLOOM_UNROLL for (int j = 0; j < chains; ++j) {
      if constexpr (std::is_same_v<Sum, real>) {
        total += sums[j];
      } else {
        total = plus(total, sums[j]);
      }
    }
  }
  for (; i < count; ++i) total = term(i, total);
  return total;
}

KERNEL_LOOP static real magnitude_sum(const number* x, Index count) {
  return chained_sum<real>(count, [=](Index i, real sum) { return sum + magnitude(x[i]); });
}

real own_magnitude(Vector x) { return magnitude_sum(x, N); }

KERNEL_LOOP real own_square(Vector x) {
  return chained_sum<real>(N, [=](Index i, real sum) { return add_square(x[i], sum); });
}

KERNEL_LOOP number own_dot(Vector x, Vector y) {
  return chained_sum<number>(
      N, [=](Index i, number sum) { return multiply_add(conjugated(x[i]), y[i], sum); });
}

// One row of A x or |A| |x|, where `values` holds the entries in order.
template <bool magnitudes>
KERNEL_LOOP number row_product(const Team* team, const number* values, int row, Vector x) {
  const int first = row_start(team, row), count = row_start(team, row + 1) - first;
  const int* columns = team->tables + COLUMNS_AT + first;
  values += first;
  if (columns[count - 1] - columns[0] == count - 1) {
    x += columns[0];
    return chained_sum<number>(
        count, [=](Index i, number sum) { return add_term(values[i], x[i], sum, magnitudes); });
  }
  number sum = zero_number();
  for (int i = 0; i < count; ++i) sum = add_term(values[i], x[columns[i]], sum, magnitudes);
  return sum;
}

KERNEL_LOOP void multiply_stored(Team* team, Vector y, Vector sizes, Vector row_sizes,
                                 bool with_sizes, Vector x) {
  for (int row = 0; row < N; ++row) {
    if (IN_ORDER && !IMPLIED && !with_sizes) {
      y[row] = row_product<false>(team, team->values, row, x);
      continue;
    }
    number sum = zero_number();
    real size = 0, row_size = 0;
    const real scale = row_scale(team, row);
    for (int entry = row_start(team, row); entry < row_start(team, row + 1); ++entry) {
      const number value = scaled(entry_value(team, entry), scale);
      const number operand = x[column_in_row(team, row, entry)];
      sum = multiply_add(value, operand, sum);
      size = fma(magnitude(value), magnitude(operand), size);
      row_size += magnitude(value);
    }
    y[row] = sum;
    if (with_sizes) row_sizes[row] = from_real(row_size);
    if (with_sizes) sizes[row] = from_real(size);
  }
}

real load_operator(Team* team, Operator* a) {
  a->inverse_diagonal = team->scratch + (VECTORS - 1) * VECTOR_SIZE;
  a->values = team->scratch + VECTORS * VECTOR_SIZE;
  a->size = TILE_COLUMNS > 0 ? Index{TILE_COLUMNS} * N : ENTRIES;
  for (int i = 0; i < a->size; ++i) {
    a->values[i] =
        TILE_COLUMNS > 0 ? stored_value(team, team->tables[TILE_AT + i]) : entry_value(team, i);
  }
  return magnitude_sum(a->values, a->size);
}

KERNEL_LOOP void scale_operator(Team* team, Operator* a) {
  number* values = a->values;
  if (!SCALES_ROWS) {
    const real scale = team->scale;
    VECTORIZE for (Index i = 0; i < a->size; ++i) values[i] = scaled(values[i], scale);
    return;
  }
  const number* scales = team->scratch + ROW_SCALES_AT;
  for (int d = 0; d < TILE_COLUMNS; ++d, values += N) {
    EACH(i) values[i] = scaled(values[i], real_part(scales[i]));
  }
  for (int entry = 0; TILE_COLUMNS == 0 && entry < ENTRIES; ++entry) {
    values[entry] = scaled(values[entry], real_part(scales[row_of(team, entry)]));
  }
}

template <bool magnitudes>
KERNEL_LOOP void multiply_copy(Team* team, Operator* a, Vector y, Vector x) {
  if (TILE_COLUMNS == 0) {
    for (int row = 0; row < N; ++row) y[row] = row_product<magnitudes>(team, a->values, row, x);
    return;
  }
  EACH(i) y[i] = zero_number();
  for (int d = 0; d < TILE_COLUMNS; ++d) {
    const Index distance = team->tables[TILE_COLUMNS_AT + d], end = N - max<Index>(distance, 0);
    const number* diagonal = a->values + Index{d} * N;
    VECTORIZE for (Index i = max<Index>(-distance, 0); i < end; ++i) {
      y[i] = add_term(diagonal[i], x[i + distance], y[i], magnitudes);
    }
  }
}

void multiply(Team* team, Operator* a, Vector y, Vector x, bool magnitudes) {
  return magnitudes ? multiply_copy<true>(team, a, y, x) : multiply_copy<false>(team, a, y, x);
}
