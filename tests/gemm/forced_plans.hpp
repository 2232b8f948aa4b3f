#pragma once

#include "array/access.hpp"
#include "gemm/execute.hpp"
#include "gemm/lower.hpp"
#include "gemm/tune/contest.hpp"
#include "support/devices.hpp"
#include "support/gpus.hpp"
#include "support/products.hpp"

namespace warploom::test {

/// A case on a device, to be run by plans of the test's choosing.
class ForcedPlans {
 public:
  /// `planned_for` is what the plans are told that the device is.
  ForcedPlans(ProductCase& product, const Device& device, runtime::Capabilities planned_for)
      : product_(product),
        device_(device),
        planned_for_(std::move(planned_for)),
        a_(operand(product.a, product.setting.conjugate_a)),
        b_(operand(product.b, product.setting.conjugate_b)) {}

  /// With the plans of Precision::fast too, which has the split kernels at sizes that are quick to
  /// check. Whichever plan is run must meet the bound of the case's own precision.
  std::vector<product::Plan> ranked() const {
    product::Problem problem = lowered(product_.c.upload(device_)).problem;
    problem.precision = Precision::fast;
    return product::rank_plans(problem, planned_for_);
  }

  /// Compiles several at once, which `check` would one by one.
  void compile(const std::vector<product::Plan>& plans) const {
    const product::Problem problem = lowered(product_.c.upload(device_)).problem;
    product::compile_kernels(runtime::queue_of(device_),
                             product::kernels_of(problem, plans, planned_for_));
  }

  testing::AssertionResult check(const product::Plan& plan) const {
    const Array storage = product_.c.upload(device_);
    const product::Lowered call = lowered(storage);
    product::PreparedPlan(call.problem, plan, planned_for_)
        .run(runtime::queue_of(device_), call.operands);
    return product_.check(storage) << ", by " << product::describe(plan);
  }

 private:
  array::View operand(const StoredMatrices& matrices, bool conjugate) const {
    const Shape shape{product_.setting.batch, matrices.shape()[1], matrices.shape()[2]};
    array::View view =
        array::broadcast_view(array::read(matrices.view(matrices.upload(device_))), shape);
    view.conjugate = conjugate;
    return view;
  }

  product::Lowered lowered(const Array& storage) const {
    return product::lower(a_, b_, array::write(product_.c.view(storage)), product_.setting.options);
  }

  ProductCase& product_;
  Device device_;
  runtime::Capabilities planned_for_;
  array::View a_, b_;
};

/// A fixture for tests of plans that only some GPUs have, with the parameter "cuda" or "described".
/// On "described" the plans are made for each GPU of support/gpus.hpp, and not run. So a plan that
/// is no longer offered fails a test on any machine.
class GpuPlanTest : public DeviceTest {
 protected:
  void SetUp() override {
    if (runs_plans()) DeviceTest::SetUp();
  }

  bool runs_plans() const { return GetParam() != "described"; }

  /// Where the operands are kept.
  Device home() const { return runs_plans() ? device() : Device::cpu(); }

  /// Those of the test's GPUs that pass `has_units`. That must state what the hardware has, and not
  /// look at the plans.
  template <class Predicate>
  std::vector<runtime::Capabilities> gpus_with(const Predicate& has_units) const {
    std::vector<runtime::Capabilities> gpus;
    if (runs_plans()) {
      gpus.push_back(runtime::queue_of(device()).capabilities());
    } else {
      for (const int level : compute_capabilities) gpus.push_back(described_gpu(level));
    }
    std::erase_if(gpus, [&](const runtime::Capabilities& gpu) { return !has_units(gpu); });
    EXPECT_TRUE(runs_plans() || !gpus.empty()) << "no described GPU has the units";
    return gpus;
  }
};

inline bool is_hopper(const runtime::Capabilities& gpu) {
  return gpu.backend == Backend::cuda && gpu.compute_capability == 90;
}

}  // namespace warploom::test

/// Declares a suite for TEST_P, whose fixture is a GpuPlanTest.
#define WARPLOOM_GPU_PLAN_SUITE(Suite)                                      \
  INSTANTIATE_TEST_SUITE_P(, Suite, ::testing::Values("described", "cuda"), \
                           ::warploom::test::kind_name)
