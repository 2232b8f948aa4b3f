#pragma once

#include "filter/cpu/selection.hpp"
#include "filter/planes.hpp"
#include "runtime/cpu/prefetcher.hpp"

// The loops of a window over a tile in the cache, on the vector units.

namespace warploom::filter::cpu {

/// The loops read and write up to this much past the end of a run.
constexpr Index run_slack_bytes = 512;

/// A window, or one of its two passes. Distances count lanes.
struct TilePass {
  const Window& window;
  Index planes, rows, columns;  ///< of taps
  Index plane_step, row_step, column_step;
  const void* weights;
  runtime::Prefetcher* ahead;  ///< takes a turn for each block of results
  bool is_first_of_two = false;
};

/// For one type of lane, on this processor.
struct TapLoops {
  Index block;  ///< the results that are computed together
  /// The results of `count` windows that start at adjacent lanes, in each of `rows` rows.
  void (*combine)(const TilePass& pass, const void* samples, void* results, Index rows,
                  Index count);
  /// The same for a long line of taps without weights. It overwrites the samples.
  void (*combine_box)(const TilePass& pass, void* samples, void* results, Index rows, Index count);
  /// The same for a median; null for floating lanes.
  void (*select)(const Selection& selection, const void* samples, void* results, Index pitch,
                 Index rows, Index count);
  /// On Zen 3, memcpy is ten times slower to a place just after the source's, modulo 4 KiB.
  void (*copy)(const void* source, void* target, Index count);
  /// From integers of 8 or 16 bits to lanes, and back; null for integer lanes of 64 bits.
  void (*widen)(DType stored, const void* source, void* target, Index count);
  void (*narrow)(DType stored, const void* source, void* target, Index count);
  /// Turns stored values into keys in place, or back; null for floating lanes.
  void (*convert)(const Window& window, void* values, Index count, bool to_keys);
};

const TapLoops& tap_loops(DType lane);

}  // namespace warploom::filter::cpu
