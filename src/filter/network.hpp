#pragma once

#include <vector>

namespace warploom::filter {

/// Leaves the lesser of two wires' values on `low`, and the greater on `high`.
struct Exchange {
  int low, high;
};

/// Exchanges after which wire `rank` of `wires` has the value that sorting would put there.
std::vector<Exchange> selection_network(int wires, int rank);

}  // namespace warploom::filter
