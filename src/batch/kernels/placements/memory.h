// The matrix stays as it is stored, in global memory or staged in shared memory. COLUMN_LANES
// neighbouring threads share a row, so that they read it together.

#include "batch/kernels/placements/memory_vectors.h"

typedef struct {
  Vector inverse_diagonal;
} Operator;

// One block checks a whole large matrix, so it must have many loads in flight.
#if IMPLIED && HAS_WARPS && SUBSTITUTES_ONLY
#define ALONG_ROW _Pragma("unroll 16")
#else
#define ALONG_ROW ROLLED
#endif

// y = A x and, if asked, sizes = |A| |x| and for a direct method row_sizes = |A| 1. `sizes` is
// written last, so it may stand in for either of the others.
WL_INLINE void multiply_stored(Team* team, Vector y, Vector sizes, Vector row_sizes,
                               const bool with_sizes, Vector x) {
  team_sync();
  WL_NO_UNROLL for (int first = 0; first < N; first += TEAM / COLUMN_LANES) {
    const int row = first + LANE / COLUMN_LANES;
    const int end = row < N ? row_start(team, row + 1) : 0;
    number sum = zero_number();
    real size = (real)0, row_size = (real)0;
    const real scale = row_scale(team, min(row, N - 1));
    ALONG_ROW for (int entry = row_start(team, min(row, N)) + LANE % COLUMN_LANES; entry < end;
                   entry += COLUMN_LANES) {
      const number value = scaled(entry_value(team, entry), scale);
      const number operand = x[column_in_row(team, row, entry)];
      sum = multiply_add(value, operand, sum);
      if (with_sizes) size = fma(magnitude(value), magnitude(operand), size);
      if (with_sizes && METHOD >= LU) row_size += magnitude(value);
    }
#if COLUMN_LANES > 1
    WL_UNROLL for (int mask = 1; mask < COLUMN_LANES; mask *= 2) {
      sum = plus(sum, swap_number(sum, mask));
    }
    if (with_sizes) size = warp_sum(size, 1, COLUMN_LANES);
    if (with_sizes && METHOD >= LU) row_size = warp_sum(row_size, 1, COLUMN_LANES);
#endif
    if (row < N && LANE % COLUMN_LANES == 0) {
      y[row] = sum;
      if (with_sizes && METHOD >= LU) row_sizes[row] = from_real(row_size);
      if (with_sizes) sizes[row] = from_real(size);
    }
  }
  team_sync();
}

// Returns this thread's share of the sum of the entries' magnitudes.
WL_INLINE real load_operator(Team* team, Operator* a) {
  a->inverse_diagonal = team->scratch + (VECTORS - 1) * VECTOR_SIZE;
  real sum = (real)0;
  ROLLED for (int entry = LANE; entry < ENTRIES; entry += TEAM) sum +=
      magnitude(entry_value(team, entry));
  return sum;
}

// Applies the rows' scales.
WL_INLINE void scale_operator(Team* team, Operator* a) {}

// y = A x, or |A| |x|.
WL_INLINE void multiply(Team* team, Operator* a, Vector y, Vector x, const bool magnitudes) {
  multiply_stored(team, y, y, y, magnitudes, x);
}

// This thread's share of conj(x) . y, of |x|^2, and of the sum of magnitudes.
WL_INLINE number own_dot(Vector x, Vector y) {
  number sum = zero_number();
  EACH(i) sum = multiply_add(conjugated(x[i]), y[i], sum);
  return sum;
}

WL_INLINE real own_square(Vector x) {
  real sum = (real)0;
  EACH(i) sum = add_square(x[i], sum);
  return sum;
}

WL_INLINE real own_magnitude(Vector x) {
  real sum = (real)0;
  EACH(i) sum += magnitude(x[i]);
  return sum;
}
