#pragma once

#include "linalg/methods.hpp"

namespace warploom::linalg {

/// The exponential of matrices that are too large for the chip. A member that is not finite gets
/// that status, and no particular values. On a GPU it is quicker if it `may_wait`.
Outcome exponential_by_products(const Array& a, bool may_wait);

}  // namespace warploom::linalg
