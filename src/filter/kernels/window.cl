// Slides a window over an array of planes. A block owns TILE_ROWS x TILE_COLUMNS results of one
// plane, and first copies all that their windows cover to shared memory. A thread takes ITEMS
// results at a time, one below another so that they share their loads, or in a tile of one row
// spread along it. Neighbouring threads take neighbouring columns.
//
// With two PASSES, the window's one column and one row are applied in turn, through a second tile.
// Where no tile fits, IS_TILED is 0 and each tap is read from global memory.

#include "hooks.h"

typedef POSITION_TYPE Position;
typedef LANE Lane;
typedef Lane Value;

#include "span.h"

#define ROWS (&job->axes[AXES - 2])
#define COLUMNS (&job->axes[AXES - 1])
#define HELD_ROWS (TILE_ROWS + WINDOW_ROWS - 1)
#define HELD_COLUMNS (TILE_COLUMNS + (WINDOW_COLUMNS - 1) * CHANNELS)
#define HELD (HELD_ROWS * HELD_COLUMNS)
#define IS_FLAT (TILE_ROWS == 1)
#define RUN_COLUMNS (IS_FLAT ? TILE_COLUMNS / ITEMS : TILE_COLUMNS)

#define value_of(number) ((Value)(number))
#define multiply_add fma
#define truncated trunc
#define floored floor
#define ITEM_LOOP WL_UNROLL
#define SKIPS_BY_BRANCH 0

typedef struct {
  Span axes[AXES];
} Job;

typedef struct {
  WL_GLOBAL const Stored* source;
  const Job* job;
  wl_i64 result_plane, plane;
  Position row, column;  // of the first tap
  Stored outside;
  Lane key_offset;
  WL_LOCAL const Value* corner;  // the first tap in a tile
  int pitch;
} Samples;

WL_INLINE void enter_plane(Samples* at, Position plane) {
  at->plane = IS_TILED ? plane : source_plane(at->job->axes, AXES - 2, at->result_plane, plane);
}

WL_INLINE Value sample_at(const Samples* at, Position row, Position column, int item);

#include "taps.h"

#if HAS_FLOAT_KEYS && LANE_BYTES == 4
#define TO_VALUE(x) key_of_float(wl_f32_bits(x), COMBINE)
#define TO_STORED(x) wl_f32_from_bits(float_of_key(x))
#elif HAS_FLOAT_KEYS
#define TO_VALUE(x) key_of_float(wl_f64_bits(x), COMBINE)
#define TO_STORED(x) wl_f64_from_bits(float_of_key(x))
#elif IS_INTEGER
#define TO_VALUE(x) ((Value)(x) + at->key_offset)
#define TO_STORED(x) ((Stored)((x) - at->key_offset))
#else
#define TO_VALUE(x) (x)
#define TO_STORED(x) (x)
#endif

#if HAS_PROLOGUE
#define LOAD(plane, row, column) prologue0(plane, row, column PROLOGUE0_ARGUMENTS)
#else
#define LOAD(plane, row, column) \
  at->source[((plane) * ROWS->extent + (row)) * (COLUMNS->extent * CHANNELS) + (column)]
#endif

// The value at any position of a plane.
WL_INLINE Value value_at(const Samples* at, wl_i64 plane, Position row,
                         Position column PROLOGUE0_PARAMETERS) {
  const Job* const job = at->job;
  row = folded(row, (Position)ROWS->extent, ROW_MODE);
  column = source_column(column, (Position)COLUMNS->extent, CHANNELS, COLUMN_MODE);
  return TO_VALUE(plane < 0 || row < 0 || column < 0 ? at->outside : LOAD(plane, row, column));
}

WL_INLINE Value sample_at(const Samples* at, Position row, Position column, int item) {
#if IS_TILED
  return at->corner[(int)at->plane * HELD + (int)row * at->pitch + (int)column * CHANNELS +
                    item * (IS_FLAT ? RUN_COLUMNS : at->pitch)];
#else
  return value_at(at, at->plane, at->row + row, at->column + column * CHANNELS);
#endif
}

