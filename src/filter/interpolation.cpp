// ndimage's interpolation: a spline's coefficients, and the maps by which it is sampled.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "array/axes.hpp"
#include "array/producer.hpp"
#include "core/dtypes.hpp"
#include "filter/arguments.hpp"
#include "filter/arrays.hpp"
#include "filter/cpu/resample.hpp"
#include "filter/gpu/resample.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/manipulation.hpp"

namespace warploom::filter {
namespace {

/// Where the results lie in x.
struct Placement {
  Shape shape;
  AffineMap map;
  unsigned interpolated = ~0U;
  std::optional<Array> coordinates;

  Placement(std::string_view name, const Array& x, Shape results) : shape(std::move(results)) {
    const std::size_t rank = x.shape().size();
    if (std::min(rank, shape.size()) < 1 || std::max(rank, shape.size()) > most_spline_axes) {
      fail("{}: the input has shape {} and the result {}, but each must have 1 to {} axes", name,
           format_shape(x.shape()), format_shape(shape), most_spline_axes);
    }
    map = {std::vector<double>(rank), std::vector<double>(rank * shape.size()),
           std::vector<double>(shape.size())};
  }

  double& entry(int row, int column) { return map.matrix[row * shape.size() + column]; }
};

class SplineProducer final : public array::Producer {
 public:
  SplineProducer(std::string_view name, const Spline& spline, AffineMap map, bool is_on_cpu)
      : name_(name), spline_(spline), map_(std::move(map)), is_on_cpu_(is_on_cpu) {}

  std::string_view name() const override { return name_; }

  // A larger map would leave a hook too little of a kernel's parameters.
  array::HookExtents epilogue_extents(std::span<const array::View> /*inputs*/,
                                      std::size_t /*output*/,
                                      const array::View& view) const override {
    if (is_on_cpu_ || map_.matrix.size() > 9) return {};
    const ResultMatrix results(view.shape);
    return {1, results.rows, results.columns};
  }

  bool takes_destination(std::size_t /*output*/, const array::View& view) const override {
    return array::is_row_major(view);
  }

  void run(runtime::Queue& queue, const array::Production& production) const override {
    const Resampling resampling{spline_,
                                map_,
                                production.inputs[0],
                                production.outputs[0],
                                production.inputs.size() > 1 ? &production.inputs[1] : nullptr,
                                production.epilogue};
    if (!is_on_cpu_) return gpu::resample(queue, resampling);
    cpu::resample(resampling);
    queue.count_launch();
  }

