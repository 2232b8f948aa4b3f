#pragma once

#include "runtime/capabilities.hpp"

namespace warploom::runtime {

/// Whether an NVIDIA GPU does f64 at half the speed of f32, as its data-centre models do. The
/// others are 32 or 64 times slower, on their tensor cores too. False for any other vendor's
/// device.
bool has_fast_f64(const Capabilities& device);

}  // namespace warploom::runtime
