#include "batch/pattern.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace warploom::batch {
namespace {

using Position = Pattern::Position;

/// Each row's (column, source) pairs, after a first pair (row, -1) for its diagonal.
struct RowLists {
  std::vector<int> starts;
  std::vector<std::pair<int, int>> pairs;
};

RowLists group_by_row(int n, const std::vector<Position>& positions) {
  RowLists lists{std::vector<int>(n + 1, 1), {}};
  lists.starts[0] = 0;
  for (const Position& position : positions) {
    if (position.row >= 0) ++lists.starts[position.row + 1];
  }
  std::partial_sum(lists.starts.begin(), lists.starts.end(), lists.starts.begin());
  lists.pairs.resize(lists.starts.back());
  std::vector<int> cursor = lists.starts;
  for (int row = 0; row < n; ++row) lists.pairs[cursor[row]++] = {row, -1};
  for (int source = 0; source < std::ssize(positions); ++source) {
    const auto [row, column] = positions[source];
    if (row >= 0) lists.pairs[cursor[row]++] = {column, source};
  }
  return lists;
}

}  // namespace

Pattern::Pattern(int size, Shape value_shape, const std::vector<Position>& positions)
    : n(size), stored(static_cast<int>(positions.size())), value_shape(std::move(value_shape)) {
  const auto listed = [&] { return static_cast<int>(columns.size()); };
  RowLists lists = group_by_row(n, positions);
  for (int row = 0; row < n; ++row) {
    starts.push_back(listed());
    const auto first = lists.pairs.begin() + lists.starts[row];
    const auto last = lists.pairs.begin() + lists.starts[row + 1];
    std::sort(first, last);
    for (auto pair = first; pair != last; ++pair) {
      const auto [column, source] = *pair;
      if (pair == first || pair[-1].first != column) {
        if (column == row) diagonal.push_back(listed());
        rows.push_back(row);
        columns.push_back(column);
        sources.push_back(source);
      } else if (sources.back() < 0) {
        sources.back() = source;
      } else {
        next.resize(stored, -1);
        next[pair[-1].second] = source;
      }
    }
  }
  starts.push_back(listed());

  bool in_order = next.empty();
  for (int entry = 0; entry < entries(); ++entry) {
    nonzeros += sources[entry] >= 0;
    in_order = in_order && sources[entry] == entry;
  }
  if (in_order) sources.clear();
  if (in_order && stored == entries() && stored == Index{n} * n)
    rows = columns = std::vector<int>();
}

Pattern::Pattern(int size) : n(size), stored(n * n), nonzeros(stored), value_shape{n, n} {
  for (int row = 0; row <= n; ++row) starts.push_back(row * n);
  for (int row = 0; row < n; ++row) diagonal.push_back(row * n + row);
}

int Pattern::widest_row() const {
  int widest = 0;
  for (int row = 0; row < n; ++row) widest = std::max(widest, starts[row + 1] - starts[row]);
  return widest;
}

int Pattern::source_at(Index row, Index column) const {
  if (row < 0 || row >= n) return -1;
  if (is_dense()) return column >= 0 && column < n ? static_cast<int>(row * n + column) : -1;
  const auto last = columns.begin() + starts[row + 1];
  const auto found = std::lower_bound(columns.begin() + starts[row], last, column);
  if (found == last || *found != column) return -1;
  return source_of(static_cast<int>(found - columns.begin()));
}

}  // namespace warploom::batch
