#include <algorithm>
#include <array>
#include <string>

#include "functions/table.hpp"
#include "warploom/ndimage.hpp"
#include "warploom/signal.hpp"

namespace warploom::by_name {
namespace {

using MaybeOutput = std::optional<DType>;
using ModeNames = std::variant<std::string, std::vector<std::string>>;
using Origins = std::vector<std::int64_t>;
using Radii = std::variant<std::optional<std::int64_t>, std::vector<std::optional<std::int64_t>>>;

ndimage::Mode boundary_named(const std::string& name) {
  static constexpr std::array names = {"reflect", "constant",      "nearest",  "mirror",
                                       "wrap",    "grid-constant", "grid-wrap"};
  const auto* const found = std::ranges::find(names, name == "grid-mirror" ? "reflect" : name);
  if (found == names.end()) {
    fail(
        "ndimage: there is no mode '{}'; use reflect, constant, nearest, mirror, wrap, "
        "grid-mirror, grid-constant or grid-wrap",
        name);
  }
  return static_cast<ndimage::Mode>(found - names.begin());
}

ndimage::PerAxis<ndimage::Mode> boundaries_named(const ModeNames& names) {
  if (const auto* one = std::get_if<std::string>(&names)) return boundary_named(*one);
  std::vector<ndimage::Mode> modes;
  for (const std::string& name : std::get<1>(names)) modes.push_back(boundary_named(name));
  return modes;
}

template <auto Filter>
Array by_weights(Array x, const Array& weights, MaybeOutput output, const ModeNames& mode,
                 Scalar cval, const Origins& origin, const Axes& axes) {
  return Filter(std::move(x), weights, {output, boundaries_named(mode), cval, origin, axes});
}

template <auto Filter>
Array by_line(Array x, const Array& weights, int axis, MaybeOutput output, const std::string& mode,
              Scalar cval, std::int64_t origin) {
  return Filter(std::move(x), weights, {axis, output, boundary_named(mode), cval, origin});
}

using OfBox = Array (*)(Array, const ndimage::PerAxis<std::int64_t>&,
                        const ndimage::FilterOptions&);
using OfFootprint = Array (*)(Array, const Array&, const ndimage::FilterOptions&);

template <OfBox Box, OfFootprint Footprint>
Array by_order(Array x, const std::optional<Shape>& size, const std::optional<Array>& footprint,
               MaybeOutput output, const ModeNames& mode, Scalar cval, const Origins& origin,
               const Axes& axes) {
  if (!size && !footprint) fail("ndimage: a filter needs its 'size' or its 'footprint'");
  const ndimage::FilterOptions options{output, boundaries_named(mode), cval, origin, axes};
  return footprint ? Footprint(std::move(x), *footprint, options)
                   : Box(std::move(x), *size, options);
}

Array gaussian_row(Array x, const std::vector<double>& sigma, const std::vector<int>& order,
                   MaybeOutput output, const ModeNames& mode, Scalar cval, double truncate,
                   const Radii& radius, const Axes& axes) {
  const auto radii = radius.index() == 0 ? std::vector{std::get<0>(radius)} : std::get<1>(radius);
  return ndimage::gaussian_filter(
      std::move(x), sigma, {order, output, boundaries_named(mode), cval, truncate, radii, axes});
}

void add_window_rows(FunctionTable& table) {
  constexpr std::string_view boundary = "output=None, mode='reflect', cval=0.0";
  const auto weighted = [&](std::string_view name) {
    return fmt::format("ndimage.{}(input, weights, {}, origin=0, *, axes=None)", name, boundary);
  };
  const auto line = [&](std::string_view name) {
    return fmt::format("ndimage.{}1d(input, weights, axis=-1, {}, origin=0)", name, boundary);
  };
  const auto ordered = [&](std::string_view name) {
    return fmt::format(
        "ndimage.{}_filter(input, size=None, footprint=None, {}, origin=0, *, axes=None)", name,
        boundary);
  };
  table.add(weighted("correlate"), by_weights<ndimage::correlate>,
            "The sum of each window times the conjugated weights.");
  table.add(weighted("convolve"), by_weights<ndimage::convolve>,
            "The sum of each window times the reversed weights.");
  table.add(line("correlate"), by_line<ndimage::correlate1d>, "`correlate` along one axis.");
  table.add(line("convolve"), by_line<ndimage::convolve1d>, "`convolve` along one axis.");
  table.add(ordered("minimum"), by_order<ndimage::minimum_filter, ndimage::minimum_filter>,
            "The least element of each box, or under the footprint.");
  table.add(ordered("maximum"), by_order<ndimage::maximum_filter, ndimage::maximum_filter>,
            "The greatest element of each box, or under the footprint.");
  table.add(ordered("median"), by_order<ndimage::median_filter, ndimage::median_filter>,
            "The middle element of each box, or under the footprint; the upper of two.");
  table.add(fmt::format("ndimage.gaussian_filter(input, sigma, order=0, {}, truncate=4.0, *, "
                        "radius=None, axes=None)",
                        boundary),
            gaussian_row, "The convolution with a Gaussian, or with a derivative of one.");
  table.add(
      fmt::format("ndimage.uniform_filter(input, size=3, {}, origin=0, *, axes=None)", boundary),
      [](Array x, const Shape& size, MaybeOutput output, const ModeNames& mode, Scalar cval,
         const Origins& origin, const Axes& axes) {
        return ndimage::uniform_filter(std::move(x), size,
                                       {output, boundaries_named(mode), cval, origin, axes});
      },
      "The mean of each box.");
  table.add(
      fmt::format("ndimage.sobel(input, axis=-1, {})", boundary),
      [](Array x, int axis, MaybeOutput output, const ModeNames& mode, Scalar cval) {
        return ndimage::sobel(std::move(x), {axis, output, boundaries_named(mode), cval});
      },
      "The central difference along an axis, smoothed along the others.");
  table.add(
      "ndimage.label(input, structure=None, output=None) -> LabelResult(label, num_features)",
      [](Array x, const std::optional<Array>& structure, MaybeOutput output) {
        const auto found = ndimage::label(std::move(x), {structure, output.value_or(DType::i32)});
        return std::vector{found.labels, found.num_features};
      },
      "Numbers the connected regions of the elements that are not zero, from 1.");
}

void add_spline_rows(FunctionTable& table) {
  constexpr std::string_view spline =
      "output=None, order=3, mode='constant', cval=0.0, prefilter=True";
  table.add(
      fmt::format("ndimage.map_coordinates(input, coordinates, {})", spline),
      [](Array x, const Array& coordinates, MaybeOutput output, int order, const std::string& mode,
         Scalar cval, bool prefilter) {
        return ndimage::map_coordinates(std::move(x), coordinates,
                                        {output, order, boundary_named(mode), cval, prefilter});
      },
      "The spline through the input, at points whose coordinates lie along the first axis.");
  table.add(
      fmt::format("ndimage.affine_transform(input, matrix, offset=0.0, output_shape=None, {})",
                  spline),
      [](Array x, const Array& matrix, const std::vector<double>& offset,
         const std::optional<Shape>& shape, MaybeOutput output, int order, const std::string& mode,
         Scalar cval, bool prefilter) {
        return ndimage::affine_transform(
            std::move(x), matrix,
            {offset, shape, {output, order, boundary_named(mode), cval, prefilter}});
      },
      "Element p is the spline through the input at `matrix @ p + offset`.");
  table.add(
      fmt::format("ndimage.zoom(input, zoom, {}, *, grid_mode=False)", spline),
      [](Array x, const std::vector<double>& factor, MaybeOutput output, int order,
         const std::string& mode, Scalar cval, bool prefilter, bool grid_mode) {
        return ndimage::zoom(std::move(x), factor,
                             {grid_mode, {output, order, boundary_named(mode), cval, prefilter}});
      },
      "The input with each extent multiplied by its factor.");
  table.add(
      fmt::format("ndimage.rotate(input, angle, axes=(1, 0), reshape=True, {})", spline),
      [](Array x, double angle, const Axes& axes, bool reshape, MaybeOutput output, int order,
         const std::string& mode, Scalar cval, bool prefilter) {
        return ndimage::rotate(
            std::move(x), angle,
            {axes, reshape, {output, order, boundary_named(mode), cval, prefilter}});
      },
      "The input turned about its centre by an angle in degrees.");
}

template <auto Convolve>
// NOLINTNEXTLINE(performance-unnecessary-value-param): `convolve` moves from y
Array convolution_row(Array x, Array y, const std::string& mode, const std::string& method) {
  using signal::Method, signal::Mode;
  return Convolve(std::move(x), std::move(y),
                  {mode == "full"   ? Mode::full
                   : mode == "same" ? Mode::same
                                    : Mode::valid,
                   method == "auto"  ? Method::automatic
                   : method == "fft" ? Method::fft
                                     : Method::direct});
}

std::vector<Array> with_state(signal::Filtered filtered) {
  return {std::move(filtered.y), std::move(filtered.zf)};
}

std::array<std::int64_t, 2> pair_of(std::string_view parameter, const Shape& values) {
  if (values.empty() || values.size() > 2) {
    fail("conv2d: '{}' has {} values; give one, or one for the height and one for the width",
         parameter, values.size());
  }
  return {values.front(), values.back()};
}

void add_signal_rows(FunctionTable& table) {
  constexpr std::string_view choices =
      "in1, in2, mode: 'full'|'same'|'valid' = 'full', method: 'auto'|'direct'|'fft' = 'auto'";
  table.add(fmt::format("signal.convolve({})", choices), convolution_row<signal::convolve>,
            "The convolution of two arrays of the same rank.");
  table.add(fmt::format("signal.correlate({})", choices), convolution_row<signal::correlate>,
            "The convolution with the second array reversed and conjugated.");
  table.add(
      "signal.lfilter(b, a, x, axis=-1, zi=None) -> array_or_tuple",
      [](const Array& b, const Array& a, Array x, int axis, const std::optional<Array>& zi) {
        return zi ? with_state(signal::lfilter(b, a, std::move(x), *zi, {axis}))
                  : std::vector{signal::lfilter(b, a, std::move(x), {axis})};
      },
      "x through the filter b / a along an axis; from a state zi, that and the final state.");
  table.add(
      "signal.sosfilt(sos, x, axis=-1, zi=None) -> array_or_tuple",
      [](const Array& sos, Array x, int axis, const std::optional<Array>& zi) {
        return zi ? with_state(signal::sosfilt(sos, std::move(x), *zi, {axis}))
                  : std::vector{signal::sosfilt(sos, std::move(x), {axis})};
      },
      "x through second-order sections along an axis; from a state zi, that and the final state.");
  table.add(
      "conv2d(x, w, /, stride=1, padding=0, dilation=1)",
      [](Array x, const Array& w, const Shape& stride, const Shape& padding,
         const Shape& dilation) {
        return conv2d(std::move(x), w,
                      {pair_of("stride", stride), pair_of("padding", padding),
                       pair_of("dilation", dilation)});
      },
      "Images (N, C, H, W) under filters (K, C, R, S), which are not flipped.");
}

}  // namespace

void add_filters(FunctionTable& table) {
  add_window_rows(table);
  add_spline_rows(table);
  add_signal_rows(table);
}

}  // namespace warploom::by_name
