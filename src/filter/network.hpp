#pragma once

#include <vector>

namespace warploom::filter {

/// Leaves the lesser of two wires' values on `low`, and the greater on `high`.
struct Exchange {
  int low, high;
};

/// Exchanges after which wire `rank` of `wires` has the value that sorting would put there.
std::vector<Exchange> selection_network(int wires, int rank);

/// Exchanges, and the wires that then have some consecutive ranks.
struct Merging {
  std::vector<Exchange> exchanges;
  std::vector<int> outputs;
};

/// Finds the ranks from `first` to `last` among `sorted` wires in order and `unsorted` after them.
Merging merging_network(int sorted, int unsorted, int first, int last);

}  // namespace warploom::filter
