#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "core/dtypes.hpp"
#include "gemm/cpu/packing.hpp"
#include "runtime/cpu/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gemm/cpu/packing_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warploom::product::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Highway's f16 conversions lose NaN and Inf where the processor does not do them.
constexpr bool converts_f16 = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2;

template <class E>
constexpr bool is_16_bit_float = std::is_same_v<E, Float16> || std::is_same_v<E, BFloat16>;
template <class E>
constexpr bool is_8_bit_float = is_float8(dtype_of<E>);
template <class E>
using Sum = std::conditional_t<is_16_bit_float<E> || is_8_bit_float<E>, float,
                               std::conditional_t<(sizeof(E) < 4), std::uint32_t, E>>;

// Whether vectors of E become vectors of its sums in one step.
template <class E>
constexpr bool has_vectors =
    HWY_TARGET != HWY_SCALAR && (!std::is_same_v<E, Float16> || converts_f16) &&
    !is_complex(dtype_of<E>);

// No subnormal f32 arises, so the result does not depend on flush-to-zero.
template <class D, class E>
HWY_INLINE hn::Vec<D> load_float8(D d, const E* source) {
  constexpr int fraction_bits = dtype_info(dtype_of<E>).fraction_bits;
  constexpr int bias = (1 << (exponent_bits(dtype_of<E>) - 1)) - 1;
  constexpr int greatest_finite = dtype_info(dtype_of<E>).has_infinity ? 0x7b : 0x7e;
  const hn::RebindToSigned<D> whole;
  const auto bits = hn::PromoteTo(whole, hn::LoadU(hn::Rebind<std::uint8_t, D>(),
                                                   reinterpret_cast<const std::uint8_t*>(source)));
  const auto magnitude = hn::And(bits, hn::Set(whole, 0x7f));
  const auto normal =
      hn::Add(hn::ShiftLeft<23 - fraction_bits>(magnitude), hn::Set(whole, (127 - bias) << 23));
  const auto subnormal =
      hn::Mul(hn::ConvertTo(d, magnitude), hn::Set(d, 2.0F / (1 << (bias + fraction_bits))));
  const auto finite = hn::IfThenElse(hn::Lt(magnitude, hn::Set(whole, 1 << fraction_bits)),
                                     hn::BitCast(whole, subnormal), normal);
  const auto beyond = hn::IfThenElseZero(hn::Gt(magnitude, hn::Set(whole, greatest_finite)),
                                         hn::Set(whole, 0x7f800000));
  const auto sign =
      hn::ShiftLeft<24>(hn::BitCast(hn::RebindToUnsigned<D>(), hn::Xor(bits, magnitude)));
  return hn::Or(hn::BitCast(d, hn::Or(finite, beyond)), hn::BitCast(d, sign));
}

template <class D, class E>
HWY_INLINE hn::Vec<D> load_widened(D d, const E* source) {
  if constexpr (std::is_same_v<E, Sum<E>>) {
    return hn::LoadU(d, source);
  } else if constexpr (std::is_integral_v<E>) {
    const hn::RebindToSigned<D> whole;
    return hn::BitCast(d, hn::PromoteTo(whole, hn::LoadU(hn::Rebind<E, D>(), source)));
  } else if constexpr (is_8_bit_float<E>) {
    return load_float8(d, source);
  } else {
    using Half = std::conditional_t<std::is_same_v<E, Float16>, hwy::float16_t, hwy::bfloat16_t>;
    return hn::PromoteTo(d,
                         hn::LoadU(hn::Rebind<Half, D>(), reinterpret_cast<const Half*>(source)));
  }
}

template <class E>
HWY_INLINE Sum<E> widen(const E& value) {
  if constexpr (is_narrow_float(dtype_of<E>) && has_vectors<E>) {
    return hn::GetLane(load_widened(hn::CappedTag<float, 1>(), &value));
  } else {
    return static_cast<Sum<E>>(value);
  }
}

template <class D>
HWY_INLINE void store_f16(D, hn::Vec<D> values, Float16* target) {
  const hn::Rebind<hwy::float16_t, D> half;
  hn::StoreU(hn::DemoteTo(half, values), half, reinterpret_cast<hwy::float16_t*>(target));
}

