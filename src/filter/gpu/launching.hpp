#pragma once

#include <string>
#include <string_view>

#include "array/hooks.hpp"
#include "runtime/queue.hpp"

// What the launches of this folder's kernels have in common.

namespace warploom::filter::gpu {

/// "wl_f32".
std::string type_name(DType dtype);

/// The hooks of a kernel that includes kernels/hooks.h, and ends its parameters with theirs.
struct Hooks {
  const array::Prologue* prologue = nullptr;
  const array::Epilogue* epilogue = nullptr;

  /// Completes a spec whose own values are of `dtype`.
  runtime::KernelSpec added_to(runtime::KernelSpec spec, DType dtype) const;
  void add_to_key(runtime::KernelKey& key) const;
  void add_arguments(runtime::Arguments& arguments) const;
};

void add_scalar(runtime::Arguments& arguments, const Scalar& value, DType dtype);

/// Throws DeviceError if a thread's loops would pass the device's `max_loop_turns`.
void require_loop_turns(std::string_view name, const runtime::Capabilities& device, Index turns);

}  // namespace warploom::filter::gpu
