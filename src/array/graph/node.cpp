#include "array/graph/node.hpp"

#include <algorithm>

#include "array/access.hpp"
#include "array/graph/captures.hpp"
#include "array/graph/weight.hpp"
#include "core/shapes.hpp"

namespace warploom::array {
namespace {

/// Completes a node whose results have no handles yet.
void prepare_to_join(Node& node, Index result_bytes, const Device& device) {
  settle_inputs(node, result_bytes);
  node.capture = capture_id(device);
}

/// After this, other threads can find the node, by way of its inputs.
void join_graph(const NodePtr& node) {
  for (const Input& input : node->inputs) {
    if (input.storage) input.storage->add_reader(node);
  }
}

StoragePtr pending_storage(const NodePtr& node, const Shape& shape, DType dtype,
                           const Device& device) {
  auto storage = std::make_shared<Storage>(device, dtype, element_count(shape));
  storage->set_node(node);
  StepArrays::note_made(storage);
  return storage;
}

Array row_major_array(StoragePtr storage, Shape shape) {
  Strides strides = row_major_strides(shape);
  return Access::array({std::move(storage), std::move(shape), std::move(strides)});
}

}  // namespace

Dims Node::result_space() const {
  Dims space = shape;
  for (int axis = 0; kind == Kind::reduction && axis < space.size(); ++axis) {
    if (result_layout.strides[axis] == 0) space[axis] = 1;
  }
  return space;
}

Index Node::row_length() const {
  Index length = 1;
  for (int axis = 0; axis < shape.size(); ++axis)
    length *= result_layout.strides[axis] == 0 ? shape[axis] : 1;
  return length;
}

std::vector<StoragePtr> Node::live_owners() const {
  std::vector<StoragePtr> alive;
  for (std::size_t i = 0; i <= more_owners.size(); ++i) {
    if (auto storage = (i == 0 ? owner : more_owners[i - 1]).lock()) alive.push_back(storage);
  }
  return alive;
}

bool Node::has_one_owner() const {
  const auto is_alive = [](const std::weak_ptr<Storage>& storage) { return !storage.expired(); };
  return std::ranges::count_if(more_owners, is_alive) + (is_alive(owner) ? 1 : 0) == 1;
}

std::string_view Node::name() const {
  if (kind == Kind::producer) return producer->name();
  if (kind == Kind::elementwise) return operation != nullptr ? operation->name : "astype";
  if (kind != Kind::reduction) return kind == Kind::gather ? "take" : "concat";
  switch (reducer.combine) {
    case Op::add: return "sum";
    case Op::multiply: return "prod";
    case Op::minimum: return reducer.indexed ? "argmin" : "min";
    case Op::maximum: return reducer.indexed ? "argmax" : "max";
    case Op::minimum_number: return "nanmin";
    case Op::maximum_number: return "nanmax";
    default: return reducer.combine == Op::bitwise_and ? "all" : "any";
  }
}

Input array_input(const Array& x, DType dtype, const Dims& space) {
  const State& state = state_of(x);
  return {Input::Kind::array, dtype, state.storage,
          broadcast_layout(state.shape, state.strides, state.offset, space)};
}

Array make_pending(std::shared_ptr<Node> node, Shape shape, DType dtype, const Device& device) {
  const Index bytes = checked_bytes("array", shape, dtype);
  if (bytes == 0) return empty(shape, dtype, device);
  prepare_to_join(*node, bytes, device);
  StoragePtr storage = pending_storage(node, shape, dtype, device);
  node->owner = storage;
  join_graph(std::move(node));
  return row_major_array(std::move(storage), std::move(shape));
}

void turn_into_copy(const StoragePtr& storage, const Array& same) {
  const auto node = std::make_shared<Node>();
  node->shape = Dims(same.shape());
  node->inputs.push_back(array_input(same, storage->dtype, node->shape));
  prepare_to_join(*node, storage->size * static_cast<Index>(item_size(storage->dtype)),
                  storage->device);
  node->owner = storage;
  storage->replace_node(node);
  join_graph(node);
}

Array make_leaf(Input input, const Shape& shape, DType dtype, const Device& device) {
  auto node = std::make_shared<Node>();
  node->shape = Dims(shape);
  input.dtype = dtype;
  node->inputs.push_back(std::move(input));
  return make_pending(std::move(node), shape, dtype, device);
}

Array make_operation(const Operation& operation, DType dtype, std::span<Argument> arguments,
                     const Shape& shape, DType result, const Device& device) {
  auto node = std::make_shared<Node>();
  node->shape = Dims(shape);
  node->operation = &operation;
  node->work = dtype;
  node->inputs.reserve(arguments.size());
  for (Argument& argument : arguments) {
    Input& input = node->inputs.emplace_back(Input{.dtype = argument.dtype});
    if (argument.kind == Argument::Kind::position) {
      input.kind = Input::Kind::position;
      input.layout = dense_layout(node->shape);
      input.layout.offset = argument.operand.scalar().integer();
    } else if (!argument.operand.is_array()) {
      input.kind = Input::Kind::number;
      input.bits = register_bits(argument.operand.scalar(), argument.dtype);
    } else if (argument.kind == Argument::Kind::table) {
      const State& table = state_of(argument.operand.array());
      input = {Input::Kind::table, argument.dtype, table.storage, {table.offset}};
    } else {
      input = array_input(argument.operand.array(), argument.dtype, node->shape);
    }
  }
  return make_pending(std::move(node), shape, result, device);
}

std::vector<Array> produce(std::shared_ptr<const Producer> producer, std::vector<Array> inputs,
                           std::vector<OutputType> outputs, const Device& device) {
  auto node = std::make_shared<Node>();
  node->kind = Node::Kind::producer;
  node->producer = std::move(producer);
  node->inputs.reserve(inputs.size());
  node->input_shapes.reserve(inputs.size());
  for (Array& given : inputs) {
    const Array input = std::move(given);
    const State& state = state_of(input);
    node->inputs.push_back(
        {Input::Kind::array, input.dtype(), state.storage, {state.offset, Dims(state.strides)}});
    node->input_shapes.push_back(state.shape);
  }
  Index largest = 0;
  for (const auto& [shape, dtype] : outputs) {
    largest = std::max(largest, checked_bytes(node->name(), shape, dtype));
  }
  node->output_types = std::move(outputs);
  node->more_owners.resize(node->output_types.size() - 1);
  if (largest > 0) prepare_to_join(*node, largest, device);

  std::vector<Array> results;
  for (const auto& [shape, dtype] : node->output_types) {
    const std::size_t index = results.size();
    if (element_count(shape) == 0) {
      results.push_back(empty(shape, dtype, device));
      continue;
    }
    StoragePtr storage = pending_storage(node, shape, dtype, device);
    storage->output = index;
    (index == 0 ? node->owner : node->more_owners[index - 1]) = storage;
    results.push_back(row_major_array(std::move(storage), shape));
  }
  if (largest > 0) join_graph(std::move(node));
  return results;
}

Array produce(std::shared_ptr<const Producer> producer, std::vector<Array> inputs, Shape shape,
              DType dtype, const Device& device) {
  std::vector<OutputType> outputs;
  outputs.push_back({std::move(shape), dtype});
  return std::move(produce(std::move(producer), std::move(inputs), std::move(outputs), device)[0]);
}

}  // namespace warploom::array
