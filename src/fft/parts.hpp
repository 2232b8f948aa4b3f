#pragma once

#include "warploom/array.hpp"

namespace warploom::fft {

/// x + iy in a complex dtype, for real arrays of one shape. Unlike that sum, it keeps an infinity
/// or a NaN in its own part.
Array from_parts(Array x, Array y, DType dtype);

}  // namespace warploom::fft
