#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "linalg/methods.hpp"
#include "linalg/operands.hpp"
#include "linalg/scaling.hpp"
#include "linalg/small/choice.hpp"
#include "linalg/small/methods.hpp"
#include "runtime/queue.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"

namespace warploom::linalg {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

// From this length on a row does not stay on the chip, and nrm2's single pass is the quicker.
constexpr Index shortest_streamed_vector = 32768;

// Up to this many elements, the CPU gives each vector or matrix a lane. Beyond it a sum along the
// member has the smaller rounding error.
constexpr Index most_elements_in_a_lane = 256;

/// In the order given, and counted from the first.
std::vector<int> listed_axes(std::string_view operation, const Axes& axes, int ndim) {
  std::vector<int> listed(ndim);
  std::iota(listed.begin(), listed.end(), 0);
  if (!axes.list()) return listed;
  listed.clear();
  for (const int given : *axes.list()) {
    const int axis = normalize_axis(operation, given, ndim);
    if (std::ranges::count(listed, axis) > 0) fail("{}: axis {} is repeated", operation, given);
    listed.push_back(axis);
  }
  return listed;
}

Index length_along(const Array& x, const std::vector<int>& axes) {
  Index length = 1;
  for (const int axis : axes) length *= x.shape()[axis];
  return length;
}

// The functions down to `power_norm` keep the axes that they reduce.

Array euclidean_norm(Array x, const std::vector<int>& axes) {
  const Index length = length_along(x, axes);
  const int kept = x.ndim() - static_cast<int>(axes.size());
  if (length >= shortest_streamed_vector && std::ranges::min(axes) == kept) {
    Shape shape(x.shape().begin(), x.shape().begin() + kept);
    const Index rows = element_count(shape);
    shape.resize(x.shape().size(), 1);
    return reshape(blas::nrm2(reshape(std::move(x), {rows, length})), shape);
  }
  // Powers of two that keep the squares, and sums of them, in range.
  const bool is_double = needs_f64(x.dtype());
  const double limit = is_double ? 0x1p400 : 0x1p40, shift = is_double ? 0x1p600 : 0x1p88;
  const Array sizes = abs(std::move(x));
  const Array largest = max(sizes, {.axis = axes, .keepdims = true});
  const Array factor =
      where(largest > limit, 1 / shift, where(largest < 1 / limit, shift, ones_like(largest)));
  return sqrt(sum(square(sizes * factor), {.axis = axes, .keepdims = true})) / factor;
}

Array power_norm(Array x, const std::vector<int>& axes, double p) {
  const bool is_empty = length_along(x, axes) == 0;
  if (p == 2 && !is_empty) return euclidean_norm(std::move(x), axes);
  const Array sizes = abs(std::move(x));
  const SumOptions summed{.axis = axes, .keepdims = true};
  if (is_empty && p < 0) return sum(sizes, summed) + unbounded;
  if (is_empty || p == 1) return sum(sizes, summed);
  if (p == 0) return sum(astype(sizes != 0, sizes.dtype()), summed);
  const ReduceOptions reduced{.axis = axes, .keepdims = true};
  Array leading = p > 0 ? max(sizes, reduced) : min(sizes, reduced);
  if (std::isinf(p)) return leading;
  const Array unit = where(isfinite(leading) & (leading > 0), leading, 1);
  return pow(sum(pow(sizes / unit, p), summed), 1 / p) * unit;
}

Array in_working_dtype(Array x) {
  const DType dtype = working_dtype(x.dtype(), x.device());
  return in_dtype(std::move(x), dtype);
}

/// Whether small::norm is the way for members that are the last `axes` axes of x.
bool suits_lanes(const Array& x, int axes, small::Norm kind) {
  if (!runtime::queue_of(x.device()).is_cpu() || x.size() == 0) return false;
  const Index size = element_count(Shape(x.shape().end() - axes, x.shape().end()));
  return size <= most_elements_in_a_lane &&
         (size == 1 || kind == small::Norm::frobenius || !small::has_interleaved_members(x, axes));
}

/// The norm of a matrix with one row that is this norm of the row.
std::optional<small::Norm> norm_of_row(double p) {
  if (p == 2) return small::Norm::frobenius;
  if (p == 1) return small::Norm::greatest_row;
  if (!std::isinf(p)) return std::nullopt;
  return p > 0 ? small::Norm::greatest_column : small::Norm::least_column;
}

std::optional<small::Norm> norm_of_elements(const NormOrder& order) {
  if (order == NormOrder(NamedNorm::frobenius)) return small::Norm::frobenius;
  if (order == NormOrder(1.0)) return small::Norm::greatest_column;
  if (order == NormOrder(-1.0)) return small::Norm::least_column;
  if (order == NormOrder(unbounded)) return small::Norm::greatest_row;
  if (order == NormOrder(-unbounded)) return small::Norm::least_row;
  return std::nullopt;
}

Array norm_of_vectors(std::string_view operation, Array x, const VectorNormOptions& options) {
  if (std::isnan(options.ord)) fail("{}: the order is NaN", operation);
  const std::vector<int> axes = listed_axes(operation, options.axis, x.ndim());
  const int kept = x.ndim() - static_cast<int>(axes.size());
  const std::optional<small::Norm> kind = norm_of_row(options.ord);
  if (kind && !axes.empty() && std::ranges::min(axes) == kept &&
      suits_lanes(x, x.ndim() - kept, *kind)) {
    Shape shape(x.shape().begin(), x.shape().begin() + kept);
    const Shape rows{element_count(shape), 1, length_along(x, axes)};
    if (options.keepdims) shape.resize(x.shape().size(), 1);
    return reshape(small::norm(reshape(in_working_dtype(std::move(x)), rows), *kind), shape);
  }
  Array norms = power_norm(in_working_dtype(std::move(x)), axes, options.ord);
  return options.keepdims ? norms : squeeze(norms, axes);
}

bool is_spectral(const NormOrder& order) {
  return order == NormOrder(2.0) || order == NormOrder(-2.0);
}

/// Without the last two axes.
Array norm_of_matrices(std::string_view operation, Array x, const NormOrder& order) {
  require_matrices(operation, x);
  if (const auto kind = norm_of_elements(order); kind && suits_lanes(x, 2, *kind)) {
    const Stack a(operation, x);
    return a.unstacked(small::norm(a.matrices(), *kind));
  }
  if (order == NormOrder(NamedNorm::frobenius)) {
    return norm_of_vectors(operation, std::move(x), {.axis = {-2, -1}});
  }
  const double* const p = std::get_if<double>(&order);
  const auto extreme = [&](Array values) {
    const double power = p == nullptr ? 1 : std::copysign(unbounded, *p);
    return norm_of_vectors(operation, std::move(values), {.axis = -1, .ord = power});
  };
  if (p == nullptr || is_spectral(order)) return extreme(svdvals(x, {.check = false}));
  if (std::abs(*p) != 1 && !std::isinf(*p)) {
    fail("{}: a matrix has no norm of order {}; use 1, 2, inf, their negatives, 'fro' or 'nuc'",
         operation, *p);
  }
  return extreme(sum(abs(in_working_dtype(std::move(x))), {.axis = std::isinf(*p) ? -1 : -2}));
}

}  // namespace

