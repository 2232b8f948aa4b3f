#pragma once

#include <cstdint>

namespace warploom::product {

/// What a GPU's plan is chosen for.
enum class Aim : std::uint8_t {
  speed,
  /// The product is one of hundreds of shapes in a decomposition. It takes one of a few kernels,
  /// unless another is much faster, so that a first call has little to compile.
  few_kernels,
  /// An item has the same bits in any batch. The batch strides must be multiples of 16 bytes.
  batch_invariance,
};

}  // namespace warploom::product
