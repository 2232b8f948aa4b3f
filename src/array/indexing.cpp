#include "warploom/indexing.hpp"

#include <algorithm>

#include "array/access.hpp"
#include "array/graph/evaluate.hpp"
#include "array/graph/lowering.hpp"
#include "array/graph/ownership.hpp"
#include "array/graph/production.hpp"
#include "array/operations/promotion.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "runtime/queue.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/manipulation.hpp"

namespace warploom {
namespace {

using array::Port;
using array::View;

struct Range {
  Index start;
  Index count;
};

Range resolve_slice(const Slice& slice, Index extent) {
  if (slice.step == 0) fail("slice: the step is 0");
  const bool forward = slice.step > 0;
  const Index low = forward ? 0 : -1;
  const Index high = forward ? extent : extent - 1;
  const auto bound = [&](const std::optional<Index>& given, Index fallback) {
    return given ? std::clamp(*given < 0 ? *given + extent : *given, low, high) : fallback;
  };
  const Index start = bound(slice.start, forward ? low : high);
  const Index distance = bound(slice.stop, forward ? high : low) - start;
  if (forward ? distance <= 0 : distance >= 0) return {0, 0};
  return {start, (distance - (forward ? 1 : -1)) / slice.step + 1};
}

/// The value, without leading axes of extent 1 that the target lacks, as an input over its space.
array::Input assigned_input(const Array& target, const Operand& value) {
  if (!value.is_array()) {
    array::require_in_range("assign", value.scalar(), target.dtype());
    return {.kind = array::Input::Kind::number,
            .dtype = target.dtype(),
            .bits = array::register_bits(value.scalar(), target.dtype())};
  }
  Array source = value.array();
  runtime::require_same_device("assign", target.device(), source.device());
  while (source.ndim() > target.ndim() && source.shape()[0] == 1) source = squeeze(source, 0);
  if (broadcast_together("assign", target.shape(), source.shape()) != target.shape()) {
    fail("assign: a value of shape {} does not fit a target of shape {}",
         format_shape(value.array().shape()), format_shape(target.shape()));
  }
  return array::array_input(source, target.dtype(), array::Dims(target.shape()));
}

/// Whether the target will hold all of the value as it is, and one handle is all that holds it now.
bool can_stand_in_for(const Array& target, const array::Input& value) {
  return value.storage.use_count() == 2 && value.storage->size == target.size() &&
         value.storage->dtype == target.dtype() && value.storage->readers().empty() &&
         value.layout == array::dense_layout(array::Dims(target.shape()));
}

/// The pending storages that go when `input` and its `handles` do. Nobody could see them change.
std::vector<array::StoragePtr> temporaries(const array::Input& input, int handles) {
  const array::NodePtr node = input.storage ? input.storage->node() : nullptr;
  if (!node || input.storage.use_count() > 1 + handles || !node->has_one_owner()) return {};
  std::vector<array::StoragePtr> storages = array::exclusive_storages(*node);
  storages.push_back(input.storage);
  return storages;
}

/// Whether the program may read an element after it has written it.
bool reads_what_it_writes(const array::Program& program, const View& target) {
  const Port& output = program.ports[0];
  return std::ranges::any_of(program.ports, [&](const Port& port) {
    const bool in_step = port.role == Port::Role::input && port.buffer == output.buffer &&
                         port.layout == output.layout;
    return !in_step && array::may_read(program, port, target);
  });
}

void run_assignment(runtime::Queue& queue, array::Lowering& lowering, const View& target) {
  if (!reads_what_it_writes(lowering.program, target)) return lowering.run(queue);
  const View staged = array::allocate_view(queue, target.shape, target.dtype);
  Port& output = lowering.program.ports[0];
  output.buffer = staged.buffer;
  output.layout = lowering.over_program(array::dense_layout(array::Dims(target.shape)));
  lowering.run(queue);
  array::copy_view(queue, target, staged);
}

void compute_into(const View& target, const array::Input& input, const Device& device) {
  const array::Dims space(target.shape);
  array::Lowering lowering(space, {}, array::Lowering::Use::kernel);
  do {
    lowering.add_output(target.dtype,
                        array::broadcast_layout(target.shape, target.strides, target.offset, space),
                        target.buffer);
    lowering.program.store(0, lowering.value_of(input));
  } while (!lowering.finish());
  run_assignment(runtime::queue_of(device), lowering, target);
}

}  // namespace

Array slice(const Array& x, const std::vector<Subscript>& subscripts) {
  const array::State& source = array::state_of(x);
  int named = 0;
  int ellipses = 0;
  for (const Subscript& subscript : subscripts) {
    const Subscript::Value& value = subscript.value();
    named += std::holds_alternative<Index>(value) || std::holds_alternative<Slice>(value) ? 1 : 0;
    ellipses += std::holds_alternative<Ellipsis>(value) ? 1 : 0;
  }
  if (ellipses > 1) fail<IndexError>("slice: there is more than one ellipsis");
  if (named > x.ndim()) {
    fail<IndexError>("slice: {} subscripts are too many for shape {}", named,
                     format_shape(x.shape()));
  }

  array::State view{source.storage, {}, {}, source.offset};
  const auto add_axis = [&](Index extent, Index stride) {
    view.shape.push_back(extent);
    view.strides.push_back(stride);
  };
  int axis = 0;
  const auto keep_axes = [&](int count) {
    for (; count > 0; --count, ++axis) add_axis(source.shape[axis], source.strides[axis]);
  };
  for (const Subscript& subscript : subscripts) {
    if (const auto* position = std::get_if<Index>(&subscript.value())) {
      const Index extent = source.shape[axis];
      if (*position < -extent || *position >= extent) {
        fail<IndexError>("slice: index {} is out of range for axis {} of shape {}", *position, axis,
                         format_shape(x.shape()));
      }
      view.offset += (*position < 0 ? *position + extent : *position) * source.strides[axis++];
    } else if (const auto* range = std::get_if<Slice>(&subscript.value())) {
      const auto [start, count] = resolve_slice(*range, source.shape[axis]);
      view.offset += start * source.strides[axis];
      add_axis(count, source.strides[axis++] * (count > 1 ? range->step : 1));
    } else if (std::holds_alternative<NewAxis>(subscript.value())) {
      add_axis(1, 0);
    } else {
      keep_axes(x.ndim() - named);
    }
  }
  keep_axes(x.ndim() - axis);
  if (element_count(view.shape) == 0) view.offset = 0;
  return array::Access::array(std::move(view));
}

Array Array::operator[](const Subscript& subscript) const { return slice(*this, {subscript}); }

Array Array::operator[](std::initializer_list<Subscript> subscripts) const {
  return slice(*this, subscripts);
}

Selection Array::operator[](const Array& mask_or_indices) const {
  return mask_or_indices.dtype() == DType::boolean ? masked_select(*this, mask_or_indices)
                                                   : take(*this, mask_or_indices, 0);
}

void assign(const Array& target, Operand value) { assign(target, std::move(value), {}); }

void assign(const Array& target, Operand value, const AssignOptions& options) {
  const array::Input input = assigned_input(target, value);
  value = false;  // so that only the input holds a temporary
  if (target.size() == 0) return;
  const View view = array::read(target);
  if (array::overlaps_itself(view)) {
    fail("assign: elements of the target, of shape {} and strides {}, share memory; copy it first",
         format_shape(view.shape), format_shape(view.strides));
  }
  const bool is_last_use = options.is_last_use || input.storage.use_count() == 1;
  // One element is better stored and transferred, which compiles nothing.
  const bool stands_in =
      options.is_last_use && target.size() > 1 && can_stand_in_for(target, input);
  const array::StoragePtr& written = array::state_of(target).storage;
  array::prepare_to_write(written, temporaries(input, stands_in ? 1 : 0));
  if (!is_last_use || !array::produce_into(view, input)) compute_into(view, input, target.device());
  array::order_reads_and_writes();
  // If the value is read after all, what it was computed from is gone.
  if (stands_in && !written->readers().empty()) array::turn_into_copy(input.storage, target);
}

}  // namespace warploom
