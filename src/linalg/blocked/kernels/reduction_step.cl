// One step towards a tridiagonal or bidiagonal form, in one pass over the matrix: it applies the
// update that the step before left, makes a reflector of the first column, and takes its products
// with the others. linalg/blocked/leaves.hpp gives the formulas.
//
// A block takes LANES times WIDTH columns, with LANES neighbouring threads across them. Every
// block works the first column out for itself, and no block writes it.
#include "reflector.h"

#define GROUPS (THREADS / LANES)
#define PARTS (GROUPS >= 128 ? 16 : GROUPS >= 16 ? 4 : 1)

// Adds up `count` rows of `sums` over the groups, but for the last step, which `total` takes.
WL_INLINE void sum_in_parts(WL_LOCAL const number* sums, WL_LOCAL number* parts, int count) {
  wl_barrier();
  for (int task = wl_thread(); task < count * PARTS * LANES; task += THREADS) {
    const int first = task / (PARTS * LANES) * THREADS + task % (PARTS * LANES);
    number sum = zero_number();
    WL_UNROLL for (int i = 0; i < THREADS; i += PARTS * LANES) sum = plus(sum, sums[first + i]);
    parts[task] = sum;
  }
  wl_barrier();
}

WL_INLINE number total(WL_LOCAL const number* parts, int row, int lane) {
  number sum = zero_number();
  WL_UNROLL for (int i = 0; i < PARTS; ++i) sum =
      plus(sum, parts[(row * PARTS + i) * LANES + lane]);
  return sum;
}

// The update takes from an element the sum of the products of its row's and its column's factors.
WL_INLINE number updated(number x, const number* of_row, const number* of_column) {
  x = multiply_subtract(of_row[0], of_column[0], x);
  return HERMITIAN_STEP ? multiply_subtract(of_row[1], of_column[1], x) : x;
}

WL_INLINE void load_row_factors(number* factors, const WL_GLOBAL number* v,
                                const WL_GLOBAL number* q, int row) {
  factors[0] = HERMITIAN_STEP ? v[row + 1] : q[row + 1];
  factors[1] = HERMITIAN_STEP ? conjugated(q[row + 2]) : zero_number();
}

WL_INLINE void load_column_factors(number* factors, const WL_GLOBAL number* v,
                                   const WL_GLOBAL number* q, int column, real shift) {
  factors[1] = conjugated(v[column]);
  factors[0] = HERMITIAN_STEP ? minus(q[column + 1], scaled(factors[1], shift)) : v[column];
}

