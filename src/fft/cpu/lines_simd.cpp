// Compiles the transforms for vectors of f32 and of f64, once for each instruction set.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "core/dtypes.hpp"
#include "fft/cpu/lines.hpp"
#include "fft/roots.hpp"
#include "gemm/cpu/scratch.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"
#include "runtime/cpu/prefetcher.hpp"
#include "runtime/cpu/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fft/cpu/lines_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// What the headers of kernels/ ask of a back end.
#define WL_INLINE HWY_INLINE
#define WL_UNROLL WARPLOOM_UNROLL
#define RADIX_ROOT(R, e) broadcast(radix_roots<R>[e])
#define LINE_PARAMETERS const Line* line
#define LINE line
#define KIND line->kind
#define IS_SINE line->is_sine
#define IS_PACKED line->is_packed
#define LENGTH line->length
#define POINTS line->points
#define FIRST_WEIGHT real_of(line->first_weight)
#define PAIR_ROOTS line->pair_roots.offset
#define PAIR_ROOTS_LOW_BITS line->pair_roots.low_bits
#define SHIFT_ROOTS line->shift_roots.offset
#define SHIFT_ROOTS_LOW_BITS line->shift_roots.low_bits

HWY_BEFORE_NAMESPACE();
namespace warploom::fft::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

namespace f32 {
using Lane = float;
#include "fft/cpu/lines.h"
}  // namespace f32

namespace f64 {
using Lane = double;
#include "fft/cpu/lines.h"
}  // namespace f64

void transform_in_type(const LinesTask& task) {
  task.transform.plan->precision == DType::f32 ? f32::transform_all(task)
                                               : f64::transform_all(task);
}

}  // namespace warploom::fft::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warploom::fft::cpu {

HWY_EXPORT(transform_in_type);

void transform_lines(const LinesTask& task) { HWY_DYNAMIC_DISPATCH(transform_in_type)(task); }

}  // namespace warploom::fft::cpu
#endif
