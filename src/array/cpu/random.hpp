#pragma once

#include <array>

#include "array/operation.hpp"

namespace warploom::array {

/// The block functions of kernels/random.h.
struct RandomBlocks {
  BlockFunction bits, below, uniform_f32, uniform_f64, normal_f32, normal_f64;
};

RandomBlocks random_blocks();

/// Those of kernels/generator.h. Where there is a pair, it is for f32 and f64.
struct GeneratorBlocks {
  BlockFunction bits, below;
  std::array<BlockFunction, 2> uniform, normal, exponential, gamma;
};

GeneratorBlocks generator_blocks();

}  // namespace warploom::array
