// How a window lies along the axes of an array. The host includes this too.
#ifndef WL_FILTER_SPAN_H
#define WL_FILTER_SPAN_H

#include "boundary.h"

// The values of filter::Combine.
#define WL_SUM 0
#define WL_ORDERED_SUM 1
#define WL_PAIRED_SUM 2
#define WL_MEAN 3
#define WL_MINIMUM 4
#define WL_MAXIMUM 5
#define WL_RANK 6

// Result i, of `results`, combines the `size` positions from i - before.
typedef struct {
  wl_i64 extent, results, size, before, mode;
} Span;

// The first `count` axes number the planes of an array, and those of its window, in row-major
// order. This is the plane that a plane of the window covers; -1 for the constant.
WL_INLINE wl_i64 source_plane(const Span* axes, int count, wl_i64 result_plane, wl_i64 tap) {
  wl_i64 plane = 0, weight = 1;
  int is_outside = 0;
  WL_UNROLL for (int axis = count - 1; axis >= 0; --axis) {
    const wl_i64 own = axis == 0 ? result_plane : result_plane % axes[axis].results;
    const wl_i64 step = axis == 0 ? tap : tap % axes[axis].size;
    const wl_i64 source = folded((Position)(own - axes[axis].before + step),
                                 (Position)axes[axis].extent, (int)axes[axis].mode);
    is_outside |= source < 0;
    plane += source * weight;
    weight *= axes[axis].extent;
    if (axis > 0) result_plane /= axes[axis].results;
    if (axis > 0) tap /= axes[axis].size;
  }
  return is_outside ? -1 : plane;
}

// `folded` for a row of elements that have `channels` adjacent values each.
WL_INLINE Position source_column(Position column, Position extent, Position channels, int mode) {
  const Position element = (column < 0 ? column - channels + 1 : column) / channels;
  const Position source = folded(element, extent, mode);
  return source < 0 ? -1 : column + (source - element) * channels;
}

#endif
