#pragma once

#include <span>

#include "filter/network.hpp"
#include "filter/planes.hpp"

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
  bool is_first_of_two = false;
  std::span<const Index> wires;  ///< where a selection network's taps are, if it has one
  std::span<const Exchange> network;
};

/// For one type of lane, on this processor.
struct TapLoops {
  Index block;  ///< the results that are computed together
  /// The results of `count` windows that start at adjacent lanes, in each of `rows` rows.
  void (*combine)(const TilePass& pass, const void* samples, void* results, Index rows,
                  Index count);
  /// One such row for a line of taps without weights, in time that grows as the logarithm of their
  /// number. It overwrites the samples.
  void (*combine_by_doubling)(const TilePass& pass, void* samples, void* results, Index count);
  /// Turns stored values into keys in place, or back; null for floating lanes.
  void (*convert)(const Window& window, void* values, Index count, bool to_keys);
};

const TapLoops& tap_loops(DType lane);

}  // namespace warploom::filter::cpu
