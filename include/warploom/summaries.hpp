#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <variant>

#include "warploom/array.hpp"
#include "warploom/operand.hpp"
#include "warploom/reductions.hpp"

// Summaries of data, as in NumPy. Where NumPy gives f64, a device without it gives f32.

namespace warploom {

/// The middle value, or the mean of the two in the middle. It is NaN if an element is, or if there
/// are none.
WARPLOOM_API Array median(const Array& x, const ReduceOptions& options = {});

/// What a quantile that falls between two elements is.
enum class QuantileMethod : std::uint8_t { linear, lower, higher, midpoint, nearest };

struct QuantileOptions {
  Axes axis = {};
  KeepDims keepdims = false;
  QuantileMethod method = QuantileMethod::linear;
};

/// The values below which the fractions `q`, from 0 to 1, of the elements lie; NaN if an element
/// is. The result has q's axes first. An array of fractions waits for the device.
WARPLOOM_API Array quantile(const Array& x, const Operand& q, const QuantileOptions& options = {});

struct BincountOptions {
  std::optional<Array> weights = {};  ///< summed in f64 in place of ones
  std::int64_t minlength = 0;
};

/// How often each of 0, 1, ... max(x) occurs in a vector of integers. Waits for the device.
WARPLOOM_API Array bincount(const Array& x, const BincountOptions& options = {});

struct HistogramOptions {
  /// A number of equal bins, or a vector of edges that never decrease.
  std::variant<std::int64_t, Array> bins = 10;
  /// What equal bins cover; by default, the least element to the greatest.
  std::optional<std::pair<double, double>> range = {};
  bool density = false;               ///< scale the result so that its integral is 1
  std::optional<Array> weights = {};  ///< of x's shape; summed in place of ones
};

struct Histogram {
  Array counts;
  Array edges;
};

/// Counts the elements in each bin. A bin holds its left edge, and the last its right edge too.
/// NaN and elements outside the edges are left out.
WARPLOOM_API Histogram histogram(const Array& x, const HistogramOptions& options = {});

/// Reductions that pass over NaN. Of nothing but NaN, the sum is 0 and the others are NaN.
WARPLOOM_API Array nansum(Array x, const SumOptions& options = {});
WARPLOOM_API Array nanmean(Array x, const ReduceOptions& options = {});
WARPLOOM_API Array nanmin(Array x, const ReduceOptions& options = {});
WARPLOOM_API Array nanmax(Array x, const ReduceOptions& options = {});
WARPLOOM_API Array nanvar(Array x, const VarianceOptions& options = {});
WARPLOOM_API Array nanstd(Array x, const VarianceOptions& options = {});

struct AverageOptions {
  Axes axis = {};
  KeepDims keepdims = false;
  std::optional<Array> weights = {};  ///< of x's shape, or of its extents along `axis`
};

/// The weighted mean. With weights it waits for the device, and throws ValueError if they sum to 0.
WARPLOOM_API Array average(Array x, const AverageOptions& options = {});

struct CorrelationOptions {
  std::optional<Array> y = {};      ///< more variables, laid out as x's are
  bool rowvar = true;               ///< a variable is a row, and an observation a column
  std::optional<DType> dtype = {};  ///< by default f64, or c128
};

struct CovarianceOptions {
  std::optional<Array> y = {};
  bool rowvar = true;
  std::optional<DType> dtype = {};
  double correction = 1;               ///< NumPy's ddof: the divisor is the count less this
  std::optional<Array> fweights = {};  ///< how many times each observation was made
  std::optional<Array> aweights = {};  ///< the relative weight of each observation
};

/// The covariances of the variables in a matrix; of one variable, its variance.
WARPLOOM_API Array cov(const Array& x, const CovarianceOptions& options = {});

/// Pearson's correlation coefficients of the variables in a matrix.
WARPLOOM_API Array corrcoef(const Array& x, const CorrelationOptions& options = {});

}  // namespace warploom
