#include <atomic>

#include "array/access.hpp"
#include "array/algorithms/operands.hpp"
#include "array/graph/evaluate.hpp"
#include "array/graph/moves.hpp"
#include "array/graph/weight.hpp"
#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "runtime/capture.hpp"
#include "runtime/cpu/parallel.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/reductions.hpp"

namespace warploom {
namespace array::algorithms {
namespace {

/// Looks on the host for the index to name in the error.
void check_each_index(std::string_view operation, const Array& indices, int axis, Index length) {
  const bool is_signed = is_signed_integer(indices.dtype());
  for (const Index index : indices.to_vector<Index>()) {
    if (index >= (is_signed ? -length : 0) && index < length) continue;
    fail<IndexError>(
        "{}: index {} is out of range for axis {}, whose extent is {}", operation,
        is_signed ? std::to_string(index) : std::to_string(static_cast<std::uint64_t>(index)), axis,
        length);
  }
}

/// An operation of signed indices and their axis's length.
Array along_axis(Op op, const Array& indices, Index length, DType result) {
  Argument arguments[] = {{indices, DType::i64}, {length, DType::i64}};
  return make_operation(operation(op), DType::i64, arguments, indices.shape(), result,
                        indices.device());
}

/// For evaluated i64 in the CPU's memory. The loop has no comparison, so that it vectorises
/// anywhere.
bool are_all_inside(const Index* indices, Index count, Index length) {
  std::atomic<bool> are_inside = true;
  runtime::parallel_for(count, Index{1} << 17, [&](Index begin, Index end) {
    // Both terms are below 2^63 just where -length <= index < length.
    std::uint64_t signs = 0;
    for (Index i = begin; i < end; ++i) {
      const auto index = static_cast<std::uint64_t>(indices[i]);
      signs |= (index + length) | (length - 1 - index);
    }
    if (signs >> 63 != 0) are_inside = false;
  });
  return are_inside;
}

/// Waits for the device.
void check_indices(std::string_view operation, const Array& indices, int axis, Index length) {
  runtime::refuse_in_capture(runtime::queue_of(indices.device()),
                             "indexing by an array, which checks its indices on the host unless "
                             "the mode is clip or wrap,");
  const StoragePtr& storage = state_of(indices).storage;
  if (work_to_read(*storage) > work_of_storing(indices.device())) evaluate(storage);
  if (runtime::queue_of(indices.device()).is_cpu() && indices.dtype() == DType::i64 &&
      !storage->node()) {
    if (const View view = read(indices); is_row_major(view)) {
      if (are_all_inside(view.host_data<Index>(), indices.size(), length)) return;
    }
  }
  Array is_outside = is_signed_integer(indices.dtype())
                         ? along_axis(Op::is_outside, indices, length, DType::boolean)
                         : indices >= length;
  if (any(std::move(is_outside)).item<bool>()) check_each_index(operation, indices, axis, length);
}

/// Indices from 0 up to `length`. Even those that were checked are limited, since another library
/// may change them before they are used.
Array within_axis(const Array& indices, Index length, IndexMode mode) {
  if (is_unsigned_integer(indices.dtype())) {
    Array wide = astype(indices, DType::u64);
    return mode == IndexMode::wrap ? remainder(std::move(wide), length)
                                   : minimum(std::move(wide), length - 1);
  }
  if (mode == IndexMode::raise) return along_axis(Op::position_of, indices, length, DType::i64);
  Array wide = astype(indices, DType::i64);
  return mode == IndexMode::wrap ? remainder(std::move(wide), length)
                                 : clip(std::move(wide), 0, length - 1);
}

/// Picks from x along an axis. `strides` are x's over the result, and `indices` broadcast to that.
Array pick(std::string_view operation, const Array& x, const Array& indices, int axis,
           const Shape& shape, const Strides& strides, IndexMode mode, bool is_checked) {
  const State& state = state_of(x);
  const Index length = state.shape[axis];
  checked_bytes(operation, shape, x.dtype());
  if (indices.size() > 0 && (is_checked || (length == 0 && element_count(shape) > 0))) {
    check_indices(operation, indices, axis, length);
  }
  if (element_count(shape) == 0) return empty(shape, x.dtype(), x.device());
  return make_gather(view_of(x, shape, strides, state.offset), within_axis(indices, length, mode),
                     length, state.strides[axis]);
}

Array take_slices(const Array& x, const Array& indices, int axis, IndexMode mode, bool is_checked) {
  Shape shape = x.shape();
  Strides strides = state_of(x).strides;
  shape.insert(shape.erase(shape.begin() + axis), indices.shape().begin(), indices.shape().end());
  strides.insert(strides.erase(strides.begin() + axis), indices.ndim(), 0);
  State padded = state_of(indices);
  padded.shape.resize(shape.size() - axis, 1);
  padded.strides.resize(shape.size() - axis, 0);
  return pick("take", x, Access::array(std::move(padded)), axis, shape, strides, mode, is_checked);
}

}  // namespace

Array take_known(const Array& x, const Array& indices, int axis) {
  return take_slices(x, indices, axis, IndexMode::raise, false);
}

}  // namespace array::algorithms

Array take(const Array& x, const Array& indices, std::optional<int> axis) {
  return take(x, indices, axis, IndexMode::raise);
}

Array take(const Array& x, const Array& indices, std::optional<int> axis, IndexMode mode) {
  using namespace array::algorithms;
  require_indices("take", x, indices);
  return take_slices(x, indices, required_axis("take", x, axis), mode, mode == IndexMode::raise);
}

Array take_along_axis(const Array& x, const Array& indices, int axis) {
  return take_along_axis(x, indices, axis, IndexMode::raise);
}

Array take_along_axis(const Array& x, const Array& indices, int axis, IndexMode mode) {
  using namespace array::algorithms;
  constexpr std::string_view name = "take_along_axis";
  require_indices(name, x, indices);
  axis = normalize_axis(name, axis, x.ndim());
  bool compatible = x.ndim() == indices.ndim();
  Shape shape = indices.shape();
  Strides strides(x.ndim());
  for (int other = 0; other < x.ndim() && compatible; ++other) {
    const Index extent = x.shape()[other];
    if (other == axis || extent == 1) continue;
    compatible = extent == shape[other] || shape[other] == 1;
    shape[other] = extent;
    strides[other] = array::state_of(x).strides[other];
  }
  if (!compatible) {
    fail("{}: indices of shape {} do not match the shape {} outside axis {}", name,
         format_shape(indices.shape()), format_shape(x.shape()), axis);
  }
  return pick(name, x, indices, axis, shape, strides, mode,
              mode == IndexMode::raise && element_count(shape) > 0);
}

}  // namespace warploom
