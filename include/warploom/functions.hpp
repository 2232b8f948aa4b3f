#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "warploom/operand.hpp"

// The functions on arrays by name, for interpreters and language bindings. `warploom eval` and the
// Python package are made from these. Names, parameters and defaults are Python's.

namespace warploom {

struct FunctionInfo {
  std::string name;  ///< "add", "where", "gamma_cdf"
  int arity = 0;     ///< the number of operands; a few functions also take one less
};

/// The element-wise functions, with the methods of every distribution, in order of name.
WARPLOOM_API std::vector<FunctionInfo> functions();

/// Applies a function that gives one array: `call("atan2", {y, x})`, `call("sum", {x})`. Throws
/// ValueError for an unknown name, for the wrong number of operands, or if none is an array.
WARPLOOM_API Array call(std::string_view name, std::vector<Operand> operands);

/// Updates x in place by a function of two operands: `call_in_place("add", x, y)` is `x += y`, with
/// the same errors.
WARPLOOM_API void call_in_place(std::string_view name, const Array& x, Operand y);

/// The dtype in which arrays of these dtypes and these numbers combine on a device, as in `add`.
/// Throws ValueError if there is no dtype.
WARPLOOM_API DType common_dtype(const std::vector<DType>& dtypes,
                                const std::vector<Scalar>& numbers, const Device& device);

/// A value of any type that a function's parameter may have. By default it is Python's None.
struct CallArgument {
  using List = std::vector<CallArgument>;

  CallArgument() noexcept {}
  CallArgument(Array array) : value(std::move(array)) {}
  template <std::convertible_to<Scalar> T>
  CallArgument(T number) : value(Scalar(number)) {}
  CallArgument(Operand operand)
      : CallArgument(operand.is_array() ? CallArgument(std::move(operand).array())
                                        : CallArgument(operand.scalar())) {}
  CallArgument(std::string text) : value(std::move(text)) {}
  CallArgument(const char* text) : value(std::string(text)) {}
  CallArgument(DType dtype) : value(dtype) {}
  CallArgument(Device device) : value(std::move(device)) {}
  CallArgument(List items) : value(std::move(items)) {}

  std::variant<std::monostate, Array, Scalar, std::string, DType, Device, List> value;
};

struct CallKeyword {
  std::string name;
  CallArgument argument;
};

/// Applies a function, and returns its results: `call_with("sort", {x}, {{"axis", 0}})`. Any
/// parameter may be given by position or by name; a variadic one takes one list. Throws ValueError
/// for an unknown name, and for an argument that is missing, unknown, repeated or of a wrong type.
WARPLOOM_API std::vector<Array> call_with(std::string_view name,
                                          std::vector<CallArgument> arguments,
                                          std::vector<CallKeyword> keywords = {});

/// One of the types of value that a parameter accepts.
struct ArgumentType {
  enum class Kind : std::uint8_t {
    none,
    array,
    output,  ///< an array that is updated in place
    boolean,
    integer,
    real,    ///< an integer will do
    number,  ///< of any kind
    text,
    dtype,
    device,
    list,
  };

  Kind kind = Kind::none;
  std::vector<std::string> choices;  ///< what a text may be; anything if there are none
  std::vector<ArgumentType> items;   ///< what a list's items may be
};

struct FunctionParameter {
  /// How Python takes it.
  enum class Passing : std::uint8_t { by_position, either_way, variadic, by_name };

  std::string name;
  Passing passing = Passing::either_way;
  std::vector<ArgumentType> types;  ///< it accepts any of them
  std::optional<CallArgument> default_argument;
};

struct FunctionSignature {
  /// What a function returns. A `tuple` and a `list` have any length, and differ only in Python.
  /// An `array_or_tuple` is a tuple unless it has one array.
  enum class Result : std::uint8_t { array, none, tuple, list, named_tuple, array_or_tuple };

  std::string name;         ///< with its namespace, if it has one: "sum", "special.lgamma"
  std::string declaration;  ///< "take(x, indices, /, *, axis=None)"
  std::string documentation;
  std::vector<FunctionParameter> parameters;
  Result result = Result::array;
  std::string result_name;                 ///< of a named tuple
  std::vector<std::string> result_fields;  ///< of a named tuple
  /// Whether it takes operands alone, and broadcasts them. Such a function is also known by its
  /// name without the namespace.
  bool is_elementwise = false;
  bool returns_views = false;  ///< of its first argument, wherever the strides allow
};

/// Every function that `call` and `call_with` know, but for the distributions' methods. The
/// signatures last as long as the process.
WARPLOOM_API std::span<const FunctionSignature> function_signatures();

}  // namespace warploom
