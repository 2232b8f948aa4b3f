#pragma once

#include <string_view>

#include "runtime/queue.hpp"

// The shape of each kernel of the blocked methods, as a plain function of the device.

namespace warploom::linalg::blocked {

/// How the blocks that share a panel hear from each other; see kernels/mailbox.h.
enum class Sharing : int { one_block, cooperative, stepwise };

/// A kernel's compile-time settings. Those that its file does not use are zero.
struct KernelPlan {
  std::string_view name;
  DType dtype = DType::f32;
  int threads = 0;
  int width = 0;  ///< a panel's columns; a reduction's for each thread
  int rows = 0;   ///< that a thread holds at once
  int block_rows = 0;
  Sharing sharing = Sharing::one_block;
  int lanes = 0;
  bool hermitian = false;

  runtime::KernelSpec spec(const runtime::Capabilities& device) const;
  const runtime::Kernel& on(runtime::Queue& queue) const;
};

/// For `count` panels of `rows` rows. A panel's width depends only on the device and the dtype.
KernelPlan plan_lu_panel(const runtime::Capabilities& device, DType dtype, Index rows, Index count);
KernelPlan plan_qr_panel(const runtime::Capabilities& device, DType dtype, Index rows, Index count);
KernelPlan plan_cholesky_panel(const runtime::Capabilities& device, DType dtype, Index count);
/// Its `block_rows` is the largest order that it takes.
KernelPlan plan_substitute(const runtime::Capabilities& device, DType dtype, Index columns);
KernelPlan plan_move_rows(const runtime::Capabilities& device, DType dtype);
KernelPlan plan_gather_rows(const runtime::Capabilities& device, DType dtype);
/// `by_columns` if the columns of the step's matrix are contiguous.
KernelPlan plan_reduction_step(const runtime::Capabilities& device, DType dtype, Index order,
                               Index count, bool hermitian, bool by_columns);
KernelPlan plan_merge(const runtime::Capabilities& device, DType dtype);

}  // namespace warploom::linalg::blocked
