#include "filter/arrays.hpp"

#include <optional>

#include "array/graph/captures.hpp"
#include "array/graph/storage.hpp"
#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "runtime/capture.hpp"
#include "runtime/queue.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"

namespace warploom::filter {
namespace {

template <class Number>
array::View table_of_numbers(runtime::Queue& queue, const std::vector<Number>& values,
                             DType dtype) {
  runtime::KernelKey key("filter constants");
  key.add(dtype).add(std::as_bytes(std::span(values)));
  const auto make = [&] {
    std::vector<std::byte> bytes(values.size() * item_size(dtype));
    for (std::size_t i = 0; i < values.size(); ++i) {
      store_scalar(values[i], dtype, &bytes[i * item_size(dtype)]);
    }
    return bytes;
  };
  return {queue.table(key, make), 0, {std::ssize(values)}, {1}, dtype};
}

}  // namespace

Array converted(Array x, DType dtype) {
  return x.dtype() == dtype ? std::move(x) : astype(std::move(x), dtype);
}

Array row_major(Array x, DType dtype) {
  x = converted(std::move(x), dtype);
  if (array::is_row_major({.shape = x.shape(), .strides = array::state_of(x).strides})) return x;
  return copy(std::move(x));
}

Array wrapped_to(Array x, DType dtype) {
  if (is_floating(dtype) || !is_floating(x.dtype())) return converted(std::move(x), dtype);
  if (dtype != DType::u64) {
    x = astype(std::move(x), item_size(dtype) < 4 ? DType::i32 : DType::i64);
    if (dtype == DType::boolean) x = astype(std::move(x), DType::u8);
    return converted(std::move(x), dtype);
  }
  Array is_negative = x < 0, negative = astype(astype(x, DType::i64), dtype);
  return where(std::move(is_negative), std::move(negative), astype(std::move(x), dtype));
}

template <class T>
std::vector<T> settings(std::string_view name, std::string_view parameter, const Array& values) {
  std::optional<runtime::OutsideCapture> outside;
  if (array::StepArrays::holds_host_data(array::state_of(values).storage)) {
    outside.emplace();
  } else if (runtime::RecordingScope::current() != nullptr) {
    fail(
        "{}: a replay would not follow changes of '{}', which the call reads on the host; give it "
        "as a NumPy array or a list, or make it with asarray inside the recorded step",
        name, parameter);
  }
  return values.to(Device::cpu()).to_vector<T>();
}

template std::vector<bool> settings(std::string_view, std::string_view, const Array&);
template std::vector<double> settings(std::string_view, std::string_view, const Array&);
template std::vector<std::complex<double>> settings(std::string_view, std::string_view,
                                                    const Array&);

array::View constants(runtime::Queue& queue, const std::vector<double>& values, DType dtype) {
  return table_of_numbers(queue, values, dtype);
}

array::View constants(runtime::Queue& queue, const std::vector<std::complex<double>>& values,
                      DType dtype) {
  return table_of_numbers(queue, values, dtype);
}

}  // namespace warploom::filter
