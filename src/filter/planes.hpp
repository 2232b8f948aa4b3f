#pragma once

#include <vector>

#include "array/hooks.hpp"
#include "array/view.hpp"
#include "filter/spans.hpp"
#include "filter/window.hpp"

// What a back end is asked to do for a window.

namespace warploom::filter {

/// An array under a window, as a stack of matrices. Neighbouring axes that the window does not lie
/// along are merged, and a short last one becomes the `channels` of each element.
struct Planes {
  Planes(const Shape& shape, const Window& window);

  std::vector<Span> axes;  ///< at least the rows and the columns, which come last
  Index channels = 1;

  const Span& rows() const { return axes.end()[-2]; }
  const Span& columns() const { return axes.back(); }
  /// The product of a field over the other axes.
  Index count(Index Span::* field) const;
  Index taps() const { return count(&Span::size) * rows().size * columns().size; }
  /// For `Span::extent` or `Span::results`.
  array::HookExtents extents(Index Span::* field) const {
    return {count(field), rows().*field, columns().*field * channels};
  }
};

/// The views are row-major.
struct Sliding {
  std::string_view name;
  const Window& window;
  const Planes& planes;
  const array::View &source, &target;
  array::View weights;  ///< of lanes; no buffer if there are none
  const array::Prologue* prologue;
  const array::Epilogue* epilogue;
};

/// Ordered values are compared as unsigned keys.
struct Keys {
  explicit Keys(const Window& window);

  bool are_floats = false;
  int bits = 0;
  std::uint64_t offset = 0;  ///< added to an integer
};

/// What the taps are computed in: unsigned integers but for a sum of floats.
DType lane_dtype(const Window& window);

/// The least of an integer dtype's values and their count, for `wrapped` in kernels/taps.h.
std::pair<double, double> wrapping_range(DType dtype);

/// The row-major numbers of the taps that are not skipped, if the weights are the window's own.
std::vector<Index> kept_taps(const Window& window, const Planes& planes);

}  // namespace warploom::filter
