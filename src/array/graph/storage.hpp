#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "array/view.hpp"
#include "warploom/array.hpp"

namespace warploom::array {

struct Node;
using NodePtr = std::shared_ptr<const Node>;

/// The elements that an array and its views share. It starts with a buffer, or pending, with the
/// node that computes it in row-major order; once it has a buffer it keeps that one.
class Storage {
 public:
  Storage(Device owner, DType element, Index count, runtime::BufferPtr buffer = nullptr)
      : device(std::move(owner)), dtype(element), size(count), buffer_(std::move(buffer)) {}

  const Device device;
  const DType dtype;
  const Index size;
  // Set before the storage is shared.
  std::size_t output = 0;          ///< which of its node's results it is
  std::uint64_t made_in_step = 0;  ///< the capture of the recorded step that made it, if any

  /// The node; null once evaluated. Whoever reads its inputs holds it until that work is queued,
  /// because a writer of those inputs waits only for the node to go.
  NodePtr node() const;
  /// Only once `node()` is null.
  const runtime::BufferPtr& buffer() const { return buffer_; }

  /// Only before the storage is shared.
  void set_node(NodePtr node) {
    node_ = std::move(node);
    is_pending_.store(true, std::memory_order_relaxed);
  }
  /// Gives it another way to the same values, unless it has been evaluated.
  void replace_node(NodePtr node);
  /// Ends the pending state. Of threads that race to evaluate it, the first to get here wins.
  void publish(runtime::BufferPtr buffer);

  /// Notes one input of a node that reads this storage.
  void add_reader(const NodePtr& reader);
  /// The nodes that still read it, once for each input.
  std::vector<std::weak_ptr<const Node>> readers() const;

 private:
  mutable std::mutex mutex_;
  std::atomic<bool> is_pending_{false};  ///< so that an evaluated storage is read with no lock
  NodePtr node_;
  runtime::BufferPtr buffer_;
  std::vector<std::weak_ptr<const Node>> readers_;
};

using StoragePtr = std::shared_ptr<Storage>;

/// Seeing that a node has gone orders no memory. So a reader calls this before it lets the node go,
/// and a writer after it has seen it go, which puts the reads before the writes.
void order_reads_and_writes();

/// What an Array points to. It never changes.
struct State {
  StoragePtr storage;
  Shape shape;
  Strides strides;
  Index offset = 0;
};

/// Converts between the public handle and its state.
struct Access {
  static const State& state(const Array& x) { return *x.state_; }
  static Array array(State state) { return Array(std::make_shared<State>(std::move(state))); }
  static bool is_only_handle(const Array& x) { return x.state_.use_count() == 1; }
};

inline const State& state_of(const Array& x) { return Access::state(x); }

/// Another view of x's storage, which the caller knows to lie inside it.
inline Array view_of(const Array& x, Shape shape, Strides strides, Index offset) {
  return Access::array({state_of(x).storage, std::move(shape), std::move(strides), offset});
}

/// The elements of a state whose storage is evaluated.
inline View evaluated_view(const State& x) {
  return {x.storage->buffer(), x.offset, x.shape, x.strides, x.storage->dtype};
}

/// The lowest and highest offsets that strides reach, from the first element.
struct Reach {
  Index low = 0;
  Index high = 0;
};

/// For a shape with elements. Throws ValueError if the ranks differ or the offsets overflow.
Reach checked_reach(std::string_view operation, const Shape& shape, const Strides& strides);

}  // namespace warploom::array
