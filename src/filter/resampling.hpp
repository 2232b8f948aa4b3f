#pragma once

#include <vector>

#include "array/hooks.hpp"
#include "array/view.hpp"
#include "filter/window.hpp"

// Where a spline is sampled, and what a back end is asked to do for that.

namespace warploom::filter {

constexpr int most_spline_axes = 8;

/// Result p is sampled at offsets + matrix (p + shifts), summed in that order.
struct AffineMap {
  std::vector<double> offsets;
  std::vector<double> matrix;  ///< row-major, with a row for each axis of the source
  std::vector<double> shifts;
};

struct Spline {
  int order = 0;
  Mode mode = Mode::constant;
  double outside = 0;
  DType dtype = DType::f32;   ///< of the results
  unsigned interpolated = 0;  ///< a bit for each axis; the others are met only at their samples
  int pad = 0;                ///< the samples before coordinate 0, along those axes

  bool interpolates(int axis) const { return (interpolated >> axis & 1) != 0; }
  int order_of(int axis) const { return interpolates(axis) ? order : 0; }
  Index taps(int rank) const {
    Index count = 1;
    for (int axis = 0; axis < rank; ++axis) count *= order_of(axis) + 1;
    return count;
  }
};

/// The results as a matrix, whose columns are the last axes, and enough of them to fill a vector.
struct ResultMatrix {
  explicit ResultMatrix(const Shape& shape) : row_axes(static_cast<int>(shape.size())) {
    while (row_axes > 0 && columns < 24) columns *= shape[--row_axes];
    for (int axis = 0; axis < row_axes; ++axis) rows *= shape[axis];
  }

  int row_axes;
  Index rows = 1, columns = 1;
};

/// The views are row-major. On the CPU, the target may also have integers of 8 or 16 bits.
struct Resampling {
  const Spline& spline;
  const AffineMap& map;
  const array::View &source, &target;
  const array::View* coordinates;   ///< f32 or f64, in place of the map; or null
  const array::Epilogue* epilogue;  ///< on a GPU
};

}  // namespace warploom::filter
