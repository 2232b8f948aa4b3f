#pragma once

#include "filter/cpu/selection.hpp"

// The median of a long line of taps, in a time that does not depend on their number. A stretch of
// samples is sorted once. A window is then a set of their ranks, kept as bits, and each step moves
// its result by at most one member.

namespace warploom::filter::cpu {

/// Whether that is faster than a `Selection`.
bool is_ranked(const Window& window, const Planes& planes, const TileShape& tile);

/// As `TapLoops::select`. It stores only the results.
template <class Key>
void select_by_rank(const Window& window, const Planes& planes, const Key* samples, Key* results,
                    Index pitch, Index rows, Index columns);

}  // namespace warploom::filter::cpu