WL_KERNEL(THREADS)
reduction_step(MATRICES(number, m), MATRICES(const number, last_v), MATRICES(const number, last_q),
               MATRICES(number, v), MATRICES(number, q), MATRICES(number, inverse_tau),
               MATRICES(real, beta), MATRICES(real, diagonal), ReductionJob job) {
  WL_SHARED number sums[(WIDTH + 1) * THREADS];
  WL_SHARED number parts[(WIDTH + 1) * PARTS * LANES];
  WL_SHARED number first_row[WIDTH * LANES + 1];
  const wl_u32 index = (wl_u32)(job.backwards ? wl_blocks() - 1 - wl_block() : wl_block());
  const wl_i64 item = index / job.blocks;
  const int block = index % job.blocks, lane = wl_thread() % LANES, group = wl_thread() / LANES;
  const int first_column = 1 + block * (LANES * WIDTH) + lane;
  const wl_i64 row_step = LANES == 1 ? 1 : m.row, column_step = LANES == 1 ? m.column : 1;
  WL_GLOBAL number* matrix = ITEM_OF(m, item);
  const WL_GLOBAL number *old_v = ITEM_OF(last_v, item), *old_q = ITEM_OF(last_q, item);
  wl_await_previous();

  real shift = (real)0;
#if HERMITIAN_STEP
  number product = zero_number();
  const number old_tau = old_q[0];
  for (int i = wl_thread(); i < job.columns; i += THREADS) {
    product = multiply_add(old_q[i + 1], old_v[i], product);
  }
  sums[wl_thread()] = product;
  sum_in_parts(sums, parts, 1);
  shift = real_part(times(old_tau, total(parts, 0, 0)));
#endif

  number of_column[WIDTH + 1][2], products[WIDTH + 1];
  WL_UNROLL for (int c = 0; c <= WIDTH; ++c) {
    const int column = c == WIDTH ? 0 : min(first_column + c * LANES, job.columns - 1);
    load_column_factors(of_column[c], old_v, old_q, column, shift);
    products[c] = zero_number();
  }
  for (int top = group; top < job.rows; top += GROUPS * ROWS) {
    // All loads come before any store, so that they are in flight together.
    number x[ROWS][WIDTH + 1], of_row[ROWS][2];
    WL_UNROLL for (int d = 0; d < ROWS; ++d) {
      const int row = top + d * GROUPS;
      load_row_factors(of_row[d], old_v, old_q, min(row, job.rows - 1));
      WL_UNROLL for (int c = 0; c <= WIDTH; ++c) {
        const int column = c == WIDTH ? 0 : first_column + c * LANES;
        x[d][c] = row < job.rows && column < job.columns
                      ? matrix[row * row_step + column * column_step]
                      : zero_number();
      }
    }
    WL_UNROLL for (int d = 0; d < ROWS; ++d) {
      const int row = top + d * GROUPS;
      if (row < job.rows) {
        const number leader = updated(x[d][WIDTH], of_row[d], of_column[WIDTH]);
        const number weight = row == 0 ? zero_number() : conjugated(leader);
        products[WIDTH] = multiply_add(weight, leader, products[WIDTH]);
        if (d == 0 && wl_thread() == 0 && row == 0) first_row[WIDTH * LANES] = leader;
        WL_UNROLL for (int c = 0; c < WIDTH; ++c) {
          const int column = first_column + c * LANES;
          const number value = updated(x[d][c], of_row[d], of_column[c]);
          if (column < job.columns) matrix[row * row_step + column * column_step] = value;
          products[c] = multiply_add(weight, value, products[c]);
          if (d == 0 && row == 0) first_row[c * LANES + lane] = value;
        }
      }
    }
  }
  WL_UNROLL for (int c = 0; c <= WIDTH; ++c) sums[c * THREADS + wl_thread()] = products[c];
  sum_in_parts(sums, parts, WIDTH + 1);

  if (HERMITIAN_STEP && block == 0 && wl_thread() == THREADS - 1) {
    number of_row[2];
    load_row_factors(of_row, old_v, old_q, -1);
    *ITEM_OF(diagonal, item) = real_part(updated(matrix[-1], of_row, of_column[WIDTH]));
  }
  // A block writes as many elements of v as it has room for columns.
  const int own = block * (LANES * WIDTH) + wl_thread();
  const int has_column = wl_thread() < LANES * WIDTH && own + 1 < job.columns;
  const int has_row = own < job.rows && wl_thread() < LANES * WIDTH;
  if (job.rows > 0 && (has_column || has_row)) {
    number of_row[2];
    const int row = min(own, job.rows - 1);
    load_row_factors(of_row, old_v, old_q, row);
    const number leader = updated(matrix[row * row_step], of_row, of_column[WIDTH]);
    Reflector h;
    make_reflector(&h, first_row[WIDTH * LANES], real_part(total(parts, WIDTH, 0)));
    if (has_row)
      ITEM_OF(v, item)[own] = own == 0 ? first_of_vector(h.scale) : times(leader, h.scale);
    if (has_column) {
      const number along = projection(&h, first_row[wl_thread()], total(parts, group, lane));
      ITEM_OF(q, item)[own + 1] = times(conjugated(h.tau), along);
    }
    if (own == 0) {
      *ITEM_OF(q, item) = h.tau;
      *ITEM_OF(inverse_tau, item) = h.inverse_tau;
      *ITEM_OF(beta, item) = h.beta;
    }
  }
}
