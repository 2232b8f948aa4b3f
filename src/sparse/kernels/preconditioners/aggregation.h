// The set-up of smoothed aggregation (Vanek, Mandel and Brezina, 1996). Aggregates grow around
// roots, no two of which are within two strong connections (Bell, Dalton and Olson, 2012).

// A row's key while the roots are chosen; an undecided one has its priority.
#define IS_ROOT 0xffffffffu
#define IS_NO_ROOT 0u

// The error that relaxation leaves is locally a multiple of a positive vector, the `shape`. That is
// constant, and then has a stride of 0, unless the matrix has been scaled on both sides. Then these
// `roots` of the diagonal may undo the scaling.
WL_INLINE void find_roots_of_diagonal(wl_i64 row, IN(wl_i64) starts, IN(wl_i32) columns,
                                      IN(number) values, OUT(real) roots) {
  const wl_i64 entry = find_entry(columns, starts[row], starts[row + 1], row);
  roots[row] =
      entry < 0 || is_zero(values[entry]) ? (real)1 : (real)1 / sqrt(modulus(values[entry]));
}

// The vote is positive if a row annihilates the roots twice as well as it does a constant.
WL_INLINE void vote_on_shape(wl_i64 row, IN(wl_i64) starts, IN(wl_i32) columns, IN(number) values,
                             IN(real) roots, OUT(real) votes) {
  number of_ones = zero_number(), of_roots = zero_number();
  for (wl_i64 entry = starts[row]; entry < starts[row + 1]; ++entry) {
    of_ones = plus(of_ones, values[entry]);
    of_roots = plus(of_roots, scaled(values[entry], roots[columns[entry]]));
  }
  votes[row] = fmin(magnitude(of_ones) * roots[row] * roots[row], (real)1) -
               (real)2 * fmin(magnitude(of_roots) * roots[row], (real)1);
}

// `inverse` is 1 / a_ii, made smaller where the rest of the row outweighs a_ii, so that the
// eigenvalues of D^-1 A are at most 2. `weight` is 1 / sqrt|a_ii|; or 0 where the diagonal is so
// dominant that relaxation alone solves the row, which then stays out of the coarse levels.
WL_INLINE void measure_rows(wl_i64 row, IN(wl_i64) starts, IN(wl_i32) columns, IN(number) values,
                            IN(real) shape, wl_i64 stride, OUT(number) inverse, OUT(real) weight) {
  number diagonal = zero_number();
  real rest = (real)0;
  for (wl_i64 entry = starts[row]; entry < starts[row + 1]; ++entry) {
    if (columns[entry] == row) {
      diagonal = values[entry];
    } else {
      rest += modulus(values[entry]) * shape[columns[entry] * stride];
    }
  }
  rest /= shape[row * stride];
  const real size = modulus(diagonal), bound = fmax(size, (real)0.5f * size + (real)0.5f * rest);
  inverse[row] = inverse_or_one(size > (real)0 ? scaled(diagonal, bound / size) : from_real(bound));
  weight[row] = size > (real)0 && rest > (real)0.2f * size ? (real)1 / sqrt(size) : (real)0;
}

// How hard an entry pulls x_i toward x_j: -a_ij / (a_ii sqrt|a_jj|). It is negative if it pushes.
WL_INLINE real pull_of(number entry, number inverse, real weight) {
  return -real_part(times(entry, inverse)) * weight;
}

// A connection is strong if its pull reaches `threshold` times the row's largest.
WL_INLINE void mark_strong(wl_i64 row, IN(wl_i64) starts, IN(wl_i32) columns, IN(number) values,
                           IN(number) inverse, IN(real) weight, real threshold, OUT(wl_u8) strong,
                           OUT(wl_u32) keys) {
  const number own = inverse[row];
  real largest = (real)0;
  for (wl_i64 entry = starts[row]; entry < starts[row + 1] && weight[row] > (real)0; ++entry) {
    const real pull = pull_of(values[entry], own, weight[columns[entry]]);
    largest = pull > largest ? pull : largest;
  }
  for (wl_i64 entry = starts[row]; entry < starts[row + 1]; ++entry) {
    strong[entry] = largest > (real)0 &&
                    pull_of(values[entry], own, weight[columns[entry]]) >= threshold * largest;
  }
  keys[row] = largest > (real)0 ? priority_of(row) : IS_NO_ROOT;
}

WL_INLINE wl_u32 highest_around(wl_i64 row, IN(wl_i64) starts, IN(wl_i32) columns, IN(wl_u8) strong,
                                IN(wl_u32) keys) {
  wl_u32 highest = keys[row];
  for (wl_i64 entry = starts[row]; entry < starts[row + 1]; ++entry) {
    const wl_u32 other = keys[columns[entry]] * strong[entry];
    highest = other > highest ? other : highest;
  }
  return highest;
}

