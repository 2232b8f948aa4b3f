// c = alpha inverse(a) c if SOLVE, else alpha a c, for a lower triangle of order up to 8 GROUPS.
// A block takes COLUMNS columns, and a thread keeps a group of 8 rows of one column in registers.
// In step s, group s publishes its values, and each later group takes in their 8 columns of a,
// which pass through shared memory. A solve is plain substitution: no block is inverted.
#include "blas/kernels/division.h"

#define ORDER (8 * GROUPS)
#define COLUMNS (THREADS / GROUPS)  // at most 32
#define FETCHED (64 / COLUMNS)
#define ROW_SHARERS ((COLUMNS + 7) / 8)

WL_INLINE number value_or_zero(const WL_GLOBAL element* data, matrix_view a, int i, int j) {
  return is_stored(a, i, j) ? stored_value(data, a, i, j) : zero_number();
}

WL_KERNEL(THREADS) triangle(TASK_PARAMETERS) {
  WL_SHARED number diagonal[ORDER][8] WL_ALIGNED(16);
  WL_SHARED number panel[2][ORDER][8] WL_ALIGNED(16);
  WL_SHARED number published[2][8][COLUMNS];
  WL_SHARED number inverses[ORDER];
  const wl_u32 item = (wl_u32)wl_block() / (wl_u32)tiles;
  SELECT_ITEM(item);
  wl_await_previous();
  const int lane = wl_thread() % COLUMNS, group = wl_thread() / COLUMNS, first = 8 * group;
  const wl_i64 column = (wl_block() - item * tiles) * COLUMNS + lane;
  const int order = (int)a.rows;
  const int rows = column < c.columns ? order - first : 0;
  const wl_i64 c_first = c.offset + first * c.row_stride + column * c.column_stride;

  number x[8];
  UNROLLED for (int r = 0; r < 8; ++r) {
    x[r] = r < rows ? to_number(c_data[c_first + r * c.row_stride]) : zero_number();
  }
  // A group's threads fetch its 8 x 8 blocks of a, FETCHED adjacent elements each.
  const int top = first + lane / ROW_SHARERS * ((FETCHED + 7) / 8),
            j = FETCHED * (lane % ROW_SHARERS);
  number next[FETCHED];
  UNROLLED for (int e = 0; e < FETCHED; ++e) {
    const int i = FETCHED > 8 ? top + e / 8 : top, q = FETCHED > 8 ? e % 8 : e;
    next[e] = value_or_zero(a_data, a, i, j + q);
    const number value = i < order ? value_or_zero(a_data, a, i, first + j + q)
                                   : real_number((real)(i == first + j + q));
    diagonal[i][j + q] = value;
    if (SOLVE && i == first + j + q) inverses[i] = reciprocal(value);
  }
  wl_barrier();

  number sums[8];
  UNROLLED for (int r = 0; r < 8; ++r) {
    sums[r] = SOLVE ? times_factor(alpha, x[r]) : zero_number();
    UNROLLED for (int p = 0; p <= r && !SOLVE; ++p) {
      sums[r] = multiply_add(diagonal[first + r][p], x[p], sums[r]);
    }
  }

  for (int step = 0; 8 * step < order; ++step) {
    const int side = step % 2;
    if (group == step) {
      UNROLLED for (int p = 0; p < 8; ++p) {
        if (SOLVE) {
          sums[p] = quotient(sums[p], diagonal[first + p][p], inverses[first + p]);
          x[p] = negated(sums[p]);
          UNROLLED for (int r = p + 1; r < 8; ++r) {
            sums[r] = multiply_add(diagonal[first + r][p], x[p], sums[r]);
          }
        }
        published[side][p][lane] = x[p];
      }
    } else if (group > step) {
      UNROLLED for (int e = 0; e < FETCHED; ++e) {
        const int i = FETCHED > 8 ? top + e / 8 : top, q = FETCHED > 8 ? e % 8 : e;
        panel[side][i][j + q] = next[e];
        next[e] = value_or_zero(a_data, a, i, 8 * step + 8 + j + q);
      }
    }
    wl_barrier();
    if (group > step && first < order) {
      number values[8];
      UNROLLED for (int p = 0; p < 8; ++p) values[p] = published[side][p][lane];
      UNROLLED for (int r = 0; r < 8; ++r) {
        UNROLLED for (int p = 0; p < 8; ++p) {
          sums[r] = multiply_add(panel[side][first + r][p], values[p], sums[r]);
        }
      }
    }
  }

  UNROLLED for (int r = 0; r < 8; ++r) {
    if (r < rows)
      c_data[c_first + r * c.row_stride] =
          to_element(SOLVE ? sums[r] : times_factor(alpha, sums[r]));
  }
}
