// LU with partial pivoting of a panel of up to WIDTH columns. A thread keeps ROWS rows in
// registers. Rows are never exchanged: each knows its position, and goes there at the end.
//
// The columns rotate through the registers, so that the loop need not be unrolled: the one that is
// being eliminated is always first, in a strip of 8 that rotates with each step.
#include "mailbox.h"
#include "pivot_search.h"
#include "row_tiles.h"

#define BLOCK_ROWS (ROWS * THREADS)

// Only rows of the first block are displaced, so a rank also tells which block has the row.
WL_INLINE wl_u32 rank_of(int position, int block) { return ~(2u * position + (block == 0)); }
WL_INLINE int position_in(const wl_u32* key) { return (int)(~key[KEY_WORDS - 1] / 2); }
WL_INLINE int block_in(const wl_u32* key) {
  return ~key[KEY_WORDS - 1] % 2 ? 0 : position_in(key) / BLOCK_ROWS;
}

WL_INLINE Slot row_slots(Slot slots, int blocks, int block) {
  return slots + 4 * blocks + (wl_i64)block * (WIDTH * NUMBER_WORDS);
}

// Finds the block's best row for step j, and puts it in `pivot_row` and in the mailbox, with
// zeros for the strips that are finished.
WL_INLINE void offer_pivot(number x[ROWS][WIDTH], const int* position, int j, wl_u32* key,
                           WL_LOCAL wl_u32* keys, WL_LOCAL number* pivot_row, Slot slots, int block,
                           int blocks, wl_u32 tag) {
  clear_key(key);
  WL_UNROLL for (int r = 0; r < ROWS; ++r) {
    wl_u32 own[KEY_WORDS];
    make_key(own, x[r][0], rank_of(position[r], block));
    keep_better(key, own, position[r] >= j);
  }
  best_of_block(key, keys);
  if (SHARES_PANEL && wl_thread() == 0) post_words(slots + 4 * block, key, KEY_WORDS, tag);
  WL_UNROLL for (int r = 0; r < ROWS; ++r) {
    if (position[r] == position_in(key)) {
      WL_UNROLL for (int c = 0; c < WIDTH; ++c) {
        if (c < 8 || c / 8 < STRIPS - j / 8) pivot_row[c] = x[r][c];
      }
    }
  }
  if (wl_thread() < j / 8 * 8) pivot_row[WIDTH - 1 - wl_thread()] = zero_number();
  wl_barrier();
  if (SHARES_PANEL && wl_thread() < WIDTH)
    post_number(row_slots(slots, blocks, block), wl_thread(), pivot_row[wl_thread()], tag);
}

WL_INLINE void elect_pivot(wl_u32* key, WL_LOCAL wl_u32* keys, WL_LOCAL number* pivot_row,
                           Slot slots, int blocks, wl_u32 tag) {
  clear_key(key);
  for (int other = wl_thread(); other < blocks; other += THREADS) {
    wl_u32 offered[KEY_WORDS];
    receive_words(slots + 4 * other, offered, KEY_WORDS, tag);
    keep_better(key, offered, 1);
  }
  best_of_block(key, keys);
  if (wl_thread() < WIDTH) {
    pivot_row[wl_thread()] =
        receive_number(row_slots(slots, blocks, block_in(key)), wl_thread(), tag);
  }
  wl_barrier();
}

WL_INLINE void eliminate(number x[ROWS][WIDTH], int* position, int j, int chosen,
                         WL_LOCAL const number* pivot_row) {
  // Below a zero pivot all is zero, and stays so. A tiny one is lifted, to have a reciprocal.
  const number given = is_zero(pivot_row[0]) ? real_number((real)1) : pivot_row[0];
  const real lift = pivot_size(given) < (real)0x1p-100f ? (real)0x1p64f : (real)1;
  const number pivot = scaled(given, lift), inverse = reciprocal(pivot);
  number multipliers[ROWS], finished[ROWS];
  WL_UNROLL for (int r = 0; r < ROWS; ++r) {
    position[r] = position[r] == chosen ? j : position[r] == j ? chosen : position[r];
    const number entry = position[r] > j ? scaled(x[r][0], lift) : zero_number();
    // One step corrects the quotient, so that a row cancels its equal exactly.
    const number rough = times(entry, inverse);
    multipliers[r] = multiply_add(multiply_subtract(rough, pivot, entry), inverse, rough);
    finished[r] = position[r] > j ? multipliers[r] : x[r][0];
  }
  WL_UNROLL for (int c = 1; c < 8; ++c) {
    const number u = c < 8 - j % 8 ? pivot_row[c] : zero_number();
    WL_UNROLL for (int r = 0; r < ROWS; ++r) {
      x[r][c - 1] = multiply_subtract(multipliers[r], u, x[r][c]);
    }
  }
  WL_UNROLL for (int r = 0; r < ROWS; ++r) x[r][7] = finished[r];
  WL_UNROLL for (int c = 8; c < WIDTH; ++c) {
    const number u = pivot_row[c];
    WL_UNROLL for (int r = 0; r < ROWS; ++r) x[r][c] =
        multiply_subtract(multipliers[r], u, x[r][c]);
  }
}

