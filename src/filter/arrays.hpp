#pragma once

#include <complex>
#include <vector>

#include "array/view.hpp"
#include "warploom/array.hpp"

// Conversions of the arrays that go into a filter, and of those that come out.

namespace warploom::filter {

/// x itself if it has that dtype.
Array converted(Array x, DType dtype);

/// x itself if it also lies in row-major order.
Array row_major(Array x, DType dtype);

/// As C converts a float to an integer on the usual processors: it truncates, and then wraps.
Array wrapped_to(Array x, DType dtype);

/// A vector of numbers from the host, which the queue keeps for later calls.
array::View constants(runtime::Queue& queue, const std::vector<double>& values, DType dtype);
array::View constants(runtime::Queue& queue, const std::vector<std::complex<double>>& values,
                      DType dtype);

}  // namespace warploom::filter
