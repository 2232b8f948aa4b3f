#pragma once

#include <vector>

#include "array/view.hpp"
#include "runtime/queue.hpp"

// The back ends of `label`. Both join the sets of touching elements under the least of them.

namespace warploom::filter {

/// Which elements of an array of at least one axis touch.
struct Neighbourhood {
  Shape shape;
  /// From an element to each neighbour before it in row-major order: -1, 0 or 1 for each axis. They
  /// are in ascending order. The one just before it in its own row is not listed.
  std::vector<std::vector<int>> steps;
  bool joins_rows = false;  ///< that one touches it
};

namespace cpu {
/// Writes the labels of a row-major array, unless they are null, and gives their count.
int label_regions(const Neighbourhood& neighbourhood, const bool* is_set, std::int32_t* labels);
}  // namespace cpu

namespace gpu {
/// Queues, for each element, the i32 number of the first element of its region; -1 if it is not
/// set.
void find_roots(runtime::Queue& queue, const Neighbourhood& neighbourhood,
                const array::View& is_set, const array::View& roots);
}  // namespace gpu

}  // namespace warploom::filter
