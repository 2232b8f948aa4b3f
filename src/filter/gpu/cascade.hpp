#pragma once

#include "filter/cascade.hpp"
#include "runtime/queue.hpp"

namespace warploom::filter::gpu {

/// kernels/cascade.cl, for the pass that stores results or the one before it.
runtime::KernelSpec cascade_spec(const runtime::Capabilities& device, const Cascade& cascade,
                                 Index inner, bool stores);

void run_cascade(runtime::Queue& queue, const Recursion& recursion);

}  // namespace warploom::filter::gpu
