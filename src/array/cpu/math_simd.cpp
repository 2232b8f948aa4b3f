// Transcendental functions by SLEEF, where there is AVX2 or AVX-512; elsewhere the scalar ones
// stay. f64 takes SLEEF's functions that are good to 1 ULP, and f32 those good to 3.5 where it has
// them.

#include <algorithm>
#include <numbers>

#include "array/cpu/blocks.hpp"
#include "array/cpu/host_functions.hpp"
#include "runtime/cpu/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "array/cpu/math_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warploom::array::HWY_NAMESPACE {
namespace {

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Vector = hn::Vec<hn::ScalableTag<T>>;

template <class T>
HWY_INLINE Vector<T> load_argument(const void* const* arguments, int argument, Index at) {
  return hn::LoadU(hn::ScalableTag<T>(), static_cast<const T*>(arguments[argument]) + at);
}

template <class T, auto Function>
[[gnu::flatten]] void map_vectors(void* result, const void* const* arguments, Index count) {
  constexpr hn::ScalableTag<T> tag;
  for (Index i = 0; i < count; i += hn::MaxLanes(tag)) {
    const Vector<T> x = load_argument<T>(arguments, 0, i);
    if constexpr (std::is_invocable_v<decltype(Function), Vector<T>>) {
      hn::StoreU(Function(x), tag, static_cast<T*>(result) + i);
    } else {
      hn::StoreU(Function(x, load_argument<T>(arguments, 1, i)), tag, static_cast<T*>(result) + i);
    }
  }
}

/// Some of SLEEF's functions overflow before their results do, so those lanes are done again.
template <class T, auto Function, T (*Exact)(T)>
Vector<T> to_the_limit(Vector<T> x) {
  constexpr hn::ScalableTag<T> tag;
  const Vector<T> y = Function(x);
  if (hn::AllTrue(tag, hn::IsFinite(y))) return y;
  T arguments[hn::MaxLanes(tag)];
  T results[hn::MaxLanes(tag)];
  hn::StoreU(x, tag, arguments);
  hn::StoreU(y, tag, results);
  for (std::size_t i = 0; i < hn::MaxLanes(tag); ++i) {
    if (!std::isfinite(results[i])) results[i] = Exact(arguments[i]);
  }
  return hn::LoadU(tag, results);
}

// sleef.h declares each instruction set's functions only if the whole file is built for it.
#undef WARPLOOM_SLEEF_f32
#undef WARPLOOM_SLEEF_f64
#if HWY_TARGET == HWY_AVX2
#define WARPLOOM_SLEEF_f32(name, accuracy) "Sleef_" #name "f8_" #accuracy "avx2"
#define WARPLOOM_SLEEF_f64(name, accuracy) "Sleef_" #name "d4_" #accuracy "avx2"
#else
#define WARPLOOM_SLEEF_f32(name, accuracy) "Sleef_" #name "f16_" #accuracy "avx512f"
#define WARPLOOM_SLEEF_f64(name, accuracy) "Sleef_" #name "d8_" #accuracy "avx512f"
#endif

// X(name, accuracy in f32, accuracy in f64)
// clang-format off
#define WARPLOOM_SLEEF_UNARY(X) \
  X(exp, u10, u10) X(expm1, u10, u10) X(log, u35, u10) X(log2, u35, u10) X(log10, u10, u10) \
  X(asin, u35, u10) X(acos, u35, u10) X(atan, u35, u10) X(tanh, u35, u10) X(atanh, u10, u10) \
  X(erf, u10, u10)
// clang-format on
#define WARPLOOM_SLEEF_PERIODIC(X) X(sin, u35, u10) X(cos, u35, u10) X(tan, u35, u10)
#define WARPLOOM_SLEEF_LIMITED(X) \
  X(log1p, u10, u10) X(sinh, u35, u10) X(cosh, u35, u10) X(asinh, u10, u10) X(acosh, u10, u10)
#define WARPLOOM_SLEEF_BINARY(X) X(atan2, u35, u10) X(pow, u10, u10)

}  // namespace

// A Highway vector holds one register, and is passed as that register is.
#define WARPLOOM_DECLARE_UNARY(name, single, twice)                              \
  Vector<float> name##_f32(Vector<float>) asm(WARPLOOM_SLEEF_f32(name, single)); \
  Vector<double> name##_f64(Vector<double>) asm(WARPLOOM_SLEEF_f64(name, twice));
