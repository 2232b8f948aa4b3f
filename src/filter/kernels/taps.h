// Combines the taps of ITEMS windows, for every back end. The includer defines:
//   Lane, Value      a number; and that, or on the CPU a vector of them, with C's operators
//   IS_INTEGER       whether Lane is an unsigned integer, as the keys of ordered values are
//   value_of, multiply_add, and for floats truncated and floored
//   Samples, enter_plane(at, plane) and sample_at(at, row, column, item)
//   ROW_LOOP, COLUMN_LOOP, ITEM_LOOP  the pragmas of those loops
//   BY_COLUMNS       whether a plane's taps are taken down its columns
//   SKIPS_BY_BRANCH  whether a tap with a weight of zero is jumped over

// All that decides what the samples come to.
typedef struct {
  int combine, skips_zeros;
  Position planes, rows, columns;
  WL_GLOBAL const Lane* weights;  // row-major
} Taps;

// clang-format off
#define EACH_ITEM ITEM_LOOP for (int i = 0; i < ITEMS; ++i)
#define ROWS_OF_TAPS ROW_LOOP for (Position row = 0; row < taps->rows; ++row)
#define COLUMNS_OF_TAPS COLUMN_LOOP for (Position column = 0; column < taps->columns; ++column)
#if BY_COLUMNS
#define TAPS_OF_PLANE COLUMNS_OF_TAPS ROWS_OF_TAPS
#else
#define TAPS_OF_PLANE ROWS_OF_TAPS COLUMNS_OF_TAPS
#endif

// Replaces each totals[i] with an expression of it, the sample x and its weight w. A GPU still
// loads a tap that it skips, so that its compiler can share the loads of neighbouring windows.
#define FOLD_TAPS(totals, is_weighted, expression)                                         \
  WL_NO_UNROLL for (Position plane = 0; plane < taps->planes; ++plane) {                   \
    enter_plane(at, plane);                                                                \
    TAPS_OF_PLANE {                                                                        \
      const Lane w = (is_weighted) || taps->skips_zeros                                      \
                         ? taps->weights[(plane * taps->rows + row) * taps->columns + column] \
                         : (Lane)1;                                                        \
      const int is_skipped = taps->skips_zeros && w == (Lane)0;                            \
      if (SKIPS_BY_BRANCH && is_skipped) continue;                                         \
      EACH_ITEM {                                                                          \
        const Value x = sample_at(at, row, column, i), next = expression;                  \
        (totals)[i] = is_skipped ? (totals)[i] : next;                                      \
      }                                                                                    \
    }                                                                                      \
  }
// clang-format on

#if IS_INTEGER

#define TOP_BIT ((Lane)1 << (8 * sizeof(Lane) - 1))

WL_INLINE Value lesser(Value x, Value y) { return x < y ? x : y; }
WL_INLINE Value greater(Value x, Value y) { return x < y ? y : x; }

// The bits of a float as an integer of the same order. NaN wins a minimum, and else comes last.
WL_INLINE Value key_of_float(Value bits, int combine) {
  const Lane infinity = sizeof(Lane) == 4 ? (Lane)0x7f800000 : (Lane)((wl_u64)0x7ff << 52);
  const Value key = bits ^ ((value_of(0) - (bits >> (8 * sizeof(Lane) - 1))) | TOP_BIT);
  return (bits & ~TOP_BIT) > infinity ? value_of(combine == WL_MINIMUM ? 0 : ~(Lane)0) : key;
}

WL_INLINE Value float_of_key(Value key) {
  return key ^ (((key >> (8 * sizeof(Lane) - 1)) - (Lane)1) | TOP_BIT);
}

// The key with `rank` others below it, a bit at a time, among keys of `bits` bits.
WL_INLINE void bisect_taps(Value* results, Samples* at, const Taps* taps, Lane rank, int bits) {
  EACH_ITEM results[i] = value_of(0);
  WL_NO_UNROLL for (Lane bit = (Lane)1 << (bits - 1); bit != 0; bit >>= 1) {
    Value below[ITEMS];
    EACH_ITEM below[i] = value_of(0);
    FOLD_TAPS(below, 0, x < (results[i] | bit) ? below[i] + (Lane)1 : below[i])
    EACH_ITEM results[i] = below[i] > rank ? results[i] : results[i] | bit;
  }
}

