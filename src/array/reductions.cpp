#include "warploom/reductions.hpp"

#include <algorithm>
#include <limits>

#include "array/axes.hpp"
#include "array/graph/node.hpp"
#include "array/spread.hpp"
#include "runtime/f64_speed.hpp"
#include "runtime/queue.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/summaries.hpp"

namespace warploom {
namespace {

using array::Op;
using Extended = array::Reducer::Extended;

/// What a reduction does to a shape.
struct ReducedShape {
  Shape kept;     ///< 1 along the reduced axes
  Shape reduced;  ///< 1 along the kept axes
  Shape result;
};

ReducedShape reduced_shape(std::string_view name, const Array& x, const Axes& axis, bool keepdims) {
  const bool reduces_all = !axis.list();  // which needs no list, and so no allocation
  const std::vector<int> axes =
      reduces_all ? std::vector<int>() : array::normalize_axes(name, axis, x.ndim());
  ReducedShape shapes{x.shape(), Shape(x.ndim(), 1), {}};
  for (int i = 0; i < x.ndim(); ++i) {
    const bool is_reduced = reduces_all || std::ranges::find(axes, i) != axes.end();
    if (is_reduced) std::swap(shapes.kept[i], shapes.reduced[i]);
    if (!is_reduced || keepdims) shapes.result.push_back(shapes.kept[i]);
  }
  return shapes;
}

Scalar identity_of(Op combine) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  // As an integer, an infinity becomes the dtype's limit.
  if (combine == Op::minimum) return infinity;
  if (combine == Op::maximum) return -infinity;
  if (combine == Op::minimum_number || combine == Op::maximum_number)
    return std::numeric_limits<double>::quiet_NaN();
  return combine == Op::multiply || combine == Op::bitwise_and ? 1 : 0;
}

/// Converts x to `dtype`, combines it in that dtype's register type, and stores the results as
/// that.
Array reduce(Array& x, const ReducedShape& shapes, array::Reducer reducer, DType dtype) {
  const Array source = std::move(x);
  const DType result = reducer.indexed ? DType::i64 : dtype;
  if (source.size() == 0) {
    const bool has_identity = element_count(shapes.result) > 0;
    return full(shapes.result, has_identity ? identity_of(reducer.combine) : 0, result,
                source.device());
  }
  auto node = std::make_shared<array::Node>();
  node->kind = array::Node::Kind::reduction;
  node->shape = array::Dims(source.shape());
  node->work = dtype;
  reducer.identity =
      array::register_bits(identity_of(reducer.combine), array::register_type(dtype));
  node->reducer = reducer;
  node->result_layout = array::dense_layout(array::Dims(shapes.kept));
  node->inputs.push_back(array::array_input(source, dtype, node->shape));
  if (reducer.indexed) {
    node->inputs.push_back({.kind = array::Input::Kind::position,
                            .dtype = DType::i64,
                            .layout = array::dense_layout(array::Dims(shapes.reduced))});
  }
  return array::make_pending(std::move(node), shapes.result, result, source.device());
}

Array accumulate(std::string_view name, Array& x, const SumOptions& options, Op combine) {
  const DType widened = is_floating(x.dtype())           ? x.dtype()
                        : is_unsigned_integer(x.dtype()) ? DType::u64
                                                         : DType::i64;
  const DType dtype = options.dtype.value_or(widened);
  runtime::require_dtype(name, x.device(), dtype);
  if (dtype == DType::boolean && combine == Op::add) combine = Op::bitwise_or;
  const bool is_extended = combine == Op::multiply && is_floating(dtype);
  return reduce(x, reduced_shape(name, x, options.axis, options.keepdims),
                {.combine = combine, .extended = is_extended ? Extended::product : Extended::none},
                dtype);
}

Array extreme(std::string_view name, Array& x, const ReduceOptions& options, Op combine,
              bool indexed) {
  if (is_complex(x.dtype())) {
    fail<DTypeError>("{}: complex numbers have no order; take abs or real first", name);
  }
  const ReducedShape shapes = reduced_shape(name, x, options.axis, options.keepdims);
  if (element_count(shapes.reduced) == 0) {
    fail("{}: the reduced axes of shape {} have no elements", name, format_shape(x.shape()));
  }
  return reduce(x, shapes, {combine, indexed}, x.dtype());
}

/// A sum over `divisor`, in f32 or wider; NaN over no elements.
Array quotient(Array x, const ReducedShape& shapes, Extended kind, double divisor) {
  const DType dtype = compute_dtype(array::floating_dtype(x.dtype(), x.device()));
  if (x.size() == 0) return zeros(shapes.result, dtype, x.device()) / 0;
  return reduce(x, shapes, {.extended = kind, .divisor = divisor}, dtype);
}

/// Whether a GPU would read the rows from its memory twice for their variance, though it could sum
/// them in f64 for nothing.
bool spreads_in_one_pass(const Array& x, const ReducedShape& shapes) {
  if (x.size() < Index{1} << 22 || !is_floating(x.dtype()) ||
      compute_dtype(x.dtype()) != DType::f32)
    return false;
  const runtime::Capabilities& device = runtime::queue_of(x.device()).capabilities();
  if (device.backend == Backend::cpu ||
      !(device.is_gpu ? runtime::has_fast_f64(device) : device.has_f64))
    return false;
  bool rows_are_adjacent = false;
  for (int axis = 0; axis < x.ndim(); ++axis) {
    rows_are_adjacent |= shapes.kept[axis] > 1 && array::state_of(x).strides[axis] == 1;
  }
  const Index count = element_count(shapes.reduced);
  return count > (rows_are_adjacent ? 1024 : 32768) && count <= Index{1} << 28;
}

/// From the distances to each row's first element. That is within sqrt(n) deviations of the mean,
/// so cancellation costs at most log2(n) of the 29 bits that f64 has to spare.
Array variance_in_f64(Array x, const ReducedShape& shapes, double divisor) {
  const array::State& state = array::state_of(x);
  Array first = astype(array::view_of(x, shapes.kept, state.strides, state.offset), DType::f64);
  Array distance = astype(std::move(x), DType::f64) - std::move(first);
  Array squared = square(distance);
  Array squares = reduce(squared, shapes, {Op::add}, DType::f64);
  Array total = reduce(distance, shapes, {Op::add}, DType::f64);
  const auto count = static_cast<double>(element_count(shapes.reduced));
  return maximum(std::move(squares) - square(std::move(total)) / count, 0) / divisor;
}

/// The variance or its root, in f32 or wider. Two passes keep it accurate however large the mean
/// is.
Array spread(std::string_view name, Array& x, const VarianceOptions& options, Extended kind,
             std::optional<Array> known_mean = {}) {
  const ReducedShape shapes = reduced_shape(name, x, options.axis, options.keepdims);
  const auto count = static_cast<double>(element_count(shapes.reduced));
  const double divisor = count > options.correction ? count - options.correction
                                                    : std::numeric_limits<double>::quiet_NaN();
  if (spreads_in_one_pass(x, shapes)) {
    Array variance = variance_in_f64(std::move(x), shapes, divisor);
    return astype(kind == Extended::mean_square ? std::move(variance) : sqrt(std::move(variance)),
                  DType::f32);
  }
  Array centre =
      known_mean ? std::move(*known_mean)
                 : quotient(x, {shapes.kept, shapes.reduced, shapes.kept}, Extended::mean, count);
  // A deviation can overflow where the root does not, but half of one cannot.
  const double share = kind == Extended::root_mean_square ? 0.5 : 1;
  if (share != 1) {
    x = astype(std::move(x), centre.dtype()) * share;
    centre = std::move(centre) * share;
  }
  Array deviation = std::move(x) - std::move(centre);
  Array result = quotient(std::move(deviation), shapes, kind, divisor * share * share);
  return is_complex(result.dtype()) ? real(std::move(result)) : result;
}

Array rounded_to(Array x, DType dtype) {
  return is_narrow_float(dtype) ? astype(std::move(x), dtype) : x;
}

}  // namespace