Array vector_norm(Array x, const VectorNormOptions& options) {
  return norm_of_vectors("vector_norm", std::move(x), options);
}

Array matrix_norm(Array x, const MatrixNormOptions& options) {
  Array norms = norm_of_matrices("matrix_norm", std::move(x), options.ord);
  return options.keepdims ? expand_dims(expand_dims(norms, -1), -1) : norms;
}

Array norm(Array x, const NormOptions& options) {
  const std::vector<int> axes = listed_axes("norm", options.axis, x.ndim());
  if (axes.size() == 1 || (!options.ord && !options.axis.list())) {
    const NormOrder order = options.ord.value_or(2.0);
    if (!std::holds_alternative<double>(order)) {
      fail("norm: 'fro' and 'nuc' are norms of matrices, and need two axes");
    }
    return norm_of_vectors("norm", std::move(x), {axes, options.keepdims, std::get<double>(order)});
  }
  if (axes.size() != 2) {
    fail("norm: needs one axis or two, but got {} of shape {}; vector_norm takes any number",
         axes.size(), format_shape(x.shape()));
  }
  Shape kept = x.shape();
  kept[axes[0]] = kept[axes[1]] = 1;
  Array norms = norm_of_matrices("norm", moveaxis(x, axes, {-2, -1}),
                                 options.ord.value_or(NamedNorm::frobenius));
  return options.keepdims ? reshape(std::move(norms), kept) : norms;
}

Array cond(const Array& x, const NormOrder& p) {
  const Stack a = is_spectral(p) ? Stack("cond", x) : Stack::square("cond", x);
  if (a.rows() == 0 || a.columns() == 0) {
    fail("cond: a matrix of shape {} has no elements", format_shape(x.shape()));
  }
  if (a.is_empty()) return a.zeros({}, real_dtype(a.dtype()));
  const auto result = [&](const Array& ratio, const Array& status) {
    return a.unstacked(unless_failed(where(isnan(ratio), unbounded, ratio), status));
  };
  const auto ratio_of = [&](const Array& s) {
    const Array largest = s[{Slice{}, 0}], smallest = s[{Slice{}, -1}];
    return p == NormOrder(2.0) ? largest / smallest : smallest / largest;
  };
  if (small::is_tiny_on_cpu(a.matrices())) {
    if (const auto kind = norm_of_elements(p))
      return a.unstacked(small::condition(a.matrices(), *kind));
    if (is_spectral(p)) {
      const small::TruncatedSVD svd = small::truncated_svd(a.matrices(), 0, false);
      return result(ratio_of(svd.extremes), svd.status);
    }
  }
  const Scaling scaling = Scaling::to_one(a.matrices());
  const Array scaled = scaling.cleaned(a.matrices());
  if (is_spectral(p))
    return result(ratio_of(chosen::svd(scaled, Vectors::none).s), scaling.status());
  return result(
      norm_of_matrices("cond", scaled, p) * norm_of_matrices("cond", chosen::inverse(scaled).x, p),
      scaling.status());
}

}  // namespace warploom::linalg
