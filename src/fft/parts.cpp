#include "fft/parts.hpp"

#include "array/operation.hpp"
#include "core/dtypes.hpp"

namespace warploom::fft {
namespace {

template <class T>
void join_parts(void* result, const void* const* parts, Index count) {
  // From the end, since the result may be where a part is.
  for (Index i = count - 1; i >= 0; --i) {
    const T x = static_cast<const T*>(parts[0])[i], y = static_cast<const T*>(parts[1])[i];
    static_cast<T*>(result)[2 * i] = x;
    static_cast<T*>(result)[2 * i + 1] = y;
  }
}

}  // namespace

Array from_parts(Array x, Array y, DType dtype) {
  static const array::Operation make{
      .name = "make",
      .on_cpu =
          [](DType type) { return type == DType::c64 ? join_parts<float> : join_parts<double>; },
      .exact = true};
  const Shape shape = x.shape();
  const Device device = x.device();
  array::Argument parts[] = {{std::move(x), real_dtype(dtype)}, {std::move(y), real_dtype(dtype)}};
  return array::make_operation(make, dtype, parts, shape, dtype, device);
}

}  // namespace warploom::fft