// NOLINTBEGIN(performance-unnecessary-value-param): the helpers move from x
Array sum(Array x, const SumOptions& options) { return accumulate("sum", x, options, Op::add); }

Array prod(Array x, const SumOptions& options) {
  return accumulate("prod", x, options, Op::multiply);
}

Array min(Array x, const ReduceOptions& options) {
  return extreme("min", x, options, Op::minimum, false);
}

Array max(Array x, const ReduceOptions& options) {
  return extreme("max", x, options, Op::maximum, false);
}

Array nanmin(Array x, const ReduceOptions& options) {
  const Op combine = is_floating(x.dtype()) ? Op::minimum_number : Op::minimum;
  return extreme("nanmin", x, options, combine, false);
}

Array nanmax(Array x, const ReduceOptions& options) {
  const Op combine = is_floating(x.dtype()) ? Op::maximum_number : Op::maximum;
  return extreme("nanmax", x, options, combine, false);
}

Array argmin(Array x, const ReduceOptions& options) {
  return extreme("argmin", x, options, Op::minimum, true);
}

Array argmax(Array x, const ReduceOptions& options) {
  return extreme("argmax", x, options, Op::maximum, true);
}

Array mean(Array x, const ReduceOptions& options) {
  const DType dtype = x.dtype();
  const ReducedShape shapes = reduced_shape("mean", x, options.axis, options.keepdims);
  const auto count = static_cast<double>(element_count(shapes.reduced));
  return rounded_to(quotient(std::move(x), shapes, Extended::mean, count), dtype);
}

Array var(Array x, const VarianceOptions& options) {
  const DType dtype = x.dtype();
  return rounded_to(spread("var", x, options, Extended::mean_square), dtype);
}

Array std(Array x, const VarianceOptions& options) {
  const DType dtype = x.dtype();
  return rounded_to(spread("std", x, options, Extended::root_mean_square), dtype);
}

Array array::spread_about(Array x, Array centre, const VarianceOptions& options, bool is_root) {
  return spread("var", x, options, is_root ? Extended::root_mean_square : Extended::mean_square,
                std::move(centre));
}

Array any(Array x, const ReduceOptions& options) {
  return reduce(x, reduced_shape("any", x, options.axis, options.keepdims), {Op::bitwise_or},
                DType::boolean);
}

Array all(Array x, const ReduceOptions& options) {
  return reduce(x, reduced_shape("all", x, options.axis, options.keepdims), {Op::bitwise_and},
                DType::boolean);
}
// NOLINTEND(performance-unnecessary-value-param)

Array count_nonzero(Array x, const ReduceOptions& options) {
  Array truth = astype(std::move(x), DType::boolean);
  return reduce(truth, reduced_shape("count_nonzero", truth, options.axis, options.keepdims),
                {Op::add}, DType::i64);
}

}  // namespace warploom
