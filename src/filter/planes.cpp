#include "filter/planes.hpp"

#include <cmath>

#include "core/dtypes.hpp"

namespace warploom::filter {
namespace {

static_assert(static_cast<int>(Mode::grid_wrap) == WL_GRID_WRAP &&
              static_cast<int>(Combine::rank) == WL_RANK);

constexpr Index most_channels = 4;

bool is_batch(const Span& span) {
  return span.size == 1 && span.before == 0 && span.results == span.extent;
}

bool compares(const Window& window) { return window.combine >= Combine::minimum; }

}  // namespace

Planes::Planes(const Shape& shape, const Window& window) {
  for (std::size_t i = 0; i < shape.size(); ++i) {
    const WindowAxis& axis = window.axes[i];
    const Mode mode = axis.mode == Mode::grid_constant ? Mode::constant : axis.mode;
    Span span{shape[i], axis.results.value_or(shape[i]), axis.size, axis.before,
              static_cast<Index>(mode)};
    if (is_batch(span)) {
      if (span.extent == 1) continue;
      span.mode = WL_CONSTANT_MODE;
      if (!axes.empty() && is_batch(axes.back())) {
        span.results = span.extent *= axes.back().extent;
        axes.pop_back();
      }
    }
    axes.push_back(span);
  }
  if (axes.size() > 1 && is_batch(axes.back()) && axes.back().extent <= most_channels) {
    channels = axes.back().extent;
    axes.pop_back();
  }
  while (axes.size() < 2) axes.insert(axes.begin(), {1, 1, 1, 0, WL_CONSTANT_MODE});
}

Index Planes::count(Index Span::* field) const {
  Index product = 1;
  for (std::size_t i = 0; i + 2 < axes.size(); ++i) product *= axes[i].*field;
  return product;
}

Keys::Keys(const Window& window) {
  if (!compares(window)) return;
  const DType dtype = window.integers.value_or(window.dtype);
  are_floats = is_floating(dtype);
  bits = dtype == DType::boolean ? 1 : 8 * static_cast<int>(item_size(dtype));
  if (is_signed_integer(dtype)) offset = std::uint64_t{1} << (bits - 1);
}

DType lane_dtype(const Window& window) {
  if (is_floating(window.dtype) && !compares(window)) return window.dtype;
  return item_size(window.dtype) == 4 ? DType::u32 : DType::u64;
}

std::pair<double, double> wrapping_range(DType dtype) {
  const double count = std::ldexp(1, 8 * static_cast<int>(item_size(dtype)));
  // A negative number would lose its low bits just under 2^64.
  return {is_signed_integer(dtype) ? -count / 2 : dtype == DType::u64 ? -0x1p53 : 0, count};
}

std::vector<Index> kept_taps(const Window& window, const Planes& planes) {
  std::vector<Index> taps;
  for (Index tap = 0; tap < planes.taps(); ++tap) {
    if (!window.skips_zeros || window.weights[tap] != 0) taps.push_back(tap);
  }
  return taps;
}

}  // namespace warploom::filter
