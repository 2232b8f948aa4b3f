#include "batch/program.hpp"

#include <algorithm>
#include <utility>

#include "batch/cpu/run.hpp"
#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "runtime/block_limits.hpp"
#include "runtime/host_pass.hpp"

namespace warploom::batch {

// See runtime/host_pass.hpp.
void keep_for_replay(Stage& /*stage*/, runtime::Capture& /*capture*/) {}

void keep_for_replay(Call& call, runtime::Capture& capture) {
  for (runtime::BufferPtr* buffer :
       {&call.values, &call.rhs, &call.guess, &call.x, &call.status, &call.iterations,
        &call.residual, &call.factors, &call.factor_status}) {
    keep_for_replay(*buffer, capture);
  }
}

void reserve(runtime::Queue& queue, runtime::BufferPtr& buffer, Index bytes) {
  if (buffer && buffer->bytes >= bytes) return;
  buffer.reset();
  buffer = queue.allocate(bytes);
}

Program::Program(const Device& device, Stage stage) : device_(device), stage_(std::move(stage)) {
  runtime::Queue& queue = runtime::queue_of(device_);
  if (queue.is_cpu()) return;
  kernel_ = &queue.kernel(stage_.key(), [&] { return stage_.spec(); });
  // Before the wait, so that the two kernels compile at the same time.
  if (stage_.follow_up) {
    follow_up_ = std::make_unique<Program>(device_, *std::exchange(stage_.follow_up, nullptr));
  }
  if (const int limit = kernel_->compiled().max_threads_per_block; stage_.THREADS > limit) {
    throw runtime::BlockTooLarge(
        fmt::format("solve: {} gives a kernel blocks of {} threads, but it needs {}",
                    device_.name(), limit, stage_.THREADS),
        limit);
  }
  const runtime::OutsideCapture outside;  // a program outlives the call that first needs it
  const Index bytes = std::ssize(stage_.tables) * Index{sizeof(int)};
  tables_ = queue.allocate(bytes);
  queue.upload(*tables_, 0, stage_.tables.data(), bytes);
  stage_.tables = std::vector<int>();
  if (stage_.QUEUED) {
    tickets_ = queue.allocate(16);
    queue.clear(*tickets_, 0, 16);
  }
}

Program make_program(const Device& device, FunctionRef<Stage(const runtime::Capabilities&)> plan) {
  return runtime::within_block_limits(
      runtime::queue_of(device).capabilities(),
      [&](const runtime::Capabilities& limits) { return Program(device, plan(limits)); });
}

Index Program::reserve_workspace(runtime::BufferPtr& workspace, Index blocks) const {
  runtime::Queue& queue = runtime::queue_of(device_);
  const runtime::Capabilities& device = queue.capabilities();
  const Index block_bytes = stage_.SCRATCH_SIZE * (stage_.THREADS / stage_.TEAM) *
                            static_cast<Index>(item_size(stage_.dtype));
  // A second attempt seldom has much to do, so it gets less, or what is there already.
  const Index share = device.memory_bytes / (stage_.RETRIES || stage_.FOLLOWS_UP ? 512 : 32);
  const Index budget =
      std::max(std::min(device.max_allocation_bytes, share), workspace ? workspace->bytes : 0);
  const Index resident = Index{device.compute_units} * std::max(stage_.RESIDENT, 2);
  blocks = std::max<Index>(std::min({blocks, resident, budget / block_bytes}), 1);
  reserve(queue, workspace, blocks * block_bytes);
  return blocks;
}

void Program::run(const Call& call) {
  if (call.job.items == 0) return;
  runtime::Queue& queue = runtime::queue_of(device_);
  if (queue.is_cpu()) {
    const auto pass = [](runtime::Queue& cpu, const Stage& stage, const Call& arguments) {
      cpu::run(stage, arguments);
      cpu.count_launch();
    };
    return runtime::run_host_pass(queue, pass, stage_, call);
  }
  run_kernel(call, call.job, workspace_);
  if (!follow_up_) return;
  kernel::Job job = call.job;
  job.retry = 1;
  follow_up_->run_kernel(call, job, workspace_);
}

void Program::run_kernel(const Call& call, kernel::Job job, runtime::BufferPtr& workspace) const {
  const Index teams = stage_.THREADS / stage_.TEAM;
  Index blocks = ceil_div(call.job.items, teams);
  if (blocks > INT32_MAX) fail("solve: {} systems are too many for one call", call.job.items);
  if (!stage_.SCRATCH_SHARED) blocks = reserve_workspace(workspace, blocks);
  const Index resident =
      Index{runtime::queue_of(device_).capabilities().compute_units} * stage_.RESIDENT;
  if (stage_.QUEUED) blocks = std::min(blocks, resident);
  // With an odd number, hard systems that recur at an even interval do not meet in a few blocks.
  if (stage_.FOLLOWS_UP && !stage_.CUTS_LOOPS) blocks = std::min(blocks, (resident - 1) | 1);

  // Where a thread's loops are limited, no block takes a second turn.
  job.canary = 5;
  const Index at_once = stage_.CUTS_LOOPS ? blocks * teams : call.job.items;
  for (; job.first_item < call.job.items; job.first_item += at_once) {
    job.items = std::min(job.first_item + at_once, call.job.items);
    launch(call, job, workspace, std::min(blocks, ceil_div(job.items - job.first_item, teams)));
  }
}

void Program::launch(const Call& call, const kernel::Job& job, const runtime::BufferPtr& workspace,
                     Index blocks) const {
  runtime::Arguments arguments;
  for (const runtime::BufferPtr* buffer :
       {&call.values, &tables_, &call.rhs, &call.guess, &call.x, &call.status, &call.iterations,
        &call.residual, &call.factors, &call.factor_status, tickets_ ? &tickets_ : &workspace}) {
    arguments.add(*buffer && (*buffer)->bytes > 0 ? **buffer : *tables_);
  }
  arguments.add(job);
  for (const double tolerance : {call.tolerance, call.absolute_tolerance}) {
    if (needs_f64(stage_.dtype)) {
      arguments.add(tolerance);
    } else {
      arguments.add(static_cast<float>(tolerance));
    }
  }
  runtime::queue_of(device_).launch(*kernel_,
                                    {.blocks = {blocks, 1, 1},
                                     .threads = {stage_.THREADS, 1, 1},
                                     .shared_bytes = stage_.SHARED_BYTES,
                                     .overlaps_previous = stage_.FOLLOWS_UP != 0},
                                    arguments);
}

}  // namespace warploom::batch
