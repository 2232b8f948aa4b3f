#pragma once

#include <algorithm>
#include <vector>

#include "filter/planes.hpp"

namespace warploom::filter::cpu {

/// What some positions of any row stand for, of which any may be outside it. A place counts from
/// the first of those.
struct Margins {
  struct Run {
    Index place, source, count;
  };
  struct Repeat {
    Index place, source;  ///< both are places
  };

  Index first = 0, inside = 0;  ///< the columns that are in the row
  Index before = 0;             ///< their place
  std::vector<Run> far;         ///< of other columns
  std::vector<Repeat> repeats;
  std::vector<Run> constants;

  /// For `count` positions from `left`.
  void find(const Planes& planes, Index left, Index count);

  /// Completes a row that has what is inside and far.
  template <class Bits>
  void fill(Bits* row, Bits constant) const {
    for (const Repeat repeat : repeats) row[repeat.place] = row[repeat.source];
    for (const Run run : constants) std::fill_n(row + run.place, run.count, constant);
  }
};

}  // namespace warploom::filter::cpu
