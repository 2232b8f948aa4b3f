#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "warploom/operand.hpp"

namespace warploom {

/// Python's start:stop:step. Negative positions count from the end; those outside are clamped.
struct Slice {
  std::optional<std::int64_t> start = {};
  std::optional<std::int64_t> stop = {};
  std::int64_t step = 1;
};

/// Stands for every axis that no other subscript names.
inline constexpr struct Ellipsis {
} ellipsis;

/// Inserts an axis of extent 1.
inline constexpr struct NewAxis {
} newaxis;

/// A position, which removes its axis; a Slice; `ellipsis`; or `newaxis`.
class Subscript {
 public:
  using Value = std::variant<std::int64_t, Slice, Ellipsis, NewAxis>;

  template <std::integral T>
  Subscript(T position) : value_(static_cast<std::int64_t>(position)) {}
  Subscript(Slice range) : value_(range) {}
  Subscript(Ellipsis rest) : value_(rest) {}
  Subscript(NewAxis axis) : value_(axis) {}

  const Value& value() const noexcept { return value_; }

 private:
  Value value_;
};

/// A view, as by NumPy's basic indexing. Throws IndexError for a position outside its axis.
WARPLOOM_API Array slice(const Array& x, const std::vector<Subscript>& subscripts);

/// Writes `value`, broadcast and converted as by `astype`, to the elements of `target`, as if
/// `value` were computed first. Throws ValueError if two elements of `target` share memory.
WARPLOOM_API void assign(const Array& target, Operand value);

struct AssignOptions {
  /// The caller still holds `value`, but is about to drop it, as an interpreter does a temporary.
  /// A product is then stored straight into the target; if `value` is read after all, it is
  /// computed again.
  bool is_last_use = false;
};

WARPLOOM_API void assign(const Array& target, Operand value, const AssignOptions& options);

}  // namespace warploom
