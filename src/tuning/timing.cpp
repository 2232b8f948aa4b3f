#include "tuning/timing.hpp"

#include <algorithm>
#include <chrono>

#include "runtime/capture.hpp"

namespace warploom::tuning {
namespace {

/// The times of one call in a turn.
struct Turn {
  double seconds = 0;
  double queueing_seconds = 0;  ///< the host's part
};

void queue_stamp(runtime::Queue& queue, const runtime::Buffer& stamps, int slot,
                 double wait_seconds) {
  const runtime::Kernel& kernel = queue.kernel(runtime::KernelKey("stamp"), [] {
    return runtime::KernelSpec{.file = "tuning/kernels/stamp.cu", .entry = "stamp"};
  });
  runtime::Arguments arguments;
  arguments.add(stamps).add(slot).add(static_cast<Index>(wait_seconds * 1e9));
  queue.launch(kernel, {}, arguments);
}

/// On CUDA the GPU is held back until the host, going by the `previous` turn, is far enough ahead.
Turn take_turn(runtime::Queue& queue, const std::function<void()>& contender, int calls,
               const Turn& previous) {
  runtime::BufferPtr stamps;
  Index nanoseconds[2] = {};
  queue.synchronize();
  if (queue.capabilities().backend == Backend::cuda) {
    stamps = queue.allocate(sizeof nanoseconds);
    const double lag = std::max(1.5 * previous.queueing_seconds - 0.5 * previous.seconds, 0.0);
    queue_stamp(queue, *stamps, 0, std::min(50e-6 + calls * lag, 0.01));
  }
  const double start = clock_seconds();
  for (int call = 0; call < calls; ++call) contender();
  const double queueing = (clock_seconds() - start) / calls;
  if (!stamps) {
    queue.synchronize();
    return {(clock_seconds() - start) / calls, queueing};
  }
  queue_stamp(queue, *stamps, 1, 0);
  queue.download(nanoseconds, *stamps, 0, sizeof nanoseconds);
  return {static_cast<double>(std::max<Index>(nanoseconds[1] - nanoseconds[0], 1)) * 1e-9 / calls,
          queueing};
}

double median_of(std::vector<double>& values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

}  // namespace

double clock_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::vector<double> time_in_turns(runtime::Queue& queue,
                                  std::span<const std::function<void()>> contenders,
                                  double budget_seconds) {
  constexpr int wanted_rounds = 7;
  runtime::refuse_in_capture(queue, "timing");
  const std::size_t count = contenders.size();
  if (count == 0) return {};
  const double turn_seconds = budget_seconds / static_cast<double>(count) / wanted_rounds;
  // A driver holds only so many launches, and the host must be able to get ahead.
  const double most_calls = queue.is_cpu() ? 1e6 : 200;
  std::vector<Turn> last(count);
  std::vector<std::vector<double>> samples(count);
  const double deadline = clock_seconds() + budget_seconds;
  for (int round = 0; round < 3 * wanted_rounds; ++round) {
    for (std::size_t place = 0; place < count; ++place) {
      const std::size_t i = round % 2 == 0 ? place : count - 1 - place;
      const double call_seconds = std::max(last[i].seconds, last[i].queueing_seconds);
      const int calls =
          round == 0 ? 1
                     : static_cast<int>(std::clamp(turn_seconds / call_seconds, 1.0, most_calls));
      // The first round only sizes the turns, unless one call fills a turn.
      if (round == 1 && calls > 1) samples[i].clear();
      last[i] = take_turn(queue, contenders[i], calls, last[i]);
      samples[i].push_back(last[i].seconds);
    }
    const bool enough =
        std::ranges::all_of(samples, [](const auto& taken) { return taken.size() >= 2; });
    if (enough && clock_seconds() > deadline) break;
  }
  std::vector<double> medians(count);
  std::ranges::transform(samples, medians.begin(), median_of);
  return medians;
}

}  // namespace warploom::tuning
