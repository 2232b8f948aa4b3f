#pragma once

#include "filter/cpu/selection.hpp"
#include "filter/planes.hpp"
#include "runtime/cpu/prefetcher.hpp"

// The loops of a window over a tile in the cache, on the vector units.

namespace warploom::filter::cpu {

/// The loops read and write up to this much past the end of a run that is shorter than a block. A
/// median's do so for any run.
constexpr Index run_slack_bytes = 512;

/// A window, or one of its two passes. Distances count lanes.
struct TilePass {
  const Window& window;
  Index planes, rows, columns;  ///< of taps
  Index pitch, column_step;     ///< in a tile
  const void* weights;
  runtime::Prefetcher* ahead;  ///< takes a turn for each block of results
  bool is_first_of_two = false;
};

constexpr int most_few_taps = 9;

/// Whether a pass on floating lanes keeps all its taps in registers.
inline bool has_few_taps(const Window& window, Index taps, bool is_first_of_two) {
  const bool adds = window.combine == Combine::sum || window.combine == Combine::ordered_sum ||
                    window.combine == Combine::paired_sum || window.combine == Combine::mean;
  return adds && !window.has_complex_weights && !(is_first_of_two && window.integers) &&
         taps <= most_few_taps;
}

/// `rows` rows of `count` windows that start at adjacent lanes. A row of samples or of results is
/// in a tile or in the array itself. The rows under one window must be in a tile, unless it has few
/// taps or is a box.
struct TileRows {
  const void* const* samples;  ///< where each row starts, plane after plane
  Index plane_rows;
  void* results;
  Index result_pitch;
  Index rows, count;
};

/// For one type of lane, on this processor.
struct TapLoops {
  Index block;  ///< the results that are computed together
  void (*combine)(const TilePass& pass, const TileRows& run);
  /// The same for a long line of taps without weights. Unless they lie down rows of whole lines of
  /// the cache, the samples are in `tile`, and it overwrites them and the first row of `spare`.
  void (*combine_box)(const TilePass& pass, const TileRows& run, void* tile, void* spare);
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
