// Completes a symmetric or HERMITIAN matrix from its lower triangle. A block takes TILES tiles of
// SIDE x SIDE on or below the diagonal, and turns them in shared memory. Without an epilogue the
// triangle is C's own. With one it is `triangle`, by rows, and both halves are written.

#include "gemm/kernels/output.h"
#include "triangle.h"

#define TEAM (THREADS / TILES)  // the threads of one tile
#define TURNS (SIDE * SIDE / TEAM)
#define PITCH (SIDE + (ELEMENT_BYTES < 4 ? 4 / ELEMENT_BYTES : 1))

// The value above the diagonal, or on it, for one below.
WL_INLINE element mirrored(element x, bool is_diagonal) {
#if HERMITIAN
  return make_number(x.x, is_diagonal ? (real)0 : -x.y);
#else
  return x;
#endif
}

WL_INLINE void store_element(element x, wl_i64 item, wl_i64 row, wl_i64 column, OUTPUT_PARAMETERS) {
#if HAS_EPILOGUE
  store_output(to_number(x), item, row, column, OUTPUT_ARGUMENTS);
#else
  *output_address(item, row, column, OUTPUT_ARGUMENTS) = x;
#endif
}

WL_KERNEL(THREADS)
mirror(
#if HAS_EPILOGUE
    WL_GLOBAL const element* WL_RESTRICT triangle,
#endif
    wl_i64 n, wl_i64 tiles_per_item, wl_i64 batch, OUTPUT_PARAMETERS) {
  WL_SHARED element tiles[TILES][SIDE * PITCH];
  const int team = wl_thread() / TEAM, member = wl_thread() % TEAM;
  const wl_i64 index = wl_block() * TILES + team, item = index / tiles_per_item;
  const wl_u32 place = (wl_u32)(index - item * tiles_per_item), band = triangle_row(place);
  const wl_i64 top = (wl_i64)band * SIDE, left = (wl_i64)(place - triangle_places(band)) * SIDE;
  const int rows = item < batch ? (int)min(n - top, (wl_i64)SIDE) : 0;
  const int reach = top == left ? 0 : SIDE;  // (r, j) is in the triangle if j <= r + reach
  wl_await_previous();

  _Pragma("unroll 8") for (int turn = 0; turn < TURNS; ++turn) {
    const int r = (turn * TEAM + member) / SIDE, j = (turn * TEAM + member) % SIDE;
    if (r >= rows || j > r + reach) continue;
#if HAS_EPILOGUE
    tiles[team][r * PITCH + j] = triangle[(item * n + top + r) * n + left + j];
#else
    tiles[team][r * PITCH + j] = *output_address(item, top + r, left + j, OUTPUT_ARGUMENTS);
#endif
  }
  wl_barrier();
  for (int turn = 0; turn < TURNS; ++turn) {
    const int major = (turn * TEAM + member) / SIDE, minor = (turn * TEAM + member) % SIDE;
    if (minor < rows && major <= minor + reach) {
      store_element(mirrored(tiles[team][minor * PITCH + major], major == minor + reach), item,
                    left + major, top + minor, OUTPUT_ARGUMENTS);
    }
    if (HAS_EPILOGUE && major < rows && minor < major + reach) {
      store_element(tiles[team][major * PITCH + minor], item, top + major, left + minor,
                    OUTPUT_ARGUMENTS);
    }
  }
}
