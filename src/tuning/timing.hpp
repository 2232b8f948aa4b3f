#pragma once

#include <functional>
#include <span>
#include <vector>

#include "runtime/queue.hpp"

namespace warploom::tuning {

/// Seconds since some fixed moment.
double clock_seconds();

/// The median seconds that one call of each contender takes, where a call queues work on `queue`.
/// Each must have run once already. They take turns, so that all meet the same clock speed and
/// load, for about `budget_seconds` in all but at least twice each. A turn is many calls back to
/// back. CUDA times it on the GPU, with the calls queued ahead; other devices on the host's clock.
std::vector<double> time_in_turns(runtime::Queue& queue,
                                  std::span<const std::function<void()>> contenders,
                                  double budget_seconds);

}  // namespace warploom::tuning
