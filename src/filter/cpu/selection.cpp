#include "filter/cpu/selection.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "runtime/cpu/interrupt.hpp"

namespace warploom::filter::cpu {
namespace {

constexpr Index most_sorted_taps = 1 << 16;  // whose networks take about 64 MB
constexpr Index busy_lanes = 32;
constexpr Index least_gathered_size = 8;  // for groups whose lanes are not adjacent in the tile

void choose_group(const Planes& planes, const TileShape& tile, Selection& selection) {
  const auto group_along = [&](const Span& span, Index results) {
    return static_cast<Index>(std::bit_floor<std::uint64_t>(std::max<Index>(
        std::min({2 * span.size / 3, results, tile.rows * tile.columns / busy_lanes}), 1)));
  };
  const Index down = group_along(planes.rows(), tile.rows);
  const Index across = planes.columns().size < least_gathered_size
                           ? 1
                           : group_along(planes.columns(), tile.columns / planes.channels);
  selection.is_down = down >= across || (down > 1 && 2 * down >= across);
  selection.group = selection.is_down ? down : across;
  selection.step = selection.is_down ? tile.pitch : planes.channels;
  selection.size = (selection.is_down ? planes.rows() : planes.columns()).size;
}

/// For each result. Sorting n samples takes about n log^2 n / 4, and merging them n log n.
double exchanges_of(const Selection& selection) {
  const auto sorting = [](Index count) {
    const double bits = std::log2(count);
    return static_cast<double>(count) * bits * (bits / 4 + 0.5);
  };
  double total = sorting((selection.size - selection.group + 1) * selection.breadth) /
                 static_cast<double>(selection.group);
  for (Index half = selection.group / 2; half > 0; half /= 2) {
    total += sorting(half * selection.breadth) / static_cast<double>(half);
  }
  return total;
}

void add_levels(Index rank, Selection& selection) {
  Index kept = 0;
  for (Index windows = selection.group; windows > 0; windows /= 2) {
    const Index positions = kept == 0 ? selection.size - windows + 1 : windows;
    const Index fresh = positions * selection.breadth, unseen = (windows - 1) * selection.breadth;
    const Index first = std::max<Index>(rank - unseen, 0), last = std::min(rank, kept + fresh - 1);
    selection.levels.push_back(
        {fresh, merging_network(static_cast<int>(kept), static_cast<int>(fresh),
                                static_cast<int>(first), static_cast<int>(last))});
    kept = last - first + 1;
    rank -= first;
    runtime::check_interrupt();
  }
}

}  // namespace

std::optional<Selection> selection_for(const Window& window, const Planes& planes,
                                       const TileShape& tile) {
  if (!window.skips_zeros && planes.taps() > most_sorted_taps) return std::nullopt;
  const std::vector<Index> taps = kept_taps(window, planes);
  Selection selection;
  if (!window.skips_zeros) choose_group(planes, tile, selection);
  if (selection.group == 1) selection = {};
  selection.breadth = std::ssize(taps) / selection.size;
  // An exchange takes about three times as long as a comparison, of which each bit needs one a tap.
  if (3 * exchanges_of(selection) > static_cast<double>(std::ssize(taps) * Keys(window).bits))
    return std::nullopt;

  const Index rows = planes.rows().size, columns = planes.columns().size;
  for (const Index tap : taps) {
    const Index row = tap / columns % rows, column = tap % columns;
    if (selection.group > 1 && (selection.is_down ? row : column) > 0) continue;
    selection.samples.push_back(tap / columns / rows * tile.plane_size + row * tile.pitch +
                                column * planes.channels);
  }
  for (Index i = 0; i < (selection.size + selection.group - 2) * selection.breadth; ++i) {
    selection.samples.push_back(selection.samples[i] + selection.step);
  }
  add_levels(window.rank, selection);
  return selection;
}

}  // namespace warploom::filter::cpu
