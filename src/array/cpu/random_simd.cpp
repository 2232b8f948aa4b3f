#include <utility>

#include "array/cpu/host_functions.hpp"
#include "array/cpu/random.hpp"
#include "runtime/cpu/simd_targets.hpp"

namespace warploom::array::host {
#include "array/kernels/random.h"
}

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "array/cpu/random_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warploom::array::HWY_NAMESPACE {
namespace {

#include "array/cpu/map.inc"

RandomBlocks find_random_blocks() {
  return {map_padded<host::wl_random_bits_u64>,    map_padded<host::wl_random_below_u64>,
          map_padded<host::wl_random_uniform_f32>, map_padded<host::wl_random_uniform_f64>,
          map_padded<host::wl_random_normal_f32>,  map_padded<host::wl_random_normal_f64>};
}

}  // namespace
}  // namespace warploom::array::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warploom::array {

HWY_EXPORT(find_random_blocks);

RandomBlocks random_blocks() { return HWY_DYNAMIC_DISPATCH(find_random_blocks)(); }

}  // namespace warploom::array
#endif
