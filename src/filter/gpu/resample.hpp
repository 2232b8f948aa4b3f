#pragma once

#include "filter/resampling.hpp"
#include "runtime/queue.hpp"

namespace warploom::filter::gpu {

runtime::KernelSpec resampling_spec(const runtime::Capabilities& device,
                                    const Resampling& resampling);

/// The source may be f32, f64 or of integers.
void resample(runtime::Queue& queue, const Resampling& resampling);

}  // namespace warploom::filter::gpu
