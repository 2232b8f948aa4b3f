// The filters of ndimage that are weighted sums.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "array/axes.hpp"
#include "core/dtypes.hpp"
#include "fft/parts.hpp"
#include "filter/arguments.hpp"
#include "filter/arrays.hpp"
#include "runtime/queue.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/manipulation.hpp"

namespace warploom::filter {
namespace {

/// An integer result depends on the last bit of its sum, so that is added as `exactly` says.
Window summing(const Array& x, double cval, DType output, Combine exactly) {
  Window window{.dtype = working_dtype(x, output), .outside = cval};
  if (!is_floating(output)) window.integers = output;
  if (!is_floating(output) || exactly == Combine::mean) window.combine = exactly;
  return window;
}

/// Whether every sum of narrow integers is a whole number below 2^24. A mean is then too far from
/// the next integer to be rounded to it, given a division that OpenCL does not promise in f32.
bool is_exact_in_f32(const Array& x, double cval, DType output, Combine combine,
                     const std::vector<LineWindow>& lines) {
  if (is_floating(x.dtype()) || is_floating(output) || cval != std::trunc(cval)) return false;
  if (combine == Combine::mean && x.device().info().backend == Backend::opencl) return false;
  const auto bits = static_cast<int>(8 * std::max(item_size(x.dtype()), item_size(output)));
  const double largest = std::max(std::ldexp(1, bits), std::abs(cval));
  return std::ranges::all_of(lines, [&](const LineWindow& line) {
    double gain = line.weights.empty() ? static_cast<double>(line.span.size) : 0;
    for (const double weight : line.weights) {
      if (weight != std::trunc(weight)) return false;
      gain += std::abs(weight);
    }
    return std::max(gain, 1.0) * largest < 0x1p24;
  });
}

Array by_lines(std::string_view name, Array x, const Scalar& cval, std::optional<DType> output,
               Combine exactly, const std::vector<LineWindow>& lines) {
  return on_parts(name, std::move(x), cval, output, [&](Array part, double outside, DType dtype) {
    if (lines.empty()) return copy(wrapped_to(std::move(part), dtype));
    Window common = summing(part, outside, dtype, exactly);
    if (is_exact_in_f32(part, outside, dtype, exactly, lines)) common.dtype = DType::f32;
    return wrapped_to(slide_lines(name, std::move(part), common, lines), dtype);
  });
}

struct Weighing {
  std::string_view name;
  bool is_convolution, is_line;
};

Array weighted(const Weighing& how, Array x, const Array& weights,
               const ndimage::FilterOptions& options) {
  runtime::require_same_device(how.name, x.device(), weights.device());
  const std::vector<WindowAxis> axes =
      placed(how.name, x, weights.shape(), options, how.is_convolution);
  const auto by_real = [&](Array image, const Array& taps, std::optional<DType> output) {
    const auto filter = [&](Array part, double cval, DType dtype) {
      Window window =
          summing(part, cval, dtype, how.is_line ? Combine::paired_sum : Combine::ordered_sum);
      window.axes = axes;
      window.skips_zeros = !how.is_line;
      return wrapped_to(
          slide(how.name, std::move(part), window, how.is_convolution ? flip(taps) : taps), dtype);
    };
    return on_parts(how.name, std::move(image), options.cval, output, filter);
  };
  if (!is_complex(weights.dtype())) return by_real(std::move(x), weights, options.output);

  const DType dtype = complex_output_dtype(how.name, x, options.output);
  Array first = by_real(x, real(weights), real_dtype(dtype));
  Array second = by_real(x, how.is_convolution ? imag(weights) : -imag(weights), real_dtype(dtype));
  if (!is_complex(x.dtype())) return fft::from_parts(std::move(first), std::move(second), dtype);
  return fft::from_parts(real(first) - imag(second), imag(first) + real(second), dtype);
}

ndimage::FilterOptions along_one_axis(const ndimage::LineOptions& options) {
  return {options.output, options.mode, options.cval, options.origin, options.axis};
}

/// In NumPy's order, so that a Gaussian's weights have the bits of SciPy's: by halves, down to runs
/// of 128 that are dealt to eight partial sums.
double pairwise_total(std::span<const double> values) {
  if (values.size() > 128) {
    const std::size_t half = values.size() / 16 * 8;
    return pairwise_total(values.first(half)) + pairwise_total(values.subspan(half));
  }
  const std::size_t dealt = values.size() / 8 * 8;
  double sums[8] = {};
  for (std::size_t i = 0; i < dealt; ++i) sums[i % 8] += values[i];
  const double total =
      ((sums[0] + sums[1]) + (sums[2] + sums[3])) + ((sums[4] + sums[5]) + (sums[6] + sums[7]));
  return std::accumulate(values.begin() + static_cast<Index>(dealt), values.end(), total);
}

/// The weights whose correlation is the convolution with a derivative of a Gaussian g.
std::vector<double> gaussian_weights(double sigma, int order, Index radius) {
  const double variance = sigma * sigma;
  // That derivative is a polynomial q times g, and the next is (q' - x q / variance) g.
  std::vector<double> q{1};
  for (int turn = 0; turn < order; ++turn) {
    std::vector<double> next(q.size() + 1);
    for (std::size_t k = 0; k < q.size(); ++k) {
      if (k > 0) next[k - 1] += static_cast<double>(k) * q[k];
      next[k + 1] += q[k] * (1 / -variance);
    }
    q = std::move(next);
  }
  std::vector<double> weights;
  for (Index x = radius; x >= -radius; --x) {
    weights.push_back(std::exp(-0.5 / variance * static_cast<double>(x * x)));
  }
  const double total = pairwise_total(weights);
  for (Index i = 0; i <= 2 * radius; ++i) {
    double factor = 0, power = 1;
    for (const double coefficient : q) {
      factor += power * coefficient;
      power *= static_cast<double>(radius - i);
    }
    weights[i] = factor * (weights[i] / total);
  }
  return weights;
}

}  // namespace
}  // namespace warploom::filter

