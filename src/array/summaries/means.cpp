// The reductions that pass over NaN or weigh their elements, from the plain ones.
#include <algorithm>
#include <limits>
#include <numeric>

#include "array/axes.hpp"
#include "array/operation.hpp"
#include "array/operations/promotion.hpp"
#include "array/spread.hpp"
#include "runtime/queue.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/summaries.hpp"

namespace warploom {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// How many elements each result of a reduction has. Its errors start with `name`.
double reduced_count(std::string_view name, const Array& x, const Axes& axis) {
  double count = 1;
  for (const int i : array::normalize_axes(name, axis, x.ndim()))
    count *= static_cast<double>(x.shape()[i]);
  return count;
}

Array in_dtype(Array x, DType dtype) {
  return x.dtype() == dtype ? std::move(x) : astype(std::move(x), dtype);
}

Array in_compute_dtype(const Array& x) { return in_dtype(x, compute_dtype(x.dtype())); }
Array without_nan(const Array& x, Operand instead) {
  return where(isnan(x), std::move(instead), x);
}

Array count_numbers(const Array& x, const ReduceOptions& options) {
  return astype(count_nonzero(!isnan(x), options), real_dtype(x.dtype()));
}

/// The sum of `count` terms over `divisor`. Where the sum overflows, their mean does not.
template <class Terms>
Array sum_over(const Terms& terms, double count, const Array& divisor,
               const ReduceOptions& options) {
  const Array total = sum(terms(), {options.axis, options.keepdims});
  return where(isfinite(total), total / divisor, mean(terms(), options) * (count / divisor));
}

Array mean_of_numbers(const Array& x, double count, const ReduceOptions& options) {
  return sum_over([&] { return without_nan(x, 0); }, count, count_numbers(x, options), options);
}

/// A NaN that is replaced by the mean adds nothing to the squared deviations.
Array spread_of_numbers(std::string_view name, Array x, const VarianceOptions& options,
                        bool is_root) {
  const double count = reduced_count(name, x, options.axis);
  if (!is_floating(x.dtype())) return (is_root ? warploom::std : var)(std::move(x), options);
  const Array wide = in_compute_dtype(x);
  const Array freedom = count_numbers(wide, {options.axis, options.keepdims}) - options.correction;
  const Array factor = where(freedom > 0, count / freedom, not_a_number);
  Array centre = mean_of_numbers(wide, count, {options.axis, true});
  Array filled = without_nan(wide, centre);
  Array whole = array::spread_about(std::move(filled), std::move(centre),
                                    {options.axis, options.keepdims}, is_root);
  return in_dtype(std::move(whole) * (is_root ? sqrt(factor) : factor), real_dtype(x.dtype()));
}

/// Weights that broadcast against x.
Array aligned_weights(const Array& x, const Array& weights, const Axes& axis) {
  if (weights.shape() == x.shape()) return weights;
  const std::vector<int> axes = array::normalize_axes("average", axis, x.ndim());
  Shape extents;
  for (const int i : axes) extents.push_back(x.shape()[i]);
  if (!axis.list() || weights.shape() != extents) {
    fail("average: the weights' shape {} is neither the array's, {}, nor its extents along `axis`",
         format_shape(weights.shape()), format_shape(x.shape()));
  }
  std::vector<int> leading(axes.size());
  std::iota(leading.begin(), leading.end(), 0);
  extents.resize(x.ndim(), 1);
  return moveaxis(reshape(weights, extents), leading, axes);
}

}  // namespace

Array nansum(Array x, const SumOptions& options) {
  array::normalize_axes("nansum", options.axis, x.ndim());
  if (is_floating(x.dtype())) x = without_nan(x, 0);
  return sum(std::move(x), options);
}

Array nanmean(Array x, const ReduceOptions& options) {
  const double count = reduced_count("nanmean", x, options.axis);
  if (!is_floating(x.dtype())) return mean(std::move(x), options);
  return in_dtype(mean_of_numbers(in_compute_dtype(x), count, options), x.dtype());
}

Array nanvar(Array x, const VarianceOptions& options) {
  return spread_of_numbers("nanvar", std::move(x), options, false);
}

Array nanstd(Array x, const VarianceOptions& options) {
  return spread_of_numbers("nanstd", std::move(x), options, true);
}

Array average(Array x, const AverageOptions& options) {
  const double count = reduced_count("average", x, options.axis);
  const ReduceOptions over{options.axis, options.keepdims};
  if (!options.weights) return mean(std::move(x), over);
  const Device& device = x.device();
  runtime::require_same_device("average", device, options.weights->device());
  const DType own = is_floating(x.dtype()) ? x.dtype() : default_floating_dtype(device);
  const DType dtype = array::promote(own, options.weights->dtype(), device);
  const Array weights =
      in_dtype(aligned_weights(x, *options.weights, options.axis), compute_dtype(dtype));
  const Array scale = sum(weights, {options.axis, options.keepdims});
  eval(scale);
  if (any(scale == 0).item<bool>()) fail("average: the weights sum to zero");
  const auto terms = [&] { return in_dtype(x, weights.dtype()) * weights; };
  return in_dtype(sum_over(terms, count, scale, over), dtype);
}

}  // namespace warploom
