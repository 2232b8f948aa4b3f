#include "sparse/krylov/krylov.hpp"

#include <algorithm>
#include <cmath>

#include "array/access.hpp"
#include "core/dtypes.hpp"
#include "runtime/cpu/interrupt.hpp"

namespace warploom::sparse {

Krylov::Krylov(const System& on, const Inverse& with, Iterate of, Index table_size)
    : system(on),
      inverse(with),
      iterate(std::move(of)),
      n(on.rows),
      is_diagonal(with.diagonal() != nullptr),
      has_weights(iterate.weights.has_value()),
      monitor(on.dtype, on.device, on.rows, table_size, on.peers),
      no_weights_(empty({1}, real_dtype(on.dtype), on.device)) {}

Array Krylov::vector() const { return empty({n}, system.dtype, system.device); }

void Krylov::clear(std::initializer_list<const Array*> vectors) const {
  for (const Array* each : vectors) {
    runtime::queue_of(system.device)
        .clear(*array::write(*each).buffer, 0, n * static_cast<Index>(item_size(system.dtype)));
  }
}

const Array& Krylov::diagonal_or(const Array& result) const {
  return is_diagonal ? *inverse.diagonal() : result;
}

void Krylov::steps(Index first, Index count) {
  const bool is_recorded = repeats_itself() && !system.is_function && inverse.is_recordable() &&
                           !runtime::queue_of(system.device).is_cpu();
  if (!is_recorded) {
    for (Index number = first; number < first + count; ++number) step(number);
  } else if (recorded_) {
    recorded_->run(count);
  } else {
    recorded_ = record([&] { step(first); }, system.device);
    recorded_->run(count - 1);
  }
}

// A look at the scalars leaves the device idle for some microseconds, and so does each step that is
// queued past the end. So the host queues what the rate so far says is left, within bounds.
Index Krylov::steps_to_queue(const Goal& goal, const Report& report, bool is_watched) const {
  const runtime::Queue& queue = runtime::queue_of(system.device);
  if (queue.is_cpu() || system.peers.exist()) return 1;
  if (ends_at_once()) return is_watched ? 32 : 4096;
  const auto done = static_cast<double>(report.iterations - goal.iterations);
  const bool calls_user = system.is_function || !inverse.is_recordable();
  // An iteration moves 200 bytes a row or more. Ctrl-C should not wait for longer than this.
  constexpr double longest_wait = 0.05;
  const double affordable =
      longest_wait * queue.capabilities().bytes_per_second / (200 * static_cast<double>(n + 1));
  const double most =
      std::min({affordable, 2 * done + 12, calls_user || is_watched ? 8.0 : 1024.0});
  const double left = report.shrinkage < 1
                          ? done * (std::log(goal.shrinkage) / std::log(report.shrinkage) - 1)
                          : most;
  return static_cast<Index>(std::max(std::min(left + 1, most), 2.0));
}

Report Krylov::cycle(const Goal& goal, const std::function<bool(const Report&)>& goes_on) {
  monitor.begin(goal);
  begin();
  const Index limit = std::min(goal.max_iterations - goal.iterations,
                               goal.restart > 0 ? Index{goal.restart} : goal.max_iterations);
  Report report{.is_active = true, .iterations = goal.iterations};
  while (report.is_active) {
    runtime::check_interrupt();
    const Index done = report.iterations - goal.iterations;
    steps(done, std::min(steps_to_queue(goal, report, goes_on != nullptr), limit - done));
    report = monitor.look();
    if (goes_on && !goes_on(report)) break;
  }
  end();
  return report;
}

}  // namespace warploom::sparse