#define WARPLOOM_DECLARE_BINARY(name, single, twice)                                            \
  Vector<float> name##_f32(Vector<float>, Vector<float>) asm(WARPLOOM_SLEEF_f32(name, single)); \
  Vector<double> name##_f64(Vector<double>, Vector<double>) asm(WARPLOOM_SLEEF_f64(name, twice));
// Without this prefix, one large argument changes how all the lanes are reduced, and so their bits.
#define WARPLOOM_DECLARE_PERIODIC(name, single, twice)                                  \
  Vector<float> name##_f32(Vector<float>) asm(WARPLOOM_SLEEF_f32(finz_##name, single)); \
  Vector<double> name##_f64(Vector<double>) asm(WARPLOOM_SLEEF_f64(finz_##name, twice));
#pragma GCC visibility push(default)
WARPLOOM_SLEEF_PERIODIC(WARPLOOM_DECLARE_PERIODIC)
WARPLOOM_SLEEF_UNARY(WARPLOOM_DECLARE_UNARY)
WARPLOOM_SLEEF_LIMITED(WARPLOOM_DECLARE_UNARY)
WARPLOOM_SLEEF_BINARY(WARPLOOM_DECLARE_BINARY)
template <class T>
struct SineAndCosine {
  Vector<T> sine, cosine;
};
SineAndCosine<float> sincos_f32(Vector<float>) asm(WARPLOOM_SLEEF_f32(finz_sincos, u10));
SineAndCosine<double> sincos_f64(Vector<double>) asm(WARPLOOM_SLEEF_f64(finz_sincos, u10));
#pragma GCC visibility pop

