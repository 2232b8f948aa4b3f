#pragma once

#include "batch/pattern.hpp"
#include "runtime/capabilities.hpp"

namespace warploom::batch {

/// What a kernel does with each system.
enum class Routine {
  solve,
  factor,
  substitute,
  multiply,
  scale_rows,
  scale_columns,
  determinant,
  verify
};

/// All that decides a kernel. The batch is no part of it, so it cannot affect a system's result.
struct Request {
  const Pattern& pattern;
  const runtime::Capabilities& device;
  DType dtype;
  Routine routine = Routine::solve;
  Method method = Method::automatic;
  Preconditioner preconditioner = Preconditioner::none;
  int restart = 1;
  int block_size = 1;
  bool retries = false;    ///< it follows another kernel, and takes only what that did not solve
  bool automatic = false;  ///< `auto` chose the method, and holds it to more than the user would

  bool on_cpu() const { return device.backend == Backend::cpu; }
  /// Mesa's llvmpipe ends a thread's loops early after so many turns.
  bool cuts_loops() const { return device.max_loop_turns > 0; }
  /// Whether a system is one thread's work: OpenCL on a CPU gains nothing from teams, and takes
  /// ten times as long to compile their barriers.
  bool is_serial() const {
    return on_cpu() || (!device.is_gpu && (device.vendor == "pocl" || device.vendor == "intel"));
  }
  /// NVIDIA's OpenCL takes the same inline PTX as CUDA.
  bool has_warps() const { return runtime::has_warps(device); }
  Index number_bytes() const { return static_cast<Index>(item_size(dtype)); }
  Index shared_bytes_per_unit() const {
    return device.shared_bytes_per_unit > 0 ? device.shared_bytes_per_unit
                                            : device.shared_bytes_per_block;
  }
};

constexpr bool is_direct(Method method) { return method >= Method::lu; }

}  // namespace warploom::batch
