#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/dtypes.hpp"
#include "core/integer.hpp"
#include "warploom/operand.hpp"

// What an element-wise operation is, and how any folder adds one.

namespace warploom::array {

constexpr int max_arity = 8;

/// The type that holds a dtype's values inside a kernel: i32, u32, i64, u64, f32, f64, c64 or c128.
/// A boolean is a u32 that is 0 or 1.
constexpr DType register_type(DType dtype) {
  if (is_floating(dtype) || item_size(dtype) >= 4) return compute_dtype(dtype);
  return is_signed_integer(dtype) ? DType::i32 : DType::u32;
}

/// Blocks on the CPU are padded to a multiple of this many elements.
constexpr Index block_padding = 16;

/// Computes `count` results on the CPU from as many of each argument, all in register types; a
/// table's pointer is to the whole table. It may go on into the padding, whose values are
/// arbitrary. Pointers are aligned only to an element, and `result` may equal an argument.
using BlockFunction = void (*)(void* result, const void* const* arguments, Index count);

/// An element-wise operation. It must have static storage duration.
struct Operation {
  /// A kernel calls `wl_NAME_TYPE(arguments...)`, where TYPE is the register type of the dtype that
  /// the operation works in: `wl_exp_f32`. A table arrives as `WL_GLOBAL const T*`.
  std::string_view name;
  /// The block function for a register type.
  BlockFunction (*on_cpu)(DType type) = nullptr;
  /// The embedded file that defines the device functions, unless they are built in. It is included
  /// once, after `#define WL_USES_NAME_TYPE 1` for each function that the kernel calls.
  std::string_view header;
  /// The code is long, so a kernel should hold one copy of it and not one for each lane.
  bool heavy = false;
  /// Its results fit the result's dtype as they are, with no rounding or wrapping.
  bool exact = false;
  /// What replaces it in f32 under fast math.
  const Operation* fast = nullptr;
  /// It takes a few instructions, which the compiler can vectorise.
  bool cheap = false;
  /// Neighbouring positions have work in common, which a compiler finds if it knows their low bits.
  bool shares_work = false;
};

/// One argument of an operation.
struct Argument {
  enum class Kind : std::uint8_t {
    value,     ///< an array, broadcast, or a number
    table,     ///< an evaluated row-major array of this dtype, passed whole
    position,  ///< the element's row-major index in the result, plus `operand`, a number
  };

  Operand operand;
  DType dtype;  ///< what it is converted to
  Kind kind = Kind::value;
};

/// A pending array of `operation`, working in `dtype`, over arguments that broadcast to `shape`.
/// The function returns the register type of `result`. The caller has checked shapes and devices.
Array make_operation(const Operation& operation, DType dtype, std::span<Argument> arguments,
                     const Shape& shape, DType result, const Device& device);

/// What operands have in common.
struct Common {
  Shape shape;
  DType dtype;  ///< by the promotion rules, in which a number has a kind but no width
  Device device;
};

/// Throws, with a message that starts with `name`, if none is an array, if they do not broadcast or
/// if they are on different devices.
Common common_of(std::string_view name, std::span<const Operand> operands);

/// `dtype` if it is floating; else the floating dtype that its values are converted to.
DType floating_dtype(DType dtype, const Device& device);

}  // namespace warploom::array