namespace {

/// The commonest function, inline: the Taylor series about the nearest multiple of log 2, to 1 ULP.
HWY_INLINE Vector<float> quick_exp_f32(Vector<float> x) {
  constexpr hn::ScalableTag<float> tag;
  constexpr hn::ScalableTag<std::int32_t> bits;
  const Vector<float> rounder = hn::Set(tag, 0x1.8p23F);
  const Vector<float> shifted = hn::MulAdd(x, hn::Set(tag, 1.44269504F), rounder);
  const Vector<float> n = hn::Sub(shifted, rounder);
  Vector<float> r = hn::MulAdd(n, hn::Set(tag, -0x1.62e430p-1F), x);
  r = hn::MulAdd(n, hn::Set(tag, 1.90465430e-9F), r);
  Vector<float> p = hn::MulAdd(hn::Set(tag, 1.0F / 5040), r, hn::Set(tag, 1.0F / 720));
  p = hn::MulAdd(hn::MulAdd(p, r, hn::Set(tag, 1.0F / 120)), r, hn::Set(tag, 1.0F / 24));
  p = hn::MulAdd(hn::MulAdd(p, r, hn::Set(tag, 1.0F / 6)), r, hn::Set(tag, 0.5F));
  p = hn::MulAdd(hn::MulAdd(p, r, hn::Set(tag, 1.0F)), r, hn::Set(tag, 1.0F));
  const auto exponent = hn::ShiftLeft<23>(hn::BitCast(bits, shifted));
  const Vector<float> y = hn::BitCast(tag, hn::Add(hn::BitCast(bits, p), exponent));
  const auto is_normal = hn::Lt(hn::Abs(x), hn::Set(tag, 86.0F));
  if (HWY_LIKELY(hn::AllTrue(tag, is_normal))) return y;
  return hn::IfThenElse(is_normal, y, exp_f32(x));
}

/// The same in f64. The terms from the square on are two chains, by their parity.
HWY_INLINE Vector<double> quick_exp_f64(Vector<double> x) {
  constexpr hn::ScalableTag<double> tag;
  constexpr hn::ScalableTag<std::int64_t> bits;
  const Vector<double> rounder = hn::Set(tag, 0x1.8p52), one = hn::Set(tag, 1.0);
  const Vector<double> shifted = hn::MulAdd(x, hn::Set(tag, std::numbers::log2e), rounder);
  const Vector<double> n = hn::Sub(shifted, rounder);
  Vector<double> r = hn::MulAdd(n, hn::Set(tag, -std::numbers::ln2), x);
  r = hn::MulAdd(n, hn::Set(tag, -2.3190468138462996e-17), r);
  const Vector<double> square = hn::Mul(r, r);
  double factorial = 479001600;  // of 12
  Vector<double> even = hn::Set(tag, 1 / factorial), odd = hn::Set(tag, 1 / (13 * factorial));
  WARPLOOM_UNROLL for (int k = 10; k >= 2; k -= 2) {
    factorial /= (k + 1) * (k + 2);
    even = hn::MulAdd(even, square, hn::Set(tag, 1 / factorial));
    odd = hn::MulAdd(odd, square, hn::Set(tag, 1 / ((k + 1) * factorial)));
  }
  const Vector<double> p = hn::MulAdd(hn::MulAdd(hn::MulAdd(odd, r, even), r, one), r, one);
  const auto exponent = hn::ShiftLeft<52>(hn::BitCast(bits, shifted));
  const Vector<double> y = hn::BitCast(tag, hn::Add(hn::BitCast(bits, p), exponent));
  const auto is_normal = hn::Lt(hn::Abs(x), hn::Set(tag, 707.0));
  if (HWY_LIKELY(hn::AllTrue(tag, is_normal))) return y;
  if (!hn::AllFalse(tag, hn::AndNot(is_normal, hn::Lt(hn::Abs(x), hn::Set(tag, 746.0)))))
    return hn::IfThenElse(is_normal, y, exp_f64(x));
  // What is left gives 0, infinity or NaN.
  const Vector<double> limit = hn::IfThenZeroElse(hn::Lt(x, one), hn::Mul(x, hn::Set(tag, 1e308)));
  return hn::IfThenElse(is_normal, y, limit);
}

/// `Exact` takes the elements whose modulus may overflow, and those that are not finite.
template <class T, auto Exp, auto SinCos, class Complex, Complex (*Exact)(Complex)>
void complex_exp_block(void* result, const void* const* arguments, Index count) {
  constexpr hn::ScalableTag<T> tag;
  constexpr Index lanes = hn::MaxLanes(tag);
  for (Index i = 0; i < count; i += lanes) {
    Vector<T> x, y;
    hn::LoadInterleaved2(tag, static_cast<const T*>(arguments[0]) + 2 * i, x, y);
    const Vector<T> modulus = Exp(x);
    const SineAndCosine<T> turn = SinCos(y);
    Complex* const own = static_cast<Complex*>(result) + i;
    hn::StoreInterleaved2(hn::Mul(turn.cosine, modulus), hn::Mul(turn.sine, modulus), tag,
                          reinterpret_cast<T*>(own));
    if (HWY_LIKELY(hn::AllTrue(tag, hn::And(hn::Lt(x, hn::Set(tag, T{80})), hn::IsFinite(y)))))
      continue;
    T reals[lanes], imaginaries[lanes];
    hn::StoreU(x, tag, reals);
    hn::StoreU(y, tag, imaginaries);
    for (Index k = 0; k < lanes; ++k) {
      if (reals[k] < 80 && std::isfinite(imaginaries[k])) continue;
      own[k] = Exact({reals[k], imaginaries[k]});
    }
  }
}

/// The powers that need no logarithm: 2, -1 and a half.
template <class T, int Halves>
Vector<T> simple_power(Vector<T> x) {
  constexpr hn::ScalableTag<T> tag;
  if constexpr (Halves == 4) return hn::Mul(x, x);
  if constexpr (Halves == -2) return hn::Div(hn::Set(tag, T{1}), x);
  // Unlike the root, the power of -0 is +0, and that of -infinity is +infinity.
  return hn::Abs(hn::IfThenElse(hn::IsInf(x), x, hn::Sqrt(x)));
}

template <class T, auto Power>
Vector<T> power(Vector<T> x, Vector<T> y) {
  constexpr hn::ScalableTag<T> tag;
  const auto is = [&](T exponent) HWY_ATTR { return hn::Eq(y, hn::Set(tag, exponent)); };
  Vector<T> result = Power(x, y);
  if (hn::AllFalse(tag, hn::Or(is(2), hn::Or(is(-1), is(0.5))))) return result;
  result = hn::IfThenElse(is(2), simple_power<T, 4>(x), result);
  result = hn::IfThenElse(is(-1), simple_power<T, -2>(x), result);
  return hn::IfThenElse(is(0.5), simple_power<T, 1>(x), result);
}

template <class T, auto Power>
void power_block(void* result, const void* const* arguments, Index count) {
  const T exponent = is_uniform<T>(arguments[1], count) ? *static_cast<const T*>(arguments[1]) : 0;
  (exponent == 2     ? map_vectors<T, simple_power<T, 4>>
   : exponent == -1  ? map_vectors<T, simple_power<T, -2>>
   : exponent == 0.5 ? map_vectors<T, simple_power<T, 1>>
                     : map_vectors<T, power<T, Power>>)(result, arguments, count);
}

template <class T, auto Exp>
Vector<T> sigmoid(Vector<T> x) {
  constexpr hn::ScalableTag<T> tag;
  const Vector<T> one = hn::Set(tag, T{1});
  const Vector<T> small = Exp(hn::Neg(hn::Abs(x)));
  return hn::Div(hn::IfThenElse(hn::Lt(x, hn::Zero(tag)), small, one), hn::Add(one, small));
}

/// minimum(maximum(x, low), high), which the compiler turns into branches.
template <class T>
void clip_block(void* result, const void* const* arguments, Index count) {
  constexpr hn::ScalableTag<T> tag;
  const void* const from[] = {arguments[0], arguments[1], arguments[2]};
  for (Index i = 0; i < count; i += hn::MaxLanes(tag)) {
    const Vector<T> x = load_argument<T>(from, 0, i);
    const Vector<T> low = load_argument<T>(from, 1, i);
    const Vector<T> high = load_argument<T>(from, 2, i);
    const Vector<T> raised = hn::IfThenElse(hn::Or(hn::Gt(x, low), hn::IsNaN(x)), x, low);
    hn::StoreU(hn::IfThenElse(hn::Or(hn::Lt(raised, high), hn::IsNaN(raised)), raised, high), tag,
               static_cast<T*>(result) + i);
  }
}

/// The compiler narrows a mask for each of the plain function's choices.
void f64_to_i32(void* result, const void* const* arguments, Index count) {
  constexpr hn::ScalableTag<double> tag;
  constexpr hn::Rebind<std::int32_t, decltype(tag)> narrow;
  for (Index i = 0; i < count; i += hn::MaxLanes(tag)) {
    const Vector<double> x = load_argument<double>(arguments, 0, i);
    const Vector<double> inside = hn::Clamp(hn::IfThenElseZero(hn::Eq(x, x), x),
                                            hn::Set(tag, -0x1p31), hn::Set(tag, 0x1p31 - 1));
    hn::StoreU(hn::DemoteTo(narrow, inside), narrow, static_cast<std::int32_t*>(result) + i);
  }
}

#define WARPLOOM_ADD_MATH(name, ...)                                      \
  blocks.function(Op::name, DType::f32) = map_vectors<float, name##_f32>; \
  blocks.function(Op::name, DType::f64) = map_vectors<double, name##_f64>;
#define WARPLOOM_ADD_LIMITED(name, ...)                                           \
  blocks.function(Op::name, DType::f32) =                                         \
      map_vectors<float, to_the_limit<float, name##_f32, host::wl_##name##_f32>>; \
  blocks.function(Op::name, DType::f64) =                                         \
      map_vectors<double, to_the_limit<double, name##_f64, host::wl_##name##_f64>>;

void fill_math_blocks(CpuBlocks& blocks) {
  WARPLOOM_SLEEF_UNARY(WARPLOOM_ADD_MATH)
  WARPLOOM_SLEEF_PERIODIC(WARPLOOM_ADD_MATH)
  WARPLOOM_SLEEF_LIMITED(WARPLOOM_ADD_LIMITED)
  WARPLOOM_ADD_MATH(atan2, _)
  blocks.function(Op::exp, DType::f32) = map_vectors<float, quick_exp_f32>;
  blocks.function(Op::exp, DType::f64) = map_vectors<double, quick_exp_f64>;
  blocks.function(Op::exp, DType::c64) =
      complex_exp_block<float, quick_exp_f32, sincos_f32, host::wl_c64, host::wl_exp_c64>;
  blocks.function(Op::exp, DType::c128) =
      complex_exp_block<double, quick_exp_f64, sincos_f64, host::wl_c128, host::wl_exp_c128>;
  blocks.clips[static_cast<int>(DType::f32)] = clip_block<float>;
  blocks.clips[static_cast<int>(DType::f64)] = clip_block<double>;
  blocks.function(Op::to_i32, DType::f64) = f64_to_i32;
  blocks.function(Op::pow, DType::f32) = power_block<float, pow_f32>;
  blocks.function(Op::pow, DType::f64) = power_block<double, pow_f64>;
  blocks.function(Op::sigmoid, DType::f32) = map_vectors<float, sigmoid<float, quick_exp_f32>>;
  blocks.function(Op::sigmoid, DType::f64) = map_vectors<double, sigmoid<double, quick_exp_f64>>;
}

#else

void fill_math_blocks(CpuBlocks& /*blocks*/) {}

#endif

}  // namespace
}  // namespace warploom::array::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warploom::array {

HWY_EXPORT(fill_math_blocks);

void add_math_blocks(CpuBlocks& blocks) { HWY_DYNAMIC_DISPATCH(fill_math_blocks)(blocks); }

}  // namespace warploom::array
#endif
