// Householder QR of a panel of up to WIDTH columns. A thread keeps ROWS adjacent rows of one column
// in registers, and a group of WIDTH threads has those rows of all columns. A step takes the
// product of its column with every other: those on the right give the update, and those on the left
// give V^H V. So it needs one sum over the rows, and reflectors are scaled only at the end.
#include "mailbox.h"
#include "reflector.h"

#define GROUPS (THREADS / WIDTH)
#define BLOCK_ROWS (GROUPS * ROWS)

WL_INLINE void group_barrier(void) {
#if HAS_WARPS
  asm volatile("bar.warp.sync 0xffffffff;" ::: "memory");
#else
  wl_barrier();
#endif
}

// Gives a group its rows of column j, with zeros down to the diagonal.
WL_INLINE void share_column(const number* x, int j, int first_row, WL_LOCAL number* current) {
  if (wl_thread() % WIDTH == j) {
    WL_UNROLL for (int r = 0; r < ROWS; ++r) current[r] = x[r];
  }
  group_barrier();
  const int r = wl_thread() % WIDTH;
  if (first_row + r <= j && r < ROWS) current[r] = zero_number();
  group_barrier();
}

WL_INLINE number sum_of_groups(WL_LOCAL const number* sums, int column) {
  number even = zero_number(), odd = zero_number();
  WL_UNROLL for (int group = 0; group < GROUPS; group += 2) {
    even = plus(even, sums[group * WIDTH + column]);
    odd = plus(odd, sums[(group + 1) * WIDTH + column]);
  }
  return plus(even, odd);
}

// Puts each thread's part of its product in `sums`, and row j after them.
WL_INLINE void offer_products(const number* x, int j, int first_row, WL_LOCAL number* current,
                              WL_LOCAL number* sums, Slot slots, int block, int blocks,
                              wl_u32 tag) {
  const int column = wl_thread() % WIDTH;
  share_column(x, j, first_row, current);
  number parts[4] = {zero_number(), zero_number(), zero_number(), zero_number()};
  WL_UNROLL for (int r = 0; r < ROWS; ++r) {
    parts[r % 4] = multiply_add(conjugated(current[r]), x[r], parts[r % 4]);
  }
  sums[wl_thread()] = plus(plus(parts[0], parts[1]), plus(parts[2], parts[3]));
  if (first_row <= j && j < first_row + ROWS) {
    number on_row = x[0];
    WL_UNROLL for (int r = 1; r < ROWS && r < WIDTH; ++r) {
      on_row = first_row + r == j ? x[r] : on_row;
    }
    sums[THREADS + column] = on_row;
  }
  wl_barrier();
  if (SHARES_PANEL && wl_thread() < WIDTH)
    post_number(slots, block * WIDTH + column, sum_of_groups(sums, column), tag);
  if (SHARES_PANEL && block == 0 && wl_thread() >= THREADS - WIDTH)
    post_number(slots, blocks * WIDTH + column, sums[THREADS + column], tag);
}

// Fills `totals` like `sums`, for the whole panel.
WL_INLINE void collect_products(WL_LOCAL number* totals, Slot slots, int blocks, wl_u32 tag) {
  number total = zero_number();
  for (int entry = wl_thread(); entry < (blocks + 1) * WIDTH; entry += THREADS) {
    const number part = receive_number(slots, entry, tag);
    if (entry < blocks * WIDTH) {
      total = plus(total, part);
    } else {
      totals[THREADS + wl_thread() % WIDTH] = part;
    }
  }
  totals[wl_thread()] = total;
  wl_barrier();
}

WL_INLINE void store_column(WL_GLOBAL number* target, wl_i64 step, const number* x, int count) {
#if HAS_WARPS
  // Otherwise the addresses of the loads are kept for this, and spill.
  asm volatile("" : "+l"(step));
#endif
  WL_UNROLL for (int r = 0; r < ROWS; ++r, target += step) {
    if (r < count) *target = x[r];
  }
}

