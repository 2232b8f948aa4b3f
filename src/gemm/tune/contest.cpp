#include "gemm/tune/contest.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <map>

#include "gemm/execute.hpp"
#include "gemm/lower.hpp"
#include "runtime/cpu/parallel.hpp"
#include "tuning/timing.hpp"
#include "warploom/error.hpp"

namespace warploom::product {

Contest::Contest(runtime::Queue& device_queue, const ProductShape& shape, DType dtype,
                 Precision precision)
    : queue(device_queue), trial(queue, shape, dtype, precision) {
  const Lowered lowered = lower(trial.a(), trial.b(), trial.c(), {.precision = precision});
  problem = lowered.problem;
  operands = lowered.operands;
}

Operands Contest::next_operands() const {
  const Index copy = rotates ? trial.next_copy() : 0;
  Operands next = operands;
  next.a.offset = trial.copy_of(trial.a(), copy).offset;
  next.b.offset = trial.copy_of(trial.b(), copy).offset;
  next.c.offset = trial.copy_of(trial.c(), copy).offset;
  return next;
}

Problem problem_of(const ProductShape& shape, DType dtype, Precision precision) {
  const auto view = [&](Index rows, Index columns, bool transposed) {
    return array::View{.buffer = std::make_shared<runtime::Buffer>(),
                       .shape = {shape.batch, rows, columns},
                       .strides = {rows * columns, transposed ? 1 : columns, transposed ? rows : 1},
                       .dtype = dtype};
  };
  return lower(view(shape.m, shape.k, shape.trans_a), view(shape.k, shape.n, shape.trans_b),
               view(shape.m, shape.n, false), {.precision = precision})
      .problem;
}

std::vector<Plan> shortlist(const std::vector<Plan>& ranked, int count, std::string_view only) {
  // Each listed plan that a plan resembles counts against it, as if its estimate were higher.
  std::vector<double> scores;
  scores.reserve(ranked.size());
  constexpr double never = std::numeric_limits<double>::infinity();
  for (const Plan& plan : ranked)
    scores.push_back(describe(plan).find(only) == std::string::npos ? never : plan.seconds);
  std::vector<bool> listed(ranked.size());
  for (std::size_t next = 0; count > 0; --count) {
    listed[next] = true;
    scores[next] = never;
    for (std::size_t i = 0; i < ranked.size(); ++i) {
      if (ranked[i].family != ranked[next].family) continue;
      const bool same_kernel = ranked[i].config.parameters == ranked[next].config.parameters;
      scores[i] *= !same_kernel                                          ? 1.02
                   : ranked[i].config.split == ranked[next].config.split ? 1.3
                                                                         : 1.1;
    }
    next = std::ranges::min_element(scores) - scores.begin();
    if (scores[next] == never) break;
  }
  std::vector<Plan> plans;
  for (std::size_t i = 0; i < ranked.size(); ++i) {
    if (listed[i]) plans.push_back(ranked[i]);
  }
  return plans;
}

std::vector<runtime::KernelSpec> kernels_of(const Problem& problem, const std::vector<Plan>& plans,
                                            const runtime::Capabilities& device) {
  std::vector<runtime::KernelSpec> specs;
  for (const Plan& plan : plans) {
    for (const Step& step : list_steps(problem, plan, device).list)
      specs.push_back(step.spec.spec());
  }
  return specs;
}

bool compile_kernels(runtime::Queue& queue, const std::vector<runtime::KernelSpec>& specs,
                     double deadline) {
  // A thread that met a kernel twice would only wait for another.
  std::map<std::string, const runtime::KernelSpec*> by_key;
  for (const runtime::KernelSpec& spec : specs) by_key[runtime::KernelKey(spec).bytes()] = &spec;
  const std::vector distinct(by_key.begin(), by_key.end());
  std::atomic<bool> finished = true;
  runtime::parallel_for(std::ssize(distinct), 1, [&](Index begin, Index end) {
    for (Index i = begin; i < end && finished; ++i) {
      if (tuning::clock_seconds() > deadline) {
        finished = false;
        return;
      }
      try {
        queue.kernel(*distinct[i].second).compiled();
      } catch (const DeviceError&) {
        continue;  // running the plan meets the error again, and reports it
      }
    }
  });
  return finished;
}

std::vector<TuneCandidate> measure_plans(const Contest& contest, const std::vector<Plan>& plans,
                                         double seconds_each) {
  std::vector<TuneCandidate> candidates;
  std::deque<PreparedPlan> prepared;
  std::vector<std::function<void()>> contenders;
  for (const Plan& plan : plans) {
    TuneCandidate& candidate = candidates.emplace_back(TuneCandidate{describe(plan), plan.seconds});
    const PreparedPlan* ready =
        &prepared.emplace_back(contest.problem, plan, contest.queue.capabilities());
    try {
      contest.trial.poison();
      ready->run(contest.queue, contest.operands);
      candidate.rejection = contest.trial.check();
    } catch (const DeviceError& error) {
      candidate.rejection = error.what();
    }
    if (candidate.rejection.empty())
      contenders.emplace_back(
          [ready, &contest] { ready->run(contest.queue, contest.next_operands()); });
  }
  const std::vector<double> seconds = tuning::time_in_turns(
      contest.queue, contenders, seconds_each * static_cast<double>(contenders.size()));
  auto next = seconds.begin();
  for (TuneCandidate& candidate : candidates) {
    if (candidate.rejection.empty()) candidate.seconds = *next++;
  }
  return candidates;
}

std::vector<ProductShape> default_shapes(const DeviceInfo& device) {
  std::vector<ProductShape> shapes;
  for (Index n = 128; n <= (device.is_gpu ? 4096 : 512); n *= 2) {
    shapes.push_back({.m = n, .n = n, .k = n});
    shapes.push_back({.m = n, .n = n, .k = n, .trans_b = true});
    shapes.push_back({.m = n, .n = n, .k = n, .trans_a = true});
  }
  const Index wide = device.is_gpu ? 4096 : 1024;
  for (const Index few : {1, 8, 32, 128}) {
    shapes.push_back({.m = few, .n = wide, .k = wide});
    shapes.push_back({.m = few, .n = wide, .k = wide, .trans_b = true});
  }
  return shapes;
}

}  // namespace warploom::product
