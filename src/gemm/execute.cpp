#include "gemm/execute.hpp"

#include <algorithm>

#include "core/bounded_cache.hpp"
#include "gemm/slices.hpp"
#include "runtime/block_limits.hpp"
#include "runtime/support/fork.hpp"
#include "warploom/error.hpp"

namespace warploom::product {
namespace {

struct PlanKey {
  Problem problem;
  std::string device;
  int max_threads_per_block;
  Aim aim;

  friend bool operator==(const PlanKey&, const PlanKey&) = default;
};

struct PlanKeyHash {
  std::size_t operator()(const PlanKey& key) const noexcept {
    const Problem& p = key.problem;
    auto hash = static_cast<std::size_t>(p.dtype);
    for (const Index value : {p.batch, p.m, p.n, p.k, p.a.row_stride, p.a.column_stride,
                              p.b.row_stride, p.b.column_stride, p.c.row_stride}) {
      hash = (hash ^ static_cast<std::size_t>(value)) * 0x9e3779b97f4a7c15U;
    }
    return hash;
  }
};

using SharedPlan = std::shared_ptr<const PreparedPlan>;

/// Ranking takes far longer than a launch. Never destroyed, as an exit handler may multiply.
auto& recent_plans() {
  static auto* const plans =
      new BoundedCache<PlanKey, SharedPlan, PlanKeyHash, runtime::ForkSafeMutex>(4096);
  return *plans;
}

SharedPlan remembered_plan(runtime::Queue& queue, const runtime::Capabilities& device,
                           const Problem& problem, Aim aim) {
  return recent_plans().get(
      {problem, queue.name() + device.model, device.max_threads_per_block, aim}, [&] {
        return std::make_shared<const PreparedPlan>(problem, choose_plan(problem, device, aim),
                                                    device);
      });
}

void scale_output(runtime::Queue& queue, const runtime::Capabilities& device, Problem problem,
                  const Operands& operands) {
  problem.scales = false;
  Steps{{sum_slices_step(problem, 0, given, given, device)}}.run(queue, operands);
}

}  // namespace

PreparedPlan::PreparedPlan(const Problem& problem, Plan plan, const runtime::Capabilities& device)
    : plan_(std::move(plan)), steps_(list_steps(problem, plan_, device)) {}

void PreparedPlan::run(runtime::Queue& queue, const Operands& operands) const {
  steps_.run(queue, plan_.transposed ? transpose(operands) : operands);
}

void run_problem(runtime::Queue& queue, const Problem& problem, const Operands& operands, Aim aim) {
  if (queue.is_cpu()) {
    queue.count_launch();
    return run_on_cpu(problem, operands);
  }
  runtime::within_block_limits(queue.capabilities(), [&](const runtime::Capabilities& device) {
    if (problem.k == 0) return scale_output(queue, device, problem, operands);
    const SharedPlan prepared = remembered_plan(queue, device, problem, aim);
    try {
      prepared->run(queue, operands);
    } catch (const OutOfMemoryError&) {
      if (prepared->plan().workspace_bytes == 0 || aim == Aim::batch_invariance) throw;
      const std::vector<Plan> plans = rank_plans(problem, device);
      const auto frugal = std::ranges::find(plans, 0, &Plan::workspace_bytes);
      if (frugal == plans.end()) throw;
      PreparedPlan(problem, *frugal, device).run(queue, operands);
    }
  });
}

void forget_plans() { recent_plans().clear(); }

}  // namespace warploom::product
