#pragma once

#include <array>

#include "fft/gpu/tile.hpp"
#include "runtime/kernel.hpp"

namespace warploom::fft::gpu {

/// What a pass's kernel is told of the arrays as it is compiled. It has no padding, so that it can
/// be a key, and says nothing of an array that the pass does not touch.
struct Variant {
  bool is_sine = false, is_padded = false;
  bool source_is_real = false, result_is_real = false;
  bool source_is_dense = false, work_is_dense = false, target_is_dense = false;  ///< along a line
  /// Two real neighbours can be moved as one complex number.
  bool source_has_aligned_pairs = false, target_has_aligned_pairs = false;
  bool is_in_place = false;  ///< it writes the source
  bool counts_in_64_bits = false;
  bool scales_result = false, scales_bridge = false;
};

/// The prologue, the bridge and the epilogue; null where the pass has none.
using PassHooks = std::array<const array::Hook*, 3>;

runtime::KernelSpec spec_of(const Plan& plan, const Route& route, const Pass& pass,
                            const Tile& tile, const Variant& variant, const PassHooks& hooks);

}  // namespace warploom::fft::gpu
