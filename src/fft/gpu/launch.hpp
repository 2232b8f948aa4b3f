#pragma once

#include <vector>

#include "fft/transform.hpp"
#include "runtime/queue.hpp"

namespace warploom::fft::gpu {

/// Whether its passes may use the result as their workspace, which must then not be the source
/// unless two transforms are joined.
bool works_in_result(const Batch& batch);

/// Queues a batch's passes.
void launch(runtime::Queue& queue, const Batch& batch);

/// Compiles and allocates what `launch` needs, and queues nothing.
void rehearse(runtime::Queue& queue, const Batch& batch);

/// The kernels that `launch` would use on a device, which need not be present.
std::vector<runtime::KernelSpec> specs_of(const runtime::Capabilities& device, const Batch& batch);

}  // namespace warploom::fft::gpu
