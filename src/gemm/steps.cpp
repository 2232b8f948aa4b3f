#include "gemm/steps.hpp"

#include "core/fail.hpp"

namespace warploom::product {

void Steps::run(runtime::Queue& queue, const Operands& operands) const {
  std::vector<runtime::BufferPtr> workspace;
  workspace.reserve(workspace_bytes.size());
  for (const Index bytes : workspace_bytes) workspace.push_back(queue.allocate(bytes));

  bool has_updated_c = false;
  for (const Step& step : list) {
    Operands routed = operands;
    const auto follow = [&](Slot slot, Address& address) {
      if (slot != given) address = {workspace[slot].get(), 0};
    };
    follow(step.route.a, routed.a);
    follow(step.route.b, routed.b);
    follow(step.route.c, routed.c);
    follow(step.route.groups, routed.groups);
    if (step.route.c != given) routed.epilogue = nullptr;
    try {
      step.launch({queue, step.spec.find(queue, step.finishes_output ? routed.epilogue : nullptr),
                   routed, workspace});
    } catch (const OutOfMemoryError& error) {
      // Loading a kernel takes memory too, and another plan would now add beta C twice.
      if (has_updated_c) fail<DeviceError>("gemm: c is only partly updated: {}", error.what());
      throw;
    }
    has_updated_c |=
        step.finishes_output && step.route.c == given && operands.beta.complex() != 0.0;
  }
}

}  // namespace warploom::product
