#pragma once

#include <cstdint>
#include <optional>

#include "array/operation.hpp"

// The built-in operations: X(name, arity, rule, domain, cost). Their code is in
// kernels/functions.h, once for each register type of the domain. Those of the rule `internal` are
// not public. Some of them are found by name: `wrap_DTYPE` or `round_DTYPE` narrows a register to a
// dtype, and `NAME_for_DTYPE` takes the place of NAME in that dtype.
#define WARPLOOM_OPERATIONS(X)                                  \
  X(add, 2, closed, numbers, cheap)                             \
  X(multiply, 2, closed, numbers, cheap)                        \
  X(subtract, 2, numeric, numbers, cheap)                       \
  X(negative, 1, numeric, numbers, cheap)                       \
  X(sign, 1, numeric, numbers, exact)                           \
  X(abs, 1, magnitude, numbers, cheap)                          \
  X(divide, 2, floating, floats, cheap)                         \
  X(floor_divide, 2, numeric, ordered, costly)                  \
  X(remainder, 2, numeric, ordered, costly)                     \
  X(pow, 2, numeric, numbers, costly)                           \
  X(maximum, 2, closed, ordered, exact)                         \
  X(minimum, 2, closed, ordered, exact)                         \
  X(relu, 1, closed, ordered, exact)                            \
  X(ceil, 1, rounding, reals, exact)                            \
  X(floor, 1, rounding, reals, exact)                           \
  X(trunc, 1, rounding, reals, exact)                           \
  X(round, 1, rounding, floats, exact)                          \
  X(sqrt, 1, floating, floats, cheap)                           \
  X(exp, 1, floating, floats, costly)                           \
  X(expm1, 1, floating, floats, costly)                         \
  X(log, 1, floating, floats, costly)                           \
  X(log1p, 1, floating, floats, costly)                         \
  X(log2, 1, floating, floats, costly)                          \
  X(log10, 1, floating, floats, costly)                         \
  X(sin, 1, floating, floats, costly)                           \
  X(cos, 1, floating, floats, costly)                           \
  X(tan, 1, floating, floats, costly)                           \
  X(asin, 1, floating, floats, costly)                          \
  X(acos, 1, floating, floats, costly)                          \
  X(atan, 1, floating, floats, costly)                          \
  X(sinh, 1, floating, floats, costly)                          \
  X(cosh, 1, floating, floats, costly)                          \
  X(tanh, 1, floating, floats, costly)                          \
  X(asinh, 1, floating, floats, costly)                         \
  X(acosh, 1, floating, floats, costly)                         \
  X(atanh, 1, floating, floats, costly)                         \
  X(erf, 1, floating, reals, costly)                            \
  X(erfc, 1, floating, reals, costly)                           \
  X(sigmoid, 1, floating, reals, costly)                        \
  X(gelu, 1, floating, reals, costly)                           \
  X(atan2, 2, floating, reals, costly)                          \
  X(hypot, 2, floating, reals, costly)                          \
  X(logaddexp, 2, floating, reals, costly)                      \
  X(nextafter, 2, floating, reals, costly)                      \
  X(copysign, 2, floating, reals, exact)                        \
  X(equal, 2, comparison, numbers, exact)                       \
  X(not_equal, 2, comparison, numbers, exact)                   \
  X(less, 2, comparison, ordered, exact)                        \
  X(less_equal, 2, comparison, ordered, exact)                  \
  X(isfinite, 1, test, floats, exact)                           \
  X(isinf, 1, test, floats, exact)                              \
  X(isnan, 1, test, floats, exact)                              \
  X(signbit, 1, test, reals, exact)                             \
  X(bitwise_and, 2, closed, integers, exact)                    \
  X(bitwise_or, 2, closed, integers, exact)                     \
  X(bitwise_xor, 2, closed, integers, exact)                    \
  X(bitwise_invert, 1, closed, integers, cheap)                 \
  X(bitwise_left_shift, 2, numeric, integers, cheap)            \
  X(bitwise_right_shift, 2, numeric, integers, cheap)           \
  X(where, 3, internal, numbers, exact)                         \
  X(maximum_number, 2, internal, reals, exact)                  \
  X(minimum_number, 2, internal, reals, exact)                  \
  X(position_of, 2, internal, only_i64, exact)                  \
  X(is_outside, 2, internal, only_i64, exact)                   \
  X(conj, 1, internal, complexes, exact)                        \
  X(real, 1, internal, complexes, exact)                        \
  X(imag, 1, internal, complexes, exact)                        \
  X(to_bool, 1, internal, numbers, exact)                       \
  X(to_i32, 1, internal, ordered, exact)                        \
  X(to_u32, 1, internal, ordered, exact)                        \
  X(to_i64, 1, internal, ordered, exact)                        \
  X(to_u64, 1, internal, ordered, exact)                        \
  X(to_f32, 1, internal, ordered, exact)                        \
  X(to_f64, 1, internal, ordered, exact)                        \
  X(to_complex, 1, internal, reals, exact)                      \
  X(to_c64, 1, internal, only_c128, exact)                      \
  X(to_c128, 1, internal, only_c64, exact)                      \
  X(to_odd_f32, 1, internal, only_f64, exact)                   \
  X(wrap_i8, 1, internal, only_i32, exact)                      \
  X(wrap_i16, 1, internal, only_i32, exact)                     \
  X(wrap_u8, 1, internal, only_u32, exact)                      \
  X(wrap_u16, 1, internal, only_u32, exact)                     \
  X(round_f16, 1, internal, only_f32, exact)                    \
  X(round_bf16, 1, internal, only_f32, exact)                   \
  X(round_float8_e4m3fn, 1, internal, only_f32, exact)          \
  X(round_float8_e5m2, 1, internal, only_f32, exact)            \
  X(nextafter_for_f16, 2, internal, only_f32, costly)           \
  X(nextafter_for_bf16, 2, internal, only_f32, costly)          \
  X(nextafter_for_float8_e4m3fn, 2, internal, only_f32, costly) \
  X(nextafter_for_float8_e5m2, 2, internal, only_f32, costly)   \
  X(divide_for_bf16, 2, internal, only_f32, cheap)              \
  X(gelu_for_f16, 1, internal, only_f32, cheap)                 \
  X(gelu_for_bf16, 1, internal, only_f32, cheap)

