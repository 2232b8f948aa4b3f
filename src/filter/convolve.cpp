// signal's convolve and correlate: by a sliding window, by one transform, or by overlap-save.

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

#include "array/axes.hpp"
#include "core/dtypes.hpp"
#include "fft/factoring.hpp"
#include "fft/parts.hpp"
#include "filter/arrays.hpp"
#include "filter/convolution.hpp"
#include "filter/window.hpp"
#include "runtime/capture.hpp"
#include "runtime/cpu/parallel.hpp"
#include "runtime/queue.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/evaluation.hpp"
#include "warploom/fft.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/reductions.hpp"

namespace warploom::filter {
namespace {

using array::slice_along;

Array sum_directly(std::string_view name, Array x, const Array& y, const Kept& kept, DType dtype) {
  Window window{.dtype = is_floating(dtype)     ? compute_dtype(real_dtype(dtype))
                         : item_size(dtype) < 4 ? DType::i32
                                                : dtype};
  for (int axis = 0; axis < y.ndim(); ++axis) {
    const Index size = y.shape()[axis];
    window.axes.push_back({size, size - 1 - kept.starts[axis], Mode::constant, kept.shape[axis]});
  }
  const auto of_real = [&](Array signal, const Array& taps) {
    return slide(name, std::move(signal), window, flip(taps));
  };
  if (!is_complex(dtype)) return converted(of_real(std::move(x), y), dtype);
  if (is_complex(x.dtype()) && runtime::queue_of(x.device()).is_cpu())
    return slide_complex(name, std::move(x), window, flip(y));
  if (!is_complex(y.dtype()))
    return fft::from_parts(of_real(real(x), y), of_real(imag(x), y), dtype);
  if (!is_complex(x.dtype()))
    return fft::from_parts(of_real(x, real(y)), of_real(x, imag(y)), dtype);
  return fft::from_parts(of_real(real(x), real(y)) - of_real(imag(x), imag(y)),
                         of_real(real(x), imag(y)) + of_real(imag(x), real(y)), dtype);
}

/// The cyclic convolution that holds the kept part. Along other axes, one of the two broadcasts.
struct Cycle {
  std::vector<int> axes;
  Shape lengths;
  bool is_in_blocks = false;  ///< of one axis, which is much longer than its length here
  Index slab = 0;  ///< if not 0, the results along the first of several axes that go together

  Cycle(const Shape& x, const Shape& y, const Kept& kept, bool is_on_cpu) {
    for (int axis = 0; axis < std::ssize(x); ++axis) {
      if (x[axis] == 1 || y[axis] == 1) continue;
      axes.push_back(axis);
      // What wraps round may land on the part that is not kept.
      const Index least =
          std::max(x[axis] + y[axis] - 1 - kept.starts[axis], kept.starts[axis] + kept.shape[axis]);
      const Index half = std::max<Index>(ceil_div(least, 2), 1);
      lengths.push_back(2 * fft::convolution_size(half, 2 * half, 16));
    }
    if (axes.size() == 1) choose_blocks(y[axes[0]], is_on_cpu);
    if (axes.size() > 1 && is_on_cpu) choose_slabs(y[axes[0]], kept);
  }

 private:
  /// A block wastes the filter's length. On a GPU it should fit on the chip, while the CPU gains
  /// from any that stays nearer in the cache.
  void choose_blocks(Index taps, bool is_on_cpu) {
    const auto block = static_cast<Index>(std::bit_ceil<std::uint64_t>(
        std::clamp<Index>(8 * taps, 1024, std::max<Index>(8192, (is_on_cpu ? 4 : 2) * taps))));
    is_in_blocks = is_on_cpu ? 3 * block <= lengths[0] : block <= 32768 && 8 * block <= lengths[0];
    if (is_in_blocks) lengths[0] = block;
  }

