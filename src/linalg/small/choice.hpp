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

/// Whether matrices (..., rows, columns) are on the CPU, and of an order that it unrolls.
bool is_tiny_on_cpu(const Array& a);

/// Whether members, which are the last `axes` axes, lie side by side in storage. A reduction then
/// has one in each lane by itself. It evaluates x.
bool has_interleaved_members(const Array& x, int axes);

}  // namespace warploom::linalg::small
