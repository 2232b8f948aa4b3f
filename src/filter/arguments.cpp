#include "filter/arguments.hpp"

#include <algorithm>

#include "array/axes.hpp"
#include "core/dtypes.hpp"
#include "fft/parts.hpp"
#include "runtime/queue.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"

namespace warploom::filter {
namespace {

bool exceeds_f32(DType dtype) {
  return needs_f64(dtype) || (is_integer(dtype) && item_size(dtype) > 2);
}

}  // namespace

DType output_dtype(std::string_view name, const Array& x, std::optional<DType> output) {
  const DType dtype = output.value_or(x.dtype());
  runtime::require_dtype(name, x.device(), dtype);
  return dtype;
}

DType working_dtype(const Array& x, DType output) {
  const bool is_wide = !is_floating(output) || exceeds_f32(output) || exceeds_f32(x.dtype());
  return is_wide ? default_floating_dtype(x.device()) : DType::f32;
}

DType complex_output_dtype(std::string_view name, const Array& x, std::optional<DType> output) {
  const bool is_wide = exceeds_f32(output_dtype(name, x, output));
  return is_wide && x.device().info().has_f64 ? DType::c128 : DType::c64;
}

double real_cval(std::string_view name, const Scalar& cval) {
  if (cval.complex().imag() != 0) {
    fail<DTypeError>("{}: cval is complex, but the input is real; convert it with astype", name);
  }
  return cval.real();
}

Array on_parts(std::string_view name, Array x, const Scalar& cval, std::optional<DType> output,
               RealFilter filter) {
  if (!is_complex(x.dtype())) {
    const DType dtype = output_dtype(name, x, output);
    return filter(std::move(x), real_cval(name, cval), dtype);
  }
  const DType dtype = complex_output_dtype(name, x, output);
  Array real_part = filter(real(x), cval.real(), real_dtype(dtype));
  return fft::from_parts(std::move(real_part),
                         filter(imag(std::move(x)), cval.complex().imag(), real_dtype(dtype)),
                         dtype);
}

WindowAxis centred(std::string_view name, Index size, Index origin, Mode mode) {
  if (size < 1 || size > Index{1} << 40) {
    fail("{}: a window has the size {} along an axis; it must be from 1 to 2^40", name, size);
  }
  if (origin < -(size / 2) || origin > (size - 1) / 2) {
    fail("{}: the origin {} is outside a window of size {}; it must be from {} to {}", name, origin,
         size, -(size / 2), (size - 1) / 2);
  }
  return {size, size / 2 + origin, mode};
}

std::vector<WindowAxis> placed(std::string_view name, const Array& x, const Shape& shape,
                               const ndimage::FilterOptions& options, bool is_reversed) {
  std::vector<int> axes = array::normalize_axes(name, options.axes, x.ndim());
  if (shape.size() != axes.size()) {
    fail("{}: the window has shape {}, but must have an axis for each of the {} that are filtered",
         name, format_shape(shape), axes.size());
  }
  checked_bytes(name, shape, DType::f64);
  if (std::ssize(axes) == x.ndim()) std::ranges::sort(axes);
  const auto origins = for_each_axis(name, "origin", options.origin, axes.size());
  const auto modes = for_each_axis(name, "mode", options.mode, axes.size());
  std::vector<WindowAxis> spans(x.ndim());
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const auto earlier = std::ranges::count_if(axes, [&](int axis) { return axis < axes[i]; });
    WindowAxis& span = spans[axes[i]] = centred(name, shape[earlier], origins[i], modes[i]);
    if (is_reversed) span.before = span.size - 1 - span.before;
  }
  return spans;
}

std::vector<LineWindow> lines_of_box(std::string_view name, const Array& x,
                                     const ndimage::PerAxis<Index>& size,
                                     const ndimage::FilterOptions& options) {
  const std::vector<int> axes = array::normalize_axes(name, options.axes, x.ndim());
  const auto sizes = for_each_axis(name, "size", size, axes.size());
  const auto origins = for_each_axis(name, "origin", options.origin, axes.size());
  const auto modes = for_each_axis(name, "mode", options.mode, axes.size());
  std::vector<LineWindow> lines;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    if (sizes[i] != 1) lines.push_back({axes[i], centred(name, sizes[i], origins[i], modes[i])});
  }
  return lines;
}

}  // namespace warploom::filter
