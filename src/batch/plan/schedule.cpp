#include "batch/plan/schedule.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace warploom::batch {
namespace {

constexpr int steps_at_once = 4;

/// Gives each entry the first step that it is ready for and that has a free lane, so a long row is
/// spread over many steps. Calls place(entry, step, lane), and returns the number of steps.
template <class Place>
int assign_steps(const Pattern& pattern, Triangle triangle, int lanes, const Place& place) {
  const int direction = triangle == Triangle::lower ? 1 : -1;
  std::vector<int> ready(pattern.n, 0), taken;
  std::vector<int> skip;  // from a full step, a later one to try
  for (int count = 0; count < pattern.n; ++count) {
    const int row = direction > 0 ? count : pattern.n - 1 - count;
    int step = 0;
    for (int entry = direction > 0 ? pattern.starts[row] : pattern.starts[row + 1] - 1;
         entry != pattern.diagonal[row]; entry += direction) {
      const int earliest = step = std::max(step, ready[pattern.column_of(entry)]);
      while (step < std::ssize(taken) && taken[step] == lanes) step = skip[step];
      for (int full = earliest; full < step;) full = std::exchange(skip[full], step);
      if (step == std::ssize(taken)) {
        taken.push_back(0);
        skip.push_back(step + 1);
      }
      place(entry, step, taken[step]++);
      ++step;
    }
    ready[row] = step;
  }
  return static_cast<int>(taken.size());
}

}  // namespace

int sweep_lanes(const Pattern& pattern, int team) {
  Index entries = 0, steps = 0;
  for (const Triangle triangle : {Triangle::lower, Triangle::upper}) {
    steps += assign_steps(pattern, triangle, team, [&](int, int, int) { ++entries; });
  }
  // One warp alone needs no barriers.
  const auto busy = static_cast<unsigned>(ceil_div(entries, std::max<Index>(steps, 1)));
  return std::min<int>(team,
                       busy <= 64 ? std::min(std::bit_ceil(2 * busy), 32U) : std::bit_ceil(busy));
}

std::vector<int> triangle_schedule(const Pattern& pattern, Triangle triangle, int lanes) {
  const Index steps =
      round_up(assign_steps(pattern, triangle, lanes, [](int, int, int) {}), steps_at_once);
  std::vector<int> schedule(1 + steps * 3 * lanes, -1);
  schedule[0] = static_cast<int>(steps);
  assign_steps(pattern, triangle, lanes, [&](int entry, int step, int lane) {
    int* place = &schedule[1 + Index{step} * 3 * lanes + lane];
    place[0] = entry;
    place[lanes] = pattern.row_of(entry);
    place[Index{2} * lanes] = pattern.column_of(entry);
  });
  return schedule;
}

}  // namespace warploom::batch
