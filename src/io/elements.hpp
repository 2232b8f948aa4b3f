#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/integer.hpp"
#include "warploom/array.hpp"
#include "warploom/scalar.hpp"

namespace warploom::io {

/// Whether `dtype` holds `value` with no loss but a floating type's rounding.
bool can_hold(DType dtype, const Scalar& value);

/// Values gathered from text: in a given dtype, or else in f64 until a complex one makes it c128.
class Elements {
 public:
  explicit Elements(std::optional<DType> dtype)
      : dtype_(dtype.value_or(DType::f64)), fixed_(dtype.has_value()) {}

  DType dtype() const { return dtype_; }
  Index size() const { return static_cast<Index>(bytes_.size() / item_size(dtype_)); }
  /// False, with nothing added, if the dtype cannot hold the value.
  bool append(const Scalar& value);
  Array to_array(const Shape& shape, const Device& device) const;

 private:
  DType dtype_;
  bool fixed_;
  std::vector<std::byte> bytes_;
};

/// What is wrong, if a dense matrix would not fit in the machine's memory.
std::optional<std::string> why_too_large(Index rows, Index columns, DType dtype);

/// Throws DTypeError, with the file and the remedy, if the device cannot hold `dtype`.
void require_loadable(const std::string& path, const Device& device, DType dtype);

}  // namespace warploom::io
