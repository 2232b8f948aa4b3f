#pragma once

#include <cstdint>

#include "core/integer.hpp"
#include "runtime/capabilities.hpp"
#include "warploom/array.hpp"

// The choice between the two families.

namespace warploom::linalg::small {

/// `inversion` is an elimination with about as many right-hand sides as rows.
enum class Method : std::uint8_t { elimination, inversion, cholesky, qr, eigh, svd, expm, eig };

/// Whether this family is the one for matrices (count, rows, columns).
bool suits(const runtime::Capabilities& device, Method method, DType dtype, const Shape& shape);
bool suits(Method method, const Array& a);

}  // namespace warploom::linalg::small
