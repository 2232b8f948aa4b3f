#include "linalg/small/launch.hpp"

#include "linalg/small/cpu/run.hpp"
#include "linalg/small/plan.hpp"
#include "runtime/block_limits.hpp"
#include "runtime/host_pass.hpp"

namespace warploom::linalg::small {
namespace {

void launch_teams(runtime::Queue& queue, const runtime::Capabilities& device, const Call& call) {
  const Plan plan = plan_for(device, call.problem);
  runtime::KernelKey key("small decomposition");
  key.add(call.problem).add(device.max_threads_per_block);
  const runtime::Kernel& kernel =
      queue.kernel(key, [&] { return spec_of(device, call.problem, plan); });
  // Matrices in global memory go a few waves at a time, which bounds their workspace.
  const Index items = call.job.end_item;
  const bool has_scratch = plan.placement == Placement::global;
  const Index most_blocks = has_scratch ? Index{16} * device.compute_units : Index{1} << 22;
  const Index at_once = std::min(round_up(items, plan.teams()), most_blocks * plan.teams());
  const auto number_bytes = static_cast<Index>(item_size(call.problem.dtype));
  const runtime::BufferPtr scratch =
      has_scratch ? queue.allocate(at_once * plan.workspace.numbers * number_bytes) : nullptr;
  const BufferCounts buffers = buffers_of(call.problem.routine);
  for (kernel::Job job = call.job; job.first_item < items; job.first_item += at_once) {
    job.end_item = std::min(items, job.first_item + at_once);
    runtime::Arguments arguments;
    for (int i = 0; i < buffers.operands; ++i) arguments.add(*call.operands[i]);
    for (int i = 0; i < buffers.outputs; ++i) arguments.add(*call.outputs[i]);
    if (has_scratch) arguments.add(*scratch);
    arguments.add(*call.status).add(job);
    queue.launch(kernel,
                 {.blocks = {ceil_div(job.end_item - job.first_item, plan.teams()), 1, 1},
                  .threads = {plan.threads, 1, 1},
                  .shared_bytes = plan.shared_bytes,
                  .overlaps_previous = plan.placement == Placement::registers || job.is_retry != 0},
                 arguments);
  }
}

}  // namespace

void launch(runtime::Queue& queue, const Call& call) {
  if (queue.is_cpu()) {
    return runtime::run_host_pass(
        queue,
        [](runtime::Queue& cpu, const Call& kept) {
          cpu::run(kept);
          cpu.count_launch();
        },
        call);
  }
  const auto launch_within_limits = [&](const Call& part) {
    runtime::within_block_limits(queue.capabilities(), [&](const runtime::Capabilities& device) {
      launch_teams(queue, device, part);
    });
  };
  if (!starts_with_jacobi(queue.capabilities(), call.problem)) return launch_within_limits(call);
  Call first = call, second = call;
  first.problem.routine = Routine::jacobi;
  second.job.is_retry = 1;
  launch_within_limits(first);
  launch_within_limits(second);
}

}  // namespace warploom::linalg::small
