// A tile of sweep.cl for a matrix whose entries lie on a few DIAGONALS: a row for each thread. A
// row's mask says which it has, so no column is read, and neighbouring threads read neighbouring
// elements of x. The values stay in compressed rows, and reach their threads through shared memory.
#ifndef SOURCE_BODY

#define SOURCE_PARAMETERS                                                                \
  , IN(number) x, wl_i64 x_offset, IN(wl_i64) starts, IN(number) values, IN(MASK) masks, \
      IN(wl_u16) low_starts, WlDiagonals diagonals
#define SOURCE_MEMORY WL_SHARED number staged[THREADS * DIAGONALS];
// The elements of x that a thread loads before the barrier, and then holds in registers.
#define EARLY (DIAGONALS <= 9 ? DIAGONALS : 0)
#define X_ON(k) x[x_offset + item.i + diagonals.offset[k]]

#else

const wl_i64 first_row = tile * THREADS, first = starts[first_row];
const int entries = (int)(starts[min(first_row + THREADS, count)] - first);
item.i = first_row + thread;
const wl_u32 mask = item.i < count ? masks[item.i] : 0;
int at = item.i < count ? (wl_u16)(low_starts[item.i] - (wl_u16)first) : 0;
number loaded[DIAGONALS], early[EARLY + 1];
WL_UNROLL for (int k = 0; k < DIAGONALS; ++k) {
  const int entry = k * THREADS + thread;
  loaded[k] = entry < entries ? STREAMED(values + first + entry) : zero_number();
}
WL_UNROLL for (int k = 0; k < EARLY; ++k) early[k] = mask >> k & 1 ? X_ON(k) : zero_number();
WL_UNROLL for (int k = 0; k < DIAGONALS; ++k) staged[k * THREADS + thread] = loaded[k];
wl_barrier();
item.product = zero_number();
WL_UNROLL for (int k = 0; k < DIAGONALS; ++k) {
  const bool has = mask >> k & 1;
  const number factor = k < EARLY ? early[k < EARLY ? k : 0] : has ? X_ON(k) : zero_number();
  if (has) item.product = ADD_TERM(staged[at++], factor, item.product);
}
if (item.i < count) VISIT(&item);
wl_barrier();

#endif
