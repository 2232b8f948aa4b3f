// A thread's ROWS lines of WIDTH numbers in registers, which loops take in strips of 8.
#ifndef WL_BLOCKED_STRIPS_H
#define WL_BLOCKED_STRIPS_H

#include "common.h"

#define STRIPS (WIDTH / 8)

// Registers cannot be indexed, so a loop over the strips brings each in turn to the front.
WL_INLINE void rotate_strips(number x[ROWS][WIDTH]) {
  WL_UNROLL for (int r = 0; r < ROWS; ++r) {
    WL_UNROLL for (int c = 0; c < 8; ++c) {
      const number first = x[r][c];
      WL_UNROLL for (int strip = 1; strip < STRIPS; ++strip) {
        x[r][8 * strip - 8 + c] = x[r][8 * strip + c];
      }
      x[r][WIDTH - 8 + c] = first;
    }
  }
}

// Solves for the first strip of x. Element (i, j) of the triangle is at i row_step + j column_step.
WL_INLINE void solve_strip(number* x, WL_LOCAL const number* triangle, int row_step,
                           int column_step, WL_LOCAL const number* inverses,
                           int has_unit_diagonal) {
  number a[8][8];
  WL_UNROLL for (int j = 0; j < 8; ++j) {
    WL_UNROLL for (int i = j + 1; i < 8; ++i) a[i][j] = triangle[i * row_step + j * column_step];
  }
  if (has_unit_diagonal) {
    WL_UNROLL for (int j = 0; j < 8; ++j) {
      WL_UNROLL for (int i = j + 1; i < 8; ++i) x[i] = multiply_subtract(x[j], a[i][j], x[i]);
    }
    return;
  }
  WL_UNROLL for (int j = 0; j < 8; ++j) {
    x[j] = quotient(x[j], triangle[j * (row_step + column_step)], inverses[j]);
    WL_UNROLL for (int i = j + 1; i < 8; ++i) x[i] = multiply_subtract(x[j], a[i][j], x[i]);
  }
}

// A step of substitution: x[i] -= sum of x[p] factors[p * pitch + i] over the first strip, for the
// strips after it that start before `count`.
WL_INLINE void subtract_first_strip(number* x, WL_LOCAL const number* factors, int pitch,
                                    int count) {
  WL_UNROLL for (int first = 8; first < WIDTH; first += 8) {
    if (first < count) {
      WL_UNROLL for (int p = 0; p < 8; ++p) {
        WL_UNROLL for (int i = first; i < first + 8; ++i) {
          x[i] = multiply_subtract(x[p], factors[p * pitch + i], x[i]);
        }
      }
    }
  }
}

#endif
