#include "filter/network.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/integer.hpp"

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

/// Those of `all` that the wires which matter depend on.
std::vector<Exchange> pruned(const std::vector<Exchange>& all, std::vector<bool> matters) {
  std::vector<Exchange> kept;
  for (auto exchange = all.rbegin(); exchange != all.rend(); ++exchange) {
    if (!matters[exchange->low] && !matters[exchange->high]) continue;
    matters[exchange->low] = matters[exchange->high] = true;
    kept.push_back(*exchange);
  }
  std::ranges::reverse(kept);
  return kept;
}

/// Every `step`-th of `count` wires in a list.
struct Wires {
  const int* first;
  int count, step = 1;

  Wires evens() const { return {first, (count + 1) / 2, 2 * step}; }
  Wires odds() const { return {count > 1 ? first + step : first, count / 2, 2 * step}; }
};

/// Batcher's odd-even merge (Knuth, section 5.3.4). It lists the wires in their new order.
std::vector<int> merged(Wires x, Wires y, std::vector<Exchange>& exchanges) {
  std::vector<int> order;
  order.reserve(x.count + y.count);
  if (x.count == 0 || y.count == 0 || x.count + y.count == 2) {
    for (const Wires& wires : {x, y}) {
      for (Index i = 0; i < wires.count; ++i) order.push_back(wires.first[i * wires.step]);
    }
    if (x.count == 1 && y.count == 1) exchanges.push_back({order[0], order[1]});
    return order;
  }
  const std::vector<int> evens = merged(x.evens(), y.evens(), exchanges);
  const std::vector<int> odds = merged(x.odds(), y.odds(), exchanges);
  for (std::size_t i = 0; i < evens.size(); ++i) {
    if (i > 0 && i <= odds.size()) exchanges.push_back({odds[i - 1], evens[i]});
    order.push_back(evens[i]);
    if (i < odds.size()) order.push_back(odds[i]);
  }
  return order;
}

/// Sorts the unsorted wires by halves, so that most exchanges are between wires in the cache.
std::vector<int> sorted_after(int first, int sorted, int unsorted,
                              std::vector<Exchange>& exchanges) {
  std::vector<int> front(sorted + unsorted <= 1 ? sorted + unsorted : sorted);
  std::iota(front.begin(), front.end(), first);
  if (std::ssize(front) == sorted + unsorted) return front;
  if (sorted == 0) {
    sorted = unsorted / 2;
    unsorted -= sorted;
    front = sorted_after(first, 0, sorted, exchanges);
  }
  const std::vector<int> back = sorted_after(first + sorted, 0, unsorted, exchanges);
  return merged({front.data(), sorted}, {back.data(), unsorted}, exchanges);
}

}  // namespace

std::vector<Exchange> selection_network(int wires, int rank) {
  std::vector<bool> matters(wires);
  matters[rank] = true;
  return pruned(sorting_network(wires), std::move(matters));
}

Merging merging_network(int sorted, int unsorted, int first, int last) {
  std::vector<Exchange> all;
  const std::vector<int> order = sorted_after(0, sorted, unsorted, all);
  std::vector<int> outputs(order.begin() + first, order.begin() + last + 1);
  std::vector<bool> matters(order.size());
  for (const int wire : outputs) matters[wire] = true;
  return {pruned(all, std::move(matters)), std::move(outputs)};
}

}  // namespace warploom::filter
