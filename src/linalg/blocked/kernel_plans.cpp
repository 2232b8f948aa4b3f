#include "linalg/blocked/kernel_plans.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "linalg/methods.hpp"
#include "runtime/block_limits.hpp"

namespace warploom::linalg::blocked {
namespace {

int bytes_of(DType dtype) { return static_cast<int>(item_size(dtype)); }

/// The power of two that covers `wanted`, within the bounds.
int power_between(Index wanted, int least, int most) {
  return static_cast<int>(std::bit_ceil<unsigned>(std::clamp<Index>(wanted, least, most)));
}

/// Only NVIDIA's GPUs are known to give a thread 255 registers. Elsewhere panels are narrow, which
/// also keeps the compilers that emulate a GPU quick.
int panel_width(const runtime::Capabilities& device) { return has_warps(device) ? 32 : 16; }

/// A power of two. The kernels need a thread for each column of a panel, and as many more.
int threads_within(const runtime::Capabilities& device, int wanted = 256) {
  if (device.max_threads_per_block < 32) {
    fail<DeviceError>(
        "linalg: large matrices need blocks of 32 threads, but {} allows {}; use another device",
        device.model, device.max_threads_per_block);
  }
  return runtime::block_threads(device, wanted);
}

Sharing sharing_of(const runtime::Capabilities& device, Index rows, int block_rows) {
  const Index blocks = ceil_div(rows, block_rows);
  if (blocks == 1) return Sharing::one_block;
  return device.backend == Backend::cuda && blocks <= device.compute_units ? Sharing::cooperative
                                                                           : Sharing::stepwise;
}

Status failure_of(std::string_view name) {
  return name == "lu_panel"         ? Status::singular
         : name == "cholesky_panel" ? Status::indefinite
                                    : Status::unconverged;
}

}  // namespace

runtime::KernelSpec KernelPlan::spec(const runtime::Capabilities& device) const {
  runtime::KernelSpec spec{.file = fmt::format("linalg/blocked/kernels/{}.cl", name),
                           .entry = std::string(name)};
  spec.define("DTYPE", static_cast<Index>(dtype))
      .define("THREADS", threads)
      .define("FAILURE", static_cast<Index>(failure_of(name)))
      .define("HAS_WARPS", has_warps(device))
      .define("REDUCES_IN_WARPS", device.compute_capability >= 80)
      .define("IS_GPU", device.is_gpu)
      .define("STEPWISE", sharing == Sharing::stepwise)
      .define("WIDTH", width)
      .define("ROWS", rows)
      .define("LANES", lanes)
      .define("HERMITIAN_STEP", hermitian);
  if (sharing == Sharing::cooperative) spec.define("WL_COOPERATIVE", 1);
  return spec;
}

const runtime::Kernel& KernelPlan::on(runtime::Queue& queue) const {
  runtime::KernelKey key("linalg/blocked");
  key.add(name).add(dtype).add(threads).add(width).add(rows).add(sharing).add(lanes).add(hermitian);
  return queue.kernel(key, [&] { return spec(queue.capabilities()); });
}

KernelPlan plan_lu_panel(const runtime::Capabilities& device, DType dtype, Index rows,
                         Index count) {
  KernelPlan plan{.name = "lu_panel", .dtype = dtype, .width = panel_width(device)};
  if (has_warps(device)) {
    // A step is quickest with the fewest rows in a thread, but sharing a panel costs more than a
    // second row does. Up to 128 registers hold the rows.
    const int most = bytes_of(dtype) > 8 ? 1 : 2;
    const bool spreads = device.backend == Backend::cuda && rows > Index{256} * most &&
                         count * ceil_div(rows, 256) <= device.compute_units;
    plan.rows = spreads ? 1 : most;
    plan.threads =
        count > device.compute_units ? power_between(ceil_div(rows, plan.rows), 64, 256) : 256;
  } else {
    plan.rows = device.is_gpu && bytes_of(dtype) <= 8 ? 2 : 1;
    plan.threads = 128;
  }
  plan.threads = threads_within(device, plan.threads);
  plan.block_rows = plan.rows * plan.threads;
  plan.sharing = sharing_of(device, rows, plan.block_rows);
  return plan;
}

KernelPlan plan_qr_panel(const runtime::Capabilities& device, DType dtype, Index rows,
                         Index count) {
  KernelPlan plan{.name = "qr_panel", .dtype = dtype, .width = panel_width(device)};
  if (has_warps(device)) {
    // Up to 64 registers hold a thread's rows. With units to spare, a step is quicker with fewer.
    const bool spreads = device.backend == Backend::cuda && rows > 512 && count * rows <= 8192;
    plan.rows = spreads || bytes_of(dtype) > 8 ? 16 : 32;
    plan.threads = device.backend == Backend::cuda ? 512 : 256;
    if (count > device.compute_units)
      plan.threads = power_between(ceil_div(rows, plan.rows) * plan.width, 128, plan.threads);
  } else {
    plan.rows = 16;
    plan.threads = 128;
  }
  plan.threads = threads_within(device, plan.threads);
  plan.block_rows = plan.rows * plan.threads / plan.width;
  plan.sharing = sharing_of(device, rows, plan.block_rows);
  return plan;
}

KernelPlan plan_cholesky_panel(const runtime::Capabilities& device, DType dtype, Index count) {
  KernelPlan plan{.name = "cholesky_panel", .dtype = dtype, .rows = 1};
  // A wide panel saves launches. A narrow one leaves more of a long batch's work to the products.
  const bool is_wide = has_warps(device) && !is_complex(dtype) && count <= 32;
  plan.width = is_wide ? 64 : bytes_of(dtype) > 8 ? 16 : panel_width(device);
  plan.threads = threads_within(device, 128);
  plan.block_rows = plan.threads - plan.width;
  return plan;
}

KernelPlan plan_substitute(const runtime::Capabilities& device, DType dtype, Index columns) {
  KernelPlan plan{.name = "substitute", .dtype = dtype, .rows = 1};
  if (columns <= 4) {
    plan.name = "substitute_vector";
    plan.threads = plan.block_rows = threads_within(device, has_warps(device) ? 256 : 64);
    plan.width = std::max(8, 128 / bytes_of(dtype));
  } else {
    plan.threads = threads_within(device, 128);
    plan.width = plan.block_rows = has_warps(device) && bytes_of(dtype) <= 8 ? 64 : 32;
  }
  return plan;
}

KernelPlan plan_move_rows(const runtime::Capabilities& device, DType dtype) {
  const int threads = threads_within(device);
  return {.name = "move_rows",
          .dtype = dtype,
          .threads = threads,
          .width = panel_width(device),
          .lanes = threads / 8};
}

KernelPlan plan_gather_rows(const runtime::Capabilities& device, DType dtype) {
  return {.name = "gather_rows", .dtype = dtype, .threads = threads_within(device)};
}

KernelPlan plan_reduction_step(const runtime::Capabilities& device, DType dtype, Index order,
                               Index count, bool hermitian, bool by_columns) {
  KernelPlan plan{.name = "reduction_step", .dtype = dtype, .hermitian = hermitian};
  const bool is_wide = bytes_of(dtype) > 8, fills_device = count * order > 8 * 1024;
  if (by_columns) {
    plan.lanes = 1;
    plan.width = is_wide ? 2 : 4;
    plan.rows = is_wide ? 2 : 4;
    plan.threads = fills_device ? power_between(order / 8, 32, 256) : 256;
  } else {
    // Neighbouring threads read at least a sector of 32 bytes.
    plan.lanes = std::max(8, (count * order >= 4096 ? 64 : 32) / bytes_of(dtype));
    plan.width = 1;
    plan.rows = is_wide ? 4 : 8;
    plan.threads = fills_device || device.backend != Backend::cuda ? 256 : 512;
  }
  plan.threads = threads_within(device, device.is_gpu ? plan.threads : 64);
  return plan;
}

KernelPlan plan_merge(const runtime::Capabilities& device, DType dtype) {
  // The tasks are long and few, so small blocks spread them over more units.
  return {.name = "merge", .dtype = dtype, .threads = threads_within(device, 32)};
}

}  // namespace warploom::linalg::blocked
