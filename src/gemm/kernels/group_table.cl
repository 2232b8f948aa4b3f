// Turns the ends of groups into group_tile.h's table, and clears the rows of C after the last end.
// A thread takes a run of adjacent groups, and two scans over the block give the row and the entry
// at which each run starts. Every block does that, and then takes its share of the entries and of
// the rows to clear. C's offset and strides are in bytes, and its rows are cleared PACK_BYTES at a
// time.

#include "bits.h"
#include "group_tile.h"

// The end of a group, which is never before `previous` or after `rows`.
WL_INLINE int limited_end(END end, int previous, int rows) {
  return end < previous ? previous : end > rows ? rows : (int)end;
}

WL_INLINE int tiles_between(int row, int end, int tile_m) {
  return (int)(((wl_u32)(end - row) + tile_m - 1) / (wl_u32)tile_m);
}

// Leaves in scan[t + 1] the maximum, or the sum, of the values of threads 0 to t, for each t below
// `count`, and 0 in scan[0]. `spare` is as long as `scan`.
WL_INLINE void scan_block(WL_LOCAL int* scan, WL_LOCAL int* spare, int value, int count, int adds) {
  const int own = wl_thread() + 1;
  if (own == 1) scan[0] = spare[0] = 0;
  scan[own] = value;
  wl_barrier();
  // Each half of a turn takes in three more values, at four times the distance.
  for (int step = 1; step < count; step *= 16) {
    WL_UNROLL for (int i = 1; i < 4; ++i) {
      const int other = scan[max(own - i * step, 0)];
      value = adds ? value + other : max(value, other);
    }
    spare[own] = value;
    wl_barrier();
    WL_UNROLL for (int i = 1; i < 4; ++i) {
      const int other = spare[max(own - 4 * i * step, 0)];
      value = adds ? value + other : max(value, other);
    }
    scan[own] = value;
    wl_barrier();
  }
}

WL_KERNEL(THREADS)
group_table(WL_GLOBAL GroupTile* table, int entries, int tile_m, WL_GLOBAL const END* ends,
            wl_i64 ends_offset, int groups, WL_GLOBAL wl_u8* c, wl_i64 c_offset,
            wl_i64 c_row_stride, wl_i64 c_pack_stride, int rows, wl_i64 packs_in_row) {
  WL_SHARED int first_rows[THREADS + 1], first_entries[THREADS + 1], spare[THREADS + 1];
  const int run = (groups - 1) / THREADS + 1, runs = (groups - 1) / run + 1;
  const int first = min(wl_thread() * run, groups), last = min(first + run, groups);
  ends += ends_offset;
  wl_await_previous();

  int row = 0, tiles = 0;
  for (int group = first; group < last; ++group) row = limited_end(ends[group], row, rows);
  scan_block(first_rows, spare, row, runs, 0);
  row = first_rows[wl_thread()];
  for (int group = first; group < last; ++group) {
    const int end = limited_end(ends[group], row, rows);
    tiles += tiles_between(row, end, tile_m);
    row = end;
  }
  scan_block(first_entries, spare, tiles, runs, 1);

  const wl_i64 thread = wl_block() * THREADS + wl_thread();
  if (thread < entries) {
    int group = 0, end = 0, entry = (int)thread;
    row = 0;
    if (entry < first_entries[runs]) {
      int found = 0;  // the last run that starts at or before the entry
      for (int step = THREADS / 2; step > 0; step /= 2) {
        if (found + step < runs && first_entries[found + step] <= entry) found += step;
      }
      entry -= first_entries[found];
      row = first_rows[found];
      for (group = found * run; group < groups; ++group) {
        end = limited_end(ends[group], row, rows);
        if (entry < tiles_between(row, end, tile_m)) break;
        entry -= tiles_between(row, end, tile_m);
        row = end;
      }
      row += entry * tile_m;
    }
    table[thread].group = group;
    table[thread].row = row;
    table[thread].end = end;
    table[thread].tiles = first_entries[runs];
  }

  union {
    uint4 widest;
    BITS(PACK_BYTES) pack;
  } zeros;
  zeros.widest = WL_VECTOR(uint4)(0u, 0u, 0u, 0u);
  for (wl_i64 pack = first_rows[runs] * packs_in_row + thread; pack < rows * packs_in_row;
       pack += wl_blocks() * THREADS) {
    const wl_i64 line = pack / packs_in_row;
    *(WL_GLOBAL BITS(PACK_BYTES)*)(c + c_offset + line * c_row_stride +
                                   (pack - line * packs_in_row) * c_pack_stride) = zeros.pack;
  }
}
