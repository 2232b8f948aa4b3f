#include "gemm/steps.hpp"

namespace warploom::product {

void Steps::run(runtime::Queue& queue, const Operands& operands) const {
  std::vector<runtime::BufferPtr> workspace;
  workspace.reserve(workspace_bytes.size());
  for (const Index bytes : workspace_bytes) workspace.push_back(queue.allocate(bytes));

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
    step.launch({queue, step.spec.find(queue, step.finishes_output ? routed.epilogue : nullptr),
                 routed, workspace});
  }
}

}  // namespace warploom::product