// R replaces the top of a, v gets the reflectors, and s the upper triangle of V^H V with 1 / tau on
// its diagonal. Between STEPWISE launches the registers are in a, and the scales in `saved`.
WL_KERNEL(THREADS)
qr_panel(MATRICES(number, a), MATRICES(number, v), MATRICES(number, s), Slot mailbox,
         WL_GLOBAL number* saved, PanelJob job) {
  WL_SHARED number currents[2][BLOCK_ROWS] WL_ALIGNED(16);
  WL_SHARED number sums[THREADS + WIDTH];
  WL_SHARED number collected[SHARES_PANEL ? THREADS + WIDTH : 1];
  WL_SHARED number factors[WIDTH], scales[WIDTH], betas[WIDTH];
  const int turn_item = (int)wl_block() / job.blocks, block = (int)wl_block() % job.blocks;
  const wl_i64 item = job.first_item + turn_item;
  const int column = wl_thread() % WIDTH, group = wl_thread() / WIDTH;
  const int first_row = block * BLOCK_ROWS + group * ROWS;
  const int rows = column < job.width ? job.rows - first_row : 0;
  WL_GLOBAL number* own = ITEM_OF(a, item) + first_row * a.row + column;
  WL_LOCAL number* totals = SHARES_PANEL ? collected : sums;
  saved += wl_block() * 2 * WIDTH + column;
  wl_await_previous();

  number x[ROWS];
  const WL_GLOBAL number* source = own;
  WL_UNROLL for (int r = 0; r < ROWS; ++r, source += a.row) x[r] =
      r < rows ? *source : zero_number();
  if (group == 0) {
    const int is_saved = STEPWISE && column < job.turn - 1;
    scales[column] = is_saved ? saved[0] : zero_number();
    betas[column] = is_saved ? saved[WIDTH] : zero_number();
  }

  const int end = STEPWISE ? job.turn : job.width;
  WL_NO_UNROLL for (int j = STEPWISE && end > 0 ? end - 1 : 0; j < end; ++j) {
    const wl_u32 tag = job.tag + j;
    const Slot slots = slots_of(mailbox, turn_item, job.blocks, tag);
    WL_LOCAL number* current = currents[j % 2] + group * ROWS;
    if (STEPWISE) {
      share_column(x, j, first_row, current);
    } else {
      offer_products(x, j, first_row, current, sums, slots, block, job.blocks, tag);
    }
    if (SHARES_PANEL) collect_products(collected, slots, job.blocks, tag);

    if (group == 0) {
      Reflector h;
      const number product = sum_of_groups(totals, column);
      make_reflector(&h, totals[THREADS + j], real_part(sum_of_groups(totals, j)));
      const number along = projection(&h, totals[THREADS + column], product);
      factors[column] =
          column > j ? times(h.scale, times(conjugated(h.tau), along)) : zero_number();
      if (column == j) {
        scales[j] = h.scale;
        betas[j] = real_number(h.beta);
        if (block == 0) currents[j % 2][j] = h.head;
      }
      if (block == 0 && column <= j) {
        ITEM_OF(s, item)
        [column * s.row + j] =
            column == j ? h.inverse_tau : conjugated(times(scales[column], along));
      }
    }
    wl_barrier();
    const number factor = factors[column];
    WL_UNROLL for (int r = 0; r < ROWS; ++r) x[r] = multiply_subtract(current[r], factor, x[r]);
  }

  if (STEPWISE && end < job.width) {
    const wl_u32 tag = job.tag + end;
    offer_products(x, end, first_row, currents[end % 2] + group * ROWS, sums,
                   slots_of(mailbox, turn_item, job.blocks, tag), block, job.blocks, tag);
    store_column(own, a.row, x, rows);
    if (group == 0) saved[0] = scales[column], saved[WIDTH] = betas[column];
    return;
  }

  const number scale = scales[column];
  const int diagonal = column - first_row;
  if (diagonal >= 0 && rows > 0) {
    store_column(own, a.row, x, diagonal);
    if (diagonal < ROWS) own[diagonal * a.row] = betas[column];
  }
  WL_UNROLL for (int r = 0; r < ROWS; ++r) {
    x[r] = r > diagonal    ? times(x[r], scale)
           : r == diagonal ? first_of_vector(scale)
                           : zero_number();
  }
  store_column(ITEM_OF(v, item) + first_row * v.row + column, v.row, x, rows);
}
