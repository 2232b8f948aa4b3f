#include "filter/network.hpp"

#include <algorithm>
#include <bit>

namespace warploom::filter {
namespace {

/// Batcher's merge exchange: Knuth, The Art of Computer Programming, algorithm 5.2.2M.
std::vector<Exchange> sorting_network(int wires) {
  std::vector<Exchange> exchanges;
  const int half = static_cast<int>(std::bit_ceil<unsigned>(wires) / 2);
  for (int p = half; p > 0; p /= 2) {
    for (int q = 2 * half, distance = p, phase = 0; q > p; q /= 2, distance = q - p, phase = p) {
      for (int i = 0; i + distance < wires; ++i) {
        if ((i & p) == phase) exchanges.push_back({i, i + distance});
      }
    }
  }
  return exchanges;
}

}  // namespace

std::vector<Exchange> selection_network(int wires, int rank) {
  const std::vector<Exchange> all = sorting_network(wires);
  std::vector<bool> matters(wires);
  matters[rank] = true;
  std::vector<Exchange> kept;
  for (auto exchange = all.rbegin(); exchange != all.rend(); ++exchange) {
    if (!matters[exchange->low] && !matters[exchange->high]) continue;
    matters[exchange->low] = matters[exchange->high] = true;
    kept.push_back(*exchange);
  }
  std::ranges::reverse(kept);
  return kept;
}

}  // namespace warploom::filter