 private:
  std::string_view name_;
  Spline spline_;
  AffineMap map_;
  bool is_on_cpu_;
};

/// The coefficients of the spline through x. The recursive filter that gives them has one pole z,
/// and the response (1 - z) / (1 + z) z^|k| (Unser, 1999), which is soon below rounding. So it is
/// applied as a window, which needs no starting values at the ends.
Array spline_coefficients(std::string_view name, Array x, Spline& spline) {
  const double z = spline.order == 2 ? std::sqrt(8.0) - 3 : std::numbers::sqrt3 - 2;
  const int digits = dtype_info(spline.dtype).fraction_bits + 2;
  const auto radius = static_cast<Index>(std::ceil(digits / -std::log2(-z)));
  std::vector<double> weights(2 * radius + 1, (1 - z) / (1 + z));
  for (Index k = 1; k <= radius; ++k)
    weights[radius - k] = weights[radius + k] = weights[radius + k - 1] * z;

  const Mode mode = spline.mode == Mode::grid_wrap                                 ? Mode::wrap
                    : spline.mode == Mode::reflect || spline.mode == Mode::nearest ? Mode::reflect
                                                                                   : Mode::mirror;
  // The coefficients of these two modes do not repeat, so SciPy gives them a margin.
  if (spline.mode == Mode::nearest || spline.mode == Mode::grid_constant) spline.pad = 12;
  std::vector<LineWindow> lines;
  std::vector<PadWidth> widths(x.ndim());
  for (int axis = 0; axis < x.ndim(); ++axis) {
    if (!spline.interpolates(axis)) continue;
    lines.push_back({axis, {2 * radius + 1, radius, mode}, weights});
    widths[axis] = {spline.pad, spline.pad};
  }
  if (spline.pad > 0) {
    const bool is_constant = spline.mode == Mode::grid_constant;
    const double margin = is_floating(x.dtype()) ? spline.outside : std::trunc(spline.outside);
    x = pad(converted(std::move(x), spline.dtype), widths,
            {is_constant ? PadMode::constant : PadMode::edge, margin});
  }
  return slide_lines(name, std::move(x), {.dtype = spline.dtype, .ratio = z}, lines);
}

Array sampled_part(std::string_view name, Array x, const Placement& placement,
                   const ndimage::SplineOptions& options, double cval, DType output) {
  const Device device = x.device();
  if (checked_bytes(name, placement.shape, DType::f64) == 0)
    return empty(placement.shape, output, device);
  if (x.size() == 0)
    fail("{}: the input has shape {}, and so no samples", name, format_shape(x.shape()));
  Spline spline{options.order, options.mode, cval, working_dtype(x, output),
                placement.interpolated};
  if (options.prefilter && options.order > 1) x = spline_coefficients(name, std::move(x), spline);
  const bool is_on_cpu = runtime::queue_of(device).is_cpu();
  const DType stored =
      !is_on_cpu && is_integer(x.dtype()) ? x.dtype() : working_dtype(x, DType::f32);
  std::vector<Array> inputs;
  inputs.push_back(row_major(std::move(x), stored));
  if (const std::optional<Array>& given = placement.coordinates) {
    inputs.push_back(row_major(*given, working_dtype(*given, DType::f32)));
  }
  const bool is_rounded = is_on_cpu && is_integer(output) && item_size(output) < 4;
  Array result = array::produce(
      std::make_shared<SplineProducer>(name, spline, placement.map, is_on_cpu), std::move(inputs),
      placement.shape, is_rounded ? output : spline.dtype, device);
  if (is_rounded) return result;
  if (!is_integer(output)) return wrapped_to(std::move(result), output);
  Array half = copysign(0.5, result);
  return astype(std::move(result) + std::move(half), output);
}

Array sampled(std::string_view name, Array x, const Placement& placement,
              const ndimage::SplineOptions& options) {
  if (options.order < 0 || options.order > 3) {
    fail("{}: the order {} is not supported; use 0, 1, 2 or 3", name, options.order);
  }
  return on_parts(name, std::move(x), options.cval, options.output,
                  [&](Array part, double cval, DType output) {
                    return sampled_part(name, std::move(part), placement, options, cval, output);
                  });
}

void require_real(std::string_view name, std::string_view parameter, const Array& values) {
  if (is_complex(values.dtype()))
    fail<DTypeError>("{}: '{}' is complex; it must be real", name, parameter);
}

/// An extent from a real number, which is whole already.
Index extent_from(std::string_view name, double extent) {
  if (!(extent >= 0 && extent < 0x1p62))
    fail("{}: the result would have an extent of {}", name, extent);
  return static_cast<Index>(extent);
}

/// Exact at the multiples of 90 degrees.
std::pair<double, double> cosine_and_sine(double degrees) {
  int quadrant = 0;
  const double radians = std::remquo(degrees, 90, &quadrant) * (std::numbers::pi / 180);
  std::pair turned{std::cos(radians), std::sin(radians)};
  for (int turn = 0; turn < (quadrant & 3); ++turn) turned = {-turned.second, turned.first};
  return turned;
}

}  // namespace
}  // namespace warploom::filter

