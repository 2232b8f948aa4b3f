#pragma once

#include <optional>
#include <string_view>

#include "core/fail.hpp"
#include "warploom/array.hpp"

namespace warploom::by_name {

/// x in the floating dtype that the user chose for a mean or a variance, if any.
inline Array in_floating_dtype(std::string_view name, Array x, std::optional<DType> dtype) {
  if (!dtype) return x;
  if (!dtype_info(*dtype).is_floating())
    fail<DTypeError>("{}: the dtype must be floating, not {}", name, to_string(*dtype));
  return astype(std::move(x), *dtype);
}

}  // namespace warploom::by_name
