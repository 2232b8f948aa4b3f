#pragma once

#include <complex>
#include <string_view>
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

/// The values of a parameter that decides which kernels run. A recorded step takes only data from
/// the host, which its replays cannot change. T is bool, double or std::complex<double>.
template <class T>
std::vector<T> settings(std::string_view name, std::string_view parameter, const Array& values);

/// A vector of numbers from the host, which the queue keeps for later calls.
array::View constants(runtime::Queue& queue, const std::vector<double>& values, DType dtype);
array::View constants(runtime::Queue& queue, const std::vector<std::complex<double>>& values,
                      DType dtype);

}  // namespace warploom::filter