namespace warploom::ndimage {

using filter::Placement;

Array map_coordinates(Array x, const Array& coordinates, const SplineOptions& options) {
  constexpr std::string_view name = "map_coordinates";
  runtime::require_same_device(name, x.device(), coordinates.device());
  filter::require_real(name, "coordinates", coordinates);
  const Shape& given = coordinates.shape();
  if (given.size() < 2 || given[0] != x.ndim()) {
    fail("{}: the coordinates have shape {}, but must have ({}, ...) for an input of shape {}",
         name, format_shape(given), x.ndim(), format_shape(x.shape()));
  }
  const Shape shape(given.begin() + 1, given.end());
  Placement placement(name, x, {element_count(shape)});
  if (shape.size() > 1 && element_count(shape) > 0) {
    placement = Placement(name, x, {element_count(shape) / shape.back(), shape.back()});
  }
  placement.coordinates = coordinates;
  return reshape(sampled(name, std::move(x), placement, options), shape);
}

Array affine_transform(Array x, const Array& matrix, const AffineOptions& options) {
  constexpr std::string_view name = "affine_transform";
  filter::require_real(name, "matrix", matrix);
  Placement placement(name, x, options.output_shape.value_or(x.shape()));
  const int rank = x.ndim(), result_rank = static_cast<int>(placement.shape.size());
  const Shape& shape = matrix.shape();
  const bool is_diagonal = shape == Shape{rank} && result_rank == rank;
  const bool has_offsets =
      result_rank == rank && (shape == Shape{rank, rank + 1} || shape == Shape{rank + 1, rank + 1});
  if (!is_diagonal && !has_offsets && shape != Shape{rank, result_rank}) {
    fail(
        "{}: the matrix has shape {}, but the input has {} axes and the result {}; give it a row "
        "for each of the first and a column for each of the second",
        name, format_shape(shape), rank, result_rank);
  }
  const auto entries = filter::settings<double>(name, "matrix", matrix);
  for (int column = 0; shape[0] > rank && column <= rank; ++column) {
    if (entries[rank * (rank + 1) + column] != (column == rank ? 1 : 0)) {
      fail("{}: the last row of a homogeneous matrix must be zeros and then 1", name);
    }
  }
  placement.map.offsets = filter::for_each_axis(name, "offset", options.offset, rank);
  for (int row = 0; row < rank; ++row) {
    double& offset = placement.map.offsets[row];
    if (has_offsets) offset = entries[row * shape[1] + rank];
    for (int column = 0; !is_diagonal && column < result_rank; ++column) {
      placement.entry(row, column) = entries[row * shape[1] + column];
    }
    if (!is_diagonal) continue;
    placement.entry(row, row) = entries[row];
    // SciPy shifts first, which rounds differently.
    if (std::isfinite(offset / entries[row]))
      placement.map.shifts[row] = std::exchange(offset, 0) / entries[row];
  }
  return sampled(name, std::move(x), placement, options.spline);
}

Array zoom(Array x, const PerAxis<double>& factor, const ZoomOptions& options) {
  const auto factors = filter::for_each_axis("zoom", "zoom", factor, x.ndim());
  Placement placement("zoom", x, x.shape());
  const double gaps = options.grid_mode ? 0 : 1;
  for (int axis = 0; axis < x.ndim(); ++axis) {
    const auto given = static_cast<double>(x.shape()[axis]);
    const double wanted = std::nearbyint(given * factors[axis]);
    placement.shape[axis] = filter::extent_from("zoom", wanted);
    placement.entry(axis, axis) = wanted == gaps ? 1 : (given - gaps) / (wanted - gaps);
    placement.map.shifts[axis] = options.grid_mode ? 0.5 : 0;
    placement.map.offsets[axis] = -placement.map.shifts[axis];
    if (wanted == given && (options.spline.prefilter || options.spline.order < 2)) {
      placement.interpolated &= ~(1U << axis);
    }
  }
  return sampled("zoom", std::move(x), placement, options.spline);
}

Array rotate(Array x, double angle, const RotateOptions& options) {
  std::vector<int> axes = array::normalize_axes("rotate", options.axes, x.ndim());
  if (axes.size() != 2) fail("rotate: 'axes' has {} axes, but a plane has 2", axes.size());
  if (!std::isfinite(angle)) fail("rotate: the angle is {}; it must be finite", angle);
  std::ranges::sort(axes);
  const auto [cosine, sine] = filter::cosine_and_sine(angle);
  const double turn[2][2] = {{cosine, sine}, {-sine, cosine}};
  Placement placement("rotate", x, x.shape());
  for (int axis = 0; axis < x.ndim(); ++axis) placement.entry(axis, axis) = 1;
  placement.interpolated = 1U << axes[0] | 1U << axes[1];
  const auto extent = [&](const Shape& shape, int i) {
    return static_cast<double>(shape[axes[i]]);
  };
  for (int i = 0; options.reshape && i < 2; ++i) {
    placement.shape[axes[i]] = std::llround(std::abs(turn[i][0]) * extent(x.shape(), 0) +
                                            std::abs(turn[i][1]) * extent(x.shape(), 1));
  }
  for (int i = 0; i < 2; ++i) {
    double turned_centre = 0;
    for (int j = 0; j < 2; ++j) {
      placement.entry(axes[i], axes[j]) = turn[i][j];
      turned_centre += turn[i][j] * ((extent(placement.shape, j) - 1) / 2);
    }
    placement.map.offsets[axes[i]] = (extent(x.shape(), i) - 1) / 2 - turned_centre;
  }
  return sampled("rotate", std::move(x), placement, options.spline);
}

}  // namespace warploom::ndimage
