// The squarings of exponential.cpp where the host may not ask how many there are. Step k takes
// D + E from the buffers k % 2 to the others, and a member that has had its number of them does
// nothing. `parts` blocks share a member's tiles; only with one may a launch take several steps.
// A block is SIDE by SIDE threads, and a thread has 4 by 4 elements, which are SIDE apart.

#include "array/kernels/number.h"

#define SPAN (4 * SIDE)
#define DEPTH 8
#define OWN(u, v) WL_UNROLL for (int u = 0; u < 4; ++u) WL_UNROLL for (int v = 0; v < 4; ++v)

WL_KERNEL(SIDE* SIDE)
square(WL_GLOBAL number* even, WL_GLOBAL number* odd, WL_GLOBAL real* even_ones,
       WL_GLOBAL real* odd_ones, const WL_GLOBAL real* squarings, int n, int parts, int first_step,
       int end_step) {
  WL_SHARED number left[DEPTH][SPAN + 4], right[DEPTH][SPAN];
  const wl_i64 member = wl_block() / parts;
  const int tiles = (n + SPAN - 1) / SPAN, across = wl_thread() % SIDE, down = wl_thread() / SIDE;
  const int end = min(end_step, (int)squarings[member]);
  for (int step = first_step; step < end; ++step) {
    const WL_GLOBAL number* const from = (step % 2 == 0 ? even : odd) + member * n * n;
    WL_GLOBAL number* const to = (step % 2 == 0 ? odd : even) + member * n * n;
    const WL_GLOBAL real* const ones = (step % 2 == 0 ? even_ones : odd_ones) + member * n;
    WL_GLOBAL real* const next_ones = (step % 2 == 0 ? odd_ones : even_ones) + member * n;
    for (int tile = wl_block() % parts; tile < tiles * tiles; tile += parts) {
      const wl_i64 row = tile / tiles * SPAN, column = tile % tiles * SPAN;
      number sums[4][4];
      OWN(u, v) sums[u][v] = zero_number();
      for (wl_i64 k = 0; k < n; k += DEPTH) {
        wl_barrier();
        WL_UNROLL for (int turn = 0; turn < DEPTH * 4 / SIDE; ++turn) {
          const int e = wl_thread() + turn * SIDE * SIDE;
          const wl_i64 i = row + e / DEPTH, inner = k + e % DEPTH;
          left[e % DEPTH][e / DEPTH] = i < n && inner < n ? from[i * n + inner] : zero_number();
          const wl_i64 j = column + e % SPAN, outer = k + e / SPAN;
          right[e / SPAN][e % SPAN] = j < n && outer < n ? from[outer * n + j] : zero_number();
        }
        wl_barrier();
        WL_UNROLL for (int d = 0; d < DEPTH; ++d) OWN(u, v) {
          sums[u][v] =
              multiply_add(left[d][down + u * SIDE], right[d][across + v * SIDE], sums[u][v]);
        }
      }
      OWN(u, v) {
        const wl_i64 i = row + down + u * SIDE, j = column + across + v * SIDE;
        if (i >= n || j >= n) continue;
        number value = plus(sums[u][v], scaled(from[i * n + j], ones[i] + ones[j]));
        if (i == j) {
          const number whole = plus(value, make_number(ones[i], (real)0));
          const bool is_small = fabs(real_part(whole)) + fabs(imaginary_part(whole)) < (real)0.5f;
          if (is_small) value = whole;
          next_ones[i] = is_small ? (real)0 : ones[i];
        }
        to[i * n + j] = value;
      }
    }
    wl_global_barrier();
  }
}