WL_INLINE int symmetry_of(const Taps* taps) {
  (void)taps;
  return 0;
}

WL_INLINE void combine_taps(Value* results, Samples* at, const Taps* taps, int symmetry) {
  (void)symmetry;
  Value totals[ITEMS];
  EACH_ITEM totals[i] = value_of(taps->combine == WL_MINIMUM ? ~(Lane)0 : 0);
  if (taps->combine == WL_MINIMUM) {
    FOLD_TAPS(totals, 0, lesser(totals[i], x))
  } else if (taps->combine == WL_MAXIMUM) {
    FOLD_TAPS(totals, 0, greater(totals[i], x))
  } else {
    FOLD_TAPS(totals, 1, totals[i] + x * w)
  }
  EACH_ITEM results[i] = totals[i];
}

#undef TOP_BIT

#else

// What an integer dtype with `count` values from `lowest` keeps of x.
WL_INLINE Value wrapped(Value x, Lane lowest, Lane count) {
  const Value whole = truncated(x);
  return whole - floored((whole - lowest) * (1 / count)) * count;
}

// 1 if a paired sum's weights are symmetric about their middle one, -1 if antisymmetric, else 0.
WL_INLINE int symmetry_of(const Taps* taps) {
  if (taps->combine != WL_PAIRED_SUM) return 0;
  WL_GLOBAL const Lane* const weights = taps->weights;
  const Position size = taps->rows * taps->columns;
  const Lane tolerance = (Lane)0x1p-52f;
  int is_even = size % 2 == 1, is_odd = is_even;
  WL_NO_UNROLL for (Position k = 0; k < size / 2; ++k) {
    is_even &= fabs(weights[k] - weights[size - 1 - k]) <= tolerance;
    is_odd &= fabs(weights[k] + weights[size - 1 - k]) <= tolerance;
  }
  return is_even ? 1 : -is_odd;
}

// A sum along one axis in SciPy's order, on which the truncation to an integer depends: the middle
// tap and then the pairs from the outside in, or without a symmetry the last and then the others.
WL_INLINE void sum_line(Value* totals, Samples* at, const Taps* taps, int symmetry) {
  const Position size = taps->rows * taps->columns, first = symmetry ? size / 2 : size - 1;
  const Position down = taps->rows > 1, across = 1 - down;
  enter_plane(at, 0);
  EACH_ITEM totals[i] = sample_at(at, first * down, first * across, i) * taps->weights[first];
  if (symmetry == 0) {
    WL_NO_UNROLL for (Position k = 0; k < size - 1; ++k) {
      EACH_ITEM totals[i] = totals[i] + sample_at(at, k * down, k * across, i) * taps->weights[k];
    }
    return;
  }
  ROW_LOOP for (Position k = 0; k < size / 2; ++k) {
    const Position mirror = size - 1 - k;
    EACH_ITEM {
      const Value pair =
          multiply_add(sample_at(at, mirror * down, mirror * across, i), value_of((Lane)symmetry),
                       sample_at(at, k * down, k * across, i));
      totals[i] = totals[i] + pair * taps->weights[k];
    }
  }
}

WL_INLINE void combine_taps(Value* results, Samples* at, const Taps* taps, int symmetry) {
  Value totals[ITEMS];
  EACH_ITEM totals[i] = value_of(0);
  if (taps->combine == WL_SUM) {
    FOLD_TAPS(totals, 1, multiply_add(x, value_of(w), totals[i]))
  } else if (taps->combine == WL_ORDERED_SUM) {
    FOLD_TAPS(totals, 1, totals[i] + x * w)
  } else if (taps->combine == WL_PAIRED_SUM) {
    sum_line(totals, at, taps, symmetry);
  } else {
    FOLD_TAPS(totals, 0, totals[i] + x)
    EACH_ITEM totals[i] = totals[i] / (Lane)(taps->planes * taps->rows * taps->columns);
  }
  EACH_ITEM results[i] = totals[i];
}

#endif
