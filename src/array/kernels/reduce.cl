// A fused expression with reductions. The first KEPT axes are kept and the others are reduced. A
// team of threads shares each row, and goes over it once for each stage (stage.h). Lanes run along
// the last kept axis or the last reduced one, whichever is adjacent in memory, and neighbouring
// threads do too. A RESIDENT row is loaded once, and stays in the team's registers. Short rows at
// odd places, and rows that are too long for registers, may go through windows (windows.h).
//
// With MAY_SPLIT, the grid's y may divide each row further. The blocks then leave their states in
// `partials`, and a second launch of the same kernel merges those in place of the elements.

#include "array/kernels/elements.h"
#include "array/kernels/extremes.h"
#ifdef EXTENDED_DTYPE
#include "array/kernels/extended.h"
#endif

#define LANE_AXIS (LANES_ARE_KEPT ? KEPT - 1 : RANK - 1)
#define SPAN(axis) ((axis) == LANE_AXIS ? LANES : 1)
#define RESULTS (LANES_ARE_KEPT ? LANES : 1)  // the rows of each thread
#define is_interior 0
#define EACH_RESULT WL_UNROLL for (int i = 0; i < RESULTS; ++i)
// A branch round an item that is out of range would keep gathers, or a resident row's loads, from
// being in flight together, and cost a lone lane more than it saves.
#define SKIPS_ITEMS (!GATHERS && !RESIDENT && (LANES > 1 || ITEMS == 1))

#define KEPT_PACKS ((count)SETTING(0))
#define REDUCED_PACKS ((count)SETTING(1))
#ifdef TEAM_BITS
#define OVER_TEAM
#else
#define TEAM_BITS ((int)SETTING(2))
#define OVER_TEAM WL_NO_UNROLL
#endif
#define SPLITS (MAY_SPLIT ? (count)SETTING(3) : 1)
#define MERGES (MAY_SPLIT && SETTING(4))
#define MEAN_DIVISOR_WORD(n) SETTING(5 + (n))

// The kinds of reducer.
#define PLAIN 0
#define PRODUCT 1
#define MEAN 2
#define MEAN_SQUARE 3
#define ROOT_MEAN_SQUARE 4
#define INDEXED 5

// A team joins its states by shuffles within a warp, and then through shared memory: at once if
// it has whole warps, or else ROUND_BITS of the threads' numbers at a time. HAS_WARPS is NVIDIA's
// compute capability, or 0.
#if HAS_WARPS
#define WARP_BITS 5
#define ROUND_BITS 3
#include "runtime/kernels/shuffle.h"
#define SHUFFLE(word, mask) wl_shuffle_xor(word, mask)
#else
#define WARP_BITS 0
#define ROUND_BITS 2
#define SHUFFLE(word, mask) (word)
#endif
#define STATE_WORDS(state) ((int)(sizeof(state) / 4))

#include "generated/reducers.h"
#if WINDOW_BYTES
#include "array/kernels/windows.h"
#endif

// What generated code calls for the values that are the same all along a row. A kept lane that is
// out of range takes the first lane's row.
#define HAS_ROW(i) (coordinate[KEPT - 1] + (i) < EXTENT(KEPT - 1))
#define ROW_OFFSET(port) (origin[port] + (i > 0 && HAS_ROW(i) ? i * STRIDE(port, KEPT - 1) : 0))
#define ROW_READ(port) FIRST(port)[ROW_OFFSET(port)]
#define ROW_TABLE(port) TABLE(port)
#define ROW_POSITION(port) (OFFSET(port) + ROW_OFFSET(port))
#define ROW_INSIDE(guard, port, limit) IS_INSIDE(port, ROW_OFFSET(port), limit)
#define ROW_MAY_GATHER(port) 1
#define ROW_GATHER(port, offset) FIRST(port)[ROW_OFFSET(port) + (offset)]
#define ROW_CONSTANT_WORD(n) CONSTANT_WORD(n)
#define ROW_WRITE(port, dtype, value) \
  if (active && member == 0 && HAS_ROW(i)) ROW_READ(port) = wl_store_##dtype(value)

// What it calls to take an element into reducer n. A kept lane that is out of range is never
// stored.
#define TAKE(n, value, position) \
  if (lanes[item] > (LANES_ARE_KEPT ? 0 : lane)) take##n(&part##n[i], value, (place)(position))