#if IS_TILED
// Copies the part of a plane from (top, left) to a tile.
WL_INLINE void load_tile(WL_LOCAL Value* tile, const Samples* at, wl_i64 plane, Position top,
                         Position left PROLOGUE0_PARAMETERS) {
  const Job* const job = at->job;
  const Position height = plane < 0 ? 0 : (Position)ROWS->extent;
  const Position width = (Position)COLUMNS->extent * CHANNELS;
#define IS_INSIDE_PLANE (row >= 0 && row < height && column >= 0 && column < width)
  // No branch comes between these loads, so they are all in flight together.
  WL_NO_UNROLL for (unsigned first = wl_thread(); first < HELD; first += LOADS * THREADS) {
    Stored held[LOADS];
    WL_UNROLL for (int i = 0; i < LOADS; ++i) {
      const unsigned place = first + i * THREADS;
      const Position row = top + (int)(place / HELD_COLUMNS);
      const Position column = left + (int)(place % HELD_COLUMNS);
      held[i] = place < HELD && IS_INSIDE_PLANE ? LOAD(plane, row, column) : at->outside;
    }
    WL_UNROLL for (int i = 0; i < LOADS; ++i) {
      if (first + i * THREADS < HELD) tile[first + i * THREADS] = TO_VALUE(held[i]);
    }
  }
  if (ROW_MODE == WL_CONSTANT_MODE && COLUMN_MODE == WL_CONSTANT_MODE) return;
  if (top >= 0 && top + HELD_ROWS <= height && left >= 0 && left + HELD_COLUMNS <= width) return;
  const Position bottom = (Position)(ROWS->results - ROWS->before) + WINDOW_ROWS - 1;
  const Position right =
      ((Position)(COLUMNS->results - COLUMNS->before) + WINDOW_COLUMNS - 1) * CHANNELS;
  WL_NO_UNROLL for (unsigned place = wl_thread(); place < HELD; place += THREADS) {
    const Position row = top + (int)(place / HELD_COLUMNS);
    const Position column = left + (int)(place % HELD_COLUMNS);
    if (!IS_INSIDE_PLANE && row < bottom && column < right) {
      tile[place] = value_at(at, plane, row, column PROLOGUE0_ARGUMENTS);
    }
  }
}
#endif

WL_INLINE void set_taps(Taps* taps, Position planes, Position rows, Position columns,
                        WL_GLOBAL const Lane* weights) {
  taps->combine = COMBINE;
  taps->skips_zeros = SKIPS_ZEROS;
  taps->planes = planes;
  taps->rows = rows;
  taps->columns = columns;
  taps->weights = weights;
}

WL_INLINE void combine(Value* results, Samples* at, const Taps* taps, int symmetry) {
#if HAS_NETWORK
#define WIRE(name, plane, row, column) \
  enter_plane(at, plane);              \
  Value name = sample_at(at, row, column, 0);
#define EXCHANGE(low, high)                 \
  {                                         \
    const Value least = lesser(low, high);  \
    high = greater(low, high), low = least; \
  }
#include "generated/network.h"
#elif COMBINE == WL_RANK
  bisect_taps(results, at, taps, RANK, KEY_BITS);
#else
  combine_taps(results, at, taps, symmetry);
#endif
}