template <class E>
HWY_INLINE void store_narrowed(Sum<E> value, E& target) {
  if constexpr (std::is_same_v<E, BFloat16>) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    target.bits = (std::isnan(value) ? bits | 0x400000 : bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  } else if constexpr (std::is_same_v<E, Float16> && converts_f16) {
    const hn::CappedTag<float, 1> d;
    store_f16(d, hn::Set(d, value), &target);
  } else {
    target = static_cast<E>(value);
  }
}

// Writes a square of one 128-bit vector a side, whose rows are adjacent in the source. The
// shuffles are found through their arguments, as the scalar target has none.
template <class E, class D>
HWY_INLINE void transpose_square(D d, const E* source, Index stride, Sum<E>* target, Index width) {
  const auto v0 = load_widened(d, source), v1 = load_widened(d, source + stride);
  if constexpr (sizeof(Sum<E>) == 8) {
    hn::StoreU(InterleaveLower(d, v0, v1), d, target);
    hn::StoreU(InterleaveUpper(d, v0, v1), d, target + width);
  } else {
    const auto v2 = load_widened(d, source + 2 * stride), v3 = load_widened(d, source + 3 * stride);
    const auto low02 = InterleaveLower(d, v0, v2), low13 = InterleaveLower(d, v1, v3);
    const auto high02 = InterleaveUpper(d, v0, v2), high13 = InterleaveUpper(d, v1, v3);
    hn::StoreU(InterleaveLower(d, low02, low13), d, target);
    hn::StoreU(InterleaveUpper(d, low02, low13), d, target + width);
    hn::StoreU(InterleaveLower(d, high02, high13), d, target + 2 * width);
    hn::StoreU(InterleaveUpper(d, high02, high13), d, target + 3 * width);
  }
}

template <class E>
HWY_INLINE void pack_panel(const E* source, Index rows, Index columns, Index row_stride,
                           Index column_stride, Sum<E>* target, Index width) {
  Index done = 0;  // columns
  if constexpr (has_vectors<E>) {
    if (column_stride == 1) {
      constexpr hn::ScalableTag<Sum<E>> d;
      constexpr Index lanes = hn::MaxLanes(d);
      done = columns / lanes * lanes;
      for (Index i = 0; i < rows; ++i) {
        for (Index j = 0; j < done; j += lanes) {
          hn::StoreU(load_widened(d, source + i * row_stride + j), d, target + i * width + j);
        }
      }
    } else if (row_stride == 1) {
      constexpr Index side = 16 / sizeof(Sum<E>);
      constexpr hn::CappedTag<Sum<E>, side> d;
      for (; done + side <= columns; done += side) {
        const E* column = source + done * column_stride;
        // Columns that are short and far apart defeat the processor's own prefetcher.
        for (Index j = 0; j < side && rows <= 64; ++j) {
          for (Index i = 0; i < rows + 63 / Index{sizeof(E)}; i += 64 / sizeof(E)) {
            __builtin_prefetch(column + (j + 8) * column_stride + i);
          }
        }
        Index i = 0;
        for (; i + side <= rows; i += side) {
          transpose_square(d, column + i, column_stride, target + i * width + done, width);
        }
        for (; i < rows; ++i) {
          for (Index j = 0; j < side; ++j) {
            target[i * width + done + j] = widen(column[i + j * column_stride]);
          }
        }
      }
    }
  }
  if (done == columns) return;
  if (row_stride == 1) {
    for (Index j = done; j < columns; ++j) {
      for (Index i = 0; i < rows; ++i) target[i * width + j] = widen(source[i + j * column_stride]);
    }
  } else {
    for (Index i = 0; i < rows; ++i) {
      for (Index j = done; j < columns; ++j) {
        target[i * width + j] = widen(source[i * row_stride + j * column_stride]);
      }
    }
  }
}

// Rows that lie along memory are taken a few at a time, across all the panels.
HWY_INLINE Index rows_per_pass(const Patch& source) {
  return source.column_stride == 1 ? 8 : source.rows;
}

template <class E>
void pack(const Patch& source, const Panels& target) {
  const Patch s = source;
  const Panels t = target;
  for (Index i = 0, pass = rows_per_pass(s); i < s.rows; i += pass) {
    Sum<E>* panel = static_cast<Sum<E>*>(t.data) + i * t.width;
    for (Index j = 0; j < s.columns; j += t.width, panel += t.panel_stride) {
      pack_panel(static_cast<const E*>(s.data) + i * s.row_stride + j * s.column_stride,
                 std::min(pass, s.rows - i), std::min(t.width, s.columns - j), s.row_stride,
                 s.column_stride, panel, t.width);
    }
  }
}