  /// A slab's spectrum stays in the last-level cache, yet has work for all the threads. A large
  /// array that does not give several is one slab, for its steps in place.
  void choose_slabs(Index taps, const Kept& kept) {
    constexpr Index least_results = 1 << 17;
    const Index count = kept.shape[axes[0]], breadth = element_count(kept.shape) / count;
    const Index slabs = count / std::max(3 * taps, ceil_div(least_results, breadth));
    if (count * breadth >= 2 * least_results) slab = count;
    if (slabs < 3) return;
    const Index least = ceil_div(count, slabs) + taps - 1;
    lengths[0] = fft::convolution_size(least, 2 * least, 8);
    slab = lengths[0] - taps + 1;
  }
};

Array cyclic(Array x, Array y, const fft::AxesOptions& options) {
  const bool is_real = !is_complex(x.dtype());
  const auto forward = is_real ? fft::rfftn : fft::fftn;
  const Array spectrum = forward(std::move(y), options);
  eval(spectrum);  // so that the transform of x is the only one that waits, and joins the inverse
  Array product = forward(std::move(x), options) * spectrum;
  return (is_real ? fft::irfftn : fft::ifftn)(std::move(product), options);
}

/// Overlap-save along the last axis, for `count` results from `start`.
Array in_blocks(Array x, const Array& y, Index length, Index start, Index count) {
  const Index overlap = (y.shape().back() - 1) + (y.shape().back() - 1) % 2,
              step = length - overlap;
  const Index blocks = ceil_div(count, step);
  const Index first = start - overlap, last = start + blocks * step;
  const int axis = x.ndim() - 1;
  std::vector<PadWidth> widths(x.ndim());
  widths[axis] = {std::max<Index>(-first, 0), std::max<Index>(last - x.shape()[axis], 0)};
  x = copy(pad(slice_along(x, axis, {std::max<Index>(first, 0), last}), widths));
  Shape shape = x.shape();
  Strides strides = row_major_strides(shape);
  shape.insert(shape.end() - 1, blocks);
  strides.insert(strides.end() - 1, step);
  shape.back() = length;
  x = cyclic(as_strided(x, shape, strides), expand_dims(y, axis), {Shape{length}, -1});
  shape.assign(x.shape().begin(), x.shape().end() - 1);
  shape.back() *= step;
  return slice_along(reshape(slice_along(x, axis + 1, {overlap}), shape), axis, {0, count});
}

Array part_of(Array x, const Shape& starts, const Shape& shape) {
  for (int axis = 0; axis < x.ndim(); ++axis) {
    x = slice_along(x, axis, {starts[axis], starts[axis] + shape[axis]});
  }
  return x;
}

/// Overlap-save along the first of the cycle's axes. Along its others, the result has whole cycles.
Array in_slabs(const Array& x, const Array& y, const Kept& kept, const Cycle& cycle) {
  const int axis = cycle.axes[0], last = cycle.axes.back();
  const bool is_real = !is_complex(x.dtype());
  const auto forward = is_real ? fft::rfftn : fft::fftn;
  const fft::AxesOptions all{cycle.lengths, cycle.axes};
  Shape shape(x.ndim());
  for (int i = 0; i < x.ndim(); ++i) shape[i] = std::max(x.shape()[i], y.shape()[i]);
  for (std::size_t i = 0; i < cycle.axes.size(); ++i) shape[cycle.axes[i]] = cycle.lengths[i];
  shape[axis] = kept.shape[axis];
  const Array spectrum = forward(y, all), result = empty(shape, x.dtype(), x.device());
  eval({x, spectrum});
  const auto convolve_slab = [&](Index done) {
    const Index start = kept.starts[axis] + done;
    const Index first = std::max<Index>(start - y.shape()[axis] + 1, 0);
    const Index count = std::min(cycle.slab, kept.shape[axis] - done);
    // The steps work in place. Each is stored, as one thread would run the whole of a slab's hook.
    Array slab = forward(slice_along(x, axis, {first, start + count}), all);
    eval(slab);
    if (std::ranges::equal(slab.shape(), spectrum.shape(), std::greater_equal())) {
      slab *= spectrum;
    } else {
      slab = std::move(slab) * spectrum;
    }
    assign(slab, fft::ifft(slab, {.axis = axis}));
    slab = slice_along(slab, axis, {start - first, start - first + count});
    for (std::size_t i = 1; i + 1 < cycle.axes.size(); ++i) {
      assign(slab, fft::ifft(slab, {.axis = cycle.axes[i]}));
    }
    assign(slice_along(result, axis, {done, done + count}),
           (is_real ? fft::irfft : fft::ifft)(slab, {.n = cycle.lengths.back(), .axis = last}));
  };
  // Only the calling thread is recorded.
  const Index slabs = ceil_div(kept.shape[axis], cycle.slab);
  const Index grain = runtime::RecordingScope::current() != nullptr ? slabs : 1;
  runtime::parallel_for(slabs, grain, [&](Index begin, Index end) {
    for (Index slab = begin; slab < end; ++slab) convolve_slab(slab * cycle.slab);
  });
  return result;
}

Array by_transform(Array x, Array y, const Kept& kept, const Cycle& cycle, DType dtype) {
  const DType working = is_floating(dtype) ? compute_dtype(dtype) : DType::f64;
  x = converted(std::move(x), working);
  y = converted(std::move(y), working);
  Shape starts = kept.starts;
  if (cycle.is_in_blocks) {
    const int axis = cycle.axes[0];
    x = in_blocks(moveaxis(x, axis, -1), moveaxis(y, axis, -1), cycle.lengths[0],
                  std::exchange(starts[axis], 0), kept.shape[axis]);
    x = moveaxis(x, -1, axis);
  } else if (cycle.slab > 0) {
    x = in_slabs(x, y, kept, cycle);
    starts[cycle.axes[0]] = 0;
  } else {
    x = cyclic(std::move(x), std::move(y), {cycle.lengths, cycle.axes});
  }
  x = part_of(std::move(x), starts, kept.shape);
  if (!is_floating(dtype)) x = astype(round(std::move(x)), DType::i64);
  return converted(std::move(x), dtype);
}

/// Whether a transform in f64 is within a half of every sum. Its error is at most about
/// 13 log2(n) 2^-53 times the product of the two norms (Percival, 2003, theorem 5.1).
bool rounds_rightly(const Array& x, const Array& y) {
  if (!x.device().info().has_f64) return false;
  const auto fits = [&](double product_of_squares) {
    return std::sqrt(product_of_squares) * 13 * std::log2(2.0 * x.size() * y.size()) < 0x1p51;
  };
  const auto greatest_square = [](const Array& a) {
    return std::ldexp(a.size(), a.dtype() == DType::boolean ? 0 : 16 * item_size(a.dtype()));
  };
  if (fits(greatest_square(x) * greatest_square(y))) return true;
  // A replay may see other values.
  if (runtime::queue_of(x.device()).capture() != nullptr) return false;
  return fits(
      (sum(square(astype(x, DType::f64))) * sum(square(astype(y, DType::f64)))).item<double>());
}

Kept kept_by(std::string_view name, signal::Mode mode, const Shape& x, const Shape& y) {
  Kept kept;
  bool x_holds_y = true, y_holds_x = true;
  for (std::size_t axis = 0; axis < x.size(); ++axis) {
    const Index full = x[axis] + y[axis] - 1;
    kept.shape.push_back(mode == signal::Mode::full   ? full
                         : mode == signal::Mode::same ? x[axis]
                                                      : std::abs(x[axis] - y[axis]) + 1);
    kept.starts.push_back((full - kept.shape.back()) / 2);
    x_holds_y &= x[axis] >= y[axis];
    y_holds_x &= y[axis] >= x[axis];
  }
  if (mode == signal::Mode::valid && !x_holds_y && !y_holds_x) {
    fail("{}: for the mode 'valid', one of {} and {} must be at least as large along every axis",
         name, format_shape(x), format_shape(y));
  }
  return kept;
}

Array checked_convolution(std::string_view name, Array x, Array y,
                          const signal::ConvolveOptions& options) {
  runtime::require_same_device(name, x.device(), y.device());
  if (x.ndim() != y.ndim() || x.size() == 0 || y.size() == 0) {
    fail("{}: the arrays must have the same rank and not be empty, but have shapes {} and {}", name,
         format_shape(x.shape()), format_shape(y.shape()));
  }
  const Kept kept = kept_by(name, options.mode, x.shape(), y.shape());
  return convolution(name, std::move(x), std::move(y), kept, options.method);
}

/// The estimates are in multiply-adds of the direct method, and fitted to bench/filters.py.
bool transform_is_faster(const runtime::Capabilities& device, const Array& x, const Array& y,
                         const Kept& kept, const Cycle& cycle) {
  const bool is_cpu = device.backend == Backend::cpu;
  const auto results = static_cast<double>(element_count(kept.shape));
  // Fewer results than this leave lanes, or most of a GPU, idle.
  const double side_by_side = is_cpu ? 64 : 2048.0 * device.compute_units;
  const double parts = (1.0 + is_complex(x.dtype())) * (1.0 + is_complex(y.dtype()));
  // On a GPU, windows that lie one below another share their loads.
  const bool shares = !is_cpu && y.size() > y.shape().back() && y.size() <= 1024;
  // On the CPU, so do the floating taps of a long row, or the parts of complex ones.
  const DType dtype = result_type(x.dtype(), y.dtype());
  const bool is_long = is_cpu && is_floating(dtype) && (y.shape().back() >= 16 || parts == 4);
  const double taps = static_cast<double>(y.size()) / (shares ? 3 : is_long ? 1.5 : 1);
  const double direct = std::max(results, side_by_side) * parts * (taps + 16);

  double points = 1;
  for (int axis = 0; axis < x.ndim(); ++axis) {
    const auto found = std::ranges::find(cycle.axes, axis);
    points *= static_cast<double>(found == cycle.axes.end() || cycle.is_in_blocks || cycle.slab > 0
                                      ? x.shape()[axis] + y.shape()[axis] - 1
                                      : cycle.lengths[found - cycle.axes.begin()]);
  }
  const bool is_one_kernel = cycle.axes.size() == 1 && cycle.lengths[0] <= 32768;
  const double per_point = is_cpu          ? (is_one_kernel    ? 115
                                              : cycle.slab > 0 ? 140
                                                               : 200)
                           : is_one_kernel ? 80
                                           : 150;
  const double launches = is_cpu ? 4e5 : 100 * side_by_side;
  const bool is_wider = is_complex(dtype) || (!is_floating(dtype) && item_size(dtype) < 8);
  return points * per_point * (is_wider ? 2 : 1) + launches < direct;
}

}  // namespace

Array convolution(std::string_view name, Array x, Array y, const Kept& kept,
                  signal::Method method) {
  const DType dtype = result_type(x.dtype(), y.dtype());
  runtime::require_dtype(name, x.device(), dtype);
  if (y.size() > x.size()) std::swap(x, y);
  if (method != signal::Method::direct) {
    const runtime::Capabilities& device = runtime::queue_of(x.device()).capabilities();
    const Cycle cycle(x.shape(), y.shape(), kept, device.backend == Backend::cpu);
    if (!cycle.axes.empty() &&
        (method == signal::Method::fft || transform_is_faster(device, x, y, kept, cycle)) &&
        (is_floating(dtype) || rounds_rightly(x, y))) {
      return by_transform(std::move(x), std::move(y), kept, cycle, dtype);
    }
  }
  return sum_directly(name, std::move(x), y, kept, dtype);
}

}  // namespace warploom::filter

namespace warploom::signal {

Array convolve(Array x, Array y, const ConvolveOptions& options) {
  return filter::checked_convolution("convolve", std::move(x), std::move(y), options);
}

Array correlate(Array x, const Array& y, const ConvolveOptions& options) {
  return filter::checked_convolution("correlate", std::move(x),
                                     flip(is_complex(y.dtype()) ? conj(y) : y), options);
}

}  // namespace warploom::signal
