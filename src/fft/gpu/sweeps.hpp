#pragma once

#include <string>

#include "fft/gpu/tile.hpp"

namespace warploom::fft::gpu {

/// The body of a pass's kernel, in the macros of kernels/steps.h.
std::string sweeps_text(const Plan& plan, const Pass& pass, const Tile& tile);

}  // namespace warploom::fft::gpu
