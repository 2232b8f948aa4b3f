#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "array/fusion/program.hpp"
#include "array/graph/storage.hpp"
#include "array/producer.hpp"

namespace warploom::array {

/// What a node reads.
struct Input {
  enum class Kind : std::uint8_t {
    array,
    table,
    number,
    position,  ///< the offset that `layout` gives, as an i64
  };

  Kind kind = Kind::array;
  DType dtype = DType::f32;  ///< what it is converted to
  StoragePtr storage;        ///< of an array or a table
  Layout layout;             ///< over the node's shape
  Bits bits{};               ///< of a number
};

/// The size of the pending graph under a node. Until it is measured, shared parts count repeatedly.
struct Weight {
  Index operations = 0;
  Index arrays = 0;  ///< evaluated ones
  Index bytes = 0;   ///< of those
  Index work = 0;    ///< to compute one element, in cheap operations
  int stages = 0;    ///< the most reductions that follow one another, since the last producer
};

/// How a node depends on pending producers.
enum class Lineage : std::uint8_t {
  plain,
  follows_producer,  ///< by element-wise nodes alone, so that it may be an epilogue
  mixes_product,     ///< by way of a node that combines or moves the producer's elements
};

/// How pending storages are computed: one, or for a producer several. Only its mutable hints change
/// once it is in the graph.
struct Node {
  enum class Kind : std::uint8_t {
    elementwise,
    reduction,
    producer,
    /// The inputs side by side along `axis`, each up to its entry of `ends`. Their layouts are over
    /// the whole shape, but are followed only within their own parts.
    pieces,
    /// The first input, whose layout has one more axis, of extent `ends[0]`. The second input gives
    /// the coordinate along that, as an i64 that is in range.
    gather,
  };

  Kind kind = Kind::elementwise;
  Dims shape;  ///< the result's; for a reduction, its input's; a producer has none
  std::vector<Input> inputs;

  const Operation* operation = nullptr;  ///< null passes the only input on
  DType work = DType::f32;               ///< the dtype that the operation or reducer works in

  Reducer reducer;
  Layout result_layout;  ///< of a reduction: from its input's space to its results

  int axis = 0;
  std::vector<Index> ends;

  std::shared_ptr<const Producer> producer;
  std::vector<Shape> input_shapes;  ///< a producer's inputs keep their own shapes and strides
  std::vector<OutputType> output_types;

  // Set as it joins the graph.
  std::weak_ptr<Storage> owner;  ///< the first result, and the others in `more_owners`
  std::vector<std::weak_ptr<Storage>> more_owners;
  std::uint64_t capture = 0;  ///< see captures.hpp
  Weight weight;
  Lineage lineage = Lineage::plain;

  mutable std::atomic<int> times_fused = 0;  ///< kernels that have computed it and not stored it
  mutable std::atomic<bool> has_windows = false;  ///< some node reads it through a view

  /// The shape of its one result. That of a reduction has extent 1 along the reduced axes.
  Dims result_space() const;
  /// Of a reduction: the elements for each result.
  Index row_length() const;
  /// The results that something still holds.
  std::vector<StoragePtr> live_owners() const;
  bool has_one_owner() const;
  /// The operation, for the message of an error.
  std::string_view name() const;
};

/// An input that reads an array which broadcasts to `space`.
Input array_input(const Array& x, DType dtype, const Dims& space);

/// Puts a node in the graph, as the pending storage of a new row-major array. If that would make
/// the graph too large, some of what it reads is evaluated first. The caller should hold no handle
/// that the user does not, as handles tell which results may be needed again.
Array make_pending(std::shared_ptr<Node> node, Shape shape, DType dtype, const Device& device);

/// A pending array of one input, converted to `dtype`.
Array make_leaf(Input input, const Shape& shape, DType dtype, const Device& device);

/// Makes a storage that no node reads, if it is still pending, a copy of `same`, which holds its
/// values.
void turn_into_copy(const StoragePtr& storage, const Array& same);

}  // namespace warploom::array