WL_KERNEL(THREADS)
slide_window(WL_GLOBAL const Stored* WL_RESTRICT source, wl_i64 source_offset,
             WL_GLOBAL Target* WL_RESTRICT target, wl_i64 target_offset,
             WL_GLOBAL const Lane* WL_RESTRICT weights, wl_i64 weights_offset, const Job given,
             unsigned tiles_down, unsigned tiles_across, Stored outside,
             Lane key_offset PROLOGUE0_PARAMETERS EPILOGUE_PARAMETERS) {
  WL_SHARED_BYTES(tile_bytes, TILE_BYTES);
  WL_LOCAL Value* tile = (WL_LOCAL Value*)tile_bytes;
  const Job* const job = &given;
  const unsigned band = (unsigned)wl_block() / tiles_across, plane = band / tiles_down;
  const Position first_row = (Position)(band - plane * tiles_down) * TILE_ROWS;
  const Position first_column = (Position)((unsigned)wl_block() % tiles_across) * TILE_COLUMNS;
  const Position top = first_row - (Position)ROWS->before;
  const Position left = first_column - (Position)COLUMNS->before * CHANNELS;
  weights += weights_offset;
  Samples samples;
  Samples* const at = &samples;
  at->source = source + source_offset;
  at->job = job;
  at->result_plane = plane;
  at->outside = outside;
  at->key_offset = key_offset;
  at->pitch = HELD_COLUMNS;
  Taps taps;
  Value results[ITEMS];

#if IS_TILED
  WL_NO_UNROLL for (int tap = 0; tap < WINDOW_PLANES; ++tap) {
    load_tile(tile + tap * HELD, at, source_plane(job->axes, AXES - 2, plane, tap), top,
              left PROLOGUE0_ARGUMENTS);
  }
  wl_barrier();
#endif

#if PASSES == 2
#define BETWEEN_ROWS (STARTS_DOWN ? TILE_ROWS : HELD_ROWS)
#define BETWEEN_COLUMNS (STARTS_DOWN ? HELD_COLUMNS : TILE_COLUMNS)
  set_taps(&taps, 1, STARTS_DOWN ? WINDOW_ROWS : 1, STARTS_DOWN ? 1 : WINDOW_COLUMNS, weights);
  const int first_symmetry = symmetry_of(&taps);
  WL_NO_UNROLL for (unsigned run = wl_thread();
                    run < (BETWEEN_ROWS + ITEMS - 1) / ITEMS * BETWEEN_COLUMNS; run += THREADS) {
    // The last run moves up to fit, and leaves the rows that it repeats to the one before.
    const int own_row = run / BETWEEN_COLUMNS * ITEMS, column = run % BETWEEN_COLUMNS;
    const int row = STARTS_DOWN ? own_row : min(own_row, BETWEEN_ROWS - ITEMS);
    at->corner = tile + row * HELD_COLUMNS + column;
    combine(results, at, &taps, first_symmetry);
    EACH_ITEM {
      const Position later = STARTS_DOWN ? left + column : top + row + i;
      const Position extent = (Position)(STARTS_DOWN ? COLUMNS->extent * CHANNELS : ROWS->extent);
      const int is_constant = (STARTS_DOWN ? COLUMN_MODE : ROW_MODE) == WL_CONSTANT_MODE &&
                              (later < 0 || later >= extent);
      if (row + i >= own_row) {
        tile[HELD + (row + i) * BETWEEN_COLUMNS + column] =
            is_constant ? TO_VALUE(outside) : BETWEEN(results[i]);
      }
    }
  }
  wl_barrier();
  tile += HELD;
  at->pitch = BETWEEN_COLUMNS;
  set_taps(&taps, 1, STARTS_DOWN ? 1 : WINDOW_ROWS, STARTS_DOWN ? WINDOW_COLUMNS : 1,
           weights + (STARTS_DOWN ? WINDOW_ROWS : WINDOW_COLUMNS));
#else
  set_taps(&taps, WINDOW_PLANES, WINDOW_ROWS, WINDOW_COLUMNS, weights);
#endif

  const int symmetry = symmetry_of(&taps);
  const Position height = (Position)ROWS->results, width = (Position)COLUMNS->results * CHANNELS;
  target += target_offset + (wl_i64)plane * height * width;
  WL_NO_UNROLL for (unsigned run = wl_thread(); run < TILE_ROWS * TILE_COLUMNS / ITEMS;
                    run += THREADS) {
    const int row = run / RUN_COLUMNS * ITEMS, column = run % RUN_COLUMNS;
    if (first_row + row >= height || first_column + column >= width) continue;
    at->corner = tile + row * at->pitch + column;
    at->row = top + row;
    at->column = left + column;
    combine(results, at, &taps, symmetry);
    EACH_ITEM {
      const Position y = first_row + row + (IS_FLAT ? 0 : i);
      const Position x = first_column + column + (IS_FLAT ? i * RUN_COLUMNS : 0);
      if (y < height && x < width) {
        target[(wl_i64)y * width + x] = FINISHED(TO_STORED(results[i]), plane, y, x);
      }
    }
  }
}