// Each domain calls M(name, type) for its register types.
#define WARPLOOM_FOR_only_i32(M, name) M(name, i32)
#define WARPLOOM_FOR_only_u32(M, name) M(name, u32)
#define WARPLOOM_FOR_only_i64(M, name) M(name, i64)
#define WARPLOOM_FOR_only_f32(M, name) M(name, f32)
#define WARPLOOM_FOR_only_f64(M, name) M(name, f64)
#define WARPLOOM_FOR_only_c64(M, name) M(name, c64)
#define WARPLOOM_FOR_only_c128(M, name) M(name, c128)
#define WARPLOOM_FOR_integers(M, name) M(name, i32) M(name, u32) M(name, i64) M(name, u64)
#define WARPLOOM_FOR_reals(M, name) M(name, f32) M(name, f64)
#define WARPLOOM_FOR_complexes(M, name) M(name, c64) M(name, c128)
#define WARPLOOM_FOR_ordered(M, name) WARPLOOM_FOR_integers(M, name) WARPLOOM_FOR_reals(M, name)
#define WARPLOOM_FOR_floats(M, name) WARPLOOM_FOR_reals(M, name) WARPLOOM_FOR_complexes(M, name)
#define WARPLOOM_FOR_numbers(M, name) WARPLOOM_FOR_integers(M, name) WARPLOOM_FOR_floats(M, name)

// Each rule keeps its argument if operations of that rule are public.
#define WARPLOOM_IF_PUBLIC_numeric(...) __VA_ARGS__
#define WARPLOOM_IF_PUBLIC_closed(...) __VA_ARGS__
#define WARPLOOM_IF_PUBLIC_magnitude(...) __VA_ARGS__
#define WARPLOOM_IF_PUBLIC_floating(...) __VA_ARGS__
#define WARPLOOM_IF_PUBLIC_rounding(...) __VA_ARGS__
#define WARPLOOM_IF_PUBLIC_comparison(...) __VA_ARGS__
#define WARPLOOM_IF_PUBLIC_test(...) __VA_ARGS__
#define WARPLOOM_IF_PUBLIC_internal(...)

namespace warploom::array {

#define WARPLOOM_ENUMERATE(name, ...) name,
enum class Op : std::uint8_t { WARPLOOM_OPERATIONS(WARPLOOM_ENUMERATE) count };
#undef WARPLOOM_ENUMERATE

constexpr int op_count = static_cast<int>(Op::count);

/// How the operands' common dtype gives the dtype that is worked in and that of the result.
enum class Rule : std::uint8_t {
  numeric,     ///< both are the common dtype, which may not be boolean
  closed,      ///< both are the common dtype
  magnitude,   ///< the same, but the result is real
  floating,    ///< integers become floating first
  rounding,    ///< integers are copied
  comparison,  ///< the result is boolean
  test,        ///< integers become floating first, and the result is boolean
  internal,
};

enum class Cost : std::uint8_t {
  exact,   ///< cheap, and a result never needs rounding or wrapping to its operands' dtype
  cheap,   ///< a few instructions, which the compiler can vectorise
  costly,  ///< calls the math library, or loops
};

struct Builtin {
  Operation operation;
  int arity;
  Rule rule;
  unsigned domain;  ///< a bit for each register type

  bool has_type(DType type) const { return ((domain >> static_cast<int>(type)) & 1U) != 0; }
};

const Builtin& builtin(Op op);

inline const Operation& operation(Op op) { return builtin(op).operation; }

/// Which built-in operation it is, if it is one.
std::optional<Op> builtin_op(const Operation& operation);

/// What brings a register's value into the range of `dtype`, unless that is a register type or
/// bool.
std::optional<Op> narrowing_op(DType dtype);

/// The operation that does the job of `op` in this dtype: usually `op` itself.
Op specialised(Op op, DType dtype);

}  // namespace warploom::array