// And what stage.h does to each of its reducers.
#define START(name, n)       \
  State##n name##n[RESULTS]; \
  EACH_RESULT start##n(&name##n[i]);
#define START_PART(n) START(part, n)
#define START_RUN(n) START(run, n)
#define START_TOTAL(n) START(total, n)
#define END_PART(n) EACH_RESULT merge##n(&run##n[i], &part##n[i]);
#define END_RUN(n) EACH_RESULT merge##n(&total##n[i], &run##n[i]);
#define JOIN_TEAM(n) join##n(total##n, exchange, first_member_bit, first_member_bit + TEAM_BITS);
#define PARTIAL(n, split, word)                                                             \
  partials[(((wl_i64)(split) * KEPT_PACKS + result_pack) * RESULTS + i) * ALL_STATE_WORDS + \
           FIRST_STATE_WORD_##n + (word)]
#define LEAVE_PARTIAL(n)                                                           \
  EACH_RESULT WL_UNROLL for (int word = 0; word < STATE_WORDS(State##n); ++word) { \
    PARTIAL(n, wl_block_y(), word) = total##n[i].word[word];                       \
  }
#define MERGE_PARTIAL(n)                                                 \
  EACH_RESULT {                                                          \
    State##n other;                                                      \
    WL_UNROLL for (int word = 0; word < STATE_WORDS(State##n); ++word) { \
      other.word[word] = PARTIAL(n, split, word);                        \
    }                                                                    \
    merge##n(&total##n[i], &other);                                      \
  }
// A team without a row skips a stage, unless that loads for later ones. One that stores is last.
#define OR_RESIDENT(n) || RESIDENT
// The items that are loaded together. In a resident row's last stage, they are few, to leave room
// for the row.
#define GROUP                                                           \
  (RESIDENT && ITEMS * LANES > 24 && (TEAM_BITS > 0 || WINDOW_BYTES) && \
           !(0 STAGE_REDUCERS(OR_RESIDENT))                             \
       ? (15 + LANES) / LANES                                           \
       : ROUND_ITEMS)
#define START_AT_ORIGIN(port) at[item][port] = origin[port];

// Left alone, ptxas spills the states of several lanes to fit one more block, and loads so much
// ahead of a long resident row that a second block does not fit.
#if (RESULTS > 1 && MAY_SPLIT) || (RESIDENT && THREADS == 512 && ITEMS * LANES <= 32)
#define ENTRY WL_KERNEL_RESIDENT(THREADS, 2)
#else
#define ENTRY WL_KERNEL(THREADS)
#endif

ENTRY reduce(PARAMETERS, WL_GLOBAL wl_u32* partials) {
  WL_SHARED wl_u32 exchange[RESULTS * MOST_STATE_WORDS * THREADS];
  const int team = 1 << TEAM_BITS;
  const int teams = THREADS >> TEAM_BITS;
  const int first_member_bit = LANES_ARE_KEPT ? THREAD_BITS - TEAM_BITS : 0;
  const int member = (wl_thread() >> first_member_bit) & (team - 1);
  const count result_pack = (count)wl_block() * teams +
                            (LANES_ARE_KEPT ? wl_thread() & (teams - 1) : wl_thread() >> TEAM_BITS);
  // A team without a row takes the first, and stores nothing.
  const int active = result_pack < KEPT_PACKS;
  place origin[PORTS] = {0};
  place coordinate[RANK];
  LOCATE(active ? result_pack : 0, 0, KEPT, coordinate, origin)
#if RESIDENT
  INPUTS(DECLARE_PACKS)
#endif
#if WINDOW_BYTES
  WL_SHARED_BYTES(windows, WINDOW_BYTES);
  int row_length = 1;
  WL_UNROLL for (int axis = KEPT; axis < RANK; ++axis) row_length *= (int)EXTENT(axis);
  const count first_row = (count)wl_block() * teams;
  const int row_in_block = wl_thread() >> TEAM_BITS;
  const place block_start = (place)first_row * row_length;
  const int block_length = (int)min(KEPT_PACKS - first_row, (count)teams) * row_length;
  INPUT_WINDOWS(ENTER_WINDOW)
  OUTPUT_WINDOWS(ENTER_WINDOW)
  INPUT_WINDOWS(FILL_WINDOW)
  await_windows();
#endif

#include "generated/stages.h"

#if WINDOW_BYTES
  wl_barrier();
  OUTPUT_WINDOWS(DRAIN_WINDOW)
#endif
}
