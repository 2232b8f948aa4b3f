#include "warploom/creation.hpp"

#include <algorithm>

#include "array/operations/promotion.hpp"
#include "functions/table.hpp"

namespace warploom::by_name {
namespace {

using MaybeDType = std::optional<DType>;
using MaybeDevice = std::optional<Device>;

Device or_best(const MaybeDevice& device) { return device ? *device : Device::best(); }

/// The dtype if there is one, else the device's default for the highest kind among the numbers.
DType dtype_for(MaybeDType dtype, const Device& device, std::initializer_list<Scalar> numbers) {
  if (dtype) return *dtype;
  const DType kind = std::ranges::max(numbers, {}, [](const Scalar& number) {
                       return array::kind_rank(number.dtype());
                     }).dtype();
  return is_integer(kind) ? DType::i64 : array::promote(kind, kind, device);
}

template <auto Make>
Array of_shape(const Shape& shape, MaybeDType dtype, const MaybeDevice& wanted) {
  const Device device = or_best(wanted);
  return Make(shape, dtype.value_or(default_floating_dtype(device)), device);
}

template <auto Make>
Array like(const Array& x, MaybeDType dtype, const MaybeDevice& device) {
  return Make(x.shape(), dtype.value_or(x.dtype()), device.value_or(x.device()));
}

template <auto Keep>
Array triangle(Array x, std::int64_t k) {
  return Keep(std::move(x), {.k = k});
}

void add_filled(FunctionTable& table) {
  table.add("empty(shape, dtype=None, *, device=None)", of_shape<empty>,
            "An array whose elements are not set.");
  table.add("zeros(shape, dtype=None, *, device=None)", of_shape<zeros>, "An array of zeros.");
  table.add("ones(shape, dtype=None, *, device=None)", of_shape<ones>, "An array of ones.");
  table.add(
      "full(shape, fill_value, dtype=None, *, device=None)",
      [](const Shape& shape, Scalar value, MaybeDType dtype, const MaybeDevice& wanted) {
        const Device device = or_best(wanted);
        return full(shape, value, dtype_for(dtype, device, {value}), device);
      },
      "An array of one value.");
  table.add("empty_like(x, /, dtype=None, *, device=None)", like<empty>,
            "`empty` with x's shape, and by default its dtype and device.");
  table.add("zeros_like(x, /, dtype=None, *, device=None)", like<zeros>,
            "`zeros` with x's shape, and by default its dtype and device.");
  table.add("ones_like(x, /, dtype=None, *, device=None)", like<ones>,
            "`ones` with x's shape, and by default its dtype and device.");
  table.add(
      "full_like(x, /, fill_value, dtype=None, *, device=None)",
      [](const Array& x, Scalar value, MaybeDType dtype, const MaybeDevice& device) {
        return full(x.shape(), value, dtype.value_or(x.dtype()), device.value_or(x.device()));
      },
      "`full` with x's shape, and by default its dtype and device.");
}

}  // namespace

void add_creation(FunctionTable& table) {
  add_filled(table);
  table.add(
      "arange(start, /, stop=None, step=1, dtype=None, *, device=None)",
      [](Scalar first, std::optional<Scalar> second, Scalar step, MaybeDType dtype,
         const MaybeDevice& wanted) {
        const Device device = or_best(wanted);
        const Scalar start = second ? first : 0;
        const Scalar stop = second.value_or(first);
        return arange(start, stop, step, dtype_for(dtype, device, {start, stop, step}), device);
      },
      "start, start + step, ... up to but not including stop; with one argument, from 0 up to it.");
  table.add(
      "linspace(start, stop, /, num=50, *, dtype=None, device=None, endpoint=True)",
      [](Scalar start, Scalar stop, std::int64_t count, MaybeDType dtype, const MaybeDevice& wanted,
         bool endpoint) {
        const Device device = or_best(wanted);
        return linspace(start, stop, count, dtype_for(dtype, device, {start, stop, 0.0}), device,
                        {.endpoint = endpoint});
      },
      "`num` evenly spaced values.");
  table.add(
      "eye(n_rows, n_cols=None, /, k=0, dtype=None, *, device=None)",
      [](std::int64_t rows, std::optional<std::int64_t> columns, std::int64_t k, MaybeDType dtype,
         const MaybeDevice& wanted) {
        const Device device = or_best(wanted);
        return eye(rows, columns.value_or(rows), dtype.value_or(default_floating_dtype(device)),
                   device, {.k = k});
      },
      "A matrix with ones on diagonal k and zeros elsewhere.");
  table.add("tril(x, /, k=0)", triangle<tril>,
            "x with zeros above diagonal k of its last two axes.");
  table.add("triu(x, /, k=0)", triangle<triu>,
            "x with zeros below diagonal k of its last two axes.");
  table.add(
      "meshgrid(*arrays, indexing: 'xy'|'ij' = 'xy') -> list",
      [](const std::vector<Array>& arrays, const std::string& indexing) {
        return meshgrid(arrays, {.matrix_indexing = indexing == "ij"});
      },
      "Coordinate arrays from vectors; 'xy' swaps the first two axes.");
  table.add("astype(x, dtype, /)", astype, "x converted to a dtype.");
}

}  // namespace warploom::by_name
