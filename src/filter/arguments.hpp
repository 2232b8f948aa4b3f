#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/fail.hpp"
#include "core/function_ref.hpp"
#include "filter/window.hpp"

// The checks and conversions that the functions of ndimage share. Each `name` is the function's.

namespace warploom::filter {

/// One value for each of `count` axes.
template <class T>
std::vector<T> for_each_axis(std::string_view name, std::string_view parameter,
                             const ndimage::PerAxis<T>& given, std::size_t count) {
  const std::vector<T>& values = given.values();
  if (values.size() == 1) return std::vector<T>(count, values[0]);
  if (values.size() != count) {
    fail("{}: '{}' has {} values for {} axes; give one, or one for each", name, parameter,
         values.size(), count);
  }
  return values;
}

/// The result's dtype, which the device must have.
DType output_dtype(std::string_view name, const Array& x, std::optional<DType> output);

/// The floating dtype that takes x to `output` with SciPy's result, to rounding if that is
/// floating.
DType working_dtype(const Array& x, DType output);

/// The complex dtype of a result: `output`, or by default x's dtype, widened if it is real.
DType complex_output_dtype(std::string_view name, const Array& x, std::optional<DType> output);

/// Throws DTypeError for a complex number, where the input is real.
double real_cval(std::string_view name, const Scalar& cval);

/// A linear function of a real array, with its `cval` and the dtype of its result.
using RealFilter = FunctionRef<Array(Array x, double cval, DType output)>;

/// That function of x, or of each of its parts if it is complex.
Array on_parts(std::string_view name, Array x, const Scalar& cval, std::optional<DType> output,
               RealFilter filter);

/// A window along one axis, by SciPy's `origin`.
WindowAxis centred(std::string_view name, Index size, Index origin, Mode mode);

/// A window of this shape along the options' axes, taken in ascending order as SciPy does. A
/// reversed one has its origin mirrored.
std::vector<WindowAxis> placed(std::string_view name, const Array& x, const Shape& shape,
                               const ndimage::FilterOptions& options, bool is_reversed = false);

/// A box as one line for each of the options' axes along which it is longer than 1.
std::vector<LineWindow> lines_of_box(std::string_view name, const Array& x,
                                     const ndimage::PerAxis<Index>& size,
                                     const ndimage::FilterOptions& options);

}  // namespace warploom::filter
