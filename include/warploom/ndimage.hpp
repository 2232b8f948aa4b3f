#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <utility>
#include <vector>

#include "warploom/array.hpp"
#include "warploom/axes.hpp"
#include "warploom/scalar.hpp"

// Filters, interpolation and labelling of images of any rank, as in scipy.ndimage.
//
// They are lazy. A result has x's dtype unless `output` names another. Integers are computed in f64
// and converted as SciPy does: a filter truncates and wraps, and interpolation rounds and
// saturates. A footprint, a structure and a matrix are read by the call, which waits for them; they
// may be on any device. Bad axes, sizes, origins and modes throw ValueError.

namespace warploom::ndimage {

/// What stands beyond the ends of 1 2 3. A filter treats the two grid modes as the plain ones.
enum class Mode : std::uint8_t {
  reflect,        ///< 2 1 | 1 2 3 | 3 2
  constant,       ///< c c | 1 2 3 | c c; interpolation gives c everywhere past the end samples
  nearest,        ///< 1 1 | 1 2 3 | 3 3
  mirror,         ///< 3 2 | 1 2 3 | 2 1
  wrap,           ///< 2 3 | 1 2 3 | 1 2; interpolation takes the two end samples as one point
  grid_constant,  ///< interpolates between the end samples and c
  grid_wrap,      ///< interpolates between the last sample and the first
};

/// One value for all the axes that a function works on, or one for each.
template <class T>
class PerAxis {
 public:
  PerAxis(T value) : values_{value} {}
  PerAxis(std::initializer_list<T> values) : values_(values) {}
  PerAxis(std::vector<T> values) : values_(std::move(values)) {}

  const std::vector<T>& values() const noexcept { return values_; }

 private:
  std::vector<T> values_;
};

struct FilterOptions {
  std::optional<DType> output = {};
  PerAxis<Mode> mode = Mode::reflect;
  Scalar cval = 0;  ///< the c of `Mode`
  /// The window of position i starts at i - size / 2 - origin, and must hold i.
  PerAxis<std::int64_t> origin = 0;
  Axes axes = {};  ///< those that the window lies along; the others are a batch
};

/// `FilterOptions` for one axis.
struct LineOptions {
  int axis = -1;
  std::optional<DType> output = {};
  Mode mode = Mode::reflect;
  Scalar cval = 0;
  std::int64_t origin = 0;
};

/// The sum of each window times the conjugated weights, which have an axis for each of `axes`. An
/// element under a weight of zero is left out. `convolve` reverses the weights instead.
WARPLOOM_API Array correlate(Array x, const Array& weights, const FilterOptions& options = {});
WARPLOOM_API Array convolve(Array x, const Array& weights, const FilterOptions& options = {});

/// The same along one axis, with a vector of weights. No element is left out.
WARPLOOM_API Array correlate1d(Array x, const Array& weights, const LineOptions& options = {});
WARPLOOM_API Array convolve1d(Array x, const Array& weights, const LineOptions& options = {});

struct GaussianOptions {
  PerAxis<int> order = 0;  ///< of the derivative
  std::optional<DType> output = {};
  PerAxis<Mode> mode = Mode::reflect;
  Scalar cval = 0;
  double truncate = 4;  ///< the radius in units of sigma, unless `radius` gives it
  PerAxis<std::optional<std::int64_t>> radius = {std::nullopt};
  Axes axes = {};
};

/// The convolution with a Gaussian, or with a derivative of one. A sigma of 0 leaves an axis alone.
WARPLOOM_API Array gaussian_filter(Array x, const PerAxis<double>& sigma,
                                   const GaussianOptions& options = {});

/// The mean of each box.
WARPLOOM_API Array uniform_filter(Array x, const PerAxis<std::int64_t>& size = 3,
                                  const FilterOptions& options = {});

struct SobelOptions {
  int axis = -1;
  std::optional<DType> output = {};
  PerAxis<Mode> mode = Mode::reflect;
  Scalar cval = 0;
};

/// The central difference along one axis, smoothed by (1, 2, 1) along the others.
WARPLOOM_API Array sobel(Array x, const SobelOptions& options = {});

/// The least or the greatest element in each box, or where a footprint is not zero; NaN if one is.
WARPLOOM_API Array minimum_filter(Array x, const PerAxis<std::int64_t>& size,
                                  const FilterOptions& options = {});
WARPLOOM_API Array minimum_filter(Array x, const Array& footprint,
                                  const FilterOptions& options = {});
WARPLOOM_API Array maximum_filter(Array x, const PerAxis<std::int64_t>& size,
                                  const FilterOptions& options = {});
WARPLOOM_API Array maximum_filter(Array x, const Array& footprint,
                                  const FilterOptions& options = {});

/// Of the n elements there in ascending order, with NaN last, number n / 2.
WARPLOOM_API Array median_filter(Array x, const PerAxis<std::int64_t>& size,
                                 const FilterOptions& options = {});
WARPLOOM_API Array median_filter(Array x, const Array& footprint,
                                 const FilterOptions& options = {});

struct SplineOptions {
  std::optional<DType> output = {};
  int order = 3;  ///< 0 to 3
  Mode mode = Mode::constant;
  Scalar cval = 0;
  bool prefilter = true;  ///< else x holds the spline's coefficients, not its values
};

/// The spline through x, of up to 8 axes, at the points whose coordinates lie along the first axis
/// of `coordinates`.
WARPLOOM_API Array map_coordinates(Array x, const Array& coordinates,
                                   const SplineOptions& options = {});

struct AffineOptions {
  PerAxis<double> offset = 0;
  std::optional<Shape> output_shape = {};  ///< by default x's
  SplineOptions spline = {};
};

/// Element p is the spline at `matrix` p + offset. A vector stands for a diagonal matrix. One more
/// column holds the offset, and may come with the last row of homogeneous coordinates.
WARPLOOM_API Array affine_transform(Array x, const Array& matrix,
                                    const AffineOptions& options = {});

struct ZoomOptions {
  bool grid_mode = false;  ///< the outer edges of the end pixels stay in place, not their centres
  SplineOptions spline = {};
};

/// x with each extent multiplied by its factor, and rounded.
WARPLOOM_API Array zoom(Array x, const PerAxis<double>& factor, const ZoomOptions& options = {});

struct RotateOptions {
  Axes axes = {1, 0};   ///< the plane
  bool reshape = true;  ///< the result grows to hold all of x
  SplineOptions spline = {};
};

/// x turned about its centre by an angle in degrees.
WARPLOOM_API Array rotate(Array x, double angle, const RotateOptions& options = {});

struct LabelOptions {
  /// Which neighbours touch: symmetric, with an extent of 3 for each axis of x. By default those
  /// that differ in one coordinate.
  std::optional<Array> structure = {};
  DType output = DType::i32;  ///< or another integer dtype that can hold the count
};

struct Labelled {
  Array labels;        ///< 0 where x is; else from 1, in the order of the regions' first elements
  Array num_features;  ///< the count of regions, as an i32 with no axes
};

/// The connected regions of the elements that are not zero. x has fewer than 2^31 elements.
WARPLOOM_API Labelled label(Array x, const LabelOptions& options = {});

}  // namespace warploom::ndimage
