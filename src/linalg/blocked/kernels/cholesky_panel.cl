// Cholesky's method on a panel of WIDTH columns, from a into l, with zeros in its mirror image.
// A thread keeps one row in registers. The first WIDTH threads of every block have the rows of the
// diagonal block, so no block waits for another. Only a matrix's last panel may be narrower.
//
// A step takes a strip of 8 columns, and each thread factors the strip's diagonal block for itself.
// What is above the diagonal goes through the same steps, but reaches no other element.
#include "row_tiles.h"

#define OWN_ROWS (THREADS - WIDTH)

// Factors the block whose rows are in `corner`, and takes the thread's first strip along. `own` is
// the thread's row in the block. Returns a bit for each pivot that is not sound.
WL_INLINE int factor_strip(number* x, WL_LOCAL const number* corner, int own) {
  number d[8][8];
  WL_UNROLL for (int i = 0; i < 8; ++i) {
    WL_UNROLL for (int j = 0; j <= i; ++j) d[i][j] = corner[8 * i + j];
  }
  int failures = 0;
  WL_UNROLL for (int p = 0; p < 8; ++p) {
    const real pivot = real_part(d[p][p]);
    const int is_sound = pivot > (real)0 && isfinite(pivot);
    const real root = rsqrt(is_sound ? pivot : (real)1), inverse = is_sound ? root : (real)0;
    failures |= !is_sound << p;
    const number entry = scaled(x[p], inverse);
    WL_UNROLL for (int i = p + 1; i < 8; ++i) {
      d[i][p] = scaled(d[i][p], inverse);
      WL_UNROLL for (int j = p + 1; j <= i; ++j) {
        d[i][j] = multiply_subtract(d[i][p], conjugated(d[j][p]), d[i][j]);
      }
      x[i] = multiply_subtract(entry, conjugated(d[i][p]), x[i]);
    }
    // One step of Newton's method rounds the diagonal's square root.
    const real rough = pivot * inverse;
    const real diagonal = fma(fma(-rough, rough, pivot), (real)0.5f * inverse, rough);
    x[p] = own > p ? entry : real_number(own == p ? diagonal : (real)0);
  }
  return failures;
}

WL_KERNEL(THREADS)
cholesky_panel(MATRICES(number, a), MATRICES(number, l), MATRICES(int, status), PanelJob job) {
  WL_SHARED number tile[TILE_SIZE];
  WL_SHARED number corner[64] WL_ALIGNED(16);
  WL_SHARED number factors[8 * WIDTH] WL_ALIGNED(16);
  const wl_i64 item = (wl_u32)wl_block() / job.blocks;
  const int block = (wl_u32)wl_block() % job.blocks, thread = wl_thread();
  const int skipped = block * OWN_ROWS;
  const WL_GLOBAL number* source = ITEM_OF(a, item);
  WL_GLOBAL number* target = ITEM_OF(l, item);
  wl_await_previous();

  number x[1][WIDTH];
  load_rows(x, source, a.row, job.rows, job.width, WIDTH, skipped, tile);
  if (thread >= WIDTH && thread + skipped < job.rows) {
    WL_GLOBAL number* mirror = target + thread + skipped;
    for (int row = 0; row < WIDTH; ++row, mirror += l.row) *mirror = zero_number();
  }

  WL_NO_UNROLL for (int first = 0; first < job.width; first += 8) {
    const int own = thread - first;
    if (own >= 0 && own < 8) {
      WL_UNROLL for (int p = 0; p < 8; ++p) corner[8 * own + p] = x[0][p];
    }
    wl_barrier();
    const int failures = factor_strip(x[0], corner, own);
    if (block == 0 && own >= 0 && own < 8 && thread < job.width && (failures >> own & 1))
      *ITEM_OF(status, item) = FAILURE;
    if (own >= 8 && thread < WIDTH) {
      WL_UNROLL for (int p = 0; p < 8; ++p) factors[p * WIDTH + own] = conjugated(x[0][p]);
    }
    stage_first_strip(x, tile);
    subtract_first_strip(x[0], factors, WIDTH, job.width - first);
    WL_UNROLL for (int visit = 0; visit < 8; ++visit) {
      const int in_block = strip_row(0, visit), column = first + strip_column();
      const int row = in_block < WIDTH ? in_block : in_block + skipped;
      if (row < job.rows && column < job.width && (in_block >= WIDTH || block == 0))
        target[row * l.row + column] = tile[in_block * TILE_PITCH + strip_column()];
    }
    rotate_strips(x);
  }
}