// Expands as many whole vectors of a row as there are, and returns their elements.
template <class T, std::size_t Lanes>
HWY_INLINE Index expand_vectors(const T* row, Index columns, Index stride, T* upper, T* lower,
                                const int (&signs)[3]) {
  Index j = 0;
  if constexpr (has_vectors<T>) {
    constexpr hn::CappedTag<T, Lanes> d;
    constexpr Index step = hn::MaxLanes(d) / 2;
    const auto upper_signs = hn::OddEven(hn::Set(d, T(signs[0])), hn::Set(d, T(1)));
    const auto lower_signs = hn::OddEven(hn::Set(d, T(signs[2])), hn::Set(d, T(signs[1])));
    for (; j + step <= columns; j += step) {
      const auto values = hn::LoadU(d, row + 2 * j * stride);
      hn::StoreU(hn::Mul(values, upper_signs), d, upper + 2 * j);
      hn::StoreU(hn::Mul(Reverse2(d, values), lower_signs), d, lower + 2 * j);
    }
  }
  return j;
}

template <class T>
void expand(const Patch& source, const Panels& target, const int (&signs)[3]) {
  const Patch s = source;
  const Panels t = target;
  const int own_signs[3] = {signs[0], signs[1], signs[2]};
  for (Index first = 0, pass = rows_per_pass(s); first < s.rows; first += pass) {
    T* panel = static_cast<T*>(t.data);
    for (Index left = 0; left < s.columns; left += t.width, panel += 2 * t.panel_stride) {
      const Index columns = std::min(t.width, s.columns - left);
      for (Index i = first; i < std::min(first + pass, s.rows); ++i) {
        const T* row =
            static_cast<const T*>(s.data) + 2 * (i * s.row_stride + left * s.column_stride);
        T* upper = panel + 4 * i * t.width;
        T* lower = upper + 2 * t.width;
        Index j =
            s.column_stride == 1
                ? expand_vectors<T, 16>(row, columns, 1, upper, lower, own_signs)
                : expand_vectors<T, 2>(row, columns, s.column_stride, upper, lower, own_signs);
        for (; j < columns; ++j) {
          const T x = row[2 * j * s.column_stride], y = row[2 * j * s.column_stride + 1];
          upper[2 * j] = x;
          upper[2 * j + 1] = T(own_signs[0]) * y;
          lower[2 * j] = T(own_signs[1]) * y;
          lower[2 * j + 1] = T(own_signs[2]) * x;
        }
      }
    }
  }
}

template <class T>
HWY_INLINE T factor_of(const Scalar& scalar) {
  if constexpr (std::is_integral_v<T>) {
    T value;
    store_scalar(scalar, dtype_of<T>, &value);
    return value;
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(scalar.real());
  } else {
    return static_cast<T>(scalar.complex());
  }
}

// A real factor scales each part alone, so that an infinite part does not make the other NaN.
template <class T>
HWY_INLINE T times(T factor, T x) {
  if constexpr (std::is_arithmetic_v<T>) {
    return factor * x;
  } else {
    if (factor.imag() == 0) return factor.real() * x;
    return {factor.real() * x.real() - factor.imag() * x.imag(),
            factor.real() * x.imag() + factor.imag() * x.real()};
  }
}

template <class E>
HWY_INLINE void narrow_row(const Sum<E>* sums, Index count, E* target) {
  Index j = 0;
  if constexpr (std::is_same_v<E, Float16> && converts_f16) {
    constexpr hn::ScalableTag<Sum<E>> d;
    constexpr Index lanes = hn::MaxLanes(d);
    for (; j + lanes <= count; j += lanes) store_f16(d, hn::LoadU(d, sums + j), target + j);
  }
  for (; j < count; ++j) store_narrowed(sums[j], target[j]);
}

