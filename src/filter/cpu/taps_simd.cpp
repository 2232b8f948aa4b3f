// Compiles the loops of a window for each type of lane, once for each instruction set.

#include <algorithm>
#include <tuple>
#include <type_traits>
#include <utility>

#include "filter/cpu/taps.hpp"
#include "gemm/cpu/scratch.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "filter/cpu/taps_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// What kernels/taps.h asks of a back end. Eight sums hide the latency of a multiply-add.
#undef WL_INLINE
#define WL_INLINE HWY_INLINE
#define ITEMS 8
#define ITEM_LOOP WARPLOOM_UNROLL
#define ROW_LOOP
#define COLUMN_LOOP
#define BY_COLUMNS 0
#define SKIPS_BY_BRANCH 1

HWY_BEFORE_NAMESPACE();
namespace warploom::filter::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#define HOLDS_NARROW_INTEGERS 1
#define IS_INTEGER 0
namespace f32 {
using Lane = float;
#include "filter/cpu/taps.h"
}  // namespace f32

namespace f64 {
using Lane = double;
#include "filter/cpu/taps.h"
}  // namespace f64
#undef IS_INTEGER

#define IS_INTEGER 1
namespace u32 {
using Lane = std::uint32_t;
#include "filter/cpu/taps.h"
}  // namespace u32

#undef HOLDS_NARROW_INTEGERS
#define HOLDS_NARROW_INTEGERS 0
namespace u64 {
using Lane = std::uint64_t;
#include "filter/cpu/taps.h"
}  // namespace u64
#undef HOLDS_NARROW_INTEGERS
#undef IS_INTEGER

const TapLoops* find_tap_loops(DType lane) {
  if (lane == DType::f32) return &f32::loops;
  if (lane == DType::f64) return &f64::loops;
  return lane == DType::u32 ? &u32::loops : &u64::loops;
}

}  // namespace
}  // namespace warploom::filter::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warploom::filter::cpu {

HWY_EXPORT(find_tap_loops);

const TapLoops& tap_loops(DType lane) { return *HWY_DYNAMIC_DISPATCH(find_tap_loops)(lane); }

}  // namespace warploom::filter::cpu
#endif
