// signal's lfilter and sosfilt: their checks, and their place in the lazy graph.

#include <algorithm>

#include "array/axes.hpp"
#include "array/producer.hpp"
#include "core/dtypes.hpp"
#include "filter/arrays.hpp"
#include "filter/convolution.hpp"
#include "filter/cpu/cascade.hpp"
#include "filter/gpu/cascade.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/manipulation.hpp"

namespace warploom::filter {
namespace {

using Coefficients = std::vector<std::complex<double>>;
using signal::Filtered;

/// A longer numerator is applied first, as a convolution, so that the state stays small.
constexpr std::size_t longest_fed_numerator = 16;
constexpr Index most_sections_at_once = 8;

class CascadeProducer final : public array::Producer {
 public:
  CascadeProducer(std::string_view name, Cascade cascade, int axis)
      : name_(name), cascade_(std::move(cascade)), axis_(axis) {}

  std::string_view name() const override { return name_; }

  void run(runtime::Queue& queue, const array::Production& production) const override {
    const array::View &source = production.inputs[0], none;
    const Index outer = element_count({source.shape.begin(), source.shape.begin() + axis_});
    const Index inner = element_count({source.shape.begin() + axis_ + 1, source.shape.end()});
    const Recursion recursion{name_,
                              cascade_,
                              outer,
                              source.shape[axis_],
                              inner,
                              source,
                              production.outputs[0],
                              production.inputs.size() > 1 ? production.inputs[1] : none,
                              production.outputs[1]};
    if (!queue.is_cpu()) return gpu::run_cascade(queue, recursion);
    cpu::run_cascade(recursion);
    queue.count_launch();
  }

