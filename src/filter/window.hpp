#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/integer.hpp"
#include "warploom/ndimage.hpp"

// The one description of a sliding window, from which every filter without feedback is made.

namespace warploom::filter {

using ndimage::Mode;

/// What becomes of the elements under a window.
enum class Combine : std::uint8_t {
  sum,          ///< weighted, by fused multiply-adds; integers wrap
  ordered_sum,  ///< in row-major order with each product rounded, as SciPy's `correlate`
  paired_sum,   ///< along one axis, as its `correlate1d`
  mean,
  minimum,
  maximum,
  rank,
};

/// Result i combines the `size` positions from i - before.
struct WindowAxis {
  Index size = 1, before = 0;
  Mode mode = Mode::constant;
  std::optional<Index> results;  ///< by default, as many as the array has
};

/// How a window over two axes is applied.
enum class Passes : std::uint8_t {
  one,
  down_then_across,  ///< as one column and then one row, whose weights follow the column's
  across_then_down,
};

struct Window {
  Combine combine = Combine::sum;
  /// What it computes in and gives: f32, f64 or an integer of 32 or 64 bits.
  DType dtype = DType::f32;
  std::vector<WindowAxis> axes;  ///< one for each of the array's
  Scalar outside = 0;            ///< the value of `Mode::constant`
  std::vector<double> weights;   ///< row-major; empty if an array holds them, or there are none
  bool skips_zeros = false;      ///< an element under a zero is left out: weights are a footprint
  Index rank = 0;
  /// The integer dtype that the values are known to fit, or that a sum is cut to between passes.
  std::optional<DType> integers;
  Passes passes = Passes::one;
  /// If not 0, a line's weights fall by this from the middle one, until they are below rounding.
  double ratio = 0;
  bool has_complex_weights = false;  ///< see `slide_complex`
};

/// The window's result at each position. x and the weights are converted to its dtype. The
/// result has that too, unless it is already wrapped to the window's `integers`.
Array slide(std::string_view name, Array x, const Window& window,
            std::optional<Array> weights = {});

/// A weighted sum of complex numbers on the CPU, with zeros outside. Their parts are channels, and
/// have the window's dtype. The weights may be real.
Array slide_complex(std::string_view name, Array x, Window window, Array weights);

/// A window along one axis.
struct LineWindow {
  int axis;
  WindowAxis span;
  std::vector<double> weights;
};

/// `slide` by each line in turn, two at a time where that pays. `common` has all but their parts.
Array slide_lines(std::string_view name, Array x, const Window& common,
                  const std::vector<LineWindow>& lines);

}  // namespace warploom::filter
