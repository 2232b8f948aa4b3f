#include "batch/plan/band.hpp"

#include <algorithm>
#include <utility>

namespace warploom::batch {
namespace {

using Graph = std::vector<std::vector<int>>;

Band band_under(const Pattern& pattern, std::vector<int> ranks) {
  Band band{.ranks = std::move(ranks)};
  for (int entry = 0; entry < pattern.entries(); ++entry) {
    const int distance =
        band.rank_of(pattern.column_of(entry)) - band.rank_of(pattern.row_of(entry));
    band.lower = std::max(band.lower, -distance);
    band.upper = std::max(band.upper, distance);
  }
  return band;
}

/// The neighbours in A + A^T, those of lowest degree first.
Graph graph_of(const Pattern& pattern) {
  Graph graph(pattern.n);
  for (int entry = 0; entry < pattern.entries(); ++entry) {
    graph[pattern.row_of(entry)].push_back(pattern.column_of(entry));
    graph[pattern.column_of(entry)].push_back(pattern.row_of(entry));
  }
  for (std::vector<int>& neighbours : graph) {
    std::ranges::sort(neighbours, {},
                      [&](int node) { return std::pair(graph[node].size(), node); });
  }
  return graph;
}

/// The nodes that `root` reaches, breadth first; each gets `mark`, which must be new.
std::vector<int> search_from(const Graph& graph, int root, int mark, std::vector<int>& marks) {
  std::vector<int> order{root};
  marks[root] = mark;
  for (std::size_t head = 0; head < order.size(); ++head) {
    for (const int neighbour : graph[order[head]]) {
      if (std::exchange(marks[neighbour], mark) != mark) order.push_back(neighbour);
    }
  }
  return order;
}

/// Cuthill and McKee (1969), reversed. Each search starts where the last one ended, which leads to
/// the edge of the graph.
std::vector<int> reverse_cuthill_mckee(const Pattern& pattern) {
  constexpr int searches = 3;
  const Graph graph = graph_of(pattern);
  std::vector<int> marks(pattern.n, 0), ranks(pattern.n);
  int rank = pattern.n;
  for (int seed = 0; seed < pattern.n; ++seed) {
    if (marks[seed] != 0) continue;
    std::vector<int> order{seed};
    for (int mark = 1; mark <= searches; ++mark) {
      order = search_from(graph, order.back(), mark, marks);
    }
    for (const int node : order) ranks[node] = --rank;
  }
  return ranks;
}

}  // namespace

Band narrowest_band(const Pattern& pattern) {
  if (pattern.is_dense()) return {.lower = pattern.n - 1, .upper = pattern.n - 1};
  Band own = band_under(pattern, {});
  // No order can make the band narrower than the widest row.
  if (own.lower + own.upper < 2 * pattern.widest_row()) return own;
  Band renumbered = band_under(pattern, reverse_cuthill_mckee(pattern));
  return 4 * renumbered.factor_width() < 3 * own.factor_width() ? renumbered : own;
}

}  // namespace warploom::batch