 private:
  std::string_view name_;
  Cascade cascade_;
  int axis_;
};

/// The states have an axis of their own, and then x's other axes.
Filtered through(std::string_view name, const Cascade& cascade, Array x, int axis,
                 std::optional<Array> initial) {
  const Device device = x.device();
  const Shape shape = x.shape();
  Shape states = shape;
  states.erase(states.begin() + axis);
  states.insert(states.begin(), cascade.states());
  if (x.size() == 0) {
    return {empty(shape, cascade.dtype, device),
            initial ? astype(*initial, cascade.dtype) : zeros(states, cascade.dtype, device)};
  }
  std::vector<Array> inputs;
  inputs.push_back(row_major(std::move(x), cascade.dtype));
  if (initial) inputs.push_back(row_major(std::move(*initial), cascade.dtype));
  std::vector<Array> outputs =
      array::produce(std::make_shared<CascadeProducer>(name, cascade, axis), std::move(inputs),
                     {{shape, cascade.dtype}, {states, cascade.dtype}}, device);
  return {std::move(outputs[0]), std::move(outputs[1])};
}

DType filtered_dtype(std::string_view name, DType coefficients, const Array& x,
                     const std::optional<Array>& zi) {
  DType dtype = result_type(coefficients, x.dtype());
  if (zi) {
    runtime::require_same_device(name, x.device(), zi->device());
    dtype = result_type(dtype, zi->dtype());
  }
  if (!is_floating(dtype)) dtype = default_floating_dtype(x.device());
  runtime::require_dtype(name, x.device(), dtype);
  return dtype;
}

/// Divided by `leading` and rounded to the dtype.
Coefficients normalised(Coefficients values, std::complex<double> leading, DType dtype) {
  for (std::complex<double>& value : values) {
    value = leading.imag() == 0 ? value / leading.real() : value / leading;
    if (!needs_f64(dtype)) value = std::complex<float>(value);
  }
  return values;
}

/// x cut, or padded with zeros, to a length along an axis.
Array with_length(const Array& x, int axis, Index length) {
  std::vector<PadWidth> widths(x.ndim());
  widths[axis].after = std::max<Index>(length - x.shape()[axis], 0);
  return pad(array::slice_along(x, axis, {0, length}), widths);
}

/// The filter 1 / a, or b / a. `zi` has the states along the axis.
Filtered with_feedback(Coefficients b, Coefficients a, Array x, int axis, std::optional<Array> zi,
                       DType dtype) {
  b.resize(std::max(a.size(), b.size()));
  a.resize(b.size());
  Cascade cascade{dtype, 1, static_cast<int>(b.size() - 1), std::move(b)};
  cascade.coefficients.insert(cascade.coefficients.end(), a.begin() + 1, a.end());
  if (zi) zi = moveaxis(*zi, axis, 0);
  Filtered result = through("lfilter", cascade, std::move(x), axis, std::move(zi));
  return {std::move(result.y), moveaxis(result.zf, 0, axis)};
}

/// A state is what the past has yet to add to the coming results, so it adds to the convolution.
Filtered numerator_first(const Coefficients& b, const Coefficients& a, Array x, int axis,
                         const std::optional<Array>& zi, DType dtype) {
  const Index samples = x.shape()[axis], order = std::ssize(b) - 1;
  Shape shape(x.ndim(), 1);
  shape[axis] = std::ssize(b);
  const bool is_real = std::ranges::all_of(b, [](auto value) { return value.imag() == 0; });
  const Array taps =
      astype(asarray(b, shape, Device::cpu()), is_real ? real_dtype(dtype) : dtype).to(x.device());
  const auto convolved = [&](Index start, Index count) {
    Kept kept{Shape(x.ndim()), x.shape()};
    kept.starts[axis] = start;
    kept.shape[axis] = count;
    if (x.size() == 0) return zeros(kept.shape, dtype, x.device());
    Array sums = convolution("lfilter", converted(x, dtype), taps, kept, signal::Method::direct);
    if (!zi) return sums;
    return std::move(sums) + with_length(array::slice_along(*zi, axis, {start}), axis, count);
  };
  Filtered result{convolved(0, samples), convolved(samples, zi ? order : 0)};
  if (x.size() == 0 && zi) result.zf = astype(*zi, dtype);
  if (a.size() == 1) return result;
  Filtered fed = with_feedback({1}, a, std::move(result.y), axis, std::nullopt, dtype);
  return {std::move(fed.y), zi ? result.zf + with_length(fed.zf, axis, order) : result.zf};
}

Filtered linear_filter(const Array& b, const Array& a, Array x, std::optional<Array> zi,
                       int along) {
  if (b.ndim() > 1 || a.ndim() > 1 || b.size() == 0 || a.size() == 0) {
    fail("lfilter: b and a must be vectors that are not empty, but have shapes {} and {}",
         format_shape(b.shape()), format_shape(a.shape()));
  }
  const int axis = normalize_axis("lfilter", along, x.ndim());
  const DType stored = filtered_dtype("lfilter", result_type(b.dtype(), a.dtype()), x, zi);
  const DType dtype = compute_dtype(stored);
  if (zi) {
    Shape shape = x.shape();
    shape[axis] = std::max(a.size(), b.size()) - 1;
    const auto fits = [](Index given, Index wanted) { return given == wanted || given == 1; };
    if (!std::ranges::equal(zi->shape(), shape, fits) || zi->shape()[axis] != shape[axis]) {
      fail("lfilter: zi has shape {}, but must have {}, or 1 for an extent of x",
           format_shape(zi->shape()), format_shape(shape));
    }
    zi = broadcast_to(converted(*zi, dtype), shape);
  }
  const Coefficients given = settings<std::complex<double>>("lfilter", "a", a);
  if (given[0] == 0.0) fail("lfilter: a[0] is 0; the result is divided by it");
  const Coefficients top =
      normalised(settings<std::complex<double>>("lfilter", "b", b), given[0], dtype);
  const Coefficients bottom = normalised(given, given[0], dtype);
  Filtered result =
      bottom.size() == 1 || top.size() > std::max(bottom.size(), longest_fed_numerator)
          ? numerator_first(top, bottom, std::move(x), axis, zi, dtype)
          : with_feedback(top, bottom, std::move(x), axis, std::move(zi), dtype);
  return {converted(std::move(result.y), stored), converted(std::move(result.zf), stored)};
}

Filtered section_filter(const Array& sos, Array x, std::optional<Array> zi, int along) {
  const Index sections = sos.size() / 6;
  if (sos.ndim() < 1 || sos.ndim() > 2 || sos.shape().back() != 6 || sections == 0) {
    fail("sosfilt: sos has shape {}, but must have a row of 6 for each section",
         format_shape(sos.shape()));
  }
  const int axis = normalize_axis("sosfilt", along, x.ndim());
  const DType stored = filtered_dtype("sosfilt", sos.dtype(), x, zi), dtype = compute_dtype(stored);
  Shape shape = x.shape();
  shape[axis] = 2;
  shape.insert(shape.begin(), sections);
  if (zi && zi->shape() != shape) {
    fail("sosfilt: zi has shape {}, but must have {}", format_shape(zi->shape()),
         format_shape(shape));
  }
  const Coefficients rows =
      normalised(settings<std::complex<double>>("sosfilt", "sos", sos), 1, dtype);
  std::vector<Array> ends;
  for (Index first = 0; first < sections; first += most_sections_at_once) {
    Cascade cascade{dtype, static_cast<int>(std::min(most_sections_at_once, sections - first)), 2};
    for (Index i = 6 * first; i < 6 * (first + cascade.sections); ++i) {
      if (i % 6 != 3) cascade.coefficients.push_back(rows[i]);
      if (i % 6 == 3 && rows[i] != 1.0) {
        fail("sosfilt: sos[{}, 3] is {}, not 1; divide that row by it", i / 6, rows[i].real());
      }
    }
    std::optional<Array> initial;
    Shape states;
    if (zi) {
      initial =
          moveaxis(array::slice_along(*zi, 0, {first, first + cascade.sections}), axis + 1, 1);
      Shape flat = states = initial->shape();
      flat.erase(flat.begin());
      flat[0] = cascade.states();
      initial = reshape(*initial, flat);
    }
    Filtered result = through("sosfilt", cascade, std::move(x), axis, std::move(initial));
    x = std::move(result.y);
    if (zi) ends.push_back(moveaxis(reshape(result.zf, states), 1, axis + 1));
  }
  const Device device = x.device();
  return {converted(std::move(x), stored),
          zi ? converted(concat(ends), stored) : zeros(shape, stored, device)};
}

}  // namespace
}  // namespace warploom::filter

namespace warploom::signal {

Array lfilter(const Array& b, const Array& a, Array x, const FilterOptions& options) {
  return filter::linear_filter(b, a, std::move(x), std::nullopt, options.axis).y;
}

Filtered lfilter(const Array& b, const Array& a, Array x, const Array& zi,
                 const FilterOptions& options) {
  return filter::linear_filter(b, a, std::move(x), zi, options.axis);
}

Array sosfilt(const Array& sos, Array x, const FilterOptions& options) {
  return filter::section_filter(sos, std::move(x), std::nullopt, options.axis).y;
}

Filtered sosfilt(const Array& sos, Array x, const Array& zi, const FilterOptions& options) {
  return filter::section_filter(sos, std::move(x), zi, options.axis);
}

}  // namespace warploom::signal
