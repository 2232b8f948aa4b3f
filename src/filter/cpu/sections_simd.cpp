// Compiles the loops of a recursive filter for f32 and f64, once for each instruction set.

#include <algorithm>
#include <cstdint>
#include <utility>

#include "filter/cpu/cascade.hpp"
#include "runtime/cpu/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "filter/cpu/sections_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#define IS_INTEGER 0

HWY_BEFORE_NAMESPACE();
namespace warploom::filter::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

namespace f32 {
using Lane = float;
#include "filter/cpu/sections.h"
}  // namespace f32

namespace f64 {
using Lane = double;
#include "filter/cpu/sections.h"
}  // namespace f64

const SectionLoop* find_section_loop(DType dtype) {
  if (dtype == DType::f32) return &f32::real_loop;
  if (dtype == DType::f64) return &f64::real_loop;
  return dtype == DType::c64 ? &f32::complex_loop : &f64::complex_loop;
}

}  // namespace
}  // namespace warploom::filter::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warploom::filter::cpu {

HWY_EXPORT(find_section_loop);

const SectionLoop& section_loop(DType dtype) {
  return *HWY_DYNAMIC_DISPATCH(find_section_loop)(dtype);
}

}  // namespace warploom::filter::cpu
#endif
