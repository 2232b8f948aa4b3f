// Compiles the kernels' own source for the CPU, once for each dtype and instruction set.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>

#include "batch/cpu/run.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/prelude.hpp"
#include "runtime/cpu/simd_targets.hpp"
#include "warploom/error.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "batch/cpu/items_simd.cpp"
#include <hwy/aligned_allocator.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// The kernels' functions share signatures across placements and dtypes.
#pragma GCC diagnostic ignored "-Wunused-parameter"

HWY_BEFORE_NAMESPACE();
namespace warploom::batch::cpu::HWY_NAMESPACE {
namespace {

#include "batch/cpu/prelude.h"

namespace f32 {
#define DTYPE WL_F32
#include "batch/cpu/worker.h"
}  // namespace f32

namespace f64 {
#define DTYPE WL_F64
#include "batch/cpu/worker.h"
}  // namespace f64

namespace c64 {
#define DTYPE WL_C64
#include "batch/cpu/worker.h"
}  // namespace c64

namespace c128 {
#define DTYPE WL_C128
#include "batch/cpu/worker.h"
}  // namespace c128

void run_in_dtype(const Stage& stage, const Call& call, Index first, Index last) {
  switch (stage.dtype) {
    case DType::f32: return f32::Worker(stage, call).run(first, last);
    case DType::f64: return f64::Worker(stage, call).run(first, last);
    case DType::c64: return c64::Worker(stage, call).run(first, last);
    default: return c128::Worker(stage, call).run(first, last);
  }
}

}  // namespace
}  // namespace warploom::batch::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warploom::batch::cpu {

HWY_EXPORT(run_in_dtype);

void run_items(const Stage& stage, const Call& call, Index first, Index last) {
  HWY_DYNAMIC_DISPATCH(run_in_dtype)(stage, call, first, last);
}

}  // namespace warploom::batch::cpu
#endif
