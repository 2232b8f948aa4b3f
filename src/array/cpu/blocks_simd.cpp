// The cheap operations which the compiler vectorises.

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "array/cpu/blocks.hpp"
#include "array/cpu/host_functions.hpp"
#include "runtime/cpu/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "array/cpu/blocks_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warploom::array::HWY_NAMESPACE {
namespace {

#include "array/cpu/map.inc"
#include "array/cpu/uniform.inc"
#if HWY_TARGET != HWY_STATIC_TARGET || !HWY_ARCH_X86 || HWY_TARGET <= HWY_AVX2
#include "array/cpu/stored.inc"
#else
// With the narrow vectors of x86's baseline, they gain too little for their compilation.
void add_stored_blocks(CpuBlocks& /*blocks*/) {}
#endif

/// The root of the sum of squares, but for the few numbers whose squares leave the range.
template <class Z, auto Exact>
void magnitude_block(void* result, const void* const* arguments, Index count) {
  namespace hn = hwy::HWY_NAMESPACE;
  using T = decltype(Z::x);
  using Limits = std::numeric_limits<T>;
  constexpr hn::ScalableTag<T> tag;
  constexpr Index lanes = hn::MaxLanes(tag);
  constexpr T least = Limits::min() / Limits::epsilon();
  const T* const parts = static_cast<const T*>(arguments[0]);
  T* const magnitudes = static_cast<T*>(result);
  for (Index i = 0; i < count; i += lanes) {
    hn::Vec<hn::ScalableTag<T>> x, y;
    hn::LoadInterleaved2(tag, parts + 2 * i, x, y);
    const auto squares = hn::Add(hn::Mul(x, x), hn::Mul(y, y));
    hn::StoreU(hn::Sqrt(squares), tag, magnitudes + i);
    const auto is_safe =
        hn::And(hn::Le(squares, hn::Set(tag, Limits::max())),
                hn::Or(hn::Ge(squares, hn::Set(tag, least)), hn::Eq(hn::Or(x, y), hn::Zero(tag))));
    if (HWY_LIKELY(hn::AllTrue(tag, is_safe))) continue;
    T reals[lanes], imaginaries[lanes], are_safe[lanes];
    hn::StoreU(x, tag, reals);
    hn::StoreU(y, tag, imaginaries);
    hn::StoreU(hn::IfThenElseZero(is_safe, hn::Set(tag, T{1})), tag, are_safe);
    for (Index k = 0; k < std::min(lanes, count - i); ++k) {
      if (are_safe[k] == 0) magnitudes[i + k] = Exact({reals[k], imaginaries[k]});
    }
  }
}

template <class T, bool Smaller>
void keep_extreme(void* values, Index* positions, const void* other_values,
                  const Index* other_positions, Index count) {
  const Index padded = (count + block_padding - 1) & -block_padding;
  WARPLOOM_INDEPENDENT
  for (Index k = 0; k < padded; ++k) {
    const T a = static_cast<T*>(values)[k];
    const T b = static_cast<const T*>(other_values)[k];
    const Index i = positions[k];
    const Index j = other_positions[k];
    // NOLINTNEXTLINE(misc-redundant-expression)
    const bool replaces = Smaller ? WL_REPLACES(<, a, i, b, j) : WL_REPLACES(>, a, i, b, j);
    static_cast<T*>(values)[k] = replaces ? b : a;
    positions[k] = replaces ? j : i;
  }
}

template <class T, bool Smaller>
void scan_extreme(void* best, Index& best_position, const void* values, Index count, Index first,
                  Index step) {
  T a = *static_cast<T*>(best);
  Index i = best_position;
  // Few stretches hold anything better, and a vectorised test passes over the others.
  constexpr Index stretch = 64;
  for (Index start = 0; start < count; start += stretch) {
    const T* run = static_cast<const T*>(values) + start;
    if (start + stretch <= count && first + start * step > i) {
      int found = 0;
      for (Index k = 0; k < stretch; ++k) found |= !(Smaller ? run[k] >= a : run[k] <= a);
      if (found == 0 || a != a) continue;  // NOLINT(misc-redundant-expression)
    }
    for (Index k = 0; k < std::min(stretch, count - start); ++k) {
      const T b = run[k];
      if (Smaller ? b > a : b < a) continue;
      const Index j = first + (start + k) * step;
      // NOLINTNEXTLINE(misc-redundant-expression)
      if (!(Smaller ? WL_REPLACES(<, a, i, b, j) : WL_REPLACES(>, a, i, b, j))) continue;
      a = b;
      i = j;
    }
  }
  *static_cast<T*>(best) = a;
  best_position = i;
}

// NOLINTBEGIN
namespace extended_f32 {
#define EXTENDED_DTYPE WL_F32
#include "array/cpu/extended_reals.inc"
}  // namespace extended_f32

namespace extended_f64 {
#define EXTENDED_DTYPE WL_F64
#include "array/cpu/extended_reals.inc"
}  // namespace extended_f64
// NOLINTEND

#define WARPLOOM_ADD_VECTOR(op, type)                                              \
  if constexpr (!costly && !is_complex(DType::type) && Op::op != Op::to_complex) { \
    blocks.function(Op::op, DType::type) = map_padded<host::wl_##op##_##type>;     \
  }
#define WARPLOOM_ADD_VECTORS(op, arity, rule, domain, cost) \
  {                                                         \
    constexpr bool costly = Cost::cost == Cost::costly;     \
    WARPLOOM_FOR_##domain(WARPLOOM_ADD_VECTOR, op)          \
  }
#define WARPLOOM_ADD_DIVISION(op, is_remainder, type)                               \
  blocks.stored(Op::op, DType::type) =                                              \
      division<host::wl_##type, is_remainder, map_exactly<host::wl_##op##_##type>>; \
  blocks.function(Op::op, DType::type) = blocks.stored(Op::op, DType::type).function;
#define WARPLOOM_ADD_INTEGER(unused, type)         \
  WARPLOOM_ADD_DIVISION(floor_divide, false, type) \
  WARPLOOM_ADD_DIVISION(remainder, true, type)     \
  blocks.function(Op::pow, DType::type) = integer_power_block<host::wl_##type, host::wl_pow_##type>;
#define WARPLOOM_ADD_COMPLEX(unused, type)                                                       \
  blocks.function(Op::add, DType::type) = map_padded<host::wl_add_##type>;                       \
  blocks.function(Op::subtract, DType::type) = map_padded<host::wl_subtract_##type>;             \
  blocks.function(Op::multiply, DType::type) =                                                   \
      complex_product_block<host::wl_##type, host::wl_multiply_##type>;                          \
  blocks.function(Op::divide, DType::type) = map_padded<host::wl_divide_##type>;                 \
  blocks.function(Op::abs, DType::type) = magnitude_block<host::wl_##type, host::wl_abs_##type>; \
  blocks.function(Op::pow, DType::type) =                                                        \
      complex_power_block<host::wl_##type, host::wl_pow_##type, host::wl_multiply_##type,        \
                          host::wl_divide_##type>;
#define WARPLOOM_ADD_EXTREMES(unused, type) add_extremes<host::wl_##type>(blocks);

template <class T>
void add_extremes(CpuBlocks& blocks) {
  blocks.smallest[static_cast<int>(dtype_of<T>)] = {keep_extreme<T, true>, scan_extreme<T, true>};
  blocks.largest[static_cast<int>(dtype_of<T>)] = {keep_extreme<T, false>, scan_extreme<T, false>};
}

void fill_vector_blocks(CpuBlocks& blocks) {
  WARPLOOM_OPERATIONS(WARPLOOM_ADD_VECTORS)
  WARPLOOM_FOR_ordered(WARPLOOM_ADD_EXTREMES, _) blocks.function(Op::gelu, DType::f32) =
      map_padded<host::wl_gelu_f32>;
  add_stored_blocks(blocks);
  blocks.extended_products[static_cast<int>(DType::f32)] = extended_f32::multiply_pairs;
  blocks.extended_products[static_cast<int>(DType::f64)] = extended_f64::multiply_pairs;
  blocks.are_in_safe_range[static_cast<int>(DType::f32)] = extended_f32::are_in_safe_range;
  blocks.are_in_safe_range[static_cast<int>(DType::f64)] = extended_f64::are_in_safe_range;
  WARPLOOM_FOR_integers(WARPLOOM_ADD_INTEGER, _) WARPLOOM_FOR_complexes(WARPLOOM_ADD_COMPLEX, _)
}

}  // namespace
}  // namespace warploom::array::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warploom::array {

HWY_EXPORT(fill_vector_blocks);

void add_vector_blocks(CpuBlocks& blocks) { HWY_DYNAMIC_DISPATCH(fill_vector_blocks)(blocks); }

}  // namespace warploom::array
#endif
