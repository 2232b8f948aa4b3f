// Counts through a lower triangle, row by row.
#ifndef WL_GEMM_TRIANGLE_H
#define WL_GEMM_TRIANGLE_H

// The places in the rows above this one.
WL_INLINE wl_u32 triangle_places(wl_u32 row) { return (wl_u32)((wl_u64)row * (row + 1) / 2); }

// The row of a place. The root is off by at most one.
WL_INLINE wl_u32 triangle_row(wl_u32 place) {
  const wl_u32 row = (wl_u32)sqrt(2.0f * (float)place);
  return row - (triangle_places(row) > place) + (triangle_places(row + 1) <= place);
}

#endif
