#include "array/graph/storage.hpp"

#include <atomic>

namespace warploom::array {

void order_reads_and_writes() {
  static std::atomic<unsigned> turn{0};
  turn.fetch_add(1, std::memory_order_acq_rel);
}

NodePtr Storage::node() const {
  if (!is_pending_.load(std::memory_order_acquire)) return nullptr;
  const std::lock_guard lock(mutex_);
  return node_;
}

void Storage::replace_node(NodePtr node) {
  order_reads_and_writes();
  const std::lock_guard lock(mutex_);
  if (node_) node_.swap(node);  // the old one goes outside the lock, with the parameter
}

void Storage::publish(runtime::BufferPtr buffer) {
  order_reads_and_writes();
  NodePtr finished;  // let go outside the lock, as it may free a whole graph
  const std::lock_guard lock(mutex_);
  if (!node_) return;
  buffer_ = std::move(buffer);
  finished = std::move(node_);
  is_pending_.store(false, std::memory_order_release);
}

void Storage::add_reader(const NodePtr& reader) {
  const std::lock_guard lock(mutex_);
  if (readers_.size() == readers_.capacity()) {
    std::erase_if(readers_, [](const auto& old) { return old.expired(); });
    // Leave as much room as is in use, so that the sweep costs a constant for each reader.
    readers_.reserve(2 * readers_.size() + 2);
  }
  readers_.emplace_back(reader);
}

std::vector<std::weak_ptr<const Node>> Storage::readers() const {
  const std::lock_guard lock(mutex_);
  std::vector<std::weak_ptr<const Node>> live;
  for (const auto& reader : readers_) {
    if (!reader.expired()) live.push_back(reader);
  }
  return live;
}

}  // namespace warploom::array
