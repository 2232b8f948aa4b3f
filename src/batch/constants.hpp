#pragma once

#include "core/integer.hpp"

// What a kernel is specialised by. A GPU gets each as a definition, and the CPU as a member of the
// class that includes the same source, which is why they are spelled as macros are.
// A name that ends in _AT is an offset, and sizes count numbers unless they say bytes.

// clang-format off
#define WARPLOOM_BATCH_CONSTANTS(X)                                                          \
  /* The problem. IN_ORDER: entry i is stored value i. */                                    \
  X(int, N) X(int, ENTRIES) X(int, STORED) X(int, IN_ORDER) X(int, DUPLICATES)               \
  X(int, ROUTINE) X(int, METHOD) X(int, PRECONDITIONER) X(int, RESTART) X(int, BLOCK)           \
  X(int, RETRIES) X(int, SUBSTITUTES_ONLY) X(int, BALANCED)                                  \
  /* AUTOMATIC: `auto` chose this iteration. MOSTLY_FULL: 3/4 of A is in the pattern. */    \
  X(int, AUTOMATIC) X(int, MOSTLY_FULL) X(int, SCALES_ROWS)                                  \
  /* IMPLIED: A is dense and large, and no table has its entries' rows and columns. */       \
  X(int, IMPLIED)                                                                           \
  /* The two tries of a direct method: see kernels/direct/verdict.h and solve.h. */          \
  X(int, EXAMINES) X(int, FOLLOWS_UP) X(int, HAS_FOLLOW_UP)                                  \
  /* The band and its factors. */                                                            \
  X(int, LOWER) X(int, UPPER) X(int, REACH) X(int, BAND_SHIFT) X(int, PIVOT_MASK)            \
  X(int, RENUMBERED) X(Index, FACTOR_SIZE) X(Index, PIVOTS_AT) X(Index, SCALES_AT)           \
  /* How threads share the work. HAS_WARPS is NVIDIA's compute capability, or 0. */          \
  X(int, HAS_WARPS) X(int, THREADS) X(int, TEAM) X(int, RESIDENT) X(int, PLACEMENT)             \
  X(int, ROW_LANES) X(int, COLUMN_LANES) X(int, TILE_ROWS) X(int, TILE_COLUMNS)              \
  X(int, OWN_ROWS) X(int, PUBLISHED_ROWS) X(int, PITCH) X(int, SWEEP_LANES)                  \
  X(int, QUEUED) X(int, CUTS_LOOPS)                                                          \
  /* In the tables. */                                                                       \
  X(Index, STARTS_AT) X(Index, DIAGONAL_AT) X(Index, ROWS_AT) X(Index, COLUMNS_AT)           \
  X(Index, SOURCES_AT) X(Index, NEXT_AT) X(Index, RANKS_AT) X(Index, TILE_AT)                \
  X(Index, TILE_COLUMNS_AT) X(Index, LOWER_SCHEDULE_AT) X(Index, UPPER_SCHEDULE_AT)          \
  /* In a team's shared memory, which starts with its exchange. */                           \
  X(int, SHARED_BYTES) X(int, PARTIAL_BYTES) X(int, SHARED_SIZE) X(int, EXCHANGE_SIZE)       \
  X(int, COLUMNS_BUFFER_AT) X(int, SOLUTION_AT) X(int, STAGED) X(int, STAGED_AT)             \
  X(int, SCRATCH_SHARED) X(int, SCRATCH_AT) X(int, KEPT_AT)                                  \
  /* In its scratch, which starts with VECTORS vectors if they are not in registers. */      \
  X(Index, SCRATCH_SIZE) X(int, VECTORS) X(Index, VECTOR_SIZE) X(Index, WORK_AT)             \
  X(Index, FACTORS_AT) X(Index, BASIS_AT) X(Index, ROW_SCALES_AT) X(Index, MATCHING_AT)
// clang-format on

namespace warploom::batch {

struct Constants {
#define WARPLOOM_MEMBER(Type, NAME) Type NAME = 0;
  WARPLOOM_BATCH_CONSTANTS(WARPLOOM_MEMBER)
#undef WARPLOOM_MEMBER
};

}  // namespace warploom::batch