namespace warploom::ndimage {

using filter::Combine;
using filter::for_each_axis;

Array correlate(Array x, const Array& weights, const FilterOptions& options) {
  return filter::weighted({"correlate", false, false}, std::move(x), weights, options);
}

Array convolve(Array x, const Array& weights, const FilterOptions& options) {
  return filter::weighted({"convolve", true, false}, std::move(x), weights, options);
}

Array correlate1d(Array x, const Array& weights, const LineOptions& options) {
  return filter::weighted({"correlate1d", false, true}, std::move(x), weights,
                          filter::along_one_axis(options));
}

Array convolve1d(Array x, const Array& weights, const LineOptions& options) {
  return filter::weighted({"convolve1d", true, true}, std::move(x), weights,
                          filter::along_one_axis(options));
}

Array gaussian_filter(Array x, const PerAxis<double>& sigma, const GaussianOptions& options) {
  constexpr std::string_view name = "gaussian_filter";
  constexpr double largest_radius = 1 << 26;
  constexpr int highest_order = 64;
  const std::vector<int> axes = array::normalize_axes(name, options.axes, x.ndim());
  const auto sigmas = for_each_axis(name, "sigma", sigma, axes.size());
  const auto orders = for_each_axis(name, "order", options.order, axes.size());
  const auto modes = for_each_axis(name, "mode", options.mode, axes.size());
  const auto radii = for_each_axis(name, "radius", options.radius, axes.size());
  std::vector<filter::LineWindow> lines;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    if (!std::isfinite(sigmas[i])) fail("{}: sigma is {}; it must be finite", name, sigmas[i]);
    if (sigmas[i] <= 1e-15) continue;
    if (orders[i] < 0 || orders[i] > highest_order) {
      fail("{}: the order is {}; it must be from 0 to {}", name, orders[i], highest_order);
    }
    const double reach =
        radii[i] ? static_cast<double>(*radii[i]) : std::trunc(options.truncate * sigmas[i] + 0.5);
    if (!(reach >= 0 && reach <= largest_radius)) {
      fail("{}: the radius is {}; it must be from 0 to {}", name, reach, largest_radius);
    }
    const auto radius = static_cast<Index>(reach);
    lines.push_back({axes[i],
                     {2 * radius + 1, radius, modes[i]},
                     filter::gaussian_weights(sigmas[i], orders[i], radius)});
  }
  return filter::by_lines(name, std::move(x), options.cval, options.output, Combine::paired_sum,
                          lines);
}

Array uniform_filter(Array x, const PerAxis<std::int64_t>& size, const FilterOptions& options) {
  constexpr std::string_view name = "uniform_filter";
  const std::vector<filter::LineWindow> lines = filter::lines_of_box(name, x, size, options);
  return filter::by_lines(name, std::move(x), options.cval, options.output, Combine::mean, lines);
}

Array sobel(Array x, const SobelOptions& options) {
  const int along = normalize_axis("sobel", options.axis, x.ndim());
  const auto modes = for_each_axis("sobel", "mode", options.mode, x.ndim());
  std::vector<filter::LineWindow> lines{{along, {3, 1, modes[along]}, {-1, 0, 1}}};
  for (int axis = 0; axis < x.ndim(); ++axis) {
    if (axis != along) lines.push_back({axis, {3, 1, modes[axis]}, {1, 2, 1}});
  }
  // The last two axes are one pass if they are neighbours here. Their order shows only in an
  // integer's truncation, and in what becomes of a constant beyond the ends.
  if (x.ndim() > 2 && is_floating(options.output.value_or(x.dtype())) &&
      options.cval.complex() == 0.0)
    std::ranges::sort(lines, {}, &filter::LineWindow::axis);
  return filter::by_lines("sobel", std::move(x), options.cval, options.output, Combine::paired_sum,
                          lines);
}

}  // namespace warploom::ndimage