template <class E>
void finish(const void* values, Index row_stride, const Patch& target, const Scalar& alpha_scalar,
            const Scalar& beta_scalar) {
  using T = Sum<E>;
  const Patch t = target;
  const T alpha = factor_of<T>(alpha_scalar), beta = factor_of<T>(beta_scalar);
  const auto* sums = static_cast<const T*>(values);
  auto* elements = static_cast<E*>(t.data);
  if (t.column_stride == 1 && alpha == T(1) && beta == T(0)) {
    for (Index i = 0; i < t.rows; ++i) {
      narrow_row(sums + i * row_stride, t.columns, elements + i * t.row_stride);
    }
    return;
  }
  // A transposed target is written a few columns at a time, which stay in the cache.
  const Index pass = t.column_stride == 1 ? t.columns : 8;
  for (Index first = 0; first < t.columns; first += pass) {
    const Index last = std::min(first + pass, t.columns);
    for (Index i = 0; i < t.rows; ++i) {
      for (Index j = first; j < last; ++j) {
        E& element = elements[i * t.row_stride + j * t.column_stride];
        const T value = times(alpha, sums[i * row_stride + j]);
        store_narrowed(beta == T(0) ? value : value + times(beta, widen(element)), element);
      }
    }
  }
}

template <class E>
constexpr PanelConversions packing_for{pack<E>, nullptr, finish<E>};

// The low bits of a sum do not depend on its sign.
template <class E>
  requires(is_signed_integer(dtype_of<E>))
constexpr PanelConversions packing_for<E>{pack<E>, nullptr, finish<std::make_unsigned_t<E>>};

template <class E>
  requires is_8_bit_float<E>
constexpr PanelConversions packing_for<E>{pack<E>, nullptr, nullptr};

// Complex rows that lie along memory are real rows of twice the length.
template <class T>
void pack_complex(const Patch& s, const Panels& t) {
  if (s.column_stride != 1) return pack<std::complex<T>>(s, t);
  pack<T>({s.data, s.rows, 2 * s.columns, 2 * s.row_stride, 1},
          {t.data, 2 * t.width, 2 * t.panel_stride});
}

template <class T>
constexpr PanelConversions packing_for<std::complex<T>>{pack_complex<T>, expand<T>,
                                                        finish<std::complex<T>>};

void add_scaled_row(const float* terms, float of_row, const float* of_columns, Index count,
                    float* totals) {
  Index j = 0;
  const auto add_vectors = [&](auto d) HWY_ATTR {
    for (const auto lanes = static_cast<Index>(hn::Lanes(d)); j + lanes <= count; j += lanes) {
      const auto scaled = hn::Mul(hn::LoadU(d, terms + j), hn::Set(d, of_row));
      hn::StoreU(hn::MulAdd(scaled, hn::LoadU(d, of_columns + j), hn::LoadU(d, totals + j)), d,
                 totals + j);
    }
  };
  add_vectors(hn::ScalableTag<float>());
  add_vectors(hn::CappedTag<float, 1>());
}

const PanelConversions* find_packing(DType dtype) {
  switch (dtype) {
    case DType::f16: return &packing_for<Float16>;
    case DType::bf16: return &packing_for<BFloat16>;
    case DType::f32: return &packing_for<float>;
    case DType::f64: return &packing_for<double>;
    case DType::c64: return &packing_for<std::complex<float>>;
    case DType::c128: return &packing_for<std::complex<double>>;
    case DType::float8_e4m3fn: return &packing_for<Float8E4M3FN>;
    case DType::float8_e5m2: return &packing_for<Float8E5M2>;
    case DType::i8: return &packing_for<std::int8_t>;
    case DType::i16: return &packing_for<std::int16_t>;
    default: break;
  }
  switch (item_size(dtype)) {
    case 1: return &packing_for<std::uint8_t>;
    case 2: return &packing_for<std::uint16_t>;
    case 4: return &packing_for<std::uint32_t>;
    default: return &packing_for<std::uint64_t>;
  }
}

}  // namespace
}  // namespace warploom::product::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warploom::product::cpu {

HWY_EXPORT(find_packing);
HWY_EXPORT(add_scaled_row);

const PanelConversions& packing(DType dtype) { return *HWY_DYNAMIC_DISPATCH(find_packing)(dtype); }

void add_scaled(const float* terms, float of_row, const float* of_columns, Index count,
                float* totals) {
  HWY_DYNAMIC_DISPATCH(add_scaled_row)(terms, of_row, of_columns, count, totals);
}

}  // namespace warploom::product::cpu
#endif
