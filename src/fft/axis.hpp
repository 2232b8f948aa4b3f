#pragma once

#include <string_view>

#include "fft/plan.hpp"
#include "warploom/array.hpp"

// A transform along one axis, as a node of the lazy graph. Transforms of several axes are chains of
// these, so the last forward axis meets the first backward one and the two can join.

namespace warploom::fft {

struct AxisTransform {
  std::string_view name;  ///< of the public function; a literal
  Kind kind = Kind::complex;
  bool is_backward = false;
  bool is_sine = false;
  int axis = 0;
  bool takes_next_axis = false;  ///< as well, unpadded; see `takes_matrix`
  Index length = 1;              ///< of the signal; the axis of x may be shorter than this needs
  double scale = 1;
  double first_weight = 1;      ///< see `Transform`
  bool has_other_axes = false;  ///< see `Batch`
  bool follows_axis = false;    ///< one of those comes before
};

/// x has elements, and the dtype that the transform reads.
Array transform_axis(Array x, const AxisTransform& transform);

}  // namespace warploom::fft
