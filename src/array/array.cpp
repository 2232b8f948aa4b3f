// The handle, and transfers between it and the host.

#include "warploom/array.hpp"

#include "array/access.hpp"
#include "array/cpu/copy.hpp"
#include "array/graph/captures.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "runtime/capture.hpp"
#include "runtime/queue.hpp"

namespace warploom {
namespace {

using array::View;

/// A row-major view of host memory that the caller keeps alive.
View host_view(void* memory, const Shape& shape, DType dtype) {
  auto buffer = std::make_shared<runtime::Buffer>(runtime::Buffer{.handle = memory});
  return {std::move(buffer), 0, shape, row_major_strides(shape), dtype};
}

void download_view(runtime::Queue& queue, View source, void* destination, DType dtype) {
  // Up to this size, rearranging on the host is quicker than a kernel, let alone compiling one.
  constexpr Index small_bytes = Index{1} << 20;
  const auto size = static_cast<Index>(item_size(source.dtype));
  array::Reach reach = array::checked_reach("copy_to", source.shape, source.strides);
  if (!array::is_row_major(source) && (reach.high - reach.low) * size > small_bytes) {
    const View dense = array::allocate_view(queue, source.shape, source.dtype);
    array::copy_view(queue, dense, source);
    source = dense;
    reach = {0, element_count(source.shape) - 1};
  }
  const Index first = (source.offset + reach.low) * size;
  const Index bytes = (reach.high - reach.low + 1) * size;
  if (array::is_row_major(source) && dtype == source.dtype) {
    queue.download(destination, *source.buffer, first, bytes);
    return;
  }
  const auto memory = std::make_unique_for_overwrite<std::byte[]>(bytes);
  queue.download(memory.get(), *source.buffer, first, bytes);
  View staged = host_view(memory.get(), source.shape, source.dtype);
  staged.offset = -reach.low;
  staged.strides = source.strides;
  array::copy_on_host(host_view(destination, source.shape, dtype), staged);
}

Array allocate_array(std::string_view operation, const Shape& shape, DType dtype,
                     const Device& device) {
  runtime::require_dtype(operation, device, dtype);
  checked_bytes(operation, shape, dtype);
  return array::adopt(array::allocate_view(runtime::queue_of(device), shape, dtype), device);
}

}  // namespace

Array array::adopt(View view, const Device& device) {
  const Index count = element_count(view.shape);
  const Index size =
      count == 0 ? 0 : view.offset + checked_reach("adopt", view.shape, view.strides).high + 1;
  auto storage = std::make_shared<Storage>(device, view.dtype, size, std::move(view.buffer));
  StepArrays::note_made(storage);
  return Access::array(
      {std::move(storage), std::move(view.shape), std::move(view.strides), view.offset});
}

const Shape& Array::shape() const noexcept { return state_->shape; }

DType Array::dtype() const noexcept { return state_->storage->dtype; }

const Device& Array::device() const noexcept { return state_->storage->device; }

std::int64_t Array::size() const noexcept { return element_count(state_->shape); }

Strides Array::strides() const { return array::read(*this).strides; }

Array Array::to(const Device& device) const {
  if (device == this->device()) return *this;
  Array result = allocate_array("to", shape(), dtype(), device);
  if (size() == 0) return result;
  const View target = array::read(result);
  runtime::Queue& queue = runtime::queue_of(device);
  runtime::refuse_in_capture(runtime::queue_of(this->device()), "moving an array off its device");
  if (queue.is_cpu() && queue.capture() == nullptr) {
    copy_to(target.host_data(), dtype());
    return result;
  }
  const Index bytes = size() * static_cast<Index>(item_size(dtype()));
  const View source = array::read(*this);
  if (runtime::queue_of(this->device()).is_cpu() && array::is_row_major(source)) {
    queue.upload(*target.buffer, 0, source.host_data(), bytes);
  } else {
    const auto staged = std::make_unique_for_overwrite<std::byte[]>(bytes);
    copy_to(staged.get(), dtype());
    queue.upload(*target.buffer, 0, staged.get(), bytes);
  }
  return result;
}

void Array::copy_to(void* destination, DType dtype) const {
  if (size() == 0) return;
  if (destination == nullptr) fail("copy_to: the destination is null");
  runtime::Queue& queue = runtime::queue_of(device());
  runtime::refuse_in_capture(queue, "reading a value on the host");
  const View source = array::read(*this);
  if (queue.is_cpu()) {
    array::copy_on_host(host_view(destination, shape(), dtype), source);
  } else {
    download_view(queue, source, destination, dtype);
  }
}

void Array::copy_item_to(void* destination, DType dtype) const {
  if (size() != 1) {
    fail("item: an array of shape {} does not have exactly one element", format_shape(shape()));
  }
  copy_to(destination, dtype);
}

Array empty(const Shape& shape, DType dtype, const Device& device) {
  return allocate_array("empty", shape, dtype, device);
}

Array asarray(const void* values, std::size_t count, DType dtype, const Shape& shape,
              const Device& device) {
  const Index bytes = checked_bytes("asarray", shape, dtype);
  if (static_cast<std::size_t>(bytes) / item_size(dtype) != count) {
    fail("asarray: {} values do not fill the shape {}", count, format_shape(shape));
  }
  if (values == nullptr && bytes > 0) fail("asarray: the pointer to {} values is null", count);
  const runtime::Deferral deferral("asarray");
  Array result = allocate_array("asarray", shape, dtype, device);
  if (bytes > 0) runtime::queue_of(device).upload(*array::read(result).buffer, 0, values, bytes);
  array::StepArrays::note_filled_from_host(array::state_of(result).storage);
  return result;
}

Array matrix_transpose(const Array& x) {
  if (x.ndim() < 2) {
    fail("matrix_transpose: an array of shape {} has fewer than two axes", format_shape(x.shape()));
  }
  array::State state = array::state_of(x);
  std::swap(state.shape.end()[-1], state.shape.end()[-2]);
  std::swap(state.strides.end()[-1], state.strides.end()[-2]);
  return array::Access::array(std::move(state));
}

Array as_strided(const Array& x, const Shape& shape, const Strides& strides, std::int64_t offset) {
  const array::State& state = array::state_of(x);
  const bool is_empty = checked_bytes("as_strided", shape, x.dtype()) == 0;
  const array::Reach reach = array::checked_reach("as_strided", shape, strides);
  if (is_empty) return array::view_of(x, shape, strides, 0);
  if (offset < -state.offset - reach.low ||
      offset >= state.storage->size - state.offset - reach.high) {
    fail("as_strided: shape {} with strides {} from offset {} leaves the storage of {} elements",
         format_shape(shape), format_shape(strides), offset, state.storage->size);
  }
  return array::view_of(x, shape, strides, state.offset + offset);
}

}  // namespace warploom
