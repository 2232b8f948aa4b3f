#pragma once

#include <cstdint>
#include <vector>

#include "fft/gpu/digits.hpp"
#include "fft/gpu/passes.hpp"

namespace warploom::fft::gpu {

/// The shape of a pass's block, and of its shared memory.
struct Tile {
  int slots = 1;  ///< the lines, or parts of lines, that it holds
  int threads = 1;
  int resident_blocks = 1;  ///< for each multiprocessor, which caps the registers
  bool unrolls = false;     ///< short loops over a sweep, which pays only on a GPU
  /// A scale of 1 is left out. Where registers cannot be capped, that may cost a resident block.
  bool drops_unit_scales = false;
  bool is_mirrored = false;  ///< half of the slots hold the parts that pair with the others
  /// In points, padded so that neighbouring threads use different banks.
  std::vector<Index> stage_pitches;
  Index slot_pitch = 1;
  Index bytes = 0;
  /// Of a line that stays in registers: the most values that a thread has, and the places whose
  /// real or imaginary parts pass through the tile at once. They hold whole values of the first
  /// digit.
  int held = 0;
  Index window = 1;
  /// If not 0, a block asks the cache for the line of the one that is so far ahead.
  int prefetch_distance = 0;
  /// The items that the threads take, in the sweeps where counting would make banks conflict. Each
  /// sweep has where its list starts, or -1. A number past the last item leaves a thread idle.
  std::vector<std::uint16_t> orders;
  std::vector<Index> order_starts;
};

/// How a sweep numbers the items of one line.
struct Items {
  int radix = 1;  ///< the values in each
  int slots = 1;  ///< that have items
  Index count = 1;
  Digits element, place;  ///< of an item's first value; Rader's orders look the place up instead
  Index element_step = 0, place_step = 0;
  Digits twiddle;  ///< the column of a butterfly's twiddles
};

/// `narrow_inner` is the extent of the later axes if a tile should take whole rows of them, else 1.
Tile tile_for(const runtime::Capabilities& device, const Plan& plan, const Pass& pass,
              int narrow_inner);

/// From an element's number to its place, in the signal's order or in the spectrum's.
Digits places_of(const Factor& factor, const Tile& tile, bool is_reversed);

Items items_of(const Plan& plan, const Pass& pass, const Tile& tile, const Holding& holding);

}  // namespace warploom::fft::gpu
