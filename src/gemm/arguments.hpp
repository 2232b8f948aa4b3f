#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "warploom/array.hpp"

// What the public products check and decide before any of them looks at memory.

namespace warploom::product {

/// The shape of a product, once its operands' devices and shapes are checked.
Shape product_shape(std::string_view operation, const Array& a, const Array& b);

/// The dtypes that a product passes through.
struct ProductTypes {
  DType a, b;    ///< the operands as a kernel reads them: alike, or two 8-bit dtypes of one kind
  DType result;  ///< what the kernel gives: `a`, or a dtype as wide as its sums
  DType output;  ///< what the caller gets, by `astype` if it is not `result`

  friend bool operator==(const ProductTypes&, const ProductTypes&) = default;
};

/// For operands whose shapes are checked, and the dtype that the caller asked for, if any.
ProductTypes product_types(std::string_view operation, const Array& a, const Array& b,
                           std::optional<DType> wanted);

/// Whether two arrays are the same elements in the same places. If an operand and the other's
/// transpose are, one copy should serve both, so that the product is seen to be symmetric.
bool are_same_view(const Array& x, const Array& y);

/// `x` itself if it has the dtype.
Array converted(Array x, DType dtype);

/// The operands in the dtypes `types.a` and `types.b`. If one was the other's transpose, it still
/// is.
std::pair<Array, Array> converted_operands(const Array& a, const Array& b,
                                           const ProductTypes& types);

}  // namespace warploom::product
