#pragma once

#include "gemm/plan.hpp"

namespace warploom::product {

/// A plan with all that can be worked out before the data is known.
class PreparedPlan {
 public:
  PreparedPlan(const Problem& problem, Plan plan, const runtime::Capabilities& device);

  const Plan& plan() const { return plan_; }

  /// Queues the product. If it throws OutOfMemoryError, another plan may still compute C.
  void run(runtime::Queue& queue, const Operands& operands) const;

 private:
  Plan plan_;
  Steps steps_;
};

/// Queues a problem on any device, by the plan that `choose_plan` gives.
void run_problem(runtime::Queue& queue, const Problem& problem, const Operands& operands,
                 Aim aim = Aim::speed);

/// Has plans chosen again, after the tuning has changed.
void forget_plans();

}  // namespace warploom::product
