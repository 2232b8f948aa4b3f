// The leaves as kernels, for CUDA and OpenCL.

#include <algorithm>

#include "core/fail.hpp"
#include "linalg/blocked/kernel_plans.hpp"
#include "linalg/blocked/leaves.hpp"
#include "runtime/block_limits.hpp"

namespace warploom::linalg::blocked {
namespace {

/// OpenCL takes no null buffer, so an empty matrix stands in the first one's.
runtime::Arguments arguments_of(std::initializer_list<const MatrixView*> matrices) {
  runtime::Arguments arguments;
  for (const MatrixView* x : matrices) {
    arguments.add(x->buffer.handle != nullptr ? x->buffer : (*matrices.begin())->buffer)
        .add(Strided{x->offset, x->batch_stride, x->row_stride, x->column_stride});
  }
  return arguments;
}

void launch_blocks(const Batch& batch, const KernelPlan& plan, Index blocks,
                   const runtime::Arguments& arguments) {
  batch.queue->launch(
      plan.on(*batch.queue),
      {.blocks = {blocks, 1, 1}, .threads = {plan.threads, 1, 1}, .overlaps_previous = true},
      arguments);
}

/// Plans and launches one kernel, and does so again if it allows only smaller blocks.
void within_limits(const Batch& batch, FunctionRef<void(const runtime::Capabilities&)> launch) {
  runtime::within_block_limits(batch.queue->capabilities(), launch);
}

int as_int(Index extent) {
  if (extent > INT32_MAX - 4096)
    fail("linalg: a matrix has {} rows or columns, but must have fewer than 2^31", extent);
  return static_cast<int>(extent);
}

void require_loop_turns(const Batch& batch, Index turns, Index extent) {
  const runtime::Capabilities& device = batch.queue->capabilities();
  if (device.max_loop_turns == 0 || turns <= device.max_loop_turns) return;
  fail<DeviceError>("linalg: {} cannot run loops long enough for {} rows; use another device",
                    device.model, extent);
}

/// Launches a panel's kernel as often as its way of sharing needs. Its arguments are `matrices`,
/// the mailbox, the memory that STEPWISE launches hand on, and the job.
void launch_panel(const Batch& batch, const KernelPlan& plan, runtime::Arguments matrices,
                  std::initializer_list<Index> saved_bytes_per_block, PanelJob job,
                  Mailbox& mailbox) {
  runtime::Queue& queue = *batch.queue;
  job.blocks = as_int(ceil_div(job.rows, plan.block_rows));
  const bool stepwise = plan.sharing == Sharing::stepwise;
  const Index at_once =
      plan.sharing == Sharing::cooperative
          ? std::min<Index>(batch.count, queue.capabilities().compute_units / job.blocks)
          : batch.count;
  require_loop_turns(batch, Index{job.blocks} * plan.width / plan.threads + 4096, job.rows);

  // The layout is that of `slots_of` in kernels/mailbox.h.
  const Index words = static_cast<Index>(item_size(batch.dtype)) / 4 * plan.width + 4;
  const Index bytes =
      plan.sharing == Sharing::one_block ? 0 : at_once * 2 * (job.blocks + 1) * words * 8;
  if (!mailbox.slots || mailbox.cleared_bytes < bytes) {
    mailbox.slots = queue.allocate(std::max<Index>(bytes, 8));
    mailbox.cleared_bytes = bytes;
    queue.clear(*mailbox.slots, 0, bytes);
  }
  matrices.add(*mailbox.slots);
  std::vector<runtime::BufferPtr> saved;
  for (const Index block_bytes : saved_bytes_per_block) {
    saved.push_back(stepwise ? queue.allocate(at_once * job.blocks * block_bytes) : mailbox.slots);
    matrices.add(*saved.back());
  }

  for (Index first = 0; first < batch.count; first += at_once) {
    job.first_item = as_int(first);
    job.tag = mailbox.next_tag;
    mailbox.next_tag += job.width;
    for (job.turn = 0; job.turn <= (stepwise ? job.width : 0); ++job.turn) {
      launch_blocks(batch, plan, std::min(at_once, batch.count - first) * job.blocks,
                    runtime::Arguments(matrices).add(job));
    }
  }
}

PanelSizes kernel_panel_sizes(const Batch& batch) {
  const runtime::Capabilities& device = batch.queue->capabilities();
  const KernelPlan qr = plan_qr_panel(device, batch.dtype, INT32_MAX, INT32_MAX);
  return {.lu = plan_lu_panel(device, batch.dtype, 1, 1).width,
          .cholesky = plan_cholesky_panel(device, batch.dtype, batch.planned_count()).width,
          .qr = qr.width,
          .qr_rows = qr.block_rows};
}

void launch_lu_panel(const Batch& batch, const Elimination& work, Index first, Index width,
                     Mailbox& mailbox) {
  const MatrixView panel = work.a.block(first, first, work.a.rows - first, width);
  const MatrixView order = corner(work.order, 0, first);
  const Workspace moves(batch.with_dtype(DType::i32), 1, 2 * kernel_panel_sizes(batch).lu);
  within_limits(batch, [&](const runtime::Capabilities& device) {
    const KernelPlan plan = plan_lu_panel(device, batch.dtype, panel.rows, batch.count);
    const auto size = static_cast<Index>(item_size(batch.dtype));
    launch_panel(batch, plan, arguments_of({&panel, &order, &moves, &work.sign, &work.status}),
                 {size * plan.block_rows * plan.width, Index{8} * plan.block_rows},
                 {.rows = as_int(panel.rows), .width = as_int(width), .is_first = first == 0},
                 mailbox);
  });
  within_limits(batch, [&](const runtime::Capabilities& device) {
    const KernelPlan plan = plan_move_rows(device, batch.dtype);
    const MoveJob job{.blocks = as_int(ceil_div(work.a.columns - width, plan.lanes)),
                      .width = as_int(width),
                      .first = as_int(first),
                      .columns = as_int(work.a.columns)};
    launch_blocks(batch, plan, batch.count * job.blocks, arguments_of({&work.a, &moves}).add(job));
  });
}

void launch_gather_rows(const Batch& batch, const MatrixView& source, const MatrixView& order,
                        const MatrixView& target) {
  within_limits(batch, [&](const runtime::Capabilities& device) {
    const KernelPlan plan = plan_gather_rows(device, batch.dtype);
    const GatherJob job{
        .blocks = as_int(ceil_div(target.rows * target.columns, Index{4} * plan.threads)),
        .rows = as_int(target.rows),
        .columns = as_int(target.columns),
        .of_identity = source.is_empty()};
    launch_blocks(batch, plan, batch.count * job.blocks,
                  arguments_of({&target, &order, &source}).add(job));
  });
}

Index kernel_triangle_order(const Batch& batch, Index columns) {
  return plan_substitute(batch.queue->capabilities(), batch.dtype, columns).block_rows;
}

void launch_substitute(const Batch& batch, const MatrixView& a, const MatrixView& c) {
  within_limits(batch, [&](const runtime::Capabilities& device) {
    const KernelPlan plan = plan_substitute(device, batch.dtype, c.columns);
    if (a.rows > plan.block_rows) {
      fail<DeviceError>(
          "linalg: {} gives a kernel blocks of {} threads, but it needs {}; use another device",
          device.model, plan.threads, a.rows);
    }
    const MatrixView lower = a.is_lower() ? a : a.reversed(),
                     x = a.is_lower() ? c : c.upside_down();
    const Index block_columns = plan.name == "substitute" ? plan.threads : 1;
    const SubstitutionJob job{.blocks = as_int(ceil_div(c.columns, block_columns)),
                              .order = as_int(a.rows),
                              .columns = as_int(c.columns),
                              .by_rows = a.lies_by_rows(),
                              .conjugates = a.conjugate,
                              .has_unit_diagonal = a.unit_diagonal};
    launch_blocks(batch, plan, batch.count * job.blocks, arguments_of({&lower, &x}).add(job));
  });
}

void launch_cholesky_panel(const Batch& batch, const MatrixView& a, const MatrixView& l,
                           const MatrixView& status) {
  within_limits(batch, [&](const runtime::Capabilities& device) {
    const KernelPlan plan = plan_cholesky_panel(device, batch.dtype, batch.planned_count());
    const PanelJob job{
        .blocks = as_int(std::max<Index>(ceil_div(a.rows - a.columns, plan.block_rows), 1)),
        .rows = as_int(a.rows),
        .width = as_int(a.columns)};
    launch_blocks(batch, plan, batch.count * job.blocks, arguments_of({&a, &l, &status}).add(job));
  });
}

void launch_qr_panel(const Batch& batch, const MatrixView& a, const MatrixView& v,
                     const MatrixView& s, Mailbox& mailbox) {
  within_limits(batch, [&](const runtime::Capabilities& device) {
    const KernelPlan plan = plan_qr_panel(device, batch.dtype, a.rows, batch.count);
    launch_panel(batch, plan, arguments_of({&a, &v, &s}),
                 {static_cast<Index>(item_size(batch.dtype)) * 2 * plan.width},
                 {.rows = as_int(a.rows), .width = as_int(a.columns)}, mailbox);
  });
}

void launch_reduction_step(const Batch& batch, const ReductionStep& step) {
  within_limits(batch, [&](const runtime::Capabilities& device) {
    const MatrixView& m = step.m;
    const KernelPlan plan =
        plan_reduction_step(device, batch.dtype, step.order, batch.count, step.hermitian,
                            step.hermitian || step.number % 2 == 0);
    require_loop_turns(batch, 4 * step.order, step.order);
    const Index lines = std::max<Index>({m.rows, m.columns - 1, 1});
    const ReductionJob job{.blocks = as_int(ceil_div(lines, Index{plan.lanes} * plan.width)),
                           .rows = as_int(m.rows),
                           .columns = as_int(m.columns),
                           .backwards = step.number % 2 == 1};
    launch_blocks(batch, plan, batch.count * job.blocks,
                  arguments_of({&m, &step.last_v, &step.last_q, &step.v, &step.q, &step.inverse_tau,
                                &step.beta, &step.diagonal})
                      .add(job));
  });
}

void launch_merge_phase(const Batch& batch, const MergePhase& phase) {
  within_limits(batch, [&](const runtime::Capabilities& device) {
    const KernelPlan plan = plan_merge(device, batch.dtype);
    // A root seldom takes ten iterations, each over all poles.
    require_loop_turns(batch, Index{40} * phase.job.order, phase.job.order);
    launch_blocks(batch, plan, ceil_div(batch.count * phase.job.tasks, plan.threads),
                  arguments_of({&phase.band, &phase.reals, &phase.integers, &phase.status,
                                &phase.vectors, &phase.mixing, &phase.product})
                      .add(phase.job)
                      .add(batch.count));
  });
}

}  // namespace

const Leaves& kernel_leaves() {
  static constexpr Leaves leaves{
      kernel_panel_sizes,    launch_lu_panel,       launch_gather_rows,
      kernel_triangle_order, launch_substitute,     launch_cholesky_panel,
      launch_qr_panel,       launch_reduction_step, launch_merge_phase};
  return leaves;
}

}  // namespace warploom::linalg::blocked
