// Samples a spline of RANK axes. The results are taken as a matrix, of which a block owns a tile,
// so that the samples that it reads lie close together however the array is turned. A thread has
// ITEMS results, one below another.

#include "hooks.h"

typedef POSITION_TYPE Position;
typedef COORDINATE Coordinate;
typedef Stored Value;

#define value_of(number) ((Value)(number))

// clang-format off
#include "boundary.h"
#include "spline.h"
// clang-format on

#define IS_INTERPOLATED(axis) (INTERPOLATED >> (axis) & 1)
#define ORDER_OF(axis) (IS_INTERPOLATED(axis) ? ORDER : 0)

typedef struct {
  wl_i64 source[RANK], result[RESULT_RANK];
} Extents;

// Result p is sampled at offsets + matrix (p + shifts).
typedef struct {
  Coordinate offsets[RANK], matrix[RANK][RESULT_RANK], shifts[RESULT_RANK];
} Affine;

WL_KERNEL(TILE_COLUMNS* THREAD_ROWS)
resample(WL_GLOBAL const SOURCE* WL_RESTRICT source, wl_i64 source_offset,
         WL_GLOBAL Target* WL_RESTRICT target, wl_i64 target_offset,
         WL_GLOBAL const GIVEN* WL_RESTRICT given, wl_i64 given_offset, const Extents extents,
         const Affine affine, wl_i64 rows, wl_i64 columns, unsigned tiles_across,
         Value outside EPILOGUE_PARAMETERS) {
  const unsigned band = (unsigned)wl_block() / tiles_across;
  const Position column = (Position)((unsigned)wl_block() - band * tiles_across) * TILE_COLUMNS +
                          wl_thread() % TILE_COLUMNS;
  const Position first_row = (Position)band * (THREAD_ROWS * ITEMS) + wl_thread() / TILE_COLUMNS;
  if (column >= columns) return;
  source += source_offset;

  WL_NO_UNROLL for (Position row = first_row;
                    row < min((Position)rows, first_row + THREAD_ROWS * ITEMS);
                    row += THREAD_ROWS) {
    const Position flat = row * (Position)columns + column;
    Coordinate own[RESULT_RANK];
    Position rest = column;
    WL_UNROLL for (int axis = RESULT_RANK - 1; axis >= 0; --axis) {
      if (axis == ROW_AXES - 1) rest = row;
      const Position extent = (Position)extents.result[axis];
      own[axis] = (Coordinate)(axis == 0 || axis == ROW_AXES ? rest : rest % extent);
      if (HAS_SHIFTS) own[axis] += affine.shifts[axis];
      if (axis != 0 && axis != ROW_AXES) rest /= extent;
    }

    Position places[RANK][ORDER + 1], stride = 1;  // a place is negative for the constant
    Value weights[RANK][ORDER + 1];
    int is_constant = 0;
    WL_UNROLL for (int axis = RANK - 1; axis >= 0; --axis) {
      const Position extent = (Position)extents.source[axis];
      Coordinate x = IS_GIVEN ? (Coordinate)given[given_offset + axis * rows * columns + flat]
                              : affine.offsets[axis];
      WL_UNROLL for (int k = 0; k < (IS_GIVEN ? 0 : RESULT_RANK); ++k) {
        x += own[k] * affine.matrix[axis][k];
      }
      if (PAD > 0 && IS_INTERPOLATED(axis)) x += PAD;
      x = folded_coordinate(x, extent, MODE);
      is_constant |= x != x;
      const Coordinate whole = x != x ? 0 : floor(ORDER_OF(axis) % 2 ? x : x + 0.5f);
      spline_weights((Value)(x - whole), ORDER_OF(axis), weights[axis]);
      const Position first = (Position)whole - ORDER_OF(axis) / 2;
      WL_UNROLL for (int k = 0; k <= ORDER_OF(axis); ++k) places[axis][k] = (first + k) * stride;
      if (first < 0 || first + ORDER_OF(axis) >= extent) {
        WL_UNROLL for (int k = 0; k <= ORDER_OF(axis); ++k) {
          places[axis][k] = folded(first + k, extent, mode_of_taps(MODE)) * stride;
        }
      }
      stride *= extent;
    }

    Value total = is_constant ? outside : 0;
    if (!is_constant) {
      TAP_LOOP for (int tap = 0; tap < TAPS; ++tap) {
        int digits[RANK], left = tap, is_outside = 0;
        Position place = 0;
        WL_UNROLL for (int axis = RANK - 1; axis >= 0; --axis) {
          digits[axis] = left % (ORDER_OF(axis) + 1);
          left /= ORDER_OF(axis) + 1;
          place += places[axis][digits[axis]];
          is_outside |= MODE == WL_GRID_CONSTANT && places[axis][digits[axis]] < 0;
        }
        Value term = is_outside ? outside : (Value)source[place];
        WL_UNROLL for (int axis = 0; axis < RANK; ++axis) term *= weights[axis][digits[axis]];
        total += term;
      }
    }
    target[target_offset + flat] = FINISHED(total, 0, row, column);
  }
}
