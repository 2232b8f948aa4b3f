// A tile of sweep.cl for any pattern: whole rows, of about WL_TILE_ENTRIES entries in all. Threads
// take the entries in order and leave the terms in shared memory; then teams of threads add up the
// rows. A long row is the last of its tile, and its terms are the sums of its pieces (pieces.cl).
#ifndef SOURCE_BODY

#define SOURCE_PARAMETERS                                                                    \
  , IN(number) x, wl_i64 x_offset, IN(wl_i64) starts, IN(number) values, IN(wl_i32) columns, \
      IN(wl_i32) tile_rows, IN(wl_i64) tile_bounds, IN(number) piece_sums
// Shared memory comes out of the L1 cache, which serves the gathers from x. On Hopper in f64, eight
// blocks on a multiprocessor take a third longer on a power law than the six that its registers
// allow.
#define SOURCE_MEMORY                                         \
  WL_SHARED number terms[WL_TILE_ENTRIES + WL_PIECE_ENTRIES]; \
  WL_SHARED number parts[THREADS];
#define DEPTH (WL_TILE_ENTRIES / THREADS < 8 ? WL_TILE_ENTRIES / THREADS : 8)
#define MOST_IN_TEAM 16
// The threads that add up the pieces of a long row, each into one term.
#define PIECE_LANES (THREADS < 64 ? THREADS : 64)

#else

// The bounds are the tile's first entry, and the first of its long row or else of the next tile.
const wl_i64 first_row = tile_rows[tile], first = tile_bounds[2 * tile];
const int rows = tile_rows[tile + 1] - (int)first_row;
const int entries = (int)(tile_bounds[2 * tile + 1] - first);
int team_bits = 0;
while ((rows << team_bits) * 2 <= THREADS && (1 << team_bits) < MOST_IN_TEAM) ++team_bits;
const int team = 1 << team_bits, lane = thread & (team - 1), own = thread >> team_bits;
wl_i64 begin = own < rows ? STREAMED(starts + first_row + own) : first;
wl_i64 end = own < rows ? STREAMED(starts + first_row + own + 1) : first;

for (int base = thread; base < entries; base += DEPTH * THREADS) {
  int column[DEPTH];
  number value[DEPTH], factor[DEPTH];
  WL_UNROLL for (int k = 0; k < DEPTH; ++k) {
    const int entry = base + k * THREADS;
    column[k] = entry < entries ? STREAMED(columns + first + entry) : -1;
    value[k] = entry < entries ? STREAMED(values + first + entry) : zero_number();
  }
  WL_UNROLL for (int k = 0; k < DEPTH; ++k) {
    factor[k] = column[k] >= 0 ? x[x_offset + column[k]] : zero_number();
  }
  WL_UNROLL for (int k = 0; k < DEPTH; ++k) {
    if (column[k] >= 0) terms[base + k * THREADS] = ADD_TERM(value[k], factor[k], zero_number());
  }
}
#if HAS_LONG_ROWS
const wl_i64 pieces = (tile_bounds[2 * tile + 2] - first - entries) / WL_PIECE_ENTRIES;
if (pieces > 0 && thread < PIECE_LANES) {
  IN(number) sums = piece_sums + (first + entries) / WL_PIECE_ENTRIES;
  number sum = zero_number();
  for (wl_i64 piece = thread; piece < pieces; piece += PIECE_LANES) sum = plus(sum, sums[piece]);
  terms[entries + thread] = sum;
}
#endif
wl_barrier();

// Only teams of one thread have more than one row each.
for (int row = own; row < rows; row += THREADS) {
  if (row != own) begin = starts[first_row + row], end = starts[first_row + row + 1];
  const int last = (int)min(end - first, (wl_i64)(entries + PIECE_LANES));
  number sum = zero_number();
  for (int at = (int)(begin - first) + lane; at < last; at += team) sum = plus(sum, terms[at]);
  if (team > 1) {
    parts[thread] = sum;
  } else {
    item.i = first_row + row;
    item.product = sum;
    VISIT(&item);
  }
}
wl_barrier();
if (team > 1 && thread < rows) {
  item.i = first_row + thread;
  item.product = zero_number();
  // Each thread starts at another part, and so at another bank.
  for (int part = 0; part < team; ++part) {
    item.product = plus(item.product, parts[thread * team + ((part + thread) & (team - 1))]);
  }
  VISIT(&item);
}

#endif