// `moves` gets the row that came to each of the first positions, and from WIDTH on, the position
// that each of the first rows went to. Between STEPWISE launches the registers are in `saved`.
WL_KERNEL(THREADS)
lu_panel(MATRICES(number, a), MATRICES(int, order), MATRICES(int, moves), MATRICES(int, sign),
         MATRICES(int, status), Slot mailbox, WL_GLOBAL number* saved,
         WL_GLOBAL int* saved_positions, PanelJob job) {
  WL_SHARED number tile[TILE_SIZE];
  WL_SHARED number pivot_row[WIDTH] WL_ALIGNED(16);
  WL_SHARED int positions[BLOCK_ROWS], names[BLOCK_ROWS];
  WL_SHARED wl_u32 keys[SEARCH_WORDS];
  const int turn_item = (int)wl_block() / job.blocks, block = (int)wl_block() % job.blocks;
  const wl_i64 item = job.first_item + turn_item;
  const int first_row = block * BLOCK_ROWS;
  WL_GLOBAL number* panel = ITEM_OF(a, item);
  saved += wl_block() * (BLOCK_ROWS * WIDTH) + wl_thread();
  saved_positions += wl_block() * 2 * BLOCK_ROWS + wl_thread();
  wl_await_previous();

  number x[ROWS][WIDTH];
  int position[ROWS], name[ROWS];
  const int resumes = STEPWISE && job.turn > 0;
  WL_UNROLL for (int r = 0; r < ROWS; ++r) {
    const int own = first_row + r * THREADS + wl_thread();
    position[r] = resumes ? saved_positions[r * THREADS] : own < job.rows ? own : -1;
    name[r] = resumes                           ? saved_positions[BLOCK_ROWS + r * THREADS]
              : job.is_first || own >= job.rows ? own
                                                : ITEM_OF(order, item)[own];
  }
  if (resumes) {
    WL_UNROLL for (int i = 0; i < ROWS * WIDTH; ++i) x[i / WIDTH][i % WIDTH] = saved[i * THREADS];
  } else {
    load_rows(x, panel + first_row * a.row, a.row, job.rows - first_row, job.width, 0, 0, tile);
  }

  WL_UNROLL for (int r = 0; r < ROWS; ++r) names[r * THREADS + wl_thread()] = name[r];

  int exchanges = 0, singular = 0;
  wl_u32 key[KEY_WORDS];
  const int end = STEPWISE ? job.turn : job.width;
  int j = resumes ? job.turn - 1 : 0;
  // Loops that always run once are quicker for PoCL to compile. With a pragma, Mesa 25 fails on
  // them.
  if (!STEPWISE || resumes) {
    do {
      do {
        const wl_u32 tag = job.tag + j;
        const Slot slots = slots_of(mailbox, turn_item, job.blocks, tag);
        if (!STEPWISE)
          offer_pivot(x, position, j, key, keys, pivot_row, slots, block, job.blocks, tag);
        if (SHARES_PANEL) elect_pivot(key, keys, pivot_row, slots, job.blocks, tag);
        exchanges += position_in(key) != j;
        singular |= is_zero(pivot_row[0]);
        eliminate(x, position, j, position_in(key), pivot_row);
        ++j;
      } while (!STEPWISE && j % 8 != 0 && j < end);
      if (!STEPWISE || j % 8 == 0 || j == job.width) rotate_strips(x);
    } while (!STEPWISE && j < end);
  }
  if (block == 0 && wl_thread() == 0) {
    const int starts = job.is_first && !resumes;
    *ITEM_OF(sign, item) = (starts ? 1 : *ITEM_OF(sign, item)) * (exchanges % 2 ? -1 : 1);
    if (starts || singular) *ITEM_OF(status, item) = singular ? FAILURE : 0;
  }

  if (STEPWISE && end < job.width) {
    const wl_u32 tag = job.tag + end;
    offer_pivot(x, position, end, key, keys, pivot_row,
                slots_of(mailbox, turn_item, job.blocks, tag), block, job.blocks, tag);
    WL_UNROLL for (int r = 0; r < ROWS; ++r) {
      saved_positions[r * THREADS] = position[r];
      saved_positions[BLOCK_ROWS + r * THREADS] = names[r * THREADS + wl_thread()];
      WL_UNROLL for (int c = 0; c < WIDTH; ++c) saved[(r * WIDTH + c) * THREADS] = x[r][c];
    }
    return;
  }

  wl_global_barrier();  // rows go where other threads have read
  WL_UNROLL for (int r = 0; r < ROWS; ++r) {
    const int own = first_row + r * THREADS + wl_thread();
    positions[own - first_row] = position[r];
    if (position[r] >= 0) ITEM_OF(order, item)[position[r]] = names[own - first_row];
    if (position[r] >= 0 && position[r] < job.width) ITEM_OF(moves, item)[position[r]] = own;
    if (own < job.width) ITEM_OF(moves, item)[WIDTH + own] = position[r];
  }
  WL_NO_UNROLL for (int strip = 0; strip < STRIPS; ++strip) {
    stage_first_strip(x, tile);
    // A last strip of fewer than 8 columns has not come full circle.
    const int column = (strip + (job.width + 7) / 8) % STRIPS * 8 +
                       (strip_column() + (strip == STRIPS - 1 ? job.width : 0)) % 8;
    WL_UNROLL for (int visit = 0; visit < 8 * ROWS; ++visit) {
      const int row = strip_row(visit / 8, visit % 8), target = positions[row];
      if (target >= 0 && column < job.width)
        panel[target * a.row + column] = tile[row * TILE_PITCH + strip_column()];
    }
    wl_barrier();
    rotate_strips(x);
  }
}
