#pragma once

#include "linalg/methods.hpp"

namespace warploom::linalg {

/// The exponential of matrices that are too large for the chip. A member that is not finite gets
/// that status, and no particular values.
Outcome exponential_by_products(const Array& a);

}  // namespace warploom::linalg