// `nearby` starts as zeros.
WL_INLINE void spread_keys(wl_i64 row, IN(wl_i64) starts, IN(wl_i32) columns, IN(wl_u8) strong,
                           IN(wl_u32) keys, OUT(wl_u32) nearby) {
  if (nearby[row] != IS_ROOT) nearby[row] = highest_around(row, starts, columns, strong, keys);
}

WL_INLINE void choose_roots(wl_i64 row, IN(wl_i64) starts, IN(wl_i32) columns, IN(wl_u8) strong,
                            IN(wl_u32) nearby, OUT(wl_u32) keys) {
  const wl_u32 key = keys[row];
  if (key == IS_ROOT || key == IS_NO_ROOT) return;
  const wl_u32 highest = highest_around(row, starts, columns, strong, nearby);
  keys[row] = highest == key ? IS_ROOT : highest == IS_ROOT ? IS_NO_ROOT : key;
}

// A row without an aggregate (-1) joins the one that it is connected to most strongly.
WL_INLINE void join_aggregates(wl_i64 row, IN(wl_i64) starts, IN(wl_i32) columns, IN(number) values,
                               IN(wl_u8) strong, IN(wl_i32) before, OUT(wl_i32) after) {
  wl_i32 chosen = before[row];
  real strongest = (real)-1;
  for (wl_i64 entry = starts[row]; entry < starts[row + 1] && before[row] < 0; ++entry) {
    if (!strong[entry] || before[columns[entry]] < 0 || magnitude(values[entry]) <= strongest)
      continue;
    strongest = magnitude(values[entry]);
    chosen = before[columns[entry]];
  }
  after[row] = chosen;
}

// A row of P = (I - damping D^-1 F) P0, where P0 has the shape in each row's aggregate, and F is A
// with its weak connections added to the diagonal. A row of A that is longer than `longest` is not
// smoothed. Without `fills`, it only counts the row's entries.
WL_INLINE void smooth_prolongator(wl_i64 row, IN(wl_i64) starts, IN(wl_i32) columns,
                                  IN(number) values, IN(wl_u8) strong, IN(wl_i32) aggregates,
                                  IN(real) shape, wl_i64 stride, IN(number) inverse, real damping,
                                  wl_i64 longest, wl_i64 fills, OUT(wl_i64) p_starts,
                                  OUT(wl_i32) p_columns, OUT(number) p_values) {
  const wl_i64 begin = starts[row], length = starts[row + 1] - begin;
  const wl_i64 end = length > longest ? begin : begin + length;
  const wl_i32 own = aggregates[row];
  wl_i64 at = fills ? p_starts[row] : 0;
  // Each turn finds the least aggregate after the last one, and its sum.
  for (wl_i32 last = -1; own >= 0; ++at) {
    wl_i32 next = own > last ? own : 0x7fffffff;
    number sum = zero_number();
    for (wl_i64 entry = begin; entry < end; ++entry) {
      const wl_i32 theirs = aggregates[columns[entry]];
      const wl_i32 aggregate = strong[entry] || theirs < 0 ? theirs : own;
      if (aggregate <= last || aggregate > next) continue;
      if (fills) {
        sum = plus(aggregate == next ? sum : zero_number(),
                   scaled(values[entry], shape[columns[entry] * stride]));
      }
      next = aggregate;
    }
    if (next == 0x7fffffff) break;
    last = next;
    if (!fills) continue;
    p_columns[at] = next;
    p_values[at] = multiply_subtract(scaled(inverse[row], damping), sum,
                                     from_real(next == own ? shape[row * stride] : (real)0));
  }
  if (!fills) p_starts[row] = at;
}

// One step of Gauss-Jordan inversion without pivoting, on a dense matrix of order n. A pivot that
// is under `noise` times the matrix's own diagonal is replaced by that. This grounds one unknown of
// a singular matrix, and keeps the inverse definite.
WL_INLINE void eliminate(wl_i64 at, wl_i64 n, wl_i64 k, real noise, IN(number) original,
                         IN(number) before, OUT(number) after) {
  const int i = (int)at / (int)n, j = (int)at - i * (int)n;
  const number found = before[k * n + k], diagonal = original[k * n + k];
  const number inverse =
      inverse_or_one(magnitude(found) > noise * magnitude(diagonal) ? found : diagonal);
  const number of_row = j == k ? inverse : times(inverse, before[k * n + j]);
  after[at] =
      i == k ? of_row
             : multiply_subtract(before[i * n + k], of_row, j == k ? zero_number() : before[at]);
}
