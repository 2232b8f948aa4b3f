// Moving a panel between global memory and threads that each keep whole rows in registers. It goes
// through shared memory, a strip of 8 columns at a time, so that neighbouring threads touch
// neighbouring elements. A thread has ROWS rows, THREADS apart, of WIDTH columns.
#ifndef WL_BLOCKED_ROW_TILES_H
#define WL_BLOCKED_ROW_TILES_H

#include "strips.h"

#define TILE_PITCH 9
#define TILE_SIZE (ROWS * THREADS * TILE_PITCH)

// In its c-th visit to a strip, a thread moves column `strip_column()` of this row of the block.
WL_INLINE int strip_row(int r, int c) { return r * THREADS + c * (THREADS / 8) + wl_thread() / 8; }
WL_INLINE int strip_column(void) { return wl_thread() % 8; }

// Gives each thread its rows of a matrix, with zeros outside it. After its first `together` rows
// the block leaves out `skipped`.
WL_INLINE void load_rows(number x[ROWS][WIDTH], const WL_GLOBAL number* source, wl_i64 pitch,
                         int rows, int columns, int together, int skipped, WL_LOCAL number* tile) {
  source += strip_row(0, 0) * pitch + strip_column();
  rows -= strip_row(0, 0);
  columns -= strip_column();
  WL_UNROLL for (int visit = 0; visit < 8 * ROWS; ++visit) {
    if (visit * (THREADS / 8) == together) source += skipped * pitch, rows -= skipped;
    WL_UNROLL for (int c = 0; c < WIDTH; c += 8) {
      x[visit / 8][c + visit % 8] = rows > 0 && c < columns ? source[c] : zero_number();
    }
    source += THREADS / 8 * pitch;
    rows -= THREADS / 8;
  }
  WL_UNROLL for (int strip = 0; strip < STRIPS; ++strip) {
    WL_UNROLL for (int r = 0; r < ROWS; ++r) {
      WL_UNROLL for (int c = 0; c < 8; ++c) {
        tile[strip_row(r, c) * TILE_PITCH + strip_column()] = x[r][8 * strip + c];
      }
    }
    wl_barrier();
    WL_UNROLL for (int r = 0; r < ROWS; ++r) {
      WL_UNROLL for (int c = 0; c < 8; ++c) {
        x[r][8 * strip + c] = tile[(r * THREADS + wl_thread()) * TILE_PITCH + c];
      }
    }
    wl_barrier();
  }
}

WL_INLINE void stage_first_strip(number x[ROWS][WIDTH], WL_LOCAL number* tile) {
  WL_UNROLL for (int r = 0; r < ROWS; ++r) {
    WL_UNROLL for (int c = 0; c < 8; ++c) {
      tile[(r * THREADS + wl_thread()) * TILE_PITCH + c] = x[r][c];
    }
  }
  wl_barrier();
}

#endif
