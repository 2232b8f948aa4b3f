// The filters of ndimage that pick one element of each window.

#include <algorithm>
#include <cmath>

#include "array/axes.hpp"
#include "core/dtypes.hpp"
#include "filter/arguments.hpp"
#include "filter/arrays.hpp"
#include "warploom/creation.hpp"

namespace warploom::filter {
namespace {

/// All of a window that does not depend on its shape.
Window picking(std::string_view name, Combine combine, const Array& x,
               const ndimage::FilterOptions& options) {
  DType dtype = x.dtype();
  if (is_complex(dtype)) {
    fail<DTypeError>("{}: {} has no order; take its parts or its magnitude", name,
                     to_string(dtype));
  }
  const DType output = output_dtype(name, x, options.output);
  real_cval(name, options.cval);
  // The nearest that x can hold, so that a value beyond all of its own still is.
  const bool may_wrap = !is_floating(options.cval.dtype()) && item_size(dtype) == 8 &&
                        (options.cval.real() >= 0 || dtype == DType::i64);
  std::uint64_t bits = 0;
  Scalar outside = options.cval;
  if (!is_floating(dtype)) {
    store_scalar(may_wrap ? outside : Scalar(outside.real()), dtype, &bits);
    const Scalar held = load_scalar(&bits, dtype);
    const bool keeps_cval = is_floating(output) && held.real() != outside.real();
    if (keeps_cval) dtype = working_dtype(x, output);
    if (!keeps_cval) outside = held;
  }
  if (is_floating(dtype)) return {combine, compute_dtype(dtype), {}, outside};
  return {.combine = combine,
          .dtype = item_size(dtype) < 4 ? DType::i32 : dtype,
          .outside = outside,
          .integers = dtype};
}

Array extreme_of_box(std::string_view name, Combine combine, Array x,
                     const ndimage::PerAxis<Index>& size, const ndimage::FilterOptions& options) {
  const Window common = picking(name, combine, x, options);
  const DType output = output_dtype(name, x, options.output);
  const std::vector<LineWindow> lines = lines_of_box(name, x, size, options);
  if (lines.empty()) return copy(wrapped_to(std::move(x), output));
  return wrapped_to(slide_lines(name, std::move(x), common, lines), output);
}

/// `footprint` has ones and zeros, or is empty for a whole box.
Array picked(std::string_view name, Combine combine, Array x, const Shape& shape,
             std::vector<double> footprint, const ndimage::FilterOptions& options) {
  Window window = picking(name, combine, x, options);
  const DType output = output_dtype(name, x, options.output);
  window.axes = placed(name, x, shape, options);
  const Index count = footprint.empty() ? element_count(shape) : std::ranges::count(footprint, 1);
  if (count == 0) fail("{}: the footprint is all zeros; it must hold an element", name);
  if (count >= Index{1} << 32) fail("{}: the window has {} elements, past 2^32", name, count);
  if (count < element_count(shape)) {
    window.skips_zeros = true;
    window.weights = std::move(footprint);
  }
  if (combine == Combine::rank) window.rank = count / 2;
  return wrapped_to(slide(name, std::move(x), window), output);
}

Array picked_by_footprint(std::string_view name, Combine combine, Array x, const Array& footprint,
                          const ndimage::FilterOptions& options) {
  const std::vector<bool> kept = settings<bool>(name, "footprint", footprint);
  if (combine != Combine::rank && std::ranges::count(kept, false) == 0) {
    placed(name, x, footprint.shape(), options);
    return extreme_of_box(name, combine, std::move(x), footprint.shape(), options);
  }
  return picked(name, combine, std::move(x), footprint.shape(), {kept.begin(), kept.end()},
                options);
}

}  // namespace
}  // namespace warploom::filter

namespace warploom::ndimage {

using filter::Combine;

Array minimum_filter(Array x, const PerAxis<std::int64_t>& size, const FilterOptions& options) {
  return filter::extreme_of_box("minimum_filter", Combine::minimum, std::move(x), size, options);
}

Array minimum_filter(Array x, const Array& footprint, const FilterOptions& options) {
  return filter::picked_by_footprint("minimum_filter", Combine::minimum, std::move(x), footprint,
                                     options);
}

Array maximum_filter(Array x, const PerAxis<std::int64_t>& size, const FilterOptions& options) {
  return filter::extreme_of_box("maximum_filter", Combine::maximum, std::move(x), size, options);
}

Array maximum_filter(Array x, const Array& footprint, const FilterOptions& options) {
  return filter::picked_by_footprint("maximum_filter", Combine::maximum, std::move(x), footprint,
                                     options);
}

Array median_filter(Array x, const PerAxis<std::int64_t>& size, const FilterOptions& options) {
  constexpr std::string_view name = "median_filter";
  const Shape shape = filter::for_each_axis(
      name, "size", size, array::normalize_axes(name, options.axes, x.ndim()).size());
  return filter::picked(name, Combine::rank, std::move(x), shape, {}, options);
}

Array median_filter(Array x, const Array& footprint, const FilterOptions& options) {
  return filter::picked_by_footprint("median_filter", Combine::rank, std::move(x), footprint,
                                     options);
}

}  // namespace warploom::ndimage
